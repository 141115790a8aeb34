//! Timers and animation.

use crate::{answers::Answers, *};

const CLIPS: [&str; 4] = ["forward", "reverse", "pingpong", "twice"];

#[derive(Clone, Serialize, Deserialize)]
pub struct Clocks {
    timers: Vec<TimerId>,
    sprites: Vec<Id>,
    answers: Answers,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Ring(u32);

impl Clocks {
    pub fn new(world: &mut World) -> Self {
        let timers = vec![
            world.add_timer(Timer::every(7, Ring(1))),
            world.add_timer(Timer::every(21, Ring(2)).first_after(0)),
        ];
        let strip = || Look::sprite("strip");
        let speeds = [fx!(1), fx!(0.1), Fx::ratio(-1, 3), fx!(7.5)];
        let looks = speeds.map(|speed| strip().image_index(2).image_speed(speed));
        let looks = looks.into_iter().chain(CLIPS.map(|clip| strip().clip(clip)));
        let sprites = looks.map(|look| world.spawn((Transform::at(0, 0), look))).collect();
        Self { timers, sprites, answers: Answers::default() }
    }

    pub fn update(&mut self, world: &mut World) {
        self.set_timers(world);
        self.animate(world);
    }

    pub fn ring(&mut self, world: &mut World, Ring(number): Ring) {
        self.answers.flag("ring", true);
        self.answers.number(number);
        self.answers.number(world.frame());
        if number == 2 {
            world.add_timer(Timer::after(1, Ring(3)));
        }
    }

    fn set_timers(&mut self, world: &mut World) {
        let (frames, ring) = (world.rng().range(0..40), Ring(10 + world.frame()));
        let earlier = world.rng().pick(&self.timers[1..]);
        match world.frame() % 12 {
            0 => self.timers.push(world.add_timer(Timer::after(frames, ring))),
            2 => {
                let owner = world.spawn((Transform::at(0, 0), Look::sprite("strip").clip("twice")));
                self.timers
                    .push(world.add_timer(Timer::every(frames / 4 + 1, ring).owned_by(owner)));
                self.sprites.push(owner);
            }
            4 if world.frame() > 100 => self.answers.flag("cancelled", world.cancel_timer(earlier)),
            6 => world.each::<(&Walker,)>(|_, _, queue| {
                let timer = queue.add_timer(Timer::after(frames, ring.clone()));
                if frames % 2 == 0 {
                    queue.cancel_timer(timer);
                }
            }),
            8 if self.sprites.len() > 10 => _ = world.queue_destroy(self.sprites.remove(8)),
            _ => {}
        }
        if self.timers.len() > 10 {
            self.timers.remove(2);
        }
        for &timer in &self.timers {
            self.answers.number(world.timer_frames_left(timer).unwrap_or(u32::MAX));
        }
    }

    fn animate(&mut self, world: &mut World) {
        let (id, clip) = (world.rng().pick(&self.sprites), world.rng().pick(&CLIPS));
        let speed = world.rng().range(fx!(-2)..fx!(3));
        match world.rng().range(0..24) {
            0..3 => world.play_clip(id, clip),
            3..5 => world.fetch_mut::<SpriteData>(id).set_image_speed(speed),
            5 => world.fetch_mut::<SpriteData>(id).set_image_index(8),
            6 => ["still", "strip"].into_iter().for_each(|name| world.set_sprite(id, name)),
            _ => {}
        }
        world.set_paused(world.frame() % 200 >= 195);
        for &id in &self.sprites {
            let sprite = world.fetch::<SpriteData>(id);
            self.answers.number(sprite.image_index());
            self.answers.number(sprite.image_speed().to_bits());
            self.answers.flag("finished", sprite.finished());
        }
    }
}
