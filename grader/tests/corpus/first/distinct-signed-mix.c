// expect: WA unexplained
#include <stdio.h>
char seen[4096];
int main(void) {
    int n, count = 0;
    scanf("%d", &n);
    for (int x; n-- && scanf("%d", &x) == 1;) {
        int slot = x * 1540483477;
        count += !seen[slot & 4095];
        seen[slot & 4095] = 1;
    }
    printf("%d\n", count);
}
