//! Where things are between two frames.

use super::layout::{fixed, pair};
use super::placement::Pose;
use ratchet_sim::{Id, Item, Scene, Tracking, Vec2, Viewport};

/// For each entity index, its place among a Scene's items. Kept between frames for its memory.
#[derive(Default)]
pub(super) struct EntityPlaces(Vec<u32>);

/// A Scene, seen part of the way from the one before.
pub(super) struct Between<'a> {
    scene: &'a Scene,
    /// `None` when nothing is to be blended.
    previous: Option<&'a Scene>,
    places: &'a [u32],
    /// How far back toward `previous`, from 0 to 1.
    lag: f64,
}

impl<'a> Between<'a> {
    pub fn new(
        previous: Option<&'a Scene>,
        scene: &'a Scene,
        alpha: f32,
        EntityPlaces(places): &'a mut EntityPlaces,
    ) -> Self {
        let lag = f64::from(1.0 - alpha).min(1.0);
        let previous = previous.filter(|previous| lag > 0.0 && leads_to(previous, scene));
        for (place, item) in (0..).zip(previous.iter().flat_map(|previous| &previous.items)) {
            if let Some(index) = item.entity().map(|id| id.index() as usize) {
                if index >= places.len() {
                    places.resize(index + 1, 0);
                }
                places[index] = place;
            }
        }
        Self { scene, previous, places, lag }
    }

    pub fn viewport(&self) -> Viewport {
        let mut viewport = self.scene.viewport;
        if let Some(previous) = self.previous {
            let lag = fixed(self.lag);
            viewport.center = viewport.center.lerp(previous.viewport.center, lag);
            viewport.zoom = viewport.zoom.lerp(previous.viewport.zoom, lag);
        }
        viewport
    }

    #[inline]
    pub fn pose(&self, item: &Item) -> Pose {
        let (position, scale) = (pair(item.position), pair(item.scale));
        let mut pose = Pose { position, rotation: item.rotation.to_bits(), scale };
        let Some(previous) = self.previous else { return pose };
        let moved = match item.tracking {
            Tracking::Entity(id) => self.find(previous, id).map(|before| {
                let turn = (before.rotation - item.rotation).to_bits() as i32;
                pose.rotation =
                    pose.rotation.wrapping_add_signed((f64::from(turn) * self.lag) as i32);
                for (now, then) in pose.scale.iter_mut().zip(pair(before.scale)) {
                    // A change of sign is a sprite turning to face the other way, not shrinking.
                    if *now * then >= 0.0 {
                        *now += (then - *now) * self.lag;
                    }
                }
                item.position - before.position
            }),
            Tracking::Attached { id, anchor } => previous.anchor_of(id).map(|then| anchor - then),
            Tracking::Moved(moved) => Some(moved),
            Tracking::Parallax(speed) => {
                Some((self.scene.viewport.center - previous.viewport.center) * (Vec2::ONE - speed))
            }
            _ => None,
        };
        if let Some([x, y]) = moved.map(pair) {
            pose.position = [position[0] - x * self.lag, position[1] - y * self.lag];
        }
        pose
    }

    #[inline]
    fn find(&self, previous: &'a Scene, id: Id) -> Option<&'a Item> {
        // A place left from an older Scene leads to another item, or to none.
        let place = *self.places.get(id.index() as usize)?;
        previous.items.get(place as usize).filter(|item| item.entity() == Some(id))
    }
}

/// False after a seek or a cut, and when the camera has come from further than the Scene reaches.
/// Also false under the overlay, which shows where colliders are and not where they seem to be.
fn leads_to(previous: &Scene, scene: &Scene) -> bool {
    let (seen, covered) = (previous.viewport.visible(), scene.covered);
    previous.frame.checked_add(1) == Some(scene.frame)
        && !scene.debug
        && !scene.is_cut_from(previous)
        && covered.clamp(seen.min) == seen.min
        && covered.clamp(seen.max) == seen.max
}
