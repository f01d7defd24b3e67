// expect: WA unexplained
#include <stdio.h>
int f[100];
int main(void) {
    int n;
    scanf("%d", &n);
    f[1] = 1;
    for (int i = 2; i < 100; i++) f[i] = f[i - 1] + f[i - 2];
    printf("%d\n", f[n] - 1);
}
