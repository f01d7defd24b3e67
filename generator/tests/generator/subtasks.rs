use verdikt_generator::Format;

const TREE: &str = "n\nrepeat n - 1: u v\nwhere\n2 <= n <= 1000\n(u, v) is tree on 1..n\n";
const SUBTASKS: &str = "subtask small 20: # Brute force.\n    n <= 10\n\nsubtask line 30:\n\tv = u + 1\n\
                        subtask tiny-2 0.5: n <= 3\nsubtask full 49.5\n";

#[test]
fn a_subtask_adds_its_rules_and_leaves_the_whole_problem_as_it_was() {
    let plain = Format::parse(TREE).unwrap();
    for ending in ["\n", "\r\n", "\r"] {
        let format = Format::parse(&[TREE, SUBTASKS].concat().replace('\n', ending)).unwrap();
        let read = format.subtasks().iter().map(|it| (&*it.name, it.points, it.rules.join(";")));
        assert_eq!(
            read.collect::<Vec<_>>(),
            [
                ("small", 20.0, "n <= 10".to_owned()),
                ("line", 30.0, "v = u + 1".into()),
                ("tiny-2", 0.5, "n <= 3".into()),
                ("full", 49.5, String::new())
            ]
        );
        let random = |format: &Format| format.family("random").unwrap().generate(50, 1).unwrap();
        assert_eq!(random(&format), random(&plain));
        let line = format.within_named("line").unwrap();
        assert!(line.validate(&random(&line)).is_ok() && line.validate(&random(&plain)).is_err());
        assert_eq!(format.within_named("small").unwrap().full_size(), 10);
    }
}

#[test]
fn a_value_may_still_be_called_subtask() {
    let text = "subtask n\nwhere\nsubtask is prime\nsubtask <= 7\n2 <= subtask, n <= 9\n";
    let format = Format::parse(text).unwrap();
    assert!(format.subtasks().is_empty() && format.validate(b"5 4\n").is_ok());
}

#[test]
fn a_fault_in_a_subtask_names_its_line() {
    for (subtasks, line, cause) in [
        ("subtask small:\n  n <= 10", 6, "and then its points"),
        ("subtask small many:", 6, "points are a number"),
        ("subtask a/b 5", 6, "English letters"),
        ("subtask a 5\nsubtask A 6", 7, "line 6 already has"),
        ("subtask a 5:\nn <= 10", 7, "indent this rule"),
        ("subtask a 5:\n  n <= 10\n  m <= 3", 8, "in the subtask a"),
        ("subtask a 5:\n  n <= 10\n  n >= 11\n  u < v", 8, "in the subtask a"),
    ] {
        let error = Format::parse(&[TREE, subtasks].concat()).unwrap_err();
        assert!(error.line() == Some(line) && error.to_string().contains(cause), "{error}");
    }
}
