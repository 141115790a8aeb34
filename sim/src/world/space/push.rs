//! A mover that pushes what it runs into.

use super::motion::{MOST_TOUCHES, Manner};
use super::{Motion, Slide, Touch};
use crate::{Collider, Fx, Id, Vec2, World};

impl World {
    /// Pushes each body that it may push and that would stop the move, and then plans the move.
    #[track_caller]
    pub(super) fn push_and_plan(&mut self, id: Id, motion: &Motion) -> (Vec2, Slide) {
        let is_walk = motion.manner == Manner::Walk;
        let mut pushed = Slide::default();
        let (mut moved, mut slide) = self.plan_move(id, motion.clone());
        for _ in 0..MOST_TOUCHES {
            let is_new = |touch: &Touch| pushed.touches().all(|other| other.hit != touch.hit);
            // A walk stands on a crate, and pushes only its sides.
            let is_in_the_way = |touch: &Touch| !is_walk || slide.wall == Some(*touch);
            let Some((body, touch)) = slide.touches().find_map(|touch| {
                let body =
                    touch.hit.entity().filter(|_| is_new(&touch) && is_in_the_way(&touch))?;
                self.fetch::<Collider>(body)
                    .layer
                    .intersects(motion.pushes)
                    .then_some((body, touch))
            }) else {
                break;
            };
            let lost = motion.velocity - moved;
            let push = match is_walk {
                true => Motion::walk(Vec2::new(lost.x, Fx::ZERO)),
                false => Motion::slide(touch.normal * touch.normal.dot(lost).min(0)),
            };
            self.move_and_slide(body, push);
            pushed.add_touch(touch);
            (moved, slide) = self.plan_move(id, motion.clone());
        }
        for touch in pushed.touches() {
            slide.add_touch(touch);
            // It ends against a body that gave way, which takes none of its speed.
            let Vec2 { x, y } = motion.velocity;
            if moved.x == x && touch.normal.x != 0 {
                slide.velocity.x = x;
            }
            if moved.y == y && touch.normal.y != 0 && !is_walk {
                slide.velocity.y = y;
            }
        }
        (moved, slide)
    }
}
