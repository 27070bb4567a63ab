//! The one rule that picks a file from a tape, and `convert TAPE FOLDER/`.

use crate::support::Desk;

/// Three checksummed groups, so that copies can be damaged in different ones.
fn program(number: u32) -> String {
    format!("10 PRINT {number}\n20 REM ABCDEFGHIJKLMNOPQRSTUVWXYZ\n")
}

fn recorded(desk: &Desk, name: &str, number: u32) -> Vec<u8> {
    desk.write("one.bas", program(number));
    desk.run(&format!("convert one.bas one.tap --name {name}"), "").succeeds();
    desk.read("one.tap")
}

fn damaged(mut file: Vec<u8>, group: usize) -> Vec<u8> {
    file[10 + 9 * group + 4] ^= 0x02;
    file
}

/// What each command takes from `t.tap`, as the number that the program prints.
fn picked(desk: &Desk, name: &str, note: &str) -> Vec<String> {
    let option = if name.is_empty() { String::new() } else { format!("--file {name}") };
    let first_number = |text: &str| {
        let line = text.lines().find(|line| !line.starts_with('\'')).unwrap();
        line.trim().trim_start_matches("10 PRINT ").trim_end_matches('.').to_owned()
    };
    desk.run(&format!("convert t.tap out.bas {option}"), "").fails(0, note);
    let mut outputs = vec![
        desk.text("out.bas"),
        desk.run(&format!("run t.tap {option}"), "").fails(0, note).out,
        desk.keyboard(&format!("--load t.tap {option}"), "RUN\n").fails(0, note).out,
    ];
    if !name.starts_with('#') {
        outputs.push(
            desk.keyboard("--tape t.tap", &format!("NEW\nCLOAD \"{name}\"\nRUN\n"))
                .fails(0, note)
                .out,
        );
    }
    if !name.is_empty() {
        outputs.push(desk.run(&format!("list t.tap {option}"), "").fails(0, note).out);
    }
    let mut numbers: Vec<String> = outputs.iter().map(|output| first_number(output)).collect();
    numbers.dedup();
    numbers
}

#[test]
fn every_command_takes_the_latest_intact_copy_of_the_given_or_the_first_name() {
    let desk = Desk::new();
    let files = [
        damaged(recorded(&desk, "A", 1), 1),
        recorded(&desk, "B", 2),
        recorded(&desk, "A", 3),
        recorded(&desk, "A", 4),
        recorded(&desk, "B", 5),
        damaged(recorded(&desk, "A", 6), 1),
    ];
    desk.write("t.tap", files.concat());
    assert_eq!(picked(&desk, "", "4 copies of \"A\", and this is copy 3"), ["4"]);
    assert_eq!(picked(&desk, "A", "the latest that is not damaged"), ["4"]);
    assert_eq!(picked(&desk, "B", "2 copies of \"B\", and this is the latest"), ["5"]);
    assert_eq!(picked(&desk, "#2", ""), ["2"]);
    desk.run("run t.tap", "").fails(0, "several programs, and this is the first, \"A\"");
    desk.run("run t.tap --file #1", "").fails(2, "is damaged");
    desk.run("run t.tap --file #7", "").fails(2, "no program as file #7");

    desk.run("convert t.tap copy.tap", "").fails(0, "is left out");
    assert!(desk.read("copy.tap") == files[1..5].concat());

    desk.write(
        "t.tap",
        [recorded(&desk, "A", 1), recorded(&desk, "B", 2), recorded(&desk, "#2", 3)].concat(),
    );
    assert_eq!(picked(&desk, "#2", ""), ["3"]);
}

#[test]
fn damaged_copies_mend_each_other_only_if_they_agree_and_cover_the_file() {
    let desk = Desk::new();
    let whole = recorded(&desk, "A", 1);
    desk.write("t.tap", [damaged(whole.clone(), 1), damaged(whole.clone(), 2)].concat());
    assert_eq!(picked(&desk, "A", "mend each other"), ["1"]);
    assert_eq!(desk.text("out.bas"), program(1));
    desk.run("list t.tap", "").fails(1, "can still be had whole");
    desk.run("convert t.tap copy.tap", "").fails(0, "is mended");
    assert!(desk.read("copy.tap") == whole);

    let other = recorded(&desk, "A", 2);
    for second in [damaged(whole.clone(), 1), damaged(other, 2)] {
        desk.write("t.tap", [damaged(whole.clone(), 1), second].concat());
        desk.run("run t.tap", "").fails(2, "is damaged");
    }
}

#[test]
fn a_program_reads_the_latest_data_and_hears_of_the_copies_once() {
    let desk = Desk::with(
        "10 Z=1:PRINT#\"D\";Z:Z=2:PRINT#\"D\";Z:Z=3:PRINT#\"E\";Z\n20 INPUT#;A:INPUT#\"D\";B:PRINT A,B",
    );
    let ran = desk.run("run p.bas --tape t.tap", "").succeeds();
    assert_eq!((ran.trimmed(), ran.err.lines().count()), (vec!["2.          2."], 1));
}

#[test]
fn a_tape_is_unpacked_into_a_folder_that_then_serves_as_the_tape() {
    let desk = Desk::with("10 PRINT 7");
    let saves = "CSAVE \"A\"\nCSAVE \"../B\"\nA=5\nPRINT#\"D\"\n<MODE>\n10 PRINT 8\nCSAVE \"A\"\n<MODE>\n<SHFT>ASIN\nCSAVE \"K\"\n";
    desk.keyboard("--load p.bas --tape t.tap", saves).succeeds();
    let ran = desk.run("convert t.tap out/", "").succeeds();
    assert_eq!(ran.lines().len(), 5);
    assert_eq!(desk.names_in("out"), ["A.bas", "A_0002.bas", "D.tap", "K.tap", "tape----B.bas"]);
    assert_eq!(desk.text("out/A.bas"), "10 PRINT 7\n");
    let loads = "CLOAD \"A\"\nRUN\nCLOAD \"../B\"\nRUN\nINPUT#\"D\"\nA\n";
    assert_eq!(desk.run("--state n.json --tape out", loads).trimmed(), ["8.", "7.", "5."]);

    desk.run("convert t.tap out", "").succeeds();
    assert_eq!((desk.names_in("out").len(), desk.text("out/A.bas")), (10, "10 PRINT 7\n".into()));
}

#[test]
fn unpacking_saves_what_it_can_of_a_damaged_file_and_goes_on() {
    let desk = Desk::new();
    desk.write("t.tap", [damaged(recorded(&desk, "A", 1), 1), recorded(&desk, "B", 2)].concat());
    desk.run("convert t.tap out/", "").fails(1, "\"A\" is damaged");
    assert_eq!(desk.names_in("out"), ["A.damaged.txt", "B.bas"]);
    assert!(desk.text("out/A.damaged.txt").contains("10 PRINT 1"));
}

#[test]
fn a_file_of_another_kind_does_not_stand_in_for_a_damaged_program() {
    let desk = Desk::new();
    desk.write("keys.bin", [&[0xE1, 0xC2, 0xF3, 0xD0][..], &[0; 44]].concat());
    desk.run("convert keys.bin keys.tap --name A", "").succeeds();
    desk.keyboard("--tape data.tap", "A=5\nPRINT#\"A\"\n").succeeds();
    for other in ["keys.tap", "data.tap"] {
        desk.write("t.tap", [damaged(recorded(&desk, "A", 1), 1), desk.read(other)].concat());
        desk.run("convert t.tap copy.tap", "").fails(2, "is damaged");
        desk.run("list t.tap --file A", "").fails(1, "is damaged");
    }
}

#[test]
fn one_name_for_several_files_is_warned_of_and_hides_no_damage() {
    let desk = Desk::new();
    desk.write("t.tap", [recorded(&desk, "A", 1), recorded(&desk, "B", 2)].concat());
    desk.run("convert t.tap o.tap --name X", "").fails(0, "only the last will load");
    desk.write("t.tap", [recorded(&desk, "A", 1), damaged(recorded(&desk, "B", 2), 1)].concat());
    desk.run("convert t.tap out/ --name X", "").fails(1, "\"B\" is damaged");
}

#[test]
fn a_folder_loads_no_copy_that_was_set_aside_and_no_older_one_in_silence() {
    let desk = Desk::with("10 CHAIN \"A\"");
    desk.write("t.tap", recorded(&desk, "A", 1));
    desk.run("convert t.tap tapes/", "").succeeds();
    desk.write("tapes/A.kept.tap", recorded(&desk, "A", 2));
    desk.write("tapes/A.edited_0002.bas", "PROGRAM \"A\"\n10 PRINT 3");
    assert_eq!(desk.run("run p.bas --tape tapes", "").trimmed(), ["1."]);

    desk.write("tapes/old.tap", recorded(&desk, "A", 4));
    let old = std::fs::File::options().write(true).open(desk.path("tapes/old.tap")).unwrap();
    old.set_modified(std::time::UNIX_EPOCH).unwrap();
    desk.write("tapes/A.bas", "10 PRINT 5\noops\n");
    desk.run("run p.bas --tape tapes", "").fails(1, "this line has no number");
}

#[test]
fn recordings_joined_with_cat_are_both_heard_and_one_converted_onto_itself_is_kept() {
    let desk = Desk::with("10 END");
    for name in ["A", "B"] {
        desk.run(&format!("convert p.bas {name}.wav --name {name}"), "").succeeds();
    }
    desk.write("both.wav", [desk.read("A.wav"), desk.read("B.wav")].concat());
    assert_eq!(desk.run("list both.wav", "").succeeds().out.matches("10 END").count(), 2);
    desk.run("convert A.wav A.wav", "").fails(0, "is kept as A.kept.wav");
}
