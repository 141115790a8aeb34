use super::*;
use crate::{fx, vec2};

fn particles(limit: u32) -> Particles {
    Particles::new(limit, Rng::new(1))
}

/// The plain way: every particle is moved in every frame.
struct Stepped {
    position: Vec2,
    velocity: Vec2,
    acceleration: Vec2,
    width: Fx,
    frames_left: u32,
    depth: i16,
}

#[test]
fn the_closed_form_equals_moving_every_particle_in_every_frame() {
    let mut rng = Rng::new(7);
    let (mut ours, mut plain) = (particles(300), Vec::<Stepped>::new());
    for frame in 0..600 {
        let births = if frame % 200 < 120 { rng.range(0..30) } else { 0 };
        for _ in 0..births {
            let mut quarters = || vec2(rng.range(-40..40), rng.range(-40..40)) * fx!(0.25);
            let (position, velocity, acceleration) = (quarters(), quarters(), quarters());
            let (life, depth) = (rng.range(1..40u32), rng.range(0..2) as i16);
            let particle = Particle::at(position).velocity(velocity).acceleration(acceleration);
            ours.emit(&particle.life(life).scale(5).shrink(fx!(0.25)).depth(depth));
            if plain.len() < 300 {
                let (width, frames_left) = (fx!(5), life);
                plain.push(Stepped { position, velocity, acceleration, width, frames_left, depth });
            }
        }
        ours.advance();
        plain.retain(|each| each.frames_left > 0);
        for each in &mut plain {
            each.position += each.velocity;
            each.velocity += each.acceleration;
            each.width = (each.width - fx!(0.25)).max(Fx::ZERO);
            each.frames_left -= 1;
        }
        let found: Vec<_> = ours.iter().map(|it| (it.position, it.width, it.depth)).collect();
        let expected: Vec<_> = plain.iter().map(|it| (it.position, it.width, it.depth)).collect();
        assert_eq!(found, expected, "frame {frame}");
        assert_eq!(ours.len(), plain.len());
    }
}

#[test]
fn a_palette_shows_each_colour_for_an_equal_share_of_the_life() {
    let (red, green, blue) = (Color::RED, Color::GREEN, Color::BLUE);
    let mut all = particles(10);
    all.emit(&Particle::at(Vec2::ZERO).life(6).palette(&[red, green, blue]));
    let mut shown = Vec::new();
    for _ in 0..10 {
        all.advance();
        shown.extend(all.iter().map(|particle| particle.color));
    }
    assert_eq!(shown, [red, red, green, green, blue, blue]);
}

#[test]
fn an_explosion_spreads_at_even_angles() {
    let mut all = particles(10);
    all.explode(4, fx!(2), &Particle::at(vec2(10, 10)));
    all.advance();
    let places: Vec<_> = all.iter().map(|particle| particle.position).collect();
    assert_eq!(places, [vec2(12, 10), vec2(10, 12), vec2(8, 10), vec2(10, 8)]);
}

#[test]
fn particles_past_the_limit_are_dropped_quickly() {
    let mut all = particles(10);
    all.explode(u32::MAX, Fx::ONE, &Particle::at(Vec2::ZERO));
    all.emit(&Particle::at(Vec2::ZERO));
    assert_eq!(all.len(), 10);
}

#[test]
fn variation_spans_its_range_and_no_more() {
    let mut all = particles(1000);
    let particle = Particle::at(Vec2::ZERO).velocity(vec2(4, 0));
    for _ in 0..500 {
        all.emit(&particle.vary_speed(1).vary_angle(Angle::degrees(30)).life(10).vary_life(2));
    }
    all.advance();
    let speeds = all.iter().map(|particle| (particle.moved.length() * 10).round().to_int());
    let sines = all.iter().map(|particle| (particle.moved.normalize().y * 10).round().to_int());
    let lives = all.births.iter().map(|birth| i32::from(birth.life_frames));
    let span = |values: Vec<i32>| (*values.iter().min().unwrap(), *values.iter().max().unwrap());
    assert_eq!(span(speeds.collect()), (30, 50));
    assert_eq!(span(sines.collect()), (-5, 5));
    assert_eq!(span(lives.collect()), (8, 12));
}

#[test]
fn the_longest_life_and_the_largest_values_do_not_overflow() {
    let mut all = particles(1);
    let far = Vec2::new(Fx::MAX, Fx::MIN);
    all.emit(&Particle::at(far).velocity(far).acceleration(far).life(u32::MAX));
    (0..u16::MAX).for_each(|_| all.advance());
    assert_eq!(all.iter().map(|particle| particle.position).collect::<Vec<_>>(), [far]);
    all.advance();
    assert_eq!(all.len(), 0);
}
