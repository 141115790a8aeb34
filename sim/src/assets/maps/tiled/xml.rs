//! Tiled's XML, as elements.

use super::element::{Element, Place, check_depth};
use crate::{
    Error,
    assets::{asset_error, text::line_at},
};
use quick_xml::{
    Reader,
    events::{BytesStart, Event},
};

pub(super) fn parse(file: &str, text: &str, root: &str) -> Result<Element, Error> {
    let mut reader = Reader::from_str(text);
    reader.expand_empty_elements(true);
    let mut tree = Tree { root, open: Vec::new() };
    let (mut place, mut counted) = (Place::start_of(file, false), 0);
    loop {
        let offset = reader.buffer_position().clamp(counted, text.len());
        let lines = line_at(&text.as_bytes()[counted..], offset - counted) - 1;
        (place, counted) = (place.on_line(place.line() + lines), offset);
        let step = reader.read_event().map_err(damaged).and_then(|event| tree.add(event, &place));
        if let Some(whole) = step.map_err(|error| place.mark(error))? {
            return Ok(whole);
        }
    }
}

struct Tree<'a> {
    root: &'a str,
    /// Outermost first.
    open: Vec<Element>,
}

impl Tree<'_> {
    /// Gives the root once it has ended.
    fn add(&mut self, event: Event<'_>, place: &Place) -> Result<Option<Element>, Error> {
        match (event, self.open.last_mut()) {
            (Event::Start(start), _) => self.start(element(&start, place)?)?,
            (Event::End(_), _) => return Ok(self.end()),
            (Event::Text(text), Some(inner)) => inner.text += &text.unescape().map_err(damaged)?,
            (Event::CData(text), Some(inner)) => inner.text += &String::from_utf8_lossy(&text),
            (Event::Eof, Some(_)) => return Err(asset_error("the file is cut short")),
            (Event::Eof, None) => {
                return Err(asset_error(format!("this is not a Tiled {}", self.root)));
            }
            _ => {}
        }
        Ok(None)
    }

    fn start(&mut self, element: Element) -> Result<(), Error> {
        check_depth(self.open.len())?;
        let (name, root) = (element.name.as_str(), self.root);
        match self.open.last().map(|parent| parent.name.as_str()) {
            None if name != root => {
                Err(asset_error(format!("this is not a Tiled {root}: it starts with <{name}>")))
            }
            Some(parent) if name == "layer" && !["map", "group"].contains(&parent) => {
                Err(asset_error("a <layer> is inside something that is not the map or a group"))
            }
            _ => {
                self.open.push(element);
                Ok(())
            }
        }
    }

    fn end(&mut self) -> Option<Element> {
        let element = self.open.pop()?;
        let Some(parent) = self.open.last_mut() else { return Some(element) };
        if element.name == "tile" && ["data", "chunk"].contains(&parent.name.as_str()) {
            // The oldest encoding has an element for each tile. It is kept as CSV, which is small.
            parent.text += element.get("gid").unwrap_or("0");
            parent.text.push(',');
        } else {
            parent.children.push(element);
        }
        None
    }
}

fn element(start: &BytesStart<'_>, place: &Place) -> Result<Element, Error> {
    let name = String::from_utf8_lossy(start.local_name().into_inner());
    let damaged = |cause: String| asset_error(format!("<{name}> is damaged: {cause}"));
    let mut element = Element::new(&name, place.clone());
    // The library's own search for a repeated name is quadratic.
    for attribute in start.attributes().with_checks(false) {
        let attribute = attribute.map_err(|error| damaged(error.to_string()))?;
        let value = attribute.unescape_value().map_err(|error| damaged(error.to_string()))?;
        let key = String::from_utf8_lossy(attribute.key.local_name().into_inner());
        if element.get(&key).is_some() {
            return Err(damaged(format!("it has {key} twice")));
        }
        element.set(&key, value, place.line());
    }
    Ok(element)
}

fn damaged(error: quick_xml::Error) -> Error {
    asset_error(format!("the XML is damaged: {error}"))
}
