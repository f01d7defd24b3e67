// expect: WA overflow
use std::collections::HashSet;
fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let mut seen = HashSet::new();
    for word in text.split_whitespace().skip(1) {
        let mut code: u16 = 7;
        for digit in word.bytes() {
            code = code * 131 + digit as u16; // <-
        }
        seen.insert(code);
    }
    println!("{}", seen.len());
}
