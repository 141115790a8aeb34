//! Custom properties, and the defaults that classes give them.

use super::element::{Element, Place, color};
use crate::{
    Error, Fx, Properties,
    assets::{
        asset_error,
        loader::Loader,
        maps::settings::{self, meant_by},
        path,
    },
};
use std::collections::BTreeMap;

/// The type of a class's member in JSON, which only the class knows.
pub(super) const UNSTATED: &str = "unstated";

pub(super) type Members = BTreeMap<String, Value>;

/// All but lists and classes are kept as text, which keeps every digit.
#[derive(Clone)]
pub(super) enum Value {
    Text(String),
    Color(String),
    File(String),
    Class(Members),
    List(Vec<Value>),
}

pub(super) struct PropertyReader {
    /// Paths are from this file's folder.
    map_file: String,
    /// Each class's defaults, by what it is used as and by its name.
    pub classes: BTreeMap<(String, String), Members>,
    /// The first value of a class that `classes` lacks.
    pub unknown_class: Option<(String, Place)>,
}

impl PropertyReader {
    pub fn new(map_file: &str) -> Self {
        Self { map_file: map_file.to_owned(), classes: BTreeMap::new(), unknown_class: None }
    }

    pub fn class(&self, used_as: &str, name: &str) -> Option<&Members> {
        self.classes.get(&(used_as.to_owned(), name.to_owned()))
    }

    /// What a `tile`, a `layer`, an `object` or a `map` of this class has unless it says otherwise.
    pub fn defaults(&self, used_as: &str, name: &str) -> Properties {
        self.class(used_as, name).map(flattened).unwrap_or_default()
    }

    /// Those that the element sets itself.
    pub fn read(&mut self, owner: &Element) -> Result<Members, Error> {
        self.read_over(Members::new(), owner)
    }

    fn read_over(&mut self, mut members: Members, owner: &Element) -> Result<Members, Error> {
        for property in owner.items("properties", "property") {
            let name = property.require("name")?;
            let value = self.value(property, members.remove(name))?;
            members.insert(name.to_owned(), value);
        }
        Ok(members)
    }

    fn value(&mut self, property: &Element, default: Option<Value>) -> Result<Value, Error> {
        let text = property.get("value").unwrap_or(&property.text);
        let kind = match (property.string("type"), &default) {
            (UNSTATED, Some(Value::File(_))) => "file",
            (UNSTATED, Some(Value::Color(_))) => "color",
            // Left as it is, its alpha would be taken for red.
            (UNSTATED, None) if text.len() == 9 && text.starts_with('#') => {
                color(text).map_or("string", |_| "color")
            }
            (kind, _) => kind,
        };
        let plain = |is_valid: bool| is_valid.then(|| Value::Text(text.to_owned()));
        let value = match kind {
            "class" => Some(self.class_value(property, default)?),
            "list" => {
                let items = property.all("item").map(|item| self.value(item, None));
                Some(Value::List(items.collect::<Result<_, _>>()?))
            }
            "bool" => plain(text.parse::<bool>().is_ok()),
            "int" | "object" => plain(text.parse::<i64>().is_ok()),
            "float" => plain(text.parse::<Fx>().is_ok()),
            "color" if text.is_empty() => Some(Value::Color(String::new())),
            "color" => color(text).map(|color| Value::Color(color.to_string())),
            "file" => Some(Value::File(path::rebase(text, property.place.file(), &self.map_file))),
            _ => plain(true),
        };
        value.ok_or_else(|| property.bad_value("value", &format!("of type {kind}")))
    }

    /// A file has only the members that differ from their defaults.
    fn class_value(&mut self, property: &Element, default: Option<Value>) -> Result<Value, Error> {
        let name = property.string("propertytype");
        let defaults = match default {
            Some(Value::Class(members)) => Some(members),
            _ => self.class("property", name).cloned(),
        };
        if defaults.is_none() && !name.is_empty() {
            self.unknown_class.get_or_insert_with(|| (name.to_owned(), property.place.clone()));
        }
        self.read_over(defaults.unwrap_or_default(), property).map(Value::Class)
    }
}

pub(super) fn flattened(members: &Members) -> Properties {
    let mut properties = Properties::default();
    add(&mut properties, members);
    properties
}

/// Adds to `properties`, replacing those of the same name.
pub(super) fn add(properties: &mut Properties, members: &Members) {
    members.iter().for_each(|(name, value)| add_value(properties, name.clone(), value));
}

fn add_value(properties: &mut Properties, name: String, value: &Value) {
    match value {
        Value::Class(members) => {
            for (member, value) in members {
                add_value(properties, format!("{name}.{member}"), value);
            }
        }
        Value::List(items) => {
            // Or the end of a longer list that this one replaces would stay.
            let old_items =
                properties.0.extract_if(format!("{name}.0")..format!("{name}.:"), |_, _| true);
            old_items.for_each(drop);
            for (index, item) in items.iter().enumerate() {
                add_value(properties, format!("{name}.{index}"), item);
            }
        }
        Value::Text(text) | Value::Color(text) | Value::File(text) => {
            properties.0.insert(name, text.clone());
        }
    }
}

pub(super) fn depth(properties: &Properties) -> Result<i16, Error> {
    Ok(settings::read(properties, "depth", "from -32768 to 32767")?.unwrap_or(0))
}

/// Warns of each property that looks like one of `settings`, and so would be ignored in silence.
pub(super) fn check_spelling(
    loader: &mut Loader<'_>,
    properties: &Properties,
    settings: &[&str],
    locate: impl Fn(Error) -> Error,
) {
    for (name, _) in properties.iter() {
        let meant = meant_by(name, settings).filter(|meant| properties.text(meant).is_none());
        if let Some(meant) = meant {
            let message = format!("the engine does not read the property {name:?}, only {meant:?}");
            let help = format!("if that was meant, rename it to {meant:?}");
            loader.warn(locate(asset_error(message).with_help(help)));
        }
    }
}
