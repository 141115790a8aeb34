//! Tuning files: TOML, read into a type of the game's own.

use super::{asset_error, loader::Loader, text::line_at};
use crate::order;
use crate::{Error, Fx, tilemap::Digest};
use serde::de::DeserializeOwned;
use serde_ignored::Path;
use std::{
    any::{Any, TypeId, type_name},
    sync::Arc,
};
use toml::{
    Spanned,
    de::{DeTable, DeValue, Deserializer},
};

const MOST_DEPTH: u32 = 64;
/// A decimal of this many digits comes back unchanged from a 64-bit float.
const DIGITS_OF_A_FLOAT: usize = 15;

type Shared = Arc<dyn Any + Send + Sync>;

/// How to read one type.
#[derive(Clone)]
pub(super) struct Tuning {
    type_id: TypeId,
    type_name: &'static str,
    read: fn(&str, Spanned<DeTable<'_>>) -> Result<Shared, Error>,
}

impl Tuning {
    pub fn of<T: DeserializeOwned + Send + Sync + 'static>() -> Self {
        Self { type_id: TypeId::of::<T>(), type_name: type_name::<T>(), read: read::<T> }
    }
}

impl Loader<'_> {
    pub fn load_tuning(&mut self, tuning: &Tuning, file: &str) -> Result<(), Error> {
        if self.library.tunings.iter().any(|other| (**other).type_id() == tuning.type_id) {
            return Err(asset_error(format!("two tuning files are read as {}", tuning.type_name))
                .with_help("give each file a type of its own"));
        }
        let text = self.read_text(file)?;
        let mut table = DeTable::parse(&text).map_err(|error| toml_error(&text, &error))?;
        let mut digest = Digest::default();
        prepare_table(table.get_mut(), &mut digest, 0)?;
        self.library.tunings.push((tuning.read)(&text, table)?);
        self.library.fingerprints.insert(format!("tuning {file}"), digest.finish());
        Ok(())
    }
}

fn read<T: DeserializeOwned + Send + Sync + 'static>(
    text: &str,
    table: Spanned<DeTable<'_>>,
) -> Result<Shared, Error> {
    let root = Spanned::new(0..0, DeValue::Table(table.get_ref().clone()));
    let mut unknown = None;
    let value = serde_ignored::deserialize::<_, _, T>(Deserializer::from(table), |path| {
        let error = asset_error(format!("the game has no setting {:?}", dotted(&path)));
        let offset = locate(&root, &path).map_or(0, |value| value.span().start);
        unknown.get_or_insert(error.at_line(line_at(text.as_bytes(), offset)));
    });
    match (value, unknown) {
        (Ok(value), None) => Ok(Arc::new(value)),
        (Ok(_), Some(unknown)) => Err(unknown),
        // A misspelt key is unknown and leaves a field missing, and its line is the useful one.
        (Err(error), Some(unknown)) if error.message().starts_with("missing") => {
            Err(unknown.with_help(error.message()))
        }
        (Err(error), _) => Err(toml_error(text, &error)),
    }
}

fn dotted(path: &Path<'_>) -> String {
    path.to_string().replace("?.", "").replace(".?", "")
}

fn locate<'a, 'i>(
    root: &'a Spanned<DeValue<'i>>,
    path: &Path<'_>,
) -> Option<&'a Spanned<DeValue<'i>>> {
    match path {
        Path::Root => Some(root),
        Path::Seq { parent, index } => locate(root, parent)?.get_ref().get(*index),
        Path::Map { parent, key } => {
            let parent = locate(root, parent)?;
            parent.get_ref().get(key).or(Some(parent))
        }
        Path::Some { parent }
        | Path::NewtypeStruct { parent }
        | Path::NewtypeVariant { parent } => locate(root, parent),
    }
}

fn toml_error(text: &str, error: &toml::de::Error) -> Error {
    let plain = asset_error(error.message().trim_end());
    match error.span() {
        Some(span) => plain.at_line(line_at(text.as_bytes(), span.start)),
        None => plain,
    }
}

fn prepare_table(table: &mut DeTable<'_>, digest: &mut Digest, depth: u32) -> Result<(), Error> {
    // Another crate can switch `toml` to keeping the file's order, which must not count.
    let mut entries: Vec<_> = table.iter_mut().collect();
    order::sort_by(&mut entries, |left, right| left.0.get_ref().cmp(right.0.get_ref()));
    digest.text("table").count(entries.len());
    entries.into_iter().try_for_each(|(key, value)| {
        prepare(value.get_mut(), digest.text(key.get_ref()), depth + 1)
    })
}

/// Adds a value to the fingerprint, and hands on as text any decimal that a float would round.
fn prepare(value: &mut DeValue<'_>, digest: &mut Digest, depth: u32) -> Result<(), Error> {
    if depth > MOST_DEPTH {
        return Err(super::limit_error(format!("it is nested more than {MOST_DEPTH} deep")));
    }
    match value {
        DeValue::Table(table) => return prepare_table(table, digest, depth),
        DeValue::Array(items) => {
            digest.text("array").count(items.len());
            return items
                .iter_mut()
                .try_for_each(|item| prepare(item.get_mut(), digest, depth + 1));
        }
        DeValue::String(text) => digest.text("text").text(text),
        DeValue::Boolean(flag) => digest.text("flag").number(*flag),
        DeValue::Datetime(time) => digest.text("time").text(&time.to_string()),
        DeValue::Integer(integer) => {
            let decimal = i128::from_str_radix(integer.as_str(), integer.radix());
            digest.text("number").text(&decimal.map_or(integer.to_string(), |n| n.to_string()))
        }
        DeValue::Float(float) => {
            let text = float.as_str().to_owned();
            digest.text("number").text(&text.parse::<Fx>().map_or(text.clone(), |n| n.to_string()));
            if text.bytes().filter(u8::is_ascii_digit).count() > DIGITS_OF_A_FLOAT {
                *value = DeValue::String(text.into());
            }
            digest
        }
    };
    Ok(())
}
