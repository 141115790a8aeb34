fn main() -> std::process::ExitCode {
    ratchet_replay::main(ratchet_sim::Games::new().with::<platformer::Platformer>())
}
