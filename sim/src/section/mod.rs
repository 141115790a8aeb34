//! State as named sections, to be shown one by one and loaded again. Knows no World and no file.

mod key;
mod live;
mod loader;
mod saved;

pub(crate) use key::{
    GAME, Key, LAST_INPUT, PARTICLES, Role, SCHEDULE, STORED, TILEMAP, TIMERS, join,
};
pub(crate) use live::{Section, Visit, show, show_sets, show_single};
pub(crate) use loader::Loader;
pub(crate) use saved::SavedSection;
