//! A shooting gallery. Each edition is the same game after one change to its source.

use ratchet_sim::{Channel, prelude::*};

/// The game as first recorded. A shot fired by input 0 hits in the step to frame 20.
pub const ORIGINAL: u8 = 0;
/// Bullets fly at 10 pixels a frame, not 5.
pub const FASTER: u8 = 1;
/// A hit does 2 damage, not 1, and the rules version says so.
pub const STRONGER: u8 = 2;
/// A hit does nothing, so the alien never dies.
pub const HARMLESS: u8 = 3;
/// The state is wrong in frame 57 alone.
pub const GLITCH: u8 = 4;
/// `left` and `fire` have swapped numbers.
pub const RENUMBERED: u8 = 5;
/// `fire` is gone.
pub const DISARMED: u8 = 6;
/// The step to frame 100 panics.
pub const CRASHING: u8 = 7;
/// Both [`FASTER`] and [`CRASHING`].
pub const FASTER_AND_CRASHING: u8 = 8;
/// The alien dies as before, but no mark says so.
pub const UNMARKED: u8 = 9;
/// The option `quit_at` is gone, `mode` has lost `hard`, and the action `bomb` is new.
pub const REWORKED: u8 = 10;

const ALIEN_Y: i32 = 100;

/// The game's state.
#[derive(Clone, Serialize, Deserialize)]
pub struct Gallery<const EDITION: u8 = ORIGINAL> {
    alien: Id,
    /// Where the gun is.
    pub x: i32,
    /// Shots fired.
    pub shots: u32,
    /// The `title` option.
    pub title: String,
    glitching: bool,
    /// Every stick and pointer so far, so that any change of input reaches the last hash.
    axes_digest: i32,
}

#[derive(Clone, Serialize, Deserialize)]
struct Alien {
    hp: i32,
}

#[derive(Clone, Serialize, Deserialize)]
struct Bullet {
    y: i32,
}

impl<const EDITION: u8> Gallery<EDITION> {
    const LEFT: Action = Action::new(if EDITION == RENUMBERED { 2 } else { 0 }, "left");
    const RIGHT: Action = Action::new(1, "right");
    const FIRE: Action = Action::new(if EDITION == RENUMBERED { 0 } else { 2 }, "fire");

    fn hit(&self, world: &mut World) {
        let alien = world.fetch_mut::<Alien>(self.alien);
        let was_alive = alien.hp > 0;
        alien.hp -= match EDITION {
            STRONGER => 2,
            HARMLESS => 0,
            _ => 1,
        };
        if was_alive && alien.hp <= 0 && EDITION != UNMARKED {
            world.mark("alien_dead");
        }
    }
}

impl<const EDITION: u8> Game for Gallery<EDITION> {
    fn info() -> GameInfo {
        let actions = [Self::LEFT, Self::RIGHT, Self::FIRE];
        let info = GameInfo::new("gallery")
            .rules_version(if EDITION == STRONGER { 2 } else { 1 })
            .max_players(2)
            .actions(&actions[..if EDITION == DISARMED { 2 } else { 3 }]);
        let info = match EDITION {
            REWORKED => info
                .actions(&[Action::new(3, "bomb")])
                .option(GameOption::choice("mode", &["easy"])),
            _ => info
                .option(GameOption::integer("quit_at", 0, 0..=1000))
                .option(GameOption::choice("mode", &["easy", "hard"])),
        };
        info.option(GameOption::text("title", "none"))
    }

    fn rules(rules: &mut Rules<Self>) {
        rules.component::<Alien>("alien").component::<Bullet>("bullet").component::<i32>("quit_at");
    }

    fn start(world: &mut World, setup: &Setup) -> Self {
        let hp = if setup.text("mode") == "hard" { 9 } else { 3 };
        let quit_at = if EDITION == REWORKED { 0 } else { setup.integer("quit_at") };
        let alien = world.spawn((Alien { hp }, quit_at));
        let (x, title) = (world.rng().range(0..1000), setup.text("title").to_owned());
        Self { alien, x, shots: 0, title, glitching: false, axes_digest: 0 }
    }

    fn update(&mut self, world: &mut World, input: &Inputs) {
        let next_frame = world.frame() + 1;
        assert!(
            !matches!(EDITION, CRASHING | FASTER_AND_CRASHING) || next_frame != 100,
            "a new bug"
        );
        self.glitching = EDITION == GLITCH && next_frame == 57;
        if u32::try_from(*world.fetch::<i32>(self.alien)) == Ok(next_frame) {
            world.quit();
        }
        for input in [Player::ONE, Player::TWO].map(|player| input.player(player)) {
            self.x = self.x.wrapping_add(input.axis(Self::LEFT, Self::RIGHT));
            if input.pressed(Self::FIRE) {
                self.shots = self.shots.wrapping_add(1);
                world.spawn((Bullet { y: 0 },));
            }
            for &channel in Channel::KNOWN.iter().filter(|&&it| it != Channel::Buttons) {
                self.axes_digest = self.axes_digest.wrapping_mul(31) ^ input.channel(channel);
            }
        }
        for id in world.entities::<Bullet>() {
            let bullet = world.fetch_mut::<Bullet>(id);
            bullet.y += if matches!(EDITION, FASTER | FASTER_AND_CRASHING) { 10 } else { 5 };
            if bullet.y >= ALIEN_Y {
                world.queue_destroy(id);
                self.hit(world);
            }
        }
    }

    fn bot(&self, world: &World, _: Player) -> Option<PlayerInput> {
        let input = PlayerInput::new().hold_if(Self::FIRE, world.frame() % 30 == 10);
        Some(input.hold_if(Self::RIGHT, world.frame() % 100 < 40))
    }
}
