//! IntGrid layers. Each value is a kind.

use super::{
    Reader,
    level::check_span,
    schema::{IntGridValue, Layer, LayerDefinition},
};
use crate::{
    Error, Tile, TileKind, TileLayer,
    assets::{
        asset_error,
        maps::builder::{MapBuilder, check_in_place},
    },
    tilemap::Cell,
};
use std::collections::BTreeMap;

impl Reader<'_, '_> {
    pub(super) fn add_int_grid(
        &mut self,
        map: &mut MapBuilder,
        source: &Layer,
        definition: &LayerDefinition,
        layer: &TileLayer,
    ) -> Result<(), Error> {
        let (columns, rows, found) = (source.columns, source.rows, source.int_grid_csv.len());
        let count = usize::from(columns) * usize::from(rows);
        if found != count {
            let message = format!("it has {found} values, and {columns}x{rows} needs {count}");
            return Err(asset_error(message));
        }
        check_span(source.grid_size.get(), map)?;
        let kinds = self.add_values(map, source, definition)?;
        let index = map.add_layer(layer.clone())?;
        // How many of the map's tiles a cell is wide and high.
        let span = i32::from(source.grid_size.get()) / map.tilemap().tile_size().x.to_int();
        let last = map.tilemap().last_tile();
        for (values, row) in source.int_grid_csv.chunks(columns.max(1).into()).zip(0..) {
            for (value, column) in values.iter().zip(0..).filter(|(value, _)| **value != 0) {
                let at = |error: Error| error.within(format!("at ({column}, {row})"));
                let unknown = || at(asset_error(format!("the layer defines no value {value}")));
                let kind = *kinds.get(value).ok_or_else(unknown)?;
                check_in_place(map.tilemap().kind_at(kind), layer).map_err(|error| {
                    at(error).with_help("set the layer's offset and parallax to 0")
                })?;
                let first = Tile::new(column * span, row * span);
                let end = (first + Tile::new(span - 1, span - 1)).least(last);
                for y in (first.y..=end.y).filter(|_| first.x <= end.x) {
                    let length = (end.x - first.x + 1) as u32;
                    map.set_run(index, Tile::new(first.x, y), length, Cell::new(kind, 0))?;
                }
            }
        }
        map.end_layer(index);
        Ok(())
    }

    /// Unused values too, so that the game can place them. Gives the kinds by value.
    fn add_values(
        &mut self,
        map: &mut MapBuilder,
        source: &Layer,
        definition: &LayerDefinition,
    ) -> Result<BTreeMap<u32, usize>, Error> {
        // Sorted, so that a new order in the editor's list changes no fingerprint.
        let values =
            BTreeMap::from_iter(definition.int_grid_values.iter().map(|it| (it.value, it)));
        let mut kinds = BTreeMap::new();
        for (number, value) in values {
            kinds.insert(number, map.add_kind(self.value_kind(source, definition, value)?));
        }
        let is_plain = |&kind: &usize| {
            let kind = map.tilemap().kind_at(kind);
            !kind.is_solid() && kind.cost.is_none()
        };
        if source.identifier.to_lowercase().contains("collision") && kinds.values().all(is_plain) {
            let message = format!("no value of the layer {:?} is solid", source.identifier);
            let help = "put the values that should be in a group named \"solid\"";
            self.loader.warn(asset_error(message).with_help(help));
        }
        Ok(kinds)
    }

    fn value_kind(
        &mut self,
        layer: &Layer,
        definition: &LayerDefinition,
        value: &IntGridValue,
    ) -> Result<TileKind, Error> {
        let mut groups = definition.int_grid_values_groups.iter();
        let group = groups.find(|group| Some(group.uid) == value.group_uid);
        let group = group.and_then(|group| group.identifier.as_deref());
        let numbered = || format!("{}:{}", layer.identifier, value.value);
        let mut kind = TileKind::new(value.identifier.clone().unwrap_or_else(numbered));
        // As in the editor, the colours show only where no rules draw tiles.
        kind.color = layer.tileset_uid.is_none().then_some(value.color);
        kind.properties.0.insert("ldtk.value".to_owned(), value.value.to_string());
        kind.properties.0.extend(group.map(|group| ("ldtk.group".to_owned(), group.to_owned())));
        self.apply_names(&mut kind, group.into_iter().chain(value.identifier.as_deref()))?;
        Ok(kind)
    }
}
