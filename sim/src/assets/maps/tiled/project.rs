//! The classes of a Tiled project. No map names its project, so it has to be looked for.

use super::{
    element::Element,
    json,
    properties::{self, Members, PropertyReader, Value},
};
use crate::order;
use crate::{
    Error, TileKind,
    assets::{asset_error, limit_error, loader::Loader, maps::settings, path},
};

/// Counting those of the classes within it, which a small file could multiply without end.
const MOST_VALUES_IN_A_CLASS: usize = 1024;
const MOST_NESTED_CLASSES: usize = 16;

/// A fault of the project is only a warning, as the map may have no use for it.
pub(super) fn property_reader(loader: &mut Loader<'_>, map_file: &str) -> PropertyReader {
    let mut reader = PropertyReader::new(map_file);
    let Some(file) = find(loader, map_file) else { return reader };
    if let Err(error) = read_classes(loader, &mut reader, &file) {
        loader.warn(error.in_file(file).within("no class has its defaults"));
        return PropertyReader::new(map_file);
    }
    reader
}

/// In the map's folder, or else in the nearest above it.
fn find(loader: &mut Loader<'_>, map_file: &str) -> Option<String> {
    let mut folder = path::folder(map_file);
    loop {
        let mut files = loader.list(folder);
        files.retain(|file| path::strip_extension(file, "tiled-project").is_some());
        order::sort_by(&mut files, Ord::cmp);
        if let [first, second, ..] = &files[..] {
            let message = format!("its classes are used, and those of {second} are not");
            let help = "keep one project in a folder";
            loader.warn(asset_error(message).in_file(first).with_help(help));
        }
        if !files.is_empty() || folder.is_empty() {
            return files.into_iter().next();
        }
        folder = path::folder(folder);
    }
}

fn read_classes(
    loader: &mut Loader<'_>,
    reader: &mut PropertyReader,
    file: &str,
) -> Result<(), Error> {
    let project = json::parse(file, &loader.read_text(file)?, "project")?;
    if let Some(types) = project.get("objectTypesFile").filter(|types| !types.is_empty()) {
        let warning = asset_error(format!("the defaults in {types} are not read")).in_file(file);
        loader.warn(
            warning.with_help("import them in the Custom Types Editor of Tiled 1.9 or later"),
        );
    }
    let classes = project.all("propertytype").filter(|class| class.get("type") == Some("class"));
    let mut waiting = Vec::from_iter(classes);
    // A class is read after those that its members are of.
    for _ in 0..MOST_NESTED_CLASSES {
        let values =
            waiting.iter().filter(|class| class.all("use").any(|it| it.text == "property"));
        let unread = order::distinct(values.map(|class| class.string("name")));
        for class in waiting.extract_if(.., |class| !mentions(class, &unread)) {
            add_class(loader, reader, class).map_err(|error| {
                class.place.mark(error.within(format!("class {:?}", class.string("name"))))
            })?;
        }
    }
    waiting.first().map_or(Ok(()), |class| {
        let name = class.string("name");
        Err(class.place.error(format!("the class {name:?} holds itself, or is nested too deep")))
    })
}

/// `classes` is sorted.
fn mentions(element: &Element, classes: &[&str]) -> bool {
    element.get("propertytype").is_some_and(|name| classes.binary_search(&name).is_ok())
        || element.children.iter().any(|child| mentions(child, classes))
}

fn add_class(
    loader: &mut Loader<'_>,
    reader: &mut PropertyReader,
    class: &Element,
) -> Result<(), Error> {
    let (name, members) = (class.string("name"), reader.read(class)?);
    if members.values().map(count).sum::<usize>() > MOST_VALUES_IN_A_CLASS {
        return Err(limit_error(format!("it has more than {MOST_VALUES_IN_A_CLASS} values")));
    }
    for used_as in ["property", "map", "layer", "object", "tile"] {
        if !class.all("use").any(|it| it.text == used_as) {
            continue;
        }
        let mut members = members.clone();
        if ["layer", "tile"].contains(&used_as) {
            // Such as the 0 that Tiled gives a new `move_cost`.
            members.retain(|member, value| {
                let warn = |error: &Error| {
                    let place = format!("a default of the class {name:?} is left out");
                    loader.warn(class.place.mark(error.clone().within(place)));
                };
                check_setting(member, value).inspect_err(warn).is_ok()
            });
        }
        reader.classes.entry((used_as.to_owned(), name.to_owned())).or_insert(members);
    }
    Ok(())
}

fn check_setting(name: &str, value: &Value) -> Result<(), Error> {
    let alone = properties::flattened(&Members::from([(name.to_owned(), value.clone())]));
    properties::depth(&alone).and(settings::apply(&mut TileKind::new(""), &alone))
}

fn count(value: &Value) -> usize {
    1 + match value {
        Value::Class(members) => members.values().map(count).sum(),
        Value::List(items) => items.iter().map(count).sum(),
        _ => 0,
    }
}
