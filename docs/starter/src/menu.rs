//! The title, the pause and the options. `update` and `draw` both go by this.

use crate::*;
use ratchet_sim::Volume;

impl Platformer {
    pub(crate) fn menu(&self, _: &World, menu: &mut Menu<Self>) {
        menu.colors(Color::WHITE, Color::hex(0xffd84a), INK.with_alpha(220)).width(136);
        match self.screen {
            Screen::Playing => return,
            _ if self.shows_options => {
                menu.page("options").volume("Volume", Volume::Master).fullscreen("Fullscreen");
                menu.binding("Left", LEFT).binding("Right", RIGHT).binding("Jump", JUMP);
                menu.reset_bindings("Reset buttons");
                menu.back("Back", |game, _| game.shows_options = false);
                return;
            }
            Screen::Title => {
                menu.page("title").heading("PLATFORMER").shortcut(JUMP);
                let label = if self.level > 1 { "Continue" } else { "Start" };
                menu.button(label, |game, _| game.screen = Screen::Playing);
                if self.level > 1 {
                    menu.button("New game", |game, world| {
                        *game = Self { screen: Screen::Playing, level: 1, ..Self::default() };
                        level::load(world, 1);
                    });
                }
            }
            Screen::Paused => {
                menu.page("paused").heading("PAUSED").shortcut(PAUSE);
                menu.back("Resume", |game, _| game.screen = Screen::Playing);
            }
            Screen::Won => {
                menu.page("won").heading("YOU WIN!").shortcut(JUMP);
                menu.button("Again", |game, world| *game = Self::start(world, &Setup::new()));
            }
        }
        menu.button("Options", |game, _| game.shows_options = true);
    }
}
