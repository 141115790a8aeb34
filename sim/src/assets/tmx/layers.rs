//! The tree of Tiled's layers, flattened into a tilemap and a list of objects.

use super::{documents::Documents, layer_data::LayerData, values};
use crate::{
    Color, Error, MapFile, Tile, TileKind, TileLayer, Tilemap, Vec2,
    assets::{
        asset_error,
        loader::{DistinctNames, Loader},
    },
    tilemap::{Backdrop, Cell, Grid, tinted},
};
use std::collections::BTreeMap;
use tiled::{LayerType, RenderOrder};

/// The same three bits as in a [`Cell`].
const FLIP_BITS: u32 = Cell::FLIP_X | Cell::FLIP_Y | Cell::TRANSPOSE;
/// Leaves out a fourth flag too, which only hexagonal maps use.
pub(super) const GID_BITS: u32 = (1 << 28) - 1;

struct Converter<'a, 'b> {
    loader: &'a mut Loader<'b>,
    source: &'a tiled::Map,
    documents: &'a Documents,
    map: MapFile,
    kinds_by_gid: BTreeMap<u32, usize>,
    /// For each solid kind that a layer of scenery uses, its twin that is not solid.
    scenery_kinds: BTreeMap<usize, usize>,
    layer_names: DistinctNames,
}

pub(super) fn convert(
    loader: &mut Loader<'_>,
    source: &tiled::Map,
    documents: &Documents,
) -> Result<MapFile, Error> {
    let mut tilemap = Tilemap::on(grid_of(source, documents)?);
    tilemap.set_properties(values::properties(&source.properties));
    let background = source.background_color.map(values::color);
    let map = MapFile { tilemap, objects: Vec::new(), background };
    let (kinds_by_gid, scenery_kinds, layer_names) = Default::default();
    let mut converter =
        Converter { loader, source, documents, map, kinds_by_gid, scenery_kinds, layer_names };
    converter.add_classed_kinds()?;
    source.layers().try_for_each(|layer| converter.add(layer, &TileLayer::new("")))?;
    let map = converter.map;
    if map.tilemap.layers().filter(|layer| layer.image().is_none()).count()
        != documents.layers.len()
    {
        return Err(asset_error("a <layer> is inside something that is not the map or a group"));
    }
    Ok(map)
}

/// An infinite map is as large as the tiles that are set.
fn grid_of(source: &tiled::Map, documents: &Documents) -> Result<Grid, Error> {
    let tile_size = [source.tile_width.into(), source.tile_height.into()];
    if !source.infinite() {
        return Grid::new([0, 0], [source.width.into(), source.height.into()], tile_size);
    }
    let mut extent: Option<(Tile, Tile)> = None;
    for layer in &documents.layers {
        layer.for_each_run(|start, length, _| {
            let end = start + Tile::new(length as i32 - 1, 0);
            let (first, last) = extent.unwrap_or((start, end));
            extent = Some((first.least(start), last.greatest(end)));
            Ok(())
        })?;
    }
    let (first, last) = extent.unwrap_or_default();
    let size = last - first + Tile::new(1, 1);
    Grid::new([first.x.into(), first.y.into()], [size.x.into(), size.y.into()], tile_size)
}

impl Converter<'_, '_> {
    /// A tile with a class is a kind even if the map does not use it, so that the game can place it.
    fn add_classed_kinds(&mut self) -> Result<(), Error> {
        let first_gids = &self.documents.first_gids;
        for (index, tileset) in self.source.tilesets().iter().enumerate() {
            let classed = tileset.tiles().filter(|(_, tile)| !tile.user_type.is_empty());
            let mut gids: Vec<u32> =
                classed.map(|(id, _)| first_gids[index].saturating_add(id)).collect();
            gids.sort_unstable();
            gids.retain(|gid| first_gids.get(index + 1).is_none_or(|next| gid < next));
            gids.into_iter().try_for_each(|gid| self.kind_of(gid).map(drop))?;
        }
        Ok(())
    }

    fn kind_of(&mut self, gid: u32) -> Result<usize, Error> {
        if let Some(&kind) = self.kinds_by_gid.get(&gid) {
            return Ok(kind);
        }
        let mut tilesets = self.source.tilesets().iter().zip(&self.documents.first_gids);
        let Some((tileset, first_gid)) = tilesets.rfind(|(_, first_gid)| **first_gid <= gid) else {
            return Err(asset_error(format!("no tileset has the tile {gid}")));
        };
        let size = self.map.tilemap.tile_size();
        let kind = self.loader.tile_kind(tileset, gid - first_gid, size)?;
        let index = self.map.tilemap.push_kind(kind);
        self.kinds_by_gid.insert(gid, index);
        Ok(index)
    }

    fn add(&mut self, source: tiled::Layer<'_>, group: &TileLayer) -> Result<(), Error> {
        let within = |error: Error| error.within(format!("layer {:?}", source.name));
        let mut layer = inherit(&source, group).map_err(within)?;
        if source.blend_mode != "normal" {
            let message = format!("the blend mode {} is not supported", source.blend_mode);
            return Err(within(asset_error(message).with_help("set the layer's mode to Normal")));
        }
        match source.layer_type() {
            LayerType::Group(members) => {
                members.layers().try_for_each(|member| self.add(member, &layer))
            }
            LayerType::Objects(objects) => objects.objects().try_for_each(|object| {
                let converted = self.loader.object(&object, &layer);
                self.map.objects.push(
                    converted.map_err(|error| error.within(format!("object {}", object.id())))?,
                );
                Ok(())
            }),
            LayerType::Image(picture) => {
                let Some(image) = &picture.image else { return Ok(()) };
                let sprite = self.loader.image_sprite(image).map_err(within)?;
                layer.backdrop = Some(Backdrop {
                    sprite,
                    repeat_x: picture.repeat_x,
                    repeat_y: picture.repeat_y,
                });
                self.push(layer).map(drop)
            }
            LayerType::Tiles(_) => {
                let data = self.documents.layers.get(source.id() as usize);
                let data = data.ok_or_else(|| within(asset_error("it is out of place")))?;
                self.add_tiles(layer, data).map_err(within)
            }
        }
    }

    fn push(&mut self, mut layer: TileLayer) -> Result<usize, Error> {
        let origin = values::vector(self.source.parallax_origin_x, self.source.parallax_origin_y)?;
        layer.offset -= origin * (Vec2::ONE - layer.parallax);
        layer.name = self.layer_names.claim(&layer.name);
        self.map.tilemap.push_layer(layer)
    }

    fn add_tiles(&mut self, layer: TileLayer, data: &LayerData) -> Result<(), Error> {
        let is_scenery = values::flag(&layer.properties, "solid")? == Some(false) && !layer.one_way;
        let index = self.push(layer.clone())?;
        data.for_each_run(|start, length, bits| {
            if bits & GID_BITS == 0 {
                return Ok(());
            }
            let at = |error: Error| error.within(format!("at {start}"));
            let mut kind = self.kind_of(bits & GID_BITS).map_err(at)?;
            if is_scenery {
                kind = self.as_scenery(kind);
            }
            check_placing(self.map.tilemap.kind_at(kind), &layer, self.source.render_order)
                .map_err(at)?;
            if self.map.tilemap.set_run(index, start, length, Cell::new(kind, bits & FLIP_BITS)) {
                return Ok(());
            }
            Err(asset_error(format!("it has tiles off the map, from {start}")))
        })?;
        self.map.tilemap.share_equal_chunks(index);
        Ok(())
    }

    fn as_scenery(&mut self, index: usize) -> usize {
        let tilemap = &mut self.map.tilemap;
        if !tilemap.kind_at(index).is_solid() {
            return index;
        }
        *self.scenery_kinds.entry(index).or_insert_with(|| {
            let twin = TileKind { solid: None, one_way: false, ..tilemap.kind_at(index).clone() };
            tilemap.push_kind(twin)
        })
    }
}

/// Refuses a tile that would collide or be drawn otherwise than the editor shows it.
fn check_placing(kind: &TileKind, layer: &TileLayer, order: RenderOrder) -> Result<(), Error> {
    let is_displaced = layer.offset != Vec2::ZERO || layer.parallax != Vec2::ONE;
    if is_displaced && (kind.is_solid() || layer.solid.is_some()) {
        let message = "solid tiles are not supported in a layer with an offset or parallax";
        return Err(asset_error(message)
            .with_help("if it is scenery, give the layer the bool property \"solid\", false"));
    }
    // The order shows only where pictures overlap.
    if kind.anchor.is_some() && order != RenderOrder::RightDown {
        let message = format!(
            "the render order {order} is not supported for tiles of another size or offset"
        );
        return Err(asset_error(message).with_help("set the map's tile render order to Right Down"));
    }
    Ok(())
}

/// A layer's own settings, on top of those of the groups around it.
fn inherit(source: &tiled::Layer<'_>, group: &TileLayer) -> Result<TileLayer, Error> {
    let mut layer = TileLayer::new(&source.name);
    layer.visible = group.visible && source.visible;
    layer.offset = group.offset + values::vector(source.offset_x, source.offset_y)?;
    layer.parallax = group.parallax * values::vector(source.parallax_x, source.parallax_y)?;
    let opacity = (values::number(source.opacity)?.clamp(0, 1) * 255).round().to_int() as u8;
    let tint = tinted(group.tint, source.tint_color.map_or(Color::WHITE, values::color));
    layer.tint = tinted(tint, Color::WHITE.with_alpha(opacity));
    layer.properties = group.properties.clone();
    values::add_properties(&mut layer.properties, &source.properties);
    layer.depth = values::setting(&layer.properties, "depth", "from -32768 to 32767")?.unwrap_or(0);
    (layer.solid, layer.one_way) = values::solidity(&layer.properties, false)?;
    Ok(layer)
}
