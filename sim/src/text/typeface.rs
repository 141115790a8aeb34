//! A font of the game's own.

use super::{Curve, Font, Letter, Ruler};
use crate::{Fx, Vec2};
use std::{fmt, panic::RefUnwindSafe, sync::Arc};

/// One font file, at one size. Each reader has its own, so a game links only those that it uses.
pub(crate) trait Face: Send + Sync + RefUnwindSafe {
    /// The glyph of a character, and how far it moves the pen.
    fn find(&self, character: char) -> Option<(u32, Fx)>;

    /// How much further apart than usual two glyphs stand.
    fn kerning(&self, left: u32, right: u32) -> Fx;

    /// A glyph's picture, and its place from the pen on the baseline.
    fn letter(&self, glyph: u32) -> (Vec2, Letter<'_>);

    fn curves(&self, _glyph: u32) -> Vec<Curve> {
        Vec::new()
    }
}

/// In pixels.
#[derive(Clone, Copy)]
pub(crate) struct Metrics {
    /// The size of the em, at which a fallback is taken.
    pub size: Fx,
    pub line_height: Fx,
    pub capital_height: Fx,
}

/// A font that a game [declared](crate::AssetList::font), at its size and with its fallbacks.
///
/// It measures in fixed point from the file's whole numbers, so `update` may use the answers.
/// Clones share it.
///
/// ```
/// # use ratchet_sim::prelude::*;
/// fn bubble(world: &World, words: &str) -> Vec2 {
///     let font = world.font("body");
///     font.measure(&font.wrap(words, 120))
/// }
/// ```
#[derive(Clone)]
pub struct Typeface(pub(super) Arc<Faces>);

pub(super) struct Faces {
    name: String,
    pub metrics: Metrics,
    /// A character comes from the first that has it.
    pub faces: Vec<Box<dyn Face>>,
}

impl Typeface {
    pub(crate) fn new(name: &str, metrics: Metrics, faces: Vec<Box<dyn Face>>) -> Self {
        Self(Arc::new(Faces { name: name.to_owned(), metrics, faces }))
    }

    /// The name that game code uses.
    pub fn name(&self) -> &str {
        &self.0.name
    }

    /// The distance from one line to the next.
    pub fn line_height(&self) -> Fx {
        self.0.metrics.line_height
    }

    /// The size of some text, from the top of the first line's capitals to the last baseline.
    pub fn measure(&self, text: &str) -> Vec2 {
        Ruler::new(Font::Normal, Some(self)).measure(text, Fx::MAX)
    }

    /// The text with line breaks put in, so that no line is wider than `width`.
    pub fn wrap(&self, text: &str, width: impl Into<Fx>) -> String {
        Ruler::new(Font::Normal, Some(self)).wrap(text, width.into())
    }

    /// Whether it or one of its fallbacks has this character. A test can check a translation so.
    pub fn has(&self, character: char) -> bool {
        self.0.faces.iter().any(|face| face.find(character).is_some())
    }
}

/// The fonts of one game differ in name.
impl PartialEq for Typeface {
    fn eq(&self, other: &Self) -> bool {
        self.name() == other.name()
    }
}

impl Eq for Typeface {}

impl fmt::Debug for Typeface {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "font {:?}", self.name())
    }
}
