//! Online matches with no window: over real sockets, and by the thousand in memory.

mod evening;
pub(crate) mod run;
pub(crate) mod soak;
