//! One XML element's attributes, and the checks on their values.

use crate::{Error, Fx, assets::asset_error};
use quick_xml::{escape::escape, events::BytesStart};
use std::{collections::BTreeMap, fmt::Write, str::FromStr};

const DECIMALS: [&str; 13] = [
    "x",
    "y",
    "width",
    "height",
    "rotation",
    "opacity",
    "probability",
    "offsetx",
    "offsety",
    "parallaxx",
    "parallaxy",
    "parallaxoriginx",
    "parallaxoriginy",
];
const COUNTS: [&str; 11] = [
    "id",
    "gid",
    "firstgid",
    "tileid",
    "duration",
    "tilewidth",
    "tileheight",
    "tilecount",
    "columns",
    "margin",
    "spacing",
];

pub(super) struct Element {
    pub name: String,
    attributes: BTreeMap<String, String>,
}

impl Element {
    pub fn new(start: &BytesStart<'_>) -> Result<Self, Error> {
        let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
        let name = text(start.local_name().as_ref());
        let damaged = |cause: String| asset_error(format!("<{name}> is damaged: {cause}"));
        let mut attributes = BTreeMap::new();
        // The library's own search for a repeated name is quadratic.
        for attribute in start.attributes().with_checks(false) {
            let attribute = attribute.map_err(|error| damaged(error.to_string()))?;
            let value = attribute.unescape_value().map_err(|error| damaged(error.to_string()))?;
            let key = text(attribute.key.local_name().as_ref());
            if attributes.insert(key.clone(), value.into_owned()).is_some() {
                return Err(damaged(format!("it has {key} twice")));
            }
        }
        Ok(Self { name, attributes })
    }

    pub fn get(&self, key: &str) -> Option<&str> {
        self.attributes.get(key).map(String::as_str)
    }

    pub fn set(&mut self, key: &str, value: impl ToString) {
        self.attributes.insert(key.to_owned(), value.to_string());
    }

    pub fn remove(&mut self, key: &str) -> Option<String> {
        self.attributes.remove(key)
    }

    pub fn require(&self, key: &str) -> Result<&str, Error> {
        self.get(key).ok_or_else(|| asset_error(format!("<{}> has no {key}", self.name)))
    }

    pub fn whole<T: FromStr>(&self, key: &str) -> Result<T, Error> {
        self.require(key)?.parse().map_err(|_| self.bad_value(key, "a whole number in range"))
    }

    pub fn bad_value(&self, key: &str, expected: &str) -> Error {
        let value: String = self.get(key).unwrap_or_default().chars().take(40).collect();
        asset_error(format!("<{}> has {key}={value:?}, which is not {expected}", self.name))
    }

    /// The `tiled` crate would refuse most of these too, but without a file or a line.
    pub fn check_numbers(&self) -> Result<(), Error> {
        let is_decimal = |text: &str| text.parse::<Fx>().is_ok();
        let is_point =
            |text: &str| text.split_once(',').is_some_and(|(x, y)| is_decimal(x) && is_decimal(y));
        for (key, value) in &self.attributes {
            if COUNTS.contains(&key.as_str()) {
                self.whole::<u32>(key)?;
            } else if DECIMALS.contains(&key.as_str()) && !is_decimal(value) {
                return Err(self.bad_value(key, "a number in range"));
            } else if key == "points" && !value.split(' ').all(is_point) {
                return Err(self.bad_value(key, "a list of points such as \"0,0 16,8\""));
            }
        }
        Ok(())
    }

    /// Turns a property into a string, which keeps every digit and allows an unset colour.
    pub fn simplify_property(&mut self) -> Result<(), Error> {
        let kind = self.get("type").unwrap_or("string").to_owned();
        let value = self.get("value").unwrap_or_default().to_owned();
        let is_valid = match kind.as_str() {
            "class" | "list" => return Ok(()),
            "bool" => value.parse::<bool>().is_ok(),
            "int" | "object" => value.parse::<i64>().is_ok(),
            "float" => value.parse::<Fx>().is_ok(),
            "color" if !value.is_empty() => {
                let color = value.parse::<tiled::Color>().map(super::values::color);
                color.map(|color| self.set("value", color)).is_ok()
            }
            "file" => {
                self.set("value", value.replace('\\', "/"));
                true
            }
            _ => true,
        };
        self.remove("type");
        if is_valid { Ok(()) } else { Err(self.bad_value("value", &format!("of type {kind}"))) }
    }

    pub fn write(&self, output: &mut String, is_closed: bool) {
        _ = write!(output, "<{}", self.name);
        for (key, value) in &self.attributes {
            _ = write!(output, " {key}=\"{}\"", escape(value));
        }
        output.push_str(if is_closed { "/>" } else { ">" });
    }
}
