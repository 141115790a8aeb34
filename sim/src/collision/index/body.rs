//! What the index knows about a collider.

use super::bounds::Bounds;
use super::group::Group;
use super::profile::Profile;
use crate::collision::collider::{Collider, Plain};
use crate::collision::packed::{COARSE_SHIFT, Outline};
use crate::collision::rough::{AXES, SECTORS};
use crate::collision::shape::{Pose, Shape, is_within_limit};
use crate::{Angle, Rect, Vec2};
use std::hint::select_unpredictable;

#[derive(Clone, Copy)]
pub(crate) struct Body {
    pub(super) bounds: Bounds,
    pub(super) group: Group,
    /// An upright box has none: it is its own bounds, but for the rounding.
    pub(super) profile: Option<Profile>,
}

/// For each sector of a half turn, upper limits on the size of the cosine and the sine, scaled to
/// turn a coarse size into a half size. They give bounds a few percent too large, at a fraction of
/// the cost of the true values. Then come the two upright cases.
static SPREADS: [[u32; 2]; HALF_TURN + 2] = {
    const ONE: u32 = 1 << (COARSE_SHIFT - 1);
    const fn limit(start: i32, end: i32) -> u32 {
        let larger = if start.abs() > end.abs() { start.abs() } else { end.abs() };
        larger as u32 / (AXES[0][0] as u32 / ONE) + 4
    }
    let mut spreads = [[ONE, 0]; HALF_TURN + 2];
    spreads[HALF_TURN + 1] = [0, ONE];
    let mut sector = 0;
    while sector < HALF_TURN {
        let (start, end) = (AXES[sector], AXES[sector + 1]);
        spreads[sector] = [limit(start[0], end[0]), limit(start[1], end[1])];
        sector += 1;
    }
    spreads
};
const HALF_TURN: usize = SECTORS / 2;

impl Body {
    /// `None` if the collider is disabled, or past the limits there.
    #[inline(always)]
    pub(crate) fn of(collider: &Collider, pose: &Pose) -> Option<Self> {
        let mut found = None;
        Self::visit(collider, pose, |body| found = Some(body));
        found
    }

    /// [`of`](Self::of) for a hot loop. Each kind of body gets its own copy of `visit`, which is
    /// faster than joining them in one value. False if there is no body.
    #[inline(always)]
    pub(crate) fn visit(collider: &Collider, pose: &Pose, mut visit: impl FnMut(Self)) -> bool {
        let group = Group::of(collider);
        let Pose { position, rotation, scale } = *pose;
        match collider.plain(pose).filter(|_| is_within_limit(position)) {
            Some(plain) if rotation == Angle::ZERO && !plain.is_circle => {
                visit(Self { bounds: upright_bounds(position, plain), group, profile: None });
            }
            Some(plain) => {
                let profile = Some(Profile::new(plain, rotation));
                visit(Self { bounds: turned_bounds(position, plain, rotation), group, profile });
            }
            None => match other_bounds(collider, position, rotation, scale) {
                Some((bounds, profile)) => visit(Self { bounds, group, profile }),
                None => return false,
            },
        }
        true
    }

    #[inline(always)]
    pub(crate) fn may_overlap(&self, area: Rect) -> bool {
        Bounds::covering(area).probe().meets(&self.bounds)
    }
}

#[inline(always)]
fn upright_bounds(center: Vec2, plain: Plain) -> Bounds {
    let half = |axis: usize| i64::from(plain.coarse_size[axis]) << (COARSE_SHIFT - 1);
    Bounds::around(center, [half(0), half(1)])
}

#[inline(always)]
fn turned_bounds(center: Vec2, plain: Plain, rotation: Angle) -> Bounds {
    let [wide, high] = plain.coarse_size.map(i64::from);
    // Boxes and circles take one path, since a branch here would often be mispredicted.
    let within_half_turn = rotation.to_bits() << 1;
    let within_quarter_turn = within_half_turn << 1;
    let is_upright = (within_quarter_turn == 0) | plain.is_circle;
    let upright = HALF_TURN + (within_half_turn >> 31) as usize;
    let sector = (within_half_turn >> 25) as usize;
    let [cos, sin] = SPREADS[select_unpredictable(is_upright, upright, sector)].map(i64::from);
    let reach = |a: i64, b: i64| wide.wrapping_mul(a).wrapping_add(high.wrapping_mul(b));
    Bounds::around(center, [reach(cos, sin), reach(sin, cos)])
}

#[cold]
#[inline(never)]
fn other_bounds(
    collider: &Collider,
    position: Vec2,
    rotation: Angle,
    scale: Vec2,
) -> Option<(Bounds, Option<Profile>)> {
    let pose = &Pose { position, rotation, scale };
    let (center, size) = pose.measure(collider).filter(|_| !collider.is_disabled())?;
    let is_rect = match collider.form.outline() {
        Outline::Polygon(_) => {
            return Some((
                Bounds::covering(Shape::place(collider, pose)?.bounds()),
                Some(Profile::default()),
            ));
        }
        outline => matches!(outline, Outline::Rect(_)),
    };
    let coarse_size = [size.x, size.y].map(|length| -(-length.to_bits() >> COARSE_SHIFT) as i32);
    let plain = Plain { coarse_size, is_circle: !is_rect && size.x == size.y };
    let profile = match is_rect {
        true if rotation == Angle::ZERO => None,
        false if !plain.is_circle => Some(Profile::default()),
        _ => Some(Profile::new(plain, rotation)),
    };
    Some((turned_bounds(center, plain, rotation), profile))
}

/// The index of a body's entity, with the number of its group and whether it fills its bounds.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Tag(u32);

impl Tag {
    #[inline(always)]
    pub(super) fn new(entity: u32, group: usize, fills_bounds: bool) -> Self {
        Self(entity << 8 | (group as u32) << 1 | u32::from(fills_bounds))
    }

    #[inline(always)]
    pub(super) fn entity(self) -> u32 {
        self.0 >> 8
    }

    #[inline(always)]
    pub(super) fn group(self) -> usize {
        (self.0 as u8 >> 1).into()
    }

    pub(super) fn are_of_one_group(tags: &[Self]) -> bool {
        let first = tags.first().map_or(0, |tag| tag.0);
        Self(tags.iter().fold(0, |differences, tag| differences | tag.0 ^ first)).group() == 0
    }

    #[inline(always)]
    pub(super) fn fills_bounds(self) -> bool {
        self.0 & 1 != 0
    }
}
