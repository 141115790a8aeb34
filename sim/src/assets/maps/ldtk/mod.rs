//! LDtk's projects. Each level is a map.

mod entities;
mod fields;
mod int_grid;
mod level;
mod schema;
mod tags;
mod tiles;

use crate::{
    Error,
    assets::{asset_error, json, loader::Loader, path},
};
use schema::{Definitions, Level, Project, TilesetDefinition};
use std::collections::BTreeMap;

/// A level, with the name of its map and the file that it is in.
struct NamedLevel {
    name: String,
    file: String,
    level: Level,
}

struct Reader<'a, 'b> {
    loader: &'a mut Loader<'b>,
    /// The project's. Paths are from its folder, even in the file of a level.
    file: &'a str,
    definitions: &'a Definitions,
    /// By the unique id of a level or an entity: the name of its map, and the entity's number there.
    targets: BTreeMap<&'a str, (&'a str, i32)>,
}

pub(super) fn load(
    loader: &mut Loader<'_>,
    name: &str,
    file: &str,
    text: &str,
) -> Result<(), Error> {
    if path::strip_extension(file, "ldtkl").is_some() {
        let error = asset_error("this is one level of an LDtk project");
        return Err(error.with_help("name the project's .ldtk file, which brings all its levels"));
    }
    let project: Project = parse(text)?;
    let worlds = project.worlds.into_iter();
    let worlds = worlds.map(|world| (format!("{name}/{}", world.identifier), world.levels));
    let mut levels = Vec::new();
    for (prefix, members) in [(name.to_owned(), project.levels)].into_iter().chain(worlds) {
        for level in members {
            let name = format!("{prefix}/{}", level.identifier);
            let (file, level) = whole_level(loader, file, level)?;
            levels.push(NamedLevel { name, file, level });
        }
    }
    if levels.is_empty() {
        return Err(asset_error("the project has no levels"));
    }

    let mut reader = Reader { loader, file, definitions: &project.defs, targets: targets(&levels) };
    for (index, named) in levels.iter().enumerate() {
        let map = reader.level(&named.level).map_err(|error| {
            error.within(format!("level {:?}", named.level.identifier)).in_file(&named.file)
        })?;
        if index == 0 {
            reader.loader.add_map(name, map.clone())?;
        }
        reader.loader.add_map(&named.name, map)?;
    }
    let names = levels.into_iter().map(|level| level.name).collect();
    loader.library.levels.insert(name.to_owned(), names);
    Ok(())
}

fn parse<T: serde::de::DeserializeOwned>(text: &str) -> Result<T, Error> {
    json::parse(text).map_err(|error| match error.message().starts_with("missing field") {
        true => {
            error.with_help("if it is from before LDtk 1.0, open it in a later one and save it")
        }
        false => error,
    })
}

/// A level that is saved separately has only its heading in the project.
fn whole_level(loader: &Loader<'_>, file: &str, level: Level) -> Result<(String, Level), Error> {
    let (None, Some(written)) = (&level.layer_instances, &level.external_rel_path) else {
        return Ok((file.to_owned(), level));
    };
    let paths = path::candidates(file, written);
    let own_file =
        loader.find(&paths).map_err(|error| error.within(format!("a level of {file}")))?;
    let level = parse(&loader.read_text(own_file)?).map_err(|error| error.in_file(own_file))?;
    Ok((own_file.to_owned(), level))
}

fn targets(levels: &[NamedLevel]) -> BTreeMap<&str, (&str, i32)> {
    let mut targets = BTreeMap::new();
    for NamedLevel { name, level, .. } in levels {
        targets.insert(level.iid.as_str(), (name.as_str(), 0));
        targets.extend(level.entities().map(|(id, _, entity)| (&*entity.iid, (name.as_str(), id))));
    }
    targets.remove("");
    targets
}

impl<'a> Reader<'a, '_> {
    /// A tileset and its image. LDtk's own icons have no file, and give `None`.
    fn tileset(&mut self, uid: i64) -> Result<Option<(&'a TilesetDefinition, usize)>, Error> {
        let tileset = self.definitions.tilesets.iter().find(|tileset| tileset.uid == uid);
        let tileset = tileset.ok_or_else(|| asset_error(format!("there is no tileset {uid}")))?;
        let Some(written) = &tileset.rel_path else { return Ok(None) };
        let image = self.loader.image_named_in(self.file, written, None)?;
        if let Some(warning) = self.loader.size_warning(image, (tileset.px_wid, tileset.px_hei)) {
            self.loader.warn(warning.within(format!("tileset {:?}", tileset.identifier)));
        }
        Ok(Some((tileset, image)))
    }
}
