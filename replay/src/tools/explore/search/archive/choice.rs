//! Which state to go on from: first a shelf, then a cell of it, then a spot of that.

use super::{Archive, Entry, Shelf};
use crate::tools::explore::search::{
    cells::{Class, SAFE_FRAMES},
    lens::Lens,
    spot::Spot,
};
use ratchet_sim::{Fx, Rng};
use std::{cmp::Reverse, sync::Arc};

/// How many cells of a shelf are compared to choose one.
const CANDIDATES: usize = 12;

impl Archive {
    pub fn has(&self, class: Class) -> bool {
        !self.racks[class as usize].shelves.is_empty()
    }

    /// A state of this class, and the latest frame of the guide in its cell.
    pub fn choose(&mut self, class: Class, lens: &Lens, rng: &mut Rng) -> Option<(Arc<Spot>, u32)> {
        let shelf = self.choose_shelf(class, lens, rng)?;
        let cost = self.cost(&self.shelves[shelf], lens);
        self.change_picks(shelf, |picks| picks.saturating_add(cost));
        let index = self.choose_entry(&self.shelves[shelf], rng)?;
        let entry = &mut self.entries[index];
        entry.tries = entry.tries.saturating_add(1);
        let spare = entry.spare.as_ref().filter(|_| entry.tries > 1 && rng.chance(Fx::ratio(2, 5)));
        let mut spot = spare.unwrap_or(&entry.best);
        // The more often it has led nowhere, the likelier that the mistake was made before it.
        if entry.tries > 2 && rng.chance(Fx::ratio(1, 4)) {
            let back = 1 << rng.range(0..=entry.tries.ilog2().min(6));
            spot = spot.lineage().take(1 + back).last()?;
        }
        Some((Arc::clone(spot), entry.guide_frame))
    }

    fn choose_shelf(&mut self, class: Class, lens: &Lens, rng: &mut Rng) -> Option<usize> {
        let rack = &mut self.racks[class as usize];
        loop {
            let Reverse(least_picked) = rack.queue.first()?.1;
            let any = [(); 2].map(|()| rng.pick(&rack.shelves));
            let any = any.into_iter().min_by_key(|&index| self.shelves[index].picks)?;
            let index = if rng.chance(Fx::ratio(7, 8)) { least_picked } else { any };
            let Shelf { field, picks, .. } = self.shelves[index];
            if class != Class::Value || lens.field(field).is_some_and(|it| it.is_small()) {
                return Some(index);
            }
            // Its field has turned out to be noise.
            rack.queue.remove(&(picks, Reverse(index)));
            rack.shelves.retain(|&other| other != index);
        }
    }

    /// How many picks one counts as. A shelf that costs twice as much is chosen half as often.
    fn cost(&self, shelf: &Shelf, lens: &Lens) -> u32 {
        // The furthest chapter gets the most steps, and each before it half as many.
        let behind = self.deepest - shelf.depth;
        match shelf.class {
            // What is lost in an early chapter is missed in the last.
            Class::Time if lens.has_reserves() && shelf.depth > 0 => 1 << behind.min(1),
            Class::Time | Class::Extreme => 1 << behind.min(3),
            // A title screen has less to find than a level has.
            _ => (64 << behind.min(3)) / shelf.entries.len().clamp(2, 64) as u32,
        }
    }

    fn choose_entry(
        &self,
        Shelf { class, entries, depth, .. }: &Shelf,
        rng: &mut Rng,
    ) -> Option<usize> {
        // The newest cells are the frontier, and few among many.
        let newest = &entries[entries.len().saturating_sub(CANDIDATES)..];
        let candidates: [_; CANDIDATES] =
            std::array::from_fn(|it| rng.pick(if it < 2 { newest } else { entries }));
        let (entrance, lean) = (self.entries[entries[0]].best.course.avatar, rng.range(0..100u32));
        let wear = |entry: &Entry| {
            let (tries, course) = (u64::from(entry.tries), &entry.best.course);
            let distance = course.avatar.zip(entrance).map_or(0, |([x, y], [from_x, from_y])| {
                u64::from(x.abs_diff(from_x)) + u64::from(y.abs_diff(from_y))
            });
            match (class, lean) {
                // With nothing new to find, what counts is to carry each gain on to the end.
                _ if self.most_cells == 0 => 4096 * (1 + tries) / u64::from(8 + entry.credit),
                (Class::Time, 0..70) if *depth == self.deepest => tries,
                // The late checkpoints of a chapter that has been passed are those of runs that dawdle.
                (Class::Time, _) => {
                    (1 + tries).saturating_mul((u64::from(course.age_frames / 256) + 2).pow(2))
                }
                // The way on is often far from the way in, by the map or by the clock.
                (Class::Place | Class::Value, 0..30) => u64::MAX - distance,
                (Class::Place | Class::Value, 30..45) => u64::MAX - u64::from(course.age_frames),
                _ => 2 * tries + u64::from(entry.visits),
            }
        };
        candidates.into_iter().min_by_key(|&index| {
            let entry = &self.entries[index];
            (entry.rank.survived_frames < SAFE_FRAMES / 2, wear(entry))
        })
    }
}
