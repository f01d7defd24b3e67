// expect: WA extra_text
#include <stdio.h>
int main(void) {
    int n, x;
    scanf("%d", &n);
    printf("n is %d\n", n); // <-
    while (n-- && scanf("%d", &x) == 1) printf("%d\n", x * 2);
}
