//! One entity's fields, for an inspector.

use super::text::for_each_line;
use crate::codec::{Node, TreeWriter};
use crate::section::Section;
use crate::{Id, World};

/// One field of an entity, from [`Simulation::inspect`](crate::Simulation::inspect).
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Field {
    /// The component's name.
    pub section: String,
    /// The path within the component, such as `hp` or `route[2]`. It is empty for the whole.
    pub path: String,
    /// The value, as a dump shows it.
    pub value: String,
}

impl World {
    pub(crate) fn inspect(&self, id: Id) -> Vec<Field> {
        let mut fields = Vec::new();
        // The only errors are the visitor's own, and this one has none.
        _ = self.sets.show(&self.assets, &mut |section| {
            add_fields(section, id, &mut fields);
            Ok(())
        });
        fields
    }
}

/// Appends the fields that `section` holds for `id`. A value that cannot be saved shows why.
fn add_fields(section: Section<'_>, id: Id, fields: &mut Vec<Field>) {
    let mut add = |path: &str, value: &str| {
        let (path, value) = (path.trim_start_matches('.').to_owned(), value.to_owned());
        fields.push(Field { section: section.key.name.to_owned(), path, value });
    };
    let mut writer = TreeWriter::new();
    match section.contents.write_one(id, &mut writer) {
        Err(fault) => add("", fault.to_string().trim_start_matches(['.', ':', ' '])),
        Ok(()) if writer.bytes.is_empty() => {}
        Ok(()) => {
            let (names, bytes) = writer.finish();
            for_each_line(&mut String::new(), Node::trusted(&bytes, &names), &mut add);
        }
    }
}
