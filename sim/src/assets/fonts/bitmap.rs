//! A font whose characters are cut from images.

use super::Loaded;
use super::bmfont::{BmFont, Character};
use crate::assets::{asset_error, loader::Loader, path};
use crate::text::{Face, Letter, Metrics};
use crate::{Error, Fx, Rect, Vec2, order, tilemap::Digest, vec2};

struct BitmapFace {
    /// By id. A glyph is an index into this. Each `page` is the index of an image.
    characters: Vec<Character>,
    /// Sorted.
    kernings: Vec<[i32; 3]>,
    base: i32,
}

impl Loader<'_> {
    pub(super) fn load_bitmap_font(&mut self, file: &str, font: BmFont) -> Result<Loaded, Error> {
        let BmFont { size, line_height, base, pages, mut characters, mut kernings } = font;
        let mut images = Vec::new();
        for (number, written) in &pages {
            let index = self.image(self.find(&path::candidates(file, written))?, None)?;
            if self.library.images[index].is_opaque() {
                let message = format!("{written} has no transparency, so each letter is a block");
                self.warn(asset_error(message).with_help("export it with a depth of 32 bits"));
            }
            images.push((*number, index));
        }
        for character in &mut characters {
            let Character { id, region: [x, y, width, height], page, .. } = *character;
            let Some(&(_, index)) = images.iter().find(|(number, _)| *number == page) else {
                return Err(asset_error(format!(
                    "character {id} is on page {page}, which it lacks"
                )));
            };
            let image = &self.library.images[index];
            let fits = x + width <= image.width() as i32 && y + height <= image.height() as i32;
            if x.min(y).min(width).min(height) < 0 || !fits {
                return Err(asset_error(format!(
                    "character {id}, {width}x{height} at ({x}, {y}), is not within {image:?}"
                )));
            }
            character.page = index as i32;
        }
        order::sort_by_key(&mut characters, |character| character.id);
        order::sort_by_key(&mut kernings, |&[first, second, _]| [first, second]);
        let face = BitmapFace { characters, kernings, base };

        let capital = face.find('H').map(|(glyph, _)| &face.characters[glyph as usize]);
        let capital_height = (base - capital.map_or(0, |capital| capital.offset[1])).max(1);
        let size = if size > 0 { size } else { line_height }.min(super::MOST_PIXELS_AN_EM);
        let mut digest = Digest::default();
        digest.number(line_height).number(capital_height).count(face.characters.len());
        let advances = face.characters.iter().flat_map(|it| [it.id, it.advance]);
        advances.chain(face.kernings.concat()).for_each(|number| _ = digest.number(number));
        let [size, line_height, capital_height] = [size, line_height, capital_height].map(Fx::from);
        let metrics = Metrics { size, line_height, capital_height };
        Ok(Loaded { face: Box::new(face), metrics, digest: digest.finish() })
    }
}

impl Face for BitmapFace {
    fn find(&self, character: char) -> Option<(u32, Fx)> {
        // Not `binary_search`, which may give any of several that share an id.
        let index = self.characters.partition_point(|it| it.id < character as i32);
        let found = self.characters.get(index).filter(|it| it.id == character as i32)?;
        Some((index as u32, found.advance.into()))
    }

    fn kerning(&self, left: u32, right: u32) -> Fx {
        let pair = [left, right].map(|glyph| self.characters[glyph as usize].id);
        let index = self.kernings.partition_point(|it| it[..2] < pair[..]);
        self.kernings.get(index).filter(|it| it[..2] == pair).map_or(0, |it| it[2]).into()
    }

    fn letter(&self, glyph: u32) -> (Vec2, Letter<'_>) {
        let Character { region: [x, y, width, height], offset, page, .. } =
            self.characters[glyph as usize];
        let letter =
            Letter::Image { image: page as usize, region: Rect::ints(x, y, width, height) };
        (vec2(offset[0], offset[1] - self.base), letter)
    }
}
