// expect: WA unexplained
use std::collections::VecDeque;
fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let rows: Vec<&[u8]> = text.split_whitespace().skip(1).map(str::as_bytes).collect();
    let n = rows.len();
    let mut steps = vec![vec![0; n]; n];
    steps[0][0] = 1;
    let mut queue = VecDeque::from([(0usize, 0usize)]);
    while let Some((x, y)) = queue.pop_front() {
        for (u, v) in [(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)] {
            if u < n && v < n && rows[u][v] == b'.' && steps[u][v] == 0 {
                steps[u][v] = steps[x][y] + 1;
                queue.push_back((u, v));
            }
        }
    }
    println!("{}", steps[n - 1][n - 1]);
}
