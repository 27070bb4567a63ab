//! Every calculation whose result Sharp's Beginners Textbook prints. Those of its sections on
//! memories and reserve keys are in `textbook`, with the keys that they teach.

use crate::owner::Owner;

#[test]
fn section_1_the_four_operations() {
    Owner::new().sees(&[
        ("", ">"),
        ("2+3*4⏎", "14."),
        ("5*-6⏎", "-30."),
        ("5*-6+7⏎", "-23."),
        ("36/(1+2)⏎", "12."),
        ("(4+5)/(2+3)⏎", "1.8"),
        ("1+2*(-3+4*(5+6*(7-8)))⏎", "-13."),
        ("5ᴇ3/4ᴇ-3⏎", "1250000."),
        ("✗-1.2*-4+-5*6⏎", "-25.2"),
        ("2⇧↑*5⏎", "31.41592654"),
    ]);
}

#[test]
fn section_2_functions() {
    Owner::new().sees(&[
        ("SIN30+COS60*TAN45⏎", "1."),
        ("RADIAN⏎TAN(π/4)⏎", "1."),
        ("DEGREE⏎SIN(15+30/2)⏎", "0.5"),
        ("√(3⇧√2+4⇧√2)⏎", "5."),
        ("SIN30^2⏎", "0.25"),
        ("LOG5+LN5⏎", "2.308407917"),
        ("DEG30.30⏎", "30.5"),
        ("DMS30.5⏎", "30.3"),
    ]);
}

/// The book sets these in mathematical notation, and gives the answers in its chapter 6.
#[test]
fn exercises_1_to_16() {
    Owner::new().sees(&[
        ("123-456+789⏎", "456."),
        ("5*-3/4⏎", "-3.75"),
        ("4/25+13*0.2⏎", "2.76"),
        ("2+3/6⏎", "2.5"),
        ("(2+3)/6⏎", "8.333333333E-01"),
        ("(2+3)/(6+4)⏎", "0.5"),
        ("(2+3)/(6+4)*(-3+2)/(6-4)⏎", "-0.25"),
        ("(5-√(5*5-4*2*3))/(2*2)⏎", "1."),
        ("SIN30+COS30⏎", "1.366025404"),
        ("SIN(30+45)⏎", "9.659258263E-01"),
        ("COS((20+40)/2)⏎", "8.660254038E-01"),
        ("SIN30^2+COS30^2⏎", "1."),
        ("SIN-30⏎", "-0.5"),
        ("2^-2+64^(2/3)⏎", "16.25"),
        ("LOG3+LN3⏎", "1.575733543"),
        ("1.07^10⏎", "1.967151357"),
    ]);
}

#[test]
fn exercise_17_the_roots_of_a_quadratic() {
    Owner::new().sees(&[
        ("A=-2⏎B=1⏎C=3⏎⇄⇄⇧A√(B*B-4*A*C)⏎⇄⇄(-B+⇧A)/(2*A)⏎", "-1."),
        ("(-B-⇧A)/(2*A)⏎", "1.5"),
    ]);
}

#[test]
fn exercise_18_a_polynomial() {
    Owner::new().sees(&[
        ("A=9⏎B=-10⏎C=1⏎⇄⇄⇧BA*X*X+B*X+C⏎⇄⇄X=0⏎⇧B⏎", "1."),
        ("X=-2⏎⇧B⏎", "57."),
        ("X=3⏎⇧B⏎", "52."),
        ("X=0.5⏎⇧B⏎", "-1.75"),
    ]);
}

#[test]
fn chapter_2_using_cuts_digits() {
    let program = "10 USING \"###.##\"\n20 PRINT A;B;C:END\n\
        30 PRINT \"A=\";USING \"###\";A;\" B=\";USING \"###\";B;\" C=\";USING \"###.###\";C";
    Owner::with_program(program).sees(&[
        ("A=12.345,B=-34.567,C=5⏎RUN⏎", "12.34-34.56  5.00"),
        ("⏎A=4,B=10,C=10.7703⏎RUN30⏎", "A=  4 B= 10 C= 10.770"),
    ]);
}
