//! Sprites: finding a manifest's folder, and showing what was read.

use super::{counted, number};
use crate::files::AssetFolder;
use ratchet_sim::{AssetList, AssetSource, Assets, Clip, Error, Slice, Sprite};
use serde_json::{Value, json};
use std::{
    borrow::Cow,
    fmt,
    path::Path,
    sync::atomic::{AtomicU32, Ordering},
};

/// Counts the files found, to tell which folder was the best guess.
struct CountingFolder(AssetFolder, AtomicU32);

impl AssetSource for CountingFolder {
    fn read(&self, path: &str) -> Result<Cow<'_, [u8]>, Error> {
        self.0.read(path).inspect(|_| _ = self.1.fetch_add(1, Ordering::Relaxed))
    }

    fn list(&self, folder: &str) -> Vec<String> {
        self.0.list(folder)
    }
}

/// A manifest's paths are from the assets folder, which is its own or one of those above it.
pub fn load_manifest(parent: &Path, name: &str) -> Result<Assets, Error> {
    let parent = parent.canonicalize().unwrap_or_else(|_| parent.to_owned());
    let mut roots: Vec<&Path> = parent.ancestors().take(4).collect();
    if parent.ends_with("sprites") && roots.len() > 1 {
        roots.swap(0, 1);
    }
    let mut furthest = ((0, false), Ok(Assets::default()));
    for root in roots {
        let Ok(folder) = AssetFolder::open(root) else { continue };
        let source = CountingFolder(folder, AtomicU32::new(1));
        let path = parent.strip_prefix(root).unwrap_or(&parent).join(name);
        let result = AssetList::default().sprites(&path.to_string_lossy()).load(Some(&source));
        let Err(error) = &result else { return result };
        // A missing file has help only if one with nearly its name is there.
        let progress = (source.1.into_inner(), error.help().is_some());
        if progress > furthest.0 {
            furthest = (progress, result);
        }
    }
    furthest.1
}

pub fn sprite_json(sprite: &Sprite) -> Value {
    let frames = sprite.frames();
    let clips = sprite.clips().iter().map(|clip| {
        json!({
            "name": clip.name(),
            "frames": Value::from_iter(clip.steps().iter().map(|step| step.frame)),
            "durations_ms": Value::from_iter(clip.steps().iter().map(|step| step.duration_ms)),
            "repeat": clip.repeat(),
        })
    });
    json!({
        "name": sprite.name(),
        "frames": frames.len(),
        "width": number(sprite.size().x),
        "height": number(sprite.size().y),
        "rotated": frames.iter().any(|frame| frame.rotated),
        "trimmed": is_trimmed(sprite),
        "clips": Value::from_iter(clips),
        "slices": Value::from_iter(sprite.slices().iter().map(|it| slice_json(it, frames.len()))),
    })
}

/// `frames` has one entry for each frame, which is null where the slice is absent.
fn slice_json(slice: &Slice, frame_count: usize) -> Value {
    let frames = (0..frame_count as u32).map(|frame| {
        slice.bounds(frame).map(|bounds| {
            json!({
                "x": number(bounds.min.x),
                "y": number(bounds.min.y),
                "width": number(bounds.size().x),
                "height": number(bounds.size().y),
                "pivot": slice.pivot(frame).map(|pivot| [number(pivot.x), number(pivot.y)]),
            })
        })
    });
    json!({ "name": slice.name(), "frames": Value::from_iter(frames) })
}

fn is_trimmed(sprite: &Sprite) -> bool {
    sprite
        .frames()
        .iter()
        .any(|frame| ratchet_sim::vec2(frame.width, frame.height) != sprite.size())
}

pub fn write_sprite(f: &mut fmt::Formatter<'_>, sprite: &Sprite) -> fmt::Result {
    let (name, size) = (sprite.name(), sprite.size());
    write!(
        f,
        "sprite {name:?}: {} of {}x{}",
        counted(sprite.frames().len(), "frame"),
        size.x,
        size.y
    )?;
    if is_trimmed(sprite) {
        f.write_str(", trimmed")?;
    }
    if sprite.frames().iter().any(|frame| frame.rotated) {
        f.write_str(", rotated")?;
    }
    writeln!(f, ", {}", counted(sprite.clips().len(), "clip"))?;
    sprite.clips().iter().try_for_each(|clip| write_clip(f, clip))?;
    sprite.slices().iter().try_for_each(|slice| write_slice(f, slice, sprite.frames().len()))
}

fn write_clip(f: &mut fmt::Formatter<'_>, clip: &Clip) -> fmt::Result {
    write!(f, "  clip {:?}: frames", clip.name())?;
    clip.steps().iter().try_for_each(|step| write!(f, " {}", step.frame))?;
    let duration_ms: u64 = clip.steps().iter().map(|step| u64::from(step.duration_ms)).sum();
    let times = clip.repeat().map_or("for ever".into(), |times| counted(times as usize, "time"));
    writeln!(f, " in {duration_ms} ms, {times}")
}

/// A line for each run of frames in which it stays the same.
fn write_slice(f: &mut fmt::Formatter<'_>, slice: &Slice, frame_count: usize) -> fmt::Result {
    let place = |frame: u32| (slice.bounds(frame), slice.pivot(frame));
    let frames = Vec::from_iter(0..frame_count as u32);
    for run in frames.chunk_by(|&a, &b| place(a) == place(b)) {
        let (Some(bounds), pivot) = place(run[0]) else { continue };
        let frames = match run {
            [first, .., last] => format!("frames {first} to {last}"),
            _ => format!("frame {}", run[0]),
        };
        let (name, size) = (slice.name(), bounds.size());
        let pivot = pivot.map_or(String::new(), |pivot| format!(", pivot {pivot}"));
        writeln!(
            f,
            "  slice {name:?}: {}x{} at {}{pivot} in {frames}",
            size.x, size.y, bounds.min
        )?;
    }
    Ok(())
}
