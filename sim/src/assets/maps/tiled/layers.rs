//! The tree of Tiled's layers, flattened into a tilemap and a list of objects.

use super::{
    Reader,
    element::Element,
    kinds::Candidate,
    layer_data::{LayerData, extent},
    properties::{self, check_spelling},
    tilesets::{FLIP_BITS, GID_BITS, Tilesets},
};
use crate::{
    Color, Error, Fx, MapFile, Tile, TileKind, TileLayer, Vec2,
    assets::{
        asset_error,
        maps::{
            builder::{MapBuilder, alpha, check_in_place},
            settings,
        },
    },
    tilemap::{Backdrop, Cell, Grid, tinted},
};
use std::{collections::BTreeMap, vec};

const LAYER_SETTINGS: [&str; 4] = ["solid", "one_way", "collision_layer", "depth"];
const RENDER_ORDERS: [&str; 4] = ["right-down", "right-up", "left-down", "left-up"];

struct Converter<'a, 'b, 'c> {
    reader: Reader<'a, 'b>,
    map: MapBuilder,
    tilesets: Tilesets,
    /// Of the tile layers that are still to come.
    layer_data: vec::IntoIter<LayerData<'c>>,
    parallax_origin: Vec2,
    render_order: &'static str,
    /// The kinds by the numbers of their tiles. A solid one has a twin in layers of scenery.
    originals: BTreeMap<u32, usize>,
    /// What `kind_of` has answered.
    placed: BTreeMap<(u32, bool), (usize, u32)>,
}

pub(super) fn read_map(mut reader: Reader<'_, '_>, root: &Element) -> Result<MapFile, Error> {
    let orientation = root.require("orientation")?;
    if orientation != "orthogonal" {
        let error = root.place.error(format!("{orientation} maps are not supported"));
        return Err(error.with_help("only orthogonal maps are"));
    }
    let is_infinite = root.get("infinite") == Some("1");
    let layer_data = LayerData::all_in(root, is_infinite)?;
    let (first, size) = match is_infinite {
        true => extent(&layer_data)?,
        false => ([0, 0], [root.whole("width")?, root.whole("height")?]),
    };
    let grid = Grid::new(first, size, [root.whole("tilewidth")?, root.whole("tileheight")?]);
    let grid = grid.map_err(|error| root.place.mark(error))?;
    let mut properties = reader.properties.defaults("map", root.class().unwrap_or_default());
    properties::add(&mut properties, &reader.properties.read(root)?);

    let mut converter = Converter {
        map: MapBuilder::new(grid, properties, root.color("backgroundcolor")?),
        tilesets: reader.tilesets_of(root)?,
        reader,
        layer_data: layer_data.into_iter(),
        parallax_origin: root.vector("parallaxoriginx", "parallaxoriginy", Fx::ZERO)?,
        render_order: root.choice("renderorder", &RENDER_ORDERS.map(|order| (order, order)))?,
        originals: BTreeMap::new(),
        placed: BTreeMap::new(),
    };
    converter.add_classed_kinds()?;
    converter.add_members(root, &TileLayer::new(""))?;
    if let Some((class, place)) = converter.reader.properties.unknown_class {
        let warning = place.error(format!("the defaults of the class {class:?} are not known"));
        let help = "keep the .tiled-project file among the assets, in the map's folder or above it";
        converter.reader.loader.warn(warning.with_help(help));
    }
    Ok(converter.map.finish())
}

impl Converter<'_, '_, '_> {
    /// A tile with a class is a kind even if the map does not use it, so that the game can place it.
    fn add_classed_kinds(&mut self) -> Result<(), Error> {
        let mut gids = Vec::new();
        for (index, (first, tileset)) in self.tilesets.0.iter().enumerate() {
            let classed = tileset.tiles.iter().filter(|(_, tile)| !tile.class.is_empty());
            let classed = classed.map(|(&id, _)| first.saturating_add(id));
            let next = self.tilesets.0.get(index + 1);
            gids.extend(classed.filter(|gid| next.is_none_or(|(next, _)| gid < next)));
        }
        for gid in gids {
            if let Candidate { kind, cannot_draw: None, cannot_collide: None, .. } =
                self.read(gid)?
            {
                self.original(gid, &kind);
            }
        }
        Ok(())
    }

    fn read(&mut self, gid: u32) -> Result<Candidate, Error> {
        let (tileset, id) = self.tilesets.find(gid)?;
        self.reader.kind(tileset, id, self.map.tilemap().tile_size())
    }

    /// The kind's index, and the flips that it cannot have.
    fn kind_of(&mut self, gid: u32, is_scenery: bool) -> Result<(usize, u32), Error> {
        if let Some(&known) = self.placed.get(&(gid, is_scenery)) {
            return Ok(known);
        }
        let Candidate { kind, cannot_draw, cannot_collide, false_flips, warning } =
            self.read(gid)?;
        let can_collide = cannot_collide.is_none();
        if let Some(error) = cannot_draw.or(cannot_collide.filter(|_| !is_scenery)) {
            return Err(error);
        }
        // Recordings know the kinds by their order, in which a twin follows its original.
        let original = can_collide.then(|| self.original(gid, &kind));
        let known = match original {
            Some(original) if !is_scenery || !kind.is_solid() => (original, false_flips),
            _ => {
                let twin = TileKind { solid: None, one_way: false, shapes: Vec::new(), ..kind };
                (self.map.add_kind(twin), 0)
            }
        };
        warning.into_iter().filter(|_| !is_scenery).for_each(|it| self.reader.loader.warn(it));
        self.placed.insert((gid, is_scenery), known);
        Ok(known)
    }

    fn original(&mut self, gid: u32, kind: &TileKind) -> usize {
        *self.originals.entry(gid).or_insert_with(|| self.map.add_kind(kind.clone()))
    }

    fn add_members(&mut self, parent: &Element, group: &TileLayer) -> Result<(), Error> {
        for element in &parent.children {
            let add = match element.name.as_str() {
                "group" => Self::add_members,
                "objectgroup" => Self::add_objects,
                "imagelayer" => Self::add_image,
                "layer" => Self::add_tiles,
                _ => continue,
            };
            let layer = self.inherit(element, group).map_err(|error| within(element, error))?;
            add(self, element, &layer)?;
        }
        Ok(())
    }

    fn add_objects(&mut self, element: &Element, layer: &TileLayer) -> Result<(), Error> {
        for source in element.all("object") {
            let object = self.reader.object(source, layer, &self.tilesets).map_err(|error| {
                let id = source.get("id").unwrap_or("0");
                source.place.mark(error.within(format!("object {id}")))
            })?;
            self.map.add_object(object);
        }
        Ok(())
    }

    fn add_image(&mut self, element: &Element, layer: &TileLayer) -> Result<(), Error> {
        // Tiled may save an empty source for a layer that has no image yet.
        let image = element.child("image").filter(|image| image.get("source") != Some(""));
        let Some(image) = image else { return Ok(()) };
        let (index, loader) = (self.reader.image(image)?, &mut *self.reader.loader);
        let backdrop = Backdrop {
            sprite: loader.picture_of(vec![loader.whole_frame(index)])?.sprite,
            repeat_x: element.switch("repeatx", false)?,
            repeat_y: element.switch("repeaty", false)?,
        };
        let layer = TileLayer { backdrop: Some(backdrop), ..self.at_origin(layer) };
        self.map.add_layer(layer).map(drop).map_err(|error| within(element, error))
    }

    fn add_tiles(&mut self, element: &Element, layer: &TileLayer) -> Result<(), Error> {
        let data = self.layer_data.next().expect("each tile layer has had its data found");
        let is_scenery = layer.properties.text("solid") == Some("false") && !layer.one_way;
        let index =
            self.map.add_layer(self.at_origin(layer)).map_err(|error| within(element, error))?;
        data.for_each_run(|start: Tile, length, bits| {
            if bits & GID_BITS == 0 {
                return Ok(());
            }
            let at = |error: Error| error.within(format!("at {start}"));
            let (kind, false_flips) = self.kind_of(bits & GID_BITS, is_scenery).map_err(at)?;
            if bits & false_flips != 0 {
                let error = asset_error("a tile with collision shapes cannot be flipped this way");
                return Err(at(error).with_help("only a picture that is centred on its cell can"));
            }
            self.check_placing(self.map.tilemap().kind_at(kind), layer).map_err(at)?;
            self.map.set_run(index, start, length, Cell::new(kind, bits & FLIP_BITS))
        })?;
        self.map.end_layer(index);
        Ok(())
    }

    /// The editor adds the origin to the middle of its view, though its manual has it subtracted.
    fn at_origin(&self, layer: &TileLayer) -> TileLayer {
        let offset = layer.offset + self.parallax_origin * (Vec2::ONE - layer.parallax);
        TileLayer { offset, ..layer.clone() }
    }

    /// Refuses a tile that would collide or be drawn otherwise than the editor shows it.
    fn check_placing(&self, kind: &TileKind, layer: &TileLayer) -> Result<(), Error> {
        check_in_place(kind, layer).map_err(|error| {
            error.with_help("if it is scenery, give the layer the bool property \"solid\", false")
        })?;
        // The order shows only where pictures overlap.
        if kind.anchor.is_some() && self.render_order != RENDER_ORDERS[0] {
            let order = self.render_order;
            return Err(asset_error(format!(
                "the render order {order} is not supported for tiles of another size or offset"
            ))
            .with_help("set the map's tile render order to Right Down"));
        }
        Ok(())
    }

    /// A layer's own settings, on top of those of the groups around it.
    fn inherit(&mut self, source: &Element, group: &TileLayer) -> Result<TileLayer, Error> {
        if let Some(mode) = source.get("mode").filter(|&mode| mode != "normal") {
            let error = asset_error(format!("the blend mode {mode} is not supported"));
            return Err(error.with_help("set the layer's mode to Normal"));
        }
        let mut layer = TileLayer::new(source.string("name"));
        layer.visible = source.switch("visible", true)? && group.visible;
        layer.offset = group.offset + source.vector("offsetx", "offsety", Fx::ZERO)?;
        layer.parallax = group.parallax * source.vector("parallaxx", "parallaxy", Fx::ONE)?;
        let opacity = alpha(source.number("opacity", Fx::ONE)?);
        let tint = tinted(group.tint, source.color("tintcolor")?.unwrap_or(Color::WHITE));
        layer.tint = tinted(tint, Color::WHITE.with_alpha(opacity));

        let Reader { loader, properties: reader, .. } = &mut self.reader;
        layer.properties = reader.defaults("layer", source.class().unwrap_or_default());
        layer.properties.0.extend(group.properties.0.clone());
        properties::add(&mut layer.properties, &reader.read(source)?);
        let read: &[&str] = match source.name.as_str() {
            "layer" => &LAYER_SETTINGS,
            "imagelayer" => &["depth"],
            _ => &[],
        };
        check_spelling(loader, &layer.properties, read, |error| within(source, error));
        layer.depth = properties::depth(&layer.properties)?;
        (layer.solid, layer.one_way) = settings::solidity(&layer.properties)?;
        Ok(layer)
    }
}

fn within(layer: &Element, error: Error) -> Error {
    layer.place.mark(error.within(format!("layer {:?}", layer.string("name"))))
}
