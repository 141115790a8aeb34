//! The `tiled` crate's floats, colours and hash maps, as the engine's own values.

use crate::{Color, Error, Fx, Layers, Properties, Vec2, assets::asset_error};
use std::str::FromStr;
use tiled::PropertyValue;

/// By way of the float's shortest text, which is what the file said, and is the same everywhere.
pub(super) fn number(float: f32) -> Result<Fx, Error> {
    float.to_string().parse().map_err(|_| asset_error(format!("the number {float} is too large")))
}

pub(super) fn vector(x: f32, y: f32) -> Result<Vec2, Error> {
    Ok(Vec2::new(number(x)?, number(y)?))
}

pub(super) fn color(color: tiled::Color) -> Color {
    Color::rgb(color.red, color.green, color.blue).with_alpha(color.alpha)
}

/// Adds to `properties`, replacing those of the same name.
pub(super) fn add_properties(properties: &mut Properties, from: &tiled::Properties) {
    add_members(properties, "", from);
}

pub(super) fn properties(from: &tiled::Properties) -> Properties {
    let mut properties = Properties::default();
    add_properties(&mut properties, from);
    properties
}

fn add_members(properties: &mut Properties, prefix: &str, members: &tiled::Properties) {
    // Sorted, because `a.b` may be both a name and a member, and the same one must always win.
    let mut members: Vec<_> = members.iter().collect();
    members.sort_by_key(|(name, _)| *name);
    for (name, value) in members {
        add_value(properties, format!("{prefix}{name}"), value);
    }
}

fn add_value(properties: &mut Properties, name: String, value: &PropertyValue) {
    match value {
        PropertyValue::ClassValue { properties: members, .. } => {
            add_members(properties, &format!("{name}."), members);
        }
        PropertyValue::ListValue(items) => {
            // Or the end of a longer list that this one replaces would stay.
            let old_items =
                properties.0.extract_if(format!("{name}.0")..format!("{name}.:"), |_, _| true);
            old_items.for_each(drop);
            for (index, item) in items.iter().enumerate() {
                add_value(properties, format!("{name}.{index}"), item);
            }
        }
        PropertyValue::StringValue(text) => _ = properties.0.insert(name, text.clone()),
        // The check of the documents has turned every other type into a string.
        _ => {}
    }
}

/// A property that the engine itself reads. A value that makes no sense is an error, not a default.
pub(super) fn setting<T: FromStr>(
    properties: &Properties,
    name: &str,
    expected: &str,
) -> Result<Option<T>, Error> {
    let parsed = properties.text(name).map(|text| {
        let bad = |_| asset_error(format!("the property {name:?} is {text:?}, not {expected}"));
        text.parse().map_err(bad)
    });
    parsed.transpose()
}

pub(super) fn flag(properties: &Properties, name: &str) -> Result<Option<bool>, Error> {
    setting(properties, name, "true or false")
}

/// The collision layers that `solid`, `one_way` and `collision_layer` ask for, and `one_way`.
pub(super) fn solidity(
    properties: &Properties,
    solid_by_default: bool,
) -> Result<(Option<Layers>, bool), Error> {
    let layers = match setting::<u32>(properties, "collision_layer", "from 0 to 31")? {
        Some(number @ ..32) => Some(Layers::bit(number)),
        Some(number) => {
            let message = format!("the property \"collision_layer\" is {number}, not from 0 to 31");
            return Err(asset_error(message));
        }
        None => None,
    };
    let one_way = flag(properties, "one_way")?.unwrap_or(false);
    let solid =
        one_way || flag(properties, "solid")?.unwrap_or(solid_by_default || layers.is_some());
    Ok((solid.then_some(layers.unwrap_or(Layers::NONE)), one_way))
}
