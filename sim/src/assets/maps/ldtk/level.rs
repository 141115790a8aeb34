//! A level's grid, its background and the settings of its layers.

use super::{
    Reader,
    schema::{Layer, LayerDefinition, LayerType, Level},
};
use crate::{
    Color, Error, Fx, MapFile, Properties, SpriteFrame, TileLayer, Vec2,
    assets::{
        asset_error, limit_error,
        maps::builder::{MapBuilder, alpha},
    },
    tilemap::{Backdrop, Grid},
    vec2,
};

/// For a level with no layers.
const DEFAULT_TILE_SIZE: u32 = 16;

impl<'a> Reader<'a, '_> {
    pub(super) fn level(&mut self, level: &Level) -> Result<MapFile, Error> {
        if level.layer_instances.is_none() {
            return Err(asset_error("it has neither layers nor a file of its own"));
        }
        let tile_size = tile_size(level);
        let size = [level.px_wid, level.px_hei].map(|side| side.div_ceil(tile_size).into());
        let grid = Grid::new([0, 0], size, [tile_size.into(); 2])?;
        let mut map = MapBuilder::new(grid, self.properties_of(level)?, Some(level.bg_color));
        match self.background(level) {
            Ok(layer) => layer.into_iter().try_for_each(|layer| map.add_layer(layer).map(drop))?,
            Err(error) => {
                let place = format!("level {:?}: the background is left out", level.identifier);
                self.loader.warn(error.within(place));
            }
        }

        let entity_layers = level.layers().filter(|it| it.kind == LayerType::Entities).count();
        let mut entity_layers_above = entity_layers;
        for layer in level.layers() {
            if layer.kind == LayerType::Entities {
                entity_layers_above -= 1;
                continue;
            }
            let is_in_front = entity_layers > 0 && entity_layers_above == 0;
            self.add_layer(&mut map, level, layer, is_in_front)
                .map_err(|error| error.within(format!("layer {:?}", layer.identifier)))?;
        }
        for (id, layer, entity) in level.entities() {
            let object = self.object(id, layer, entity).map_err(|error| {
                let [x, y] = entity.px;
                error.within(format!("{} at ({x}, {y})", entity.identifier))
            })?;
            map.add_object(object);
        }
        Ok(map.finish())
    }

    fn properties_of(&mut self, level: &Level) -> Result<Properties, Error> {
        let mut properties = self.fields(&level.field_instances, None)?;
        let mut set = |name: &str, value: &dyn ToString| {
            properties.0.insert(format!("ldtk.{name}"), value.to_string());
        };
        set("name", &level.identifier);
        set("x", &level.world_x);
        set("y", &level.world_y);
        set("depth", &level.world_depth);
        let neighbors = level.neighbors.iter();
        let neighbors =
            neighbors.filter_map(|it| Some((self.targets.get(&*it.level_iid)?.0, &it.dir)));
        for (index, (map, side)) in neighbors.enumerate() {
            set(&format!("neighbors.{index}.map"), &map);
            set(&format!("neighbors.{index}.side"), side);
        }
        Ok(properties)
    }

    fn background(&mut self, level: &Level) -> Result<Option<TileLayer>, Error> {
        let (Some(written), Some(placing)) = (&level.bg_rel_path, &level.bg_placing) else {
            return Ok(None);
        };
        if placing.scale != [Fx::ONE; 2] {
            let error = asset_error("a scaled image is not supported");
            return Err(
                error.with_help("set it to Not scaled or Repeat, or give it the level's size")
            );
        }
        let image = self.loader.image_named_in(self.file, written, None)?;
        let whole = self.loader.whole_frame(image);
        let repeats = level.bg_pos.as_deref() == Some("Repeat");
        let (frame, offset) = if repeats {
            let room = vec2(level.px_wid, level.px_hei) - vec2(whole.width, whole.height);
            (whole, room * vec2(level.bg_pivot_x, level.bg_pivot_y))
        } else {
            let [x, y, width, height] = placing.crop_rect.map(|it| it.to_int().max(0) as u32);
            let [left, top] = placing.top_left_px;
            let (width, height) = (width.max(1), height.max(1));
            (SpriteFrame { x, y, width, height, ..whole }, vec2(left, top))
        };
        let sprite = self.loader.picture_of(vec![frame])?.sprite;
        let backdrop = Some(Backdrop { sprite, repeat_x: repeats, repeat_y: repeats });
        Ok(Some(TileLayer { offset, backdrop, ..TileLayer::new("ldtk.background") }))
    }

    fn add_layer(
        &mut self,
        map: &mut MapBuilder,
        level: &Level,
        source: &Layer,
        is_in_front: bool,
    ) -> Result<(), Error> {
        let uid = source.layer_def_uid;
        let definition = self.definitions.layers.iter().find(|definition| definition.uid == uid);
        let definition =
            definition.ok_or_else(|| asset_error(format!("the project defines no layer {uid}")))?;
        if definition.parallax_scaling && definition.parallax_factor_x != Fx::ZERO {
            let message = format!("layer {:?} is not scaled with its parallax", source.identifier);
            let help = "to see it in LDtk as the engine draws it, turn off its parallax scaling";
            self.loader.warn(asset_error(message).with_help(help));
        }
        let mut layer = placed(level, source, definition).depth(is_in_front.into());
        if source.kind == LayerType::IntGrid {
            self.add_int_grid(map, source, definition, &layer)?;
            if source.tileset_uid.is_none() {
                return Ok(());
            }
            layer.name += "/tiles";
        }
        self.add_tiles(map, source, definition, &layer)
    }
}

/// LDtk's parallax is how far a layer lags, and is measured from the middle of the level.
fn placed(level: &Level, source: &Layer, definition: &LayerDefinition) -> TileLayer {
    let lag = vec2(definition.parallax_factor_x, definition.parallax_factor_y);
    let offset = Vec2::ints(source.offset_x, source.offset_y);
    TileLayer {
        offset: offset - vec2(level.px_wid, level.px_hei) / 2 * lag,
        parallax: Vec2::ONE - lag,
        visible: source.visible,
        tint: Color::WHITE.with_alpha(alpha(source.opacity)),
        ..TileLayer::new(&source.identifier)
    }
}

/// A map has one grid, and each layer in LDtk its own. The map's is the largest that fits every
/// IntGrid, since a picture can be drawn off the grid, and a value cannot.
fn tile_size(level: &Level) -> u32 {
    let common = |types: &[LayerType]| {
        let layers = level.layers().filter(|layer| types.contains(&layer.kind));
        layers.map(|layer| u32::from(layer.grid_size.get())).reduce(greatest_common_divisor)
    };
    common(&[LayerType::IntGrid])
        .or(common(&[LayerType::Tiles, LayerType::AutoLayer]))
        .or(common(&[LayerType::Entities]))
        .unwrap_or(DEFAULT_TILE_SIZE)
}

fn greatest_common_divisor(a: u32, b: u32) -> u32 {
    if b == 0 { a } else { greatest_common_divisor(b, a % b) }
}

/// Bounds the work for one cell or one picture of a layer, whose size is not the map's.
pub(super) fn check_span(pixels: u16, map: &MapBuilder) -> Result<(), Error> {
    const MOST_TILES: i32 = 32;
    let tile_size = map.tilemap().tile_size().x.to_int();
    if i32::from(pixels) > MOST_TILES * tile_size {
        return Err(limit_error(format!(
            "its tiles of {pixels} pixels are more than {MOST_TILES} times the level's, of {tile_size}"
        )));
    }
    Ok(())
}
