//! `save`, `trim` and `bless`: the commands that make one file from another.

use super::{Context, arguments::Output, output::Status, recordings_in};
use crate::{
    files::Existing,
    recording::Recording,
    text::{count, shell_word},
    tools::{
        bless::Blessing,
        explore::{InputChange, Repair},
    },
};
use ratchet_host::write_file;
use ratchet_sim::{Error, ErrorKind};
use serde_json::{Value, json};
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

    pub(super) fn bless(
        &self,
        files: &[PathBuf],
        force: bool,
        repair_steps: Option<u64>,
    ) -> Result<Status, Error> {
        let (mut worst, mut entries) = (Status::Success, Vec::new());
        for (path, found) in &recordings_in(files) {
            // Without `force`, damage is the error, and needs no warning as well.
            let open = |()| if force { self.open(path) } else { Recording::open(path) };
            let result = found.clone().and_then(open).and_then(|recording| match repair_steps {
                Some(steps) => self.replayer.repair(&recording, force, steps),
                None => self.replayer.bless(&recording, force),
            });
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
                "repair": blessing.and_then(|it| it.repair.as_ref()).map(repair_json),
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
        for failure in blessing.repair.iter().flat_map(|repair| &repair.failures) {
            let help = "`explore` makes a recording of such a failure";
            self.console.warn(format!(
                "{}: other input ran into this: {failure}\n  help: {help}",
                path.display()
            ));
        }
        if !blessing.written {
            return Ok(self.console.error(&self.refusal(path, blessing, &losses)));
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
        if let Some(Repair { steps, changes, .. }) = &blessing.repair {
            let new_frames: usize = changes.iter().map(|change| change.new_frames.len()).sum();
            let (steps, edits) = (count(steps, "step"), count(changes.len(), "edit"));
            let kept = count(blessing.frames as usize - new_frames, "frame");
            self.console.text(format!(
                "  repaired in {steps}, with {edits}; the input of {kept} is kept"
            ))?;
            changes.iter().try_for_each(|change| self.console.text(format!("  {change}")))?;
        }
        Ok(Status::Success)
    }

    fn refusal(&self, path: &Path, blessing: &Blessing, losses: &str) -> Error {
        let [force, repair] =
            ["bless --force", "bless --repair"].map(|it| self.replayer.command_on(it, path));
        let (search, advice) = match (&blessing.repair, blessing.lost_marks.first()) {
            (Some(Repair { steps, .. }), Some(mark)) => {
                let explore = self
                    .replayer
                    .command(&format!("explore --reach {} --map map.png", shell_word(mark)));
                (
                    format!("; no repair was found in {}", count(steps, "step")),
                    format!("give it more `--steps`, see how far `{explore}` gets"),
                )
            }
            (None, Some(_)) => (String::new(), format!("mend it with `{repair}`, record it again")),
            (_, None) => (String::new(), "record it again".to_owned()),
        };
        Error::new(ErrorKind::Game, format!("not blessed: {losses}{search}"))
            .with_help(format!("{advice}, or accept the loss with `{force}`"))
            .in_file(path.display())
    }
}

fn repair_json(repair: &Repair) -> Value {
    let change = |InputChange { old_frames: old, new_frames: new, .. }: &InputChange| json!({ "old_frame": old.start, "dropped": old.len(), "new_frame": new.start, "added": new.len() });
    json!({ "steps": repair.steps, "changes": Value::from_iter(repair.changes.iter().map(change)) })
}
