//! The worked examples of Sharp's Beginners Textbook, key by key through the core, and the rest of
//! what the keyboard does. Its sums are in `textbook_sums`.

use crate::owner::Owner;
use crate::support::Desk;

const ERROR_1: &str = "1................";

#[test]
fn chapter_1_corrections() {
    Owner::new().sees(&[
        ("2+3/4◀◀*", "2+3*4"),
        ("⏎", "14."),
        ("2+3*/4◀◀⇧◀", "2+3*4"),
        ("⏎", "14."),
        ("2+34◀⇧▶", "2+3▯4"),
        ("*⏎", "14."),
        ("99✗", ">"),
    ]);
}

#[test]
fn chapter_1_playback_and_continuation() {
    Owner::new().sees(&[
        ("36/1+2)⏎", ERROR_1),
        ("7⏎", ERROR_1),
        ("◀", "36/1+2)"),
        ("⇧◀⏎", "38."),
        ("▶7⏎", "78."),
        ("◀0⏎", "96."),
        ("1+2⏎*4", "3.*4"),
        ("⏎", "12."),
        ("0-3⏎^2⏎", "9."),
        ("ᴇ20⏎/4⏎", "2.5E 19"),
    ]);
}

#[test]
fn chapter_1_memories() {
    Owner::new().sees(&[
        ("A=3,B=4⏎C=√(A*A+B*B)⏎C⏎", "5."),
        ("A=A+1,B=B+1⏎C=√(A*A+B*B)⏎C⏎", "6.403124237"),
        ("D⇧R=⇧WSHARP⇧W⏎D$⏎", "SHARP"),
        ("A(2)⏎", "5."),
        ("CLEAR⏎B⏎", "0."),
    ]);
}

#[test]
fn chapter_1_reserve_keys() {
    Owner::new().sees(&[
        ("⇄⇄⇧A", "A:"),
        ("SIN⏎", "A:SIN"),
        ("⇧SCOS⏎⇧DTAN⏎⇧Z*.06/365⏎⇄⇄⇧A30", "SIN 30"),
        ("⏎", "0.5"),
        ("⇧S30⏎", "8.660254038E-01"),
        ("⇧D30⏎", "5.773502692E-01"),
        ("365⇧Z⏎", "0.06"),
        ("100⇧Z⏎", "1.643835616E-02"),
        ("NEW⏎⇧A", "SIN"),
        ("⇄⇄⇧Z▶/⏎", "Z:/.06/365"),
        ("⇧B123456789012345678901234567890123⏎", "4................"),
        ("✗⇧B12345678901234567890123456789012⏎", "B:1234567890123456789012"),
        ("⇧B ⏎⇧B", "B:"),
        ("✗NEW⏎⇧A", "A:"),
    ]);
}

#[test]
fn chapter_2_entering_editing_and_running() {
    Owner::new().sees(&[
        ("⇄NEW⏎MEM⏎", "1424STEPS 178MEMORIES"),
        ("10INPUT R⏎", "10:INPUT R"),
        ("30P.S⏎40END⏎20LETS=R*R*π⏎", "20:LET S=R*R*π"),
        ("MEM⏎", "1399STEPS 174MEMORIES"),
        ("LIST⏎", "10:INPUT R"),
        ("↓↓", "30:PRINT S"),
        ("↓↓", "40:END"),
        ("↑↑↑↑", "10:INPUT R"),
        ("LIST 30⏎▶▶R⏎", "30:PRINT R"),
        ("◀◀S⏎▶◀◀5⏎", "35:PRINT S"),
        ("30⏎LIST 30⏎", "2................"),
        ("✗RUN⏎", ERROR_1),
        ("✗⇄⇄⇄RUN⏎", "?"),
        ("2⏎", "12.56637061"),
        ("⏎", ">"),
        ("RUN 35⏎", "12.56637061"),
    ]);
}

#[test]
fn chapter_2_prompts() {
    Owner::with_program("10 INPUT \"A=\";A,\"RADIUS\",B:PRINT A,B").sees(&[
        ("RUN⏎", "A="),
        ("3", "A=3"),
        ("⏎", "RADIUS"),
        ("4", "4"),
        ("+⏎", "10:    1................"),
        ("✗", "RADIUS"),
        ("4⏎", "3.          4."),
    ]);
}

#[test]
fn chapter_3_def_keys_start_even_while_input_waits() {
    let program = "10 \"A\"INPUT \"NO=\";Y,\"QTY=\";Z\n20 A(Y)=A(Y)+Z:GOTO \"A\"\n\
        40 \"Z\"FOR Y=1 TO 2:PRINT \"NO=\";USING \"###\";Y;USING \"#####\";A(Y):NEXT Y:END\n\
        80 \"=\"CLEAR:PRINT \"ALL CLEAR\"";
    Owner::with_program(program).sees(&[
        ("⇄⇄⇄⇧A2⏎30⏎2⏎12⏎", "NO="),
        ("⇧Z", "NO=  1    0"),
        ("⏎", "NO=  2   42"),
        ("⇧=", "ALL CLEAR"),
        ("⇧B", "2................"),
    ]);
}

#[test]
fn aread_takes_one_item_of_a_print_and_clears_at_the_bare_prompt() {
    let program = "10 PRINT \"TOTAL\",66\n20 PRINT 33;Y\n30 \"A\"AREAD A:PRINT A\n40 \"B\"AREAD B$:PRINT B$;\"!\"";
    Owner::with_program(program).sees(&[
        ("⇄⇄⇄RUN⏎⇧A", "66."),
        ("✗RUN 20⏎⇧A", "33."),
        ("✗⇧A", "0."),
        ("✗B$=\"OLD\"⏎✗⇧B", "!"),
        // A calculation goes on only from a value that stands alone.
        ("✗RUN⏎+1⏎", "1."),
    ]);
}

#[test]
fn chapter_5_aread() {
    let program = "10 \"A\"AREAD A:END\n30 \"S\"AREAD B:END\n50 \"Z\"AREAD C\n60 PRINT A*B*C/36500\n70 \"X\"AREAD X$:PRINT X$";
    Owner::with_program(program).sees(&[
        ("⇄⇄⇄73⇧A2+3⏎⇧S10*100⇧Z", "10."),
        ("⇧Z", "0.1"),
        ("HELLO⇧X", "HELLO"),
    ]);
}

#[test]
fn chapter_5_debug_stop_and_cont() {
    Owner::with_program(
        "10 A=1:A=2\n20 A=3\n30 STOP:A=4\n40 INPUT B\n50 PRINT A+B\n60 A=9\n70 END",
    )
    .sees(&[
        ("DEBUG⏎", "10:"),
        ("A⏎", "2."),
        ("↓", "20:"),
        ("↑", "20:A=3"),
        ("CONT⏎", "BREAK AT 30"),
        ("↓", "30:"),
        ("↓", "?"),
        ("1↓", "40:"),
        ("↓", "5."),
        ("↓", "60:"),
        ("⏻CONT⏎", ERROR_1),
        ("✗DEBUG 60⏎", "60:"),
    ]);
}

#[test]
fn on_breaks_a_running_program_and_cont_goes_on() {
    let mut owner = Owner::with_program("10 INPUT B\n20 A=A+1:GOTO 20");
    owner.sees(&[("RUN⏎⏻", "BREAK AT 10"), ("CONT⏎", "?"), ("1⏎", ""), ("X⏻", "BREAK AT 20")]);
    let before = owner.types("A⏎");
    assert_ne!(owner.types("CONT⏎⏻A⏎"), before);
}

#[test]
fn run_and_ca_cancel_using_but_a_def_key_does_not() {
    Owner::with_program("10 \"A\"PRINT 1:USING \"##.#\":END").sees(&[
        ("RUN⏎⏎RUN⏎", "1."),
        ("⏎⇄⇄⇄⇧A", "1.0"),
        ("⏎⏻⇧A", "1."),
    ]);
}

#[test]
fn a_line_that_does_not_fit_is_error_4_and_changes_nothing() {
    let mut owner = Owner::new();
    owner.types("A(204)=1,A(27)=2⏎⇄");
    for number in 1..=17 {
        owner.types(&format!("{number}REM{}⏎", "X".repeat(76)));
    }
    owner.sees(&[
        ("MEM⏎", "64STEPS 8MEMORIES"),
        (&format!("18REM{}⏎", "X".repeat(61)), "4................"),
        (&format!("✗1REM{}⏎", "X".repeat(120)), "4................"),
        ("✗MEM⏎", "64STEPS 8MEMORIES"),
        ("⇄⇄⇄A(27)⏎", "2."),
        ("A(35)⏎", "4................"),
        ("✗NEW⏎A(27)+A(204)⏎", "0."),
    ]);
}

#[test]
fn a_long_line_scrolls_and_recalling_it_changes_nothing() {
    Owner::new().sees(&[
        ("⇄10A=T O+1234567890+1234567890", "O+1234567890+1234567890"),
        ("⏎MEM⏎", "1395STEPS 174MEMORIES"),
        ("LIST⏎▶⏎MEM⏎", "1395STEPS 174MEMORIES"),
    ]);
}

#[test]
fn a_plain_session_writes_each_resulting_screen() {
    let typed = "2+3\n<MODE>\n' a comment\n10 \"A\"AREAD X:INPUT Y:PRINT XY[PI]\n<UP>\n<MODE><MODE>\n2<SHFT>A\n1+\n<CL>\n3\n12<LEFT>\n";
    let ran = Desk::new().keyboard("", typed).succeeds();
    let line = "10:\"A\"AREAD X:INPUT Y:PR";
    assert_eq!(
        ran.trimmed(),
        ["5.", line, line, "?", "10:    1................", "?", "18.84955592", "12"]
    );
}

#[test]
fn the_printer_takes_print_and_list_but_not_pause() {
    let desk =
        Desk::with("10 PRINT 5:PRINT \"A\",2:PAUSE \"SEEN\"\n20 PRINT \"SIXTEEN COLUMNS WRAP\"");
    assert_eq!(
        desk.keyboard("--load p.bas --printer paper.txt", "RUN\n<MODE>\nLIST 20\n")
            .succeeds()
            .lines(),
        ["SEEN"]
    );
    let paper = "              5.\nA\n              2.\nSIXTEEN COLUMNS\nWRAP\n 20:PRINT \"SIXTE\n    EN COLUMNS W\n    RAP\"\n";
    assert_eq!(desk.text("paper.txt"), paper);
}
