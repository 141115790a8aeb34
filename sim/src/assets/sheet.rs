//! JSON sprite sheets, as Aseprite and TexturePacker export them.

use super::{
    Sprite, SpriteFrame, asset_error,
    image::MOST_PIXELS_A_SIDE,
    json,
    loader::{Loader, check_count},
    path,
    tags::{Tag, clips_of},
};
use crate::{Error, Vec2};
use serde::{Deserialize, Deserializer, de};
use std::{collections::BTreeMap, fmt};

#[derive(Deserialize)]
struct Sheet {
    frames: Option<Frames>,
    #[serde(default)]
    meta: Meta,
    #[serde(default)]
    animations: BTreeMap<String, Vec<String>>,
    textures: Option<de::IgnoredAny>,
    tiledversion: Option<de::IgnoredAny>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Meta {
    app: String,
    image: Option<String>,
    size: Option<Size>,
    frame_tags: Vec<Tag>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Frame {
    #[serde(default)]
    filename: String,
    frame: Region,
    #[serde(default)]
    rotated: bool,
    sprite_source_size: Option<Region>,
    source_size: Option<Size>,
    #[serde(default, deserialize_with = "json::optional_whole")]
    duration: Option<u32>,
}

#[derive(Clone, Copy, Deserialize)]
struct Region {
    #[serde(deserialize_with = "json::whole")]
    x: u32,
    #[serde(deserialize_with = "json::whole")]
    y: u32,
    #[serde(deserialize_with = "json::whole")]
    w: u32,
    #[serde(deserialize_with = "json::whole")]
    h: u32,
}

#[derive(Clone, Copy, Deserialize)]
struct Size {
    #[serde(deserialize_with = "json::whole")]
    w: u32,
    #[serde(deserialize_with = "json::whole")]
    h: u32,
}

/// In the order of the file, whether it is an array or a hash: tags count frames in that order.
struct Frames(Vec<Frame>);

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

impl Loader<'_> {
    /// An Aseprite sheet is one sprite. Each frame of a TexturePacker sheet is a sprite of its own.
    pub fn load_sheet(&mut self, name: Option<&str>, file: &str, text: &str) -> Result<(), Error> {
        let sheet: Sheet = json::parse(text)?;
        let Some(Frames(frames)) = &sheet.frames else { return Err(not_a_sheet(&sheet)) };
        check_count(frames.len(), "frames")?;
        let image = self.sheet_image(file, &sheet.meta)?;

        let is_timed = frames.iter().all(|frame| frame.duration.is_some());
        if is_timed || sheet.meta.app.contains("aseprite") || !sheet.meta.frame_tags.is_empty() {
            let mut sprite = sprite_of(name.unwrap_or(default_name(file)), frames, image)?;
            sprite.clips = clips_of(&sheet.meta.frame_tags, &sprite.frames)?;
            return self.add_sprite(sprite);
        }
        if self.unpacked_sheets.insert(file.to_owned()) {
            for frame in frames {
                let name = path::strip_extension(&frame.filename, "png").unwrap_or(&frame.filename);
                if name.is_empty() {
                    return Err(asset_error("a frame has no \"filename\""));
                }
                self.add_sprite(sprite_of(&name.replace('\\', "/"), [frame], image)?)?;
            }
        }
        let Some((name, steps)) = name.and_then(|name| sheet.animations.get_key_value(name)) else {
            return Ok(());
        };
        let by_name: BTreeMap<_, _> = frames.iter().map(|frame| (&frame.filename, frame)).collect();
        let steps = steps.iter().map(|step| {
            let lacking = || asset_error(format!("the animation {name:?} has no frame {step:?}"));
            by_name.get(step).copied().ok_or_else(lacking)
        });
        self.add_sprite(sprite_of(name, steps.collect::<Result<Vec<_>, _>>()?, image)?)
    }

    /// `meta.image` is often stale or from another machine, so the sheet's own name is tried too.
    fn sheet_image(&mut self, file: &str, meta: &Meta) -> Result<usize, Error> {
        let mut paths =
            meta.image.as_ref().map_or(Vec::new(), |image| path::candidates(file, image));
        let stem = path::strip_extension(file, "json").unwrap_or(file);
        paths.push(format!("{stem}.png"));
        paths.extend(path::candidates(file, &format!("{}.png", default_name(file))));
        let within = |error: Error| error.within(format!("the image of {file}"));
        let found = self.find(&paths).map_err(within)?;
        let index = self.image(found, None).map_err(within)?;
        let image = &self.library.images[index];
        match meta.size {
            Some(Size { w, h }) if (w, h) != image.size() => {
                Err(asset_error(format!("the sheet is for an image of {w}x{h}, not {image:?}"))
                    .with_help("export the sheet and its image again, together"))
            }
            _ => Ok(index),
        }
    }
}

fn sprite_of<'a>(
    name: &str,
    frames: impl IntoIterator<Item = &'a Frame>,
    image: usize,
) -> Result<Sprite, Error> {
    let mut size = Vec2::ZERO;
    let frames = frames.into_iter().enumerate().map(|(number, frame)| {
        let Region { x, y, w: width, h: height } = frame.frame;
        let (offset_x, offset_y) = frame.sprite_source_size.map_or((0, 0), |kept| (kept.x, kept.y));
        let Size { w, h } = frame.source_size.unwrap_or(Size { w: width, h: height });
        if w.min(h) == 0 || w.max(h) > MOST_PIXELS_A_SIDE || offset_x > w || offset_y > h {
            return Err(asset_error(format!(
                "frame {number} of {name:?} cannot be {w}x{h} and trimmed by ({offset_x}, {offset_y})"
            )));
        }
        size = size.max(Vec2::ints(w as i32, h as i32));
        let (rotated, duration_ms) = (frame.rotated, frame.duration.unwrap_or(0));
        Ok(SpriteFrame { image, x, y, width, height, offset_x, offset_y, rotated, duration_ms })
    });
    let sprite = Sprite::fitting(name, frames.collect::<Result<_, _>>()?);
    Ok(Sprite { size, ..sprite })
}

/// `hero` for `art/hero.json` and for `art/hero.aseprite.json`.
fn default_name(file: &str) -> &str {
    let strip = |name, extension| path::strip_extension(name, extension).unwrap_or(name);
    ["json", "aseprite", "ase"].into_iter().fold(path::file_name(file), strip)
}

fn not_a_sheet(sheet: &Sheet) -> Error {
    if sheet.textures.is_some() {
        asset_error("multi-texture sheets are not supported")
            .with_help("export as \"JSON (Hash)\" or \"JSON (Array)\"")
    } else if sheet.tiledversion.is_some() {
        asset_error("Tiled's JSON format is not supported").with_help("save the map as TMX")
    } else {
        asset_error("this is not a sprite sheet: it has no \"frames\"")
    }
}
