//! What a game sees and asks of online play.

use crate::support::reloaded;
use ratchet_sim::{Event, MatchRequest, Online, SceneOptions, prelude::*};

#[derive(Clone, Serialize, Deserialize)]
struct Lobby {
    comings: Vec<(u32, bool)>,
}

impl Game for Lobby {
    fn info() -> GameInfo {
        GameInfo::new("lobby").canvas(100, 100).max_players(2)
    }

    fn start(world: &mut World, _: &Setup) -> Self {
        world.camera_mut().bounds(Rect::ints(0, 0, 1000, 1000));
        world.join_match("abcd-2345");
        Self { comings: Vec::new() }
    }

    fn update(&mut self, world: &mut World, input: &Inputs) {
        let second = input.player(Player::TWO);
        if second.just_joined() || second.just_left() {
            self.comings.push((world.frame(), second.is_present()));
        }
    }

    fn draw(&self, _: &World, draw: &mut Draw) {
        let text = format!("{:?} {}", draw.online().player, draw.pointer().x);
        draw.canvas().text(text, Vec2::ZERO);
    }

    fn camera_for(&self, _: &World, player: Player) -> Option<Vec2> {
        Some(vec2(300 * player.number(), 0))
    }
}

fn lobby() -> Simulation<Lobby> {
    Simulation::new(&Setup::new().players(2)).unwrap()
}

fn second(input: PlayerInput) -> InputFrame {
    let mut frame = InputFrame::default();
    frame[Player::TWO] = input;
    frame
}

#[test]
fn a_player_leaves_and_joins_once_even_across_a_save() {
    let mut lobby = lobby();
    lobby.step(&second(PlayerInput::absent())).unwrap();
    assert!(lobby.dump().unwrap().contains("absent"));
    let mut lobby = reloaded(&lobby);
    for input in [PlayerInput::absent(), PlayerInput::new(), PlayerInput::new()] {
        lobby.step(&second(input)).unwrap();
    }
    assert_eq!(lobby.game().comings, [(0, false), (2, true)]);
}

#[test]
fn a_request_is_an_event() {
    assert_eq!(lobby().events(), [Event::Match(MatchRequest::Join("abcd-2345".into()))]);
}

#[test]
fn each_machine_draws_its_own_seat_pointer_and_camera() {
    let mut lobby = lobby();
    lobby.step(&second(PlayerInput::new().with_pointer(vec2(7, 0)))).unwrap();
    let mut scene = lobby.scene().unwrap();
    assert_eq!((scene.texts().next(), scene.viewport.center), (Some("None 0"), vec2(50, 50)));

    let options = SceneOptions::new().online(Online::playing_as(Player::TWO));
    lobby.scene_into(&options, &mut scene).unwrap();
    assert_eq!((scene.texts().next(), scene.viewport.center), (Some("Some(p2) 7"), vec2(600, 50)));
}
