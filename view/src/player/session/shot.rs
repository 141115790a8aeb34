//! What is in the picture: the camera, and the two Scenes to blend.

use crate::player::camera::MovableCamera;
use ratchet_replay::{__viewer::guard, Failure};
use ratchet_sim::{Button, Preferences, Rect, Scene, SceneOptions, Simulation, Vec2, Viewport};

/// What a Scene was built from. While it stays the same, so does the Scene.
#[derive(Clone, PartialEq)]
struct Source {
    frame: u32,
    viewport: Option<Viewport>,
    colliders: bool,
    preferences: Preferences,
    #[cfg(feature = "online")]
    online: (ratchet_sim::Online, u32),
}

pub(crate) struct Shot {
    pub(crate) current: Scene,
    previous: Scene,
    /// The viewport of the picture on screen, through which clicks reach the world.
    pub(crate) shown: Viewport,
    /// Without one, the game directs the camera.
    camera: Option<MovableCamera>,
    source: Option<Source>,
    has_previous: bool,
    /// A panic in the game's `draw`, at this frame.
    failure: Option<Failure>,
    /// The keys that are panning the camera.
    pub(super) pan_keys: Vec<Button>,
    /// What the game is told of online play, and how many rollbacks there have been.
    #[cfg(feature = "online")]
    pub(super) online: (ratchet_sim::Online, u32),
    #[cfg(feature = "online")]
    pub(super) smoothing: crate::player::smoothing::Smoothing,
}

impl Shot {
    pub(super) fn new(simulation: &Simulation) -> Self {
        Self {
            current: Scene::default(),
            previous: Scene::default(),
            shown: simulation.viewport(),
            camera: players_camera(simulation),
            source: None,
            has_previous: false,
            failure: None,
            pan_keys: Vec::new(),
            #[cfg(feature = "online")]
            online: Default::default(),
            #[cfg(feature = "online")]
            smoothing: Default::default(),
        }
    }

    /// The Scene of the frame drawn before this one.
    pub(crate) fn previous(&self) -> Option<&Scene> {
        self.has_previous.then_some(&self.previous)
    }

    pub(super) fn failure(&self) -> Option<&Failure> {
        self.failure.as_ref()
    }

    /// The viewport that the next click goes through.
    pub(super) fn viewport(&self) -> Viewport {
        self.camera.map_or(self.shown, |camera| camera.viewport())
    }

    /// The camera to move. If the game was directing it, it is free from now on.
    pub(super) fn camera_mut(&mut self) -> &mut MovableCamera {
        self.camera.get_or_insert_with(|| MovableCamera::new(self.shown, None))
    }

    pub(super) fn reset_camera(&mut self, simulation: &Simulation) {
        self.camera = players_camera(simulation);
        self.has_previous = false;
    }

    /// Gives the camera back to a game that directs it.
    pub(super) fn drop_free_camera(&mut self, simulation: &Simulation) {
        if !simulation.info().player_camera {
            self.camera = None;
        }
    }

    /// For when the same frame number no longer means the same state.
    pub(super) fn forget_scenes(&mut self) {
        self.source = None;
        self.has_previous = false;
    }

    pub(super) fn refresh(
        &mut self,
        simulation: &Simulation,
        colliders: bool,
        preferences: &Preferences,
    ) {
        if let Some(camera) = self.camera.as_mut().filter(|_| simulation.info().player_camera) {
            camera.set_bounds(map_bounds(simulation));
        }
        let (frame, viewport) = (simulation.frame(), self.camera.map(|camera| camera.viewport()));
        let source = Source {
            frame,
            viewport,
            colliders,
            preferences: preferences.clone(),
            #[cfg(feature = "online")]
            online: self.online.clone(),
        };
        match self.source.replace(source.clone()) {
            Some(old) if old == source => return,
            Some(old) if old.frame != frame => {
                std::mem::swap(&mut self.previous, &mut self.current);
                self.has_previous = self.failure.is_none();
            }
            _ => {}
        }
        let options =
            SceneOptions::new().viewport(viewport).debug(colliders).preferences(source.preferences);
        #[cfg(feature = "online")]
        let options = options.online(source.online.0);
        self.failure = guard(frame, || simulation.scene_into(&options, &mut self.current)).err();
        #[cfg(feature = "online")]
        self.smoothing.apply(&mut self.current, options);
        if let Some(viewport) = viewport {
            // This camera moves with the display, not with the ticks, so it is not blended.
            self.previous.viewport = viewport;
        }
    }
}

fn players_camera(simulation: &Simulation) -> Option<MovableCamera> {
    let camera = || MovableCamera::new(simulation.viewport(), Some(map_bounds(simulation)));
    simulation.info().player_camera.then(camera)
}

fn map_bounds(simulation: &Simulation) -> Rect {
    let world = simulation.world();
    world.try_tilemap().map_or(Rect::new(Vec2::ZERO, world.size()), |map| map.bounds())
}
