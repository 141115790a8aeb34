//! The bodies in `f32` and a plain SAT, which the peers' broad phases share.

use super::scene::{STEPS_A_PIXEL, Scene};
use parry2d::math::Vector;
use std::f32::consts::TAU;

/// What the narrow phase reads, kept apart from the rest so that it fills half a cache line.
#[derive(Clone, Copy)]
#[repr(align(32))]
pub struct Shape {
    pub center: Vector,
    pub half_size: Vector,
    /// The cosine and sine of its angle.
    pub axis: Vector,
    pub is_circle: bool,
}

#[derive(Clone, Copy)]
pub struct Drift {
    pub velocity: Vector,
    angle: u32,
    spin: u32,
    arena: u8,
}

pub struct Bodies {
    pub shapes: Vec<Shape>,
    /// Of the moving ones, which come first.
    pub drifts: Vec<Drift>,
    /// The least and greatest corner of each.
    pub arenas: Vec<[Vector; 2]>,
    turns: bool,
}

fn pixels(steps: [i32; 2]) -> Vector {
    Vector::new(steps[0] as f32, steps[1] as f32) / STEPS_A_PIXEL as f32
}

fn axis(angle: u32) -> Vector {
    let (sin, cos) = (angle as i32 as f32 * (TAU / 2_f32.powi(32))).sin_cos();
    Vector::new(cos, sin)
}

impl Bodies {
    pub fn new(scene: &Scene) -> Self {
        let shapes = scene.bodies.iter().map(|body| Shape {
            center: pixels(body.position),
            half_size: pixels(body.half_size),
            axis: if body.is_circle { Vector::X } else { axis(body.angle) },
            is_circle: body.is_circle,
        });
        let drifts = scene.bodies.iter().filter(|body| !body.is_still).map(|body| Drift {
            velocity: pixels(body.velocity),
            angle: body.angle,
            spin: body.spin,
            arena: body.arena,
        });
        let reach = pixels([scene.reach; 2]);
        let arenas = scene.arenas.iter().map(|&at| [pixels(at) - reach, pixels(at) + reach]);
        let (shapes, drifts, arenas) = (shapes.collect(), drifts.collect(), arenas.collect());
        Self { shapes, drifts, arenas, turns: scene.turns() }
    }

    /// Moves the bodies that move, and shows each with its index.
    #[inline(always)]
    pub fn advance(&mut self, mut moved: impl FnMut(u32, &Shape)) {
        for (index, (shape, drift)) in (0..).zip(self.shapes.iter_mut().zip(&mut self.drifts)) {
            shape.center += drift.velocity;
            if self.turns && !shape.is_circle {
                drift.angle = drift.angle.wrapping_add(drift.spin);
                shape.axis = axis(drift.angle);
            }
            let [min, max] = self.arenas[usize::from(drift.arena)];
            if shape.center.x < min.x || shape.center.x > max.x {
                drift.velocity.x = -drift.velocity.x;
            }
            if shape.center.y < min.y || shape.center.y > max.y {
                drift.velocity.y = -drift.velocity.y;
            }
            moved(index, shape);
        }
    }

    /// The bodies that stand still, with their indexes.
    pub fn still(&self) -> impl Iterator<Item = (u32, &Shape)> {
        (0..).zip(&self.shapes).skip(self.drifts.len())
    }

    #[inline(always)]
    pub fn overlap(&self, one: u32, other: u32) -> bool {
        let (one, other) = (&self.shapes[one as usize], &self.shapes[other as usize]);
        let offset = other.center - one.center;
        if !self.turns {
            return offset.abs().cmplt(one.half_size + other.half_size).all();
        }
        match (one.is_circle, other.is_circle) {
            (true, true) => offset.length_squared() < (one.half_size.x + other.half_size.x).powi(2),
            (true, false) => other.meets_circle(offset, one.half_size.x),
            (false, true) => one.meets_circle(offset, other.half_size.x),
            (false, false) => {
                one.meets_on_own_axes(other, offset) & other.meets_on_own_axes(one, offset)
            }
        }
    }
}

impl Shape {
    /// The least and greatest corner of its bounds.
    #[inline(always)]
    pub fn bounds(&self) -> [Vector; 2] {
        let reach = spread(self.half_size, self.axis);
        [self.center - reach, self.center + reach]
    }

    #[inline(always)]
    fn to_local(self, vector: Vector) -> Vector {
        Vector::new(self.axis.dot(vector), self.axis.perp_dot(vector))
    }

    #[inline(always)]
    fn meets_circle(&self, offset: Vector, radius: f32) -> bool {
        let outside = (self.to_local(offset).abs() - self.half_size).max(Vector::ZERO);
        outside.length_squared() < radius * radius
    }

    #[inline(always)]
    fn meets_on_own_axes(&self, other: &Self, offset: Vector) -> bool {
        let reach = self.half_size + spread(other.half_size, self.to_local(other.axis));
        self.to_local(offset).abs().cmplt(reach).all()
    }
}

/// How far a turned box reaches along x and y.
#[inline(always)]
fn spread(half_size: Vector, axis: Vector) -> Vector {
    let axis = axis.abs();
    Vector::new(half_size.dot(axis), half_size.dot(Vector::new(axis.y, axis.x)))
}
