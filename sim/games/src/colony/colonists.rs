//! What each colonist does from one frame to the next.

use super::*;

/// Pixels a frame on a road. Other ground divides it by its cost.
const SPEED: i32 = 4;
/// How long a builder waits for its site to be clear.
const PATIENCE_FRAMES: i32 = 120;
const STROLL_FRAMES: u32 = 300;
const HAUL_RETRY_FRAMES: u32 = 20;

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Colonist {
    pub activity: Activity,
    pub load: Option<Load>,
}

#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub enum Activity {
    #[default]
    Idle,
    /// Walking where the player said.
    Ordered,
    /// Bringing its load to the stockpile.
    Hauling,
    /// Walking to the stockpile for the load that is promised to this site.
    Fetching(Tile, Load),
    Approaching(Tile),
    Working {
        site: Tile,
        frames: i32,
    },
}

impl Activity {
    /// The site of the job that it is part of.
    pub fn site(self) -> Option<Tile> {
        match self {
            Self::Idle | Self::Ordered | Self::Hauling => None,
            Self::Fetching(site, _) | Self::Approaching(site) | Self::Working { site, .. } => {
                Some(site)
            }
        }
    }
}

impl Colonist {
    pub fn is_free(&self) -> bool {
        self.activity == Activity::Idle && self.load.is_none()
    }

    /// Whether it waits with a load, and has no way to the stockpile.
    pub fn is_stranded(&self, world: &World, id: Id) -> bool {
        self.activity == Activity::Idle
            && self.load.is_some()
            && !world.tilemap().is_reachable(world.fetch::<Walker>(id).tile(), terrain::HOME)
    }
}

/// Spawns colonists round the stockpile, with elbow room while there is any.
pub fn settle(world: &mut World, count: i32) {
    let spots: Vec<Tile> = terrain::spots_around(world.tilemap(), terrain::HOME)
        .filter(|&tile| {
            tile.steps_to(terrain::HOME, Moves::Eight) > 1 && (tile.x + tile.y) % 2 == 0
        })
        .collect();
    let sprites = ["colonist_blue", "colonist_red", "colonist_purple"];
    for ((_, &tile), sprite) in (0..count).zip(spots.iter().cycle()).zip(sprites.iter().cycle()) {
        world.spawn((
            Walker::new(tile, SPEED),
            Look::sprite(sprite).centered(),
            Collider::rect(20, 28).layer(COLONIST).sensor(),
            Colonist::default(),
        ));
    }
}

pub fn animate(world: &mut World) {
    world.each::<(&Walker, &mut SpriteData, &mut Appearance)>(|_, (walker, sprite, look), _| {
        if walker.is_moving() {
            let next = walker.next_tile();
            sprite.set_image_speed(fx!(0.125));
            if next.x != walker.tile().x {
                look.flip_x = next.x < walker.tile().x;
            }
        } else {
            sprite.set_image_speed(0);
            sprite.set_image_index(0);
        }
    });
}

impl Colony {
    pub(super) fn run_colonists(&mut self, world: &mut World) {
        for id in world.entities::<Colonist>() {
            let walker = world.fetch::<Walker>(id);
            if walker.is_moving() {
                continue;
            }
            let blocked = walker.is_blocked();
            let colonist = world.fetch_mut::<Colonist>(id);
            match colonist.activity {
                Activity::Idle => self.idle(world, id),
                _ if blocked => self.drop_job(world, id),
                Activity::Ordered => colonist.activity = Activity::Idle,
                Activity::Hauling => {
                    colonist.activity = Activity::Idle;
                    if let Some(load) = colonist.load.take() {
                        self.stock.put(load);
                    }
                }
                Activity::Fetching(site, load) => {
                    colonist.load = Some(load);
                    self.go_to_site(world, id, site);
                }
                Activity::Approaching(site) => {
                    colonist.activity = Activity::Working { site, frames: 0 }
                }
                Activity::Working { site, frames } => {
                    colonist.activity = Activity::Working { site, frames: frames + 1 };
                    self.work(world, id, site, frames + 1);
                }
            }
        }
    }

    fn idle(&mut self, world: &mut World, id: Id) {
        // Each colonist has its own beat, so that they do not all look for paths in one frame.
        let beat = world.frame().wrapping_add(id.index() * 37);
        if world.fetch::<Colonist>(id).load.is_some() {
            if beat.is_multiple_of(HAUL_RETRY_FRAMES) {
                self.go_to_stockpile(world, id, Activity::Hauling);
            }
        } else if beat % STROLL_FRAMES == STROLL_FRAMES - 1 && !world.has::<Selected>(id) {
            let step = Tile::new(world.rng().range(-2..=2), world.rng().range(-2..=2));
            world.walk_to(id, world.fetch::<Walker>(id).tile() + step);
        }
    }

    fn work(&mut self, world: &mut World, id: Id, site: Tile, frames: i32) {
        let task = self.jobs[&site].task;
        if frames < task.work_frames() {
            if frames % 20 == 0 {
                overlay::dust(world, site, 3);
            }
        } else if task != Task::Build(Structure::Wall) || make_room(world, site) {
            self.finish(world, id, site);
        } else if frames > task.work_frames() + PATIENCE_FRAMES {
            self.drop_job(world, id);
        }
    }

    pub(super) fn go_to_stockpile(&mut self, world: &mut World, id: Id, activity: Activity) {
        let goal = terrain::nearest_stockpile_tile(world.fetch::<Walker>(id).tile());
        self.set_out(world, id, Some(goal), activity);
    }

    /// Picks the nearest side of the site to stand on, but keeps off other sites if it can.
    pub(super) fn go_to_site(&mut self, world: &mut World, id: Id, site: Tile) {
        let from = world.fetch::<Walker>(id).tile();
        let wall_planned =
            |side| self.jobs.get(&side).is_some_and(|job| job.task == Task::Build(Structure::Wall));
        let side = site
            .neighbors(Moves::Four)
            .filter(|&side| world.tilemap().is_reachable(from, side))
            .min_by_key(|&side| (wall_planned(side), side.steps_to(from, Moves::Four)));
        self.set_out(world, id, side, Activity::Approaching(site));
    }

    fn set_out(&mut self, world: &mut World, id: Id, goal: Option<Tile>, activity: Activity) {
        world.fetch_mut::<Colonist>(id).activity = activity;
        if !goal.is_some_and(|goal| world.walk_to(id, goal)) {
            self.drop_job(world, id);
        }
    }
}

/// Asks idlers to step off a site. Says whether nobody is on it or stepping onto it.
fn make_room(world: &mut World, site: Tile) -> bool {
    let mut clear = true;
    let surroundings = world.tilemap().tile_rect(site).grow(terrain::TILE_SIZE);
    for id in world.query_rect(surroundings, COLONIST).entities() {
        let walker = world.fetch::<Walker>(id);
        if walker.tile() == site || walker.next_tile() == site {
            clear = false;
            if !walker.is_moving() && world.fetch::<Colonist>(id).activity == Activity::Idle {
                site.neighbors(Moves::Four).any(|side| world.walk_to(id, side));
            }
        }
    }
    clear
}
