//! Hides the jump of a rollback: each thing is drawn where it was, and glides to where it is.

use ratchet_replay::__viewer::guard;
use ratchet_sim::{Figure, Fx, Id, Item, Scene, SceneOptions, Simulation, Tracking, Vec2};
use std::{collections::BTreeMap, mem};

/// What is left of an offset after each frame. It is under a tenth after 8.
const KEPT_A_FRAME: Fx = Fx::ratio(3, 4);
/// A jump of more than this part of the view is shown as one.
const LONGEST_GLIDE: Fx = Fx::ratio(1, 4);
const LEAST_OFFSET: Fx = Fx::ratio(1, 16);

/// How far things are drawn from where they are.
#[derive(Default)]
pub(crate) struct Smoothing {
    /// Those of the Scenes that are shown.
    options: SceneOptions,
    /// One frame as it was predicted, and as it was corrected.
    scenes: [Scene; 2],
    entities: BTreeMap<Id, Vec2>,
    camera: Vec2,
    frame: u32,
}

impl Smoothing {
    pub(super) fn note(&mut self, simulation: &Simulation, is_corrected: bool) {
        let scene = &mut self.scenes[usize::from(is_corrected)];
        // If drawing fails, it will again when the frame is shown.
        let drawn = guard(simulation.frame(), || simulation.scene_into(&self.options, scene));
        if !is_corrected || drawn.is_err() {
            return;
        }
        let [wrong, right] = &self.scenes;
        let reach = right.viewport.visible().size() * LONGEST_GLIDE;
        let add = |offset: &mut Vec2, jump: Vec2| {
            let sum = *offset + jump;
            *offset =
                if sum.x.abs() <= reach.x && sum.y.abs() <= reach.y { sum } else { Vec2::ZERO };
        };
        if !right.is_cut_from(wrong) {
            add(&mut self.camera, wrong.viewport.center - right.viewport.center);
        }
        let before =
            BTreeMap::from_iter(wrong.items.iter().filter_map(|it| Some((it.entity()?, it))));
        for item in &right.items {
            if let Tracking::Entity(id) = item.tracking
                && let Some(old) = before.get(&id)
                && old.position != item.position
                && is_same_thing(old, item)
            {
                add(self.entities.entry(id).or_default(), old.position - item.position);
            }
        }
    }

    /// Moves the things of a Scene that has just been built with these options.
    pub(super) fn apply(&mut self, scene: &mut Scene, options: SceneOptions) {
        self.options = options;
        let frames = scene.frame.abs_diff(mem::replace(&mut self.frame, scene.frame));
        let kept = (0..frames.min(32)).fold(Fx::ONE, |kept, _| kept * KEPT_A_FRAME);
        let fade = |offset: &mut Vec2| {
            let is_seen = offset.x.abs().max(offset.y.abs()) * kept >= LEAST_OFFSET;
            *offset = if is_seen { *offset * kept } else { Vec2::ZERO };
            is_seen
        };
        fade(&mut self.camera);
        self.entities.retain(|_, offset| fade(offset));
        scene.viewport.center += self.camera;
        if self.entities.is_empty() {
            return;
        }
        for item in &mut scene.items {
            match item.tracking {
                Tracking::Entity(id) | Tracking::Attached { id, .. } => {
                    item.position += self.entities.get(&id).copied().unwrap_or_default();
                }
                Tracking::Teleported(id) => _ = self.entities.remove(&id),
                _ => {}
            }
        }
    }
}

/// After a correction, an id may belong to something else that was made in its place.
fn is_same_thing(old: &Item, new: &Item) -> bool {
    match (&old.figure, &new.figure) {
        (Figure::Sprite { area: old, .. }, Figure::Sprite { area: new, .. }) => {
            old.size() == new.size()
        }
        (old, new) => mem::discriminant(old) == mem::discriminant(new),
    }
}
