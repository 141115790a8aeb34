//! The parts of LDtk's JSON that are read, under LDtk's names.

use crate::{Color, Fx};
use serde::Deserialize;
use serde_json::value::RawValue;
use std::num::NonZeroU16;

#[derive(Deserialize)]
#[serde(expecting = "an LDtk project")]
pub(super) struct Project {
    pub defs: Definitions,
    /// Empty if the project has several worlds.
    #[serde(default)]
    pub levels: Vec<Level>,
    #[serde(default)]
    pub worlds: Vec<World>,
}

#[derive(Deserialize)]
pub(super) struct World {
    pub identifier: String,
    pub levels: Vec<Level>,
}

#[derive(Deserialize)]
pub(super) struct Definitions {
    pub layers: Vec<LayerDefinition>,
    pub tilesets: Vec<TilesetDefinition>,
    pub entities: Vec<EntityDefinition>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct LayerDefinition {
    pub uid: i64,
    pub int_grid_values: Vec<IntGridValue>,
    pub int_grid_values_groups: Vec<IntGridGroup>,
    pub parallax_factor_x: Fx,
    pub parallax_factor_y: Fx,
    pub parallax_scaling: bool,
    pub tile_pivot_x: Fx,
    pub tile_pivot_y: Fx,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct IntGridValue {
    pub value: u32,
    pub identifier: Option<String>,
    pub color: Color,
    pub group_uid: Option<i64>,
}

#[derive(Deserialize)]
pub(super) struct IntGridGroup {
    pub uid: i64,
    pub identifier: Option<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct TilesetDefinition {
    pub uid: i64,
    pub identifier: String,
    pub rel_path: Option<String>,
    pub px_wid: u32,
    pub px_hei: u32,
    pub tile_grid_size: NonZeroU16,
    pub spacing: u16,
    pub padding: u16,
    #[serde(default)]
    pub enum_tags: Vec<EnumTag>,
    #[serde(default)]
    pub custom_data: Vec<CustomData>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct EnumTag {
    pub enum_value_id: String,
    pub tile_ids: Vec<u32>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct CustomData {
    pub tile_id: u32,
    pub data: String,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct EntityDefinition {
    pub uid: i64,
    #[serde(default)]
    pub tile_render_mode: String,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "an LDtk level")]
pub(super) struct Level {
    pub identifier: String,
    #[serde(default)]
    pub iid: String,
    pub px_wid: u32,
    pub px_hei: u32,
    pub world_x: i32,
    pub world_y: i32,
    #[serde(default)]
    pub world_depth: i32,
    #[serde(rename = "__bgColor")]
    pub bg_color: Color,
    pub bg_rel_path: Option<String>,
    pub bg_pos: Option<String>,
    #[serde(default)]
    pub bg_pivot_x: Fx,
    #[serde(default)]
    pub bg_pivot_y: Fx,
    #[serde(rename = "__bgPos")]
    pub bg_placing: Option<BackgroundPlacing>,
    pub external_rel_path: Option<String>,
    #[serde(default)]
    pub field_instances: Vec<Field>,
    /// From the top down.
    pub layer_instances: Option<Vec<Layer>>,
    #[serde(default, rename = "__neighbours")]
    pub neighbors: Vec<Neighbor>,
}

impl Level {
    /// From the bottom up.
    pub fn layers(&self) -> impl DoubleEndedIterator<Item = &Layer> {
        self.layer_instances.iter().flatten().rev()
    }

    /// Each with its number, from 1, and its layer.
    pub fn entities(&self) -> impl Iterator<Item = (i32, &Layer, &Entity)> {
        let all = self
            .layers()
            .flat_map(|layer| layer.entity_instances.iter().map(move |it| (layer, it)));
        (1..).zip(all).map(|(id, (layer, entity))| (id, layer, entity))
    }
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct BackgroundPlacing {
    pub crop_rect: [Fx; 4],
    pub scale: [Fx; 2],
    pub top_left_px: [Fx; 2],
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Neighbor {
    #[serde(default)]
    pub level_iid: String,
    pub dir: String,
}

#[derive(Clone, Copy, Deserialize, PartialEq, Eq)]
pub(super) enum LayerType {
    IntGrid,
    Tiles,
    AutoLayer,
    Entities,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Layer {
    #[serde(rename = "__identifier")]
    pub identifier: String,
    #[serde(rename = "__type")]
    pub kind: LayerType,
    #[serde(rename = "__cWid")]
    pub columns: u16,
    #[serde(rename = "__cHei")]
    pub rows: u16,
    #[serde(rename = "__gridSize")]
    pub grid_size: NonZeroU16,
    #[serde(rename = "__opacity")]
    pub opacity: Fx,
    #[serde(rename = "__pxTotalOffsetX")]
    pub offset_x: i32,
    #[serde(rename = "__pxTotalOffsetY")]
    pub offset_y: i32,
    #[serde(rename = "__tilesetDefUid")]
    pub tileset_uid: Option<i64>,
    pub layer_def_uid: i64,
    pub visible: bool,
    pub int_grid_csv: Vec<u32>,
    pub auto_layer_tiles: Vec<PlacedTile>,
    pub grid_tiles: Vec<PlacedTile>,
    pub entity_instances: Vec<Entity>,
}

#[derive(Deserialize)]
pub(super) struct PlacedTile {
    pub px: [i32; 2],
    pub src: [i32; 2],
    #[serde(rename = "f")]
    pub flips: u8,
    #[serde(rename = "t")]
    pub id: u32,
    #[serde(rename = "a")]
    pub opacity: Option<Fx>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Entity {
    #[serde(rename = "__identifier")]
    pub identifier: String,
    #[serde(default)]
    pub iid: String,
    pub def_uid: i64,
    pub px: [i32; 2],
    pub width: i32,
    pub height: i32,
    #[serde(rename = "__pivot")]
    pub pivot: [Fx; 2],
    #[serde(default, rename = "__tags")]
    pub tags: Vec<String>,
    #[serde(rename = "__tile")]
    pub tile: Option<TileRect>,
    pub field_instances: Vec<Field>,
}

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct TileRect {
    pub tileset_uid: i64,
    x: u32,
    y: u32,
    w: u32,
    h: u32,
    /// In place of those four, before LDtk 1.0.
    src_rect: Option<[u32; 4]>,
}

impl TileRect {
    /// Its left, top, width and height.
    pub fn area(self) -> [u32; 4] {
        self.src_rect.unwrap_or([self.x, self.y, self.w, self.h])
    }
}

#[derive(Deserialize)]
pub(super) struct Field {
    #[serde(rename = "__identifier")]
    pub identifier: String,
    #[serde(rename = "__type")]
    pub kind: String,
    /// Its form depends on `kind`.
    #[serde(rename = "__value")]
    pub value: Box<RawValue>,
}

#[derive(Deserialize)]
pub(super) struct GridPoint {
    pub cx: i32,
    pub cy: i32,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct EntityReference {
    pub entity_iid: String,
}
