//! The World and the step, through the public API.

mod allocation;
mod animation;
mod attachments;
#[path = "../common/counting.rs"]
mod counting;
mod hit_stops;
mod loops;
mod menus;
mod mistakes;
mod model;
mod preferences;
mod presence;
mod state;
mod step;
mod stored;
mod support;
mod timers;
mod tweens;
mod typing;
