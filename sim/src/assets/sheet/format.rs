//! What a sheet's JSON holds.

use crate::assets::{json, slices::Key, tags::Tag};
use serde::{Deserialize, Deserializer, de};
use serde_json::Value;
use std::{collections::BTreeMap, fmt};

#[derive(Deserialize)]
pub struct Sheet {
    pub frames: Option<Frames>,
    #[serde(default)]
    pub meta: Meta,
    #[serde(default)]
    pub animations: BTreeMap<String, Vec<String>>,
    pub textures: Option<de::IgnoredAny>,
    pub tiledversion: Option<de::IgnoredAny>,
}

/// TexturePacker's form for Phaser 3.
#[derive(Deserialize)]
pub struct Atlas {
    pub textures: Vec<Texture>,
}

#[derive(Deserialize)]
pub struct Texture {
    pub image: Option<String>,
    pub size: Option<Size>,
    pub frames: Frames,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Meta {
    pub app: String,
    pub image: Option<String>,
    pub size: Option<Size>,
    pub frame_tags: Vec<Tag>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Frame {
    #[serde(default)]
    pub filename: String,
    pub frame: Region,
    #[serde(default)]
    pub rotated: bool,
    pub sprite_source_size: Option<Region>,
    pub source_size: Option<Size>,
    #[serde(default, deserialize_with = "json::optional_whole")]
    pub duration: Option<u32>,
}

#[derive(Clone, Copy, Deserialize)]
pub struct Region {
    #[serde(deserialize_with = "json::whole")]
    pub x: u32,
    #[serde(deserialize_with = "json::whole")]
    pub y: u32,
    #[serde(deserialize_with = "json::whole")]
    pub w: u32,
    #[serde(deserialize_with = "json::whole")]
    pub h: u32,
}

#[derive(Clone, Copy, Deserialize)]
pub struct Size {
    #[serde(deserialize_with = "json::whole")]
    pub w: u32,
    #[serde(deserialize_with = "json::whole")]
    pub h: u32,
}

/// In the order of the file, whether it is an array or a hash.
pub struct Frames(pub Vec<Frame>);

impl<'de> Deserialize<'de> for Frames {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(Frames(Vec::new()))
    }
}

impl<'de> de::Visitor<'de> for Frames {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an array or a hash of frames")
    }

    fn visit_seq<A: de::SeqAccess<'de>>(mut self, mut array: A) -> Result<Self, A::Error> {
        while let Some(frame) = array.next_element()? {
            self.0.push(frame);
        }
        Ok(self)
    }

    fn visit_map<A: de::MapAccess<'de>>(mut self, mut hash: A) -> Result<Self, A::Error> {
        while let Some((filename, frame)) = hash.next_entry()? {
            self.0.push(Frame { filename, ..frame });
        }
        Ok(self)
    }
}

/// The parts of `meta` that only help, read so that no odd form of them refuses a sheet.
#[derive(Default, Deserialize)]
pub struct Hints {
    #[serde(default)]
    meta: Value,
}

#[derive(Deserialize)]
struct Slice {
    name: String,
    #[serde(default)]
    keys: Vec<Key>,
}

impl Hints {
    pub fn version(&self) -> &str {
        self.meta["version"].as_str().unwrap_or_default()
    }

    pub fn layers(&self) -> Vec<&str> {
        let layers = self.meta["layers"].as_array().into_iter().flatten();
        layers.filter_map(|layer| layer["name"].as_str()).collect()
    }

    pub fn slices(&self) -> Result<Vec<(String, Vec<Key>)>, serde_json::Error> {
        let slices = Option::<Vec<Slice>>::deserialize(&self.meta["slices"])?;
        Ok(slices.into_iter().flatten().map(|slice| (slice.name, slice.keys)).collect())
    }
}
