//! The custom properties that the engine itself reads.

use crate::{
    Error, Layers, Properties, TileKind,
    assets::{asset_error, spelling},
};
use std::{num::NonZeroU8, str::FromStr};

/// Near a setting's name, but likelier meant as they are.
const OTHER_WORDS: [&str; 5] = ["locked", "clocked", "blocker", "death", "sold"];

/// A value that makes no sense is an error, not a default.
pub(super) fn read<T: FromStr>(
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
    read(properties, name, "true or false")
}

/// The collision layers that `solid`, `one_way` and `collision_layer` ask for, and `one_way`.
pub(super) fn solidity(properties: &Properties) -> Result<(Option<Layers>, bool), Error> {
    let layers = match read::<u32>(properties, "collision_layer", "from 0 to 31")? {
        Some(number @ ..32) => Some(Layers::bit(number)),
        Some(number) => {
            let message = format!("the property \"collision_layer\" is {number}, not from 0 to 31");
            return Err(asset_error(message));
        }
        None => None,
    };
    let one_way = flag(properties, "one_way")?.unwrap_or(false);
    let solid = one_way || flag(properties, "solid")?.unwrap_or(layers.is_some());
    Ok((solid.then_some(layers.unwrap_or(Layers::NONE)), one_way))
}

/// Makes a kind solid, costly or blocked, as these properties say.
pub(super) fn apply(kind: &mut TileKind, properties: &Properties) -> Result<(), Error> {
    (kind.solid, kind.one_way) = solidity(properties)?;
    let cost = read(properties, "move_cost", "from 1 to 255")?;
    let blocked = flag(properties, "blocked")? == Some(true);
    kind.cost = if blocked { Some(0) } else { cost.map(NonZeroU8::get) };
    Ok(())
}

/// The one of `settings` that `name` is not, but looks like a try at: `Solid`, `oneWay`, `isSolid`.
pub(super) fn meant_by<'a>(name: &str, settings: &[&'a str]) -> Option<&'a str> {
    let word = name.trim().to_ascii_lowercase();
    let word = word.strip_prefix("is").map_or(&*word, |rest| rest.trim_start_matches(['_', ' ']));
    let is_as_meant = settings.contains(&name) || OTHER_WORDS.contains(&word);
    spelling::nearest(word, settings.iter().copied()).filter(|_| !is_as_meant)
}
