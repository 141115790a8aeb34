//! Tiled's maps, tilesets, templates and projects.
//!
//! `xml` and `json` both give a tree of TMX's elements, so the rest knows one format alone.

mod convex;
mod element;
mod json;
mod kinds;
mod layer_data;
mod layers;
mod objects;
mod project;
mod properties;
mod shapes;
mod tilesets;
mod xml;

use crate::{
    Error,
    assets::{loader::Loader, path},
};
use element::Element;
use objects::Template;
use properties::PropertyReader;
use std::{collections::BTreeMap, rc::Rc};
use tilesets::Tileset;

/// Reads one map, and each file that it names once.
struct Reader<'a, 'b> {
    loader: &'a mut Loader<'b>,
    properties: PropertyReader,
    tilesets: BTreeMap<String, Rc<Tileset>>,
    templates: BTreeMap<String, Rc<Template>>,
}

pub(super) fn load(
    loader: &mut Loader<'_>,
    name: &str,
    file: &str,
    text: &str,
) -> Result<(), Error> {
    let root = parse(file, text, "map")?;
    let properties = project::property_reader(loader, file);
    let (tilesets, templates) = Default::default();
    let map = layers::read_map(Reader { loader, properties, tilesets, templates }, &root)?;
    loader.add_map(name, map)
}

/// The content tells the format. The extension only chooses the error for a file that has neither.
fn parse(file: &str, text: &str, root: &str) -> Result<Element, Error> {
    let is_json = match text.trim_start().chars().next() {
        Some('<') => false,
        Some('{') => true,
        _ => {
            ["json", "tmj", "tsj", "tj"].iter().any(|it| path::strip_extension(file, it).is_some())
        }
    };
    let parse = if is_json { json::parse } else { xml::parse };
    parse(file, text, root).map_err(|error| error.in_file(file))
}

impl Reader<'_, '_> {
    /// The path of the tileset or template that an element names.
    fn find(&self, element: &Element, written: &str, root: &str) -> Result<String, Error> {
        let paths = path::candidates(element.place.file(), written);
        let within = |error: Error| error.within(format!("a {root} of {}", element.place.file()));
        self.loader.find(&paths).map(str::to_owned).map_err(within)
    }

    fn parse_file(&self, file: &str, root: &str) -> Result<Element, Error> {
        parse(file, &self.loader.read_text(file)?, root)
    }
}
