//! The shipped games, played by their bots.

use crate::bench::{Bench, Goal};
use crate::race::Race;
use ratchet_sim::{InputFrame, Setup, Simulation};

pub fn run(bench: &mut Bench) {
    for game in ratchet_games::all().iter() {
        let name = game.info().name;
        for (variant, hashing) in [("step", false), ("step_and_hash", true)] {
            let case = format!("game/{name}/{variant}");
            if bench.wants(&case) {
                let simulation = start(name, &Setup::new());
                let rate = steps_a_second(bench, &case, simulation, bench.size(7200), hashing);
                bench.report(&case, rate, "steps a second", Goal::None);
            }
        }
    }

    // With the hash, as `run` and `verify` do. In this minute the bot marks the whole map.
    let case = "game/colony/1000";
    if bench.wants(case) {
        let simulation = start("colony", &Setup::new().set("colonists", bench.size(1000)));
        let real_time = f64::from(simulation.info().tick_rate);
        let rate = steps_a_second(bench, case, simulation, bench.size(3600), true);
        bench.report(case, rate / real_time, "times real time", Goal::AtLeast(20.0));
    }
}

fn start(name: &str, setup: &Setup) -> Simulation {
    let games = ratchet_games::all();
    let game = games.get(name).unwrap();
    game.start(setup, &game.load_assets(None).unwrap()).unwrap()
}

/// Lets the bot play once, then times whole replays, so that the bot's thinking is left out and
/// the rare slow frames are not.
fn steps_a_second(
    bench: &Bench,
    case: &str,
    mut simulation: Simulation,
    frames: usize,
    hashing: bool,
) -> f64 {
    let beginning = simulation.snapshot();
    let play = |_| {
        let input = simulation.bot_input().expect("every shipped game has a bot");
        simulation.step(&input).unwrap();
        input
    };
    let inputs: Vec<InputFrame> = (0..frames).map(play).collect();
    let last_hash = simulation.hash().unwrap();

    let replay = || {
        simulation.restore(&beginning).unwrap();
        for input in &inputs {
            simulation.step(input).unwrap();
            if hashing {
                std::hint::black_box(simulation.hash().unwrap());
            }
        }
        assert_eq!(simulation.hash().unwrap(), last_hash, "{case} replayed differently");
        last_hash.to_bits()
    };
    let replay_ns = bench.time(case, Race::ours(replay).warm_up_frames(1).frames_a_round(1));
    frames as f64 / replay_ns * 1e9
}
