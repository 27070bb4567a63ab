//! `pc1211 explain --format html`.

use std::collections::BTreeSet;

use crate::support::{Desk, finish};

/// What stands between each `opening` and the next of `closing`.
fn between<'page>(page: &'page str, opening: &str, closing: &[char]) -> Vec<&'page str> {
    page.split(opening).skip(1).map(|rest| rest.split(closing).next().unwrap()).collect()
}

#[test]
fn every_link_leads_to_one_place_on_the_page() {
    let desk =
        Desk::with("10 GOSUB 20:GOSUB A$\n20 \"R\"GOSUB 20:A(B)=(C)\n10 PRINT#\"F\";A(D):GOTO 10");
    let run =
        "--run --seed 1 --answer MOVE=34| --answer BET=1 --answer HIT=H|S --max-statements 4000";
    for (program, options) in [("p.bas", ""), ("blackjack", run), ("mardock", ""), ("othello", run)]
    {
        let page = desk.run(&format!("explain {program} --format html {options}"), "").out;
        let places = between(&page, " id=\"", &['"']);
        let distinct = BTreeSet::from_iter(places.iter().copied());
        assert_eq!(distinct.len(), places.len(), "{program}");
        let links = between(&page, " href=\"", &['"']);
        assert!(links.len() > 20 && page.contains("<svg"), "{program}");
        for link in links {
            assert!(
                link.strip_prefix('#').is_some_and(|id| distinct.contains(id)),
                "{program}: {link}"
            );
        }
        assert_eq!(page.contains("<figure>") && page.contains("--heat:1.00"), options == run);
    }
}

#[test]
fn a_listings_text_stays_text() {
    let trap = "</title></style>\"' onfocus=x><script>alert(1)</script>&lt;";
    let code = "10 \"<EM>\"GOSUB \"<EM>\"\n20 \"<U>\"INPUT \"<U>\";A$:IF A$ GOTO 20\n30 GOTO \"<Q>\":REM <S>";
    let name = if cfg!(windows) { "&amp;.bas" } else { "<em x=\"'>.bas" };
    for title in ["", &format!("' @title {trap}\n")] {
        let desk = Desk::new();
        desk.write(
            name,
            format!("{title}' {trap}\n' @cell A {trap}\n\n' {trap}\n{code}\n' {trap}"),
        );
        for input in ["<S>\n<U>\n", "<S>\n\n"] {
            let mut command = desk.command("explain --run --start 20 --format html");
            command.arg(name);
            let page = finish(command, input).out;
            let ours = "!DOCTYPE html head meta title style body header p h1 h2 h3 ul li nav a section \
                table tr th td code wbr small span b div svg defs marker path rect text dl dt dd \
                figure figcaption i footer";
            for tag in between(&page, "<", &[' ', '>']) {
                assert!(ours.split(' ').any(|own| own == tag.trim_start_matches('/')), "{tag}");
            }
            assert_eq!(
                [page.matches("</title>").count(), page.matches("</style>").count()],
                [1, 1]
            );
            assert!(!page.contains("\"' onfocus"));
            assert!(
                page.matches("&lt;script&gt;alert(1)").count() >= 4 && page.contains("&amp;lt;")
            );
        }
    }
}
