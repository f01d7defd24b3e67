// expect: WA overflow
import java.io.*;
public class Main {
    public static void main(String[] args) throws IOException {
        StreamTokenizer in = new StreamTokenizer(new BufferedInputStream(System.in));
        in.nextToken(); int n = (int) in.nval;
        in.nextToken(); int q = (int) in.nval;
        int[] p = new int[n + 1];
        for (int i = 1; i <= n; i++) { in.nextToken(); p[i] = p[i - 1] + (int) in.nval; } // <-
        StringBuilder out = new StringBuilder();
        while (q-- > 0) {
            in.nextToken(); int l = (int) in.nval;
            in.nextToken(); int r = (int) in.nval;
            out.append(p[r] - p[l - 1]).append('\n');
        }
        System.out.print(out);
    }
}
