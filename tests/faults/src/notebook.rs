//! A game that reads typed text, and keeps it between runs.

use ratchet_sim::prelude::*;

/// Enter stores the page. Each start counts itself, so frame 0 no longer holds what was stored.
#[derive(Clone, Serialize, Deserialize)]
pub struct Notebook<const MOST_CHARS: usize = 40> {
    /// What has been typed.
    pub page: String,
    /// How many runs there have been, with this one.
    pub runs: u32,
}

impl<const MOST_CHARS: usize> Game for Notebook<MOST_CHARS> {
    fn info() -> GameInfo {
        GameInfo::new("notebook").reads_text().reads_any_button().max_players(2)
    }

    fn start(world: &mut World, _: &Setup) -> Self {
        let runs = world.stored("runs").unwrap_or(0) + 1;
        world.store("runs", &runs);
        Self { page: world.stored("page").unwrap_or_default(), runs }
    }

    fn update(&mut self, world: &mut World, input: &Inputs) {
        input.edit_text(&mut self.page, MOST_CHARS);
        if input.typed().any(|typed| typed == '\n') {
            world.store("page", &self.page);
        }
    }
}
