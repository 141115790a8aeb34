//! The tree that a Tiled file is read into, and the types of its attributes.

use crate::{
    Color, Error, Fx, Vec2,
    assets::{asset_error, limit_error},
};
use std::{collections::BTreeMap, rc::Rc, str::FromStr};

const MOST_DEPTH: usize = 64;

/// A line of a file.
#[derive(Clone)]
pub(super) struct Place {
    file: Rc<str>,
    is_json: bool,
    line: u32,
}

impl Place {
    pub fn start_of(file: &str, is_json: bool) -> Self {
        Self { file: file.into(), is_json, line: 1 }
    }

    pub fn on_line(&self, line: u32) -> Self {
        Self { line, ..self.clone() }
    }

    pub fn file(&self) -> &str {
        &self.file
    }

    pub fn line(&self) -> u32 {
        self.line
    }

    /// An error that has a file already keeps its place, as that is the nearer.
    pub fn mark(&self, error: Error) -> Error {
        if error.file().is_some() { error } else { error.in_file(&self.file).at_line(self.line) }
    }

    pub fn error(&self, message: impl Into<String>) -> Error {
        self.mark(asset_error(message))
    }
}

pub(super) struct Element {
    pub name: String,
    pub place: Place,
    /// Each value has its own line, since JSON gives it one.
    attributes: BTreeMap<String, (String, u32)>,
    pub children: Vec<Element>,
    pub text: String,
}

impl Element {
    pub fn new(name: &str, place: Place) -> Self {
        let (attributes, children, text) = Default::default();
        Self { name: name.to_owned(), place, attributes, children, text }
    }

    pub fn with_text(self, text: String) -> Self {
        Self { text, ..self }
    }

    pub fn set(&mut self, key: &str, value: impl Into<String>, line: u32) {
        self.attributes.insert(key.to_owned(), (value.into(), line));
    }

    pub fn child(&self, name: &str) -> Option<&Element> {
        self.children.iter().rfind(|child| child.name == name)
    }

    pub fn all(&self, name: &str) -> impl Iterator<Item = &Element> {
        self.children.iter().filter(move |child| child.name == name)
    }

    /// The elements named `name` within its child `list`.
    pub fn items(&self, list: &str, name: &str) -> impl Iterator<Item = &Element> {
        self.child(list).into_iter().flat_map(move |list| list.all(name))
    }

    pub fn get(&self, key: &str) -> Option<&str> {
        self.attributes.get(key).map(|(value, _)| value.as_str())
    }

    /// Empty if it is absent.
    pub fn string(&self, key: &str) -> &str {
        self.get(key).unwrap_or_default()
    }

    /// Which of the two names it has depends on the element and on Tiled's version.
    pub fn class(&self) -> Option<&str> {
        self.get("type").or(self.get("class"))
    }

    pub fn require(&self, key: &str) -> Result<&str, Error> {
        self.get(key).ok_or_else(|| self.place.error(format!("{} has no {key}", self.label())))
    }

    /// `None` if it is absent, and an error if `parse` makes nothing of it.
    pub fn parsed<T>(
        &self,
        key: &str,
        expected: &str,
        parse: impl FnOnce(&str) -> Option<T>,
    ) -> Result<Option<T>, Error> {
        self.get(key)
            .map(|text| parse(text).ok_or_else(|| self.bad_value(key, expected)))
            .transpose()
    }

    pub fn optional_whole<T: FromStr>(&self, key: &str) -> Result<Option<T>, Error> {
        self.parsed(key, "a whole number in range", |text| text.parse().ok())
    }

    pub fn whole<T: FromStr>(&self, key: &str) -> Result<T, Error> {
        self.require(key)?.parse().map_err(|_| self.bad_value(key, "a whole number in range"))
    }

    pub fn number(&self, key: &str, default: Fx) -> Result<Fx, Error> {
        Ok(self.parsed(key, "a number in range", coordinate)?.unwrap_or(default))
    }

    pub fn vector(&self, x: &str, y: &str, default: Fx) -> Result<Vec2, Error> {
        Ok(Vec2::new(self.number(x, default)?, self.number(y, default)?))
    }

    pub fn switch(&self, key: &str, default: bool) -> Result<bool, Error> {
        let expected = if self.place.is_json { "true or false" } else { "0 or 1" };
        let number = self.parsed(key, expected, |text| text.parse::<i32>().ok())?;
        Ok(number.map_or(default, |number| number != 0))
    }

    pub fn color(&self, key: &str) -> Result<Option<Color>, Error> {
        self.parsed(key, "a colour", color)
    }

    /// The first of `choices` is the default.
    pub fn choice<T: Copy>(&self, key: &str, choices: &[(&str, T)]) -> Result<T, Error> {
        let Some(text) = self.get(key) else { return Ok(choices[0].1) };
        let found = choices.iter().find(|(name, _)| *name == text);
        found.map(|&(_, value)| value).ok_or_else(|| {
            self.bad_value(key, "known").with_choices("values", choices.iter().map(|it| it.0))
        })
    }

    pub fn points(&self) -> Result<Vec<Vec2>, Error> {
        let point = |text: &str| {
            let (x, y) = text.split_once(',')?;
            Some(Vec2::new(coordinate(x)?, coordinate(y)?))
        };
        let points: Option<_> = self.require("points")?.split_whitespace().map(point).collect();
        points.ok_or_else(|| self.bad_value("points", "a list of points such as \"0,0 16,8\""))
    }

    pub fn bad_value(&self, key: &str, expected: &str) -> Error {
        let value: String = self.string(key).chars().take(40).collect();
        let line = self.attributes.get(key).map_or(self.place.line, |&(_, line)| line);
        let message = format!("{} has {key}={value:?}, which is not {expected}", self.label());
        self.place.on_line(line).error(message)
    }

    fn label(&self) -> String {
        if self.place.is_json { format!("the {}", self.name) } else { format!("<{}>", self.name) }
    }
}

pub(super) fn check_depth(depth: usize) -> Result<(), Error> {
    if depth < MOST_DEPTH {
        return Ok(());
    }
    Err(limit_error(format!("it is nested more than {MOST_DEPTH} deep")))
}

/// Keeps the digits that an `f32` does, on which recordings depend. Parsing and printing one gives
/// the same on every machine.
fn coordinate(text: &str) -> Option<Fx> {
    text.parse::<f32>().ok()?.to_string().parse().ok()
}

/// `#rrggbb` or `#aarrggbb`. The `#` is optional.
pub(super) fn color(text: &str) -> Option<Color> {
    let digits = text.strip_prefix('#').unwrap_or(text);
    match (digits.len(), u32::from_str_radix(digits, 16).ok()?) {
        (6, bits) => Some(Color::hex(bits)),
        (8, bits) => Some(Color::from_bits(bits.rotate_left(8))),
        _ => None,
    }
}
