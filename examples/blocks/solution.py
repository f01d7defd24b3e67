# The largest sum of a block that is not empty. This solution is wrong on purpose.
input()
best = here = 0
for value in map(int, input().split()):
    here = max(0, here + value)
    best = max(best, here)
print(best)
