//! Tiled's JSON, as the elements that the same file has in XML.

mod properties;
mod value;

use super::element::Element;
use crate::Error;
use value::{Document, Fields, Value};

/// The keys whose number, text or truth is an attribute of the same name. Others are not read.
const ATTRIBUTES: &str = "backgroundcolor class columns duration fillmode firstgid gid height id \
    infinite margin mode name objectalignment objectTypesFile offsetx offsety opacity orientation \
    parallaxoriginx parallaxoriginy parallaxx parallaxy renderorder repeatx repeaty rotation \
    source spacing template tileheight tileid tilerendersize tilewidth tintcolor type visible \
    width x y";

pub(super) fn parse(file: &str, text: &str, root: &str) -> Result<Element, Error> {
    let document = Document::new(file, text);
    let value = document.root()?;
    let element = element(root, value)?;
    match element.get("type") {
        Some(other @ ("map" | "tileset" | "template")) if other != root => {
            Err(value.place().error(format!("this is not a Tiled {root}: it is a {other}")))
        }
        _ => Ok(element),
    }
}

fn element(name: &str, value: Value<'_>) -> Result<Element, Error> {
    element_of(name, value, &value.fields()?)
}

fn element_of(name: &str, value: Value<'_>, fields: &Fields<'_>) -> Result<Element, Error> {
    let mut element = Element::new(name, value.place());
    for (key, &field) in fields {
        if ATTRIBUTES.split(' ').any(|known| known == key) {
            copy(&mut element, key, field)?;
        } else {
            element.children.extend(children(key, field, fields)?);
        }
    }
    if name == "layer" {
        element.children.extend(tile_data(fields)?);
    }
    Ok(element)
}

/// The elements that stand for one field of an object.
fn children(key: &str, field: Value<'_>, fields: &Fields<'_>) -> Result<Vec<Element>, Error> {
    let each = |name| field.items()?.into_iter().map(|item| element(name, item)).collect();
    let mut child = Element::new(key, field.place());
    match key {
        "layers" => return field.items()?.into_iter().map(layer).collect(),
        "tilesets" => return each("tileset"),
        "objects" => return each("object"),
        "tiles" if field.is_array() => return each("tile"),
        "tiles" | "tileproperties" => return old_tiles(key, fields),
        "propertyTypes" => return field.items()?.into_iter().map(properties::class).collect(),
        "properties" => child = properties::list(field, fields.get("propertytypes").copied())?,
        "tileset" | "object" | "objectgroup" | "tileoffset" => child = element(key, field)?,
        "animation" => child.children = each("frame")?,
        "ellipse" | "capsule" | "point" if field.text != "false" => {}
        "polygon" | "polyline" => child.set("points", points(field)?, field.place().line()),
        "text" => {
            let text = field.fields()?.get("text").map(|text| text.scalar());
            child.text = text.transpose()?.unwrap_or_default();
        }
        "image" => {
            copy(&mut child, "source", field)?;
            let renamed =
                [("width", "imagewidth"), ("height", "imageheight"), ("trans", "transparentcolor")];
            copy_all(&mut child, &renamed, fields)?;
        }
        _ => return Ok(Vec::new()),
    }
    Ok(vec![child])
}

fn layer(value: Value<'_>) -> Result<Element, Error> {
    let mut fields = value.fields()?;
    // It is not the layer's class, as it would be in XML.
    let kind = fields.remove("type").map(Value::scalar).transpose()?.unwrap_or_default();
    match kind.as_str() {
        "tilelayer" => element_of("layer", value, &fields),
        "objectgroup" | "imagelayer" | "group" => element_of(&kind, value, &fields),
        _ => Err(value
            .place()
            .error(format!("a layer has the type {kind:?}, which is not known"))
            .with_choices("types", ["tilelayer", "objectgroup", "imagelayer", "group"])),
    }
}

fn tile_data(fields: &Fields<'_>) -> Result<Option<Element>, Error> {
    let Some(first) = fields.get("data").or(fields.get("chunks")) else { return Ok(None) };
    let mut data = Element::new("data", first.place());
    copy_all(&mut data, &[("encoding", "encoding"), ("compression", "compression")], fields)?;
    data.text = tiles_text(fields)?;
    for chunk in fields.get("chunks").map_or(Ok(Vec::new()), |chunks| chunks.items())? {
        let fields = chunk.fields()?;
        let text = tiles_text(&fields)?;
        data.children.push(element_of("chunk", chunk, &fields)?.with_text(text));
    }
    Ok(Some(data))
}

/// An array of numbers is CSV within its brackets.
fn tiles_text(fields: &Fields<'_>) -> Result<String, Error> {
    match fields.get("data") {
        Some(data) if data.is_array() => Ok(data.text[1..data.text.len() - 1].to_owned()),
        Some(data) => data.scalar(),
        None => Ok(String::new()),
    }
}

/// Before Tiled 1.2, tiles were keyed by id, and their properties were kept apart from them.
fn old_tiles(key: &str, tileset: &Fields<'_>) -> Result<Vec<Element>, Error> {
    if key == "tileproperties" && tileset.get("tiles").is_some_and(|tiles| tiles.is_object()) {
        return Ok(Vec::new());
    }
    let by_id = |key| {
        let field = tileset.get(key).filter(|field| field.is_object());
        field.map_or(Ok(Fields::new()), |field| field.fields())
    };
    let (tiles, values, types) =
        (by_id("tiles")?, by_id("tileproperties")?, by_id("tilepropertytypes")?);
    let ids = tiles.iter().chain(values.iter().filter(|(id, _)| !tiles.contains_key(*id)));
    ids.map(|(id, &value)| {
        let mut tile = match tiles.get(id) {
            Some(&tile) => element("tile", tile)?,
            None => Element::new("tile", value.place()),
        };
        tile.set("id", id, value.place().line());
        if let Some(&values) = values.get(id) {
            tile.children.push(properties::list(values, types.get(id).copied())?);
        }
        Ok(tile)
    })
    .collect()
}

fn points(list: Value<'_>) -> Result<String, Error> {
    let points = list.items()?.into_iter().map(|point| {
        let point = element("point", point)?;
        Ok(format!("{},{}", point.require("x")?, point.require("y")?))
    });
    Ok(points.collect::<Result<Vec<_>, Error>>()?.join(" "))
}

/// Takes pairs of an attribute and the key that it comes from.
fn copy_all(element: &mut Element, pairs: &[(&str, &str)], from: &Fields<'_>) -> Result<(), Error> {
    pairs.iter().try_for_each(|(attribute, key)| {
        from.get(*key).map_or(Ok(()), |&field| copy(element, attribute, field))
    })
}

fn copy(element: &mut Element, attribute: &str, field: Value<'_>) -> Result<(), Error> {
    let text = match field.text {
        "true" => "1".to_owned(),
        "false" => "0".to_owned(),
        // XML leaves these out, which lets a template's show.
        "\"\"" if ["type", "class"].contains(&attribute) => return Ok(()),
        number => as_in_xml(number).map_or_else(|| field.scalar(), Ok)?,
    };
    element.set(attribute, text, field.place().line());
    Ok(())
}

/// Tiled saves a fraction with 15 digits in JSON and with 6 in XML. The two must give one map.
fn as_in_xml(number: &str) -> Option<String> {
    let number = number.parse::<f64>().ok().filter(|number| number.abs() < 1e15)?;
    if number == number.trunc() {
        return Some((number as i64).to_string());
    }
    // Tiled rounds a half away from zero, and Rust would round it to even.
    let exact = format!("{:.30e}", number.abs());
    let (digits, exponent) = exact.split_once('e')?;
    let six_digits = (digits.replace('.', "")[..7].parse::<u32>().ok()? + 5) / 10;
    let sign = if number < 0.0 { "-" } else { "" };
    let rounded = format!("{sign}{six_digits}e{}", exponent.parse::<i32>().ok()? - 5);
    Some(rounded.parse::<f64>().ok()?.to_string())
}
