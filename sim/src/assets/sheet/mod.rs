//! JSON sprite sheets, as Aseprite and TexturePacker export them.

mod format;
mod labels;
mod numbering;
mod strips;

use super::{
    Sprite, SpriteFrame, asset_error,
    image::MOST_PIXELS_A_SIDE,
    json,
    loader::{Loader, check_count},
    path,
    slices::slices_of,
    tags::clips_of,
};
use crate::order;
use crate::{Error, Vec2};
use format::{Atlas, Frame, Frames, Hints, Meta, Region, Sheet, Size, Texture};
use std::collections::BTreeMap;
use strips::Export;

/// Frames, each with the index of the image that holds it.
type Placed<'a> = Vec<(&'a Frame, usize)>;

impl Loader<'_> {
    /// An Aseprite sheet is one sprite. Each frame of a TexturePacker sheet is a sprite of its own.
    pub fn load_sheet(&mut self, name: Option<&str>, file: &str, text: &str) -> Result<(), Error> {
        let mut sheet: Sheet = json::parse(text)?;
        let Some(Frames(mut frames)) = sheet.frames.take() else {
            return self.load_atlas(name, file, text, &sheet);
        };
        check_count(frames.len(), "frames")?;
        let meta = &sheet.meta;
        let image = self.sheet_image(file, meta.image.as_deref(), meta.size, true)?;

        let is_timed = frames.iter().all(|frame| frame.duration.is_some());
        if is_timed || meta.app.contains("aseprite") || !meta.frame_tags.is_empty() {
            let (name, hints) = (name.unwrap_or(default_name(file)), json::parse(text));
            self.load_animation(name, file, &mut frames, image, meta, &hints.unwrap_or_default())
        } else {
            self.unpack(name, file, frames.iter().map(|frame| (frame, image)).collect(), &sheet)
        }
    }

    fn load_animation(
        &mut self,
        name: &str,
        file: &str,
        frames: &mut [Frame],
        image: usize,
        meta: &Meta,
        hints: &Hints,
    ) -> Result<(), Error> {
        let mut warnings = Vec::new();
        let export = Export::new(frames, meta, hints);
        let (is_grid, strips) = (export.is_grid, export.strips(&mut warnings)?);
        let slices = hints.slices().map_err(|error| asset_error(error.to_string()));
        for frame in &mut *frames {
            strip_inner_padding(frame);
            if is_grid {
                frame.sprite_source_size = None;
            }
        }
        let mut keys = slices.iter().flatten().flat_map(|(_, keys)| keys);
        if strips[0].is_guessed && keys.any(|key| key.frame > 0) {
            warnings.push(
                asset_error("a slice moves, and it is unclear which of the frames it counts")
                    .with_help("export each file to a sheet of its own, with the default names"),
            );
        }
        for strip in strips {
            let name = strip.layer.map_or(name.to_owned(), |layer| format!("{name}/{layer}"));
            let placed = strip.places.iter().map(|&place| (&frames[place], image));
            let mut sprite = sprite_of(&name, placed)?;
            sprite.clips = clips_of(&strip.tags, &sprite.frames, &strip.numbers)?;
            match slices.clone().and_then(|slices| slices_of(slices, &strip.numbers)) {
                Ok(slices) => sprite.slices = slices,
                Err(error) => warnings.push(error.within("the slices are left out")),
            }
            self.add_sprite(sprite)?;
        }
        warnings.into_iter().for_each(|warning| self.warn(warning.in_file(file)));
        Ok(())
    }

    fn load_atlas(
        &mut self,
        name: Option<&str>,
        file: &str,
        text: &str,
        sheet: &Sheet,
    ) -> Result<(), Error> {
        if sheet.tiledversion.is_some() {
            return Err(asset_error("this is a file of Tiled's, not a sprite sheet")
                .with_help("declare a map with `AssetList::map`"));
        } else if sheet.textures.is_none() {
            return Err(asset_error("this is not a sprite sheet: it has no \"frames\""));
        }
        let Atlas { textures } = json::parse(text)?;
        let mut placed = Vec::new();
        for Texture { image, size, frames } in &textures {
            let image = self.sheet_image(file, image.as_deref(), *size, textures.len() == 1)?;
            placed.extend(frames.0.iter().map(|frame| (frame, image)));
        }
        check_count(placed.len(), "frames")?;
        self.unpack(name, file, placed, sheet)
    }

    /// Makes a sprite of each frame, and one of the sheet's animation of this name.
    fn unpack(
        &mut self,
        name: Option<&str>,
        file: &str,
        placed: Placed<'_>,
        sheet: &Sheet,
    ) -> Result<(), Error> {
        if self.unpacked_sheets.insert(file.to_owned()) {
            for &(frame, image) in &placed {
                let name = path::strip_extension(&frame.filename, "png").unwrap_or(&frame.filename);
                if name.is_empty() {
                    return Err(asset_error("a frame has no \"filename\""));
                }
                self.add_sprite(sprite_of(&name.replace('\\', "/"), [(frame, image)])?)?;
            }
        }
        let Some((name, steps)) = name.and_then(|name| sheet.animations.get_key_value(name)) else {
            return Ok(());
        };
        let by_name: BTreeMap<_, _> = order::tree_of(placed.iter().map(|it| (&it.0.filename, *it)));
        let steps = steps.iter().map(|step| {
            let lacking = || asset_error(format!("the animation {name:?} has no frame {step:?}"));
            by_name.get(step).copied().ok_or_else(lacking)
        });
        self.add_sprite(sprite_of(name, steps.collect::<Result<Placed<'_>, _>>()?)?)
    }

    /// The written path is often stale or from another machine, so a sheet with only one image is
    /// also tried under its own name.
    fn sheet_image(
        &mut self,
        file: &str,
        written: Option<&str>,
        size: Option<Size>,
        is_only: bool,
    ) -> Result<usize, Error> {
        let mut paths = written.map_or(Vec::new(), |image| path::candidates(file, image));
        if is_only {
            let stem = path::strip_extension(file, "json").unwrap_or(file);
            paths.push(format!("{stem}.png"));
            paths.extend(path::candidates(file, &format!("{}.png", default_name(file))));
        } else if paths.is_empty() {
            return Err(asset_error("one of the textures has no \"image\""));
        }
        let within = |error: Error| error.within(format!("the image of {file}"));
        let found = self.find(&paths).map_err(within)?;
        let index = self.image(found, None).map_err(within)?;
        let image = &self.library.images[index];
        match size {
            Some(Size { w, h }) if (w, h) != image.size() => {
                Err(asset_error(format!("the sheet is for an image of {w}x{h}, not {image:?}"))
                    .with_help("export the sheet and its image again, together"))
            }
            _ => Ok(index),
        }
    }
}

/// Aseprite counts its inner padding in `frame`, and not in `spriteSourceSize`.
fn strip_inner_padding(frame: &mut Frame) {
    let (Region { x, y, w, h }, Some(kept)) = (frame.frame, frame.sprite_source_size) else {
        return;
    };
    let extra = w.saturating_sub(kept.w);
    let is_even = extra % 2 == 0 && h.checked_sub(kept.h) == Some(extra);
    if is_even && extra > 0 && kept.w.min(kept.h) > 0 && frame.source_size.is_some() {
        let [x, y] = [x, y].map(|edge| edge.saturating_add(extra / 2));
        frame.frame = Region { x, y, ..kept };
    }
}

fn sprite_of<'a>(
    name: &str,
    frames: impl IntoIterator<Item = (&'a Frame, usize)>,
) -> Result<Sprite, Error> {
    let mut size = Vec2::ZERO;
    let frames = frames.into_iter().enumerate().map(|(number, (frame, image))| {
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
    let frames = frames.collect::<Result<_, _>>()?;
    Ok(Sprite::new(name, size, frames))
}

/// `hero` for `art/hero.json`, `art/hero.aseprite` and `art/hero.aseprite.json`.
pub(super) fn default_name(file: &str) -> &str {
    let strip = |name, extension| path::strip_extension(name, extension).unwrap_or(name);
    ["json", "aseprite", "ase"].into_iter().fold(path::file_name(file), strip)
}
