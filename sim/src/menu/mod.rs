//! Menus: described once, and then both driven and drawn.

mod entries;
mod painting;
mod sheet;
mod steering;

use crate::{Action, Button, Color, Draw, Fx, Inputs, Typeface, Vec2, World};
use sheet::{Kind, Row, Sheet};
use std::fmt::Display;
use steering::Gesture;

/// A page of buttons, toggles, sliders, lists and text fields, for keys, mouse and gamepad.
///
/// A game describes the page that it is on in one function of its state, and gives that function
/// to [`Menu::update`] and to [`Menu::draw`]. It also says [`GameInfo::menus`](crate::GameInfo::menus).
/// The focus is in the [`World`], and the values are the game's own fields.
///
/// ```
/// use ratchet_sim::{Menu, prelude::*};
///
/// #[derive(Clone, Default, Serialize, Deserialize)]
/// struct Race { is_on: bool, laps: i32 }
///
/// impl Race {
///     fn menu(&self, _: &World, menu: &mut Menu<Self>) {
///         if !self.is_on {
///             menu.page("title").heading("RACE");
///             menu.button("Start", |game, _| game.is_on = true);
///             menu.slider("Laps", self.laps, 0..=9, |game, _, laps| game.laps = laps);
///         }
///     }
/// }
///
/// impl Game for Race {
///     fn info() -> GameInfo {
///         GameInfo::new("race").menus()
///     }
///
///     fn start(_: &mut World, _: &Setup) -> Self {
///         Self::default()
///     }
///
///     fn update(&mut self, world: &mut World, input: &Inputs) {
///         let is_open = Menu::update(self, world, input, Self::menu);
///         world.set_paused(is_open);
///     }
///
///     fn draw(&self, world: &World, draw: &mut Draw) {
///         Menu::draw(self, world, draw, Self::menu);
///     }
/// }
///
/// let mut race = Simulation::<Race>::new(&Setup::new())?;
/// for action in [Menu::DOWN, Menu::RIGHT] {
///     race.step(&PlayerInput::new().hold(action).into())?;
/// }
/// assert_eq!(race.game().laps, 1);
/// # Ok::<(), ratchet_sim::Error>(())
/// ```
pub struct Menu<G = ()> {
    sheet: Sheet,
    /// The row that the player worked, and how. It is known only when the page is described again.
    worked: Option<(usize, Gesture)>,
    reaction: Option<Reaction<G>>,
}

type Reaction<G> = Box<dyn FnOnce(&mut G, &mut World)>;

const fn action(number: u8, name: &'static str, buttons: &'static [Button]) -> Action {
    Action::new(number, name).on(buttons).fixed()
}

/// The actions that work a menu, for bots and tests.
impl Menu {
    /// `menu_up`
    pub const UP: Action = action(25, "menu_up", &[Button::Up, Button::PadUp, Button::StickUp]);
    /// `menu_down`
    pub const DOWN: Action =
        action(26, "menu_down", &[Button::Down, Button::PadDown, Button::StickDown]);
    /// `menu_left`
    pub const LEFT: Action =
        action(27, "menu_left", &[Button::Left, Button::PadLeft, Button::StickLeft]);
    /// `menu_right`
    pub const RIGHT: Action =
        action(28, "menu_right", &[Button::Right, Button::PadRight, Button::StickRight]);
    /// `menu_ok`
    pub const OK: Action = action(29, "menu_ok", &[Button::Enter, Button::Space, Button::PadSouth]);
    /// `menu_back`
    pub const BACK: Action = action(30, "menu_back", &[Button::Escape, Button::PadEast]);
    /// `menu_click`
    pub const CLICK: Action = action(31, "menu_click", &[Button::MouseLeft]);

    pub(crate) const ACTIONS: [Action; 7] =
        [Self::UP, Self::DOWN, Self::LEFT, Self::RIGHT, Self::OK, Self::BACK, Self::CLICK];
}

impl<G> Menu<G> {
    /// Lets the player of `input` work the page that `describe` gives. True if there was one, in
    /// which case this step's input was the menu's. Call it at most once in a step.
    ///
    /// # Panics
    /// If the game's info does not say [`menus`](crate::GameInfo::menus).
    #[track_caller]
    pub fn update(
        game: &mut G,
        world: &mut World,
        input: &Inputs,
        describe: impl Fn(&G, &World, &mut Self),
    ) -> bool {
        assert!(
            world.settings.has_menus || world.is_standalone,
            "the game has no actions for a menu\n  help: add `.menus()` to its GameInfo"
        );
        let mut menu = Self::new(world, false);
        describe(game, world, &mut menu);
        if let Some(worked) = menu.sheet.steer(world, input) {
            // Only now is it known which handler to keep, so an idle menu allocates nothing.
            let mut again = Self { worked: Some(worked), ..Self::new(world, false) };
            describe(game, world, &mut again);
            if let Some(reaction) = again.reaction {
                menu.sheet.play_sound(world, true);
                reaction(game, world);
            }
        }
        !menu.sheet.rows.is_empty()
    }

    /// Draws the page that `describe` gives, if any, on the canvas.
    pub fn draw(
        game: &G,
        world: &World,
        draw: &mut Draw,
        describe: impl Fn(&G, &World, &mut Self),
    ) {
        let mut menu = Self::new(world, true);
        describe(game, world, &mut menu);
        menu.sheet.paint(world, draw);
    }

    fn new(world: &World, is_drawn: bool) -> Self {
        Self { sheet: Sheet::new(world.settings.canvas, is_drawn), worked: None, reaction: None }
    }

    /// Adds a row, and says what the player did to it.
    fn add(&mut self, label: impl Display, kind: Kind) -> Option<Gesture> {
        let row = Row::new(self.sheet.show(label), kind);
        self.sheet.push(row);
        self.worked.filter(|&(row, _)| row + 1 == self.sheet.rows.len()).map(|(_, gesture)| gesture)
    }

    fn react(&mut self, reaction: impl FnOnce(&mut G, &mut World) + 'static) {
        self.reaction = Some(Box::new(reaction));
    }
}

/// How the page looks. Say these before its rows.
impl<G> Menu<G> {
    /// Names the page. A new page starts on its first entry, and one that the player comes back
    /// to starts where they left it.
    pub fn page(&mut self, name: &'static str) -> &mut Self {
        self.sheet.page = name;
        self
    }

    /// Puts its middle at this point of the canvas, as far as it fits. At first it is centred.
    pub fn at(&mut self, center: Vec2) -> &mut Self {
        self.sheet.center = center;
        self
    }

    /// Sets its width, which is 144 at first.
    pub fn width(&mut self, pixels: impl Into<Fx>) -> &mut Self {
        self.sheet.most_size.x = pixels.into();
        self
    }

    /// Sets the height beyond which it scrolls, which is nearly the canvas's at first.
    pub fn max_height(&mut self, pixels: impl Into<Fx>) -> &mut Self {
        self.sheet.most_size.y = pixels.into();
        self
    }

    /// Uses one of the game's [fonts](World::font).
    pub fn font(&mut self, font: &Typeface) -> &mut Self {
        self.sheet.typeface = Some(font.clone());
        self
    }

    /// Sets the colours of its text, of headings and the focus, and of its ground.
    pub fn colors(&mut self, text: Color, accent: Color, ground: Color) -> &mut Self {
        (self.sheet.ink, self.sheet.accent, self.sheet.ground) = (text, accent, ground);
        self
    }

    /// Uses a sprite as its ground, stretched as a [panel](crate::Pen::panel).
    pub fn panel(&mut self, sprite: &'static str) -> &mut Self {
        self.sheet.panel = Some(sprite);
        self
    }

    /// Plays one sound when the focus moves, and another when an entry is worked.
    pub fn sounds(&mut self, moved: &'static str, worked: &'static str) -> &mut Self {
        self.sheet.sounds = Some([moved, worked]);
        self
    }
}
