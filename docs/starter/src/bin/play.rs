fn main() -> std::process::ExitCode {
    ratchet_view::main(ratchet_sim::Games::new().with::<platformer::Platformer>())
}
