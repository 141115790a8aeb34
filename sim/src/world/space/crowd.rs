//! Moves many bodies at once, and keeps them apart.
//!
//! Members do not block each other. Each is taken as a circle, and two rules part them:
//!
//! - two that overlap are pushed apart by some of the overlap, the smaller one further;
//! - one that overlaps another ahead of it slows down. Without this the pressure of those behind
//!   would add up, and crush the front of a horde into one point.
//!
//! Neighbours are found in rows that are sorted by x. In a pile each member looks at only some of
//! them, so the rows and every constant here are part of the result, and not a tuning.

use super::queries::shape_at;
use crate::phase::Phase;
use crate::{Angle, Collider, Fx, Id, Transform, Vec2, World};
use std::{any::Any, mem};

/// Lengths here are whole numbers of 1/256 px, so that their squares fit in an `i64`.
const UNIT_SHIFT: u32 = Fx::FRACTION_BITS - 8;
/// A whole, for directions and shares.
const ONE: i64 = 1 << 12;
/// A member of the usual size looks at no more than this many in each row.
const MOST_IN_A_ROW: usize = 12;
/// A member stops when another, straight ahead, is in it by one part in this of their two radii.
const STOPPING_OVERLAP: i64 = 4;

#[derive(Clone, Copy)]
struct Member {
    id: Id,
    wish: Vec2,
    center: [i64; 2],
    radius: i64,
    /// The way of `wish`, of length [`ONE`].
    heading: [i64; 2],
    /// Times [`ONE`].
    push: [i64; 2],
    /// How much of its wish it gives up, of [`ONE`].
    braking: i64,
}

/// Memory that every crowd's move reuses.
#[derive(Default)]
pub(crate) struct Crowd {
    members: Vec<Member>,
    ids: Vec<Id>,
    moves: Vec<Vec2>,
    /// The row, the x and the place of each member, sorted.
    rows: Vec<(i64, i64, usize)>,
}

impl World {
    /// Moves every entity that has a `T` by the velocity that `wish` gives it, and keeps them from
    /// piling up. Each moves as in [`move_and_slide`](Self::move_and_slide), so none is ever pushed
    /// into a solid, but they do not block each other: they make room softly, as circles.
    ///
    /// ```
    /// # use ratchet_sim::prelude::*;
    /// #[derive(Clone, Serialize, Deserialize)]
    /// struct Bat { speed: Fx }
    ///
    /// # let mut world = World::new();
    /// # world.register::<Bat>("bat");
    /// let bats = [(); 2].map(|_| world.spawn((Transform::at(0, 0), Collider::circle(4), Bat { speed: fx!(1) })));
    /// for _ in 0..60 {
    ///     world.move_crowd::<Bat>(|world, id, bat| (vec2(30, 0) - world.position(id)).clamp_length(bat.speed));
    /// }
    /// assert!(world.position(bats[0]).distance(world.position(bats[1])) > 6);
    /// ```
    ///
    /// # Panics
    /// If one of them has no collider or no transform.
    #[track_caller]
    pub fn move_crowd<T: Any>(&mut self, mut wish: impl FnMut(&World, Id, &T) -> Vec2) {
        let mut crowd = mem::take(&mut self.crowd);
        crowd.members.clear();
        for (id, component) in self.sets.of::<T>().iter() {
            crowd.members.push(self.member(id, wish(self, id, component)));
        }
        self.move_members(crowd);
    }

    /// One whose collider meets nothing has no radius.
    #[track_caller]
    fn member(&self, id: Id, wish: Vec2) -> Member {
        let (collider, transform) = (self.fetch::<Collider>(id), self.fetch::<Transform>(id));
        let units = |length: Fx| length.to_bits() >> UNIT_SHIFT;
        let (center, size) = match shape_at(collider, transform, transform.position) {
            Some(shape) => (shape.center(), transform.pose().size_of(collider)),
            None => (Vec2::ZERO, Vec2::ZERO),
        };
        let way = [wish.x, wish.y].map(|part| units(part).clamp(-(1 << 30), 1 << 30));
        let speed = length(way).max(1);
        Member {
            id,
            wish,
            center: [center.x, center.y].map(units),
            radius: units(size.x + size.y) / 4,
            heading: way.map(|part| part * ONE / speed),
            push: [0; 2],
            braking: 0,
        }
    }

    fn move_members(&mut self, mut crowd: Crowd) {
        let _span = Phase::Movers.begin();
        crowd.make_room();
        // They do not block each other, so each move is planned in a World without any of them.
        let Crowd { members, ids, moves, .. } = &mut crowd;
        ids.clear();
        ids.extend(members.iter().map(|member| member.id));
        self.space.hide(ids, &self.sets);
        moves.clear();
        moves.extend(members.iter().map(|it| self.plan_move(it.id, it.velocity().into()).0));
        for (&id, &moved) in ids.iter().zip(&*moves) {
            if let Some(transform) = self.sets.transforms.get_mut(id) {
                transform.position += moved;
            }
        }
        self.space.touched_each(ids, &self.sets);
        self.crowd = crowd;
    }
}

impl Crowd {
    /// Works out each member's push and braking.
    fn make_room(&mut self) {
        let Self { members, rows, .. } = self;
        let bodies = || members.iter().enumerate().filter(|(_, member)| member.radius > 0);
        let radii: i64 = bodies().map(|(_, member)| member.radius).sum();
        let Some(mean_radius) = radii.checked_div(bodies().count() as i64) else { return };
        let row_of = |y: i64| y.div_euclid(2 * mean_radius);
        rows.clear();
        rows.extend(bodies().map(|(place, it)| (row_of(it.center[1]), it.center[0], place)));
        rows.sort_unstable();
        for (turn, &(_, _, place)) in rows.iter().enumerate() {
            // The larger of two finds the smaller, which is then within twice its own radius.
            let Member { center: [x, y], radius, .. } = members[place];
            let (left, right, last_row) = (x - 2 * radius, x + 2 * radius, row_of(y + 2 * radius));
            let most = MOST_IN_A_ROW * (radius / mean_radius).max(1) as usize;
            let mut rest = from(rows, row_of(y - 2 * radius), left);
            while let Some(&(row, ..)) = rest.first().filter(|first| first.0 <= last_row) {
                let run = from(rest, row, left);
                let run = &run[..run.len() - from(run, row, right).len()];
                let stride = run.len().div_ceil(most).max(1);
                for &(_, _, other) in run.iter().skip(turn % stride).step_by(stride) {
                    if (members[other].radius, other) < (radius, place) {
                        let pair = members.get_disjoint_mut([place, other]);
                        let [larger, smaller] = pair.expect("they differ");
                        part(larger, smaller);
                    }
                }
                rest = from(rest, row + 1, left);
            }
        }
    }
}

/// The entries from this row and x on.
fn from(rows: &[(i64, i64, usize)], row: i64, x: i64) -> &[(i64, i64, usize)] {
    &rows[rows.partition_point(|entry| (entry.0, entry.1) < (row, x))..]
}

fn length([x, y]: [i64; 2]) -> i64 {
    (x * x + y * y).isqrt()
}

fn part(larger: &mut Member, smaller: &mut Member) {
    let [x, y] = [0, 1].map(|axis| smaller.center[axis] - larger.center[axis]);
    let reach = larger.radius + smaller.radius;
    if y.abs() >= reach || x * x + y * y >= reach * reach {
        return;
    }
    let distance = length([x, y]);
    let way = match distance {
        0 => any_way(larger.id, smaller.id),
        _ => [x * ONE / distance, y * ONE / distance],
    };
    // By area, so that a boss wades through its minions.
    let ratio = smaller.radius * ONE / larger.radius;
    let share = ratio * ratio * ONE / (ONE * ONE + ratio * ratio);
    larger.give_way(way.map(|part| -part), reach - distance, reach, share);
    smaller.give_way(way, reach - distance, reach, ONE - share);
}

/// For two at one point. It differs from pair to pair, so that a pile opens into a disc.
fn any_way(one: Id, other: Id) -> [i64; 2] {
    /// The golden angle.
    const SPREAD: u32 = 0x9e37_79b9;
    let seed = one.index().wrapping_mul(other.index() | 1).wrapping_add(other.index());
    let Vec2 { x, y } = Vec2::from_angle(Angle::from_bits(seed.wrapping_mul(SPREAD))) * ONE as i32;
    [x.to_int().into(), y.to_int().into()]
}

impl Member {
    /// Takes its share of an overlap, which it would leave along `way`.
    fn give_way(&mut self, way: [i64; 2], overlap: i64, reach: i64, share: i64) {
        // A third, as it may have neighbours all round, whose pushes would overshoot and shiver.
        let distance = overlap * share / (3 * ONE);
        self.push = [0, 1].map(|axis| self.push[axis] + way[axis] * distance);
        let ahead = -(way[0] * self.heading[0] + way[1] * self.heading[1]) / ONE;
        let braking = ahead * STOPPING_OVERLAP * overlap / reach * (2 * share).min(ONE) / ONE;
        self.braking = self.braking.max(braking);
    }

    fn velocity(&self) -> Vec2 {
        let pixels = |units: i64| Fx::from_wide_bits(i128::from(units) << UNIT_SHIFT);
        let [x, y] = self.push.map(|part| pixels(part / ONE));
        let kept = Fx::ratio((ONE - self.braking).max(0) as i32, ONE as i32);
        self.wish * kept + Vec2::new(x, y).clamp_length(pixels(self.radius / 2))
    }
}
