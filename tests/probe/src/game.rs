//! A game in which each thing that a shell does can be seen, in its picture or in its state.

use ratchet_sim::{Cue, PreferenceChange, Volume, prelude::*};

const COUNT: Action = Action::new(0, "count").on(&[Button::Space, Button::PadSouth]);
const CLICK: Action = Action::new(1, "click").on(&[Button::MouseLeft, Button::MouseRight]);
const RIGHT: Action = Action::new(2, "right").on(&[Button::Right, Button::StickRight]);
const MUSIC: Action = Action::new(3, "music").on(&[Button::Home]);
const PANIC: Action = Action::new(4, "panic").on(&[Button::Delete]);
const QUIT: Action = Action::new(5, "quit").on(&[Button::End]);
const LOOP: Action = Action::new(6, "loop").on(&[Button::Keypad1]);
const QUIETER: Action = Action::new(7, "quieter").on(&[Button::Keypad2]);
const FILL: Action = Action::new(8, "fill").on(&[Button::Keypad3]);
const REBIND: Action = Action::new(9, "rebind").on(&[Button::Insert]);
const RESET: Action = Action::new(10, "reset").on(&[Button::PageUp]);

/// The starter is here so that the browser's tests can replay and render its recordings.
pub fn all() -> Games {
    Games::new().with::<Probe>().with::<ratchet_starter::Platformer>()
}

#[derive(Deserialize)]
struct Tuning {
    blue: u8,
}

/// Its canvas is 64×64. The sprite fills the top left quarter, and the tuned blue the top right.
/// The bottom left is as red as ten times the stored count. The bottom right is white while `right`
/// is held. The top left 4×4 pixels are a tile of a Tiled JSON map, from an Aseprite file.
/// The bottom right is yellow while `count` waits for its button, and cyan while that is named Z.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Probe {
    pub count: u8,
    pub blue: u8,
    pub clicks: Vec<Vec2>,
    pub wheel: Fx,
    pub name: String,
    pub presses: u32,
    is_right_held: bool,
    has_a_loop: bool,
    has_music: bool,
    /// Whether the LDtk level has its one solid tile.
    has_a_wall: bool,
}

impl Game for Probe {
    fn info() -> GameInfo {
        let assets = AssetList::new(embed_assets!("$CARGO_MANIFEST_DIR/assets"))
            .sprite("square", "square.png")
            .map("yard", "yard.tmj")
            .map("cellar", "cellar.ldtk")
            .tuning::<Tuning>("tuning.toml")
            .sound("beep", "beep.wav")
            .music("hum", "hum.qoa");
        let info = GameInfo::new("probe").canvas(64, 64).window(512, 512).reads_text();
        let info = info.reads_any_button().actions(&[COUNT, CLICK, RIGHT, MUSIC, PANIC, QUIT]);
        info.actions(&[LOOP, QUIETER, FILL, REBIND, RESET]).assets(assets)
    }

    fn start(world: &mut World, _: &Setup) -> Self {
        world.load_map("cellar");
        let has_a_wall = world.query_point(vec2(12, 4), Layers::ALL).next().is_some();
        world.load_map("yard");
        world.spawn((Transform::at(0, 0), Look::sprite("square").depth(-100)));
        Self { count: world.stored("count").unwrap_or(0), has_a_wall, ..Self::default() }
    }

    fn update(&mut self, world: &mut World, input: &Inputs) {
        assert!(!input.pressed(PANIC), "planted");
        self.blue = world.tuning::<Tuning>().blue;
        self.is_right_held = input.held(RIGHT);
        self.has_music ^= input.pressed(MUSIC);
        self.has_a_loop ^= input.pressed(LOOP);
        self.presses += u32::from(input.any_pressed());
        self.wheel += input.wheel();
        input.edit_text(&mut self.name, 40);
        if input.pressed(COUNT) {
            self.count += 1;
            world.store("count", &self.count);
            world.play_sound("beep");
        }
        if input.pressed(CLICK) {
            self.clicks.push(input.screen());
        }
        if input.pressed(QUIT) {
            world.quit();
        }
        let requests = [
            (QUIETER, PreferenceChange::NudgeVolume(Volume::Effects, -Fx::HALF)),
            (FILL, PreferenceChange::ToggleFullscreen),
            (REBIND, PreferenceChange::Rebind(COUNT)),
            (RESET, PreferenceChange::ResetBindings),
        ];
        for (_, request) in requests.into_iter().filter(|&(action, _)| input.pressed(action)) {
            world.change_preference(Player::ONE, request);
        }
    }

    fn draw(&self, _: &World, draw: &mut Draw) {
        let corner = match () {
            () if self.is_right_held => Color::rgb(255, 255, 255),
            () if draw.preferences().is_rebinding(Player::ONE, COUNT) => Color::rgb(255, 255, 0),
            () if draw.button_name(COUNT) == "Z" => Color::rgb(0, 255, 255),
            () => Color::rgb(0, 0, 0),
        };
        let pen = draw.canvas();
        pen.rect(Rect::ints(32, 0, 32, 32)).color(Color::rgb(0, 0, self.blue));
        pen.rect(Rect::ints(0, 32, 32, 32)).color(Color::rgb(self.count.saturating_mul(10), 0, 0));
        pen.rect(Rect::ints(32, 32, 32, 32)).color(corner);
        if self.has_music {
            draw.music("hum");
        }
        if self.has_a_loop {
            draw.loop_sound(Cue::new("beep").pan(-1).pitch(2).fade(20));
        }
    }
}
