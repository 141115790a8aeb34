//! A simulation as things to draw.

use super::Simulation;
use crate::order;
use crate::scene::{Presentation, camera_viewport, looks_at};
use crate::{Error, Id, Layers, Player, Preferences, Scene, SceneOptions, Vec2, Viewport};
use std::collections::BTreeSet;

impl<G> Simulation<G> {
    /// This frame as things to draw, through the game's camera.
    ///
    /// # Errors
    /// If the game's [`draw`](crate::Game::draw) names a sprite or a sound that it lacks.
    ///
    /// # Panics
    /// If the game's `draw` does. The simulation is unharmed.
    pub fn scene(&self) -> Result<Scene, Error> {
        let mut scene = Scene::default();
        self.scene_into(&SceneOptions::new(), &mut scene).map(|()| scene)
    }

    /// As [`scene`](Self::scene), with options, and into the memory of an old Scene.
    pub fn scene_into(&self, options: &SceneOptions, scene: &mut Scene) -> Result<(), Error> {
        let defaults = || Preferences::defaults(&self.info.actions, self.setup.players);
        let player = options.online.player;
        let input = &self.last_input[player.unwrap_or(Player::ONE)];
        let own_camera = player.and_then(|player| self.game.camera_for(&self.world, player));
        let presentation = Presentation {
            online: options.online.clone(),
            viewport: camera_viewport(&self.world, own_camera),
            background: self.info.background,
            sort_by_y: self.info.sort_by_y,
            pointer: input.pointer(),
            screen: input.screen(),
            preferences: options.preferences.clone().unwrap_or_else(defaults),
        };
        scene
            .rebuild(&self.world, &presentation, options, |draw| self.game.draw(&self.world, draw))
            .map_err(|error| error.within(format_args!("drawing frame {}", self.frame())))
    }

    /// The view through the game's camera, with its shake.
    pub fn viewport(&self) -> Viewport {
        camera_viewport(&self.world, None)
    }

    /// The entities at a point of the world, for an inspector: those whose look covers it, front
    /// first, and then those that have only a collider there.
    pub fn entities_at(&self, point: Vec2) -> Vec<Id> {
        let mut found = looks_at(&self.world, point, self.info.sort_by_y);
        let mut seen: BTreeSet<Id> = order::tree_of(found.iter().copied());
        let colliders = self.world.query_point(point, Layers::ALL).entities();
        found.extend(colliders.filter(|&id| seen.insert(id)));
        found
    }
}
