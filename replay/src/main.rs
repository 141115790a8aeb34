//! `ratchet-replay`, for the games that ship with Ratchet.

fn main() -> std::process::ExitCode {
    ratchet_replay::main(ratchet_games::all())
}
