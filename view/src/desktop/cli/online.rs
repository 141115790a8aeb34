//! What `play` does for online play.

use super::arguments::PlayArguments;
use crate::{
    options::Options,
    player::{Opening, Reach, Session},
};
use ratchet_replay::__online::{Plan, Udp};
use ratchet_sim::Error;
use std::{thread, time::Duration};

/// A window that was closed waits this long for the others to hear so.
const LONGEST_PARTING: Duration = Duration::from_secs(3);
const PARTING_POLL: Duration = Duration::from_millis(5);

/// The match that the flags begin. A host's `--frames` holds for all, and a guest's for nobody.
pub(super) fn plan(arguments: &PlayArguments, options: &Options) -> Result<Option<Plan>, Error> {
    let mut plan = arguments.online.plan(options.relay.as_deref(), arguments.players.is_some())?;
    plan.iter_mut().for_each(|plan| plan.terms.frames = arguments.frames);
    if plan.is_none() && relay(arguments, options).is_none() {
        arguments.online.require_none()?;
    }
    Ok(plan)
}

pub(super) fn connect(
    mut opening: Opening,
    plan: Option<Plan>,
    arguments: &PlayArguments,
    options: &Options,
) -> Result<Opening, Error> {
    let mut sockets = Box::<Udp>::default();
    if let Some(plan) = plan {
        opening = opening.into_match(plan, &mut *sockets)?;
    }
    sockets.listening.iter().for_each(|it| ratchet_host::note(format_args!("hosting at {it}")));
    let (terms, impairment) = (arguments.online.terms()?, arguments.online.impairment());
    Ok(opening.reaching(Reach { sockets, relay: relay(arguments, options), terms, impairment }))
}

fn relay(arguments: &PlayArguments, options: &Options) -> Option<String> {
    arguments.online.relay.clone().or_else(|| options.relay.clone())
}

/// Leaves the match, if there is one.
pub(super) fn part(session: &mut Session) {
    let mut waited = Duration::ZERO;
    while !session.has_parted(PARTING_POLL) && waited < LONGEST_PARTING {
        thread::sleep(PARTING_POLL);
        waited += PARTING_POLL;
    }
}
