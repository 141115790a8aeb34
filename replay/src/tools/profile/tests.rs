//! The clock here moves only when the game says that it has worked.

use super::{Profile, Total};
use crate::{Destination, MemoryFile, Recorder, Recording, Replayer};
use ratchet_sim::{Games, prelude::*};
use std::{cell::Cell, ops::RangeInclusive, time::Duration};

const BALL: Layers = Layers::bit(2);
const WALL: Layers = Layers::bit(5);

thread_local! {
    static NOW: Cell<Duration> = const { Cell::new(Duration::ZERO) };
    /// The steps in which the machine pauses, counted over all replays.
    static PAUSES: Cell<&'static [u32]> = const { Cell::new(&[]) };
    static STEPS: Cell<u32> = const { Cell::new(0) };
}

fn work(milliseconds: u64) {
    NOW.set(NOW.get() + Duration::from_millis(milliseconds));
}

fn still_clock() -> Duration {
    NOW.get()
}

/// Each reading takes a millisecond.
fn dear_clock() -> Duration {
    work(1);
    NOW.get()
}

#[derive(Clone, Serialize, Deserialize)]
struct Bell;

/// Two balls lie in a wall. A bell rings in frame 4, and frame 7 is slow.
#[derive(Clone, Serialize, Deserialize)]
struct Chores {
    hero: Id,
}

const RULES_LINE: u32 = line!() + 7;

impl Game for Chores {
    fn info() -> GameInfo {
        GameInfo::new("chores")
    }

    fn rules(rules: &mut Rules<Self>) {
        rules.on_collision(BALL, WALL, |_, _, _, _| work(3));
        rules.on_enter(BALL, WALL, |_, _, _, _| work(4));
        rules.on_timer("ring", |_, _, Bell| work(20)).component::<Bell>("bell");
    }

    fn start(world: &mut World, _: &Setup) -> Self {
        world.set_tilemap(Tilemap::new(4, 4, 8).with_layer("ground"));
        for layer in [BALL, BALL, WALL] {
            world.spawn((Transform::at(0, 0), Collider::circle(4).layer(layer)));
        }
        world.add_timer(Timer::after(4, Bell));
        Self { hero: world.spawn((Transform::at(99, 0), Collider::circle(4), Bell)) }
    }

    fn update(&mut self, world: &mut World, _: &Inputs) {
        work(if world.frame() + 1 == 7 { 50 } else { 1 });
        STEPS.set(STEPS.get() + 1);
        if PAUSES.get().contains(&STEPS.get()) {
            work(900);
        }
        world.move_and_slide(self.hero, vec2(1, 0));
        world.move_crowd::<Bell>(|world, id, _| {
            work(1);
            world.tilemap().flow_toward(world.position(id), &[vec2(4, 4)])
        });
        world.raycast(vec2(0, 0), vec2(9, 9), Layers::ALL);
    }
}

/// Of ten frames. With no timeout, the game runs on this thread.
fn profile(runs: RangeInclusive<u32>, clock: fn() -> Duration, pauses: &'static [u32]) -> Profile {
    let replayer = Replayer::new(Games::new().with::<Chores>()).timeout(None);
    let mut simulation = replayer.start("chores", &Setup::new()).unwrap();
    let memory = MemoryFile::new("a.rec");
    let mut recorder =
        Recorder::create_in(&Destination::Memory(memory.clone()), &simulation).unwrap();
    (0..10).for_each(|_| recorder.step(&mut simulation, &InputFrame::default()).unwrap());
    recorder.finish(&simulation).unwrap();
    STEPS.set(0);
    PAUSES.set(pauses);
    let recording = Recording::from_bytes("a.rec", memory.bytes()).unwrap();
    let profile = replayer.profile(&recording, runs, clock).unwrap();
    assert!(profile.failure().is_none(), "being observed changes no result");
    profile
}

fn slowest(profile: &Profile) -> Vec<(u32, u128)> {
    profile.slowest_first().iter().take(4).map(|it| (it.frame, it.time.as_millis())).collect()
}

#[test]
fn each_part_is_charged_its_own_time_and_not_that_of_the_clock() {
    let at = |line| format!("at replay/src/tools/profile/tests.rs:{}", RULES_LINE + line);
    let expected = [
        "update: 69 ms, 10 calls, 51 ms in frame 7".to_owned(),
        format!("on_collision({{2}}, {{5}}) {}: 60 ms, 20 calls, 6 ms in frame 1", at(1)),
        format!("on_timer(\"ring\") {}: 20 ms, 1 calls, 20 ms in frame 4", at(3)),
        format!("on_enter({{2}}, {{5}}) {}: 8 ms, 2 calls, 8 ms in frame 1", at(2)),
    ];
    let describe = |Total { part, time, calls, worst: (worst, frame) }: &Total| {
        let (time, worst) = (time.as_millis(), worst.as_millis());
        format!("{part}: {time} ms, {calls} calls, {worst} ms in frame {frame}")
    };
    for clock in [still_clock, dear_clock] {
        let profile = profile(2..=2, clock, &[]);
        let totals = profile.totals(&profile.steps);
        let taking_time = totals.iter().filter(|total| !total.time.is_zero());
        assert_eq!(Vec::from_iter(taking_time.map(describe)), expected);
    }
}

#[test]
fn the_engine_counts_the_calls_that_the_game_made_and_not_its_own() {
    let profile = profile(1..=1, still_clock, &[]);
    let totals = profile.totals([&profile.steps[1]]);
    let calls = |name| totals.iter().find(|it| it.part.to_string() == name).map(|it| it.calls);
    let names = ["movers", "paths", "queries", "pairs", "walkers", "particles", "hash", "other"];
    assert_eq!(names.map(calls), [2, 1, 1, 1, 1, 1, 1, 1].map(Some));
}

#[test]
fn replays_go_on_until_a_pause_of_the_machine_is_no_spike() {
    let once = profile(1..=1, still_clock, &[9]);
    assert_eq!((slowest(&once)[0], once.is_confirmed), ((9, 908), false));
    for (pauses, runs) in [(&[9][..], 3), (&[19], 3), (&[24], 3), (&[9, 19], 4)] {
        let profile = profile(3..=10, still_clock, pauses);
        assert_eq!((profile.runs, profile.is_confirmed), (runs, true));
        assert_eq!(slowest(&profile), [(7, 57), (4, 28), (1, 16), (2, 8)]);
    }
}
