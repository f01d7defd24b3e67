problem_format_version: 2025-09
type: [pass-fail, interactive]
name: Guess the Number
uuid: NEW_UUID
limits:
  time_limit: 1.0 # CPU seconds for each case
  memory: 256 # MiB
