//! What the engine reads from a manifest, a sheet, an Aseprite file or a map.

mod maps;
mod sprites;

use crate::files::AssetFolder;
use maps::{MapFolder, is_json_map, maps_json, write_maps};
use ratchet_sim::{AssetList, AssetSource, Assets, Error, ErrorKind, Fx};
use serde_json::{Value, json};
use sprites::{load_manifest, sprite_json, write_sprite};
use std::{fmt, path::Path};

const MAP_NAME: &str = "map";

/// One file, loaded as a game would load it. `Display` is the text form.
pub(crate) struct AssetReport(Assets);

impl AssetReport {
    pub(crate) fn read(file: &Path) -> Result<Self, Error> {
        let Some(name) = file.file_name().and_then(|name| name.to_str()) else {
            return Err(Error::new(ErrorKind::Usage, "is not a file").in_file(file.display()));
        };
        let parent = file.parent().filter(|parent| *parent != "").unwrap_or(Path::new("."));
        let folder = AssetFolder::open(parent).map_err(|error| error.within(file.display()))?;
        // If it cannot be read, loading it says why.
        let bytes = folder.read(name).unwrap_or_default();
        // A byte order mark and the zeros of UTF-16 are not graphic.
        let first = bytes.iter().copied().find(u8::is_ascii_graphic);
        // Neither UTF-8 nor UTF-16 text has a whole unit of zeros.
        let is_binary = bytes.as_chunks().0.contains(&[0, 0]);
        let extension = file.extension().unwrap_or_default().to_ascii_lowercase();
        let list = AssetList::new(folder.clone());
        let load_map = || AssetList::new(MapFolder(folder.clone())).map(MAP_NAME, name).load(None);
        let assets = match (extension.to_str(), first) {
            (Some("png"), _) => list.sprite(&name[..name.len() - 4], name).load(None),
            (Some("aseprite" | "ase"), _) => list.sprites(name).load(None),
            _ if is_binary => {
                let error = Error::new(ErrorKind::Asset, "is not a manifest, a sheet or a map");
                Err(error.in_file(file.display()))
            }
            (Some("tmx" | "tmj" | "ldtk" | "ldtkl"), _) | (_, Some(b'<')) => load_map(),
            (_, Some(b'{')) if is_json_map(&bytes) => load_map(),
            (_, Some(b'[')) => load_manifest(parent, name),
            _ => list.sprites(name).load(None),
        };
        assets.map(Self)
    }

    pub(crate) fn warnings(&self) -> &[Error] {
        self.0.warnings()
    }

    pub(crate) fn json(&self) -> Value {
        let warnings = Value::from_iter(self.warnings().iter().map(|it| {
            json!({ "message": it.message(), "file": it.file(), "line": it.line(), "help": it.help() })
        }));
        let mut report = match self.0.map(MAP_NAME) {
            Ok(map) => maps_json(&self.0, map),
            Err(_) => {
                json!({ "sprites": Value::from_iter(self.0.sprites().iter().map(sprite_json)) })
            }
        };
        report["warnings"] = warnings;
        report
    }
}

fn number(number: Fx) -> Value {
    number.to_string().parse().unwrap_or_default()
}

impl fmt::Display for AssetReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0.map(MAP_NAME) {
            Ok(map) => write_maps(f, &self.0, map),
            Err(_) => {
                writeln!(f, "{}", counted(self.0.sprites().len(), "sprite"))?;
                self.0.sprites().iter().try_for_each(|sprite| write_sprite(f, sprite))
            }
        }
    }
}

fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
