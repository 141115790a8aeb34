//! `verify` and `diff`: the commands that look for a difference.

use super::{
    Context,
    output::{Status, failure_json, fields_json},
    recordings_in,
};
use crate::{
    failure::{FIELDS_SHOWN, shown},
    recording::Recording,
    replayer::verdict::Verdict,
    text::count,
    tools::diff::RunFile,
};
use ratchet_sim::Error;
use serde_json::{Value, json};
use std::path::{Path, PathBuf};

impl Context {
    /// Goes on after a bad file, so that one run of CI names them all.
    pub(super) fn verify(&self, files: &[PathBuf], sync: bool) -> Result<Status, Error> {
        let (mut worst, mut entries) = (Status::Success, Vec::new());
        for (path, found) in &recordings_in(files) {
            let verdict = found.clone().and_then(|()| self.verify_file(path, sync));
            let status = match &verdict {
                Ok(Verdict { damage: Some(_), .. }) => Status::Bad,
                Ok(verdict) => Status::failed_if(!verdict.is_ok()),
                Err(error) => self.console.error(error),
            };
            let report = verdict.as_ref().ok().and_then(|verdict| verdict.report(path));
            report.into_iter().try_for_each(|report| self.console.text(report))?;
            worst = worst.max(status);
            entries.push(verdict_json(path, &verdict));
        }
        if entries.len() > 1 {
            let passed = entries.iter().filter(|entry| entry["ok"] == true).count();
            self.console
                .text(format!("{passed} of {} verified", count(entries.len(), "recording")))?;
        }
        self.console.object(json!({ "ok": worst == Status::Success, "files": entries }))?;
        Ok(worst)
    }

    fn verify_file(&self, path: &Path, sync: bool) -> Result<Verdict, Error> {
        let recording = Recording::open(path)?;
        // Said first, since the step that aborted the recorded run will abort this one.
        self.damage(&recording).iter().for_each(|damage| _ = self.console.error(damage));
        if sync { self.replayer.verify_sync(&recording) } else { self.replayer.verify(&recording) }
    }

    pub(super) fn diff(&self, left: &Path, right: &Path) -> Result<Status, Error> {
        let diff = self.replayer.diff_files(&self.open_either(left)?, &self.open_either(right)?)?;
        self.console.object(json!({
            "same": diff.is_none(),
            "first_differing_frame": diff.as_ref().map(|diff| diff.frame),
            "fields_frame": diff.as_ref().map(|diff| diff.fields_frame),
            "fields": fields_json(diff.as_ref().map_or(&[], |diff| &diff.fields)),
            "notes": diff.as_ref().map_or(&[][..], |diff| &diff.notes),
        }))?;
        let names = format!("{} and {}", left.display(), right.display());
        let Some(diff) = diff else {
            return self.console.text(format!("{names} are the same")).map(|()| Status::Success);
        };

        let mut lines = vec![format!("{names} differ at frame {}", diff.frame)];
        for field in diff.fields.iter().take(FIELDS_SHOWN) {
            let (place, left, right) = (field.place(), shown(&field.left), shown(&field.right));
            lines.push(format!("frame {}: {place}: {left} against {right}", diff.fields_frame));
        }
        if diff.fields.len() > FIELDS_SHOWN {
            lines.push(format!("and {} more; --json lists them", diff.fields.len() - FIELDS_SHOWN));
        }
        lines.extend(diff.notes.iter().map(|note| format!("note: {note}")));
        self.console.text(lines.join("\n  ")).map(|()| Status::Failed)
    }

    pub(super) fn open_either(&self, path: &Path) -> Result<RunFile, Error> {
        let file = RunFile::open(path)?;
        if let RunFile::Recording(recording) = &file {
            self.warn_of_damage(recording);
        }
        Ok(file)
    }
}

/// Has the same keys whether or not the file could be read.
fn verdict_json(path: &Path, result: &Result<Verdict, Error>) -> Value {
    let verdict = result.as_ref().ok();
    let failure = verdict.and_then(|verdict| verdict.failure.as_ref());
    let error = result.as_ref().map_or_else(Some, |verdict| verdict.damage.as_ref());
    json!({
        "file": path.display().to_string(),
        "ok": verdict.is_some_and(Verdict::is_ok),
        "frames": verdict.map_or(0, |verdict| verdict.frames),
        "hash": verdict.map(|verdict| verdict.hash.to_string()),
        "first_bad_frame": failure.map(|failure| failure.frame),
        "failure": failure.map(failure_json),
        "error": error.map(Error::message),
        "notes": verdict.map_or(&[][..], |verdict| &verdict.notes),
    })
}
