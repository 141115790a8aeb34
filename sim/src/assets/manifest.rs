//! The sprite manifest: a JSON array of names and paths.

use super::{
    Sprite, asset_error, json,
    loader::{Loader, check_count},
    path,
    sheet::default_name,
    spelling,
};
use crate::Error;
use serde::{Deserialize, de::IgnoredAny};
use serde_json::Value;
use std::collections::BTreeMap;

const KEYS: [&str; 5] = ["name", "path", "frames", "sheet", "layers"];

#[derive(Default, Deserialize)]
#[serde(expecting = "an entry such as {\"name\": \"ship\", \"path\": \"sprites/ship\"}")]
struct Entry {
    name: Option<String>,
    path: Option<String>,
    #[serde(default, deserialize_with = "json::optional_whole")]
    frames: Option<u32>,
    sheet: Option<String>,
    /// Checked only where it has an effect.
    layers: Option<Value>,
    #[serde(flatten)]
    unknown: BTreeMap<String, IgnoredAny>,
}

impl Entry {
    fn warnings(&self) -> Vec<Error> {
        let mut warnings = Vec::from_iter(self.unknown.keys().map(|key| unknown_key(key)));
        let file = self.sheet.as_ref().or(self.path.as_ref());
        if self.layers.is_some() && !file.is_some_and(|file| path::is_aseprite(file)) {
            warnings.push(asset_error("\"layers\" has no effect, as this is no .aseprite file"));
        }
        warnings
    }
}

impl Loader<'_> {
    /// An Aseprite file, or else a manifest or a sheet, which are told apart by content.
    pub fn load_sprites(&mut self, file: &str) -> Result<(), Error> {
        if path::is_aseprite(file) {
            return self.load_aseprite(default_name(file), file, None);
        }
        let text = self.read_text(file)?;
        match text.trim_start().chars().next() {
            Some('{') => self.load_sheet(None, file, &text),
            Some('[') => {
                let entries: Vec<Entry> = json::parse(&text)?;
                entries.into_iter().zip(1..).try_for_each(|(entry, number)| {
                    let place = match &entry.name {
                        Some(name) => format!("sprite {name:?}"),
                        None => format!("entry {number}"),
                    };
                    for warning in entry.warnings() {
                        self.warn(warning.within(&place));
                    }
                    self.load_entry(entry).map_err(|error| error.within(place))
                })
            }
            Some(first) => Err(asset_error(format!(
                "this is not a JSON sprite manifest or sheet: it starts with {first:?}"
            ))),
            None => Err(asset_error("the file is empty")),
        }
    }

    /// A PNG, a sheet or an Aseprite file, told apart by extension.
    pub fn load_sprite(&mut self, name: &str, file: &str) -> Result<(), Error> {
        let (name, path) = (Some(name.into()), Some(file.into()));
        self.load_entry(Entry { name, path, ..Entry::default() })
    }

    fn load_entry(&mut self, entry: Entry) -> Result<(), Error> {
        let name = entry.name.as_deref().filter(|name| !name.is_empty());
        let sheet = match (entry.path, entry.sheet) {
            (Some(_), Some(_)) => return Err(asset_error("it has both \"path\" and \"sheet\"")),
            (None, Some(sheet)) => sheet,
            // Many manifests start with a placeholder, so that no sprite has the index 0.
            _ if entry.name.as_deref() == Some("") => return Ok(()),
            (Some(file), None) if self.holds_frames(&file, entry.frames) => file,
            (Some(file), None) => {
                let name = name.ok_or_else(|| asset_error("it has no \"name\""))?;
                return self.load_images(name, &path::normalize(&file), entry.frames.unwrap_or(1));
            }
            (None, None) => return Err(asset_error("it has neither \"path\" nor \"sheet\"")),
        };
        let file = path::normalize(&sheet);
        let loaded = if path::is_aseprite(&file) {
            let layers = entry.layers.map(layer_names).transpose()?;
            self.load_aseprite(name.unwrap_or(default_name(&file)), &file, layers.as_deref())
        } else {
            self.read_text(&file).and_then(|text| self.load_sheet(name, &file, &text))
        };
        loaded.map_err(|error| error.in_file(&file))
    }

    /// Whether a path is of a sheet or an Aseprite file, and not the start of the names of PNGs.
    fn holds_frames(&self, file: &str, frames: Option<u32>) -> bool {
        let first_png = format!("{file}{}.png", if frames > Some(1) { "_0" } else { "" });
        path::strip_extension(file, "json").is_some()
            || path::is_aseprite(file) && !self.has(&path::normalize(&first_png))
    }

    fn load_images(&mut self, name: &str, file: &str, count: u32) -> Result<(), Error> {
        check_count(count as usize, "frames")?;
        let stem = path::strip_extension(file, "png");
        let extension = stem.map_or(".png", |stem| &file[stem.len()..]);
        let stem = stem.unwrap_or(file);
        let mut frames = Vec::new();
        for number in 0..count {
            let suffix = if count == 1 { String::new() } else { format!("_{number}") };
            let image = self.image(&format!("{stem}{suffix}{extension}"), None)?;
            frames.push(self.whole_frame(image));
        }
        self.add_sprite(Sprite::fitting(name, frames))
    }
}

fn unknown_key(key: &str) -> Error {
    let warning = asset_error(format!("the key {key:?} is not known, and has no effect"));
    match spelling::nearest(key, KEYS) {
        Some(meant) => warning.with_help(format!("did you mean {meant:?}?")),
        None => warning.with_choices("keys", KEYS),
    }
}

fn layer_names(written: Value) -> Result<Vec<String>, Error> {
    let names = Vec::deserialize(&written).ok().filter(|names| !names.is_empty());
    names.ok_or_else(|| {
        asset_error(format!("\"layers\" is {written}, not a list such as [\"body\", \"hat\"]"))
    })
}
