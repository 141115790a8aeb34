//! Where the avatar has been, for the map.

use super::{key_map::KeyMap, spot::Spot};
use std::{collections::BTreeSet, sync::Arc};

const MOST_CHAPTERS: usize = 256;
const MOST_PLACES: usize = 1 << 20;

#[derive(Clone)]
pub(crate) struct Chapter {
    /// The first state of it that was kept.
    pub first: Arc<Spot>,
    pub places: BTreeSet<[i32; 2]>,
}

pub(crate) struct Track {
    /// In the order that they were found.
    pub chapters: Vec<Chapter>,
    index_by_key: KeyMap<usize>,
    places: usize,
}

impl Track {
    pub(super) fn new(start: &Arc<Spot>) -> Self {
        let mut track = Self { chapters: Vec::new(), index_by_key: KeyMap::default(), places: 0 };
        track.enter(start);
        track
    }

    pub(super) fn enter(&mut self, spot: &Arc<Spot>) {
        let key = spot.course.chapter();
        if self.chapters.len() < MOST_CHAPTERS && !self.index_by_key.contains_key(&key) {
            self.index_by_key.insert(key, self.chapters.len());
            self.chapters.push(Chapter { first: Arc::clone(spot), places: BTreeSet::new() });
        }
    }

    pub(super) fn add(&mut self, places: &[(u64, [i32; 2])]) {
        for (key, place) in places {
            if let Some(&index) = self.index_by_key.get(key).filter(|_| self.places < MOST_PLACES) {
                self.places += usize::from(self.chapters[index].places.insert(*place));
            }
        }
    }
}
