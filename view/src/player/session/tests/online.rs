//! Matches from a game's own menu, through a relay in memory.

use super::*;
use crate::player::Reach;
use ratchet_relay::Rooms;
use ratchet_replay::__online::{
    Sockets, Terms,
    net::{Address, Arrival, Impairment, MemoryNetwork, Network},
};
use ratchet_sim::{OnlineStage, PreferenceChange, Volume, prelude::*};

const HOST: Action = Action::new(6, "host").on(&[Button::H]);
const JOIN: Action = Action::new(7, "join").on(&[Button::J]);
const WATCH: Action = Action::new(8, "watch").on(&[Button::V]);

/// The second player walks a box to the right. A shot is stored, and turns the shooter's music off.
#[derive(Clone, Serialize, Deserialize)]
struct Parlour {
    code: String,
    box_id: Id,
    shots: u32,
}

impl Game for Parlour {
    fn info() -> GameInfo {
        let actions = [RIGHT, FIRE, QUIT, HOST, JOIN, WATCH];
        GameInfo::new("parlour").canvas(128, 128).max_players(2).reads_text().actions(&actions)
    }

    fn start(world: &mut World, _: &Setup) -> Self {
        let box_id = world.spawn((Transform::at(0, 56), Look::rect(16, 16)));
        Self { code: String::new(), box_id, shots: world.stored("shots").unwrap_or(0) }
    }

    fn update(&mut self, world: &mut World, input: &Inputs) {
        input.edit_text(&mut self.code, 12);
        match () {
            () if input.pressed(HOST) => world.host_match(Setup::new().players(2)),
            () if input.pressed(JOIN) => world.join_match(&self.code),
            () if input.pressed(WATCH) => world.spectate_match(&self.code),
            () => {}
        }
        for input in [Player::ONE, Player::TWO].map(|player| input.player(player)) {
            world.translate(self.box_id, vec2(2 * i32::from(input.held(RIGHT)), 0));
            if input.pressed(FIRE) {
                self.shots += 1;
                world.store("shots", &self.shots);
                world.change_preference(
                    input.who(),
                    PreferenceChange::SetVolume(Volume::Music, Fx::ZERO),
                );
            }
            if input.pressed(QUIT) {
                world.leave_match(input.who());
            }
        }
    }

    fn draw(&self, _: &World, draw: &mut Draw) {
        let online = draw.online();
        let text = format!("{:?} {:?} {}", online.stage, online.player, online.error);
        draw.canvas().text(text, Vec2::ZERO);
    }
}

struct Wires(MemoryNetwork, u64);

impl Sockets for Wires {
    fn dial(&mut self, _: &Address) -> Box<dyn Network> {
        Box::new(self.0.client())
    }

    fn listen(&mut self, _: &Address) -> Result<Box<dyn Network>, Error> {
        unreachable!("a menu goes through a relay")
    }

    fn secret(&mut self) -> u64 {
        self.1
    }
}

struct Party {
    relay: MemoryNetwork,
    rooms: Rooms,
    sittings: Vec<Sitting>,
}

fn parlour() -> Replayer {
    Replayer::new(Games::new().with::<Parlour>())
}

impl Party {
    /// The first hosts, and the others have typed its code.
    fn of(count: u64) -> Self {
        let relay = MemoryNetwork::server();
        let sit = |number| {
            let reach = Reach {
                sockets: Box::new(Wires(relay.clone(), number)),
                relay: Some("relay.invalid:1".into()),
                terms: Terms::default(),
                impairment: Impairment { lag: Duration::from_millis(30), ..Impairment::default() },
            };
            Sitting::new(TempDir::new().unwrap(), Mode::Player, record_to_out, |host| {
                Ok(Opening::of_game(host, parlour(), "parlour", &Setup::new())?.reaching(reach))
            })
        };
        let mut party =
            Self { sittings: (0..count).map(sit).collect(), relay, rooms: Rooms::new(1) };
        party.wait(1);
        assert_eq!(party.drawn(0), "Offline None ");
        party.tap(0, Button::H);
        let code = party.sittings[0].session.online().room.to_lowercase();
        for sitting in &mut party.sittings[1..] {
            code.chars().for_each(|sign| sitting.send(DeviceEvent::Typed(sign)));
        }
        party.wait(2);
        party
    }

    fn wait(&mut self, ticks: u32) {
        for _ in 0..ticks {
            self.sittings.iter_mut().for_each(|sitting| sitting.wait(1));
            let mut arrivals = Vec::new();
            self.relay.poll(TICK, &mut arrivals);
            for arrival in arrivals {
                match arrival {
                    Arrival::Packet(peer, packet) => {
                        self.rooms.hear(peer, [127, 0, 0, 1].into(), &packet, &mut self.relay);
                    }
                    Arrival::Closed(peer) => self.rooms.remove(peer, &mut self.relay),
                    _ => {}
                }
            }
            self.rooms.advance(TICK, &mut self.relay);
        }
    }

    fn tap(&mut self, place: usize, button: Button) {
        self.sittings[place].tap(button);
        self.wait(45);
    }

    fn drawn(&self, place: usize) -> &str {
        self.sittings[place].session.shot.current.texts().next().unwrap()
    }
}

#[test]
fn a_menu_hosts_joins_and_leaves_and_each_run_has_a_recording() {
    let mut party = Party::of(3);
    assert_eq!(party.drawn(0), "Playing Some(p1) ");
    party.tap(1, Button::J);
    party.tap(2, Button::V);
    assert_eq!([party.drawn(1), party.drawn(2)], ["Playing Some(p2) ", "Playing None "]);

    party.tap(2, Button::Escape);
    party.tap(1, Button::Escape);
    assert_eq!(
        [1, 2, 0].map(|it| party.drawn(it)),
        ["Offline None ", "Offline None ", "Playing Some(p1) "]
    );
    assert_eq!(party.sittings[0].session.run.connection().unwrap().pings_ms[1], None);
    let (outcome, folder) = party.sittings.remove(1).finish();
    outcome.unwrap();
    for (name, players) in [("out.rec", 1), ("out-2.rec", 2), ("out-3.rec", 1)] {
        let recording = Recording::open(folder.path().join(name)).unwrap();
        assert!(
            recording.setup().players == players && parlour().verify(&recording).unwrap().is_ok()
        );
    }
}

#[test]
fn a_game_is_told_why_it_could_not_join_and_why_a_match_ended() {
    let mut party = Party::of(3);
    party.sittings[2].send(DeviceEvent::Typed('x'));
    party.tap(2, Button::J);
    assert!(party.drawn(2).starts_with("Offline None there is no room"), "{}", party.drawn(2));
    party.tap(1, Button::J);
    party.tap(0, Button::Escape);
    assert_eq!(
        [party.drawn(0), party.drawn(1)],
        ["Offline None ", "Offline None the host has left"]
    );
}

#[test]
fn with_no_relay_named_nothing_is_called() {
    let mut alone = Sitting::new(TempDir::new().unwrap(), Mode::Author, record_to_out, |host| {
        Opening::of_game(host, parlour(), "parlour", &Setup::new())
    });
    alone.tap(Button::H);
    alone.wait(2);
    let online = alone.session.online();
    assert_eq!((online.stage, &*online.error), (OnlineStage::Unavailable, "no relay is named"));
}

#[test]
fn only_the_host_stores_and_only_the_player_who_asks_changes_a_volume() {
    let mut party = Party::of(2);
    party.tap(1, Button::J);
    party.tap(1, Button::Space);
    let volume = |it: &Sitting| it.session.preferences.shown.volume(Volume::Music);
    assert_eq!(Vec::from_iter(party.sittings.iter().map(volume)), [Fx::ONE, Fx::ZERO]);
    let has_stored = |it: Sitting| it.finish().1.path().join("values.stored").exists();
    assert_eq!(Vec::from_iter(party.sittings.into_iter().map(has_stored)), [true, false]);
}

#[test]
fn a_correction_is_a_glide_and_not_a_jump() {
    let mut party = Party::of(2);
    party.tap(1, Button::J);
    party.wait(200);
    // Where the box is drawn, and where it is.
    let places = |party: &Party| {
        let session = &party.sittings[1].session;
        let item = session.shot.current.items.iter().find(|item| item.entity().is_some()).unwrap();
        [item.position.x, session.run.simulation().world().position(item.entity().unwrap()).x]
    };
    party.sittings[0].down(Button::Right);
    let (mut before, mut longest) = (places(&party), [Fx::ZERO; 2]);
    for _ in 0..40 {
        party.wait(1);
        let now = places(&party);
        longest = [0, 1].map(|it| longest[it].max(now[it] - before[it]));
        before = now;
    }
    assert!(longest[1] >= 8 && longest[0] <= longest[1] / 2, "{longest:?}");
    assert_eq!(before[0], before[1]);
}
