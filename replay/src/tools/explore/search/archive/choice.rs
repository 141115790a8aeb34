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
const CANDIDATES: usize = 32;

impl Entry {
    /// The longer that the avatar lasted from here, the more tries it gets to find a way out.
    fn is_doomed(&self) -> bool {
        let frames = self.rank.survived_frames;
        frames < SAFE_FRAMES && self.tries >= frames / 12
    }
}

impl Archive {
    /// The share of the picks that a class is to have. It dwindles while the class finds nothing.
    pub fn weight(&self, class: Class) -> i32 {
        let rack = &self.racks[class as usize];
        let full = match class {
            _ if rack.shelves.is_empty() => return 0,
            Class::Place => 1000,
            Class::Value | Class::Whole => 400,
            Class::Extreme => 200,
        };
        let patience = 64 + 2 * rack.cells;
        1 + (full * patience / (patience + rack.fruitless_picks)) as i32
    }

    /// So many states to go on from, of the cells that can be reached by this frame: those that
    /// are furthest along the guide, and little tried. Each has the guide's last frame in its cell.
    pub fn leaders(&mut self, frame: u32, count: usize) -> Vec<(Arc<Spot>, u32)> {
        let is_open = |it: &&mut Entry| it.best.course.frames <= frame && !it.is_doomed();
        let mut open = Vec::from_iter(self.entries.iter_mut().filter(is_open));
        open.sort_by_key(|entry| Reverse(entry.guide_frame));
        let chosen = (0..count).map_while(|_| {
            let (_, entry) = (0..).zip(&mut open).min_by_key(|(place, it)| 2 * place + it.tries)?;
            entry.tries += 1;
            Some((Arc::clone(&entry.best), entry.guide_frame))
        });
        chosen.collect()
    }

    pub fn choose(&mut self, class: Class, lens: &Lens, rng: &mut Rng) -> Option<Arc<Spot>> {
        self.racks[class as usize].fruitless_picks += 1;
        let shelf = self.choose_shelf(class, lens, rng)?;
        let cost = self.cost(&self.shelves[shelf]);
        self.change_picks(shelf, |picks| picks.saturating_add(cost));
        let index = self.choose_entry(&self.shelves[shelf], rng)?;
        let entry = &mut self.entries[index];
        entry.tries = entry.tries.saturating_add(1);
        let spares = entry.spares.len() as i32;
        let takes_spare = entry.tries > 1 && rng.chance(Fx::ratio(spares, spares + 2));
        let mut spot =
            if takes_spare { &entry.spares[rng.range(0..spares) as usize] } else { &entry.best };
        // The more often it has led nowhere, the likelier that the mistake was made before it.
        if entry.tries > 2 && rng.chance(Fx::ratio(1, 4)) {
            let back = 1 << rng.range(0..=entry.tries.ilog2().min(6));
            spot = spot.lineage().take(1 + back).last()?;
        }
        Some(Arc::clone(spot))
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
    fn cost(&self, shelf: &Shelf) -> u32 {
        // The furthest chapter gets the most steps, the one before it a quarter as many, and
        // the rest an eighth.
        let behind = 2 * (self.deepest - shelf.depth);
        match shelf.class {
            Class::Extreme => 1 << behind.min(3),
            // A title screen has less to find than a level has.
            _ => (64 << behind.min(3)) / shelf.entries.len().clamp(2, 64) as u32,
        }
    }

    fn choose_entry(&self, Shelf { class, entries, .. }: &Shelf, rng: &mut Rng) -> Option<usize> {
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
                // The way on is often far from the way in, by the map or by the clock.
                (Class::Place | Class::Value, 0..30) => u64::MAX - distance,
                (Class::Place | Class::Value, 30..45) => u64::MAX - u64::from(course.age_frames),
                _ => 2 * tries + u64::from(entry.visits),
            }
        };
        candidates.into_iter().min_by_key(|&index| {
            let entry = &self.entries[index];
            (entry.is_doomed(), wear(entry))
        })
    }
}
