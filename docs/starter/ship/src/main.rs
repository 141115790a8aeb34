fn main() -> std::process::ExitCode {
    ratchet_ship::main()
}
