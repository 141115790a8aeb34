//! A tiny game for eight, in which every press counts and makes a sound.

use ratchet_sim::{AssetFiles, prelude::*};
use std::{
    process,
    sync::atomic::{AtomicU32, Ordering},
};

/// Pulls the rope, with a sound and a mark.
pub const PULL: Action = Action::new(0, "pull");
/// Held for two frames in a row, it panics, if the option `fragile` is set.
pub const TWIST: Action = Action::new(1, "twist");

const SILENCE: &[u8] =
    b"RIFF&\0\0\0WAVEfmt \x10\0\0\0\x01\0\x01\0@\x1f\0\0@\x1f\0\0\x01\0\x08\0data\x02\0\0\0\x80\x80";

/// The game, in one version of its rules.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Tug<const VERSION: u32 = 1> {
    /// By player.
    pub pulls: Vec<u32>,
    /// Each coming and going: its frame, whose it is, and whether it is a coming.
    pub comings: Vec<(u32, Player, bool)>,
    rope: i32,
    /// Differs between machines in the one frame that the option `luck` names.
    luck: u32,
    lucky_frame: u32,
    last_frame: u32,
    is_fragile: bool,
}

impl<const VERSION: u32> Game for Tug<VERSION> {
    fn info() -> GameInfo {
        let files = AssetFiles::new().file("pull.wav", SILENCE);
        GameInfo::new("tug")
            .rules_version(VERSION)
            .max_players(8)
            .reads_text()
            .actions(&[PULL, TWIST])
            .option(GameOption::integer("luck", 0, 0..=10_000))
            .option(GameOption::integer("quit", 0, 0..=10_000))
            .option(GameOption::integer("fragile", 0, 0..=1))
            .assets(AssetList::new(files).sound("pull", "pull.wav"))
    }

    fn start(_: &mut World, setup: &Setup) -> Self {
        Self {
            pulls: vec![0; setup.players.into()],
            lucky_frame: setup.integer("luck") as u32,
            last_frame: setup.integer("quit") as u32,
            is_fragile: setup.integer("fragile") == 1,
            ..Self::default()
        }
    }

    fn update(&mut self, world: &mut World, input: &Inputs) {
        static DRAWS: AtomicU32 = AtomicU32::new(1);
        let next_frame = world.frame() + 1;
        let is_lucky = next_frame == self.lucky_frame;
        self.luck = if is_lucky {
            DRAWS.fetch_add(1, Ordering::Relaxed) ^ process::id().rotate_left(16)
        } else {
            0
        };
        for (player, pulls) in Player::all().zip(&mut self.pulls) {
            let input = input.player(player);
            if input.just_joined() || input.just_left() {
                self.comings.push((world.frame(), player, input.just_joined()));
            }
            if input.pressed(PULL) {
                *pulls += 1;
                world.play_sound("pull");
                world.mark("pull");
            }
            assert!(!self.is_fragile || input.pressed(TWIST) || !input.held(TWIST), "it snapped");
            let turns = input.wheel().to_bits() as i32 ^ input.typed().count() as i32;
            self.rope = self.rope.wrapping_mul(31) ^ turns ^ *pulls as i32;
        }
        if next_frame == self.last_frame {
            world.quit();
        }
    }

    fn bot(&self, world: &World, player: Player) -> Option<PlayerInput> {
        Some(PlayerInput::new().hold_if(PULL, world.frame() % (10 + player.index() as u32) < 5))
    }
}
