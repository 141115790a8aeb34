//! The fields of levels and entities, as properties.

use super::{
    Reader,
    schema::{EntityReference, Field, GridPoint, Layer},
};
use crate::{Color, Error, Fx, Properties, Vec2, assets::asset_error};
use serde::Deserialize;
use serde_json::value::RawValue;

/// What a value adds to its field's name, with the text there.
type Parts = Vec<(&'static str, String)>;

impl Reader<'_, '_> {
    /// Points are on the grid of `layer`. A level's fields have none.
    pub(super) fn fields(
        &mut self,
        fields: &[Field],
        layer: Option<&Layer>,
    ) -> Result<Properties, Error> {
        let mut properties = Properties::default();
        for field in fields {
            let name = &field.identifier;
            let within = |error: Error| error.within(format!("the field {name:?}"));
            let item_kind = field.kind.strip_prefix("Array<").and_then(|it| it.strip_suffix('>'));
            let values = match item_kind {
                Some(_) => {
                    let items: Vec<&RawValue> = parse(&field.value, "an array").map_err(within)?;
                    (0..).map(|index| format!("{name}.{index}")).zip(items).collect()
                }
                None => vec![(name.clone(), &*field.value)],
            };
            for (name, value) in values {
                let parts = self.parts(item_kind.unwrap_or(&field.kind), value, layer);
                let parts = parts.map_err(within)?.into_iter();
                properties.0.extend(parts.map(|(ending, text)| (name.clone() + ending, text)));
            }
        }
        Ok(properties)
    }

    fn parts(
        &mut self,
        kind: &str,
        value: &RawValue,
        layer: Option<&Layer>,
    ) -> Result<Parts, Error> {
        let text = match (kind, layer) {
            _ if value.get() == "null" => String::new(),
            ("Int", _) => parse::<i64>(value, "a whole number")?.to_string(),
            ("Float", _) if value.get().parse::<Fx>().is_ok() => value.get().to_owned(),
            ("Float", _) => return Err(mismatch(value, "a number in range")),
            ("Bool", _) => parse::<bool>(value, "true or false")?.to_string(),
            ("Color", _) => parse::<Color>(value, "a colour")?.to_string(),
            ("Tile", _) => {
                self.picture(parse(value, "a tile")?).map(|it| it.sprite).unwrap_or_default()
            }
            ("Point", Some(layer)) => {
                let GridPoint { cx, cy } = parse(value, "a point")?;
                let middle =
                    (Vec2::ints(cx, cy) + Vec2::ONE / 2) * i32::from(layer.grid_size.get());
                let Vec2 { x, y } = middle + Vec2::ints(layer.offset_x, layer.offset_y);
                return Ok(vec![(".x", x.to_string()), (".y", y.to_string())]);
            }
            ("EntityRef", _) => {
                let EntityReference { entity_iid } = parse(value, "a reference")?;
                if let Some((map, id)) = self.targets.get(&*entity_iid) {
                    return Ok(vec![("", id.to_string()), (".map", (*map).to_owned())]);
                }
                let message = format!("a field points to the entity {entity_iid}, which is gone");
                self.loader.warn(asset_error(message));
                String::new()
            }
            // Strings, paths and the values of enums.
            _ => parse(value, &format!("text, as a {kind} should be"))?,
        };
        Ok(vec![("", text)])
    }
}

fn parse<'a, T: Deserialize<'a>>(value: &'a RawValue, expected: &str) -> Result<T, Error> {
    serde_json::from_str(value.get()).map_err(|_| mismatch(value, expected))
}

fn mismatch(value: &RawValue, expected: &str) -> Error {
    let shown = value.get().chars().filter(|letter| !letter.is_control()).take(40);
    asset_error(format!("{} is not {expected}", String::from_iter(shown)))
}
