//! Letting the engine play a game, to show that it can be won and to find the faults deep in it.

mod harvest;
mod map;
mod repair;
mod report;
mod search;
mod settings;

pub use repair::{InputChange, Repair};
pub use report::{ExploreFailure, ExploreReport, Reached};
pub(super) use search::Tape;
pub(crate) use settings::DEFAULT_STEPS;
pub use settings::Explore;

use crate::replayer::{Progress, Replayer};
use harvest::Harvest;
use ratchet_host::NewFile;
use ratchet_sim::Error;
use search::{Ground, MOST_MARKS, Search};

impl Replayer {
    /// Plays a game with no bot, on all cores, looking for marks and for failures.
    ///
    /// It keeps a snapshot of each different state that it comes to, goes back to a little-tried
    /// one, and plays on at random. The result does not depend on the machine or the cores.
    /// A game that fails before its first step is an error.
    pub fn explore(&self, explore: Explore) -> Result<ExploreReport, Error> {
        let start = explore.start(self)?;
        // Now, so that a long search is not lost to a name that is taken.
        let map_file =
            explore.map.as_ref().map(|(path, existing)| NewFile::create(path, *existing));
        let map_file = map_file.transpose()?;
        let ground = Ground {
            start: start.clone(),
            guide: None,
            heeds_hint: explore.heeds_hint,
            keeps_track: map_file.is_some(),
            timeout: self.timeout,
            wanted: explore.reach.clone(),
        };
        let mut search = Search::new(ground, explore.means(start.setup.seed))?;
        let has_all = |search: &Search| {
            !explore.reach.is_empty()
                && explore.reach.iter().all(|it| search.marks.contains_key(it))
        };
        search.run(explore.steps, |search| {
            self.report(Progress { done: search.steps, total: explore.steps, unit: "steps" });
            has_all(search) || explore.is_stopped()
        });

        let unreached = explore.reach.iter().filter(|&mark| !search.marks.contains_key(mark));
        let mut report = ExploreReport {
            game: start.game.entry.info().name.to_owned(),
            steps: search.steps,
            reached: Vec::new(),
            unreached: unreached.cloned().collect(),
            failures: Vec::new(),
            stopped_early: search.steps < explore.steps && !has_all(&search),
            map: None,
            notes: Vec::new(),
        };
        let harvest = Harvest { replayer: self, explore: &explore, start: &start, search: &search };
        harvest.add_failures(&mut report);
        harvest.add_marks(&mut report);
        let map_file = map_file.filter(|_| !explore.is_test || !report.is_ok());
        if let Some((file, (path, _))) = map_file.zip(explore.map.as_ref()) {
            let written = map::write(&search, &start, self.timeout, file);
            report.map = report.or_note(written).map(|()| path.clone());
        }
        let mishap = search.mishap.as_ref();
        report.notes.extend(mishap.map(|it| format!("in the game's `draw` or its hint: {it}")));
        if search.marks.len() >= MOST_MARKS {
            report.notes.push(format!("only the first {MOST_MARKS} marks are kept"));
        }
        report.notes.dedup();
        Ok(report)
    }
}
