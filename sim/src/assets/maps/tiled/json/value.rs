//! JSON values that know their line, and keep their digits.

use crate::order;
use crate::{
    Error,
    assets::{
        json,
        maps::tiled::element::{Place, check_depth},
    },
};
use serde::Deserialize;
use serde_json::value::RawValue;
use std::collections::BTreeMap;

pub(super) struct Document<'a> {
    text: &'a str,
    start: Place,
    line_ends: Vec<usize>,
}

impl<'a> Document<'a> {
    pub fn new(file: &str, text: &'a str) -> Self {
        let line_ends = text.match_indices('\n').map(|(offset, _)| offset).collect();
        Self { text, start: Place::start_of(file, true), line_ends }
    }

    /// Checks the syntax of the whole file.
    pub fn root(&'a self) -> Result<Value<'a>, Error> {
        let raw: &RawValue = json::parse(self.text)?;
        Ok(Value { document: self, text: raw.get(), depth: 0 })
    }
}

/// A part of a document, which is parsed only as far as it is asked about.
#[derive(Clone, Copy)]
pub(super) struct Value<'a> {
    document: &'a Document<'a>,
    pub text: &'a str,
    depth: usize,
}

/// Those that are `null` are left out.
pub(super) type Fields<'a> = BTreeMap<String, Value<'a>>;

impl<'a> Value<'a> {
    pub fn place(self) -> Place {
        let Document { text, start, line_ends } = self.document;
        let offset = self.text.as_ptr().addr() - text.as_ptr().addr();
        start.on_line(line_ends.partition_point(|&end| end < offset) as u32 + 1)
    }

    pub fn is_object(self) -> bool {
        self.text.starts_with('{')
    }

    pub fn is_array(self) -> bool {
        self.text.starts_with('[')
    }

    pub fn is_string(self) -> bool {
        self.text.starts_with('"')
    }

    pub fn fields(self) -> Result<Fields<'a>, Error> {
        let fields: BTreeMap<String, &RawValue> = self.parse("an object")?;
        let set = fields.into_iter().filter(|(_, raw)| raw.get() != "null");
        Ok(order::tree_of(set.map(|(key, raw)| (key, self.inner(raw)))))
    }

    pub fn items(self) -> Result<Vec<Self>, Error> {
        let items: Vec<&RawValue> = self.parse("an array")?;
        Ok(items.into_iter().map(|raw| self.inner(raw)).collect())
    }

    /// A string's content, or a number, `true` or `false` as it is written.
    pub fn scalar(self) -> Result<String, Error> {
        if self.is_string() || self.is_array() || self.is_object() {
            return self.parse("a string or a number");
        }
        Ok(self.text.to_owned())
    }

    fn inner(self, raw: &'a RawValue) -> Self {
        Self { text: raw.get(), depth: self.depth + 1, ..self }
    }

    fn parse<T: Deserialize<'a>>(self, expected: &str) -> Result<T, Error> {
        // An element of XML is an object in an array here.
        check_depth(self.depth / 2).map_err(|error| self.place().mark(error))?;
        serde_json::from_str(self.text).map_err(|_| {
            let start = self.text.lines().next().unwrap_or_default();
            let start: String = start.chars().take(20).collect();
            self.place().error(format!("{expected} should be here, and `{start}` is"))
        })
    }
}
