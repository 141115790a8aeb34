//! The players' ships: flying, firing and crashing.

use super::*;

pub const SPEED: i32 = 2;
pub const MOST_GUNS: i32 = 3;
/// Where the middle of a ship may be: on the screen, and below the score.
pub const AIRSPACE: Rect = Rect::ints(4, 12, 120, 112);
const RELOAD_FRAMES: i32 = 15;
const SHIELD_FRAMES: i32 = 120;

#[derive(Clone, Serialize, Deserialize)]
pub struct Ship {
    pub player: Player,
    pub guns: i32,
    pub shield_frames: i32,
    pub reload_frames: i32,
}

pub fn launch(world: &mut World, players: &[Player]) {
    let left = if players.len() == 1 { 64 } else { 48 };
    for (&player, (x, sprite)) in players.iter().zip([(left, "ship"), (80, "ship_two")]) {
        world.spawn((
            Transform::at(x, 112),
            Look::sprite(sprite).centered().image_speed(fx!(0.25)).depth(2),
            // Round, so that a near miss is a miss.
            Collider::circle(4).layer(SHIP).mask(ALIEN | SHOT | METEOR | PICKUP),
            Ship { player, guns: 1, shield_frames: 0, reload_frames: 0 },
        ));
    }
}

pub fn fly(world: &mut World, input: &Inputs) {
    for id in world.entities::<Ship>() {
        let ship = world.fetch_mut::<Ship>(id);
        let input = input.player(ship.player);
        ship.shield_frames = (ship.shield_frames - 1).max(0);
        ship.reload_frames = (ship.reload_frames - 1).max(0);
        let fires = input.held(FIRE) && ship.reload_frames == 0;
        if fires {
            ship.reload_frames = RELOAD_FRAMES;
        }
        let Ship { guns, shield_frames, .. } = *ship;

        let heading = vec2(input.axis(LEFT, RIGHT), input.axis(UP, DOWN));
        let position = AIRSPACE.clamp(world.position(id) + heading * SPEED);
        world.set_position(id, position);
        world.set_visible(id, shield_frames % 8 < 4);
        effects::trail(world, position + vec2(0, 4));
        if fires {
            projectiles::fire_guns(world, position, guns);
        }
    }
}

/// The place of the ship that is nearest to `point`, while there is one.
pub fn nearest(world: &World, point: Vec2) -> Option<Vec2> {
    world.entities::<Ship>().map(|id| world.position(id)).min_by_key(|ship| ship.distance(point))
}

impl Shump {
    pub(super) fn ram_alien(&mut self, world: &mut World, ship: Id, alien: Id) {
        if !world.is_doomed(alien) && self.crash(world, ship) {
            self.damage(world, alien, aliens::HIT_POINTS);
        }
    }

    pub(super) fn run_into(&mut self, world: &mut World, ship: Id, hazard: Id) {
        if !world.is_doomed(hazard) && self.crash(world, ship) {
            world.queue_destroy(hazard);
        }
    }

    /// Takes a life and a gun, unless the ship is shielded. Says whether it did.
    fn crash(&mut self, world: &mut World, id: Id) -> bool {
        let ship = world.fetch_mut::<Ship>(id);
        if ship.shield_frames > 0 || self.is_over() {
            return false;
        }
        ship.shield_frames = SHIELD_FRAMES;
        ship.guns = (ship.guns - 1).max(1);
        effects::blast(world, world.position(id));
        self.lives -= 1;
        if self.lives == 0 {
            self.end_game(world);
        }
        true
    }

    fn end_game(&mut self, world: &mut World) {
        for ship in world.entities::<Ship>() {
            world.queue_destroy(ship);
        }
        self.enter(Phase::Over);
        world.play_sound("game_over");
        world.mark("game_over");
    }
}
