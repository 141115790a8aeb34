//! Which aliens come when.

use super::aliens::Kind;
use super::*;

const ANNOUNCE_FRAMES: u32 = 75;
const WAVES_PER_BOSS: i32 = 5;

/// `o` is a drifter, `v` a diver, `g` a gunner and `M` the mothership. They repeat after ten.
#[rustfmt::skip]
fn formation(wave: i32) -> &'static [&'static str] {
    match wave % 10 {
        1 => &["  o       o  ",
               "    o   o    ",
               "      o      "],
        2 => &["   v     v   ",
               " o   o o   o ",
               "   o     o   "],
        3 => &["    g   g    ",
               "  o   o   o  ",
               "o   o   o   o"],
        4 => &["v   v g v   v",
               "  o o   o o  ",
               "    v   v    "],
        5 => &["      M      ",
               "             "],
        6 => &["g     g     g",
               "  o o o o o  ",
               "  o o o o o  "],
        7 => &["v v   g   v v",
               "  v v   v v  ",
               "    o o o    ",
               "      o      "],
        8 => &["    g g g    ",
               "  v       v  ",
               "o o o o o o o",
               "  o o   o o  "],
        9 => &["g v g   g v g",
               "o o o v o o o",
               "v   o o o   v",
               "      o      "],
        _ => &["      M      ",
               "             ",
               "v g       g v"],
    }
}

/// More rows for each time that the formations have come round.
fn reinforcements(wave: i32) -> &'static [&'static str] {
    match wave {
        ..=10 => &[],
        11..=20 => &["  v o g o v  "],
        _ => &["v g v g v g v", "o o o o o o o"],
    }
}

#[derive(Clone, Serialize, Deserialize)]
pub struct SendWave;

pub fn has_boss(wave: i32) -> bool {
    wave % WAVES_PER_BOSS == 0
}

impl Shump {
    pub(super) fn announce_wave(&mut self, world: &mut World) {
        self.wave += 1;
        self.enter(Phase::Announcing);
        world.add_timer(Timer::after(ANNOUNCE_FRAMES, SendWave));
        if self.wave == meteors::FIRST_WAVE {
            meteors::start_falling(world);
        }
        world.play_sound("wave");
        world.mark(format!("wave_{}", self.wave));
    }

    pub(super) fn send_wave(&mut self, world: &mut World, _: SendWave) {
        if self.is_over() {
            return;
        }
        self.enter(Phase::Fighting);
        let rows = formation(self.wave).iter().chain(reinforcements(self.wave));
        for (row, line) in (0..).zip(rows) {
            for (column, letter) in (0..).zip(line.chars()) {
                let kind = match letter {
                    'o' => Kind::Drifter,
                    'v' => Kind::Diver,
                    'g' => Kind::Gunner,
                    'M' => Kind::Mothership,
                    _ => continue,
                };
                aliens::spawn(world, kind, vec2(28 + column * 6, 20 + row * 11), self.wave);
            }
        }
    }
}
