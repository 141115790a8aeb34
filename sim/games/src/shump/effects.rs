//! Stars, trails, explosions and the shake that goes with them.

use super::*;

const FLAME: [Color; 5] = [
    Color::WHITE,
    Color::hex(0xffdf4d),
    Color::hex(0xff8a2b),
    Color::hex(0xe0364a),
    Color::hex(0x47286e),
];
/// From far to near: a speed and a colour.
const STARS: [(Fx, Color); 4] = [
    (fx!(0.25), Color::hex(0x2e2b45)),
    (fx!(0.375), Color::hex(0x1f3a78)),
    (fx!(0.5), Color::hex(0x565a75)),
    (fx!(1), Color::hex(0x8b93ab)),
];

// The stars have a generator of their own, so that the sky does not change the game.
fn star(world: &mut World, rng: &mut Rng, y: i32) {
    let (speed, color) = rng.pick(&STARS);
    let star = Particle::at(vec2(rng.range(0..128), y) + Vec2::ONE / 2).rect().scale(1);
    world.emit(star.velocity(vec2(0, speed)).color(color).life(530).depth(-2));
}

pub fn fill_sky(world: &mut World) {
    let mut rng = Rng::new(0);
    for y in (0..128).step_by(3) {
        star(world, &mut rng, y);
    }
}

pub fn add_star(world: &mut World) {
    if world.frame().is_multiple_of(7) {
        star(world, &mut Rng::new(world.frame().into()), -2);
    }
}

pub fn trail(world: &mut World, exhaust: Vec2) {
    let puff = Particle::at(exhaust).heading(Vec2::DOWN.angle(), fx!(0.8)).palette(&FLAME[1..]);
    world.emit(puff.vary_angle(Angle::degrees(14)).life(12).scale(3).shrink(fx!(0.2)).depth(-1));
}

pub fn sparks(world: &mut World, position: Vec2) {
    let spark = Particle::at(position).rect().scale(1).palette(&FLAME[..3]).life(8).depth(2);
    world.explode(5, 1, spark.vary_angle(Angle::degrees(40)));
}

pub fn ring(world: &mut World, position: Vec2) {
    let glint = Particle::at(position).rect().scale(1).palette(&FLAME[..2]).life(14).depth(2);
    world.explode(16, 1, glint);
}

pub fn explosion(world: &mut World, position: Vec2, debris_color: Color) {
    let flame = Particle::at(position).circle().scale(6).shrink(fx!(0.3)).palette(&FLAME);
    world.explode(9, fx!(0.45), flame.life(18).vary_speed(fx!(0.3)).vary_life(4));
    let debris = Particle::at(position).rect().scale(2).shrink(fx!(0.06)).color(debris_color);
    world.explode(10, 1, debris.life(24).vary_speed(fx!(0.5)).vary_angle(Angle::degrees(20)));
    world.camera_mut().shake(2, 8);
    world.play_sound("explode");
}

/// The large explosion of a ship or a boss.
pub fn blast(world: &mut World, position: Vec2) {
    let flame = Particle::at(position).circle().scale(9).shrink(fx!(0.25)).palette(&FLAME);
    world.explode(20, fx!(0.6), flame.life(34).vary_speed(fx!(0.5)).vary_life(8).scatter(4));
    let wave = Particle::at(position).rect().scale(2).shrink(fx!(0.05)).color(Color::hex(0xaef0ff));
    world.explode(36, 2, wave.life(30));
    world.camera_mut().shake(4, 24);
    world.play_sound("crash");
}
