//! Running, jumping and getting hurt.

use crate::*;

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Hero {
    home: Vec2,
    velocity: Vec2,
    /// For how many more frames a jump works.
    grace_frames: u32,
}

impl Hero {
    fn at(home: Vec2) -> Self {
        Self { home, velocity: Vec2::ZERO, grace_frames: 0 }
    }
}

pub fn spawn(world: &mut World, home: Vec2) -> Id {
    let look = Look::sprite("hero").clip("idle").centered().depth(1);
    let collider = Collider::rect(6, 10).layer(HERO).mask(GROUND | COIN | SPIKES | FLAG);
    world.spawn((Transform::from(home), look, collider, Hero::at(home)))
}

impl Platformer {
    pub(crate) fn move_hero(&mut self, world: &mut World, input: &Inputs) {
        let tuning = world.tuning::<Tuning>();
        let level = world.tilemap().bounds();
        let heading = input.axis(LEFT, RIGHT);
        for id in world.entities::<Hero>() {
            let Hero { home, mut velocity, mut grace_frames } = *world.fetch(id);
            velocity.x = velocity.x.approach(tuning.run_speed * heading, tuning.run_acceleration);
            velocity.y = (velocity.y + tuning.gravity).min(tuning.fall_speed);
            if input.pressed(JUMP) && grace_frames > 0 {
                (velocity.y, grace_frames) = (-tuning.jump_speed, 0);
                world.play_sound("jump");
            } else if input.released(JUMP) && velocity.y < 0 {
                // Letting go early makes a short hop.
                velocity.y /= 2;
            }
            let x = world.position(id).x;
            velocity.x = velocity.x.clamp(level.min.x + 3 - x, level.max.x - 3 - x);

            let slide =
                world.move_and_slide(id, Motion::walk(velocity).drop_through(input.held(DOWN)));
            let grace_frames =
                if slide.on_floor { tuning.grace_frames } else { grace_frames.saturating_sub(1) };
            world.add(id, Hero { home, velocity: slide.velocity, grace_frames });

            let clip = if heading == 0 { "idle" } else { "run" };
            world.play_clip(id, if slide.on_floor { clip } else { "jump" });
            if heading != 0 {
                world.set_flip_x(id, heading < 0);
            }
            if world.position(id).y > level.max.y + 16 {
                self.respawn(world, id);
            }
        }
    }

    pub(crate) fn respawn(&mut self, world: &mut World, id: Id) {
        let (position, home) = (world.position(id), world.fetch::<Hero>(id).home);
        // Landing on two spikes at once is one fall.
        if position != home {
            self.falls += 1;
            world.explode(12, 1, Particle::at(position).scale(3).shrink(fx!(0.15)).life(20));
            world.play_sound("hurt");
            world.camera_mut().shake(2, 12);
            world.add(id, Hero::at(home));
            world.teleport(id, home);
        }
    }
}
