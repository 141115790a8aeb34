//! The map: its kinds of tile, and how a seed becomes a landscape.

use super::*;

pub const WIDTH: i32 = 80;
pub const HEIGHT: i32 = 60;
pub const TILE_SIZE: i32 = 32;
/// The middle of the stockpile, which is three tiles square.
pub const HOME: Tile = Tile::new(WIDTH / 2, HEIGHT / 2);
/// The middle of a pond that every map has.
pub const POND: Tile = Tile::new(HOME.x + 9, HOME.y - 5);
const CLEARING_RADIUS: i32 = 4;

pub const GROUND: &str = "ground";
pub const DECOR: &str = "decor";
pub const OBJECTS: &str = "objects";

pub fn generate(rng: &mut Rng) -> Tilemap {
    let kind = |name| TileKind::new(name).sprite(name);
    let mut map = Tilemap::new(WIDTH, HEIGHT, TILE_SIZE)
        .with_layer(TileLayer::new(GROUND).depth(-5))
        .with_layer(TileLayer::new(DECOR).depth(-4))
        .with_layer(TileLayer::new(OBJECTS).depth(-3))
        .with_kind(kind("road").cost(1))
        .with_kind(kind("stockpile").cost(1))
        .with_kind(kind("grass").cost(2))
        .with_kind(kind("mud").cost(5))
        .with_kind(kind("water").blocked())
        .with_kind(kind("wall").blocked())
        .with_kind(kind("tree").blocked())
        .with_kind(kind("rock").blocked())
        .with_kind(kind("flowers"))
        .with_kind(kind("tuft"))
        .with_kind(kind("bank"))
        .with_kind(kind("verge"));
    shape_land(&mut map, rng);

    let near = |x, y| HOME + Tile::new(x, y);
    let crossroads =
        Tile::area(near(-14, 2), near(14, 2)).chain(Tile::area(near(2, -9), near(2, 9)));
    for tile in crossroads.chain(Tile::area(near(-1, -1), near(1, 1))) {
        pave(&mut map, tile);
    }
    map.fill_area(GROUND, near(-1, -1), near(1, 1), "stockpile");
    let ruin = Tile::area(near(-6, -4), near(-3, -4)).chain(Tile::area(near(-6, -3), near(-6, -2)));
    for tile in ruin {
        map.set(GROUND, tile, "grass");
        map.set(OBJECTS, tile, "wall");
    }
    soften_edges(&mut map);
    map
}

fn soften_edges(map: &mut Tilemap) {
    for (lower, upper, edge) in [("water", "mud", "bank"), ("mud", "grass", "verge")] {
        for tile in map.tiles_of(GROUND, lower) {
            if map.is(GROUND, tile + Tile::new(0, -1), upper) {
                map.set(DECOR, tile, edge);
            }
        }
    }
}

/// Low land is water and then mud, high land is rocky, and damp land is forest.
fn shape_land(map: &mut Tilemap, rng: &mut Rng) {
    let (hills, bumps, damp) = (Noise::new(rng, 11), Noise::new(rng, 4), Noise::new(rng, 7));
    for tile in map.tiles() {
        let away = |from: Tile| vec2(tile.x - from.x, tile.y - from.y).length();
        let wildness = ((away(HOME) - CLEARING_RADIUS) / 3).clamp(0, 1);
        let height = Fx::HALF.lerp(hills.at(tile).lerp(bumps.at(tile), fx!(0.25)), wildness);
        let height = height.min(away(POND) / 11 + bumps.at(tile) / 16);
        if height < fx!(0.33) {
            map.set(GROUND, tile, if height < fx!(0.26) { "water" } else { "mud" });
            continue;
        }
        map.set(GROUND, tile, "grass");
        if rng.chance(wildness * (height * 2 - fx!(1.1)).clamp(fx!(0.03), fx!(0.25))) {
            map.set(OBJECTS, tile, "rock");
        } else if rng.chance(wildness * (damp.at(tile) * 2 - fx!(0.9)).clamp(fx!(0.08), fx!(0.5))) {
            map.set(OBJECTS, tile, "tree");
        } else if rng.chance(fx!(0.12)) {
            map.set(DECOR, tile, rng.pick(&["flowers", "tuft", "tuft"]));
        }
    }
}

pub fn pave(map: &mut Tilemap, tile: Tile) {
    map.set(GROUND, tile, "road");
    map.clear(DECOR, tile);
    map.clear(OBJECTS, tile);
}

/// What taking away the thing on a tile gives.
pub fn harvest(map: &Tilemap, tile: Tile) -> Option<Load> {
    match map.get(OBJECTS, tile)?.name() {
        "tree" => Some(Load { material: Material::Wood, amount: 3 }),
        "rock" => Some(Load { material: Material::Stone, amount: 3 }),
        _ => Some(Structure::Wall.cost()),
    }
}

pub fn nearest_stockpile_tile(from: Tile) -> Tile {
    HOME + Tile::new((from.x - HOME.x).signum(), (from.y - HOME.y).signum())
}

/// The tiles that can be reached from `middle`, in ever wider squares round it.
pub fn spots_around(map: &Tilemap, middle: Tile) -> impl Iterator<Item = Tile> {
    let widest = if map.is_walkable(middle) { WIDTH } else { 0 };
    let square = move |reach| {
        let (first, last) = (middle - Tile::new(reach, reach), middle + Tile::new(reach, reach));
        Tile::area(first, last).filter(move |&tile| is_on_edge(tile, first, last))
    };
    (0..widest).flat_map(square).filter(move |&tile| map.is_reachable(middle, tile))
}

/// Whether a tile of the box with these corners lies along one of its sides.
pub fn is_on_edge(tile: Tile, corner: Tile, opposite: Tile) -> bool {
    tile.x == corner.x || tile.x == opposite.x || tile.y == corner.y || tile.y == opposite.y
}

/// Smooth noise from 0 to 1: random values on a coarse grid, blended between.
struct Noise {
    values: BTreeMap<Tile, Fx>,
    spacing: i32,
}

impl Noise {
    fn new(rng: &mut Rng, spacing: i32) -> Self {
        let grid =
            Tile::area(Tile::new(0, 0), Tile::new(WIDTH / spacing + 1, HEIGHT / spacing + 1));
        Self { values: grid.map(|point| (point, rng.range(Fx::ZERO..Fx::ONE))).collect(), spacing }
    }

    fn at(&self, tile: Tile) -> Fx {
        let blend = |place: i32| Fx::ratio(place % self.spacing, self.spacing);
        let corner = Tile::new(tile.x / self.spacing, tile.y / self.spacing);
        let value = |x, y| self.values[&(corner + Tile::new(x, y))];
        let row = |y| value(0, y).lerp(value(1, y), blend(tile.x));
        row(0).lerp(row(1), blend(tile.y))
    }
}
