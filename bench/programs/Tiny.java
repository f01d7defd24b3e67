// A correct solution to zorder.
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;

public class Tiny {
    public static void main(String[] args) throws IOException {
        String[] words = new BufferedReader(new InputStreamReader(System.in)).readLine().split(" ");
        int size = Integer.parseInt(words[0]), visited = 0;
        int row = Integer.parseInt(words[1]), column = Integer.parseInt(words[2]);
        while (size-- > 0) visited = visited * 4 + (row >> size & 1) * 2 + (column >> size & 1);
        System.out.println(visited);
    }
}
