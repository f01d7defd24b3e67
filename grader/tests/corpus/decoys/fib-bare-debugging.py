# expect: WA extra_text
a, b = 0, 1
for _ in range(int(input())):
    a, b = b, (a + b) % 1000000007
    print(a, b)  # <-
print(a)
