//! LDtk has no properties for a value or a tile, so the engine's settings are given as names.

use super::Reader;
use crate::{
    Error, TileKind,
    assets::{asset_error, maps::settings},
};

const FLAGS: [&str; 3] = ["solid", "one_way", "blocked"];
/// These end in their number: `move_cost_4`.
const NUMBERS: [&str; 2] = ["move_cost", "collision_layer"];

impl Reader<'_, '_> {
    /// Sets the kind's settings from those of `names` that are one, in any letter case.
    pub(super) fn apply_names<'n>(
        &mut self,
        kind: &mut TileKind,
        names: impl IntoIterator<Item = &'n str>,
    ) -> Result<(), Error> {
        for name in names {
            let word = name.to_lowercase();
            let numbered = word.rsplit_once('_').filter(|(setting, _)| NUMBERS.contains(setting));
            if let Some((setting, number)) = numbered {
                kind.properties.0.insert(setting.to_owned(), number.to_owned());
            } else if FLAGS.contains(&&*word) {
                kind.properties.0.insert(word, true.to_string());
            } else if let Some(meant) = settings::meant_by(&word, &FLAGS) {
                let message = format!("the engine does not read the name {name:?}, only {meant:?}");
                let help = format!("if that was meant, rename it to {meant:?}");
                self.loader.warn(asset_error(message).with_help(help));
            }
        }
        let properties = kind.properties.clone();
        settings::apply(kind, &properties).map_err(|error| error.within(format!("{:?}", kind.name)))
    }
}
