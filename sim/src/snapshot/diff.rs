//! The fields in which two states differ.

use super::file::File;
use super::stored::stored_in;
use super::text::{fits_a_line, for_each_child, in_brief, in_full, shorten};
use crate::codec::{Node, Value};
use crate::order;
use crate::section::{GAME, Key, Role, SavedSection, TIMERS, join};
use crate::{Id, StoredValues, stored::Entry};
use std::collections::{BTreeMap, BTreeSet};
use std::{fmt, iter};

const MOST_DIFFERENCES: usize = 100_000;

/// One field in which two states differ, from [`SavedState::diff`](crate::SavedState::diff).
///
/// As text it reads `entity 17, alien.hp: 2 against 3`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Difference {
    /// A component's name, or one of the engine's sections, such as `game` or `timers`.
    pub section: String,
    /// Whose component it is.
    pub entity: Option<Id>,
    /// The path within the section, such as `hp` or `waves[2].kind`. It is empty for the whole.
    pub field: String,
    /// The value on the left, or `None` if that side has no such field or component.
    pub left: Option<String>,
    /// The value on the right, likewise.
    pub right: Option<String>,
}

impl Difference {
    /// Where it is, such as `entity 17, alien.hp` or `game.score`.
    pub fn place(&self) -> String {
        let path = join(&self.section, &self.field);
        self.entity.map_or(path.clone(), |id| format!("entity {id}, {path}"))
    }
}

impl fmt::Display for Difference {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [left, right] =
            [&self.left, &self.right].map(|side| side.as_deref().unwrap_or("absent"));
        write!(f, "{}: {left} against {right}", self.place())
    }
}

type Sides<T> = [Option<T>; 2];

pub(super) fn diff(left: &File, right: &File) -> Vec<Difference> {
    let mut sections: BTreeMap<Key, Sides<SavedSection>> = BTreeMap::new();
    for (side, state) in [left, right].into_iter().enumerate() {
        for section in state.sections().filter(|section| section.key.role.is_hashed()) {
            sections.entry(section.key).or_default()[side] = Some(section);
        }
    }
    let mut finder = Finder::default();
    if left.header.game != right.header.game {
        finder.section = GAME;
        finder.report("(name)", [left, right].map(|state| Some(state.header.game.clone())));
    }
    // The game's own section goes first, so that the limit never crowds it out.
    let game = sections.remove_entry(&Key::single(GAME));
    for (key, sides) in game.into_iter().chain(sections) {
        finder.compare_sections(key, sides);
    }
    // Causes before symptoms: what a game sets, and only then the engine's bookkeeping.
    order::sort_by_key(&mut finder.found, |found| match found.entity {
        None if found.section == GAME => (0, None),
        Some(id) => (1, Some(id)),
        None => (2, None),
    });
    finder.found
}

fn with_node(entry: Option<Entry>, borrower: impl FnOnce(Option<Node>)) {
    match entry {
        // It has been checked, so it lends its tree.
        Some(entry) => _ = entry.with_node(|node| borrower(Some(node))),
        None => borrower(None),
    }
}

#[derive(Default)]
struct Finder<'a> {
    found: Vec<Difference>,
    section: &'a str,
    entity: Option<Id>,
}

impl<'a> Finder<'a> {
    fn is_full(&self) -> bool {
        self.found.len() >= MOST_DIFFERENCES
    }

    fn report(&mut self, path: &str, [left, right]: Sides<String>) {
        if !self.is_full() {
            let field = shorten(path.trim_start_matches('.')).into_owned();
            let (section, entity) = (self.section.to_owned(), self.entity);
            self.found.push(Difference { section, entity, field, left, right });
        }
    }

    fn compare_sections(&mut self, key: Key<'a>, sides: Sides<SavedSection>) {
        let found_before = self.found.len();
        self.section = if key.role == Role::Timer { TIMERS } else { key.name };
        let stored = sides.map(|side| side.and_then(stored_in));
        if key.role.is_by_id() {
            self.compare_by_id(key, sides);
        } else if stored.iter().any(Option::is_some) {
            self.compare_stored(&stored.map(Option::unwrap_or_default));
        } else {
            self.compare(&mut String::new(), sides.map(|side| side.map(SavedSection::node)));
        }
        // The hash sees types and the order of fields, so a diff must not pass over them.
        let digests = sides.map(|side| side.map(|section| format!("{:016x}", section.digest)));
        if self.found.len() == found_before && digests[0] != digests[1] {
            self.report("(equal values, in fields or variants of another order or type)", digests);
        }
    }

    fn compare_stored(&mut self, sides: &[StoredValues; 2]) {
        let mut entries: BTreeMap<&str, Sides<Entry>> = BTreeMap::new();
        for (side, values) in sides.iter().enumerate() {
            values
                .entries()
                .for_each(|entry| entries.entry(entry.key).or_default()[side] = Some(entry));
        }
        for (key, [left, right]) in entries {
            with_node(left, |left| {
                with_node(right, |right| self.compare(&mut key.to_owned(), [left, right]));
            });
        }
    }

    fn compare_by_id(&mut self, key: Key, sides: Sides<SavedSection>) {
        let mut values: BTreeMap<Id, Sides<Node>> = BTreeMap::new();
        for (side, section) in sides.into_iter().enumerate() {
            for (id, node) in section.into_iter().flat_map(SavedSection::entries) {
                values.entry(id).or_default()[side] = Some(node);
            }
        }
        for (&id, &nodes) in &values {
            let mut path = String::new();
            match key.role {
                Role::Timer => path = join(&format!("[{id}]"), key.within_timer()),
                _ => self.entity = Some(id),
            }
            self.compare(&mut path, nodes);
        }
        self.entity = None;

        // If the sets hold different ids, their orders differ for that reason alone.
        if let [Some(left), Some(right)] = sides
            && values.values().all(|nodes| nodes.iter().all(Option::is_some))
        {
            let pairs = left.entries().zip(right.entries()).map(|(left, right)| [left.0, right.0]);
            if let Some((place, ids)) = pairs.enumerate().find(|(_, ids)| ids[0] != ids[1]) {
                let path = format!("(place {place} in loop order)");
                self.report(&path, ids.map(|id| Some(format!("#{id}"))));
            }
        }
    }

    fn compare(&mut self, path: &mut String, nodes: Sides<Node>) {
        if self.is_full() {
            return;
        }
        let [Some(left), Some(right)] = nodes else {
            return self.report(path, nodes.map(|node| node.map(in_brief)));
        };
        let is_whole = fits_a_line(left) && fits_a_line(right);
        match (left.value(), right.value()) {
            (Value::Scalar(left), Value::Scalar(right)) if left == right => {}
            _ if is_whole => self.compare_whole(path, [left, right]),
            (Value::Some(left), Value::Some(right)) => {
                self.compare(path, [Some(left), Some(right)]);
            }
            (Value::Variant { name, value }, Value::Variant { name: other, value: right })
                if name == other =>
            {
                self.compare(path, [Some(value), Some(right)]);
            }
            (Value::List(mut left), Value::List(mut right))
            | (Value::Tuple(mut left), Value::Tuple(mut right)) => {
                let pairs = iter::repeat_with(|| [left.next(), right.next()]);
                for (index, pair) in
                    pairs.take_while(|pair| pair.iter().any(Option::is_some)).enumerate()
                {
                    self.compare_within(path, &format!("[{index}]"), pair);
                }
            }
            (Value::Struct(_), Value::Struct(_)) | (Value::Map(_), Value::Map(_)) => {
                self.compare_by_step(path, [left, right]);
            }
            _ => self.report(path, nodes.map(|node| node.map(in_brief))),
        }
    }

    fn compare_whole(&mut self, path: &str, nodes: [Node; 2]) {
        let texts = nodes.map(in_full);
        if texts[0] != texts[1] {
            self.report(path, texts.map(Some));
        }
    }

    fn compare_within(&mut self, path: &mut String, step: &str, nodes: Sides<Node>) {
        let length = path.len();
        path.push_str(step);
        self.compare(path, nodes);
        path.truncate(length);
    }

    /// Matches fields by name and entries by key, in the left side's order.
    fn compare_by_step(&mut self, path: &mut String, [left, right]: [Node; 2]) {
        let mut on_the_right = BTreeMap::new();
        for_each_child(right, &mut |step, child| _ = on_the_right.insert(step.to_owned(), child));
        let mut seen = BTreeSet::new();
        for_each_child(left, &mut |step, child| {
            if seen.insert(step.to_owned()) {
                self.compare_within(path, step, [Some(child), on_the_right.remove(step)]);
            }
        });
        for (step, child) in on_the_right {
            self.compare_within(path, &step, [None, Some(child)]);
        }
    }
}
