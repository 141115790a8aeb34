//! Going on from one state for a while, and noting what is new.

mod look;

use super::{
    cells::{Filing, Rank, SAFE_FRAMES},
    ground::{Ground, Knowledge},
    guide::Follower,
    hands::{Hands, Manner},
    key_map::KeyMap,
    sights::Sights,
    spot::{Course, Weighed, mark_hash},
    tape::Hold,
    task::{Haul, Kind, Task},
};
use crate::{
    failure::Failure,
    guard::{self, guard},
    replayer::sync::{SOAK_RELOAD_FRAMES, Twin},
};
use ratchet_sim::{__survey::Survey, Channel, Event, Fx, Player, Scene, SceneOptions, Simulation};

/// What a thread keeps from one rollout to the next.
pub(super) struct Bench {
    simulation: Simulation,
    scene: Scene,
    filing: Filing,
    /// The best rank that this rollout has had in each cell that it gained.
    claimed: KeyMap<Rank>,
}

impl Bench {
    pub fn new(simulation: Simulation) -> Self {
        let (scene, filing, claimed) = Default::default();
        Self { simulation, scene, filing, claimed }
    }

    pub fn roll(&mut self, task: &Task, ground: &Ground, knowledge: &Knowledge) -> Haul {
        self.claimed.clear();
        let course = task.from.course;
        let mut rollout = Rollout {
            bench: self,
            task,
            ground,
            knowledge,
            haul: Haul::default(),
            course,
            end: course.frames.saturating_add(task.frames),
            looked_at: course.frames,
            snapshot_at: course.frames,
            marks: Vec::new(),
            is_over: false,
        };
        let failure = rollout.play().err();
        Haul { failure, ..rollout.haul }
    }
}

struct Rollout<'a> {
    bench: &'a mut Bench,
    task: &'a Task,
    ground: &'a Ground,
    knowledge: &'a Knowledge,
    haul: Haul,
    course: Course,
    /// These three are counted as `course.frames` is.
    end: u32,
    looked_at: u32,
    snapshot_at: u32,
    /// Those made since the last look.
    marks: Vec<String>,
    is_over: bool,
}

impl Rollout<'_> {
    fn play(&mut self) -> Result<(), Failure> {
        let (task, ground) = (self.task, self.ground);
        self.restore()?;
        let mut hands = Hands::new(task.style, task.seed, ground.players(), self.sights());
        let mut twin = match task.kind {
            Kind::Synced => Some(Twin::new(|| ground.start.simulation(), SOAK_RELOAD_FRAMES)?),
            _ => None,
        };
        let mut follower = match task.kind {
            Kind::Guided { frame, faithful_frames } => Some(Follower::new(frame, faithful_frames)),
            _ => None,
        };
        while !self.has_ended() {
            let (simulation, goals) = (&self.bench.simulation, self.course.goals);
            let hold = match follower.as_mut().zip(ground.guide.as_ref()) {
                Some((follower, guide)) => {
                    follower.next(guide, &self.course, &mut hands, simulation)
                }
                None => hands.next(simulation),
            };
            task.tape().push(&hold);
            for done in 0..hold.frames {
                self.step(&hold, done, twin.as_mut())?;
                if self.is_time_to_look(done + 1 == hold.frames) {
                    // A spare must have time to show that it is not doomed.
                    let has_time = self.course.frames + SAFE_FRAMES / 2 < self.end;
                    self.look(has_time && hands.rng.chance(Fx::ratio(1, 8)));
                }
                if self.has_ended() || self.course.goals != goals {
                    task.tape().cut(self.course.frames - task.from.course.frames);
                    break;
                }
            }
            if let Some((follower, guide)) = follower.as_mut().zip(ground.guide.as_ref())
                && self.course.goals != goals
            {
                follower.frame = guide.goals[self.course.goals - 1].1;
            }
        }
        Ok(())
    }

    fn has_ended(&self) -> bool {
        self.is_over || self.course.frames >= self.end || self.haul.steps >= self.task.most_steps
    }

    fn restore(&mut self) -> Result<(), Failure> {
        let simulation = &mut self.bench.simulation;
        let (snapshot, tape) = self.task.from.recipe(self.ground.players());
        guard(snapshot.frame(), || simulation.restore(&snapshot))?;
        for input in tape.inputs().take(self.task.most_steps as usize) {
            self.haul.steps += 1;
            guard::step(simulation, &input)?;
        }
        if (1..=self.task.most_steps).contains(&tape.frames()) {
            self.haul.rebuilt = Some(guard(simulation.frame(), || Ok(Weighed::of(simulation, 0)))?);
        }
        Ok(())
    }

    fn sights(&mut self) -> Sights {
        let Bench { simulation, scene, .. } = self.bench;
        if !self.task.style.aims && self.task.style.manner != Manner::Type {
            return Sights::default();
        }
        let seen = guard(simulation.frame(), || {
            simulation
                .scene_into(&SceneOptions::new(), scene)
                .map(|()| Sights::of(simulation, scene))
        });
        seen.unwrap_or_else(|failure| {
            self.haul.mishap = Some(failure);
            Sights::default()
        })
    }

    fn step(&mut self, hold: &Hold, done: u32, twin: Option<&mut Twin>) -> Result<(), Failure> {
        let simulation = &mut self.bench.simulation;
        let (clears, was_paused) =
            (Survey::clears(simulation.world()), simulation.world().is_paused());
        let pressed = hold.input[Player::ONE].channel(Channel::Buttons)
            & !simulation.last_input()[Player::ONE].channel(Channel::Buttons);
        self.haul.steps += 1;
        match twin.filter(|_| self.haul.steps < self.task.most_steps) {
            Some(twin) => {
                self.haul.steps += 1;
                twin.step(simulation, &hold.input).map(drop)?;
            }
            None => guard::step(simulation, &hold.input)?,
        }
        guard::check(simulation)?;

        let (world, chapter) = (simulation.world(), self.course.chapter());
        self.course.frames += 1;
        self.course.is_paused = world.is_paused();
        self.course.age_frames += u32::from(!world.is_paused());
        self.ground.guide.iter().for_each(|guide| guide.count_step(&mut self.course, hold, done));
        if !was_paused {
            self.haul.presses[usize::from(world.is_paused())] |= pressed.cast_unsigned();
            // A later rollout may go on from the pause, and this one would only sit in it.
            if world.is_paused() && hold.kept_from.is_none() {
                self.end = self.course.frames;
            }
        }
        if Survey::clears(world) != clears {
            self.course.level = Survey::level(world);
        }
        if !simulation.events().is_empty() {
            self.note_events();
        }
        if self.course.chapter() != chapter {
            (self.course.last_chapter, self.course.age_frames) = (chapter, 0);
            (self.course.avatar, self.course.works) = (None, 0);
        }
        Ok(())
    }

    fn note_events(&mut self) {
        for event in self.bench.simulation.events() {
            self.is_over |= matches!(event, Event::Quit);
            let Event::Mark(name) = event else { continue };
            self.course.mark = mark_hash(name);
            self.marks.push(name.to_string());
            let Some(guide) = &self.ground.guide else { continue };
            if guide.goals.get(self.course.goals).is_some_and(|goal| goal.0 == *name) {
                self.course.goals += 1;
                self.is_over |= self.course.goals == guide.goals.len();
            }
        }
    }
}
