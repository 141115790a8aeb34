//! Bodies with gravity run over a hill and over steps, seen from the side.

use crate::{answers::Answers, *};

#[derive(Clone, Serialize, Deserialize)]
pub struct Course {
    runners: Vec<Runner>,
    answers: Answers,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Runner {
    pub id: Id,
    speed: Fx,
    fall: Fx,
    on_floor: bool,
    step_height: Option<i32>,
    max_slope: Option<i32>,
}

impl Runner {
    pub fn new(world: &mut World, position: Vec2, collider: Collider, speed: Fx) -> Self {
        let id = world.spawn((Transform::from(position), collider.layer(BODY).mask(GROUND)));
        Self { id, speed, fall: Fx::ZERO, on_floor: false, step_height: None, max_slope: None }
    }

    pub fn obey(&mut self, world: &mut World, input: &Inputs) -> Slide {
        self.run(world, input.axis(LEFT, RIGHT), input.pressed(JUMP), input.held(DROP))
    }

    pub fn run(&mut self, world: &mut World, heading: i32, jumps: bool, drops: bool) -> Slide {
        let fall = if jumps && self.on_floor { fx!(-4.7) } else { self.fall + fx!(0.31) };
        let mut motion = Motion::walk(vec2(self.speed * heading, fall)).drop_through(drops);
        if let Some(height) = self.step_height {
            motion = motion.step_height(height);
        }
        if let Some(degrees) = self.max_slope {
            motion = motion.max_slope(Angle::degrees(degrees));
        }
        let slide = world.move_and_slide(self.id, motion);
        (self.fall, self.on_floor) = (slide.velocity.y, slide.on_floor);
        slide
    }
}

impl Course {
    pub fn new(world: &mut World) -> Self {
        room(world, Rect::ints(2000, -60, 260, 60));
        let hill = polygon(&[(0, 0), (50, -24), (80, -24), (104, 0)]);
        world.spawn((Transform::at(2070, 0), hill.layer(GROUND)));
        let bevelled = polygon(&[(-4, -5), (4, -5), (4, 3), (2, 5), (-2, 5), (-4, 3)]);
        let mut runners: Vec<_> = [
            (Collider::rect(7, 9), fx!(1.37)),
            (Collider::rect(5, 11), fx!(4.13)),
            (Collider::circle(4), fx!(1.71)),
            (Collider::ellipse(7, 11), fx!(2.03)),
            (bevelled, fx!(1.53)),
        ]
        .map(|(collider, speed)| Runner::new(world, vec2(2020, -20), collider, speed))
        .into();
        let timid = Runner::new(world, vec2(2230, -20), Collider::rect(6, 8), fx!(0.93));
        runners.push(Runner { max_slope: Some(35), ..timid });

        room(world, Rect::ints(3000, -70, 260, 70));
        for step in 0..3 {
            block(world, Rect::ints(3060 + step * 21, -3 - step * 3, 130 - step * 42, 3));
        }
        for (x, y) in [(3090, -27), (3150, -29), (3215, -19)] {
            world.spawn((Transform::at(x, y), Collider::rect(44, 2).layer(GROUND).one_way()));
        }
        for (step_height, speed) in [(None, fx!(1.19)), (Some(4), fx!(1.43)), (Some(4), fx!(2.9))] {
            let runner = Runner::new(world, vec2(3020, -20), Collider::rect(7, 9), speed);
            runners.push(Runner { step_height, ..runner });
        }
        Self { runners, answers: Answers::default() }
    }

    pub fn update(&mut self, world: &mut World, input: &Inputs) {
        for runner in &mut self.runners {
            self.answers.slide(runner.obey(world, input));
        }
    }
}
