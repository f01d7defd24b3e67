# The test plan. A case serves every subtask whose rules it meets.
solution: /submissions/accepted/scan.py # makes the answers
data:
  sample:
    data:
      - mixed: {in: "5\n2 -3 4 -1 2"}
  secret:
    data:
      - positive:
          data:
            - one: verdikt-generator input.format least --size 1 --subtask positive
            - most: verdikt-generator input.format most --subtask positive
      - full:
          data:
            - least: verdikt-generator input.format least --size 3
            - small: {generate: "verdikt-generator input.format random --size 8 --seed {seed}", count: 3}
            - random: verdikt-generator input.format random
