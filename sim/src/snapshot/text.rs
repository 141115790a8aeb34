//! Values of the named tree as people read them.

use crate::codec::{Items, Node, Scalar, Value};
use crate::{Angle, Color, Fx, Id, Layers};
use std::{borrow::Cow, fmt::Write};

/// How many plain items of a list share a line.
const ROW_ITEMS: usize = 16;
/// A deep path or a whole subtree is cut to about this length, so that text stays in proportion.
const MOST_SHOWN_BYTES: usize = 200;

/// Calls `line` with the path and the text of each field under `node`. `path` is left as it was.
pub(super) fn for_each_line(path: &mut String, node: Node, line: &mut dyn FnMut(&str, &str)) {
    if fits_a_line(node) {
        return line(&shorten(path), &in_full(node));
    }
    match node.value() {
        Value::Some(inner) => for_each_line(path, inner, line),
        Value::Variant { value, .. } if is_one_row(value) => line(&shorten(path), &in_full(node)),
        Value::Variant { name, value } => {
            line(&shorten(path), name);
            for_each_line(path, value, line);
        }
        Value::List(items) | Value::Tuple(items) if items.clone().all(is_plain) => {
            rows(path, items.map(in_full), line);
        }
        _ => for_each_child(node, &mut |step, child| {
            let length = path.len();
            path.push_str(step);
            for_each_line(path, child, line);
            path.truncate(length);
        }),
    }
}

/// A list as one line if it is short, and otherwise as lines such as `path[16..32]`.
pub(super) fn rows(
    path: &str,
    items: impl Iterator<Item = String>,
    line: &mut dyn FnMut(&str, &str),
) {
    let (mut items, mut start) = (items.peekable(), 0);
    while items.peek().is_some() {
        let row: Vec<String> = items.by_ref().take(ROW_ITEMS).collect();
        let text = format!("[{}]", row.join(", "));
        if start == 0 && items.peek().is_none() {
            line(&shorten(path), &text);
        } else {
            line(&format!("{}[{start}..{}]", shorten(path), start + row.len()), &text);
        }
        start += row.len();
    }
}

/// Calls `visit` with each part of a container, and the step that leads to it: `.hp` or `[2]`.
pub(super) fn for_each_child<'a>(node: Node<'a>, visit: &mut dyn FnMut(&str, Node<'a>)) {
    match node.value() {
        Value::Struct(fields) => fields.for_each(|(name, child)| visit(&format!(".{name}"), child)),
        Value::List(items) | Value::Tuple(items) => {
            items.enumerate().for_each(|(index, child)| visit(&format!("[{index}]"), child));
        }
        Value::Map(items) => items.pairs().for_each(|(key, child)| visit(&key_step(key), child)),
        _ => {}
    }
}

/// A key that is a word reads as a field, which is what it is if serde flattened a struct.
fn key_step(key: Node) -> String {
    let is_word = |text: &str| {
        text.starts_with(|first: char| first.is_ascii_alphabetic())
            && text.chars().all(|letter| letter.is_ascii_alphanumeric() || letter == '_')
    };
    match key.value() {
        Value::Scalar(Scalar::Text(text)) if is_word(text) => format!(".{text}"),
        _ => format!("[{}]", in_full(key)),
    }
}

/// The field of a struct that has this name.
pub(super) fn field<'a>(node: Node<'a>, name: &str) -> Option<Node<'a>> {
    let Value::Struct(mut fields) = node.value() else { return None };
    fields.find(|field| field.0 == name).map(|field| field.1)
}

/// The items of the list in a struct's field, or none if there is no such list.
pub(super) fn list<'a>(node: Node<'a>, name: &str) -> impl Iterator<Item = Node<'a>> + use<'a> {
    let items = field(node, name).and_then(|list| match list.value() {
        Value::List(items) => Some(items),
        _ => None,
    });
    items.into_iter().flatten()
}

/// Whether a value is shown, and compared, as a whole.
pub(super) fn fits_a_line(node: Node) -> bool {
    match node.value() {
        Value::Scalar(_) => true,
        Value::Some(inner) | Value::Variant { value: inner, .. } => fits_a_line(inner),
        Value::Tuple(items) => {
            items.enumerate().all(|(index, item)| index < 4 && fits_a_line(item))
        }
        _ => is_empty(node) || as_point(node).is_some(),
    }
}

/// Whether a value is short enough to share a line with others of its list.
fn is_plain(node: Node) -> bool {
    match node.value() {
        Value::Scalar(scalar) => !matches!(scalar, Scalar::Text(_) | Scalar::Bytes(_)),
        Value::Some(inner) | Value::Variant { value: inner, .. } => is_plain(inner),
        _ => as_point(node).is_some(),
    }
}

fn is_one_row(node: Node) -> bool {
    let Value::List(items) = node.value() else { return false };
    items.enumerate().all(|(index, item)| index < ROW_ITEMS && is_plain(item))
}

fn is_empty(node: Node) -> bool {
    match node.value() {
        Value::List(items) | Value::Tuple(items) | Value::Map(items) => items.has_ended(),
        Value::Struct(mut fields) => fields.next().is_none(),
        _ => false,
    }
}

/// The parts of a struct that is just the numbers `x` and `y`.
fn as_point(node: Node<'_>) -> Option<[Node<'_>; 2]> {
    let Value::Struct(mut fields) = node.value() else { return None };
    let mut part = |name| {
        let (_, part) = fields.next().filter(|field| field.0 == name)?;
        let is_number = matches!(
            part.value(),
            Value::Scalar(Scalar::Fx(_) | Scalar::Signed(_) | Scalar::Unsigned(_))
        );
        is_number.then_some(part)
    };
    let parts = [part("x")?, part("y")?];
    fields.next().is_none().then_some(parts)
}

/// A value on one line.
pub(super) fn in_full(node: Node) -> String {
    let mut line = Line { text: String::new(), most_bytes: usize::MAX };
    line.value(node);
    line.text
}

/// A value on one line, with `…` for the parts that would make it long.
pub(super) fn in_brief(node: Node) -> String {
    let mut line = Line { text: String::new(), most_bytes: MOST_SHOWN_BYTES };
    line.value(node);
    line.text
}

pub(super) fn shorten(path: &str) -> Cow<'_, str> {
    if path.len() <= MOST_SHOWN_BYTES {
        return path.into();
    }
    let head = &path[..path.floor_char_boundary(MOST_SHOWN_BYTES / 2)];
    let tail = &path[path.ceil_char_boundary(path.len() - MOST_SHOWN_BYTES / 2)..];
    format!("{head}…{tail}").into()
}

struct Line {
    text: String,
    most_bytes: usize,
}

impl Line {
    fn value(&mut self, node: Node) {
        match node.value() {
            Value::Scalar(scalar) => self.scalar(scalar),
            Value::Some(inner) => match inner.value() {
                Value::Some(_) | Value::Scalar(Scalar::None) => self.wrapped("some", inner),
                _ => self.value(inner),
            },
            Value::List(items) => self.items(["[", "]"], items),
            Value::Tuple(items) => self.items(["(", ")"], items),
            Value::Map(items) => self.each(["{", "}"], items.pairs(), |line, (key, value)| {
                line.value(key);
                line.text.push_str(": ");
                line.value(value);
            }),
            Value::Struct(fields) => match as_point(node) {
                Some(parts) => self.each(["(", ")"], parts.into_iter(), Self::value),
                None => self.each(["{", "}"], fields, |line, (name, value)| {
                    line.text.extend([name, ": "]);
                    line.value(value);
                }),
            },
            Value::Variant { name, value } => match value.value() {
                Value::Scalar(Scalar::Unit) => self.text.push_str(name),
                Value::Tuple(_) | Value::Struct(_) => {
                    self.text.push_str(name);
                    self.value(value);
                }
                _ => self.wrapped(name, value),
            },
        }
    }

    fn wrapped(&mut self, name: &str, inner: Node) {
        self.text.push_str(name);
        self.each(["(", ")"], [inner].into_iter(), Self::value);
    }

    fn items(&mut self, brackets: [&str; 2], items: Items) {
        self.each(brackets, items, Self::value);
    }

    fn each<T>(
        &mut self,
        [open, close]: [&str; 2],
        parts: impl Iterator<Item = T>,
        show: impl Fn(&mut Self, T),
    ) {
        self.text.push_str(open);
        for (index, part) in parts.enumerate() {
            self.text.push_str(if index == 0 { "" } else { ", " });
            if self.text.len() >= self.most_bytes {
                self.text.push('…');
                break;
            }
            show(self, part);
        }
        self.text.push_str(close);
    }

    fn scalar(&mut self, scalar: Scalar) {
        let text = &mut self.text;
        // Writing to a string cannot fail.
        _ = match scalar {
            Scalar::Unit => write!(text, "()"),
            Scalar::None => write!(text, "none"),
            Scalar::Bool(value) => write!(text, "{value}"),
            Scalar::Unsigned(value) => write!(text, "{value}"),
            Scalar::Signed(value) => write!(text, "{value}"),
            Scalar::Char(value) => quote(text, '\'', [value].into_iter()),
            Scalar::Text(value) => quote(text, '"', value.chars()),
            Scalar::Bytes(bytes) => {
                text.push_str("0x");
                bytes.iter().try_for_each(|byte| write!(text, "{byte:02x}"))
            }
            Scalar::Fx(i64::MIN) => write!(text, "-2147483648"),
            Scalar::Fx(bits) => write!(text, "{}", Fx::from_bits(bits)),
            Scalar::Angle(bits) => write!(text, "{}", Angle::from_bits(bits)),
            Scalar::Color(bits) => write!(text, "{}", Color::from_bits(bits)),
            Scalar::Layers(bits) => write!(text, "{:?}", Layers(bits)),
            Scalar::Id(bits) => match Id::from_bits(bits) {
                Some(id) => write!(text, "#{id}"),
                None => write!(text, "#0v0"),
            },
            Scalar::Player(index) => write!(text, "p{}", u32::from(index) + 1),
        };
    }
}

/// Not `{:?}`, whose escapes follow the compiler's Unicode tables and so differ between versions.
fn quote(text: &mut String, mark: char, letters: impl Iterator<Item = char>) -> std::fmt::Result {
    text.push(mark);
    for letter in letters {
        if letter == mark || letter == '\\' || letter.is_control() {
            text.extend(letter.escape_default());
        } else {
            text.push(letter);
        }
    }
    text.write_char(mark)
}
