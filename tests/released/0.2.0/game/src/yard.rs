//! Balls, crates, and a knight with a sword: bounces, pushes, attachments, tweens and hit-stops.

use crate::{Answers, BLADE, BODY, CRATE, WALL, point_in};
use ratchet_sim::{Blend, Cue, Ease, Ease::*, Tween, prelude::*};

const EASES: [Ease; 15] = [
    Linear, QuadIn, QuadOut, QuadInOut, CubicIn, CubicOut, CubicInOut, SineIn, SineOut, SineInOut,
    BackIn, BackOut, BackInOut, ElasticOut, BounceOut,
];

#[derive(Clone, Serialize, Deserialize)]
pub struct Ball {
    velocity: Vec2,
    bounciness: Fx,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Yard {
    knight: Id,
    hat: Id,
    feather: Id,
    porter: Id,
    crates: [Id; 3],
    /// One for each curve.
    motes: Vec<Id>,
    last_hit: Option<Hit>,
}

impl Yard {
    pub fn new(world: &mut World) -> Self {
        world.set_tilemap(map());
        for (number, bounciness) in [fx!(1), fx!(0.7), fx!(1.05), fx!(0)].into_iter().enumerate() {
            let shape = if number == 1 { Collider::rect(4, 4) } else { Collider::circle(2) };
            let at = point_in(world, Rect::ints(20, 20, 80, 20));
            let ball = Ball { velocity: point_in(world, Rect::ints(-9, 2, 18, 6)), bounciness };
            world.spawn((Transform::from(at), Look::circle(2), shape.layer(BODY), ball));
        }
        let mut thing = |x, y, shape: Collider, layer| {
            world.spawn((
                Transform::at(x, y),
                Look::rect(8, 8),
                shape.layer(layer).mask(WALL | CRATE),
            ))
        };
        let porter = thing(24, 76, Collider::rect(6, 8), BODY);
        let crates = [(36, 76), (70, 76), (44, 50)];
        let crates = crates.map(|(x, y)| thing(x, y, Collider::rect(8, 8), CRATE));
        let knight = thing(22, 48, Collider::circle(4), BODY);
        thing(78, 62, Collider::circle(3), BODY);
        world.add(knight, Look::sprite("knight").clip("swing").pivoted());

        let hat = world.spawn((Look::sprite("hat").pivot(vec2(3, 7)).blend(Blend::Multiply),));
        let feather = world.spawn((Look::rect(1, 4), Collider::rect(3, 3).layer(WALL)));
        world.attach(hat, knight, Transform::at(1, -2).scaled(fx!(0.75)));
        world.attach(feather, hat, Transform::at(2, -3).rotated(Angle::degrees(20)));
        let motes = EASES.map(|_| world.spawn((Transform::at(200, 90), Look::circle(2)))).into();
        Self { knight, hat, feather, porter, crates, motes, last_hit: None }
    }

    pub fn update(&mut self, world: &mut World, age: u32, answers: &mut Answers) {
        self.move_bodies(world, age, answers);
        self.dress_knight(world, age, answers);
        self.tween_motes(world, age, answers);
        if age % 30 == 2 {
            let edge = Collider::rect(40, 4).offset(vec2(20, 0));
            let sword = world.spawn((edge.layer(BLADE).mask(BODY).sensor(),));
            world.attach(sword, self.knight, Transform::default().rotated(Angle::degrees(-70)));
            world.tween(sword, Tween::turn(400, 18).ease(QuadOut).then_destroy());
        }
        if age == 40 || age == 96 {
            world.hit_stop(5);
            world.hit_stop(2);
            world.camera_mut().shake(3, 8);
            world.flash(self.hat, Color::RED.with_alpha(128), 3);
        }
        answers.survey(world);
    }

    fn move_bodies(&mut self, world: &mut World, age: u32, answers: &mut Answers) {
        for id in world.entities::<Ball>() {
            let Ball { velocity, bounciness } = world.fetch::<Ball>(id).clone();
            let bounce = Motion::bounce(velocity + vec2(0, fx!(0.1)), bounciness);
            let slide = world.move_and_slide(id, bounce.mask(WALL | CRATE));
            world.fetch_mut::<Ball>(id).velocity = slide.velocity;
            answers.slide("bounce", slide);
            for touch in slide.touches() {
                answers.vector(velocity.reflect(touch.normal));
                self.last_hit = Some(touch.hit);
            }
        }
        let before = self.crates.map(|id| world.position(id));
        let walk = Motion::walk(vec2(fx!(1.3), 1)).push(CRATE);
        answers.slide("walk", world.move_and_slide(self.porter, walk));
        let slide = Motion::slide(vec2(fx!(0.7), if age < 60 { fx!(0.1) } else { fx!(-0.4) }));
        answers.slide("slide", world.move_and_slide(self.knight, slide.push(CRATE)));
        answers.flag("walk_pushes", world.position(self.crates[0]) != before[0]);
        answers.flag("slide_pushes", world.position(self.crates[2]) != before[2]);
    }

    fn dress_knight(&self, world: &mut World, age: u32, answers: &mut Answers) {
        match age {
            10 => world.tween(self.hat, Tween::position(vec2(0, -4), 15).ease(BounceOut)),
            20 => world.set_flip_x(self.knight, true),
            25 => world.tween(self.knight, Tween::turn(-50, 20)),
            50 => world.fetch_mut::<Transform>(self.knight).scale = vec2(fx!(-1.25), fx!(1.25)),
            60 => world.set_blend(self.knight, Blend::Add),
            70 => world.detach(self.feather),
            80 => world.attach(self.feather, self.porter, vec2(0, -9)),
            _ => {}
        }
        answers.flag("detached", world.parent(self.feather).is_none());
        answers.area("slice", world.slice(self.knight, "blade"));
        answers.point("slice_pivot", world.slice_pivot(self.knight, "blade"));

        let assets = world.assets();
        let sprite = assets.sprite(assets.sprite_id("knight").expect("it is in the manifest"));
        answers.point("sprite_pivot", sprite.pivot(age % 3));
        for slice in sprite.slices() {
            answers.text(slice.name());
            answers.area("slice_bounds", slice.bounds(age % 3));
            answers.vector(slice.pivot(age % 3).unwrap_or(Vec2::ZERO));
        }
    }

    fn tween_motes(&self, world: &mut World, age: u32, answers: &mut Answers) {
        for (&mote, ease) in self.motes.iter().zip(EASES) {
            let (frames, to) =
                (world.rng().range(9..=40), point_in(world, Rect::ints(-3, 1, 7, 5)));
            let tween = match age % 45 {
                0 => Some(Tween::position(to * 40, frames)),
                1 => Some(Tween::turn(to.x * 200, frames)),
                2 => Some(Tween::stretch(to, frames)),
                20 => Some(Tween::scale(to.y, frames)),
                3 | 9 => {
                    Some(Tween::color(Color::hex(0x20c0f0 + age * 0x10000).with_alpha(90), frames))
                }
                _ => None,
            };
            tween.into_iter().for_each(|tween| world.tween(mote, tween.ease(ease)));
            if age == 66 {
                world.stop_tweens(mote);
            }
            answers.number(world.is_tweening(mote));
            answers.number(ease.at(to.x / 3 + fx!(0.2)).to_bits());
        }
        answers.flag("tween", world.is_tweening(self.motes[0]));
        let Color { r, g, b, a } =
            Color::ORANGE.lerp(Color::TRANSPARENT, Fx::ratio(age as i32, 90));
        [r, g, b, a].into_iter().for_each(|part| answers.number(part));
    }
}

pub fn strike(world: &mut World, body: Id) {
    world.flash(body, Color::WHITE, 4);
    let cue = Cue::new("tone").pitch(2).vary_pitch(fx!(0.1)).pan(fx!(-0.5));
    world.play_sound(cue.at(world.position(body)));
}

/// A room with a cut corner, and a kerb of two shapes.
fn map() -> Tilemap {
    let corner = TileKind::new("corner").solid(WALL);
    let corner = corner.shape_polygon(&[vec2(0, 0), vec2(16, 0), vec2(0, 16)]);
    let kerb = TileKind::new("kerb").solid(WALL).shape_rect(Rect::ints(4, 12, 12, 4));
    let mut map = Tilemap::new(9, 6, 16)
        .with_layer("yard")
        .with_kind(TileKind::new("wall").solid(WALL))
        .with_kind(TileKind::new("floor"))
        .with_kind(corner.expect("it is convex"))
        .with_kind(kerb.shape_rect(Rect::ints(12, 0, 4, 12)));
    map.fill("yard", "wall");
    map.fill_area("yard", Tile::new(1, 1), Tile::new(7, 4), "floor");
    map.set("yard", Tile::new(7, 1), "corner");
    map.flip_x("yard", Tile::new(7, 1));
    map.set("yard", Tile::new(7, 4), "kerb");
    map
}
