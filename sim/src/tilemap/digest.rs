//! A map's digest, which stands for it in the state hash and in a fingerprint.

use super::{Properties, TileKind, TileLayer, Tilemap, cells::mix, map::Legend};
use crate::{Color, Vec2};
use twox_hash::XxHash3_64;

/// XXH3-64 over numbers of 8 bytes, little-endian, and texts that follow their length.
#[derive(Default)]
pub(crate) struct Digest(Vec<u8>);

impl Digest {
    pub fn number(&mut self, number: impl Into<i64>) -> &mut Self {
        self.0.extend(number.into().to_le_bytes());
        self
    }

    pub fn count(&mut self, count: usize) -> &mut Self {
        self.number(count as i64)
    }

    pub fn text(&mut self, text: &str) -> &mut Self {
        self.count(text.len()).0.extend(text.as_bytes());
        self
    }

    pub fn vector(&mut self, vector: Vec2) -> &mut Self {
        self.number(vector.x.to_bits()).number(vector.y.to_bits())
    }

    /// -1 stands for `None`.
    pub fn optional(&mut self, number: Option<u32>) -> &mut Self {
        self.number(number.map_or(-1, i64::from))
    }

    pub fn properties(&mut self, properties: &Properties) -> &mut Self {
        self.count(properties.0.len());
        properties.iter().fold(self, |digest, (name, value)| digest.text(name).text(value))
    }

    pub fn finish(&self) -> u64 {
        XxHash3_64::oneshot(&self.0)
    }

    fn kind(&mut self, kind: &TileKind) {
        self.text(&kind.name).optional(kind.color.map(Color::to_bits));
        self.text(kind.sprite.as_deref().unwrap_or_default()).number(kind.frame);
        self.count(kind.animation.len());
        for &(frame, duration_ms) in &kind.animation {
            self.number(frame).number(duration_ms);
        }
        self.number(kind.anchor.is_some()).vector(kind.anchor.unwrap_or(Vec2::ZERO));
        self.optional(kind.solid.map(|layers| layers.0)).number(kind.one_way);
        self.optional(kind.cost.map(u32::from)).properties(&kind.properties);
    }

    fn layer(&mut self, layer: &TileLayer) {
        self.text(&layer.name).number(layer.depth).number(layer.visible);
        self.number(layer.tint.to_bits()).vector(layer.offset).vector(layer.parallax);
        self.optional(layer.solid.map(|layers| layers.0)).number(layer.one_way);
        let repeats = layer.backdrop.as_ref().map(|image| (image.repeat_x, image.repeat_y));
        let (repeat_x, repeat_y) = repeats.unwrap_or_default();
        self.text(layer.image().unwrap_or_default()).number(repeat_x).number(repeat_y);
        self.properties(&layer.properties);
    }
}

impl Legend {
    pub fn digest(&self) -> u64 {
        *self.digest.get_or_init(|| {
            let mut digest = Digest::default();
            digest.count(self.kinds.len());
            self.kinds.iter().for_each(|kind| digest.kind(kind));
            digest.count(self.layers.len());
            self.layers.iter().for_each(|layer| digest.layer(layer));
            digest.properties(&self.properties);
            // Last, and only for the kinds that have any, so that other maps keep their digests.
            for (index, kind) in self.kinds.iter().enumerate() {
                for corners in kind.shapes() {
                    digest.count(index).count(corners.len());
                    corners.iter().for_each(|&corner| _ = digest.vector(corner));
                }
            }
            digest.finish()
        })
    }
}

impl Tilemap {
    pub(crate) fn digest(&self) -> u64 {
        *self.digest.get_or_init(|| self.work_out_digest())
    }

    /// Every part keeps its own digest, so only what has changed is read.
    fn work_out_digest(&self) -> u64 {
        let grid = &self.grid;
        let shape = [grid.first.x, grid.first.y, self.width(), self.height()]
            .into_iter()
            .chain([grid.tile_width, grid.tile_height])
            .map(|number| i64::from(number).cast_unsigned());
        shape.chain(self.cells.iter().map(|cells| cells.digest())).fold(self.legend.digest(), mix)
    }
}
