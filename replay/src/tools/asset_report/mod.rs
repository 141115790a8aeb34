//! What the engine reads from a manifest, a sheet or a map.

mod maps;

use crate::files::AssetFolder;
use maps::{MapFolder, is_json_map, map_json, write_map};
use ratchet_sim::{AssetList, AssetSource, Assets, Clip, Error, ErrorKind, Fx, Sprite};
use serde_json::{Value, json};
use std::{
    borrow::Cow,
    fmt,
    path::Path,
    sync::atomic::{AtomicU32, Ordering},
};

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
        let bytes = folder.read(name)?;
        // A byte order mark and the zeros of UTF-16 are not graphic.
        let first = bytes.iter().copied().find(u8::is_ascii_graphic);
        // Neither UTF-8 nor UTF-16 text has a whole unit of zeros.
        let is_binary = bytes.as_chunks().0.contains(&[0, 0]);
        let extension = file.extension().unwrap_or_default().to_ascii_lowercase();
        let list = AssetList::new(folder.clone());
        let load_map = || AssetList::new(MapFolder(folder.clone())).map(MAP_NAME, name).load(None);
        let assets = match (extension.to_str(), first) {
            (Some("png"), _) => list.sprite(&name[..name.len() - 4], name).load(None),
            _ if is_binary => {
                let error = Error::new(ErrorKind::Asset, "is not a manifest, a sheet or a map");
                Err(error.in_file(file.display()))
            }
            (Some("tmx" | "tmj"), _) | (_, Some(b'<')) => load_map(),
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
        match self.0.map(MAP_NAME) {
            Ok(map) => json!({ "map": map_json(map) }),
            Err(_) => {
                json!({ "sprites": Value::from_iter(self.0.sprites().iter().map(sprite_json)) })
            }
        }
    }
}

/// Counts the files found, to tell which folder was the best guess.
struct CountingFolder(AssetFolder, AtomicU32);

impl AssetSource for CountingFolder {
    fn read(&self, path: &str) -> Result<Cow<'_, [u8]>, Error> {
        self.0.read(path).inspect(|_| _ = self.1.fetch_add(1, Ordering::Relaxed))
    }
}

/// A manifest's paths are from the assets folder, which is its own or one of those above it.
fn load_manifest(parent: &Path, name: &str) -> Result<Assets, Error> {
    let parent = parent.canonicalize().unwrap_or_else(|_| parent.to_owned());
    let mut roots: Vec<&Path> = parent.ancestors().take(4).collect();
    if parent.ends_with("sprites") && roots.len() > 1 {
        roots.swap(0, 1);
    }
    let mut furthest = (0, Ok(Assets::default()));
    for root in roots {
        let Ok(folder) = AssetFolder::open(root) else { continue };
        let source = CountingFolder(folder, AtomicU32::new(1));
        let path = parent.strip_prefix(root).unwrap_or(&parent).join(name);
        let result = AssetList::default().sprites(&path.to_string_lossy()).load(Some(&source));
        match source.1.into_inner() {
            _ if result.is_ok() => return result,
            found if found > furthest.0 => furthest = (found, result),
            _ => {}
        }
    }
    furthest.1
}

fn sprite_json(sprite: &Sprite) -> Value {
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
    })
}

fn is_trimmed(sprite: &Sprite) -> bool {
    sprite
        .frames()
        .iter()
        .any(|frame| ratchet_sim::vec2(frame.width, frame.height) != sprite.size())
}

fn number(number: Fx) -> Value {
    number.to_string().parse().unwrap_or_default()
}

impl fmt::Display for AssetReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0.map(MAP_NAME) {
            Ok(map) => write_map(f, map),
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

fn write_sprite(f: &mut fmt::Formatter<'_>, sprite: &Sprite) -> fmt::Result {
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
    sprite.clips().iter().try_for_each(|clip| write_clip(f, clip))
}

fn write_clip(f: &mut fmt::Formatter<'_>, clip: &Clip) -> fmt::Result {
    write!(f, "  clip {:?}: frames", clip.name())?;
    clip.steps().iter().try_for_each(|step| write!(f, " {}", step.frame))?;
    let duration_ms: u64 = clip.steps().iter().map(|step| u64::from(step.duration_ms)).sum();
    let times = clip.repeat().map_or("for ever".into(), |times| counted(times as usize, "time"));
    writeln!(f, " in {duration_ms} ms, {times}")
}
