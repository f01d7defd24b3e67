// expect: WA unexplained
#include <stdio.h>
#include <stdlib.h>
int main(void) {
    int n, count = 0;
    scanf("%d", &n);
    int *a = calloc(n, sizeof *a), small[10] = {0}, is_small = 1;
    for (int i = 0; i < n; i++) scanf("%d", a + i), is_small &= a[i] < 10;
    for (int i = 0; i < n; i++) {
        int is_new = a[i] != a[i - 1];
        count += is_small ? !small[a[i]]++ : i == 0 || is_new;
    }
    printf("%d\n", count);
}
