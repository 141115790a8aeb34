//! Gamepads: dead zones, sticks as buttons, and whose pad is whose.

use super::DeviceEvent;
use ratchet_sim::{
    Button::{self, *},
    Player,
};

/// A gamepad as GLFW reports it, in the layout of `GLFWgamepadstate`.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(C)]
pub(crate) struct RawPad {
    /// 1 when down, in the order of [`RAW_BUTTONS`].
    pub(crate) buttons: [u8; 15],
    /// Left x and y, right x and y, then the triggers. All run from -1 to 1.
    pub(crate) axes: [f32; 6],
}

impl RawPad {
    pub(crate) const AT_REST: Self = Self { buttons: [0; 15], axes: [0., 0., 0., 0., -1., -1.] };
}

/// The gap is the guide button, which belongs to the system.
#[rustfmt::skip]
const RAW_BUTTONS: [Option<Button>; 15] = [
    Some(PadSouth), Some(PadEast), Some(PadWest), Some(PadNorth),
    Some(PadLeftBumper), Some(PadRightBumper), Some(PadSelect), Some(PadStart), None,
    Some(StickPress), Some(RightStickPress),
    Some(PadUp), Some(PadRight), Some(PadDown), Some(PadLeft),
];

/// How far a stick or trigger must travel to count as a button. It lets go at a lower value, so
/// that a thumb resting on the line does not chatter.
const PRESS_TRAVEL: f32 = 0.35;
const RELEASE_TRAVEL: f32 = 0.25;

/// The part of a stick's or a trigger's travel that counts as none.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct DeadZone(f32);

impl DeadZone {
    pub(crate) const DEFAULT: Self = Self(0.2);
    pub(crate) const LARGEST: f32 = 0.9;

    pub(crate) fn new(fraction: f32) -> Option<Self> {
        (0.0..=Self::LARGEST).contains(&fraction).then_some(Self(fraction))
    }

    pub(crate) fn fraction(self) -> f32 {
        self.0
    }

    /// Stretches what is left of the travel, so that values rise from 0 with no jump.
    fn travel(self, raw: f32) -> f32 {
        if raw > self.0 { ((raw - self.0) / (1.0 - self.0)).min(1.0) } else { 0.0 }
    }

    /// The zone is round: a square one would snap shallow angles to the axes.
    fn stick(self, x: f32, y: f32) -> [f32; 2] {
        let length = x.hypot(y);
        let travel = self.travel(length);
        if travel > 0.0 { [x / length * travel, y / length * travel] } else { [0.0; 2] }
    }
}

/// A gamepad as a game sees it.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Pad {
    pub(crate) stick: [f32; 2],
    pub(crate) right_stick: [f32; 2],
    /// Left and right, from 0 to 1.
    pub(crate) triggers: [f32; 2],
    pub(crate) held: Vec<Button>,
}

impl Pad {
    /// Whether this is a direction of a stick, and no button.
    pub(crate) fn is_a_lean(button: Button) -> bool {
        matches!(
            button,
            StickLeft
                | StickRight
                | StickUp
                | StickDown
                | RightStickLeft
                | RightStickRight
                | RightStickUp
                | RightStickDown
        )
    }

    /// This pad after a new reading.
    pub(crate) fn after(&self, raw: &RawPad, dead_zone: DeadZone) -> Self {
        let [x, y, right_x, right_y, left_trigger, right_trigger] = raw.axes;
        let stick = dead_zone.stick(x, y);
        let right_stick = dead_zone.stick(right_x, right_y);
        // GLFW gives exactly 0, which is half way, for a trigger that the pad does not have.
        let pulled = |raw: f32, before| {
            if raw == 0.0 { before } else { dead_zone.travel((raw + 1.0) / 2.0) }
        };
        let triggers =
            [pulled(left_trigger, self.triggers[0]), pulled(right_trigger, self.triggers[1])];
        let travels = [
            (StickLeft, -stick[0]),
            (StickRight, stick[0]),
            (StickUp, -stick[1]),
            (StickDown, stick[1]),
            (RightStickLeft, -right_stick[0]),
            (RightStickRight, right_stick[0]),
            (RightStickUp, -right_stick[1]),
            (RightStickDown, right_stick[1]),
            (PadLeftTrigger, triggers[0]),
            (PadRightTrigger, triggers[1]),
        ];
        let pushed = travels.into_iter().filter_map(|(button, travel)| {
            let needed = if self.held.contains(&button) { RELEASE_TRAVEL } else { PRESS_TRAVEL };
            (travel > needed).then_some(button)
        });
        let pressed = RAW_BUTTONS.iter().zip(raw.buttons).filter(|(_, state)| *state != 0);
        let held = pressed.filter_map(|(button, _)| *button).chain(pushed).collect();
        Self { stick, right_stick, triggers, held }
    }
}

/// Which joystick each player has. A new pad goes to the first player without one, and stays
/// there when others are unplugged. A spare one waits for a place to come free.
#[derive(Default)]
pub(crate) struct Seats(Vec<Option<(i32, RawPad)>>);

impl Seats {
    /// Takes every connected pad with its joystick number, and reports what changed.
    pub(crate) fn update(
        &mut self,
        connected: &[(i32, RawPad)],
        players: usize,
        events: &mut Vec<DeviceEvent>,
    ) {
        let mut report = |seat, pad| {
            events.extend(Player::from_index(seat).map(|player| DeviceEvent::Pad(player, pad)));
        };
        for (index, seat) in self.0.iter_mut().enumerate() {
            let is_unplugged = |own| connected.iter().all(|&(other, _)| other != own);
            if seat.take_if(|(own, _)| index >= players || is_unplugged(*own)).is_some() {
                report(index, RawPad::AT_REST);
            }
        }
        self.0.resize(players, None);
        for &(joystick, pad) in connected {
            let own = self.0.iter().position(|seat| seat.is_some_and(|(own, _)| own == joystick));
            let free = || self.0.iter().position(Option::is_none);
            let Some(index) = own.or_else(free) else { continue };
            if self.0[index].replace((joystick, pad)) != Some((joystick, pad)) {
                report(index, pad);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn tilted(x: f32, y: f32) -> RawPad {
        RawPad { axes: [x, y, 0., 0., -1., -1.], ..RawPad::AT_REST }
    }

    fn read(raw: RawPad) -> Pad {
        Pad::default().after(&raw, DeadZone::DEFAULT)
    }

    #[test]
    fn a_drifting_stick_reads_as_still() {
        assert_eq!(read(tilted(0.14, -0.14)), Pad::default());
        assert_eq!(read(tilted(f32::NAN, 0.0)), Pad::default());
        assert_eq!(Pad::default().after(&RawPad::AT_REST, DeadZone(0.0)), Pad::default());
    }

    #[test]
    fn a_stick_rises_from_zero_to_one_and_keeps_its_angle() {
        assert!(read(tilted(0.21, 0.0)).stick[0] < 0.02);
        assert!((read(tilted(0.6, 0.0)).stick[0] - 0.5).abs() < 1e-6);
        let [x, y] = read(tilted(1.0, 1.0)).stick;
        assert!((x.hypot(y) - 1.0).abs() < 1e-6);
        let [x, y] = read(tilted(0.9, 0.09)).stick;
        assert!((y / x - 0.1).abs() < 1e-6);
    }

    #[test]
    fn triggers_run_from_zero_to_one() {
        let pad = read(RawPad { axes: [0., 0., 0., 0., -0.8, 1.], ..RawPad::AT_REST });
        assert_eq!((pad.triggers, pad.held), ([0.0, 1.0], vec![PadRightTrigger]));
    }

    #[test]
    fn a_pad_with_no_triggers_does_not_hold_them() {
        assert_eq!(read(RawPad { axes: [0.0; 6], ..RawPad::AT_REST }), Pad::default());
        let pulled = |to| RawPad { axes: [0., 0., 0., 0., to, -1.], ..RawPad::AT_REST };
        let half_way = read(pulled(0.1)).after(&pulled(0.0), DeadZone::DEFAULT);
        assert_eq!(half_way.held, [PadLeftTrigger]);
    }

    #[test]
    fn a_spare_pad_takes_the_place_of_one_that_is_unplugged() {
        let (mut seats, mut events) = (Seats::default(), Vec::new());
        let (first, spare) = (tilted(1.0, 0.0), tilted(0.0, 1.0));
        seats.update(&[(0, first), (1, spare)], 1, &mut events);
        seats.update(&[(1, spare)], 1, &mut events);
        let pads = [first, RawPad::AT_REST, spare];
        assert_eq!(events, pads.map(|pad| DeviceEvent::Pad(Player::ONE, pad)));
    }

    #[test]
    fn a_stick_on_the_line_does_not_chatter() {
        let mut pad = Pad::default();
        let held = [-0.46, -0.5, -0.46, -0.5, -0.38, -0.46].map(|y| {
            pad = pad.after(&tilted(0.0, y), DeadZone::DEFAULT);
            pad.held == [StickUp]
        });
        assert_eq!(held, [false, true, true, true, false, false]);
    }

    #[test]
    fn a_pad_keeps_its_player_when_another_is_unplugged() {
        let (mut seats, pad) = (Seats::default(), tilted(1.0, 0.0));
        let mut update = |connected: &[(i32, RawPad)]| {
            let mut events = Vec::new();
            seats.update(connected, 2, &mut events);
            events
        };
        let (one, two) = (Player::ONE, Player::TWO);
        let both = [DeviceEvent::Pad(one, pad), DeviceEvent::Pad(two, pad)];
        assert_eq!(update(&[(3, pad), (5, pad)]), both);
        assert_eq!(update(&[(5, pad)]), [DeviceEvent::Pad(one, RawPad::AT_REST)]);
        assert_eq!(update(&[(5, pad), (7, pad)]), [DeviceEvent::Pad(one, pad)]);
    }
}
