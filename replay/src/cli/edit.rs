//! `save`, `trim` and `bless`: the commands that make one file from another.

use super::{Context, arguments::Output, output::Status, recordings_in};
use crate::{files::Existing, recording::Recording, text::count, tools::bless::Blessing};
use ratchet_host::write_file;
use ratchet_sim::Error;
use serde_json::json;
use std::path::{Path, PathBuf};

impl Context {
    pub(super) fn save(
        &self,
        file: &Path,
        frame: Option<&str>,
        output: &Output,
    ) -> Result<Status, Error> {
        let recording = self.open(file)?;
        let frame = frame.map_or(Ok(recording.last_frame()), |it| recording.find_frame(it))?;
        let state = self.replayer.state_at(&recording, frame)?;
        write_file(&output.out, state.as_bytes(), Existing::replace_if(output.force))?;

        let (out, hash) = (output.out.display().to_string(), state.hash().to_string());
        self.console.text(format!("{out}: frame {frame} of {}, hash {hash}", state.game()))?;
        self.console.object(json!({ "file": out, "frame": frame, "hash": hash }))?;
        Ok(Status::Success)
    }

    pub(super) fn trim(
        &self,
        file: &Path,
        to: Option<&str>,
        output: &Output,
    ) -> Result<Status, Error> {
        let recording = Recording::open(file)?;
        if let Some(damage) = recording.damage() {
            self.console.warn(format!("{}: {}", file.display(), damage.message()));
        }
        let to = to.map(|frame| recording.find_frame(frame)).transpose()?;
        let existing = Existing::replace_if(output.force);
        let trimmed = self.replayer.trim(&recording, to, &output.out, existing)?;

        let (out, hash) = (output.out.display().to_string(), trimmed.last_hash().to_string());
        self.console.text(format!("{out}: {}, hash {hash}", count(trimmed.frames(), "frame")))?;
        self.console.object(json!({ "file": out, "frames": trimmed.frames(), "hash": hash }))?;
        Ok(Status::Success)
    }

    pub(super) fn bless(&self, files: &[PathBuf], force: bool) -> Result<Status, Error> {
        let (mut worst, mut entries) = (Status::Success, Vec::new());
        for (path, found) in &recordings_in(files) {
            // Without `force`, damage is the error, and needs no warning as well.
            let open = |()| if force { self.open(path) } else { Recording::open(path) };
            let result =
                found.clone().and_then(open).and_then(|it| self.replayer.bless(&it, force));
            worst = worst.max(match &result {
                Ok(blessing) => self.tell_of_blessing(path, blessing)?,
                Err(error) => self.console.error(error),
            });
            let blessing = result.as_ref().ok();
            entries.push(json!({
                "file": path.display().to_string(),
                "written": blessing.is_some_and(|it| it.written),
                "frames": blessing.map(|it| it.frames),
                "hash": blessing.map(|it| it.hash.to_string()),
                "first_changed_frame": blessing.and_then(|it| it.first_changed_frame),
                "lost_marks": blessing.map_or(&[][..], |it| &it.lost_marks),
                "lost_actions": blessing.map_or(&[][..], |it| &it.lost_actions),
                "lost_options": blessing.map_or(&[][..], |it| &it.lost_options),
                "error": result.as_ref().err().map(Error::message),
            }));
        }
        self.console.object(json!({ "ok": worst == Status::Success, "files": entries }))?;
        Ok(worst)
    }

    fn tell_of_blessing(&self, path: &Path, blessing: &Blessing) -> Result<Status, Error> {
        let marks =
            blessing.lost_marks.iter().map(|it| format!("the mark {it} is no longer reached"));
        let actions = blessing.lost_actions.iter().map(|it| format!("the action {it} is gone"));
        let options =
            blessing.lost_options.iter().map(|it| format!("the option {it} is no longer taken"));
        let losses = Vec::from_iter(marks.chain(actions).chain(options)).join(", ");
        if !blessing.written {
            let force = self.replayer.command_on("bless --force", path);
            let error = Error::new(ratchet_sim::ErrorKind::Game, format!("not blessed: {losses}"))
                .with_help(format!("record it again, or accept the loss with `{force}`"));
            return Ok(self.console.error(&error.in_file(path.display())));
        }
        if !losses.is_empty() {
            self.console.warn(format!("{}: {losses}", path.display()));
        }
        let change = match blessing.first_changed_frame {
            Some(frame) => format!("blessed, changed from frame {frame}"),
            None => "blessed, no frame changed".to_owned(),
        };
        let (frames, hash) = (count(blessing.frames, "frame"), blessing.hash);
        self.console.text(format!("{}: {change}; {frames}, hash {hash}", path.display()))?;
        Ok(Status::Success)
    }
}
