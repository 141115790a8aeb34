//! Plays the probe. With `PROBE_PLAYER` set, it does so as a shipped game would.

mod game;

use ratchet_view::App;

fn main() -> std::process::ExitCode {
    let app = App::new(game::all());
    if std::env::var_os("PROBE_PLAYER").is_none() {
        return app.run();
    }
    app.player_mode(true).title("The Probe").icon(include_bytes!("../assets/square.png")).run()
}
