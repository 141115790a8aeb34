//! Measures Ratchet beside its peers. `docs/performance.md` has the method and the figures.

// A build with only some of the families leaves parts of the harness unused.
#![cfg_attr(not(feature = "default"), allow(dead_code))]

mod bench;
mod memory;
mod race;
mod tiles;

#[cfg(feature = "collide")]
mod collide;
#[cfg(feature = "ecs")]
mod ecs;
#[cfg(feature = "games")]
mod games;
#[cfg(feature = "recording")]
mod keyframe;
#[cfg(feature = "rapier")]
mod movers;
#[cfg(feature = "net")]
mod net;
#[cfg(feature = "ecs")]
mod particles;
#[cfg(feature = "path")]
mod path;
#[cfg(feature = "recording")]
mod recording;
#[cfg(feature = "snapshot")]
mod snapshot;

use bench::Bench;
use std::process::ExitCode;

const USAGE: &str = "usage: ratchet-bench [FILTER] [--json] [--tiny]
  FILTER  runs only the cases whose name contains it
  --json  prints a line of JSON for each case
  --tiny  runs each case small and briefly, to check that it works";

const FAMILIES: &[fn(&mut Bench)] = &[
    #[cfg(feature = "collide")]
    collide::run,
    #[cfg(feature = "rapier")]
    movers::run,
    #[cfg(feature = "ecs")]
    ecs::run,
    #[cfg(feature = "ecs")]
    particles::run,
    #[cfg(feature = "snapshot")]
    snapshot::run,
    #[cfg(feature = "path")]
    path::run,
    tiles::run,
    #[cfg(feature = "games")]
    games::run,
    #[cfg(feature = "recording")]
    recording::run,
    #[cfg(feature = "recording")]
    keyframe::run,
    #[cfg(feature = "net")]
    net::run,
];

fn main() -> ExitCode {
    let mut bench = Bench::default();
    for argument in std::env::args().skip(1) {
        match argument.as_str() {
            "--json" => bench.json = true,
            "--tiny" => bench.tiny = true,
            "--help" | "-h" => {
                println!("{USAGE}");
                return ExitCode::SUCCESS;
            }
            _ if argument.starts_with('-') || !bench.filter.is_empty() => {
                eprintln!("error: unexpected argument {argument:?}\n{USAGE}");
                return ExitCode::from(2);
            }
            _ => bench.filter = argument,
        }
    }
    FAMILIES.iter().for_each(|run| run(&mut bench));
    if bench.cases_run == 0 {
        eprintln!("error: no case has {:?} in its name", bench.filter);
        return ExitCode::from(2);
    }
    ExitCode::SUCCESS
}
