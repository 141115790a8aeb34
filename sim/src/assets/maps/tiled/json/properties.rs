//! Custom properties in JSON, and the classes of a project.

use super::{
    copy_all,
    value::{Fields, Value},
};
use crate::{
    Error,
    assets::maps::tiled::{element::Element, properties::UNSTATED},
};

/// Before Tiled 1.2 this was an object, and the types were in another.
pub(super) fn list(values: Value<'_>, types: Option<Value<'_>>) -> Result<Element, Error> {
    let mut list = Element::new("properties", values.place());
    if values.is_array() {
        list.children = typed_items("property", values)?;
        return Ok(list);
    }
    let types = types.map_or(Ok(Fields::new()), Value::fields)?;
    for (name, value) in values.fields()? {
        let mut property = Element::new("property", value.place());
        copy_all(&mut property, &[("type", &name)], &types)?;
        property.set("name", name, value.place().line());
        list.children.push(with_value(property, value)?);
    }
    Ok(list)
}

/// One of a project's custom types. It has a `<use>` for each thing that it may be the class of.
pub(super) fn class(value: Value<'_>) -> Result<Element, Error> {
    let (mut class, fields) = (Element::new("propertytype", value.place()), value.fields()?);
    copy_all(&mut class, &[("name", "name"), ("type", "type")], &fields)?;
    if let Some(&members) = fields.get("members") {
        class.children.push(list(members, None)?);
    }
    let uses = match fields.get("useAs") {
        Some(uses) => uses.items()?.into_iter().map(Value::scalar).collect::<Result<_, _>>()?,
        None => vec!["property".to_owned()],
    };
    let uses = uses.into_iter().map(|text| Element::new("use", value.place()).with_text(text));
    class.children.extend(uses);
    Ok(class)
}

fn typed_items(name: &str, items: Value<'_>) -> Result<Vec<Element>, Error> {
    let keys = [
        ("name", "name"),
        ("type", "type"),
        ("propertytype", "propertytype"),
        // As a project spells it.
        ("propertytype", "propertyType"),
    ];
    let items = items.items()?.into_iter().map(|item| {
        let (mut property, fields) = (Element::new(name, item.place()), item.fields()?);
        copy_all(&mut property, &keys, &fields)?;
        match fields.get("value") {
            Some(&value) => with_value(property, value),
            None => Ok(property),
        }
    });
    items.collect()
}

fn with_value(mut property: Element, value: Value<'_>) -> Result<Element, Error> {
    let line = value.place().line();
    if value.is_array() {
        property.set("type", "list", line);
        property.children = typed_items("item", value)?;
    } else if value.is_object() {
        property.set("type", "class", line);
        let mut members = list(value, None)?;
        for member in members.children.iter_mut().filter(|member| member.get("type").is_none()) {
            member.set("type", UNSTATED, line);
        }
        property.children.push(members);
    } else {
        property.set("value", value.scalar()?, line);
    }
    Ok(property)
}
