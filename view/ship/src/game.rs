//! The game to ship: its settings in Cargo.toml, and a guess at those that it leaves out.

use crate::{
    error::{Error, Result},
    icon::Icon,
    metadata::{Metadata, Package, Target, VIEWER},
    notices,
};
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};
use std::{env, fs, path::PathBuf};

const TABLE: &str = "package.metadata.ratchet";

pub(crate) struct Game {
    /// What its files are named after.
    pub(crate) name: String,
    pub(crate) title: String,
    pub(crate) icon: Icon,
    /// Which of the program's games it is, if the program has several.
    pub(crate) chosen: Option<String>,
    /// Texts to add to the licence notices.
    pub(crate) credits: Vec<String>,
    /// Whether its web page trades speed for size.
    pub(crate) small_page: bool,
    pub(crate) binary: String,
    pub(crate) features: Vec<String>,
    pub(crate) package: Package,
    pub(crate) workspace: PathBuf,
}

impl Game {
    pub(crate) fn find(package: Option<&str>, game: Option<&str>) -> Result<Self> {
        let members = Metadata::of_members()?;
        let package = choose_package(&members.packages, package)?;
        let mut settings = Settings::new(package, TABLE.into(), &package.metadata["ratchet"])?;
        let binary = choose_binary(package, settings.take("bin")?)?;
        let mut features: Vec<String> = settings.take("features")?.unwrap_or_default();
        features.extend(binary.required_features.iter().cloned());
        let credits: Vec<PathBuf> = settings.take("credits")?.unwrap_or_default();
        let small_page = settings.take("small_page")?.unwrap_or(false);
        let (mut title, mut icon) = settings.take_title_and_icon()?;
        let games: Map<String, Value> = settings.take("games")?.unwrap_or_default();
        let usual = settings.take("game")?;
        settings.finish()?;

        let chosen = choose_game(package, &games, game.map(str::to_owned).or(usual))?;
        if let Some(name) = &chosen {
            let mut own = Settings::new(package, format!("{TABLE}.games.{name}"), &games[name])?;
            let (own_title, own_icon) = own.take_title_and_icon()?;
            own.finish()?;
            (title, icon) = (own_title.or(title), own_icon.or(icon));
        }
        let name = chosen.clone().unwrap_or_else(|| package.name.clone());
        let folder = package.folder();
        Ok(Self {
            title: title.unwrap_or_else(|| title_case(&name)),
            name: file_name(&name),
            icon: icon
                .map_or_else(|| Ok(Icon::ratchet()), |path| Icon::open(&folder.join(path)))?,
            chosen,
            credits: credits
                .iter()
                .map(|path| notices::read(&folder.join(path)))
                .collect::<Result<_>>()?,
            small_page,
            binary: binary.name.clone(),
            features,
            package: package.clone(),
            workspace: members.workspace_root.clone(),
        })
    }
}

/// A table of Cargo.toml. Its keys are taken one by one, so that an error can name the key.
struct Settings<'a> {
    package: &'a Package,
    name: String,
    rest: Map<String, Value>,
    known: Vec<&'static str>,
}

impl<'a> Settings<'a> {
    fn new(package: &'a Package, name: String, table: &Value) -> Result<Self> {
        let rest = match table {
            Value::Null => Map::new(),
            Value::Object(table) => table.clone(),
            _ => return Err(manifest_error(package, format!("{name} is not a table"))),
        };
        Ok(Self { package, name, rest, known: Vec::new() })
    }

    fn take<T: DeserializeOwned>(&mut self, key: &'static str) -> Result<Option<T>> {
        self.known.push(key);
        let value = self.rest.remove(key).map(serde_json::from_value).transpose();
        value.map_err(|cause| self.error(key, &cause.to_string()))
    }

    fn take_title_and_icon(&mut self) -> Result<(Option<String>, Option<PathBuf>)> {
        match self.take::<String>("title")? {
            Some(title) if title.trim().is_empty() || title.contains(char::is_control) => {
                Err(self.error("title", "a title is one line, and not empty"))
            }
            title => Ok((title, self.take("icon")?)),
        }
    }

    fn finish(self) -> Result<()> {
        self.rest.keys().next().map_or(Ok(()), |key| {
            let help = format!("the settings are {}", self.known.join(", "));
            Err(self.error(key, "there is no such setting").with_help(help))
        })
    }

    fn error(&self, key: &str, cause: &str) -> Error {
        manifest_error(self.package, format!("{}.{key}: {cause}", self.name))
    }
}

fn manifest_error(package: &Package, cause: String) -> Error {
    Error::in_file(&package.manifest_path, cause)
}

fn choose_package<'a>(members: &'a [Package], name: Option<&str>) -> Result<&'a Package> {
    let has_window = |package: &&Package| {
        let uses_viewer = package.dependencies.iter().any(|used| used.name == VIEWER);
        !package.metadata["ratchet"].is_null() || uses_viewer && package.binaries().count() > 0
    };
    let candidates: Vec<_> = members.iter().filter(has_window).collect();
    let names = list(candidates.iter().map(|package| &package.name));
    if candidates.is_empty() {
        return Err(Error::new("no package in this workspace has a game with a window")
            .with_help("run this in a game's folder: one with a binary that uses ratchet-view"));
    }
    if let Some(name) = name {
        return candidates.into_iter().find(|package| package.name == name).ok_or_else(|| {
            Error::new(format!("no package called \"{name}\" has a game with a window"))
                .with_help(format!("these have: {names}"))
        });
    }
    let here = env::current_dir().unwrap_or_default();
    let around = candidates.iter().filter(|package| here.starts_with(package.folder()));
    let nearest = around.max_by_key(|package| package.folder().components().count()).copied();
    let configured = candidates.iter().filter(|package| !package.metadata["ratchet"].is_null());
    nearest.or(only(candidates.iter().copied())).or(only(configured.copied())).ok_or_else(|| {
        Error::new(format!("several packages have a game with a window: {names}"))
            .with_help("choose one with --package")
    })
}

fn choose_binary(package: &Package, name: Option<String>) -> Result<&Target> {
    let opens_window = |binary: &&Target| {
        fs::read_to_string(&binary.src_path).is_ok_and(|source| source.contains("ratchet_view::"))
    };
    let found = match &name {
        Some(name) => package.binaries().find(|binary| binary.name == *name),
        None => only(package.binaries().filter(opens_window)).or(only(package.binaries())),
    };
    found.ok_or_else(|| {
        let cause = match name {
            Some(name) => format!("{TABLE}.bin: there is no binary called \"{name}\""),
            None => "it is not clear which binary opens the game's window".into(),
        };
        let names = list(package.binaries().map(|binary| &binary.name));
        manifest_error(package, cause)
            .with_help(format!("under [{TABLE}], set `bin` to one of: {names}"))
    })
}

/// Only the program knows its games, and it may not run here. So a name must be in Cargo.toml,
/// or a slip would ship a program that cannot start.
fn choose_game(
    package: &Package,
    games: &Map<String, Value>,
    name: Option<String>,
) -> Result<Option<String>> {
    let cause = match name {
        Some(name) if games.contains_key(&name) => return Ok(Some(name)),
        Some(name) if games.is_empty() && name == package.name => return Ok(None),
        None if games.len() <= 1 => return Ok(games.keys().next().cloned()),
        Some(name) => format!("there is no [{TABLE}.games.{name}]"),
        None => "the program has several games".into(),
    };
    Err(manifest_error(package, cause).with_help(match games.len() {
        0 => "add that table, or leave the name out if the program has one game".into(),
        _ => format!("name one of: {}", list(games.keys())),
    }))
}

fn only<T>(mut items: impl Iterator<Item = T>) -> Option<T> {
    items.next().filter(|_| items.next().is_none())
}

fn list<'a>(names: impl Iterator<Item = &'a String>) -> String {
    names.map(String::as_str).collect::<Vec<_>>().join(", ")
}

/// `space-rocks` gives `Space Rocks`.
fn title_case(name: &str) -> String {
    let capitalise = |word: &str| {
        let mut letters = word.chars();
        Some(letters.next()?.to_uppercase().chain(letters).collect::<String>())
    };
    name.split(['-', '_']).filter_map(capitalise).collect::<Vec<_>>().join(" ")
}

/// The text without what some system forbids in a file's name.
pub(crate) fn file_name(text: &str) -> String {
    let allowed = text.replace(['/', '\\', ':', '*', '?', '"', '<', '>', '|'], "");
    match allowed.trim_matches(['.', ' ']) {
        "" => "game".into(),
        name => name.into(),
    }
}
