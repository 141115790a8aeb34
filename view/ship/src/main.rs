//! `cargo ship`, for the games that come with Ratchet and for any game that installs it.

fn main() -> std::process::ExitCode {
    ratchet_ship::main()
}
