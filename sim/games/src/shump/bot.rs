//! A player that tries each of the nine ways to steer, and takes the safest that nears its goal.

use super::*;

const HOME_ROW: i32 = 108;
/// It imagines holding a direction for this long, and then standing still.
const HOLD_FRAMES: i32 = 7;
const LOOK_AHEAD_FRAMES: [i32; 8] = [1, 3, 5, 7, 10, 13, 16, 20];

struct Threat {
    position: Vec2,
    velocity: Vec2,
    /// How near the middle of a ship may come, along each axis.
    reach: i32,
}

pub fn play(game: &Shump, world: &World, player: Player) -> PlayerInput {
    let Some((id, own)) = world.all::<Ship>().find(|(_, ship)| ship.player == player) else {
        return PlayerInput::new().hold_if(FIRE, game.phase_frames > 150);
    };
    let position = world.position(id);
    let (goal, threats) = (goal(world, position), threats(world, position));
    // It takes exact aim only just before it fires.
    let slack = if own.reload_frames <= 3 { 0 } else { 7 };
    let cost = |heading: Vec2| {
        let next = position + heading * ship::SPEED;
        // Moving costs a little, so that the ship does not tremble beside its goal.
        danger(&threats, position, heading)
            + next.distance(goal).max(slack)
            + heading.length() * fx!(0.7)
    };
    let headings = [0, -1, 1].into_iter().flat_map(|x| [0, -1, 1].map(|y| vec2(x, y)));
    let heading = headings.min_by_key(|&heading| cost(heading)).unwrap_or_default();
    PlayerInput::new()
        .hold(FIRE)
        .hold_if(LEFT, heading.x < 0)
        .hold_if(RIGHT, heading.x > 0)
        .hold_if(UP, heading.y < 0)
        .hold_if(DOWN, heading.y > 0)
}

/// A pickup that is low enough, or else the spot from which a bullet will meet the nearest alien.
fn goal(world: &World, ship: Vec2) -> Vec2 {
    let mut pickups = world.entities::<Pickup>().map(|id| world.position(id));
    let firing_spots = world.all::<Alien>().filter_map(|(id, alien)| {
        let position = world.position(id);
        let flight_frames = (ship.y - position.y) / projectiles::BULLET_SPEED;
        (flight_frames > 2).then(|| vec2(position.x + alien.velocity.x * flight_frames, HOME_ROW))
    });
    pickups
        .find(|pickup| pickup.y > 80)
        .or_else(|| firing_spots.min_by_key(|spot| (spot.x - ship.x).abs()))
        .unwrap_or(vec2(ship.x, HOME_ROW))
}

fn threats(world: &World, ship: Vec2) -> Vec<Threat> {
    let aliens = world.all::<Alien>().map(|(id, alien)| (id, alien.velocity, 11));
    let projectiles = world
        .all::<Projectile>()
        .filter(|&(id, _)| world.fetch::<Collider>(id).layer.intersects(SHOT | METEOR))
        .map(|(id, one)| (id, one.velocity, if world.has::<Meteor>(id) { 10 } else { 7 }));
    aliens
        .chain(projectiles)
        .map(|(id, velocity, reach)| Threat { position: world.position(id), velocity, reach })
        .filter(|threat| threat.position.is_within(ship, 56))
        .collect()
}

/// Greater the sooner and the more often that this heading meets a threat.
fn danger(threats: &[Threat], ship: Vec2, heading: Vec2) -> i32 {
    let mut danger = 0;
    for frames in LOOK_AHEAD_FRAMES {
        let ship = ship::AIRSPACE.clamp(ship + heading * (ship::SPEED * frames.min(HOLD_FRAMES)));
        for threat in threats {
            let gap = (threat.position + threat.velocity * frames - ship).abs();
            if gap.x < threat.reach && gap.y < threat.reach {
                danger += 1000 / frames;
            }
        }
    }
    danger
}
