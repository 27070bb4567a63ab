//! What speaks against a reading. A cost is roughly the logarithm of how rare the thing is.

pub type Cost = usize;

/// A runner-up that costs less than this much more is a doubt.
pub const CLOSE: Cost = 4;
/// The same, where the two differ only in the spaces of a text, so that a warning will do.
pub const CLOSE_IN_SPACES: Cost = 8;

// The layout, paid once for the file.

pub const STRIP: Cost = CLOSE;
pub const TYPESET: Cost = 5;
/// Neither 16 nor 24 columns, numbers without a colon, or a cut that is not Sharp's.
pub const ODD_STRIP: Cost = 5;
/// Later rows without an indent, or a typeset page whose numbers have colons.
pub const ODD_STYLE: Cost = 2;
/// Later rows of a strip that are indented, but not as Sharp's are.
pub const ODD_INDENT: Cost = 1;

// A line.

pub const DOES_NOT_PARSE: Cost = 14;
pub const OUT_OF_ORDER: Cost = 8;
pub const ENDS_IN_COLON: Cost = 6;
pub const ENDS_IN_QUOTES: Cost = 4;
/// The line starts where the strip's later rows do.
pub const INDENTED_LINE: Cost = CLOSE;

// A row that goes on with a line.

/// The row might be the next line.
pub const LIKE_A_LINE: Cost = CLOSE;
/// The row has words where code should be, lower case under capitals, or code inside a remark.
pub const UNLIKE_ITS_LINE: Cost = 8;
pub const AFTER_BLANK_ROW: Cost = 2;
/// The row's indent is a little off.
pub const UNEVEN: Cost = 2;
/// The row stands out in the margin, or far to the right.
pub const MISPLACED: Cost = 6;

// A break.

/// A typesetter may break in many places, and a printer only in one.
pub const TYPESET_BREAK: Cost = 1;
/// The typesetter had room for the next word.
pub const EARLY_BREAK: Cost = 2;
/// The row is a column or two too short or too long, as after a slip.
pub const NEAR_MISS: Cost = 6;
pub const FAR_MISS: Cost = 10;
/// Inside a number, a product or a keyword, where no printer would have broken the line.
pub const IMPOSSIBLE_BREAK: Cost = 18;
/// The first space of a text that a break hides, and each further one.
pub const SPACE: Cost = 1;
pub const FURTHER_SPACE: Cost = 3;
/// A label or a file's name seldom has a space.
pub const SPACE_IN_NAME: Cost = CLOSE;

// A row that is in no line.

pub const SIZE: Cost = 1;
pub const PAGE_NUMBER: Cost = 3;
pub const HEADING: Cost = 7;
/// A number at the foot that is far from the program's size.
pub const ODD_SIZE: Cost = 8;
/// A statement that has lost its number, or a number that has lost its statement.
pub const HALF_A_LINE: Cost = 9;
pub const STRAY: Cost = 20;
