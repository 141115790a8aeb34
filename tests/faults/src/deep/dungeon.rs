//! Two games of walking through mazes.

use super::*;

const WALL: Layers = Layers::bit(0);
const TILE_PIXELS: i32 = 16;

#[derive(Clone, Serialize, Deserialize)]
struct Hero;

/// `#` is a wall, `%` only looks like one, `D` is a door, and `@` is the hero.
fn load(world: &mut World, plan: &[&'static str]) {
    let stone = |name| TileKind::new(name).color(Color::GRAY);
    let mut map = Tilemap::new(plan[0].len() as i32, plan.len() as i32, TILE_PIXELS)
        .with_layer("ground")
        .with_kind(stone("#").solid(WALL))
        .with_kind(stone("%"))
        .with_kind(TileKind::new("D").color(Color::ORANGE).solid(WALL));
    for kind in ["k", "$", ">"] {
        map.set_kind(TileKind::new(kind).color(Color::YELLOW));
    }
    world.clear();
    for (tile, letter) in plan_tiles(plan).filter(|it| it.1 != ' ') {
        if letter == '@' {
            let body = Collider::rect(10, 10).mask(WALL);
            world.spawn((
                Hero,
                Transform::from(map.center_of(tile)),
                body,
                Look::rect(10, 10).centered(),
            ));
        } else {
            map.set("ground", tile, &letter.to_string());
        }
    }
    world.set_tilemap(map);
}

fn hero_tile(world: &World) -> Tile {
    world.tilemap().tile_at(world.position(world.entities::<Hero>().next().expect("a hero")))
}

/// Moves the hero, and gives the tile that it then stands on.
fn walk(world: &mut World, heading: Vec2) -> Tile {
    for hero in world.entities::<Hero>() {
        world.move_and_slide(hero, Motion::slide(heading * 2));
    }
    hero_tile(world)
}

/// The key lies at one end of a maze and the door at the other. The treasure behind it panics.
#[derive(Clone, Serialize, Deserialize)]
pub struct KeyAndDoor {
    has_key: bool,
    age_frames: u32,
}

const VAULT: [&str; 11] = [
    "###############################",
    "#k  #     #   #     #   #     #",
    "### # ### # # # ### # # # ### #",
    "#   # #   # # #   #   # #   # #",
    "# ### # ### # ### ##### ### # #",
    "#     #   # #  @  #   #     # #",
    "######### # ####### # ####### #",
    "#       # # #       #         #",
    "# ##### # # # #################",
    "#     #     #           D    $#",
    "###############################",
];

impl Game for KeyAndDoor {
    fn info() -> GameInfo {
        GameInfo::new("key-and-door").actions(&ARROWS)
    }

    fn rules(rules: &mut Rules<Self>) {
        rules.component::<Hero>("hero");
    }

    fn start(world: &mut World, _: &Setup) -> Self {
        load(world, &VAULT);
        Self { has_key: false, age_frames: 0 }
    }

    fn update(&mut self, world: &mut World, input: &Inputs) {
        self.age_frames += 1;
        let tile = walk(world, input.direction(LEFT, RIGHT, UP, DOWN));
        let (map, ahead) = (world.tilemap_mut(), tile + Tile::new(1, 0));
        if map.is("ground", tile, "k") {
            map.clear("ground", tile);
            self.has_key = true;
            return world.mark("key");
        }
        if self.has_key && map.is("ground", ahead, "D") {
            map.clear("ground", ahead);
        }
        assert!(!map.is("ground", tile, "$"), "the treasure has no price");
    }
}

/// Four mazes, walked with the stick. The outer wall of the last has a hole.
#[derive(Clone, Serialize, Deserialize)]
pub struct LeakyWall {
    level: usize,
}

const LEVELS: [[&str; 7]; 4] = [
    [
        "###################",
        "#@  #     #   #  >#",
        "### # ### # # # ###",
        "#   # #   # # #   #",
        "# ### # ### # ### #",
        "#     #     #     #",
        "###################",
    ],
    [
        "###################",
        "#>    #       #   #",
        "##### # ##### # # #",
        "#     # #   #   # #",
        "# ##### # # ##### #",
        "#         #    @  #",
        "###################",
    ],
    [
        "###################",
        "#   #   #        >#",
        "# # # # # #########",
        "# # # # #         #",
        "# # # # ######### #",
        "#@#   #           #",
        "###################",
    ],
    [
        "###################",
        "#     #     #    @#",
        "# ### # ### # #####",
        "# #>  #   # #     #",
        "# ####### # ##### #",
        "#         #       #",
        "####%##############",
    ],
];

impl Game for LeakyWall {
    fn info() -> GameInfo {
        GameInfo::new("leaky-wall")
    }

    fn rules(rules: &mut Rules<Self>) {
        rules.component::<Hero>("hero");
    }

    fn start(world: &mut World, _: &Setup) -> Self {
        load(world, &LEVELS[0]);
        Self { level: 0 }
    }

    fn update(&mut self, world: &mut World, input: &Inputs) {
        let tile = walk(world, input.stick());
        if world.tilemap().is("ground", tile, ">") && self.level + 1 < LEVELS.len() {
            self.level += 1;
            load(world, &LEVELS[self.level]);
        }
    }

    fn check(&self, world: &World) -> Result<(), String> {
        match world.tilemap().contains(hero_tile(world)) {
            true => Ok(()),
            false => Err(format!("the hero has left level {}", self.level + 1)),
        }
    }
}
