//! Results that were worked out apart from this program, to all 12 digits.

use super::inverse_trigonometry::turns_to_level;
use super::logarithms::{factors_of_one_plus, ten_to_the, terms_of_fraction};
use super::stages::{ANGLES, MoveCounts, Stage};
use super::{AngleUnit, Calculated, Function, MathError, Number};

/// Reads `-1.5E-3`. Unlike a typed constant, it keeps 12 digits.
fn number(text: &str) -> Number {
    let (digits, power) = text.split_once('E').unwrap_or((text, "0"));
    let (whole, fraction) = digits.split_once('.').unwrap_or((digits, ""));
    let mantissa = format!("{whole}{fraction}").parse().unwrap();
    Number::new(mantissa, power.parse::<i32>().unwrap() - fraction.len() as i32).unwrap()
}

fn calculate(name: &str, unit: AngleUnit, x: Number, y: Option<Number>) -> Calculated {
    let function = match name {
        "ADD" => return x.plus(y.unwrap()),
        "SUB" => return x.minus(y.unwrap()),
        "MUL" => return x.times(y.unwrap()),
        "DIV" => return x.divided_by(y.unwrap()),
        "POWER" => return x.raised_to(y.unwrap()),
        "SQRT" => Function::Root,
        "INT" => Function::Int,
        "LOG" => Function::Log,
        "LN" => Function::Ln,
        "EXP" => Function::Exp,
        "SIN" => Function::Sin,
        "COS" => Function::Cos,
        "TAN" => Function::Tan,
        "ASN" => Function::Asn,
        "ACS" => Function::Acs,
        "ATN" => Function::Atn,
        "DEG" => Function::Deg,
        "DMS" => Function::Dms,
        unknown => panic!("no function is called {unknown}"),
    };
    function.apply(x, unit)
}

#[test]
fn every_row_of_the_table_comes_out() {
    let table = include_str!("../../../tests/fixtures/arithmetic.tsv");
    let rows: Vec<_> = table.lines().filter(|row| !row.starts_with('#')).skip(1).collect();
    assert_eq!(rows.len(), 424);
    for row in rows {
        let fields: Vec<_> = row.split('\t').collect();
        let [name, unit, x, y, result, _siblings] = fields[..] else { panic!("{row}") };
        let expected = (result != "ERROR").then(|| number(result));
        let x = number(x);
        let y = (y != "-").then(|| number(y));
        // A row that names no unit holds in all three.
        let units: Vec<_> =
            AngleUnit::ALL.into_iter().filter(|each| ["-", each.name()].contains(&unit)).collect();
        assert!(!units.is_empty(), "{row}");
        for unit in units {
            assert_eq!(calculate(name, unit, x, y).ok(), expected, "{row}");
            // Whole numbers have a second form, with paths of its own.
            let in_whole_form = calculate(name, unit, x.simplified(), y.map(Number::simplified));
            assert_eq!(in_whole_form.ok(), expected, "{row}");
        }
    }
}

fn in_degrees(function: Function, argument: &str) -> Calculated {
    function.apply(number(argument), AngleUnit::Degree)
}

/// The one result published for the PC-1211 itself, in Mike Sebastian's calculator forensics.
#[test]
fn nine_degrees_come_back_as_they_did_on_the_real_machine() {
    let chain = [
        (Function::Sin, "0.156434465040"),
        (Function::Cos, "0.999996272753"),
        (Function::Tan, "0.0174549998556"),
        (Function::Atn, "0.999996272759"),
        (Function::Acs, "0.156434146720"),
        (Function::Asn, "8.99998153428"),
    ];
    let mut value = Number::from(9);
    for (function, expected) in chain {
        value = function.apply(value, AngleUnit::Degree).unwrap();
        assert_eq!(value, number(expected), "{function:?}");
    }
}

#[test]
fn the_worked_example_of_log() {
    let moves = [1, 4, 2, 4, 3, 2, 5, 7, 4, 0, 9, 5, 3];
    assert_eq!(factors_of_one_plus(number("2")), MoveCounts { first: Stage(0), moves });
    assert_eq!(in_degrees(Function::Log, "3"), Ok(number("0.477121254719")));
}

#[test]
fn the_worked_example_of_a_power_of_ten() {
    let power = number("0.954242509438");
    let moves = [3, 1, 2, 2, 5, 7, 3, 2, 1, 8, 8, 2, 6];
    assert_eq!(terms_of_fraction(power), MoveCounts { first: Stage(0), moves });
    assert_eq!(ten_to_the(power), Ok(number("8.99999999991")));
}

#[test]
fn the_worked_example_of_tan() {
    let moves = [0, 5, 2, 5, 2, 5, 6, 1, 8, 1, 4, 3, 6];
    assert_eq!(
        MoveCounts::share(&ANGLES, 300_000_000_000, Stage(0)),
        MoveCounts { first: Stage(0), moves }
    );
    assert_eq!(in_degrees(Function::Tan, "30"), Ok(number("0.577350269187")));
}

#[test]
fn the_worked_example_of_atn() {
    let moves = [4, 6, 4, 9, 7, 5, 0, 0, 0, 2, 5, 2, 6];
    assert_eq!(turns_to_level(number("0.5")), MoveCounts { first: Stage(1), moves });
    assert_eq!(in_degrees(Function::Atn, "0.5"), Ok(number("26.5650511770")));
}

#[test]
fn radians_are_rounded_on_their_way_to_degrees() {
    let in_radians = |function: Function, angle| function.apply(angle, AngleUnit::Radian);
    let half_pi = Number::PI.divided_by(2.into()).unwrap();
    let nearly_half_pi = Number::from(355).divided_by(226.into()).unwrap();
    assert_eq!(in_radians(Function::Sin, Number::PI), Ok(Number::ZERO));
    assert_eq!(in_radians(Function::Tan, half_pi), Err(MathError::InfiniteTangent));
    assert_eq!(in_radians(Function::Tan, nearly_half_pi), Ok(number("-7497484.88789")));
}

#[test]
fn powers_of_two_are_right_once_stored() {
    for power in 0..=33 {
        let stored = Number::from(2).raised_to(power.into()).and_then(Number::rounded);
        assert_eq!(stored, Ok(Number::whole(1 << power)), "2^{power}");
    }
}

#[test]
fn powers_of_ten_and_roots_of_squares_are_exact() {
    for power in -99..=99 {
        let number = Number::new(1, power).unwrap();
        assert_eq!(Number::from(10).raised_to(power.into()), Ok(number));
        assert_eq!(Function::Log.apply(number, AngleUnit::Degree), Ok(power.into()));
    }
    for root in (0..1_000_000).step_by(37) {
        assert_eq!(Number::whole(root * root).square_root(), Ok(Number::whole(root)));
    }
}

#[test]
fn each_error_names_its_own_reason() {
    assert_eq!(Number::ZERO.raised_to(Number::ZERO), Err(MathError::PowerOfZero));
    assert_eq!(number("-8").raised_to(number(".5")), Err(MathError::FractionalPowerOfNegative));
    assert_eq!(in_degrees(Function::Exp, "231"), Err(MathError::Overflow));
    assert_eq!(in_degrees(Function::Tan, "-270"), Err(MathError::InfiniteTangent));
    assert_eq!(in_degrees(Function::Asn, "1E60"), Err(MathError::BeyondUnitRange));
    assert_eq!(in_degrees(Function::Root, "-1"), Err(MathError::NegativeRoot));
    assert_eq!(in_degrees(Function::Ln, "0"), Err(MathError::LogarithmOfNonPositive));
    let huge = number("9E99");
    assert_eq!(Function::Sin.apply(huge, AngleUnit::Radian), Err(MathError::AngleTooLarge));
}
