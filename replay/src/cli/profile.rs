//! `profile`: a recording's slowest frames, and where their time went.

use super::{
    Context,
    arguments::one_file,
    output::{Status, failure_json},
};
use crate::{
    failure::FailureKind,
    recording::Recording,
    text::{count, shell_word},
    tools::profile::{Profile, TimedStep, Total},
};
use clap::Args;
use ratchet_sim::Error;
use serde_json::{Value, json};
use std::{
    num::NonZero,
    ops::RangeInclusive,
    path::PathBuf,
    sync::LazyLock,
    time::{Duration, Instant},
};

const RUNS: RangeInclusive<u32> = 3..=10;
/// Under a frame, the text leaves out the parts with less than this percentage of its time.
const LEAST_PERCENT_SHOWN: f64 = 2.0;

#[derive(Args)]
pub(super) struct ProfileArguments {
    /// A recording
    #[arg(value_parser = one_file())]
    file: PathBuf,
    /// How many of the slowest frames to show
    #[arg(long, value_name = "N", default_value_t = 3)]
    top: usize,
    /// How often to replay it [default: 3 to 10, until the slowest frames stay slow]
    #[arg(long, value_name = "N")]
    runs: Option<NonZero<u16>>,
}

impl Context {
    pub(super) fn profile(&self, arguments: ProfileArguments) -> Result<Status, Error> {
        static START: LazyLock<Instant> = LazyLock::new(Instant::now);
        let recording = self.open(&arguments.file)?;
        let runs = arguments.runs.map_or(RUNS, |runs| runs.get().into()..=runs.get().into());
        let profile = self.replayer.profile(&recording, runs, || START.elapsed())?;
        let summary = Summary {
            budget: Duration::from_secs(1) / recording.tick_rate(),
            slowest_first: profile.slowest_first(),
            notes: notes(&profile, &recording),
            profile: &profile,
            recording: &recording,
            top: arguments.top,
        };
        self.console.text(summary.text())?;
        self.console.object(summary.json())?;
        Ok(Status::failed_if(profile.failure().is_some()))
    }
}

fn notes(profile: &Profile, recording: &Recording) -> Vec<String> {
    let mut notes = Vec::new();
    if let Some(difference) = &profile.difference {
        let frame = difference.frame;
        notes.push(format!("from frame {frame} on, these are not the times of the recorded run"));
    }
    match &profile.stop {
        Some(stop) if stop.kind == FailureKind::Hung => {
            notes.push("if that step is only slow, time it with a longer --timeout".to_owned());
        }
        None if recording.pending_input().is_some() => {
            let frame = recording.last_frame();
            notes.push(format!("the step after frame {frame} never ended, and is not timed"));
        }
        _ => {}
    }
    if !profile.is_confirmed && !profile.steps.is_empty() {
        notes.push("the slowest frames may be pauses of the machine; more --runs tell".to_owned());
    }
    if cfg!(debug_assertions) {
        notes.push("this is a debug build; for a player's times, build with --release".to_owned());
    }
    notes
}

struct Summary<'a> {
    top: usize,
    recording: &'a Recording,
    profile: &'a Profile,
    slowest_first: Vec<&'a TimedStep>,
    /// The time from one tick to the next.
    budget: Duration,
    notes: Vec<String>,
}

impl Summary<'_> {
    fn frames(&self) -> usize {
        self.slowest_first.len()
    }

    fn total(&self) -> Duration {
        self.profile.steps.iter().map(|step| step.time).sum()
    }

    /// The time that this percentage of the steps stay within.
    fn percentile(&self, percent: usize) -> Option<Duration> {
        self.slowest_first.get(self.frames() * (100 - percent) / 100).map(|step| step.time)
    }

    fn over_budget(&self) -> usize {
        self.slowest_first.partition_point(|step| step.time > self.budget)
    }

    fn slowest(&self) -> impl Iterator<Item = &TimedStep> {
        self.slowest_first.iter().copied().take(self.top)
    }

    fn text(&self) -> String {
        let (file, game) = (self.recording.path().display(), self.recording.game());
        let (frames, runs) = (count(self.frames(), "frame"), count(self.profile.runs, "replay"));
        let mut paragraphs =
            vec![format!("{file}: {frames} of {game}, at their quickest in {runs}")];
        if let Some(worst) = self.slowest_first.first() {
            paragraphs[0] += &self.spread_text();
            paragraphs.push(self.totals_text());
            paragraphs.extend(self.slowest().map(|step| self.frame_text(step)));
            let (file, frame) = (shell_word(&file), worst.frame);
            paragraphs.push(format!("to see it, give the viewer `watch {file} --frame {frame}`"));
        }
        let failures = [&self.profile.difference, &self.profile.stop].into_iter().flatten();
        let failures = failures.map(|failure| format!("\n{file}: {failure}"));
        let notes = self.notes.iter().map(|note| format!("\nnote: {note}"));
        paragraphs.join("\n\n") + &String::from_iter(failures.chain(notes))
    }

    fn spread_text(&self) -> String {
        let [median, high, worst] =
            [50, 99, 100].map(|percent| milliseconds(self.percentile(percent).unwrap_or_default()));
        format!(
            "\nmedian {median:.3} ms, 99th percentile {high:.3} ms, worst {worst:.3} ms\
             \n{} over the budget of {:.1} ms",
            count(self.over_budget(), "frame"),
            milliseconds(self.budget)
        )
    }

    fn totals_text(&self) -> String {
        let whole = self.total();
        let row = |Total { part, time, calls, worst: (worst, frame) }| {
            let (share, worst) = (percent(time, whole), milliseconds(worst));
            let mean = milliseconds(time) / self.frames() as f64;
            format!("\n{share:4.0}% {mean:9.3} {worst:9.3} {frame:9} {calls:10}  {part}")
        };
        let rows = self.profile.totals(&self.profile.steps).into_iter().map(row);
        "share   mean ms  worst ms  at frame      calls  part".to_owned() + &String::from_iter(rows)
    }

    fn frame_text(&self, step: &TimedStep) -> String {
        let (time, share) = (milliseconds(step.time), percent(step.time, self.budget));
        let mut text = format!("frame {}: {time:.3} ms, {share:.0}% of the budget", step.frame);
        for Total { part, time, calls, .. } in self.profile.totals([step]) {
            let (share, time) = (percent(time, step.time), milliseconds(time));
            let calls = if calls > 1 { format!(", {calls} calls") } else { String::new() };
            if share >= LEAST_PERCENT_SHOWN {
                text += &format!("\n{share:4.0}% {time:9.3} ms  {part}{calls}");
            }
        }
        text
    }

    fn json(&self) -> Value {
        let in_frame = |it: &Total| json!({ "part": it.part.to_string(), "ns": nanoseconds(it.time), "calls": it.calls });
        let in_all = |total: &Total| {
            let mut object = in_frame(total);
            object["worst_ns"] = nanoseconds(total.worst.0).into();
            object["worst_frame"] = total.worst.1.into();
            object
        };
        let frame = |step: &TimedStep| {
            let parts = Value::from_iter(self.profile.totals([step]).iter().map(in_frame));
            json!({ "frame": step.frame, "ns": nanoseconds(step.time), "parts": parts })
        };
        json!({
            "game": self.recording.game(),
            "frames": self.frames(),
            "runs": self.profile.runs,
            "debug_build": cfg!(debug_assertions),
            "budget_ns": nanoseconds(self.budget),
            "frames_over_budget": self.over_budget(),
            "total_ns": nanoseconds(self.total()),
            "median_ns": self.percentile(50).map(nanoseconds),
            "p99_ns": self.percentile(99).map(nanoseconds),
            "worst_ns": self.percentile(100).map(nanoseconds),
            "parts": Value::from_iter(self.profile.totals(&self.profile.steps).iter().map(in_all)),
            "slowest": Value::from_iter(self.slowest().map(frame)),
            "failure": self.profile.failure().map(failure_json),
            "notes": self.notes,
        })
    }
}

fn milliseconds(time: Duration) -> f64 {
    time.as_secs_f64() * 1e3
}

fn nanoseconds(time: Duration) -> u64 {
    time.as_nanos().try_into().unwrap_or(u64::MAX)
}

fn percent(part: Duration, whole: Duration) -> f64 {
    if whole.is_zero() { 0.0 } else { 100.0 * part.div_duration_f64(whole) }
}
