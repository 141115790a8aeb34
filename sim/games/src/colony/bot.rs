//! A player that works through a round of chores with the mouse, one every second.

use super::*;
use terrain::{HOME, POND};

const CHORE_FRAMES: u32 = 60;
const CHORES_PER_ROUND: u32 = 20;
/// Any point of the canvas that the HUD leaves free.
const OVER_THE_MAP: Vec2 = Vec2::ints(320, 180);

enum Chore {
    Drag(Tool, Tile, Tile),
    Order(Tile),
}

pub fn play(world: &World) -> PlayerInput {
    let (number, frame) = (world.frame() / CHORE_FRAMES, world.frame() % CHORE_FRAMES);
    let at = |position| PlayerInput::new().with_pointer(position).with_screen(OVER_THE_MAP);
    let center = |tile| world.tilemap().center_of(tile);
    match chore(world, number) {
        Some(Chore::Drag(tool, _, _)) if frame < 10 => {
            PlayerInput::new().with_screen(hud::button(tool).center()).hold_if(USE, frame == 5)
        }
        Some(Chore::Drag(_, from, to)) => {
            let progress = ((Fx::from(frame) - 20) / 20).clamp(0, 1);
            at(center(from).lerp(center(to), progress)).hold_if(USE, (15..45).contains(&frame))
        }
        Some(Chore::Order(goal)) => at(center(goal)).hold_if(ORDER, frame == 5),
        None => PlayerInput::new(),
    }
}

/// Each round clears a plot, builds a hut with a door on it, and lays a road to the door.
fn chore(world: &World, number: u32) -> Option<Chore> {
    let round = number / CHORES_PER_ROUND;
    let around_home = Vec2::from_angle(Angle::degrees(Fx::from(round) * 137 + 140));
    let offset = around_home * (8 + Fx::from(round) * 2 / 3).min(26);
    let plot = HOME + Tile::new(offset.x.to_int(), offset.y.to_int());
    let box_round = |tool, middle: Tile, reach: i32| {
        let corner = Tile::new(reach, reach * 2 / 3);
        Chore::Drag(tool, middle - corner, middle + corner)
    };
    // A large colony is kept busy with the whole map.
    let large = world.count::<Colonist>() > 100;
    let (gathering_reach, selecting_reach) = if large { (terrain::WIDTH, 24) } else { (5, 9) };
    let door = plot + Tile::new(0, 1);
    Some(match number % CHORES_PER_ROUND {
        0 => box_round(Tool::Gather, plot, 3),
        1 => box_round(Tool::Gather, plot, gathering_reach),
        8 => box_round(Tool::Wall, plot, 2),
        9 => Chore::Drag(Tool::Remove, door, door),
        11 => Chore::Drag(Tool::Road, door + Tile::new(0, 1), HOME + Tile::new(2, 2)),
        14 => box_round(Tool::Select, HOME, selecting_reach),
        15 => Chore::Order(POND),
        16 => Chore::Order(plot),
        18 => Chore::Drag(Tool::Select, POND, POND),
        _ => return None,
    })
}
