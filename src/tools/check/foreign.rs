//! Words of other BASICs, and what to write instead.

const RANDOM: &str = "make random numbers with `R=[PI]+997R:R=R-INT R`";
const DATA: &str = "assign the values instead: `A(27)=5,A(28)=9`";
const TEXT: &str = "text can only be assigned, shown and compared with `=`";
const TYPES: &str = "leave it out, since every number has 10 digits; INT makes a number whole";
const LOOP: &str = "write the loop with IF and GOTO";

/// Longer words come first, so that one is not taken for a part of itself.
pub(super) const WORDS: [(&str, &str); 33] = [
    ("RANDOMIZE", RANDOM),
    ("RESTORE", DATA),
    ("DEFINT", TYPES),
    ("DEFSNG", TYPES),
    ("DEFDBL", TYPES),
    ("DEFSTR", "leave it out, and write `$` after each variable that holds text"),
    ("LPRINT", "write PRINT, and switch the printer on"),
    ("INKEY$", "a key can be read only by INPUT"),
    ("RIGHT$", TEXT),
    ("LEFT$", TEXT),
    ("WHILE", LOOP),
    ("MID$", TEXT),
    ("CHR$", TEXT),
    ("STR$", TEXT),
    ("WEND", LOOP),
    ("DATA", DATA),
    ("READ", DATA),
    ("ELSE", "put the other case on the next line, and end this one with a GOTO"),
    ("WAIT", "write PAUSE for a PRINT that goes on by itself"),
    ("RND", RANDOM),
    ("DIM", "leave it out: A(27) and up are always there, and only A takes a subscript"),
    ("CLS", "leave it out: each PRINT replaces the display"),
    ("AND", "multiply the conditions: `(A=1)*(B=2)`"),
    ("NOT", "compare with zero: `(A=1)=0`"),
    ("MOD", "write `A-B*INT(A/B)`"),
    ("TAB", "put the spaces in quotes, or use USING"),
    ("LEN", TEXT),
    ("VAL", TEXT),
    ("ASC", TEXT),
    ("FIX", "write `SGN X*INT ABS X`"),
    ("DEF", "write the function as a subroutine"),
    ("OR", "add the conditions: `(A=1)+(B=2)`"),
    ("ON", "calculate the line instead: `GOTO 100+10N`"),
];
