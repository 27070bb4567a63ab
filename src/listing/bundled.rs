//! The programs built into the binary.

pub const PROGRAMS: [(&str, &str); 3] = [
    ("blackjack", include_str!("../../programs/blackjack.bas")),
    ("mardock", include_str!("../../programs/mardock.bas")),
    ("othello", include_str!("../../programs/othello.bas")),
];

#[cfg(feature = "app")]
pub fn find(name: &str) -> Option<&'static str> {
    PROGRAMS.iter().find(|(bundled, _)| bundled.eq_ignore_ascii_case(name)).map(|&(_, text)| text)
}
