//! A named part of the state.

use super::text::join;
use crate::codec::{Refusal, TreeWriter};
use crate::storage::{Contents, Misfit};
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
    pub(super) fn from_number(number: u8) -> Option<Self> {
        [Self::Single, Self::Component, Self::Timer, Self::Effects]
            .get(usize::from(number))
            .copied()
    }

    pub(super) fn is_by_id(self) -> bool {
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
pub(super) const SCHEDULE: &str = "ratchet.schedule";
/// What dumps and diffs call all the timer sections together.
pub(super) const TIMERS: &str = "timers";
pub(super) const PARTICLES: &str = "particles";
pub(super) const TILEMAP: &str = "tilemap";
pub(crate) const GAME: &str = "game";

impl<'a> Key<'a> {
    pub(crate) const fn single(name: &'a str) -> Self {
        Self { role: Role::Single, name }
    }

    /// What a timer section is called within one timer. The schedule's fields are the timer's own.
    pub(super) fn within_timer(self) -> &'a str {
        if self.name == SCHEDULE { "" } else { self.name }
    }

    /// The start of the path to a field: `game`, `alien` or `timers[3].stop_flash`.
    pub(super) fn root(self, id: Option<Id>) -> String {
        match (self.role, id) {
            (Role::Timer, Some(id)) => join(&format!("{TIMERS}[{id}]"), self.within_timer()),
            (Role::Timer, None) => join(TIMERS, self.within_timer()),
            _ => self.name.to_owned(),
        }
    }

    /// An error of the form `entity 17, alien.hp: cause`.
    pub(super) fn error(self, kind: ErrorKind, Misfit { id, fault }: Misfit) -> Error {
        match (self.role, id) {
            (Role::Component, Some(id)) => {
                fault.into_error(kind, format_args!("entity {id}, {}", self.name))
            }
            _ => fault.into_error(kind, self.root(id)),
        }
    }
}

/// A section of a running simulation. It is never empty.
#[derive(Clone, Copy)]
pub(crate) struct Section<'a> {
    pub(crate) key: Key<'static>,
    pub(crate) contents: &'a dyn Contents,
}

impl Section<'_> {
    pub(super) fn digest(self) -> Result<u64, Error> {
        self.contents.digest().map_err(|refusal| self.explain(refusal))
    }

    pub(super) fn write(self, writer: &mut TreeWriter) -> Result<(), Error> {
        self.contents.write(writer).map_err(|misfit| self.key.error(ErrorKind::State, misfit))
    }

    /// The canonical encoding keeps no path, so the named tree is asked to meet the same fault.
    #[cold]
    fn explain(self, refusal: Refusal) -> Error {
        let vague = || Error::new(ErrorKind::State, format!("{}: {refusal}", self.key.root(None)));
        match refusal {
            Refusal::Full => vague(),
            Refusal::Forbidden => self.write(&mut TreeWriter::new()).err().unwrap_or_else(vague),
        }
    }
}
