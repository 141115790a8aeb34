//! A small game for the tests that need no window.

use ratchet_sim::prelude::*;

pub(crate) const RIGHT: Action = Action::new(0, "right")
    .on(&[Button::Right, Button::D, Button::StickRight])
    .second_player(&[Button::D]);
pub(crate) const FIRE: Action =
    Action::new(5, "fire").on(&[Button::Space, Button::PadSouth]).second_player(&[Button::F]);
pub(crate) const PICK: Action = Action::new(2, "pick").on(&[Button::MouseLeft]);
pub(crate) const QUIT: Action = Action::new(3, "quit").on(&[Button::Escape]);

/// The frame at which a fault strikes.
pub(crate) const FAULT_FRAME: u32 = 57;

pub(crate) const SOUND: u8 = 0;
pub(crate) const DIVERGES: u8 = 1;
pub(crate) const PANICS: u8 = 2;
pub(crate) const PANICS_IN_DRAW: u8 = 3;
pub(crate) const PLAYER_CAMERA: u8 = 4;
/// The panic is ten frames later.
pub(crate) const DIVERGES_THEN_PANICS: u8 = 5;
pub(crate) const ABORTS: u8 = 6;
/// It asks for a sound that it does not have.
pub(crate) const IS_REFUSED: u8 = 7;
pub(crate) const HAS_AN_OPTION: u8 = 8;

/// A 16×16 box that starts at (56, 56) and walks right. Each variant is the same game by name, so
/// that one can replay another's recording.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Walk<const VARIANT: u8> {
    hero: Id,
    shots: u32,
}

impl<const VARIANT: u8> Game for Walk<VARIANT> {
    fn info() -> GameInfo {
        let sounds = AssetList::new(Beep).sound("shot", "shot.wav");
        let info = GameInfo::new("walk").canvas(128, 128).window(512, 512).max_players(2);
        let info = info.actions(&[RIGHT, FIRE, PICK, QUIT]).assets(sounds);
        match VARIANT {
            PLAYER_CAMERA => info.world_size(1024, 1024).player_camera(),
            HAS_AN_OPTION => info.option(GameOption::integer("level", 1, 1..=9)),
            _ => info,
        }
    }

    fn start(world: &mut World, _: &Setup) -> Self {
        Self { hero: world.spawn((Transform::at(56, 56), Look::rect(16, 16))), shots: 0 }
    }

    fn update(&mut self, world: &mut World, input: &Inputs) {
        if input.held(RIGHT) {
            world.translate(self.hero, vec2(1, 0));
        }
        if input.pressed(FIRE) {
            self.shots += 1;
            world.play_sound("shot");
            world.mark("shot");
        }
        if input.pressed(QUIT) {
            world.quit();
        }
        if world.frame() + 1 == FAULT_FRAME {
            match VARIANT {
                PANICS => panic!("planted"),
                ABORTS => std::process::abort(),
                IS_REFUSED => world.play_sound("missing"),
                _ => {}
            }
            self.shots += u32::from(matches!(VARIANT, DIVERGES | DIVERGES_THEN_PANICS));
        }
        assert!(
            VARIANT != DIVERGES_THEN_PANICS || world.frame() + 1 != FAULT_FRAME + 10,
            "planted"
        );
    }

    fn draw(&self, world: &World, _: &mut Draw) {
        assert!(VARIANT != PANICS_IN_DRAW || world.frame() != FAULT_FRAME, "planted in draw");
    }
}

/// Nothing is played without a window, so the start of a WAV file will do.
struct Beep;

impl ratchet_sim::AssetSource for Beep {
    fn read(&self, _: &str) -> Result<std::borrow::Cow<'_, [u8]>, ratchet_sim::Error> {
        Ok(b"RIFF\x04\0\0\0WAVE".into())
    }
}

/// A game with assets to edit and values to store. A dot runs right at the tuned speed. Each shot
/// is counted and stored, and begins the level, which puts the dot at the map's only object.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Sprint {
    pub(crate) dot: Id,
    pub(crate) shots: u32,
    pub(crate) name: String,
}

#[derive(Deserialize)]
struct Tuning {
    speed: i32,
}

impl Sprint {
    pub(crate) fn files(speed: i32, start_x: i32) -> ratchet_sim::AssetFiles {
        let map = format!(
            r#"<map orientation="orthogonal" width="16" height="16" tilewidth="8" tileheight="8">
            <objectgroup name="things"><object id="1" x="{start_x}" y="64"><point/></object>
            </objectgroup></map>"#
        );
        let files = ratchet_sim::AssetFiles::new().file("level.tmx", map);
        files.file("tuning.toml", format!("speed = {speed}"))
    }
}

impl Game for Sprint {
    fn info() -> GameInfo {
        let assets = AssetList::new(Self::files(1, 10)).tuning::<Tuning>("tuning.toml");
        let info = GameInfo::new("sprint").canvas(128, 128).actions(&[FIRE]).reads_text();
        info.assets(assets.map("level", "level.tmx"))
    }

    fn start(world: &mut World, _: &Setup) -> Self {
        let dot = world.spawn((Transform::at(0, 64), Look::rect(8, 8).centered()));
        Self { dot, shots: world.stored("shots").unwrap_or(0), name: String::new() }
    }

    fn update(&mut self, world: &mut World, input: &Inputs) {
        world.translate(self.dot, vec2(world.tuning::<Tuning>().speed, 0));
        self.name.extend(input.typed());
        if input.pressed(FIRE) {
            self.shots += 1;
            world.store("shots", &self.shots);
            let start = world.load_map("level")[0].center();
            world.set_position(self.dot, start);
        }
    }
}
