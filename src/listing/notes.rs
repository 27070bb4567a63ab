//! The `' @` comments, which this emulator reads and other tools ignore.

use crate::computer::basic::Target;
use crate::computer::charset;
use crate::computer::memory::Cell;
#[cfg(feature = "render")]
use crate::computer::memory::Value;
use crate::computer::spelling::{read_characters, visible};
use crate::computer::syntax;

/// Starts a part of a merged program whose line numbers alone would not show it.
pub(super) const PART: &str = "@part";
/// Stands above the line at which each round of a game begins.
const ROUND: &str = "@round";
const MAX_GRID_SIDE: usize = 32;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Notes {
    pub title: Option<String>,
    pub summary: Option<String>,
    /// The opening comments.
    pub instructions: Vec<String>,
    /// The cells that get random seeds before a run.
    pub random: Vec<Cell>,
    /// Where a run begins, if not at the first line.
    pub start: Option<Target>,
    /// What is assigned before a run, such as `K=3`.
    pub assignments: Vec<String>,
    cell_names: Vec<(Cell, String)>,
    pub grid: Option<Grid>,
    /// The grid's symbols that are drawn as a dark and as a light stone.
    stones: Option<[String; 2]>,
    /// Whether a click on a square of the grid types its row and column.
    pub takes_clicks: bool,
    /// The cells that the panel keeps in sight.
    pub shown: Vec<Cell>,
    /// The fields from here on are for `odds` alone, and are written as its options are.
    pub score: Option<String>,
    /// Whether a lower score is better.
    pub is_lowest_best: bool,
    /// The line at which a run is over.
    pub end: Option<Target>,
    pub answers: Vec<String>,
    pub by: Option<String>,
    /// A sentence that a report of the odds shows under its result.
    pub odds_remark: Option<String>,
}

#[cfg(feature = "render")]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "formats", derive(serde::Serialize))]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
#[cfg_attr(feature = "formats", serde(rename_all = "camelCase"))]
pub enum Stone {
    Dark,
    Light,
}

/// A run of cells that the inspector draws row by row.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Grid {
    first: Cell,
    columns: usize,
    rows: usize,
    /// Values, as they are written, that are drawn as something else.
    legend: Vec<(String, String)>,
}

impl Grid {
    pub fn columns(&self) -> usize {
        self.columns
    }

    fn cells(&self) -> impl Iterator<Item = Cell> {
        Cell::all().filter(|&cell| cell >= self.first).take(self.columns * self.rows)
    }

    #[cfg(feature = "render")]
    pub fn rows(&self) -> Vec<Vec<Cell>> {
        self.cells().collect::<Vec<_>>().chunks(self.columns).map(<[Cell]>::to_vec).collect()
    }

    #[cfg(feature = "render")]
    pub fn symbol(&self, value: Value) -> String {
        let written = value.brief().trim_matches('"').to_owned();
        match self.legend.iter().find(|(listed, _)| *listed == written) {
            Some((_, symbol)) => symbol.clone(),
            None if value.is_blank() => ".".into(),
            None => written,
        }
    }

    fn parse(text: &str) -> Option<Self> {
        let mut words = text.split_whitespace();
        let first = parse_cell(words.next()?)?;
        let (columns, rows) = words.next()?.split_once(['x', 'X'])?;
        let side = |text: &str| text.parse().ok().filter(|side| (1..=MAX_GRID_SIDE).contains(side));
        let pair =
            |word: &str| word.split_once('=').map(|(value, mark)| (value.into(), mark.into()));
        let legend = words.map(pair).collect::<Option<_>>()?;
        Some(Self { first, columns: side(columns)?, rows: side(rows)?, legend })
    }
}

impl Notes {
    pub fn name_of(&self, cell: Cell) -> Option<&str> {
        self.cell_names.iter().rfind(|&&(named, _)| named == cell).map(|(_, name)| name.as_str())
    }

    /// In the order in which they were given.
    pub fn cell_names(&self) -> impl Iterator<Item = (Cell, &str)> {
        self.cell_names.iter().map(|(cell, name)| (*cell, name.as_str()))
    }

    /// Every cell that some `@` comment speaks of.
    pub fn cells_mentioned(&self) -> impl Iterator<Item = Cell> {
        let board = self.grid.iter().flat_map(Grid::cells);
        let listed = self.cells_given().into_iter().chain(self.shown.iter().copied());
        self.cell_names().map(|(cell, _)| cell).chain(listed).chain(board)
    }

    /// The cells that `@random` or `@set` gives a value.
    pub fn cells_given(&self) -> Vec<Cell> {
        let assignments = self.assignments.iter().flat_map(|text| text.split(','));
        let variables = assignments.filter_map(|text| Some(text.split_once('=')?.0.trim()));
        let set = variables.filter_map(|name| self.cell_named(name).or_else(|| parse_cell(name)));
        self.random.iter().copied().chain(set).collect()
    }

    pub fn cell_named(&self, wanted: &str) -> Option<Cell> {
        let named = self.cell_names.iter().find(|(_, name)| name.eq_ignore_ascii_case(wanted));
        named.map(|&(cell, _)| cell)
    }

    #[cfg(feature = "render")]
    pub fn stone_for(&self, symbol: &str) -> Option<Stone> {
        let stones = self.stones.iter().flatten().zip([Stone::Dark, Stone::Light]);
        stones.filter(|(listed, _)| *listed == symbol).map(|(_, stone)| stone).next()
    }

    /// Takes in `@word arguments`, or says what it should have looked like.
    pub(super) fn take(&mut self, directive: &str) -> Result<(), &'static str> {
        let (word, rest) = first_word(directive);
        match word.to_ascii_lowercase().as_str() {
            "@title" => self.title = Some(rest.into()),
            "@summary" => self.summary = Some(rest.into()),
            "@random" => self.random.extend(parse_cells(rest).ok_or("write it as `@random U V`")?),
            "@show" => self.shown.extend(parse_cells(rest).ok_or("write it as `@show W X`")?),
            "@start" => self.start = Some(parse_target(rest).ok_or("write it as `@start G`")?),
            "@end" => self.end = Some(parse_target(rest).ok_or("write it as `@end 1`")?),
            "@set" if !rest.contains('=') => return Err("write it as `@set K=3`"),
            "@set" => self.assignments.push(rest.into()),
            "@lowest" if rest.is_empty() => self.is_lowest_best = true,
            "@lowest" => return Err("write `@lowest` alone, and name the cell with `@score`"),
            "@score" if rest.is_empty() => return Err("write it as `@score W`"),
            "@score" => self.score = Some(rest.into()),
            "@answer" if !rest.contains('=') => return Err("write it as `@answer BET=1`"),
            "@answer" => self.answers.push(rest.into()),
            "@odds" => self.odds_remark = Some(rest.into()),
            "@by" => self.by = Some(rest.into()),
            ROUND if rest.is_empty() => {}
            ROUND => return Err("write `@round` alone, above the line at which a round begins"),
            "@click" => self.takes_clicks = true,
            "@stones" => {
                let symbols: Vec<String> = rest.split_whitespace().map(String::from).collect();
                self.stones = Some(symbols.try_into().or(Err("write it as `@stones B W`"))?);
            }
            "@cell" => {
                let (cell, name) = first_word(rest);
                let cell = parse_cell(cell).ok_or("write it as `@cell A(31) dealer total`")?;
                self.cell_names.push((cell, name.into()));
            }
            "@grid" => {
                self.grid = Some(Grid::parse(rest).ok_or("write it as `@grid A(27) 8x8 1=B`")?)
            }
            _ => {
                return Err(
                    "the known ones are @title, @summary, @random, @start, @set, @cell, @show, @grid, @stones, @click, @part, @score, @lowest, @round, @end, @answer, @by and @odds",
                );
            }
        }
        Ok(())
    }

    #[cfg(feature = "app")]
    pub(super) fn append(&mut self, other: Self) {
        self.title = self.title.take().or(other.title);
        self.summary = self.summary.take().or(other.summary);
        self.grid = self.grid.take().or(other.grid);
        self.stones = self.stones.take().or(other.stones);
        self.score = self.score.take().or(other.score);
        self.start = self.start.or(other.start);
        self.end = self.end.or(other.end);
        self.is_lowest_best |= other.is_lowest_best;
        self.assignments.extend(other.assignments);
        self.by = self.by.take().or(other.by);
        self.odds_remark = self.odds_remark.take().or(other.odds_remark);
        self.answers.extend(other.answers);
        self.takes_clicks |= other.takes_clicks;
        self.shown.extend(other.shown);
        self.instructions.extend(other.instructions);
        self.random.extend(other.random);
        self.cell_names.extend(other.cell_names);
    }
}

/// `U`, `U$` or `A(31)`.
pub fn parse_cell(name: &str) -> Option<Cell> {
    let typed = read_characters(name).ok().filter(|typed| typed.len() < 16)?;
    syntax::parse_item(&charset::steps(&typed)).ok()?.as_place()?.fixed_cell()
}

fn parse_target(text: &str) -> Option<Target> {
    Target::named(text).ok().filter(|_| !text.is_empty())
}

/// The directive and the line of a comment row that is a `@start` or an `@end`.
pub fn line_named_by(row: &str) -> Option<(&str, Target)> {
    let (word, rest) = first_word(body(row)?.trim_start());
    let names_line = ["@start", "@end"].iter().any(|known| word.eq_ignore_ascii_case(known));
    Some((word, parse_target(rest).filter(|_| names_line)?))
}

fn parse_cells(names: &str) -> Option<Vec<Cell>> {
    names.split([' ', ',']).filter(|name| !name.is_empty()).map(parse_cell).collect()
}

/// The cell that a comment row names, if it is a `@cell`.
pub(super) fn cell_named_by(row: &str) -> Option<Cell> {
    let (word, rest) = first_word(body(row)?.trim_start());
    word.eq_ignore_ascii_case("@cell").then(|| parse_cell(first_word(rest).0))?
}

/// Whether a comment row is the mark of a new part.
pub(super) fn starts_part(row: &str) -> bool {
    body(row).is_some_and(|text| text.trim_start().eq_ignore_ascii_case(PART))
}

/// Whether a comment row says that a round begins at the next line.
pub(super) fn starts_round(row: &str) -> bool {
    body(row).is_some_and(|text| text.trim_start().eq_ignore_ascii_case(ROUND))
}

fn first_word(text: &str) -> (&str, &str) {
    let (word, rest) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
    (word, rest.trim())
}

/// The text of a comment line after its apostrophe, which may be a curly one.
pub(super) fn body(line: &str) -> Option<&str> {
    let mut characters = visible(line).chars();
    characters.next()?;
    let text = characters.as_str();
    Some(text.strip_prefix(' ').unwrap_or(text).trim_end())
}

/// The text of a comment that is meant for people.
pub(super) fn prose(line: &str) -> Option<&str> {
    body(line).filter(|text| !text.trim_start().starts_with('@'))
}
