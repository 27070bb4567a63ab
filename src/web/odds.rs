//! `odds`, on the editor's text. An empty field is left to the listing's own comments.

use serde::Deserialize;

use super::computer::parse_seed;
use super::tools::{read, read_rules};
use crate::listing;
use crate::listing::Setup;
use crate::tools::odds::{Game, OddsError, OddsOptions, Study};

#[derive(Deserialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
pub struct OddsRequest {
    name: String,
    text: String,
    seed: String,
    score: String,
    round: String,
    random: String,
    answers: Vec<String>,
    by: String,
    rounds: String,
}

impl OddsRequest {
    pub fn study(&self) -> Result<Study, String> {
        let rounds =
            filled(&self.rounds).map(|text| text.parse().ok().filter(|&rounds| rounds > 0));
        let rounds = rounds.map(|rounds| rounds.ok_or("Rounds is a whole number from 1 up"));
        Ok(Study::new(self.game()?, rounds.transpose()?))
    }

    pub fn game(&self) -> Result<Game, String> {
        let cells = self.random.split([',', ' ']).filter(|name| !name.is_empty());
        let random = cells.map(listing::parse_cell).collect::<Option<_>>();
        let random = random.ok_or("Random takes cells, such as U,V")?;
        let options = OddsOptions {
            setup: Setup { seed: parse_seed(&self.seed)?, random, ..Setup::default() },
            score: filled(&self.score),
            round: filled(&self.round),
            answers: read_rules(&self.answers)?,
            by: filled(&self.by),
            rounds: None,
        };
        Game::new(&read(&self.text, &self.name)?, &options).map_err(|error| error.to_string())
    }
}

pub fn explain_failure(question: &OddsRequest, error: &OddsError) -> String {
    let OddsError::Basic { replay, .. } = error else { return error.to_string() };
    let random = filled(&question.random).map(|cells| format!("--random={cells}"));
    let words: Vec<String> = [format!("{}.bas", question.name)].into_iter().chain(random).collect();
    let command = replay.command(&words, None);
    format!(
        "{error}\nSave the listing for the desktop's program. {}\n{command}",
        replay.invitation()
    )
}

fn filled(field: &str) -> Option<String> {
    Some(field.trim().to_owned()).filter(|text| !text.is_empty())
}
