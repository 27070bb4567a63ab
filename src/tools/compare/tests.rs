use super::*;
use crate::computer::machine::TapeReply;
use crate::computer::memory::Model;
use crate::listing::Setup;
use crate::tools::answers::AnswerRule;

fn compared(old: &str, new: &str) -> Comparison {
    Comparison::new([old, new].map(|text| Listing::parse(text).unwrap()))
}

fn played(old: &str, new: &str, rules: &[&str]) -> (RunEnd, String) {
    let mut comparison = compared(old, new);
    let rules: Vec<_> = rules.iter().map(|rule| AnswerRule::with_names(rule).unwrap()).collect();
    let play = Play {
        setup: Setup::default(),
        rules: &rules,
        max_statements: Some(100),
        tape: &mut |_| TapeReply::Failed("no tape".into()),
        debug_commands: None,
    };
    comparison.play(play).unwrap();
    let text = comparison.report(Model::Pc1211).to_text().replace('\n', " ");
    (comparison.played.unwrap().end, text)
}

#[test]
fn spelling_wrapping_and_comments_do_not_count() {
    let strip = " 10:INPUT \"HOW M\n    ANY? \";N\n 20:PRINT N*π\n";
    assert_eq!(compared(strip, "' Mine\n10 i. \"HOW MANY? \"; n\n20 p. n * [PI]").differences, []);
}

#[test]
fn each_kind_of_difference_is_told_once() {
    use Difference::*;
    let old = "10 A=1\n20 IF A<2 GOTO 40\n30 B=2\n40 PRINT A\n50 END";
    for (from, to, differences) in [
        ("<", ">", &[Changed([1, 1])][..]),
        ("GOTO 40", "GOTO 30", &[Changed([1, 1])]),
        ("30 B=2\n", "", &[Removed(2)]),
        ("50 END", "45 BEEP 1\n50 END", &[Added(4)]),
        ("30 B", "35 B", &[Renumbered([2, 2])]),
        ("40", "41", &[Renumbered([1, 1]), Renumbered([3, 3])]),
        ("30 B=2\n40 PRINT A\n50 END", "40 PRINT A\n50 END\n80 B=2", &[Renumbered([2, 4])]),
    ] {
        assert_eq!(compared(old, &old.replace(from, to)).differences, differences, "{to}");
    }
}

#[test]
fn the_differing_characters_are_marked_in_the_row_that_holds_them() {
    let report = compared(" 10:A=1234:IF A<\n    2 PRINT A\n", "\n\n10 A=1234:IF A<3 PRINT A")
        .report(Model::Pc1211);
    let rows = "old, row 2  10 A=1234:IF A<2 PRINT A\n                           ^\n\
                new, row 3  10 A=1234:IF A<3 PRINT A\n                           ^\n";
    assert!(report.to_text().ends_with(rows), "{}", report.to_text());
    assert!(report.to_html().contains("IF A&lt;<mark>3</mark> PRINT"));
}

#[test]
fn a_run_stops_at_the_first_screen_that_differs() {
    let old = "' @cell S sum\n10 INPUT \"N\";N:S=S+N:PRINT INT(S/9):GOTO 10";
    let (end, text) = played(old, &old.replace("S+N", "S+N+1"), &["N=3"]);
    assert!(matches!(end, RunEnd::Differ(_)));
    assert!(text.contains("differ, after 9 screens") && text.contains("15   20  sum"), "{text}");
    assert!(matches!(played("10 PRINT 1", "10 PRINT 1:PRINT 2", &[]).0, RunEnd::Differ(_)));
}

#[test]
fn a_run_that_agrees_names_the_changed_lines_that_never_ran() {
    let old = "10 A=A+1:PAUSE A:IF A>999 GOTO 30\n20 GOTO 10\n30 B=1";
    let (end, text) = played(old, &old.replace("B=1", "B=2").replace("999", "998"), &[]);
    assert_eq!(end, RunEnd::Limit(0));
    assert!(text.contains("agree in 25 screens") && text.contains("never ran: 30."), "{text}");
    let saving = "10 A=7:PRINT#\"D\":A=0:INPUT#\"D\":PRINT A:A=1/0";
    assert!(
        played(saving, &saving.replace("10 ", "20 "), &[])
            .1
            .contains("1 screen, and then both fail")
    );
}

#[test]
fn a_prompt_with_no_rule_stops_the_run_with_the_cause() {
    let end = played("10 INPUT \"BET\";A", "10 INPUT \"BET\";B", &[]).0;
    assert_eq!(end, RunEnd::Unanswered("no rule answers the prompt \"BET\"".into()));
}
