//! Refuses colliders that are too far away or too large to be computed with.

use crate::collision::Pose;
use crate::{Collider, Error, ErrorKind, World};

impl World {
    /// Fails the step if a collider is past the limits, and names the one with the lowest id.
    pub(crate) fn check_colliders(&mut self) {
        if !self.space.end_frame(&self.sets) {
            return;
        }
        let transforms = &self.sets.transforms;
        let strays =
            self.sets.colliders.iter().enumerate().filter_map(|(place, (id, collider))| {
                let pose = transforms.values()[transforms.place_near(id, place)?].pose();
                let is_stray = pose.measure(collider).is_none() && !collider.is_disabled();
                is_stray.then_some((id, collider, pose))
            });
        if let Some((id, collider, pose)) = strays.min_by_key(|&(id, ..)| id) {
            let error = explain(collider, &pose).within(format_args!("entity {id}"));
            self.fail(error);
        }
    }
}

#[cold]
fn explain(collider: &Collider, pose: &Pose) -> Error {
    let (center, size) = (pose.center_of(collider), pose.size_of(collider));
    let (farthest, largest) = (Collider::MAX_POSITION, Collider::MAX_SIZE);
    let limit = |message: String| Error::new(ErrorKind::Limit, message);
    if center.x.abs().max(center.y.abs()) > farthest {
        limit(format!("its collider is at {center}, and the limit is ±{farthest} px"))
            .with_help("destroy what leaves the world, or disable its collider")
    } else if size.x < 0 || size.y < 0 {
        Error::new(ErrorKind::Usage, format!("its collider's size is {size}, which is negative"))
    } else if pose.keeps_polygon_near(collider) {
        limit(format!("its collider's size is {size}, and the limit is {largest} px"))
    } else {
        limit(format!("its scale puts a polygon corner more than {largest} px from the centre"))
    }
}
