//! What owners really have is read, and what is not read is named in one line.

use crate::support::Desk;

/// 12.3456789, -0.0015 and "ABC", as they go to tape.
const CELLS: [u8; 24] = [
    0x00, 0x09, 0x87, 0x65, 0x43, 0x21, 0x01, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x51, 0x87, 0x99,
    0x00, 0x00, 0x00, 0x00, 0x35, 0x25, 0x15, 0x5F,
];

fn piped(desk: &Desk, arguments: &str, file: &str) -> String {
    let input = std::fs::File::open(desk.path(file)).unwrap();
    let output = desk.command(arguments).stdin(input).output().unwrap();
    assert!(output.status.success(), "{output:?}");
    String::from_utf8(output.stdout).unwrap()
}

#[test]
fn bare_reserve_keys_are_listed_converted_and_loaded_under_the_files_name() {
    let desk = Desk::new();
    for (keys, text) in
        [(&[0xE1, 0xC2, 0xF3, 0xD0][..], "A: INPUT"), (&[0xE1, 0x51, 0x52], "A: AB")]
    {
        desk.write("keys.img", [keys, &vec![0; 48 - keys.len()]].concat());
        let listed = desk.run("list keys.img", "").succeeds().out;
        assert!(listed.contains("reserve keys \"KEYS\"") && listed.contains(text), "{listed}");
    }
    desk.run("convert keys.img keys.bas", "").fails(2, "holds reserve keys, not a program");
    desk.run("convert keys.img t.tap", "").succeeds();
    for tape in ["keys.img", "t.tap", "."] {
        let typed = "<MODE><MODE>\nNEW\nCLOAD \"KEYS\"\n<SHFT>A\n<MODE><MODE>\n";
        assert_eq!(desk.keyboard(&format!("--tape {tape}"), typed).succeeds().lines(), ["A:AB"]);
    }
}

#[test]
fn bare_cells_are_read_in_the_order_of_the_tape_and_in_that_of_pocket_tools() {
    let desk = Desk::new();
    let wrapped = |cells: &[u8]| [&[0xFE, 0, 0], cells, &[0x0F]].concat();
    let swapped = CELLS.map(|byte| byte.rotate_left(4));
    for bytes in [CELLS.to_vec(), swapped.to_vec(), wrapped(&CELLS), wrapped(&swapped)] {
        desk.write("cells.bin", bytes);
        let ran = desk.keyboard("--tape cells.bin", "CLEAR\nINPUT#\"CELLS\"\nA\nB\nC$\n");
        assert_eq!((ran.trimmed(), ran.err.as_str()), (vec!["12.3456789", "-0.0015", "ABC"], ""));
        assert!(desk.run("list cells.bin", "").succeeds().out.contains("data \"CELLS\""));
    }
    desk.write("either.bin", [0, 0, 0, 0, 0, 0x21, 0, 0]);
    assert!(desk.run("list either.bin", "").fails(0, "fit either").out.contains("1.2"));
    desk.write("spoilt.bin", [&CELLS[..], &[0xAB; 8]].concat());
    desk.run("list spoilt.bin", "").fails(0, "are read as 0: 1");
    desk.write("junk.bin", [[0; 8], [0; 8], [0xAB; 8]].concat());
    desk.run("list junk.bin", "").fails(2, "no listing, image or tape");
}

#[test]
fn a_saved_memory_gives_its_program() {
    let desk = Desk::with("10 PRINT 7\n");
    desk.keyboard("", "A=1\n").succeeds();
    desk.run("list m.json", "").fails(2, "holds no program");
    desk.keyboard("--load p.bas", "").succeeds();
    assert_eq!(desk.run("list m.json", "").out, "10 PRINT 7\n");
    assert_eq!(desk.run("check m.json", "").out, "5 steps, 177 memories free\n");
    desk.run("convert m.json out.bas", "").succeeds();
    assert_eq!(desk.text("out.bas"), "10 PRINT 7\n");
}

#[test]
fn a_dash_is_standard_input_for_every_kind_of_file() {
    let desk = Desk::with("10 PRINT 7:INPUT A:PRINT A\n");
    assert_eq!(piped(&desk, "list -", "p.bas"), desk.text("p.bas"));
    assert!(piped(&desk, "check -", "p.bas").starts_with("11 steps"));
    piped(&desk, "convert - t.tap", "p.bas");
    for name in ["p.img", "p.wav"] {
        desk.run(&format!("convert p.bas {name}"), "").succeeds();
    }
    for name in ["p.bas", "p.img", "t.tap", "p.wav"] {
        assert_eq!(piped(&desk, "run -", name).split_whitespace().collect::<Vec<_>>(), ["7.", "?"]);
    }
    desk.run("convert othello long.wav", "").succeeds();
    assert!(piped(&desk, "list -", "long.wav").contains("OTHELLO"));
    desk.run("run -", "10 A={").fails(2, "standard input:1");
}

#[test]
fn what_is_not_read_is_named_in_one_line() {
    let desk = Desk::new();
    let junk: Vec<u8> =
        (0..4000_u32).map(|index| (index.wrapping_mul(2_654_435_761) >> 13) as u8).collect();
    for (start, name) in [
        (&b"\x30\x26\xB2\x75\x8E\x66\xCF\x11\xA6\xD9\x00\xAA\x00\x62\xCE\x6C"[..], "WMA"),
        (b"#!AMR\n", "AMR audio"),
        (b"\x1A\x45\xDF\xA3\x9F\x42\x86\x81\x01\x42\x82\x84webm", "WebM"),
        (b"RF64\xFF\xFF\xFF\xFFWAVEds64\x1C\0\0\0", "RF64"),
        (b"%PDF-1.4\n1 0 obj\n10 PRINT A\n", "PDF document"),
        (b"\x89PNG\r\n\x1A\n", "PNG picture"),
        (b"\xFF\xD8\xFF\xE0", "JPG picture"),
        (b"BM6\0\0\0", "BMP picture"),
        (b"PK\x03\x04", "ZIP archive"),
        (b"\0\x01\x02", "no listing, image or tape"),
    ] {
        desk.write("file.bas", [start, &junk].concat());
        for command in ["list", "check", "run"] {
            let ran = desk.run(&format!("{command} file.bas"), "").fails(2, name);
            assert_eq!((ran.out.as_str(), ran.err.lines().count()), ("", 1), "{ran:?}");
        }
    }
}

#[test]
fn a_title_that_starts_like_another_format_is_still_a_title() {
    for title in ["MZ-80 version", "BMI calculator", "GIFT LIST", "ID3 tags", "%!"] {
        let ran = Desk::with(format!("{title}\n10 PRINT 7")).run("run p.bas", "");
        assert_eq!(ran.fails(0, "skipped as a title").trimmed(), ["7."], "{title}");
    }
}
