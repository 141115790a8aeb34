//! What a section is known by.

use crate::storage::Misfit;
use crate::{Error, ErrorKind, Id};

/// How a section is laid out, and what it is for. The numbers are part of the file format.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Role {
    /// One value.
    Single = 0,
    /// An entity's id and a value, again and again, in loop order.
    Component = 1,
    /// A timer's id and a value, again and again, by id.
    Timer = 2,
    /// One value, which the hash leaves out.
    Effects = 3,
}

impl Role {
    pub(crate) fn from_number(number: u8) -> Option<Self> {
        [Self::Single, Self::Component, Self::Timer, Self::Effects]
            .get(usize::from(number))
            .copied()
    }

    pub(crate) fn is_hashed(self) -> bool {
        self != Self::Effects
    }

    pub(crate) fn is_by_id(self) -> bool {
        matches!(self, Self::Component | Self::Timer)
    }
}

/// What a section is known by. No two sections of a state share one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Key<'a> {
    pub(crate) role: Role,
    pub(crate) name: &'a str,
}

/// The timer section that says when each timer fires. The others hold payloads.
pub(crate) const SCHEDULE: &str = "ratchet.schedule";
/// What dumps and diffs call all the timer sections together.
pub(crate) const TIMERS: &str = "timers";
pub(crate) const PARTICLES: &str = "particles";
pub(crate) const TILEMAP: &str = "tilemap";
pub(crate) const STORED: &str = "stored";
pub(crate) const GAME: &str = "game";
pub(crate) const LAST_INPUT: &str = "last_input";

impl<'a> Key<'a> {
    pub(crate) const fn single(name: &'a str) -> Self {
        Self { role: Role::Single, name }
    }

    /// What a timer section is called within one timer. The schedule's fields are the timer's own.
    pub(crate) fn within_timer(self) -> &'a str {
        if self.name == SCHEDULE { "" } else { self.name }
    }

    /// The start of the path to a field: `game`, `alien` or `timers[3].stop_flash`.
    pub(crate) fn root(self, id: Option<Id>) -> String {
        match (self.role, id) {
            (Role::Timer, Some(id)) => join(&format!("{TIMERS}[{id}]"), self.within_timer()),
            (Role::Timer, None) => join(TIMERS, self.within_timer()),
            _ => self.name.to_owned(),
        }
    }

    /// An error in loading this section.
    pub(crate) fn refuse(self, misfit: impl Into<Misfit>) -> Error {
        self.error(ErrorKind::Snapshot, misfit.into())
    }

    /// An error of the form `entity 17, alien.hp: cause`.
    pub(crate) fn error(self, kind: ErrorKind, Misfit { id, fault }: Misfit) -> Error {
        match (self.role, id) {
            (Role::Component, Some(id)) => {
                fault.into_error(kind, format_args!("entity {id}, {}", self.name))
            }
            _ => fault.into_error(kind, self.root(id)),
        }
    }
}

/// A section's name and a path within it, as one path.
pub(crate) fn join(section: &str, field: &str) -> String {
    match field.chars().next() {
        None | Some('[') => format!("{section}{field}"),
        Some('(') => format!("{section} {field}"),
        Some(_) => format!("{section}.{field}"),
    }
}
