//! Plays, watches and renders the games that come with Ratchet.

fn main() -> std::process::ExitCode {
    ratchet_view::main(ratchet_games::all())
}
