use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};

use super::document::Document;
use super::*;

type Rows = Vec<Vec<i64>>;

fn smaller_texts(input: &[u8]) -> impl Iterator<Item = Vec<u8>> + use<> {
    text_cuts(input).filter_map(|edit| Some(edit.apply()?.input))
}

/// Shrinks for as long as `legal_and_failing` holds. A `/` stands for a line break.
fn shrunk_text(input: &str, legal_and_failing: impl Fn(&str) -> bool) -> String {
    let mut best = input.replace('/', "\n") + "\n";
    assert!(legal_and_failing(&best));
    let mut tried = std::collections::HashSet::new();
    while let Some(text) = smaller_texts(best.as_bytes())
        .map(|text| String::from_utf8(text).unwrap())
        .find(|text| tried.insert(text.clone()) && legal_and_failing(text))
    {
        best = text;
    }
    assert!(tried.len() <= 3000, "too many attempts, at {best}");
    best.trim_end().replace('\n', "/")
}

fn shrunk(input: &str, legal_and_failing: impl Fn(&Rows) -> bool) -> String {
    shrunk_text(input, |text| {
        let row = |line: &str| line.split(' ').map(|word| word.parse().ok()).collect();
        let rows: Option<Rows> = text.lines().map(row).collect();
        rows.is_some_and(|rows| !rows.is_empty() && legal_and_failing(&rows))
    })
}

fn is_array(rows: &[Vec<i64>]) -> bool {
    matches!(rows, [count, items] if *count == [items.len() as i64] && items.iter().all(|&item| item >= 1))
}

#[test]
fn a_long_array_shrinks_to_the_number_that_matters() {
    let items: Vec<_> = (0..2000).map(|i| (i * 7919 % 100_003 + 1).to_string()).collect();
    let input = format!("2000/{}", items.join(" "));
    let fails = |rows: &Rows| is_array(rows) && rows[1].iter().any(|&item| item > 99_000);
    assert_eq!(shrunk(&input, fails), "1/99001");
}

#[test]
fn equal_numbers_are_lowered_together() {
    let fails = |rows: &Rows| {
        is_array(rows) && rows[1].windows(2).any(|pair| pair[0] == pair[1] && pair[0] > 9)
    };
    assert_eq!(shrunk("5/31 700 700 4 58", fails), "2/10 10");
}

#[test]
fn a_table_loses_rows_and_columns() {
    let fails = |rows: &Rows| {
        let (sizes, table) = (&rows[0], &rows[1..]);
        table.iter().all(|row| *sizes == [table.len() as i64, row.len() as i64])
            && table.iter().flatten().any(|&cell| cell < -4)
    };
    assert_eq!(shrunk("3 4/1 2 3 4/5 6 -70 8/9 1 2 3", fails), "1 1/-5");
}

#[test]
fn a_square_of_letters_stays_square() {
    let fails = |text: &str| {
        let lines: Vec<_> = text.lines().collect();
        text.contains("##")
            && lines[0] == (lines.len() - 1).to_string()
            && lines[1..].iter().all(|row| row.len() == lines.len() - 1)
    };
    assert_eq!(shrunk_text("4/..../..../.##./....", fails).len(), "2/##/..".len());
}

#[test]
fn one_test_of_several_is_singled_out() {
    let fails = |rows: &Rows| {
        let tests = rows[1..].chunks(2);
        rows[0] == [tests.len() as i64]
            && tests.clone().all(is_array)
            && tests.clone().any(|test| test[1].contains(&13))
    };
    assert_eq!(shrunk("3/2/5 6/4/1 13 8 2/3/7 7 7", fails), "1/1/13");
}

#[test]
fn tests_of_different_lengths_are_removed_whole() {
    let fails = |rows: &Rows| {
        let (mut at, mut tests) = (1, 0);
        while let Some(&[lines @ (1..)]) = rows.get(at).map(Vec::as_slice) {
            (at, tests) = (at + 1 + lines as usize, tests + 1);
        }
        let pairs = rows.iter().filter(|row| row.len() == 2).count();
        rows[0] == [tests]
            && at == rows.len()
            && pairs == at - 1 - tests as usize
            && rows.contains(&vec![4, 2])
    };
    assert_eq!(shrunk("3/1/9 9/3/1 5/4 2/6 6/2/8 1/1 8", fails), "1/1/4 2");
}

#[test]
fn a_permutation_is_renumbered_as_it_loses_items() {
    let fails = |rows: &Rows| {
        is_array(rows)
            && (1..=rows[0][0]).all(|item| rows[1].contains(&item))
            && !rows[1].is_sorted()
    };
    assert_eq!(shrunk("7/1 2 6 7 3 4 5", fails), "2/2 1");
}

#[test]
fn a_tree_loses_leaves() {
    let fails = |rows: &Rows| {
        let (size, edges) = (rows[0][0], &rows[1..]);
        let degree = |vertex| edges.iter().flatten().filter(|&&end| end == vertex).count();
        rows[0] == [edges.len() as i64 + 1]
            && edges
                .iter()
                .all(|edge| matches!(edge[..], [parent, child] if 1 <= parent && parent < child))
            && (2..=size).all(|vertex| edges.iter().any(|edge| edge[1] == vertex))
            && (1..=size).any(|vertex| degree(vertex) >= 3)
    };
    assert_eq!(shrunk("8/1 2/2 3/3 4/3 5/5 6/6 7/7 8", fails).split('/').next(), Some("4"));
}

/// Whether the first two numbers of each row join the vertices from 1 to `size` into one piece.
fn is_connected(size: i64, edges: &[Vec<i64>], width: usize) -> bool {
    let is_edge = |edge: &Vec<i64>| {
        edge.len() == width
            && edge[0] != edge[1]
            && edge[..2].iter().all(|it| (1..=size).contains(it))
    };
    if !edges.iter().all(is_edge) {
        return false;
    }
    let mut reached = vec![1];
    while let Some(edge) =
        edges.iter().find(|it| reached.contains(&it[0]) != reached.contains(&it[1]))
    {
        reached.push(edge[usize::from(reached.contains(&edge[0]))]);
    }
    reached.len() as i64 == size
}

/// A random tree on shuffled labels, then `extra` more edges, each followed by `suffix`.
fn random_edges(size: usize, extra: usize, suffix: &str) -> String {
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    let label = |vertex: usize| vertex * 37 % size + 1;
    let edges = (1..size).cycle().take(size - 1 + extra);
    edges.map(|it| format!("/{} {}{suffix}", label(it), label(rng.random_range(0..it)))).collect()
}

#[test]
fn a_tree_with_weights_and_shuffled_labels_is_contracted() {
    let fails = |rows: &Rows| {
        let (&[size], Some(edges)) = (&rows[0][..], rows.get(2..)) else { return false };
        let degree = |vertex| edges.iter().flatten().filter(|&&end| end == vertex).count();
        is_array(&rows[..2])
            && edges.len() as i64 == size - 1
            && is_connected(size, edges, 2)
            && (1..=size).any(|vertex| degree(vertex) >= 3)
    };
    let input = format!("100/{}{}", ["500"; 100].join(" "), random_edges(100, 0, ""));
    assert!(shrunk(&input, fails).starts_with("4/1 1 1 1/"));
}

#[test]
fn a_connected_graph_loses_vertices() {
    let fails = |rows: &Rows| {
        matches!(rows[0][..], [size, edges] if edges == rows.len() as i64 - 1
            && is_connected(size, &rows[1..], 3) && size >= 3 && edges >= size)
    };
    let input = format!("50 120{}", random_edges(50, 71, " 900"));
    assert!(shrunk(&input, fails).starts_with("3 3/"));
}

#[test]
fn queries_follow_an_array_as_it_loses_items() {
    let fails = |rows: &Rows| {
        let (&[size, count], Some(queries)) = (&rows[0][..], rows.get(2..)) else { return false };
        let is_range = |it: &Vec<i64>| matches!(it[..], [l, r] if 1 <= l && l <= r && r <= size);
        let sum = |it: &Vec<i64>| rows[1][it[0] as usize - 1..it[1] as usize].iter().sum::<i64>();
        [size, count] == [rows[1].len() as i64, queries.len() as i64]
            && queries.iter().all(is_range)
            && queries.iter().any(|query| sum(query) > 2000)
    };
    let input = format!("200 3/{}/7 8/150 190/199 200", ["1000"; 200].join(" "));
    assert!(shrunk(&input, fails).starts_with("3 1/"));
}

#[test]
fn a_word_loses_letters() {
    assert_eq!(shrunk_text("abracadabra", |text| text.contains("cad")), "cad");
}

#[test]
fn any_bytes_at_all_are_read_exactly_and_cut_without_a_panic() {
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    let parts: [&[u8]; 14] = [
        b" ",
        b" ",
        b"\n",
        b"\n",
        b"\n",
        b"0",
        b"1",
        b"2",
        b"3",
        b"-",
        b"ab",
        b"\xff\r",
        b"18446744073709551615",
        b"-170141183460469231731687303715884105728",
    ];
    for _ in 0..1000 {
        let length = rng.random_range(0..16);
        let input: Vec<u8> =
            (0..length).flat_map(|_| parts[rng.random_range(0..parts.len())]).copied().collect();
        assert_eq!(Document::new(&input).to_bytes(), input);
        assert!(
            smaller_texts(&input).take(100).all(|text| text.len() <= input.len() && text != input)
        );
    }
}
