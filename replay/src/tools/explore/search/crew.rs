//! The threads that play a round's rollouts.
//!
//! Every rollout of a round sees the archive as it was when the round began, and the hauls are
//! taken in the order of their tasks. So neither the number of threads nor their speed matters.

use super::{
    ground::{Ground, Knowledge},
    rollout::Bench,
    task::{Haul, Task},
};
use crate::{
    failure::Failure,
    guard::{self, watchdog},
};
use ratchet_sim::{Error, ErrorKind};
use std::{
    panic,
    sync::{
        Arc, Mutex, PoisonError,
        atomic::{AtomicUsize, Ordering::Relaxed},
        mpsc::{self, Receiver, Sender},
    },
    thread,
};

pub(super) struct Round {
    pub tasks: Vec<Task>,
    next: AtomicUsize,
    hauls: Mutex<Vec<Option<Haul>>>,
}

impl Round {
    fn deliver(&self, index: usize, haul: Haul) {
        self.hauls.lock().unwrap_or_else(PoisonError::into_inner)[index] = Some(haul);
    }
}

enum Word {
    Done,
    /// The task with this index hung, and the thread is lost.
    Hung(usize, Box<Failure>),
    /// A fault of the search's own.
    Panicked(Box<dyn std::any::Any + Send>),
}

type Order = (Arc<Round>, Arc<Knowledge>);

pub(super) struct Crew {
    orders: Vec<Sender<Order>>,
    words: Receiver<Word>,
}

impl Crew {
    pub fn hire(ground: &Arc<Ground>, jobs: usize) -> Result<Self, Error> {
        let (tell, words) = mpsc::channel();
        let hire_one = |_| {
            let (order, orders) = mpsc::channel();
            let (ground, tell) = (Arc::clone(ground), tell.clone());
            let bench = watchdog::watch(ground.timeout, {
                let ground = Arc::clone(&ground);
                move || ground.start.simulation().map(Bench::new)
            });
            let bench = bench.flatten()?;
            let thread = thread::Builder::new().stack_size(ratchet_host::GAME_STACK_BYTES);
            let spawned = thread.spawn(move || supervise(bench, ground, orders, &tell));
            spawned.map(|_| order).map_err(|error| {
                Error::new(ErrorKind::Io, format!("cannot start threads: {error}"))
            })
        };
        Ok(Self { orders: (0..jobs).map(hire_one).collect::<Result<_, _>>()?, words })
    }

    /// The round, and a haul for each task up to the first that hung.
    pub fn play(&self, tasks: Vec<Task>, knowledge: &Arc<Knowledge>) -> (Arc<Round>, Vec<Haul>) {
        let hauls = Mutex::new(tasks.iter().map(|_| None).collect());
        let round = Arc::new(Round { tasks, next: 0.into(), hauls });
        let orders = self.orders.iter().take(round.tasks.len());
        let sent = orders.filter(|it| it.send((Arc::clone(&round), Arc::clone(knowledge))).is_ok());
        let mut end = round.tasks.len();
        for word in self.words.iter().take(sent.count()) {
            match word {
                Word::Done => {}
                Word::Hung(index, failure) => {
                    round.next.store(round.tasks.len(), Relaxed);
                    round.deliver(index, Haul { failure: Some(*failure), ..Haul::default() });
                    end = end.min(index + 1);
                }
                Word::Panicked(payload) => panic::resume_unwind(payload),
            }
        }
        let hauls =
            std::mem::take(&mut *round.hauls.lock().unwrap_or_else(PoisonError::into_inner));
        (round, hauls.into_iter().take(end).flatten().collect())
    }
}

/// Works through each round that comes, under the watchdog, until the crew is dropped.
fn supervise(mut bench: Bench, ground: Arc<Ground>, orders: Receiver<Order>, tell: &Sender<Word>) {
    let (current, timeout) = (Arc::new(AtomicUsize::new(0)), ground.timeout);
    let (index, done) = (Arc::clone(&current), tell.clone());
    let work = move || {
        for (round, knowledge) in orders {
            loop {
                index.store(round.next.fetch_add(1, Relaxed), Relaxed);
                let Some(task) = round.tasks.get(index.load(Relaxed)) else { break };
                let haul = guard::quietly(|| bench.roll(task, &ground, &knowledge));
                round.deliver(index.load(Relaxed), haul);
            }
            // First, so that the search can change the knowledge without copying it.
            drop((round, knowledge));
            _ = done.send(Word::Done);
        }
    };
    match panic::catch_unwind(panic::AssertUnwindSafe(|| watchdog::watch(timeout, work))) {
        Ok(Ok(())) => {}
        Ok(Err(hang)) => _ = tell.send(Word::Hung(current.load(Relaxed), Box::new(hang))),
        Err(payload) => _ = tell.send(Word::Panicked(payload)),
    }
}
