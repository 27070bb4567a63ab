//! What the property tests of several layers share.

use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::{RngAlgorithm, RngSeed};

use crate::computer::charset::Code;
use crate::computer::machine::{KEYBOARD, Key};
use crate::computer::memory::{Line, LineNumber, Program};
use crate::listing::Listing;

/// The same cases every time. `PC1211_FUZZ=N` runs N times as many, from seed N.
pub fn seeded(cases: u32) -> ProptestConfig {
    let effort = std::env::var("PC1211_FUZZ").map_or(1, |text| text.parse().expect("a number"));
    let rng_seed = RngSeed::Fixed(effort.into());
    ProptestConfig {
        cases: cases * effort,
        // The default is a cipher, which is very slow unoptimised.
        rng_algorithm: RngAlgorithm::XorShift,
        rng_seed,
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

/// Any codes in any order, as an image may hold them, with many that spell words by accident.
pub fn programs() -> impl Strategy<Value = Program> {
    let code = prop_oneof![
        select(Code::all().collect::<Vec<_>>()),
        select(crate::computer::charset::encode("PISQRTOE1-.(<>= \""))
    ];
    let line = (1..=999_i64, prop::collection::vec(code, 1..30))
        .prop_map(|(number, codes)| Line { number: LineNumber::new(number).unwrap(), codes });
    prop::collection::vec(line, 1..12).prop_map(|lines| Program { lines })
}

/// Listings that mostly parse and jump to lines that exist, so that they get somewhere.
pub fn listings() -> impl Strategy<Value = String> {
    let leaf = select(vec![
        "A", "B", "Z", "A(B)", "A(27)", "0", "1", "2", "30", ".5", "[PI]", "[E]9", "9[E]99", "2A",
        "AB",
    ])
    .prop_map(String::from);
    let expression = leaf.prop_recursive(3, 8, 2, |inner| {
        let operator = select(vec!["+", "-", "*", "/", "^", "=", "<", ">=", "<>"]);
        let function = select(vec![
            "", "-", "INT", "SIN", "TAN", "ASN", "LN", "EXP", "[SQR]", "DMS", "DEG", "ABS", "A",
        ]);
        prop_oneof![
            (inner.clone(), operator, inner.clone())
                .prop_map(|(left, operator, right)| left + operator + &right),
            (function, inner).prop_map(|(function, operand)| format!("{function}({operand})")),
        ]
    });
    let forms = select(vec![
        "A=?",
        "B=B+1",
        "Z=?",
        "A(B+1)=?",
        "C$=\"X\"",
        "IF ? GOTO @",
        "IF ? LET A=?",
        "IF C$ THEN @",
        "GOTO @",
        "GOSUB @",
        "RETURN",
        "FOR I=1 TO 3",
        "FOR B=? TO ? STEP ?",
        "NEXT I",
        "NEXT B",
        "PRINT ?",
        "PAUSE ?,B",
        "PRINT \"A\";A;C$",
        "USING \"###.##\"",
        "USING \"#.#^\"",
        "USING",
        "INPUT A",
        "INPUT \"Q\";C$,B",
        "BEEP 1",
        "STOP",
        "CLEAR",
        "RADIAN",
        "AREAD A",
        "PRINT#\"D\"",
        "INPUT#\"D\";Z",
        "CHAIN \"P\",@",
        "END",
        "?",
    ]);
    let statement = (forms, expression, 1..=8_u8).prop_map(|(form, expression, line)| {
        form.replace('?', &expression).replace('@', &line.to_string())
    });
    prop::collection::vec(prop::collection::vec(statement, 1..3), 8).prop_map(|lines| {
        (1..)
            .zip(lines)
            .map(|(number, statements)| format!("{number} {}\n", statements.join(":")))
            .collect()
    })
}

/// One of `samples`, with a few bytes changed, added, doubled or cut off.
pub fn mutations(samples: Vec<Vec<u8>>) -> impl Strategy<Value = Vec<u8>> {
    let edit = (
        0..6_u8,
        any::<Index>(),
        prop_oneof![any::<u8>(), select(vec![0, 0xFF, 0xF0, 0x80, b'"', b'\n', b'9'])],
    );
    (select(samples), prop::collection::vec(edit, 1..6)).prop_map(|(mut bytes, edits)| {
        for (kind, at, byte) in edits {
            // Headers are short, and deserve their share.
            let at = at.index(if kind == 0 { bytes.len().min(64) } else { bytes.len() });
            match kind {
                0..3 => bytes[at] = byte,
                3 => bytes.insert(at, byte),
                4 => drop(bytes.splice(at..at, bytes[at..bytes.len().min(at + 20)].to_vec())),
                _ => bytes.truncate(at + 1),
            }
        }
        bytes
    })
}

/// Single keys, and whole commands so that they come up often enough.
pub fn key_runs() -> impl Strategy<Value = Vec<Key>> {
    let commands = [
        "RUN",
        "DEBUG",
        "CONT",
        "LIST",
        "LIST 3",
        "MEM",
        "NEW",
        "3",
        "9\"A\"A.A",
        "8\"S\"A.B$:I.C$,D$",
        "SIN COS TAN 30",
        "A$=\"RETURN π√ᴇ¥\"",
        "A(190)=-ᴇ-99/3",
        "CLOAD",
        "A=2",
        "1/0",
        "",
    ];
    let typed = |text: &str| {
        text.chars().filter_map(Key::from_char).chain([Key::Enter]).collect::<Vec<_>>()
    };
    let controls = [
        Key::Shift,
        Key::Mode,
        Key::Clear,
        Key::On,
        Key::Up,
        Key::Down,
        Key::Left,
        Key::Right,
        Key::Insert,
        Key::Delete,
        Key::Backspace,
    ];
    prop_oneof![
        select(KEYBOARD.iter().map(|cap| vec![cap.key]).collect::<Vec<_>>()),
        select(controls.map(|key| vec![key]).to_vec()),
        select(commands.map(typed).to_vec()),
        // DEF and reserve keys, also with the last entry brought back for AREAD to take.
        (select(vec!['A', 'S']), any::<bool>()).prop_map(|(letter, recalls)| {
            let recall = recalls.then_some(Key::Left);
            recall.into_iter().chain([Key::Shift]).chain(Key::from_char(letter)).collect()
        }),
    ]
}

pub fn any_listing() -> impl Strategy<Value = Listing> {
    prop_oneof![
        listings().prop_filter_map("a line too long", |text| Listing::parse(text).ok()),
        programs().prop_map(|program| Listing::from_program(program, "")),
    ]
}

#[cfg(feature = "formats")]
pub use faulty_store::FaultyStore;

#[cfg(feature = "formats")]
mod faulty_store;
