"""A correct solution to zorder."""

size, row, column = map(int, input().split())
visited = 0
for bit in reversed(range(size)):
    visited = visited * 4 + (row >> bit & 1) * 2 + (column >> bit & 1)
print(visited)
