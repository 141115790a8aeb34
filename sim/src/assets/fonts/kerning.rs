//! How far apart a TrueType or OpenType font sets two glyphs, in its own units.

use crate::order;
use skrifa::raw::TableProvider;
use skrifa::raw::tables::gpos::{PairPos, PositionSubtables};
use skrifa::raw::tables::kern::SubtableKind;
use skrifa::{FontRef, GlyphId, Tag};

/// No real font has this many, and each is asked about every pair.
const MOST_LOOKUPS: usize = 32;

/// The lookups of the font's `kern` feature. A font with none may have the older `kern` table.
pub(super) struct Kerning(Vec<u16>);

impl Kerning {
    pub fn of(font: &FontRef) -> Self {
        let features = font.gpos().and_then(|positions| positions.feature_list());
        let lookups = features.iter().flat_map(|list| {
            let records = list.feature_records().iter();
            let kerning = records.filter(|record| record.feature_tag() == Tag::new(b"kern"));
            let features = kerning.filter_map(|record| record.feature(list.offset_data()).ok());
            features.flat_map(|it| it.lookup_list_indices().iter().take(MOST_LOOKUPS))
        });
        let mut lookups = order::distinct(lookups.map(|index| index.get()));
        lookups.truncate(MOST_LOOKUPS);
        Self(lookups)
    }

    pub fn between(&self, font: &FontRef, left: GlyphId, right: GlyphId) -> i32 {
        let units = if self.0.is_empty() {
            from_table(font, left, right).unwrap_or(0)
        } else {
            self.0.iter().filter_map(|&lookup| from_lookup(font, lookup, left, right)).sum()
        };
        units.clamp(i16::MIN.into(), i16::MAX.into())
    }
}

fn from_table(font: &FontRef, left: GlyphId, right: GlyphId) -> Option<i32> {
    let table = font.kern().ok()?;
    let parts = table.subtables().take(MOST_LOOKUPS).flatten();
    parts.filter(|part| part.is_horizontal() && !part.is_cross_stream()).find_map(|part| match part
        .kind()
        .ok()?
    {
        SubtableKind::Format0(pairs) => pairs.kerning(left, right),
        _ => None,
    })
}

/// The first part of a lookup that knows the pair answers.
fn from_lookup(font: &FontRef, lookup: u16, left: GlyphId, right: GlyphId) -> Option<i32> {
    let lookup = font.gpos().ok()?.lookup_list().ok()?.lookups().get(lookup.into()).ok()?;
    let PositionSubtables::Pair(parts) = lookup.subtables().ok()? else { return None };
    parts.iter().flatten().find_map(|part| {
        let advance = match part {
            PairPos::Format1(pairs) => {
                let set = pairs.pair_sets().get(pairs.coverage().ok()?.get(left)? as usize).ok()?;
                set.find_pair_value_record(right.try_into().ok()?)?.value_record1().x_advance()
            }
            PairPos::Format2(classes) => {
                classes.coverage().ok()?.get(left)?;
                let (first, second) = (classes.class_def1().ok()?, classes.class_def2().ok()?);
                let [record, _] = classes.value_record_refs(
                    first.get(left).try_into().ok()?,
                    second.get(right).try_into().ok()?,
                )?;
                record.x_advance()
            }
            _ => return None,
        };
        Some(advance.unwrap_or(0).into())
    })
}
