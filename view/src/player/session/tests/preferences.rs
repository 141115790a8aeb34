use super::*;
use crate::player::RawPad;
use ratchet_sim::{PreferenceChange, Volume, prelude::*};

const JUMP: Action = Action::new(0, "jump")
    .on(&[Button::Z, Button::Space, Button::PadSouth])
    .second_player(&[Button::K]);
const DASH: Action = Action::new(1, "dash").on(&[Button::X, Button::PadEast]);
const PAUSE: Action = Action::new(2, "pause").on(&[Button::Escape]);
const CONFIRM: Action = Action::new(3, "confirm").on(&[Button::Enter, Button::PadStart]).fixed();
const QUIETER: Action = Action::new(4, "quieter").on(&[Button::Minus]);
const FILL: Action = Action::new(5, "fill").on(&[Button::F]);

/// `confirm` rebinds `jump`. It draws the buttons of the first four actions.
#[derive(Clone, Default, Serialize, Deserialize)]
struct Options {
    presses: u32,
    /// Whether anything has reached it since `confirm` was last pressed.
    has_heard: bool,
}

impl Game for Options {
    fn info() -> GameInfo {
        let info = GameInfo::new("options").canvas(128, 128).max_players(2);
        info.reads_text().reads_any_button().actions(&[JUMP, DASH, PAUSE, CONFIRM, QUIETER, FILL])
    }

    fn start(_: &mut World, _: &Setup) -> Self {
        Self::default()
    }

    fn update(&mut self, world: &mut World, input: &Inputs) {
        self.presses += u32::from(input.any_pressed());
        self.has_heard |=
            input.any_pressed() || input.typed().count() > 0 || input.stick() != Vec2::ZERO;
        self.has_heard &= !input.pressed(CONFIRM);
        let requests = [
            (CONFIRM, PreferenceChange::Rebind(JUMP)),
            (QUIETER, PreferenceChange::NudgeVolume(Volume::Music, fx!(-0.1))),
            (FILL, PreferenceChange::ToggleFullscreen),
        ];
        for (_, request) in requests.into_iter().filter(|&(action, _)| input.pressed(action)) {
            world.change_preference(Player::ONE, request);
        }
    }

    fn draw(&self, _: &World, draw: &mut Draw) {
        for action in [JUMP, DASH, PAUSE, CONFIRM] {
            let is_waiting = draw.preferences().is_rebinding(Player::ONE, action);
            let name = if is_waiting { "?".to_owned() } else { draw.button_name(action) };
            draw.canvas().text(name, Vec2::ZERO);
        }
    }
}

fn replayer() -> Replayer {
    Replayer::new(Games::new().with::<Options>())
}

fn open(folder: TempDir, players: u8) -> Sitting {
    let choose = |files: &mut UserFiles, path| files.record_to(path, Existing::Replace);
    Sitting::new(folder, Mode::Author, choose, |host| {
        Opening::of_game(host, replayer(), "options", &Setup::new().players(players))
    })
}

fn play() -> Sitting {
    open(TempDir::new().unwrap(), 1)
}

impl Sitting {
    fn options(&self) -> Options {
        let copy = replayer().duplicate(self.session.run.simulation()).unwrap();
        copy.downcast::<Options>().unwrap().game().clone()
    }

    fn prompts(&mut self) -> String {
        self.wait(2);
        Vec::from_iter(self.session.shot.current.texts()).join(", ")
    }

    fn press(&mut self, button: Button) {
        self.tap(button);
        self.wait(2);
    }

    fn rebind(&mut self, player: Player, action: Action, button: Button) {
        self.session.heed_request(player, PreferenceChange::Rebind(action));
        self.press(button);
    }

    /// The buttons are South, East and Start.
    fn pad(&mut self, [south, east, start]: [u8; 3], stick_x: f32) {
        let mut pad = RawPad::AT_REST;
        (pad.buttons[0], pad.buttons[1], pad.buttons[7], pad.axes[0]) =
            (south, east, start, stick_x);
        self.send(DeviceEvent::Pad(Player::ONE, pad));
        self.wait(2);
    }

    fn holds(&mut self, button: Button) -> Vec<String> {
        self.down(button);
        self.wait(1);
        let input = *self.session.run.simulation().last_input();
        self.up(button);
        self.wait(1);
        let actions = &self.session.info().actions;
        let all = Player::all().flat_map(|player| actions.iter().map(move |&it| (player, it)));
        let held = all.filter(|&(player, action)| input[player].held(action));
        held.map(|(player, action)| format!("{player} {}", action.name())).collect()
    }
}

#[test]
fn any_button_counts_once_whether_or_not_it_is_bound() {
    let mut play = play();
    for (button, presses) in [(Button::Q, 1), (Button::Z, 2), (Button::MouseRight, 3)] {
        play.point(100.0, 100.0);
        play.down(button);
        play.wait(3);
        assert_eq!(play.options().presses, presses, "{button}");
    }
    play.function_key(3);
    play.pad([0, 0, 0], 1.0);
    assert_eq!(play.options().presses, 3);
    play.pad([1, 0, 0], 1.0);
    assert_eq!(play.options().presses, 4);
}

#[test]
fn the_game_sees_nothing_of_the_key_that_a_rebinding_takes() {
    let mut play = play();
    play.down(Button::Enter);
    assert_eq!(play.prompts(), "?, X, Escape, Enter");
    play.send(DeviceEvent::Typed('\n'));
    play.up(Button::Enter);
    play.down(Button::Q);
    play.send(DeviceEvent::Typed('q'));
    assert_eq!(play.prompts(), "Q, X, Escape, Enter");
    play.send(DeviceEvent::Typed('q'));
    play.up(Button::Q);
    play.wait(2);
    assert!(!play.options().has_heard);
    assert_eq!(play.holds(Button::Q), ["p1 jump"]);
    assert!(play.holds(Button::Z).is_empty() && play.holds(Button::Space).is_empty());
}

#[test]
fn a_pad_rebinds_its_own_buttons_and_prompts_follow_the_last_device() {
    let mut play = play();
    play.pad([0, 0, 1], 0.0);
    assert_eq!(play.prompts(), "?, B, Escape, Start");
    play.pad([0, 0, 0], 0.3);
    play.pad([0, 1, 0], 0.3);
    assert_eq!(play.prompts(), "B, A, Escape, Start");
    play.pad([0, 0, 0], 0.0);
    assert!(!play.options().has_heard);
    play.pad([0, 1, 0], 0.0);
    assert!(play.input().held(JUMP) && !play.input().held(DASH));
    play.press(Button::Q);
    assert_eq!(play.prompts(), "Z, X, Escape, Enter");
}

#[test]
fn escape_or_five_seconds_cancel_and_pause_can_have_escape_back() {
    let mut play = play();
    play.press(Button::Enter);
    play.press(Button::Escape);
    assert_eq!((&*play.prompts(), play.options().has_heard), ("Z, X, Escape, Enter", false));
    play.press(Button::Enter);
    play.wait(290);
    assert_eq!(play.prompts(), "?, X, Escape, Enter");
    play.wait(10);
    assert_eq!(play.prompts(), "Z, X, Escape, Enter");
    play.rebind(Player::ONE, PAUSE, Button::P);
    assert_eq!(play.prompts(), "Z, X, P, Enter");
    play.rebind(Player::ONE, PAUSE, Button::Escape);
    assert_eq!(play.prompts(), "Z, X, Escape, Enter");
}

#[test]
fn a_taken_button_is_swapped_if_it_was_the_last_and_a_fixed_action_shares() {
    let mut play = open(TempDir::new().unwrap(), 2);
    let steps = [
        (DASH, Button::Z, "Space, Z, Escape, Enter"),
        (JUMP, Button::Z, "Z, Space, Escape, Enter"),
        (DASH, Button::Enter, "Z, Enter, Escape, Enter"),
        (JUMP, Button::K, "K, Enter, Escape, Enter"),
    ];
    for (action, button, prompts) in steps {
        play.rebind(Player::ONE, action, button);
        assert_eq!(play.prompts(), prompts);
    }
    assert_eq!([play.holds(Button::K), play.holds(Button::Z)], [["p1 jump"], ["p2 jump"]]);
    play.rebind(Player::TWO, DASH, Button::L);
    play.session.heed_request(Player::ONE, PreferenceChange::ResetBindings);
    assert_eq!(play.prompts(), "Z, X, Escape, Enter");
    assert_eq!([play.holds(Button::K), play.holds(Button::L)], [["p2 jump"], ["p2 dash"]]);
}

#[test]
fn volumes_and_buttons_last_and_watching_changes_none() {
    let mut first = play();
    (0..3).for_each(|_| first.press(Button::Minus));
    first.press(Button::F);
    first.press(Button::Enter);
    first.press(Button::Q);
    assert!(first.session.preferences.shown.is_fullscreen());
    let folder = first.finish().1;

    let mut watch = Sitting::watch_in(Mode::Player, replayer(), &folder.path().join("out.rec"));
    watch.wait(20);
    assert_eq!((watch.session.status(), watch.frame()), ("verified", 12));
    assert_eq!(watch.prompts(), "Z, X, Escape, Enter");
    let shown = watch.session.preferences.shown.clone();
    assert_eq!((shown.volume(Volume::Music), shown.is_fullscreen()), (Fx::ONE, false));
    assert!(!watch.finish().1.path().join("settings.stored").exists());

    assert!(folder.path().join("settings.stored").exists());
    let mut second = open(folder, 1);
    assert_eq!(second.prompts(), "Q, X, Escape, Enter");
    let volumes = |play: &Sitting| {
        [Volume::Master, Volume::Music].map(|it| play.session.preferences.shown.volume(it))
    };
    assert_eq!(volumes(&second), [Fx::ONE, Fx::ratio(7, 10)]);
    (0..7).for_each(|_| second.press(Button::Minus));
    second.session.heed_request(Player::ONE, PreferenceChange::SetVolume(Volume::Master, Fx::MAX));
    second.wait(1);
    assert_eq!(volumes(&second), [Fx::ONE, Fx::ZERO]);
}

#[test]
fn rebinding_an_action_that_the_game_does_not_declare_is_told() {
    let mut play = play();
    play.session.heed_request(Player::ONE, PreferenceChange::Rebind(Action::new(9, "fly")));
    assert!(play.notice().starts_with("there is no action \"fly\" to rebind"), "{}", play.notice());
}

#[test]
fn the_files_that_an_earlier_release_kept_are_read() {
    let released = Path::new(env!("CARGO_MANIFEST_DIR")).join("../tests/released/0.2.0");
    let folder = TempDir::new().unwrap();
    for name in ["settings.stored", "values.stored"] {
        std::fs::copy(released.join(name), folder.path().join(name)).unwrap();
    }
    let mut play = Sitting::new(folder, Mode::Player, record_to_out, |host| {
        Opening::of_game(host, replayer(), "options", &Setup::new().players(2))
    });
    assert_eq!(play.prompts(), "Left Shift, X, Escape, Enter");
    assert_eq!(play.holds(Button::Q), ["p2 dash"]);
    let shown = &play.session.preferences.shown;
    let volumes = [Volume::Master, Volume::Music, Volume::Effects].map(|it| shown.volume(it));
    assert_eq!(volumes, [Fx::ratio(9, 10), Fx::ratio(1, 4), Fx::ZERO]);
    assert!(play.session.switches.muted && play.session.switches.fullscreen);
    assert!(play.session.run.simulation().stored_at_start().contains("profile"));
}
