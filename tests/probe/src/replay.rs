//! `ratchet-replay`, for the probe's games.

mod game;

fn main() -> std::process::ExitCode {
    ratchet_replay::main(game::all())
}
