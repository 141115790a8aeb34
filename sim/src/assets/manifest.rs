//! The sprite manifest: a JSON array of names and paths.

use super::{
    Sprite, asset_error, json,
    loader::{Loader, check_count},
    path, spelling,
};
use crate::Error;
use serde::{Deserialize, de::IgnoredAny};
use std::collections::BTreeMap;

const KEYS: [&str; 4] = ["name", "path", "frames", "sheet"];

#[derive(Default, Deserialize)]
#[serde(expecting = "an entry such as {\"name\": \"ship\", \"path\": \"sprites/ship\"}")]
struct Entry {
    name: Option<String>,
    path: Option<String>,
    #[serde(default, deserialize_with = "json::optional_whole")]
    frames: Option<u32>,
    sheet: Option<String>,
    #[serde(flatten)]
    unknown: BTreeMap<String, IgnoredAny>,
}

impl Loader<'_> {
    /// A manifest or a sheet, told apart by content.
    pub fn load_sprites(&mut self, file: &str) -> Result<(), Error> {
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
                    for key in entry.unknown.keys() {
                        self.warn(unknown_key(key).within(&place));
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

    /// A PNG or a sheet, told apart by extension.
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
            (Some(file), None) if path::strip_extension(&file, "json").is_some() => file,
            (Some(file), None) => {
                let name = name.ok_or_else(|| asset_error("it has no \"name\""))?;
                return self.load_images(name, &path::normalize(&file), entry.frames.unwrap_or(1));
            }
            (None, None) => return Err(asset_error("it has neither \"path\" nor \"sheet\"")),
        };
        let file = path::normalize(&sheet);
        let text = self.read_text(&file)?;
        self.load_sheet(name, &file, &text).map_err(|error| error.in_file(&file))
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
