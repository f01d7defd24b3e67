# The test plan. The interactor decides, so no solution makes answers.
data:
  sample:
    data:
      - small: {in: "10 7"}
  secret:
    data:
      - only-one: {in: "1 1"}
      - first: {in: "1000000000 1"}
      - last: {in: "1000000000 1000000000"}
      - random: {generate: "verdikt-generator input.format random --seed {seed}", count: 5}
