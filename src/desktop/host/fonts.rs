//! The system's fonts, which are not looked at until a character needs one.

use ab_glyph::{FontRef, FontVec};
use fontdb::{Database, FaceInfo, Style, Weight};

use crate::render::{FontSource, can_draw};

#[derive(Default)]
pub(super) struct SystemFonts {
    database: Option<Database>,
}

impl FontSource for SystemFonts {
    fn font_for(&mut self, character: char) -> Option<FontVec> {
        let database = self.database.get_or_insert_with(|| {
            let mut database = Database::new();
            database.load_system_fonts();
            database
        });
        let mut faces: Vec<&FaceInfo> = database.faces().collect();
        faces.sort_by_key(|face| preference(face));
        faces.into_iter().find_map(|face| {
            database.with_face_data(face.id, |bytes, index| {
                let font = FontRef::try_from_slice_and_index(bytes, index).ok()?;
                if !can_draw(&font, character) {
                    return None;
                }
                FontVec::try_from_vec_and_index(bytes.to_vec(), index).ok()
            })?
        })
    }
}

/// The least is tried first: upright, regular, without serifs, and with the Japanese forms of kanji.
fn preference(face: &FaceInfo) -> impl Ord {
    let name = &face.post_script_name;
    let is_named = |words: &[&str]| words.iter().any(|word| name.contains(word));
    (
        // This font of macOS has a placeholder for every character.
        is_named(&["LastResort"]),
        face.style != Style::Normal,
        face.weight.0.abs_diff(Weight::NORMAL.0),
        !is_named(&["Sans", "Gothic", "Meiryo"]),
        !is_named(&["jp", "JP", "Hiragino", "Gothic", "Meiryo"]),
        name,
    )
}
