//! Tiles as collision sees them.

use super::{Tile, Tilemap};
use crate::Layers;

/// A solid tile: a box that covers the whole tile.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct TileBody {
    pub layers: Layers,
    pub one_way: bool,
}

impl Tilemap {
    /// False if no tile can be solid, so that a query may skip the map.
    #[inline]
    pub(crate) fn has_bodies(&self) -> bool {
        *self.legend.has_bodies.get_or_init(|| {
            self.kinds().any(|kind| kind.solid.is_some())
                || self.layers().any(|layer| layer.solid.is_some())
        })
    }

    /// The solid tiles of all layers here that `mask` lets through, as one body.
    #[inline]
    pub(crate) fn body_at(&self, tile: Tile, mask: Layers) -> Option<TileBody> {
        let bodies = self.layers().enumerate().filter_map(|(index, layer)| {
            let kind = self.kind_on(index, tile)?;
            let (layers, one_way) = match kind.solid {
                Some(layers) => (layers, kind.one_way),
                None => (layer.solid?, layer.one_way),
            };
            let passes = mask == Layers::NONE || layers == Layers::NONE || mask.intersects(layers);
            passes.then_some(TileBody { layers, one_way })
        });
        bodies.reduce(|below, above| TileBody {
            layers: below.layers | above.layers,
            one_way: below.one_way && above.one_way,
        })
    }
}
