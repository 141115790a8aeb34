//! TrueType and OpenType fonts.
//!
//! All that the step can measure is a whole number of the file, scaled here. Only outlines, which
//! are for drawing, pass through `skrifa`'s own arithmetic.

use super::{Loaded, kerning::Kerning};
use crate::assets::asset_error;
use crate::text::{Curve, Face, Letter, Metrics, Outline};
use crate::{Error, Fx, Vec2, tilemap::Digest, vec2};
use skrifa::instance::{LocationRef, Size};
use skrifa::outline::{DrawSettings, OutlinePen};
use skrifa::raw::TableProvider;
use skrifa::{FontRef, GlyphId, MetadataProvider, Tag, charmap::MappingIndex};
use twox_hash::XxHash3_64;

struct VectorFace {
    bytes: Vec<u8>,
    characters: MappingIndex,
    kerning: Kerning,
    scale: Scale,
    /// Among the faces of the assets.
    number: u32,
}

#[derive(Clone, Copy)]
struct Scale {
    pixels_an_em: Fx,
    units_an_em: i32,
}

impl Scale {
    fn pixels(self, units: impl Into<Fx>) -> Fx {
        self.pixels_an_em * units.into() / self.units_an_em
    }
}

pub(super) fn load(bytes: Vec<u8>, size: Fx, number: u32) -> Result<Loaded, Error> {
    let damaged = |part: &str| asset_error(format!("the font's {part} is missing or damaged"));
    let font = FontRef::from_index(&bytes, 0).map_err(|_| damaged("list of tables"))?;
    for table in font.table_directory().table_records() {
        if u64::from(table.offset()) + u64::from(table.length()) > bytes.len() as u64 {
            return Err(asset_error(format!(
                "the font is cut short, in its {} table",
                table.tag()
            )));
        }
    }
    let units_an_em = font.head().map(|head| head.units_per_em()).ok().filter(|&units| units >= 16);
    let units_an_em = units_an_em.ok_or_else(|| damaged("head table"))?.into();
    let lines = font.hhea().map_err(|_| damaged("hhea table"))?;
    font.hmtx().map_err(|_| damaged("hmtx table"))?;
    if !font.charmap().has_map() {
        return Err(damaged("table of Unicode characters"));
    }
    if font.outline_glyphs().format().is_none() {
        return Err(asset_error("the font has no outlines").with_help("export it as a BMFont"));
    }

    let scale = Scale { pixels_an_em: size, units_an_em };
    let [above, below, gap] =
        [lines.ascender(), lines.descender(), lines.line_gap()].map(|it| i32::from(it.to_i16()));
    let stated = font.os2().ok().and_then(|os2| os2.s_cap_height()).filter(|&height| height > 0);
    let capitals = stated.or_else(|| top_of_h(&font)).map_or(units_an_em * 7 / 10, i32::from);
    // Whole pixels, so that each baseline is sharp.
    let [line_height, capital_height] =
        [above + below.abs() + gap, capitals].map(|units| scale.pixels(units).round().max(1));

    let mut digest = Digest::default();
    digest.vector(vec2(size, units_an_em)).vector(vec2(line_height, capital_height));
    for tag in [b"cmap", b"hmtx", b"kern", b"GPOS"] {
        let table = font.table_data(Tag::new(tag));
        digest.number(XxHash3_64::oneshot(table.map_or(&[], |it| it.as_bytes())) as i64);
    }
    let (characters, kerning) = (MappingIndex::new(&font), Kerning::of(&font));
    let face = Box::new(VectorFace { bytes, characters, kerning, scale, number });
    let metrics = Metrics { size, line_height, capital_height };
    Ok(Loaded { face, metrics, digest: digest.finish() })
}

fn top_of_h(font: &FontRef) -> Option<i16> {
    let (glyph, places) = (font.charmap().map('H')?, font.loca(None).ok()?);
    let outline = places.get_glyf(glyph, &font.glyf().ok()?).ok()??;
    Some(outline.y_max()).filter(|&top| top > 0)
}

impl VectorFace {
    fn font(&self) -> FontRef<'_> {
        FontRef::from_index(&self.bytes, 0).expect("it was read when it was loaded")
    }
}

impl Face for VectorFace {
    fn find(&self, character: char) -> Option<(u32, Fx)> {
        let font = self.font();
        let glyph = self.characters.charmap(&font).map(character).filter(|it| it.to_u32() != 0)?;
        let advance = font.hmtx().ok()?.advance(glyph)?;
        Some((glyph.to_u32(), self.scale.pixels(i32::from(advance))))
    }

    fn kerning(&self, left: u32, right: u32) -> Fx {
        let units = self.kerning.between(&self.font(), GlyphId::new(left), GlyphId::new(right));
        self.scale.pixels(units)
    }

    fn letter(&self, glyph: u32) -> (Vec2, Letter<'_>) {
        let key = u64::from(self.number) << 32 | u64::from(glyph);
        (Vec2::ZERO, Letter::Outline(Outline { face: self, glyph, key }))
    }

    fn curves(&self, glyph: u32) -> Vec<Curve> {
        let mut tracer =
            Tracer { scale: self.scale, start: Vec2::ZERO, at: Vec2::ZERO, curves: vec![] };
        let settings = DrawSettings::unhinted(Size::unscaled(), LocationRef::default());
        let outline = self.font().outline_glyphs().get(GlyphId::new(glyph));
        if outline.is_some_and(|outline| outline.draw(settings, &mut tracer).is_ok()) {
            return tracer.curves;
        }
        // A damaged glyph shows as a block, and not as nothing.
        let side = self.scale.pixels_an_em / 2;
        let corners = [vec2(0, 0), vec2(side, 0), vec2(side, -side), vec2(0, -side), vec2(0, 0)];
        corners.windows(2).map(|side| Curve::Line([side[0], side[1]])).collect()
    }
}

struct Tracer {
    scale: Scale,
    start: Vec2,
    at: Vec2,
    curves: Vec<Curve>,
}

impl Tracer {
    /// A font's y points up.
    fn point(&self, x: f32, y: f32) -> Vec2 {
        let pixels = |units: f32| self.scale.pixels(i32::from(units.round() as i16));
        vec2(pixels(x), -pixels(y))
    }

    /// Gives where the pen was.
    fn go(&mut self, x: f32, y: f32) -> Vec2 {
        let to = self.point(x, y);
        std::mem::replace(&mut self.at, to)
    }
}

impl OutlinePen for Tracer {
    fn move_to(&mut self, x: f32, y: f32) {
        _ = self.go(x, y);
        self.start = self.at;
    }

    fn line_to(&mut self, x: f32, y: f32) {
        let from = self.go(x, y);
        self.curves.push(Curve::Line([from, self.at]));
    }

    fn quad_to(&mut self, control_x: f32, control_y: f32, x: f32, y: f32) {
        let from = self.go(x, y);
        self.curves.push(Curve::Quadratic([from, self.point(control_x, control_y), self.at]));
    }

    fn curve_to(&mut self, first_x: f32, first_y: f32, next_x: f32, next_y: f32, x: f32, y: f32) {
        let (from, first, next) =
            (self.go(x, y), self.point(first_x, first_y), self.point(next_x, next_y));
        self.curves.push(Curve::Cubic([from, first, next, self.at]));
    }

    fn close(&mut self) {
        self.curves.push(Curve::Line([self.at, self.start]));
        self.at = self.start;
    }
}
