//! Every menu, and what the game keeps between runs.

use super::*;
use ratchet_sim::{Online, Volume};
use std::collections::BTreeMap;

/// `horde/words.toml`: each phrase in each language.
#[derive(Deserialize)]
pub struct Words(pub BTreeMap<String, [String; 2]>);

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Profile {
    pub language: usize,
    pub is_calm: bool,
    name: String,
    /// The best first.
    pub scores: Vec<(i32, String)>,
}

impl Words {
    pub fn get(&self, key: &str, profile: &Profile) -> &str {
        &self.0[key][profile.language % 2]
    }
}

fn open(screen: Screen) -> impl FnOnce(&mut Horde, &mut World) {
    move |game, world| game.show(world, screen)
}

impl Horde {
    pub(super) fn menu(&self, world: &World, menu: &mut Menu<Self>) {
        let (words, profile) = (world.tuning::<Words>(), &self.profile);
        let say = |key: &str| words.get(key, profile);
        menu.font(world.font("words")).panel("frame").sounds("move", "choose").width(180);
        match &self.screen {
            Screen::Title => {
                menu.page("title").width(130).heading("HORDE");
                menu.button(say("start"), |game, world| game.begin(world, Night::from_minute(0)));
                menu.enabled(world.stored_values().contains("night"));
                menu.button(say("continue"), |game, world| {
                    let night = world.stored::<Night>("night").filter(|night| night.health > 0);
                    game.begin(world, night.unwrap_or(Night::from_minute(0)));
                });
                menu.button(say("online"), open(Screen::Online));
                menu.button(say("options"), open(Screen::Options));
                menu.button(say("scores"), open(Screen::Scores));
            }
            Screen::Options => {
                menu.page("options").volume(say("master"), Volume::Master);
                menu.volume(say("music"), Volume::Music).volume(say("effects"), Volume::Effects);
                let languages = ["English", "日本語"];
                menu.choice(say("language"), profile.language, &languages, |game, _, index| {
                    game.profile.language = index
                });
                menu.toggle(say("calm"), profile.is_calm, |game, _, on| game.profile.is_calm = on);
                menu.fullscreen(say("fullscreen"));
                for action in [UP, DOWN, LEFT, RIGHT, DASH] {
                    menu.binding(say(action.name()), action);
                }
                menu.reset_bindings(say("reset")).back(say("back"), |game, world| {
                    world.store("profile", &game.profile);
                    let is_playing = world.count::<Hero>() > 0;
                    game.show(world, if is_playing { Screen::Paused } else { Screen::Title });
                });
            }
            Screen::Online => {
                menu.page("online").button(say("host"), |_, world| {
                    let setup = Setup::new().seed(world.rng().next_u64()).players(4);
                    world.host_match(setup.set("minute", 1).set("mode", "online"));
                });
                menu.text_field(
                    say("code"),
                    &self.room_code,
                    Online::CODE_LENGTH,
                    |game, _, code| game.room_code = code.to_uppercase(),
                );
                menu.enabled(self.room_code.len() == Online::CODE_LENGTH);
                menu.button(say("join"), |game, world| world.join_match(&game.room_code));
                menu.back(say("back"), Self::leave);
            }
            Screen::Scores => {
                menu.page("scores").heading(say("scores"));
                profile.scores.iter().for_each(|(score, name)| _ = menu.value(name, score));
                menu.text("").back(say("back"), Self::leave);
            }
            Screen::Paused => {
                menu.page("paused").width(130).shortcut(PAUSE);
                menu.back(say("resume"), open(Screen::Playing));
                menu.button(say("options"), open(Screen::Options));
                menu.button(say("leave"), Self::leave);
            }
            Screen::LevelUp(offer) => {
                menu.page("level").width(240).heading(say("level"));
                for &perk in offer {
                    menu.button(say(&format!("{perk:?}")), move |game, world| {
                        game.night.embers -= game.night.embers_needed();
                        game.night.perks.push(perk);
                        game.night.health += i32::from(perk == Perk::Heart);
                        foes::repel(world, world.camera().position(), 60);
                        game.show(world, Screen::Playing);
                    });
                }
            }
            Screen::Naming => {
                menu.page("naming").heading(self.night.score);
                menu.text_field(say("name"), &profile.name, 10, |game, _, name| {
                    game.profile.name = name
                });
                menu.button(say("done"), |game, world| {
                    let Profile { scores, name, .. } = &mut game.profile;
                    scores.push((game.night.score, name.clone()));
                    scores.sort_by_key(|&(score, _)| std::cmp::Reverse(score));
                    scores.truncate(8);
                    world.store("profile", &game.profile);
                    game.show(world, Screen::Scores);
                });
            }
            Screen::Talk(_) | Screen::Playing => {}
        }
    }

    /// A guest who leaves lets the others play on.
    fn leave(&mut self, world: &mut World) {
        world.leave_match(self.chooser);
        if self.is_online {
            return self.show(world, Screen::Playing);
        }
        arena::build(world);
        self.chooser = Player::ONE;
        self.show(world, Screen::Title);
    }
}
