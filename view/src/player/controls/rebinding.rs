//! The buttons that a player chooses inside the game.

use super::{Binding, bindings::Choice};
use ratchet_sim::{Button, Device, Player};

/// Every choice so far, in order, as lines such as `p1 jump left_shift`.
///
/// The choices are kept and not their result, so they fit any number of players, and a later
/// version of the game. A line that names what the game lacks stays, and does nothing.
#[derive(Clone, Default, PartialEq)]
pub(crate) struct Rebindings(pub(crate) String);

impl Rebindings {
    pub(super) fn add(&mut self, Binding { player, action, button }: Binding) {
        self.0 += &format!("{player} {} {}\n", action.name(), button.name());
    }

    pub(super) fn forget(&mut self, player: Player) {
        let name = format!("{player} ");
        self.0 = self.0.split_inclusive('\n').filter(|line| !line.starts_with(&name)).collect();
    }

    pub(super) fn apply_to(&self, table: &mut [Choice]) {
        for line in self.0.split('\n') {
            let Some((owner, button)) = line.rsplit_once(' ') else { continue };
            let is_owner = |row: &Choice| owner == format!("{} {}", row.player, row.action.name());
            let button = Button::ALL.iter().find(|it| it.name() == button);
            if let (Some(row), Some(&button)) = (table.iter().position(is_owner), button) {
                rebind(table, row, button);
            }
        }
    }
}

/// Puts a button in the place of a row's others on that device. A row that had it loses it, and
/// if that leaves it with none there, it gets those others.
fn rebind(table: &mut [Choice], row: usize, button: Button) {
    let is_on_pad = |button: &Button| button.device() == Device::Gamepad;
    let is_alike = |other: &Button| is_on_pad(other) == is_on_pad(&button);
    let Choice { player, action, ref mut buttons } = table[row];
    let freed: Vec<Button> = buttons.iter().copied().filter(is_alike).collect();
    buttons.retain(|other| !is_alike(other));
    // A button that it shared before, it shares still.
    if !action.is_fixed() && !freed.contains(&button) {
        for rival in &mut *table {
            let has_it = rival.buttons.contains(&button);
            if has_it && !rival.action.is_fixed() && (rival.player == player || !is_on_pad(&button))
            {
                rival.buttons.retain(|&other| other != button);
                if !rival.buttons.iter().any(is_alike) {
                    rival.buttons.extend(&freed);
                }
            }
        }
    }
    table[row].buttons.push(button);
}
