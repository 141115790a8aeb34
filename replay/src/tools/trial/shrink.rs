//! Making a run short: taking input and time away for as long as it ends the same way.

use super::{Start, Trial};
use crate::{
    failure::{Failure, FailureKind},
    input::spans::Span,
    replayer::sync::SOAK_RELOAD_FRAMES,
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

/// Shorter input that fails in the same way, and how that fails.
pub(crate) fn shrink_failure(
    start: &Start,
    timeout: Option<Duration>,
    spans: Vec<Span>,
    failure: Failure,
) -> (Vec<Span>, Failure) {
    let (frames, is_hang) = (start.steps_to(failure.frame), failure.kind == FailureKind::Hung);
    let mut trial = Trial::new(start);
    if failure.kind == FailureKind::Unsynced {
        // A load on every frame gives the shortest run, but some faults show only some steps later.
        trial.reload_frames = Some(1);
        if trial.run_spans(timeout, frames, spans.clone()).is_ok() {
            trial.reload_frames = Some(SOAK_RELOAD_FRAMES);
        }
    }
    let patience = timeout.map(|whole| if is_hang { whole / HANG_TIMEOUT_DIVISOR } else { whole });
    let (mut last, mut hangs) = (failure.clone(), 0);
    let mut judge = |spans, frames| {
        let failed = trial.run_spans(patience, frames, spans).err();
        let steps = failed.as_ref().map_or(frames, |it| start.steps_to(it.frame));
        hangs += u32::from(failed.as_ref().is_some_and(|it| it.kind == FailureKind::Hung));
        let same = failed.filter(|it| steps > 0 && signature(it) == signature(&failure));
        let outcome = Outcome { steps, ends_alike: same.is_some(), is_last: hangs == MOST_HANGS };
        same.into_iter().for_each(|same| last = same);
        outcome
    };
    let steps = LEAST_BUDGET_STEPS.max(BUDGET_REPLAYS * u64::from(frames));
    let (shrunk, frames) = shrink(spans.clone(), frames, steps, &mut judge);
    if !is_hang {
        return (shrunk, last);
    }
    // The shorter timeout may have taken a slow step for the hang, and its message tells of it.
    match trial.run_spans(timeout, frames, shrunk.clone()) {
        Err(again) if again.kind == FailureKind::Hung => (shrunk, again),
        _ => (spans, failure),
    }
}

/// Shorter input that makes the mark, and its length, for about this many steps of effort.
pub(crate) fn shrink_to_mark(
    start: &Start,
    timeout: Option<Duration>,
    spans: Vec<Span>,
    frames: u32,
    mark: &str,
    steps: u64,
) -> (Vec<Span>, u32) {
    let trial = Trial { mark: Some(mark.to_owned()), ..Trial::new(start) };
    shrink(spans, frames, steps, &mut |spans, frames| {
        let ended = trial.run_spans(timeout, frames, spans);
        let is_last = ended.as_ref().is_err_and(|it| it.kind == FailureKind::Hung);
        let made_at = ended.ok().flatten();
        Outcome { steps: made_at.unwrap_or(frames), ends_alike: made_at.is_some(), is_last }
    })
}

/// What came of trying some input for at most some frames.
struct Outcome {
    steps: u32,
    ends_alike: bool,
    /// Whether no more may be tried.
    is_last: bool,
}

type Judge<'a> = dyn FnMut(Vec<Span>, u32) -> Outcome + 'a;

fn shrink(spans: Vec<Span>, frames: u32, steps: u64, judge: &mut Judge) -> (Vec<Span>, u32) {
    let mut shrinker = Shrinker { judge, steps_left: steps, spans, frames };
    shrinker.keep_only_the_end();
    loop {
        let before = shrinker.size();
        shrinker.drop_controls();
        shrinker.cut_time();
        shrinker.drop_spans();
        shrinker.shorten_spans();
        if shrinker.size() == before {
            return (shrinker.spans, shrinker.frames);
        }
    }
}

struct Shrinker<'a, 'judge> {
    judge: &'a mut Judge<'judge>,
    steps_left: u64,
    /// The best input so far, and its length.
    spans: Vec<Span>,
    frames: u32,
}

impl Shrinker<'_, '_> {
    fn size(&self) -> (u32, u64) {
        (self.frames, self.spans.iter().map(|span| u64::from(span.end - span.first)).sum())
    }

    fn is_spent(&self) -> bool {
        self.steps_left == 0
    }

    /// Keeps this input as the best so far if it ends in the same way.
    fn attempt(&mut self, mut spans: Vec<Span>, frames: u32) -> bool {
        if self.is_spent() || frames == 0 {
            return false;
        }
        let Outcome { steps, ends_alike, is_last } = (self.judge)(spans.clone(), frames);
        let cost = if is_last { u64::MAX } else { u64::from(steps) + START_STEPS };
        self.steps_left = self.steps_left.saturating_sub(cost);
        if ends_alike {
            spans.iter_mut().for_each(|span| span.end = span.end.min(steps));
            spans.retain(|span| span.first < span.end);
            (self.spans, self.frames) = (spans, steps);
        }
        ends_alike
    }

    fn attempt_without_frames(&mut self, first: u32, end: u32) -> bool {
        let close_up = |frame: u32| frame - (frame.clamp(first, end) - first);
        let spans = self.spans.iter();
        let spans =
            spans.map(|it| Span { first: close_up(it.first), end: close_up(it.end), ..*it });
        self.attempt(spans.collect(), close_up(self.frames))
    }

    /// Many faults need only the last moments, and these tries are the cheapest.
    fn keep_only_the_end(&mut self) {
        let frames = self.frames;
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
            |shrinker| controls(&shrinker.spans).len(),
            |shrinker, first, end| {
                let dropped = &controls(&shrinker.spans)[first..end];
                let mut spans = shrinker.spans.clone();
                spans.retain(|span| !dropped.contains(&(span.control, span.player)));
                shrinker.attempt(spans, shrinker.frames)
            },
        );
    }

    fn cut_time(&mut self) {
        self.by_halves(
            |shrinker| shrinker.frames as usize,
            |shrinker, first, end| shrinker.attempt_without_frames(first as u32, end as u32),
        );
    }

    fn drop_spans(&mut self) {
        self.by_halves(
            |shrinker| shrinker.spans.len(),
            |shrinker, first, end| {
                let mut spans = shrinker.spans.clone();
                spans.drain(first..end);
                shrinker.attempt(spans, shrinker.frames)
            },
        );
    }

    /// Turns holds into taps, at either end.
    fn shorten_spans(&mut self) {
        let mut index = 0;
        while let Some(&span) = self.spans.get(index).filter(|_| !self.is_spent()) {
            let taps = [Span { first: span.end - 1, ..span }, Span { end: span.first + 1, ..span }];
            taps.into_iter().filter(|&tap| tap != span).any(|tap| {
                let mut spans = self.spans.clone();
                spans[index] = tap;
                self.attempt(spans, self.frames)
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
pub(crate) fn signature(failure: &Failure) -> (FailureKind, String) {
    let text = match failure.kind {
        FailureKind::Panicked => failure.message.split(": ").take(1).collect(),
        FailureKind::Hung | FailureKind::Unsynced => String::new(),
        _ => failure.message.chars().filter(|character| character.is_alphabetic()).collect(),
    };
    (failure.kind, text)
}
