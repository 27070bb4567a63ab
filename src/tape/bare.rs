//! Reserve keys and cells as owners pass them round: without a header or checksums.
//!
//! Reserve keys are their 48 bytes. Cells are 8 bytes each, as on tape; Pocket Tools' `.dat` has the
//! nibbles of each byte swapped. Both orders are tried, and the one that gives valid cells is taken.

use super::record::{self, END, GROUP};
use crate::computer::memory::{Cell, ReserveKeys, Value};
use crate::computer::tape_file::Content;

/// Pocket Tools' `.dat` files have these marks round their cells.
const DAT_START: [u8; 3] = [0xFE, 0x00, 0x00];
const DAT_END: u8 = 0x0F;
const BLANK: [u8; GROUP] = [0; GROUP];

pub struct Bare {
    pub content: Content,
    /// Whether the other order of nibbles would make other cells, which are as well formed.
    pub is_ambiguous: bool,
    /// How many cells hold neither a number nor a text, and are read as 0.
    pub unreadable: usize,
}

pub fn read_bare(bytes: &[u8]) -> Option<Bare> {
    if let Some(keys) = reserve_keys(bytes) {
        return Some(Bare { content: Content::Reserve(keys), is_ambiguous: false, unreadable: 0 });
    }
    match bytes.strip_prefix(&DAT_START).and_then(|rest| rest.strip_suffix(&[DAT_END])) {
        Some(inner) => cells(inner, [NibbleOrder::Swapped, NibbleOrder::AsOnTape], 0),
        // With no mark to go by, most of the cells in use among A to Z must be well formed.
        None => {
            let in_use = bytes.chunks(GROUP).filter(|group| *group != BLANK).count();
            let letters = in_use.min(Cell::LETTERS);
            cells(bytes, [NibbleOrder::AsOnTape, NibbleOrder::Swapped], letters.div_ceil(2))
        }
    }
}

/// Tools differ in whether they keep the end mark, and all of the zeros before it.
fn reserve_keys(bytes: &[u8]) -> Option<ReserveKeys> {
    let mut image =
        bytes.strip_suffix(&[END]).or(bytes.strip_suffix(&[0xFF])).unwrap_or(bytes).to_vec();
    if image.len() < ReserveKeys::STEPS && image.ends_with(&[0, 0]) {
        image.resize(ReserveKeys::STEPS, 0);
    }
    let is_blank = image.iter().all(|&byte| byte == 0);
    ReserveKeys::from_image(&image).filter(|_| !is_blank || bytes.len() == ReserveKeys::STEPS)
}

/// Which nibble of a byte comes first. Pocket Tools swaps them.
#[derive(Clone, Copy)]
enum NibbleOrder {
    AsOnTape,
    Swapped,
}

#[derive(Default)]
struct Decoded {
    values: Vec<Value>,
    /// How many cells are in use, and exactly as the machine writes them.
    well_formed: usize,
    unreadable: usize,
}

/// The first of the `orders` wins a tie.
fn cells(bytes: &[u8], orders: [NibbleOrder; 2], fewest_well_formed: usize) -> Option<Bare> {
    let (groups, []) = bytes.as_chunks::<GROUP>() else { return None };
    if !(1..=Cell::all().count()).contains(&groups.len()) {
        return None;
    }
    let [usual, other] = orders.map(|order| read_cells(groups, order));
    let is_ambiguous = usual.well_formed == other.well_formed && usual.values != other.values;
    let best = if other.well_formed > usual.well_formed { other } else { usual };
    let content = Content::Data(best.values);
    (best.well_formed >= fewest_well_formed).then_some(Bare {
        content,
        is_ambiguous,
        unreadable: best.unreadable,
    })
}

fn read_cells(groups: &[[u8; GROUP]], order: NibbleOrder) -> Decoded {
    let mut decoded = Decoded::default();
    for &group in groups {
        let group = match order {
            NibbleOrder::AsOnTape => group,
            NibbleOrder::Swapped => group.map(|byte| byte.rotate_left(4)),
        };
        let value = record::decode_cell(group);
        decoded.well_formed +=
            usize::from(group != BLANK && value.map(record::encode_cell) == Some(group));
        decoded.unreadable += usize::from(value.is_none());
        // As on tape, a cell of stale program bytes loads as 0.
        decoded.values.push(value.unwrap_or_default());
    }
    decoded
}
