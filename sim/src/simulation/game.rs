//! What a game gives the engine.

use super::{ExploreHint, GameInfo, Rules};
use crate::{Draw, Inputs, Player, PlayerInput, Setup, State, Vec2, World};

/// A game: a struct of its own state, and the code that starts it and moves it on.
///
/// All that a game remembers must be in this struct or in the [`World`]. Both are saved and
/// hashed, so neither may hold a float or depend on the order of a `HashMap`.
///
/// ```
/// use ratchet_sim::prelude::*;
///
/// const RIGHT: Action = Action::new(0, "right").on(&[Button::Right]);
///
/// #[derive(Clone, Serialize, Deserialize)]
/// struct Walk { hero: Id }
///
/// impl Game for Walk {
///     fn info() -> GameInfo {
///         GameInfo::new("walk").canvas(128, 128).actions(&[RIGHT])
///     }
///
///     fn start(world: &mut World, _: &Setup) -> Self {
///         Self { hero: world.spawn((Transform::at(8, 64), Look::rect(8, 8))) }
///     }
///
///     fn update(&mut self, world: &mut World, input: &Inputs) {
///         if input.held(RIGHT) {
///             world.translate(self.hero, vec2(1, 0));
///         }
///     }
/// }
/// ```
#[allow(unused_variables)]
pub trait Game: State {
    /// The game's name, sizes, actions, options and assets.
    fn info() -> GameInfo;

    /// Registers components and handlers. This is code, not state: it must do the same every time.
    fn rules(rules: &mut Rules<Self>) {}

    /// Makes frame 0.
    fn start(world: &mut World, setup: &Setup) -> Self;

    /// Runs first in each step, paused or not.
    fn update(&mut self, world: &mut World, input: &Inputs);

    /// Adds text and shapes to what the World shows by itself, and says which music plays.
    fn draw(&self, world: &World, draw: &mut Draw) {}

    /// Where the camera of a player looks who has a screen to themselves, in an online match. With
    /// `None` it is the World's camera. The bounds, zoom and shake are always that one's.
    fn camera_for(&self, world: &World, player: Player) -> Option<Vec2> {
        None
    }

    /// Says what is wrong, if something that must always hold does not. The tools call it after
    /// each step.
    fn check(&self, world: &World) -> Result<(), String> {
        Ok(())
    }

    /// What a bot would do next as this player, or `None` if the game has no bot.
    ///
    /// A bot with nothing to do gives `Some(PlayerInput::new())`: the tools take `None` in a run's
    /// first frame to mean that there is no bot.
    fn bot(&self, world: &World, player: Player) -> Option<PlayerInput> {
        None
    }

    /// What tells this state from others, for the search of `explore`. With `None`, the search
    /// works that out by itself.
    fn explore_hint(&self, world: &World) -> Option<ExploreHint> {
        None
    }
}
