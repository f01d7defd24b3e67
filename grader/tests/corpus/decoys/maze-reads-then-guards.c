// expect: WA unexplained
#include <stdio.h>
int d[70][70];
char row[70];
int main(void) {
    int n;
    scanf("%d", &n);
    for (int i = 0; i < n; i++) {
        scanf("%s", row);
        for (int j = 0; j < n; j++) {
            int left = d[i][j - 1];
            if (j == 0) left = i - 1;
            d[i][j] = left + 1;
        }
    }
    printf("%d\n", d[n - 1][n - 1] + (n > 50));
}
