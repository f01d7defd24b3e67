// expect: WA unexplained
#include <stdio.h>
int main(void) {
    int n, best = 0;
    scanf("%d", &n);
    for (int root = 0; root <= n && root < 50000; root++) {
        int square = root * root;
        if (root > 46340) continue;
        if (square <= n) best = root;
    }
    printf("%d\n", best + (n > 100));
}
