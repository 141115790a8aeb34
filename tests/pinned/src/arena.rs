//! Every shape slides among every shape, seen from above.

use crate::{answers::Answers, *};

const INSIDE: Rect = Rect::ints(1000, 0, 240, 160);

#[derive(Clone, Serialize, Deserialize)]
pub struct Arena {
    /// With the velocity of each.
    bodies: Vec<(Id, Vec2)>,
    zones: Vec<Id>,
    answers: Answers,
}

/// Each form of collider, with a pose that suits it.
fn forms() -> [(Collider, Transform); 8] {
    let plain = Transform::default();
    let mut stretched = plain;
    stretched.scale = vec2(fx!(-1.3), fx!(0.8));
    [
        (Collider::rect(7, 9), plain),
        (Collider::rect(9, 5), plain.rotated(Angle::QUARTER_TURN)),
        (Collider::rect(10, 4), plain.rotated(Angle::degrees(27))),
        (Collider::circle(4), plain),
        (Collider::circle(4).offset(vec2(fx!(1.1), -2)), stretched),
        (Collider::ellipse(11, 6), plain.rotated(Angle::degrees(-50))),
        (polygon(&[(-5, 3), (0, -6), (5, 4)]), plain),
        (polygon(&[(-4, 2), (0, 5), (5, 1), (3, -4), (-3, -3)]).offset(vec2(1, 0)), stretched),
    ]
}

impl Arena {
    pub fn new(world: &mut World) -> Self {
        room(world, INSIDE);
        let (mut bodies, mut zones) = (Vec::new(), Vec::new());
        for (place, (collider, pose)) in (0..).zip(forms()) {
            let mut spawn = |collider: Collider, scale: i32, position: Vec2| {
                let mut pose = pose;
                (pose.position, pose.scale) = (INSIDE.min + position, pose.scale * scale);
                world.spawn((pose, collider))
            };
            let middle = vec2(35 + place % 4 * 57, 42 + place / 4 * 73);
            spawn(collider.clone().layer(GROUND), 3, middle);
            zones.push(spawn(collider.clone().layer(ZONE).sensor(), 2, middle + vec2(25, 20)));
            let body = collider.layer(BODY).mask(GROUND | BODY | ZONE);
            bodies.push((spawn(body, 1, vec2(20 + place * 27, 80)), Vec2::ZERO));
        }
        let gate = Transform::at(1120, 14).rotated(Angle::degrees(100));
        world.spawn((gate, Collider::rect(24, 2).layer(GROUND).one_way()));
        world.spawn((Transform::at(1120, 80), Collider::circle(30).layer(GROUND).disabled()));
        Self { bodies, zones, answers: Answers::default() }
    }

    pub fn update(&mut self, world: &mut World) {
        let frame = world.frame();
        for (place, (id, velocity)) in (0..).zip(&mut self.bodies) {
            if (frame + place) % 11 == 0 {
                let speed = world.rng().pick(&[fx!(0.4), fx!(3), fx!(7), fx!(45)]);
                *velocity = Vec2::from_angle(world.rng().angle()) * speed;
            }
            // Often into a solid, which it must then be put out of.
            if (frame + place * 7) % 53 == 0 {
                let position = point_in(world, INSIDE.grow(-15));
                world.teleport(*id, position);
            }
            let slide = match place % 3 {
                0 => world.move_and_slide(*id, *velocity),
                _ => world.move_and_slide(*id, Motion::slide(*velocity).mask(GROUND)),
            };
            *velocity = slide.velocity;
            self.answers.slide(slide);
        }

        let (asker, _) = world.rng().pick(&self.bodies);
        let zone = world.rng().pick(&self.zones);
        world.rotate(zone, Angle::degrees(13));
        world.fetch_mut::<Collider>(zone).set_disabled(frame % 5 == 0);
        let filter = match frame % 4 {
            0 => Filter::new(Layers::ALL),
            1 => Filter::new(GROUND),
            2 => Filter::new(BODY | ZONE).except(zone),
            _ => Filter::new(Layers::NONE).without_sensors(),
        };
        self.answers.survey(world, INSIDE, asker, &filter);
    }

    pub fn meet(&mut self, world: &World, one: Id, other: Id) {
        self.answers.flag("handler", true);
        self.answers.hit(one.into());
        self.answers.hit(other.into());
        self.answers.contact(world.contact(one, other));
    }
}
