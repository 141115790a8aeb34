//! The job queue: one job to a tile, and one worker to a job.

use super::*;
use terrain::{GROUND, OBJECTS};

/// Each offer looks at every colonist and finds a path, so only a few are made in a frame.
const OFFERS_PER_FRAME: usize = 4;

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Structure {
    Wall,
    Road,
}

impl Structure {
    pub fn cost(self) -> Load {
        match self {
            Self::Wall => Load { material: Material::Wood, amount: 2 },
            Self::Road => Load { material: Material::Stone, amount: 1 },
        }
    }
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Task {
    /// Take away a tree, a rock or a wall, and haul what it gives.
    Gather,
    Build(Structure),
}

impl Task {
    pub fn cost(self) -> Option<Load> {
        match self {
            Self::Gather => None,
            Self::Build(structure) => Some(structure.cost()),
        }
    }

    pub fn work_frames(self) -> i32 {
        match self {
            Self::Gather => 90,
            Self::Build(Structure::Wall) => 60,
            Self::Build(Structure::Road) => 30,
        }
    }

    /// Whether it can be done on this tile. A road may bridge water.
    pub fn fits(self, map: &Tilemap, site: Tile) -> bool {
        let occupied = map.get(OBJECTS, site).is_some();
        let ground = map.get(GROUND, site).map(TileKind::name);
        match self {
            Self::Gather => occupied,
            Self::Build(Structure::Wall) => {
                !occupied && matches!(ground, Some("grass" | "mud" | "road"))
            }
            Self::Build(Structure::Road) => {
                !occupied && matches!(ground, Some("grass" | "mud" | "water"))
            }
        }
    }
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Job {
    pub task: Task,
    pub worker: Option<Id>,
}

impl Colony {
    pub(super) fn post(&mut self, site: Tile, task: Task) {
        self.jobs.insert(site, Job { task, worker: None });
        self.queue.push_back(site);
    }

    pub(super) fn cancel(&mut self, world: &mut World, site: Tile) {
        if let Some(worker) = self.jobs.get(&site).and_then(|job| job.worker) {
            self.drop_job(world, worker);
        }
        self.jobs.remove(&site);
        self.queue.retain(|&queued| queued != site);
    }

    /// Makes a colonist idle. Its job goes back in the queue, and it keeps what it carries.
    pub(super) fn drop_job(&mut self, world: &mut World, id: Id) {
        world.fetch_mut::<Walker>(id).stop();
        let activity = std::mem::take(&mut world.fetch_mut::<Colonist>(id).activity);
        if let Activity::Fetching(_, promised) = activity {
            self.stock.put(promised);
        }
        if let Some(site) = activity.site() {
            self.jobs.entry(site).and_modify(|job| job.worker = None);
            self.queue.push_back(site);
        }
    }

    /// First come, first served. A job that no free colonist can take goes to the back, so that
    /// it never holds up the others.
    pub(super) fn hand_out_jobs(&mut self, world: &mut World) {
        for _ in 0..self.queue.len().min(OFFERS_PER_FRAME) {
            let can_work = |(id, one): (Id, &Colonist)| one.is_free() || one.is_stranded(world, id);
            if !world.all::<Colonist>().any(can_work) {
                return;
            }
            if let Some(site) = self.queue.pop_front() {
                match self.worker_for(world, site) {
                    Some(worker) => self.assign(world, worker, site),
                    None => self.queue.push_back(site),
                }
            }
        }
    }

    /// The nearest free colonist who can get there, if the materials are at hand.
    fn worker_for(&self, world: &World, site: Tile) -> Option<Id> {
        let map = world.tilemap();
        let reaches = |from| site.neighbors(Moves::Four).any(|side| map.is_reachable(from, side));
        // Every job needs the stockpile, but for taking down a wall, which may be what bars the way.
        let is_wall = map.is(OBJECTS, site, "wall");
        if !reaches(terrain::HOME) && !is_wall {
            return None;
        }
        let cost = self.jobs[&site].task.cost();
        let first_stop = match cost {
            Some(cost) if !self.stock.has(cost) => return None,
            Some(_) => terrain::HOME,
            None => site,
        };
        // The far side of a bridge is in reach of a colonist who has no way to the stone.
        let can_go = |from| {
            if cost.is_some() { map.is_reachable(from, terrain::HOME) } else { reaches(from) }
        };
        let mut nearest = None;
        for (id, colonist) in world.all::<Colonist>() {
            if colonist.is_free() || is_wall && colonist.is_stranded(world, id) {
                let tile = world.fetch::<Walker>(id).tile();
                let steps = tile.steps_to(first_stop, Moves::Four);
                if nearest.is_none_or(|(fewest, _)| steps < fewest) && can_go(tile) {
                    nearest = Some((steps, id));
                }
            }
        }
        nearest.map(|(_, id)| id)
    }

    fn assign(&mut self, world: &mut World, worker: Id, site: Tile) {
        self.jobs.entry(site).and_modify(|job| job.worker = Some(worker));
        match self.jobs[&site].task.cost() {
            Some(cost) => {
                self.stock.take(cost);
                self.go_to_stockpile(world, worker, Activity::Fetching(site, cost));
            }
            None => self.go_to_site(world, worker, site),
        }
    }

    /// Does what the job at `site` was for.
    pub(super) fn finish(&mut self, world: &mut World, worker: Id, site: Tile) {
        let Some(job) = self.jobs.remove(&site) else { return };
        self.jobs_done += 1;
        // A builder's load goes into the work. A stranded colonist keeps its own, and gains none.
        let kept = world.fetch::<Colonist>(worker).load.filter(|_| job.task == Task::Gather);
        let map = world.tilemap_mut();
        let gained = terrain::harvest(map, site).filter(|_| kept.is_none());
        match job.task {
            Task::Gather => _ = map.clear(OBJECTS, site),
            Task::Build(Structure::Wall) => _ = map.set(OBJECTS, site, "wall"),
            Task::Build(Structure::Road) => terrain::pave(map, site),
        }
        if let Some(cost) = job.task.cost() {
            self.wealth.take(cost);
        }
        if let Some(gained) = gained {
            self.wealth.put(gained);
        }
        let load = kept.or(gained);
        *world.fetch_mut::<Colonist>(worker) = Colonist { activity: Activity::Idle, load };
        overlay::dust(world, site, 12);
        world.play_sound(if job.task == Task::Gather { "chop" } else { "build" });
        if load.is_some() {
            self.go_to_stockpile(world, worker, Activity::Hauling);
        }
    }
}
