//! Going on from one state for a while, and noting what is new.

mod look;

use super::{
    cells::{Filing, Rank, SAFE_FRAMES},
    ground::{Ground, Knowledge},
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
    /// Kept, since starting a game may cost as much as many rollouts.
    twin: Option<Twin>,
    scene: Scene,
    filing: Filing,
    /// The best rank that this rollout has had in each cell that it gained.
    claimed: KeyMap<Rank>,
}

impl Bench {
    pub fn new(simulation: Simulation) -> Self {
        let (twin, scene, filing, claimed) = Default::default();
        Self { simulation, twin, scene, filing, claimed }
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
            running_frames: 0,
            setbacks: 0,
            has_gained_place: false,
            has_rolled_level: false,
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
    /// Its own steps, but for those that were paused.
    running_frames: u32,
    /// How often the avatar was sent back.
    setbacks: i64,
    /// Whether the last look found a place new, or better reached.
    has_gained_place: bool,
    /// Whether a level was made with dice since the last look.
    has_rolled_level: bool,
    /// Those made since the last look.
    marks: Vec<String>,
    is_over: bool,
}

impl Rollout<'_> {
    fn play(&mut self) -> Result<(), Failure> {
        let (task, ground) = (self.task, self.ground);
        self.restore()?;
        self.look_at_start();
        let mut hands = Hands::new(task.style, task.seed, ground.players(), self.sights());
        if task.kind == Kind::Synced && self.bench.twin.is_none() {
            self.bench.twin = Some(Twin::new(|| ground.start.simulation(), SOAK_RELOAD_FRAMES)?);
        }
        self.bench.twin.iter_mut().for_each(Twin::forget);
        let mut follower = match task.kind {
            Kind::Guided(follower) => Some(follower),
            _ => None,
        };
        let may_let_go =
            task.kind == Kind::Plain && task.gauge.is_none() && hands.rng.chance(Fx::ratio(1, 3));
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
                self.step(&hold, done)?;
                if self.is_time_to_look(done + 1 == hold.frames) {
                    // A spare must have time to show that it is not doomed.
                    let has_time = self.course.frames + SAFE_FRAMES / 4 < self.end;
                    self.look(has_time && hands.rng.chance(Fx::ratio(1, 8)));
                }
                // To stand still shows whether a place is safe, and where a lift goes.
                let lets_go = std::mem::take(&mut self.has_gained_place)
                    && may_let_go
                    && hands.rng.chance(Fx::HALF);
                if lets_go {
                    hands.let_go();
                }
                if self.has_ended() || self.course.goals != goals || lets_go {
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
        if self.task.style.aim.is_none() && self.task.style.manner != Manner::Write {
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

    fn step(&mut self, hold: &Hold, done: u32) -> Result<(), Failure> {
        let Bench { simulation, twin, .. } = self.bench;
        let (clears, was_paused) =
            (Survey::clears(simulation.world()), simulation.world().is_paused());
        let dice = Survey::dice(simulation.world());
        let pressed = hold.input[Player::ONE].channel(Channel::Buttons)
            & !simulation.last_input()[Player::ONE].channel(Channel::Buttons);
        self.haul.steps += 1;
        let is_synced = self.task.kind == Kind::Synced && self.haul.steps < self.task.most_steps;
        match twin.as_mut().filter(|_| is_synced) {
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
        self.course.is_out_of_menus = !world.is_paused() && !Survey::is_in_menu(world);
        self.course.age_frames += u32::from(!world.is_paused());
        self.running_frames += u32::from(!world.is_paused());
        self.ground.guide.iter().for_each(|guide| guide.count_step(&mut self.course, hold, done));
        if !was_paused {
            self.haul.presses[usize::from(world.is_paused())] |= pressed.cast_unsigned();
            // A later rollout may go on from the pause, and this one would only sit in it.
            if world.is_paused() && hold.kept_from.is_none() && self.task.gauge.is_none() {
                self.end = self.course.frames;
            }
        }
        // A stride must not put off what is coming by pausing for a part of it.
        if world.is_paused() && self.task.gauge.is_some() {
            let latest = self.task.from.course.frames.saturating_add(2 * self.task.frames);
            self.end = self.end.saturating_add(1).min(latest);
        }
        if Survey::clears(world) != clears {
            (self.course.level, self.course.deal) = (Survey::level(world), None);
            self.has_rolled_level = Survey::dice(world) != dice;
        }
        if !simulation.events().is_empty() {
            self.note_events();
        }
        if self.course.chapter() != chapter {
            (self.course.last_chapter, self.course.age_frames) = (chapter, 0);
            self.course.avatar = None;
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
