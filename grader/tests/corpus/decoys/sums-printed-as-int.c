// expect: WA overflow
#include <stdio.h>
long long p[150001];
int main(void) {
    int n, q, x, l, r;
    scanf("%d %d", &n, &q);
    for (int i = 1; i <= n; i++) scanf("%d", &x), p[i] = p[i - 1] + x;
    while (q--) {
        scanf("%d %d", &l, &r);
        printf("%d\n", p[r] - p[l - 1]); // <-
    }
}
