use std::{hint::black_box, panic::catch_unwind};

pub fn main() {
    let (title, game) = (env!("RATCHET_SHIP_TITLE"), option_env!("RATCHET_SHIP_GAME"));
    let icon_width = include_bytes!(env!("RATCHET_SHIP_ICON"))[19];
    let overflow = if catch_unwind(|| black_box(255_u8) + 1).is_err() { "is caught" } else { "wraps" };
    let build = if cfg!(debug_assertions) { "development" } else { "release" };
    println!("{title}, {game:?}, {icon_width} px, overflow {overflow}, {build}, {}", file!());
}
