//! Menus, worked as a player works them.

use crate::counting::ALLOCATIONS;
use ratchet_sim::{Event, Figure, Menu, PreferenceChange, SavedState, Volume, prelude::*};

const SKIP: Action = Action::new(0, "skip");
const FRUIT: [&str; 3] = ["apple", "berry", "cherry"];

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
struct Options {
    page: u8,
    is_on: bool,
    speed: i32,
    fruit: usize,
    name: String,
    picked: Option<i32>,
}

impl Options {
    fn menu(&self, _: &World, menu: &mut Menu<Self>) {
        match self.page {
            0 => {
                menu.page("main").heading("OPTIONS");
                menu.enabled(self.is_on).button("Locked", |game, _| game.picked = Some(-1));
                menu.toggle("Power", self.is_on, |game, _, is_on| game.is_on = is_on);
                menu.slider("Speed", self.speed, 0..=10, |game, _, speed| game.speed = speed);
                menu.choice("Fruit", self.fruit, &FRUIT, |game, _, fruit| game.fruit = fruit);
                menu.text_field("Name", &self.name, 4, |game, _, name| game.name = name);
                menu.volume("Music", Volume::Music).binding("Skip", SKIP);
                menu.button("More", |game, _| game.page = 1);
                menu.shortcut(SKIP).button("Close", |game, _| game.page = 2);
            }
            1 => {
                menu.page("long").max_height(60);
                for number in 0..40 {
                    menu.button(number, move |game, _| game.picked = Some(number));
                }
                menu.back("Back", |game, _| game.page = 0);
            }
            _ => {}
        }
    }
}

impl Game for Options {
    fn info() -> GameInfo {
        GameInfo::new("options").actions(&[SKIP]).menus().reads_text()
    }

    fn start(_: &mut World, _: &Setup) -> Self {
        Self::default()
    }

    fn update(&mut self, world: &mut World, input: &Inputs) {
        Menu::update(self, world, input, Self::menu);
    }

    fn draw(&self, world: &World, draw: &mut Draw) {
        Menu::draw(self, world, draw, Self::menu);
    }
}

struct User {
    game: Simulation<Options>,
    pointer: Vec2,
    requests: Vec<PreferenceChange>,
}

impl User {
    fn new() -> Self {
        let game = Simulation::new(&Setup::new()).unwrap();
        Self { game, pointer: Vec2::ZERO, requests: Vec::new() }
    }

    fn step(&mut self, input: PlayerInput) -> &mut Self {
        self.game.step(&input.with_screen(self.pointer).into()).unwrap();
        self.requests.extend(self.game.events().iter().filter_map(|event| match event {
            Event::Preference(_, request) => Some(*request),
            _ => None,
        }));
        self
    }

    /// Each letter is a tap: up, down, left, right, ok or back.
    fn tap(&mut self, keys: &str) -> &mut Self {
        for key in keys.chars() {
            let actions = [Menu::UP, Menu::DOWN, Menu::LEFT, Menu::RIGHT, Menu::OK, Menu::BACK];
            self.step(PlayerInput::new().hold(actions["udlrob".find(key).unwrap()]));
            self.step(PlayerInput::new());
        }
        self
    }

    /// Where a text is drawn, unless it is scrolled out of view.
    fn find(&self, wanted: &str) -> Option<Vec2> {
        let scene = self.game.scene().unwrap();
        let is_it = |figure: &Figure| matches!(figure, Figure::Text { text, .. } if text == wanted);
        let item = scene.items.iter().find(|item| is_it(&item.figure))?;
        Some(item.bounds().center()).filter(|&at| item.clip().unwrap().contains(at))
    }

    fn click(&mut self, text: &str) -> &mut Self {
        self.pointer = self.find(text).unwrap();
        self.step(PlayerInput::new().hold(Menu::CLICK)).step(PlayerInput::new())
    }

    fn sees(&self) -> &Options {
        self.game.game()
    }
}

#[test]
fn keys_work_each_kind_of_entry_and_pass_over_a_disabled_one() {
    let mut user = User::new();
    user.tap("odrrrldll");
    assert_eq!(user.sees(), &Options { is_on: true, speed: 2, fruit: 1, ..Options::default() });
    assert_eq!(user.tap("uuuo").sees().picked, Some(-1));
    assert_eq!(User::new().tap("uo").sees().page, 2, "up from the first entry is the last");
}

#[test]
fn a_click_works_what_is_drawn_under_it() {
    let mut user = User::new();
    user.click("Locked").click("Power").click(">").click(">").click("<");
    assert_eq!(user.sees(), &Options { is_on: true, fruit: 1, ..Options::default() });
}

#[test]
fn a_slider_follows_a_drag_even_off_its_row() {
    let mut user = User::new();
    let row = user.find("Speed").unwrap().y;
    let speeds = [vec2(201, row), vec2(300, 0), vec2(0, 170)].map(|pointer| {
        user.pointer = pointer;
        user.step(PlayerInput::new().hold(Menu::CLICK)).sees().speed
    });
    assert_eq!(speeds, [5, 10, 0]);
    user.pointer = vec2(220, row);
    assert_eq!(user.step(PlayerInput::new()).sees().speed, 0);
}

#[test]
fn a_pointer_at_rest_does_not_take_the_focus_back() {
    let mut user = User::new();
    user.pointer = user.find("Fruit").unwrap();
    assert_eq!(user.step(PlayerInput::new()).tap("ur").sees().speed, 1);
}

#[test]
fn a_held_key_repeats_along_a_slider_but_not_on_a_toggle() {
    let mut user = User::new();
    let hold = |user: &mut User, frames| {
        (0..frames).for_each(|_| _ = user.step(PlayerInput::new().hold(Menu::RIGHT)));
    };
    hold(&mut user, 30);
    user.tap("d");
    hold(&mut user, 24);
    assert_eq!((user.sees().is_on, user.sees().speed), (true, 1));
    hold(&mut user, 15);
    assert_eq!(user.sees().speed, 4);
}

#[test]
fn a_text_field_takes_typing_and_enter_moves_on() {
    let mut user = User::new();
    user.tap("ddd").step(PlayerInput::new().with_typed("Zö ").hold(Menu::OK).hold(SKIP));
    user.step(PlayerInput::new().with_typed("語ab\u{8}ß")).tap("ol");
    assert_eq!((&*user.sees().name, user.sees().page), ("Zö ß", 0));
    user.step(PlayerInput::new().with_typed("\n").hold(Menu::OK)).tap("l");
    assert_eq!(user.requests, [PreferenceChange::NudgeVolume(Volume::Music, Fx::ratio(-1, 10))]);
}

#[test]
fn a_gamepad_spells_a_name() {
    assert_eq!(User::new().tap("dddorrorool").sees().name, "CBA");
}

#[test]
fn a_binding_shows_its_button_and_asks_for_another() {
    let mut user = User::new();
    assert!(user.find("-").is_some());
    assert_eq!(user.click("Skip").requests, [PreferenceChange::Rebind(SKIP)]);
}

#[test]
fn a_long_page_scrolls_by_focus_and_by_wheel() {
    let mut user = User::new();
    user.click("More").tap(&"d".repeat(20));
    assert_eq!(["0", "20", "21"].map(|row| user.find(row).is_some()), [false, true, false]);
    user.step(PlayerInput::new().with_wheel(-3));
    assert_eq!(user.click("25").sees().picked, Some(25));
}

#[test]
fn going_back_finds_a_page_as_it_was_left() {
    assert_eq!(User::new().tap("uuoddbo").sees().page, 1);
    assert_eq!(User::new().tap("uuoddboo").sees().picked, Some(0), "a new page starts at its top");
}

#[test]
fn the_focus_is_state_only_while_a_menu_is_open() {
    let mut user = User::new();
    let saved = user.tap("dd").game.save().unwrap().to_bytes();
    assert!(user.game.dump().unwrap().contains("menu"));
    let mut other = User::new();
    other.game.load(&SavedState::from_bytes(&saved).unwrap()).unwrap();
    assert_eq!(other.tap("r").sees().fruit, 1);
    user.step(PlayerInput::new().hold(SKIP)).step(PlayerInput::new());
    assert!(!user.game.dump().unwrap().contains("menu"));
}

#[test]
fn moving_about_a_menu_allocates_nothing() {
    let mut user = User::new();
    user.tap("d");
    let before = ALLOCATIONS.get();
    user.tap("dddddddddddduu");
    assert_eq!(ALLOCATIONS.get(), before);
}

#[test]
fn random_input_reaches_every_entry_and_breaks_none() {
    let (mut user, mut rng, mut seen) = (User::new(), Rng::new(3), [false; 4]);
    let actions =
        [Menu::UP, Menu::DOWN, Menu::LEFT, Menu::RIGHT, Menu::OK, Menu::BACK, Menu::CLICK];
    for _ in 0..4000 {
        if rng.chance(fx!(0.2)) {
            user.pointer = vec2(rng.range(-50..400), rng.range(-50..200));
        }
        user.step(PlayerInput::new().hold(rng.pick(&actions)).with_wheel(rng.range(-1..=1)));
        let Options { page, is_on, speed, name, picked, .. } = user.sees().clone();
        assert!((0..=10).contains(&speed) && name.len() <= 4);
        let now = [is_on, speed > 0, !name.is_empty(), picked > Some(0)];
        seen.iter_mut().zip(now).for_each(|(seen, now)| *seen |= now);
        if page == 2 {
            user = User::new();
        }
    }
    assert_eq!(seen, [true; 4]);
}
