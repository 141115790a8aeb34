//! The ruins in which the night is spent.

use super::*;

const SIZE: Tile = Tile::new(48, 36);
pub const MIDDLE: Vec2 = Vec2::ints(SIZE.x * 8, SIZE.y * 8);

/// Each block of 8×6 tiles has a broken wall or two, and no wall reaches the next block.
pub fn build(world: &mut World) {
    let mut map = Tilemap::new(SIZE.x, SIZE.y, 16).with_layer("ground").with_layer("things");
    for image in 0..4 {
        map.set_kind(TileKind::new(format!("floor{image}")).sprite("floor").image_index(image));
    }
    map.set_kind(TileKind::new("wall").sprite("wall").solid(WALL));
    map.set_kind(TileKind::new("brazier").sprite("brazier").solid(WALL));
    map.fill("things", "wall");
    world.clear();
    let rng = world.rng();
    for tile in Tile::area(Tile::new(1, 1), Tile::new(SIZE.x - 2, SIZE.y - 2)) {
        map.set("ground", tile, rng.pick(&["floor0", "floor0", "floor1", "floor2", "floor3"]));
        map.clear("things", tile);
    }
    for Tile { x, y } in Tile::area(Tile::new(0, 0), Tile::new(SIZE.x / 8 - 1, SIZE.y / 6 - 1)) {
        let corner = Tile::new(x * 8 + rng.range(2..4), y * 6 + 2);
        let (wide, tall) = (rng.range(0..4), rng.range(0..3));
        map.fill_area("things", corner, Tile::new(corner.x + wide, corner.y), "wall");
        map.fill_area("things", corner, Tile::new(corner.x, corner.y + tall), "wall");
        if (x + y) % 2 == 0 {
            map.set("things", corner, "brazier");
        }
    }
    world.camera_mut().bounds(map.bounds()).cut_to(MIDDLE);
    world.set_tilemap(map);
}

pub fn is_open(world: &World, position: Vec2) -> bool {
    world.tilemap().is_walkable(world.tilemap().tile_at(position))
}

/// The middle of the tile at `position`, if a body of a tile's size can stand there.
pub fn standing_room(world: &World, position: Vec2) -> Option<Vec2> {
    is_open(world, position).then(|| world.tilemap().center_of(world.tilemap().tile_at(position)))
}
