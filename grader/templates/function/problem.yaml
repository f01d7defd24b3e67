problem_format_version: 2025-09
type: scoring
name: Best Stretch
uuid: NEW_UUID
languages: [cpp, python3] # those that have a grader in include/
limits:
  time_limit: 1.0 # CPU seconds for each case
  memory: 256 # MiB
