fn main() {
    ratchet_view::main()
}
