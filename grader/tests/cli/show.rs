//! A statement as a page.

use crate::support::Desk;

#[test]
fn a_statement_becomes_a_page_with_its_mathematics_pictures_and_samples_and_no_markup_of_its_own() {
    let desk = Desk::new();
    desk.write("p/problem.yaml", "problem_format_version: 2025-09\nname: <Sum>\n");
    desk.write("p/data/sample/1.in", "1 < 2\n");
    desk.write("p/data/sample/1.ans", "yes\n");
    desk.write("p/statement/map.png", "abc");
    desk.write("outside.png", "abcdef");
    let statement = "$a_i < 10^9$ m<sup>2</sup> $\\operatorname{<meta x>}$ $\\nosuch$ <script>x</script>\n\n\
                     ![](map.png) ![](../../outside.png)\n{{nextsample}}\nThe end.\n\n| a |\n|---|\n| $\\lvert s \\rvert$ |\n";
    desk.write("p/statement/problem.en.md", statement);
    let page = desk.run(&["show", "p", "--html"]).exits(0).says("outside.png").stdout;
    let parts = [
        "&lt;Sum&gt;",
        "<msup>",
        "m<sup>2</sup>",
        "<code>\\nosuch</code>",
        "base64,YWJj\"",
        "1 &lt; 2",
        "The end.",
        ">|</mo><mi>s</mi>",
    ];
    let places = parts.map(|part| page.find(part).expect(part));
    assert!(places.is_sorted(), "{page}");
    assert!(!["<script", "<meta x", "YWJjZGVm"].iter().any(|part| page.contains(part)), "{page}");

    desk.run(&["show", "p", "--html", "p/statement/problem.en.md"]).exits(2);
    assert_eq!(desk.read("p/statement/problem.en.md"), statement);

    std::fs::remove_file(desk.path("p/statement/problem.en.md")).unwrap();
    desk.write(
        "p/statement/problem.en.tex",
        "\\section*{Input} % draft\n\\emph{Two} of \\(x^2\\).\n",
    );
    let page =
        desk.run(&["show", "p", "--html"]).exits(0).says("<h2>Input</h2>").says("<em>Two</em>");
    assert!(page.stdout.contains("<msup>") && !page.stdout.contains("draft"));
}
