//! `run` as one peer of a match.

use super::{Context, arguments::RunArguments, output::Status, play::run_of};
use crate::online::{Ending, Part, Plan};
use ratchet_sim::Error;
use serde_json::json;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

static IS_STOPPED: AtomicBool = AtomicBool::new(false);

impl Context {
    pub(super) fn run_online(
        &self,
        mut arguments: RunArguments,
        plan: Plan,
    ) -> Result<Status, Error> {
        if plan.part == Part::Host && arguments.script.is_none() {
            let games = self.replayer.games();
            let entry =
                arguments.game.as_ref().map_or(games.iter().next(), |it| games.get(it).ok());
            let usual = entry.map(|entry| plan.usual_players(entry.info()));
            arguments.setup.players = arguments.setup.players.or(usual);
        }
        // The first Ctrl+C leaves the match, with a whole recording. The second does not wait.
        let _ = ctrlc::set_handler(|| {
            if IS_STOPPED.swap(true, Relaxed) {
                std::process::exit(130);
            }
        });
        let (recording, tell) = (arguments.record.clone(), Box::new(ratchet_host::note));
        let (outcome, status) =
            self.replayer.run_online(run_of(arguments)?, plan, &IS_STOPPED, tell)?;
        let broken = match status.ending {
            Some(Ending::Broken(error)) => Some(error),
            _ => None,
        };
        let online = json!({
            "player": status.player.map(|player| player.number()),
            "rollbacks": status.rollbacks,
            "stalled_frames": status.stalled_frames.ceil() as u32,
            "ping_ms": status.ping_ms,
            "error": broken.as_ref().map(Error::message),
        });
        let status = self.report_run(outcome, recording, Some(online))?;
        broken.map_or(Ok(status), Err)
    }
}
