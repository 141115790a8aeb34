//! Waves come after a rest, until the last is beaten or the keep falls.

use super::*;

#[derive(Clone, Serialize, Deserialize)]
pub struct Arrive {
    kind: EnemyKind,
    toughness: Fx,
}

/// The reward for giving up this much rest.
pub fn early_gold(world: &World, frames_left: u32) -> i32 {
    Fx::from(frames_left / world.tick_rate()).to_int() * world.tuning::<Tuning>().early_gold
}

impl Towers {
    pub(super) fn run_waves(&mut self, world: &mut World) {
        let tuning = world.tuning::<Tuning>();
        match self.phase {
            _ if self.lives == 0 => self.finish(world, Phase::Lost, "lost"),
            Phase::Resting { frames_left: 0 } => self.start_wave(world),
            Phase::Resting { frames_left } => {
                self.phase = Phase::Resting { frames_left: frames_left - 1 }
            }
            Phase::Fighting { still_to_come: 0 } if world.count::<Enemy>() == 0 => {
                match tuning.wave_after(self.wave) {
                    Some(_) => self.phase = Phase::Resting { frames_left: tuning.rest_frames },
                    None => self.finish(world, Phase::Won, "won"),
                }
            }
            Phase::Fighting { .. } | Phase::Won | Phase::Lost => {}
        }
    }

    pub(super) fn call_wave_early(&mut self, world: &mut World) {
        if let Phase::Resting { frames_left } = self.phase {
            self.gold += early_gold(world, frames_left);
            self.start_wave(world);
        }
    }

    fn start_wave(&mut self, world: &mut World) {
        let tuning = world.tuning::<Tuning>();
        let Some(wave) = tuning.wave_after(self.wave) else {
            return self.finish(world, Phase::Won, "won");
        };
        let (mut delay_frames, mut still_to_come) = (1, 0);
        for group in &wave.groups {
            for _ in 0..group.count {
                let arrive = Arrive { kind: group.enemy, toughness: wave.toughness };
                world.add_timer(Timer::after(delay_frames, arrive));
                delay_frames += group.gap_frames;
                still_to_come += 1;
            }
        }
        self.wave += 1;
        self.phase = Phase::Fighting { still_to_come };
        world.mark(format!("wave_{}", self.wave));
        world.play_sound("horn");
    }

    pub(super) fn arrive(&mut self, world: &mut World, arrive: Arrive) {
        if let Phase::Fighting { still_to_come } = &mut self.phase {
            *still_to_come -= 1;
            self.spawn_enemy(world, arrive.kind, arrive.toughness);
        }
    }

    fn finish(&mut self, world: &mut World, phase: Phase, name: &'static str) {
        self.phase = phase;
        for shot in world.entities::<Shot>() {
            world.queue_destroy(shot);
        }
        world.mark(name);
        world.play_sound(name);
    }
}
