# The largest sum of a block that is not empty. One line is wrong on purpose.
n = int(input())
a = list(map(int, input().split()))
best = here = a[0]
for i in range(1, n):
    if here > 1:
        here += a[i]
    else:
        here = a[i]
    best = max(best, here)
print(best)
