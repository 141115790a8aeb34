//! Making a failing run short: taking input and time away for as long as it fails the same way.

use super::trial::Trial;
use crate::{
    failure::{Failure, FailureKind},
    input::spans::Span,
};
use std::{collections::BTreeSet, time::Duration};

/// The effort is counted in steps, not in time, so that the result is the same on any machine.
const LEAST_BUDGET_STEPS: u64 = 20_000;
const BUDGET_REPLAYS: u64 = 60;
/// What starting a game is taken to cost.
const START_STEPS: u64 = 10;
/// Each hang is a wait, and a thread that is left spinning.
const MOST_HANGS: u32 = 10;
/// A step that has outlasted the whole timeout once gets only this share of it in later tries.
const HANG_TIMEOUT_DIVISOR: u32 = 8;

/// Input, and how it fails. The run ends at the failure's frame.
#[derive(Clone)]
pub(super) struct Case {
    pub spans: Vec<Span>,
    pub failure: Failure,
}

pub(super) fn shrink(trial: &Trial, timeout: Option<Duration>, case: Case) -> Case {
    let is_hang = case.failure.kind == FailureKind::Hung;
    let mut shrinker = Shrinker {
        trial,
        timeout: timeout.map(|whole| if is_hang { whole / HANG_TIMEOUT_DIVISOR } else { whole }),
        steps_left: LEAST_BUDGET_STEPS.max(BUDGET_REPLAYS * u64::from(case.failure.frame)),
        hangs_left: MOST_HANGS,
        best: case.clone(),
    };
    shrinker.keep_only_the_end();
    loop {
        let before = shrinker.size();
        shrinker.drop_controls();
        shrinker.cut_time();
        shrinker.drop_spans();
        shrinker.shorten_spans();
        if shrinker.size() == before {
            break;
        }
    }
    // The shorter timeout may have taken a slow step for the hang.
    let Case { spans, failure } = shrinker.best.clone();
    let hangs = || {
        trial.run_spans(timeout, failure.frame, spans).is_err_and(|it| it.kind == FailureKind::Hung)
    };
    if is_hang && !hangs() { case } else { shrinker.best }
}

struct Shrinker<'a> {
    trial: &'a Trial,
    timeout: Option<Duration>,
    steps_left: u64,
    hangs_left: u32,
    best: Case,
}

impl Shrinker<'_> {
    fn frames(&self) -> u32 {
        self.best.failure.frame
    }

    fn size(&self) -> (u32, u64) {
        (self.frames(), self.best.spans.iter().map(|span| u64::from(span.end - span.first)).sum())
    }

    fn is_spent(&self) -> bool {
        self.steps_left == 0 || self.hangs_left == 0
    }

    /// Keeps this input as the best so far if it fails in the same way.
    fn attempt(&mut self, mut spans: Vec<Span>, frames: u32) -> bool {
        if self.is_spent() || frames == 0 {
            return false;
        }
        let failure = self.trial.run_spans(self.timeout, frames, spans.clone()).err();
        let steps = failure.as_ref().map_or(frames, |failure| failure.frame);
        self.steps_left = self.steps_left.saturating_sub(u64::from(steps) + START_STEPS);
        self.hangs_left -=
            u32::from(failure.as_ref().is_some_and(|it| it.kind == FailureKind::Hung));

        let same =
            |failure: &Failure| steps > 0 && signature(failure) == signature(&self.best.failure);
        let Some(failure) = failure.filter(same) else { return false };
        spans.iter_mut().for_each(|span| span.end = span.end.min(steps));
        spans.retain(|span| span.first < span.end);
        // The message of a hang tells of the timeout, which is not the user's one here.
        let is_hang = failure.kind == FailureKind::Hung;
        let message = if is_hang { self.best.failure.message.clone() } else { failure.message };
        self.best = Case { spans, failure: Failure { message, ..failure } };
        true
    }

    fn attempt_without_frames(&mut self, first: u32, end: u32) -> bool {
        let close_up = |frame: u32| frame - (frame.clamp(first, end) - first);
        let spans = self.best.spans.iter();
        let spans =
            spans.map(|it| Span { first: close_up(it.first), end: close_up(it.end), ..*it });
        self.attempt(spans.collect(), close_up(self.frames()))
    }

    /// Many faults need only the last moments, and these tries are the cheapest.
    fn keep_only_the_end(&mut self) {
        let frames = self.frames();
        let kept = (0..u32::BITS).map(|power| 1 << power).take_while(|&kept| kept < frames);
        kept.into_iter().any(|kept| self.attempt_without_frames(0, frames - kept));
    }

    /// Does without whole buttons and axes. Axes sort together, and most games read none.
    fn drop_controls(&mut self) {
        let controls = |spans: &[Span]| -> Vec<_> {
            let controls: BTreeSet<_> = spans.iter().map(|it| (it.control, it.player)).collect();
            controls.into_iter().rev().collect()
        };
        self.by_halves(
            |shrinker| controls(&shrinker.best.spans).len(),
            |shrinker, first, end| {
                let dropped = &controls(&shrinker.best.spans)[first..end];
                let mut spans = shrinker.best.spans.clone();
                spans.retain(|span| !dropped.contains(&(span.control, span.player)));
                shrinker.attempt(spans, shrinker.frames())
            },
        );
    }

    fn cut_time(&mut self) {
        self.by_halves(
            |shrinker| shrinker.frames() as usize,
            |shrinker, first, end| shrinker.attempt_without_frames(first as u32, end as u32),
        );
    }

    fn drop_spans(&mut self) {
        self.by_halves(
            |shrinker| shrinker.best.spans.len(),
            |shrinker, first, end| {
                let mut spans = shrinker.best.spans.clone();
                spans.drain(first..end);
                shrinker.attempt(spans, shrinker.frames())
            },
        );
    }

    /// Turns holds into taps, at either end.
    fn shorten_spans(&mut self) {
        let mut index = 0;
        while let Some(&span) = self.best.spans.get(index).filter(|_| !self.is_spent()) {
            let taps = [Span { first: span.end - 1, ..span }, Span { end: span.first + 1, ..span }];
            taps.into_iter().filter(|&tap| tap != span).any(|tap| {
                let mut spans = self.best.spans.clone();
                spans[index] = tap;
                self.attempt(spans, self.frames())
            });
            index += 1;
        }
    }

    /// Tries to remove all of something, then each half, each quarter and so on. One pass may use
    /// only half of what is left of the budget, so that the others get their turn.
    fn by_halves(
        &mut self,
        length: impl Fn(&Self) -> usize,
        remove: impl Fn(&mut Self, usize, usize) -> bool,
    ) {
        let reserve = self.steps_left / 2;
        let mut size = length(self);
        while size > 0 {
            let mut first = 0;
            while first < length(self) && !self.is_spent() && self.steps_left > reserve {
                let end = length(self).min(first + size);
                if !remove(self, first, end) {
                    first = end;
                }
            }
            size = if size == 1 { 0 } else { size.div_ceil(2) };
        }
    }
}

/// What two failures share if they are the same fault: a panic's place, or else the wording
/// without its numbers.
fn signature(failure: &Failure) -> (FailureKind, String) {
    let text = match failure.kind {
        FailureKind::Panicked => failure.message.split(": ").take(1).collect(),
        FailureKind::Hung | FailureKind::Unsynced => String::new(),
        _ => failure.message.chars().filter(|character| character.is_alphabetic()).collect(),
    };
    (failure.kind, text)
}
