//! Tells a profiler where a step is. The clock is the profiler's, and nothing comes back from it.

use crate::Layers;
use std::{
    cell::RefCell,
    fmt,
    panic::Location,
    rc::Rc,
    sync::atomic::{AtomicUsize, Ordering::Relaxed},
};

/// A part of a step. Phases nest: `update` and the handlers call movers, queries and searches.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    /// The game's `update`.
    Update,
    /// A handler of pairs, with the method that registered it, its layers and the place of that.
    OnPair(&'static str, (Layers, Layers), &'static Location<'static>),
    /// A handler of timers, with its name and the place where it was registered.
    OnTimer(&'static str, &'static Location<'static>),
    /// `move_and_slide`, `move_and_carry` and `move_crowd`.
    Movers,
    /// Rays, and questions about what is where.
    Queries,
    /// Searches of a tilemap.
    Paths,
    /// Finding the pairs that overlap.
    Pairs,
    /// Moving walkers along their routes.
    Walkers,
    /// Moving particles.
    Particles,
}

/// What [`observe`] tells of each phase.
pub trait Observer {
    /// A phase begins, inside any that have not ended.
    fn begin(&mut self, phase: &Phase);

    /// The innermost phase ends.
    fn end(&mut self);
}

type Shared = Rc<RefCell<dyn Observer>>;

/// On all threads. It spares a game that nobody observes the cost of a thread-local.
static OBSERVER_COUNT: AtomicUsize = AtomicUsize::new(0);

thread_local! {
    /// Not in the World, since a tilemap searches with no World in reach.
    static OBSERVER: RefCell<Option<Shared>> = const { RefCell::new(None) };
}

/// Runs `work`, and tells `observer` of the phases that this thread goes through meanwhile.
pub fn observe<T>(observer: Shared, work: impl FnOnce() -> T) -> T {
    struct Restore(Option<Shared>);

    impl Drop for Restore {
        fn drop(&mut self) {
            OBSERVER.set(self.0.take());
            OBSERVER_COUNT.fetch_sub(1, Relaxed);
        }
    }

    OBSERVER_COUNT.fetch_add(1, Relaxed);
    let _restore = Restore(OBSERVER.replace(Some(observer)));
    work()
}

/// A phase under way. It ends when this is dropped.
#[must_use]
pub(crate) struct Span {
    is_observed: bool,
}

impl Phase {
    #[inline(always)]
    pub(crate) fn begin(&self) -> Span {
        Span { is_observed: OBSERVER_COUNT.load(Relaxed) != 0 && tell(Some(self)) }
    }

    #[inline(always)]
    pub(crate) fn during<T>(&self, work: impl FnOnce() -> T) -> T {
        let _span = self.begin();
        work()
    }
}

impl Drop for Span {
    #[inline(always)]
    fn drop(&mut self) {
        if self.is_observed {
            tell(None);
        }
    }
}

/// Tells of a beginning, or else of an end. False if this thread has no observer.
#[cold]
#[inline(never)]
fn tell(begun: Option<&Phase>) -> bool {
    OBSERVER.with_borrow(|observer| {
        let Some(observer) = observer else { return false };
        match begun {
            Some(phase) => observer.borrow_mut().begin(phase),
            None => observer.borrow_mut().end(),
        }
        true
    })
}

/// A handler reads as it was registered: `on_timer("attack") at src/lib.rs:88`.
impl fmt::Display for Phase {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let at = |place: &Location| format!("{}:{}", place.file().replace('\\', "/"), place.line());
        match self {
            Self::Update => f.write_str("update"),
            Self::OnPair(method, (first, second), place) => {
                write!(f, "{method}({first:?}, {second:?}) at {}", at(place))
            }
            Self::OnTimer(name, place) => write!(f, "on_timer({name:?}) at {}", at(place)),
            Self::Movers => f.write_str("movers"),
            Self::Queries => f.write_str("queries"),
            Self::Paths => f.write_str("paths"),
            Self::Pairs => f.write_str("pairs"),
            Self::Walkers => f.write_str("walkers"),
            Self::Particles => f.write_str("particles"),
        }
    }
}
