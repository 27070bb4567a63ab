//! The one rule by which every command picks a file from a tape.
//!
//! It takes the given name, or else the first on the tape; among the copies of that name, the
//! latest intact one; and if none is intact, what the damaged ones make together.

use std::fmt;

use super::{Damage, Found, mend};
use crate::computer::memory::Text;
use crate::computer::tape_file::{FileKind, TapeFile};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wanted {
    First,
    Name(Text),
    /// The file's position from 1, counting files of every kind.
    Position(usize),
}

impl Wanted {
    /// The file that CLOAD asks for. An empty name means any file.
    pub fn named(name: Text) -> Self {
        if name.is_empty() { Self::First } else { Self::Name(name) }
    }

    /// The file that `--file` asks for. `#2` is a position, unless a file has that name.
    pub fn among(files: &[Found], option: Option<Text>) -> Self {
        let Some(name) = option else { return Self::First };
        let position = name.to_string().strip_prefix('#').and_then(|digits| digits.parse().ok());
        match position {
            Some(position) if files.iter().all(|found| found.file.name != name) => {
                Self::Position(position)
            }
            _ => Self::Name(name),
        }
    }

    /// Every file that may be meant, of any kind, damaged or not.
    pub fn select(self, files: &[Found]) -> Vec<Found> {
        let is_meant = |&(position, found): &(usize, &Found)| match self {
            Self::First => true,
            Self::Name(name) => found.file.name == name,
            Self::Position(wanted) => position == wanted,
        };
        (1..).zip(files).filter(is_meant).map(|(_, found)| found.clone()).collect()
    }
}

pub struct Choice {
    pub file: TapeFile,
    /// How the file was chosen, if there were several copies.
    pub copies: Option<Copies>,
}

/// A choice among several copies. Displaying it tells the person what was done.
pub struct Copies {
    name: Text,
    count: usize,
    /// The copy that was taken, from 1; `None` if they mended each other.
    taken: Option<usize>,
}

pub enum NoChoice {
    Missing,
    Damaged { name: Text, damage: Damage },
}

impl FileKind {
    pub(crate) const ALL: [Self; 3] = [Self::Program, Self::Reserve, Self::Data];
}

impl Found {
    pub fn is_intact(&self) -> bool {
        self.damage.is_empty()
    }

    /// Damage can make reserve keys look like a program, but not like data.
    pub fn may_be(&self, kind: FileKind) -> bool {
        let own = self.file.content.kind();
        own == kind || (!self.is_intact() && own != FileKind::Data && kind != FileKind::Data)
    }
}

/// `files` are in the order in which they were recorded.
pub fn choose(files: &[Found], kind: FileKind, wanted: Wanted) -> Result<Choice, NoChoice> {
    let wanted = match wanted {
        Wanted::First => Wanted::Name(first_name(files, kind).ok_or(NoChoice::Missing)?),
        Wanted::Name(_) | Wanted::Position(_) => wanted,
    };
    let selected = wanted.select(files);
    let copies: Vec<&Found> = selected.iter().filter(|found| found.may_be(kind)).collect();
    let latest = copies.last().ok_or(NoChoice::Missing)?;
    let name = latest.file.name;
    let intact = copies.iter().rposition(|copy| copy.is_intact());
    let file = match intact {
        Some(index) => copies[index].file.clone(),
        None => mend(&copies)
            .filter(|file| file.content.kind() == kind)
            .ok_or_else(|| NoChoice::Damaged { name, damage: latest.damage[0].clone() })?,
    };
    let count = copies.len();
    let taken = intact.map(|index| index + 1);
    Ok(Choice { file, copies: (count > 1).then_some(Copies { name, count, taken }) })
}

/// What can be had in place of a file that was found on a tape.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Remedy {
    /// The file is whole.
    NotNeeded,
    /// The file's damaged copies mend each other. Only the first copy has this remedy.
    Mended(TapeFile),
    /// Another file on the tape is a whole or a mended copy.
    OtherCopy,
    Lost,
}

/// One remedy for each of `files`.
pub fn remedies(files: &[Found]) -> Vec<Remedy> {
    let intact = files.iter().filter(|found| found.is_intact());
    let mut whole: Vec<TapeFile> = intact.map(|found| found.file.clone()).collect();
    let remedy = |found: &Found| match (!found.is_intact()).then(|| stand_in(files, found)) {
        None => Remedy::NotNeeded,
        Some(None) => Remedy::Lost,
        Some(Some(file)) if whole.contains(&file) => Remedy::OtherCopy,
        Some(Some(file)) => {
            whole.push(file.clone());
            Remedy::Mended(file)
        }
    };
    files.iter().map(remedy).collect()
}

/// The whole file that can take the place of a `damaged` one: an intact copy, or a mended one.
pub fn stand_in(files: &[Found], damaged: &Found) -> Option<TapeFile> {
    // A file without a header has no name to find its copies by.
    let wanted = damaged.has_header.then_some(Wanted::Name(damaged.file.name))?;
    let mut possible = FileKind::ALL.into_iter().filter(|&kind| damaged.may_be(kind));
    possible.find_map(|kind| {
        let Choice { file, copies } = choose(files, kind, wanted).ok()?;
        // Only mending can show that a damaged file is of another kind than it seems.
        let is_mended = copies.is_some_and(|copies| copies.taken.is_none());
        (is_mended || kind == damaged.file.content.kind()).then_some(file)
    })
}

/// The name of the first file of `kind`. Like the machine, this passes over one without a header.
pub fn first_name(files: &[Found], kind: FileKind) -> Option<Text> {
    let mut of_kind = files.iter().filter(|found| found.may_be(kind));
    let first = of_kind.clone().find(|found| found.has_header).or_else(|| of_kind.next());
    first.map(|found| found.file.name)
}

impl fmt::Display for Copies {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { name, count, taken } = *self;
        write!(out, "the tape holds {count} copies of \"{name}\"")?;
        match taken {
            Some(taken) if taken == count => write!(out, ", and this is the latest"),
            Some(taken) => {
                write!(out, ", and this is copy {taken}, the latest that is not damaged")
            }
            None => write!(out, ", all damaged, which mend each other"),
        }
    }
}
