//! The viewer's colours.

use ratchet_sim::Color;

pub(super) const PANEL: Color = Color::hex(0x171a21);
pub(super) const EDGE: Color = Color::hex(0x343b4a);
pub(super) const CONTROL: Color = Color::hex(0x272d39);
pub(super) const HOVERED: Color = Color::hex(0x3b4456);
pub(super) const SHADE: Color = Color::BLACK.with_alpha(150);
pub(super) const TEXT: Color = Color::hex(0xe4e8f0);
pub(super) const FAINT: Color = Color::hex(0x929cb0);
pub(super) const ACCENT: Color = Color::hex(0x5cb3ff);
pub(super) const MARK: Color = Color::hex(0x7ee08a);
pub(super) const STEP_TIME: Color = Color::hex(0x66718a);
pub(super) const OVER_BUDGET: Color = Color::hex(0xff9f43);
pub(super) const CHANGED: Color = Color::hex(0xffd75e);
pub(super) const CHANGED_BEHIND: Color = Color::hex(0x403817);
pub(super) const FAILED: Color = Color::hex(0xff6b6b);
pub(super) const FAILED_BEHIND: Color = Color::hex(0x632a30);
