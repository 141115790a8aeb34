//! Selecting colonists, and sending them somewhere.

use super::*;

const NOTICE_FRAMES: u32 = 90;
/// A drag shorter than this is a click, and picks one colonist within this distance.
const CLICK_PIXELS: i32 = 8;

#[derive(Clone, Serialize, Deserialize)]
pub struct Selected;

/// The answer to the last order, shown at its tile for a while.
#[derive(Clone, Serialize, Deserialize)]
pub struct Notice {
    pub tile: Tile,
    pub answer: Answer,
    given_frame: u32,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Answer {
    Accepted,
    NobodySelected,
    /// So many of the selected cannot get there.
    Unreachable(u32),
}

impl Notice {
    pub fn has_expired(&self, world: &World) -> bool {
        world.frame() - self.given_frame >= NOTICE_FRAMES
    }
}

pub fn select(world: &mut World, from: Vec2, to: Vec2) {
    for id in world.entities::<Selected>() {
        world.remove::<Selected>(id);
    }
    let (near, most) = if from.is_within(to, CLICK_PIXELS) {
        (world.query_circle(to, CLICK_PIXELS, COLONIST), 1)
    } else {
        (world.query_rect(Rect::between(from, to).grow(1), COLONIST), usize::MAX)
    };
    for id in near.entities().take(most) {
        world.add(id, Selected);
    }
}

impl Colony {
    pub(super) fn give_orders(&mut self, world: &mut World, input: &Inputs) {
        if !input.pressed(ORDER) || hud::covers(input.screen()) {
            return;
        }
        // A right-click in the middle of a drag calls the drag off.
        if self.drag_start.take().is_some() {
            return;
        }
        let tile = world.tilemap().tile_at(input.pointer());
        let answer = self.send_selected(world, tile);
        self.notice = Some(Notice { tile, answer, given_frame: world.frame() });
        world.play_sound(if answer == Answer::Accepted { "order" } else { "refuse" });
        if let Answer::Unreachable(_) = answer {
            world.mark("order_refused");
        }
    }

    /// Each gets a tile of its own at the goal. One that cannot get there carries on as it was.
    fn send_selected(&mut self, world: &mut World, goal: Tile) -> Answer {
        let selected = world.count::<Selected>();
        let mut spots: VecDeque<Tile> =
            terrain::spots_around(world.tilemap(), goal).take(selected).collect();
        let mut refusals = 0;
        for id in world.entities::<Selected>() {
            if world.tilemap().is_reachable(world.fetch::<Walker>(id).tile(), goal) {
                self.drop_job(world, id);
                world.walk_to(id, spots.pop_front().unwrap_or(goal));
                world.fetch_mut::<Colonist>(id).activity = Activity::Ordered;
            } else {
                refusals += 1;
            }
        }
        match (selected, refusals) {
            (0, _) => Answer::NobodySelected,
            (_, 0) => Answer::Accepted,
            _ => Answer::Unreachable(refusals),
        }
    }
}
