//! The destroys and removes that wait for the next flush.

use super::sets::{Sets, unregistered};
use crate::{Id, codec::Fault, storage::Allocator};
use serde::{Deserialize, Serialize};
use std::any::{Any, TypeId};
use std::borrow::Cow;

pub(super) struct Pending {
    pub(super) destroys: Vec<Id>,
    /// Each is the place of a set in `Sets::iter_mut`, and an entity.
    pub(super) removes: Vec<(usize, Id)>,
    /// The type that each set holds, since a loop that queues a remove has borrowed the sets.
    set_types: Vec<TypeId>,
}

#[derive(Default, Serialize, Deserialize)]
pub(super) struct PendingWire<'a> {
    destroys: Cow<'a, [Id]>,
    removes: Vec<RemoveWire>,
}

#[derive(Serialize, Deserialize)]
struct RemoveWire {
    entity: Id,
    component: Cow<'static, str>,
}

impl Pending {
    pub(super) fn new(sets: &Sets) -> Self {
        Self { destroys: Vec::new(), removes: Vec::new(), set_types: sets.types().collect() }
    }

    /// Call it when a component has been registered.
    pub(super) fn learn_types(&mut self, sets: &Sets) {
        self.set_types = sets.types().collect();
    }

    /// False if the entity is dead, or waits already.
    #[inline]
    pub(super) fn destroy(&mut self, id: Id, ids: &mut Allocator) -> bool {
        let first_time = ids.doom(id);
        if first_time {
            self.destroys.push(id);
        }
        first_time
    }

    #[track_caller]
    pub(super) fn remove<T: Any>(&mut self, id: Id, ids: &Allocator) {
        let Some(set) = self.set_types.iter().position(|&held| held == TypeId::of::<T>()) else {
            unregistered::<T>()
        };
        if ids.is_alive(id) {
            self.removes.push((set, id));
        }
    }

    /// Makes room for the ids below `slots`. Pages that are never written cost no memory.
    pub(super) fn cover(&mut self, slots: usize) {
        self.destroys.reserve_exact(slots.saturating_sub(self.destroys.len()));
    }

    pub(super) fn clear(&mut self) {
        self.destroys.clear();
        self.removes.clear();
    }

    pub(super) fn copy_from(&mut self, source: &Self) {
        self.destroys.clone_from(&source.destroys);
        self.removes.clone_from(&source.removes);
        self.set_types.clone_from(&source.set_types);
    }

    /// Nothing, if nothing waits.
    pub(super) fn to_wire(&self, sets: &Sets) -> Option<PendingWire<'_>> {
        let by_name = |&(place, entity): &(usize, Id)| {
            Some(RemoveWire { entity, component: sets.names().nth(place)?.into() })
        };
        let removes: Vec<_> = self.removes.iter().filter_map(by_name).collect();
        let destroys = Cow::from(&self.destroys);
        (destroys.len() + removes.len() > 0).then_some(PendingWire { destroys, removes })
    }

    pub(super) fn load(
        &mut self,
        wire: PendingWire,
        ids: &mut Allocator,
        sets: &Sets,
    ) -> Result<(), Fault> {
        if let Some(id) = wire.destroys.iter().find(|&&id| !self.destroy(id, ids)) {
            let message = format!("entity {id} is not alive, or is listed twice");
            return Err(Fault::new(message).in_field("destroys"));
        }
        for (index, RemoveWire { entity, component }) in wire.removes.into_iter().enumerate() {
            let refuse = |why| Err(Fault::new(why).at_index(index).in_field("removes"));
            let Some(place) = sets.names().position(|name| name == component) else {
                return refuse(format!("the game has no component {component:?}"));
            };
            if !ids.is_alive(entity) {
                return refuse(format!("entity {entity} is not alive"));
            }
            self.removes.push((place, entity));
        }
        Ok(())
    }
}
