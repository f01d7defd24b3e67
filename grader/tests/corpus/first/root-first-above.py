# expect: WA none
n = int(input())
root = 0
while root * root <= n:
    root += 1
print(root)
