//! `odds`, on the editor's text. An empty field is left to the listing's own comments.

use serde::Deserialize;

use super::computer::parse_seed;
use super::tools::{read, read_rules};
use crate::computer::basic::Target;
use crate::computer::machine::Start;
use crate::computer::memory::Cell;
use crate::listing::Setup;
use crate::tools::odds::{Game, OddsOptions, Study};

/// Each option of the command, and the label of its field. `--rounds` must come before `--round`.
const FIELDS: [(&str, &str); 9] = [
    ("--score", "Score"),
    ("--rounds", "Rounds to count"),
    ("--round", "Round begins at"),
    ("--start", "Game starts at"),
    ("--end", "Game ends at"),
    ("--random", "Seed cells"),
    ("--set", "Set first"),
    ("--answer", "Answers"),
    ("--by", "Player knows"),
];

#[derive(Deserialize)]
#[cfg_attr(test, derive(Default))]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
pub struct OddsRequest {
    name: String,
    text: String,
    seed: String,
    score: String,
    lowest: bool,
    round: String,
    start: String,
    end: String,
    random: String,
    set: String,
    answers: Vec<String>,
    by: String,
    rounds: String,
}

impl OddsRequest {
    pub fn study(&self) -> Result<Study, String> {
        let rounds =
            filled(&self.rounds).map(|text| text.parse().ok().filter(|&rounds| rounds > 0));
        let rounds =
            rounds.map(|rounds| rounds.ok_or("the rounds to count are a whole number from 1 up"));
        Ok(Study::new(self.game()?, rounds.transpose()?))
    }

    pub fn game(&self) -> Result<Game, String> {
        let target = filled(&self.start).map(|text| Target::named(&text)).transpose();
        let target = target.map_err(|unknown| with_labels(format!("--start: {unknown}")))?;
        let options = OddsOptions {
            setup: Setup {
                seed: parse_seed(&self.seed)?,
                start: Start { target, ..Start::default() },
                random: self.random(),
                assignments: filled(&self.set).into_iter().collect(),
                ..Setup::default()
            },
            score: filled(&self.score),
            is_lowest_best: self.lowest,
            round: filled(&self.round),
            end: filled(&self.end),
            answers: read_rules(&self.answers())?,
            by: filled(&self.by),
            rounds: None,
        };
        Game::new(&read(&self.text, &self.name)?, &options).map_err(with_labels)
    }

    /// Commas divide the cells, and so do spaces unless they are part of a name.
    fn random(&self) -> Vec<String> {
        let entries = filled(&self.random).unwrap_or_default();
        let is_list = |entry: &str| {
            entry.split_whitespace().all(|it| crate::listing::parse_cell(it).is_some())
        };
        let cells = entries.split(',').flat_map(|entry| match is_list(entry) {
            true => entry.split_whitespace().collect(),
            false => vec![entry.trim()],
        });
        cells.map(String::from).collect()
    }

    fn answers(&self) -> Vec<String> {
        self.answers.iter().filter_map(|rule| filled(rule)).collect()
    }

    /// The listing with the filled fields as its comments, in place of those that they win over.
    pub fn text_with_comments(&self) -> Result<String, String> {
        let game = self.game()?;
        let single = [
            ("@score", &self.score),
            ("@start", &self.start),
            ("@end", &self.end),
            ("@by", &self.by),
        ];
        let single = single.into_iter().filter_map(|(word, field)| Some((word, filled(field)?)));
        let mut replacing: Vec<(&str, String)> = single.collect();
        replacing.extend(self.lowest.then_some(("@lowest", String::new())));
        let random: Vec<String> = game.added_random_cells().iter().map(Cell::to_string).collect();

        let mut comments: Vec<String> =
            replacing.iter().map(|(word, value)| comment(word, value)).collect();
        comments.extend((!random.is_empty()).then(|| comment("@random", &random.join(" "))));
        // The first rule wins, so new rules go on top. The last assignment wins, so that goes below.
        comments.extend(self.answers().iter().map(|rule| comment("@answer", rule)));
        let round_row = game.round_row().filter(|_| filled(&self.round).is_some());
        replacing.extend(round_row.map(|_| ("@round", String::new())));

        let mut rows: Vec<String> = Vec::new();
        for (row, text) in (1..).zip(self.text.lines()) {
            rows.extend((round_row == Some(row)).then(|| comment("@round", "")));
            let is_replaced = replacing.iter().any(|(word, _)| has_directive(text, word));
            rows.extend(
                (!is_replaced && !comments.iter().any(|it| it == text)).then(|| text.into()),
            );
        }
        let below =
            rows.iter().rposition(|row| has_directive(row, "@set")).map_or(0, |last| last + 1);
        rows.splice(below..below, filled(&self.set).map(|text| comment("@set", &text)));
        Ok([comments, rows].concat().join("\n") + "\n")
    }
}

/// A message of `odds`, with the page's labels in place of the command's options.
pub fn with_labels(message: impl ToString) -> String {
    let relabel =
        |text: String, (option, label): &(&str, &str)| text.replace(option, &format!("“{label}”"));
    FIELDS.iter().fold(message.to_string(), relabel)
}

fn comment(word: &str, value: &str) -> String {
    format!("' {word} {value}").trim_end().into()
}

fn has_directive(row: &str, word: &str) -> bool {
    let comment = row.trim_start().strip_prefix(['\'', '’', '‘']);
    comment
        .and_then(|it| it.split_whitespace().next())
        .is_some_and(|it| it.eq_ignore_ascii_case(word))
}

/// A field may be copied from a message or the manual, with its option and a shell's quotes.
fn filled(field: &str) -> Option<String> {
    let text = field.trim();
    let text =
        FIELDS.iter().find_map(|(option, _)| text.strip_prefix(option)).unwrap_or(text).trim();
    let unquoted = text.strip_prefix(['\'', '‘', '’']).and_then(|it| it.strip_suffix(['\'', '’']));
    Some(unquoted.unwrap_or(text).to_owned()).filter(|text| !text.is_empty())
}

#[cfg(test)]
mod tests {
    use super::*;

    const TEXT: &str = "' @score X\n' @set K=1\n' @round\n5 K=K+0\n10 U=997U+[PI],U=U-INT U\n20 INPUT \"BET?\";B:W=W+BK:GOTO 10";

    fn request(text: &str) -> OddsRequest {
        OddsRequest { text: text.into(), seed: "1".into(), ..OddsRequest::default() }
    }

    #[test]
    fn the_fields_are_written_into_the_listing_in_place_of_the_comments_they_win_over() {
        let filled_in = OddsRequest {
            score: "W".into(),
            lowest: true,
            round: "10".into(),
            random: "--random U".into(),
            set: "K=3".into(),
            answers: vec!["'BET?=2'".into()],
            ..request(TEXT)
        };
        let text = filled_in.text_with_comments().unwrap();
        let comments =
            "' @score W\n' @lowest\n' @random U\n' @answer BET?=2\n' @set K=1\n' @set K=3\n";
        assert!(text.starts_with(&format!("{comments}5 K=K+0\n' @round\n10 U=")), "{text}");
        assert_eq!(request(&text).text_with_comments().unwrap(), text);
    }

    #[test]
    fn a_message_names_the_field_and_not_the_option() {
        let wrong = OddsRequest { round: "15".into(), ..request(TEXT) };
        assert_eq!(wrong.game().err().unwrap(), "“Round begins at”: there is no line 15");
    }
}
