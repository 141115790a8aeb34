//! What a command prints: text or JSON, warnings, and a progress bar.

pub(super) use ratchet_host::Status;

use crate::{failure::Failure, replayer::Progress};
use indicatif::{ProgressBar, ProgressStyle};
use ratchet_host::{print, report, warn};
use ratchet_sim::{Difference, Error};
use serde_json::{Value, json};
use std::{
    fmt::Display,
    path::Path,
    sync::{
        Arc, Mutex, PoisonError,
        atomic::{AtomicBool, Ordering},
    },
    time::{Duration, Instant},
};

/// Work that ends sooner than this shows no bar.
const BAR_DELAY: Duration = Duration::from_millis(300);

/// Where a command's words go. It takes the progress bar away before printing any.
#[derive(Clone)]
pub(super) struct Console {
    pub json: bool,
    has_printed_object: Arc<AtomicBool>,
    warned: Arc<Mutex<Vec<Error>>>,
    bar: ProgressBar,
    begun: Instant,
}

impl Console {
    pub fn new(json: bool) -> Self {
        let style =
            ProgressStyle::with_template("{wide_bar} {human_pos}/{human_len} {msg}, {eta} left");
        let bar = ProgressBar::no_length().with_style(style.expect("the template is fixed"));
        let (has_printed_object, warned) = Default::default();
        Self { json, has_printed_object, warned, bar, begun: Instant::now() }
    }

    /// Draws the bar, if standard error is a terminal.
    pub fn show_progress(&self, Progress { done, total, unit }: Progress) {
        if self.begun.elapsed() < BAR_DELAY || self.bar.is_hidden() {
            return;
        }
        if self.bar.is_finished() || self.bar.message() != unit {
            self.bar.set_length(total);
            self.bar.set_message(unit);
            self.bar.reset();
        }
        self.bar.set_length(total);
        self.bar.set_position(done);
    }

    pub fn clear_progress(&self) {
        if self.bar.length().is_some() && !self.bar.is_finished() {
            self.bar.finish_and_clear();
        }
    }

    /// Prints a result, unless JSON was asked for.
    pub fn text(&self, text: impl Display) -> Result<(), Error> {
        if self.json { Ok(()) } else { self.line(text) }
    }

    /// Prints a result, if JSON was asked for.
    pub fn object(&self, object: Value) -> Result<(), Error> {
        self.has_printed_object.store(true, Ordering::Relaxed);
        if self.json { self.line(object) } else { Ok(()) }
    }

    /// Prints the error that ended a command, if JSON was asked for and there is no result.
    pub fn error_object(&self, error: &Error) {
        if !self.has_printed_object.load(Ordering::Relaxed) {
            let (message, file, line) = (error.message(), error.file(), error.line());
            // If this fails, standard error and the status still tell of the first failure.
            let _ =
                self.object(json!({ "ok": false, "error": message, "file": file, "line": line }));
        }
    }

    fn line(&self, text: impl Display) -> Result<(), Error> {
        self.clear_progress();
        print(&format!("{}\n", text.to_string().trim_end_matches('\n')))
    }

    pub fn warn(&self, message: impl Display) {
        self.clear_progress();
        warn(message);
    }

    pub fn warn_once(&self, warning: Error) {
        let mut warned = self.warned.lock().unwrap_or_else(PoisonError::into_inner);
        if !warned.contains(&warning) {
            self.warn(&warning);
            warned.push(warning);
        }
    }

    pub fn error(&self, error: &Error) -> Status {
        self.clear_progress();
        report(error);
        Status::of(error)
    }
}

pub(super) fn failure_json(failure: &Failure) -> Value {
    json!({
        "kind": failure.kind.name(),
        "frame": failure.frame,
        "message": failure.message,
        "fields_frame": failure.fields_frame,
        "fields": fields_json(&failure.fields),
    })
}

/// A failure that `soak` or `explore` has found, and shortened.
pub(super) fn found_failure_json(
    failure: &Failure,
    seed: u64,
    found_at_frame: u32,
    recording: Option<&Path>,
    command: Option<&str>,
) -> Value {
    let mut object = failure_json(failure);
    object["seed"] = seed.into();
    object["found_at_frame"] = found_at_frame.into();
    object["recording"] = recording.map(|path| path.display().to_string()).into();
    object["command"] = command.into();
    object
}

pub(super) fn fields_json(fields: &[Difference]) -> Value {
    let field = |it: &Difference| {
        json!({
            "place": it.place(),
            "section": it.section,
            "entity": it.entity.map(|id| id.index()),
            "field": it.field,
            "left": it.left,
            "right": it.right,
        })
    };
    fields.iter().map(field).collect()
}
