//! The entity that is being inspected.

use ratchet_sim::{Field, Id, Simulation};

/// These have many fields and few surprises, so they come after the game's own components.
const LAST_SECTIONS: [&str; 4] = ["appearance", "sprite", "primitive", "collider"];

pub(crate) struct Inspection {
    pub(crate) id: Id,
    /// Empty at a frame where the entity does not exist.
    pub(crate) fields: Vec<Field>,
    pub(crate) is_alive: bool,
    /// Whether a floating panel is on the left, where it does not hide the entity.
    pub(crate) is_on_left: bool,
    /// In lines.
    pub(crate) scroll: f32,
    frame: u32,
    /// The fields of the frame before, if that is the one last looked at.
    before: Option<Vec<Field>>,
}

/// How a field differs from the frame before.
#[derive(Debug, PartialEq, Eq)]
pub(crate) enum Change<'a> {
    Added,
    From(&'a str),
}

impl Inspection {
    pub(super) fn new(id: Id, simulation: &Simulation, is_on_left: bool) -> Self {
        let (fields, frame) = (fields_of(id, simulation), simulation.frame());
        Self { id, fields, is_alive: true, is_on_left, scroll: 0.0, frame, before: None }
    }

    /// Looks again even at the same frame, and forgets the frame before.
    pub(super) fn look_afresh(&mut self, simulation: &Simulation) {
        (self.fields, self.before) = (fields_of(self.id, simulation), None);
        (self.frame, self.is_alive) = (simulation.frame(), simulation.world().is_alive(self.id));
    }

    pub(super) fn look_at(&mut self, simulation: &Simulation) {
        if simulation.frame() == self.frame {
            return;
        }
        let old = std::mem::replace(&mut self.fields, fields_of(self.id, simulation));
        self.before = (self.frame.checked_add(1) == Some(simulation.frame())).then_some(old);
        self.frame = simulation.frame();
        self.is_alive = simulation.world().is_alive(self.id);
    }

    /// What this frame did to a field.
    pub(crate) fn change_of(&self, field: &Field) -> Option<Change<'_>> {
        let mut before = self.before.as_ref()?.iter();
        match before.find(|old| old.section == field.section && old.path == field.path) {
            Some(old) => (old.value != field.value).then_some(Change::From(&old.value)),
            None => Some(Change::Added),
        }
    }
}

fn fields_of(id: Id, simulation: &Simulation) -> Vec<Field> {
    let is_last = |field: &Field| LAST_SECTIONS.contains(&field.section.as_str());
    let (last, first): (Vec<_>, Vec<_>) = simulation.inspect(id).into_iter().partition(is_last);
    [first, last].concat()
}
