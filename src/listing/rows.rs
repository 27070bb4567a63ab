//! Cuts a file's text into rows, and takes off what a web page or Markdown wraps round a listing.

use super::printable;
use crate::computer::spelling;

pub(super) const MAX_ROW_BYTES: usize = 4096;
/// How far a tab indents a row.
const TAB_COLUMNS: usize = 4;

/// Tags that a page may leave in a listing. A name that is not here may be a comparison: `A<B`.
const TAGS: [&str; 14] =
    ["pre", "code", "span", "font", "div", "tt", "strong", "em", "ul", "ol", "li", "b", "i", "p"];
const LINE_BREAKS: [&str; 3] = ["<br>", "<br/>", "<br />"];
const BLOCK_ENDS: [&str; 4] = ["</pre>", "</div>", "</p>", "</li>"];

pub(super) struct Row {
    /// The line of the file, from 1.
    pub number: usize,
    /// Without the spaces at its end.
    pub text: String,
    /// In columns.
    pub indent: usize,
    pub trailing_spaces: usize,
    /// The bytes of `text` that were tabs.
    pub tabs: Vec<usize>,
    /// Whether the row lies outside the fences or the `<pre>` that hold the listing.
    pub is_outside: bool,
}

impl Row {
    fn new(number: usize, typed: &str) -> Self {
        let columns = |character| if character == '\t' { TAB_COLUMNS } else { 1 };
        let indent = typed.chars().take_while(|one| one.is_whitespace()).map(columns).sum();
        let trailing_spaces = typed[typed.trim_end().len()..].chars().count();
        let text = printable(typed.trim_end());
        let characters = typed.chars().zip(text.char_indices());
        let tabs = characters.filter(|&(one, _)| one == '\t').map(|(_, (byte, _))| byte).collect();
        Self { number, text, indent, trailing_spaces, tabs, is_outside: false }
    }

    pub fn is_blank(&self) -> bool {
        spelling::visible(&self.text).is_empty()
    }

    pub fn is_comment(&self) -> bool {
        is_comment(&self.text)
    }

    fn is_numbered(&self) -> bool {
        spelling::visible(&self.text).starts_with(char::is_numeric)
    }
}

/// The text without the marks and padding that old systems put at the end of a file.
pub(super) fn trimmed(text: &str) -> &str {
    let is_padding = |character: char| character.is_whitespace() || "\u{1A}\0".contains(character);
    let text = text.trim_end_matches(is_padding);
    ["[EOF]", "[eof]"].iter().find_map(|mark| text.strip_suffix(mark)).unwrap_or(text)
}

/// Each row of `text`, and what ends it. The last has no ending, and may be empty.
pub(super) fn with_endings(text: &str) -> impl Iterator<Item = (&str, &str)> {
    let mut rest = Some(text);
    std::iter::from_fn(move || {
        let text = rest?;
        let end = text.find(['\n', '\r', '\u{85}', '\u{2028}', '\u{2029}']).unwrap_or(text.len());
        let (row, after) = text.split_at(end);
        let pair = ["\r\r\n", "\r\n"].into_iter().find(|ending| after.starts_with(ending));
        let (ending, after) = after.split_at(pair.map_or(after.ceil_char_boundary(1), str::len));
        rest = Some(after).filter(|_| !ending.is_empty());
        Some((row, ending))
    })
}

pub fn is_comment(row: &str) -> bool {
    spelling::visible(row).starts_with(spelling::is_apostrophe)
}

pub(super) fn split(text: &str) -> Vec<Row> {
    let mut rows = Vec::new();
    for (number, (piece, _)) in (1..).zip(with_endings(text)) {
        rows.push(Row::new(number, piece.trim_start_matches('\u{FEFF}')));
    }
    if rows.iter().any(is_html) {
        rows = without_tags(rows);
    }
    // The machine has no `&`, so an entity can be nothing else.
    for row in rows.iter_mut().filter(|row| !row.is_comment() && row.text.contains('&')) {
        let decoded = Row::new(row.number, &html_escape::decode_html_entities(&row.text));
        *row = Row { is_outside: row.is_outside, ..decoded };
    }
    without_fences(rows)
}

fn is_html(row: &Row) -> bool {
    let text = row.text.trim_start();
    let opens_block = !row.is_numbered() && find_tag(text, "<pre").is_some();
    let breaks_a_line = LINE_BREAKS.iter().any(|tag| {
        let after = find_tag(text, tag).map(|start| text[start + tag.len()..].trim_start());
        after.is_some_and(|after| after.is_empty() || after.starts_with(char::is_numeric))
    });
    !row.is_comment() && (opens_block || breaks_a_line || tag_length(text).is_some())
}

fn find_tag(text: &str, opening: &str) -> Option<usize> {
    text.to_ascii_lowercase().find(opening)
}

/// The length of the tag that `text` starts with.
fn tag_length(text: &str) -> Option<usize> {
    let inside = text.strip_prefix('<')?.trim_start_matches('/');
    let name_length = inside.find(|character: char| !character.is_ascii_alphabetic())?;
    let (name, rest) = inside.split_at(name_length);
    let is_known = TAGS.iter().any(|tag| tag.eq_ignore_ascii_case(name));
    let has_attributes = name.len() > 1 && rest.starts_with(' ');
    if !is_known || !(rest.starts_with('>') || has_attributes) {
        return None;
    }
    let end = 1 + text[1..].find(['<', '>'])?;
    text[end..].starts_with('>').then_some(end + 1)
}

/// Whether `text` starts with such as `<B>` and has no `</B>`, as in `A<B>C`.
fn is_unclosed_letter(text: &str) -> bool {
    matches!(text.as_bytes(), [b'<', b'B' | b'I' | b'P', b'>', ..])
        && !text[..text.floor_char_boundary(MAX_ROW_BYTES / 8)]
            .contains(&format!("</{}", &text[1..3]))
}

fn strip_tags(mut text: &str) -> String {
    let mut kept = String::new();
    while let Some(start) = text.find('<') {
        kept.push_str(&text[..start]);
        let is_comparison = !kept.trim().is_empty() && is_unclosed_letter(&text[start..]);
        match tag_length(&text[start..]).filter(|_| !is_comparison) {
            Some(length) => text = &text[start + length..],
            None => {
                kept.push('<');
                text = &text[start + 1..];
            }
        }
    }
    kept + text
}

/// Where there is a `<pre>`, the rest is the page round the listing.
fn without_tags(rows: Vec<Row>) -> Vec<Row> {
    let mut is_inside = !rows.iter().any(|row| find_tag(&row.text, "<pre").is_some());
    let mut kept = Vec::new();
    for Row { number, mut text, .. } in rows {
        if !is_inside {
            let Some(start) = find_tag(&text, "<pre") else {
                // The page's own markup is of no use, but a row that may be a line is reported.
                let row = Row { is_outside: true, ..Row::new(number, &text) };
                kept.extend(Some(row).filter(Row::is_numbered));
                continue;
            };
            text.drain(..start);
            is_inside = true;
        }
        if let Some(end) = find_tag(&text, "</pre").filter(|&end| !opens_again(&text[end..])) {
            text.truncate(end);
            is_inside = false;
        }
        for tag in LINE_BREAKS.into_iter().chain(BLOCK_ENDS) {
            text = text.replace(tag, "\n").replace(&tag.to_uppercase(), "\n");
        }
        for piece in strip_tags(&text).trim_end().split('\n') {
            kept.push(Row::new(number, piece));
        }
    }
    kept
}

fn opens_again(text: &str) -> bool {
    find_tag(text, "<pre").is_some()
}

fn is_fence(row: &Row) -> bool {
    let text = row.text.trim_start();
    text.starts_with("```") || text.starts_with("~~~")
}

/// Where fences hold numbered rows, the rest is the text round the listing.
fn without_fences(mut rows: Vec<Row>) -> Vec<Row> {
    let mut is_inside = false;
    let mut fenced = Vec::new();
    for row in &rows {
        is_inside ^= is_fence(row);
        fenced.push(is_inside);
    }
    let holds_listing =
        !is_inside && rows.iter().zip(&fenced).any(|(row, &inside)| inside && row.is_numbered());
    for (row, inside) in rows.iter_mut().zip(fenced) {
        row.is_outside |= holds_listing && !inside;
    }
    rows.retain(|row| !is_fence(row));
    rows
}
