//! The box that says who is in a match, and how good the line is.

use ratchet_replay::__online::Status;
use ratchet_sim::{OnlineStage, Player, Setup};

pub(super) fn lines(status: &Status, setup: &Setup) -> Vec<String> {
    let stage = match status.stage {
        OnlineStage::Connecting => Some("connecting..."),
        OnlineStage::Waiting => Some("waiting for players"),
        OnlineStage::Reconnecting => Some("calling the host again..."),
        _ => None,
    };
    let mut lines = Vec::from_iter(stage.map(str::to_owned));
    lines.extend((!status.room.is_empty()).then(|| format!("room {}", status.room)));
    if !status.has_entered {
        return lines;
    }
    for player in setup.each_player() {
        let line = match status.pings_ms[player.index()] {
            None => "-".to_owned(),
            Some(_) if player == Player::ONE => "host".to_owned(),
            Some(ping_ms) => format!("{ping_ms} ms"),
        };
        let you = if status.player == Some(player) { " (you)" } else { "" };
        lines.push(format!("{player} {line}{you}"));
    }
    match status.player {
        None => lines.push(format!("{} watching, you at {} ms", status.spectators, status.ping_ms)),
        Some(_) if status.spectators > 0 => lines.push(format!("{} watching", status.spectators)),
        Some(_) => {}
    }
    lines.push(format!("rollback {}, delay {}", status.depth_frames, status.delay_frames));
    lines
}
