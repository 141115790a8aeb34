//! Random bodies, small worlds, and a game that writes down its handlers' calls.

use ratchet_sim::prelude::*;

pub const A: Layers = Layers::bit(0);
pub const B: Layers = Layers::bit(1);
pub const C: Layers = Layers::bit(2);

pub fn put(world: &mut World, x: impl Into<Fx>, y: impl Into<Fx>, collider: Collider) -> Id {
    world.spawn((Transform::at(x, y), collider))
}

/// A box by its top left corner.
pub fn block(world: &mut World, x: i32, y: i32, width: i32, height: i32) -> Id {
    let center = Rect::ints(x, y, width, height).center();
    put(world, center.x, center.y, Collider::rect(width, height).layer(A))
}

pub fn corners(points: &[(i32, i32)]) -> Vec<Vec2> {
    points.iter().map(|&(x, y)| vec2(x, y)).collect()
}

pub fn polygon(points: &[(i32, i32)]) -> Collider {
    Collider::polygon(&corners(points)).unwrap()
}

pub fn diamond() -> Collider {
    polygon(&[(0, -4), (2, 0), (0, 4), (-2, 0)])
}

pub fn bodies() -> [Collider; 5] {
    let bevelled = polygon(&[(-4, -4), (4, -4), (4, 2), (2, 4), (-2, 4), (-4, 2)]);
    let triangle = polygon(&[(-4, -4), (0, -4), (0, 4)]);
    [Collider::rect(8, 8), Collider::circle(4), bevelled, diamond(), triangle]
}

pub fn world_with_cells(pixels: i32) -> World {
    World::with_info(&GameInfo::new("cells").cell_size(pixels)).unwrap()
}

/// A world of tiles: `#` is solid on layer A, `-` is one-way on layer A, and `~` is solid on B.
pub fn tiled(tile_size: i32, rows: &[&str]) -> World {
    let mut map = Tilemap::new(rows[0].len() as _, rows.len() as _, tile_size as _)
        .with_kind(TileKind::new("#").solid(A))
        .with_kind(TileKind::new("-").solid(A).one_way())
        .with_kind(TileKind::new("~").solid(B))
        .with_layer("level");
    for (y, row) in (0..).zip(rows) {
        for (x, kind) in (0..).zip(row.chars()).filter(|&(_, kind)| kind != '.') {
            map.set("level", Tile::new(x, y), &kind.to_string());
        }
    }
    let mut world = World::new();
    world.set_tilemap(map);
    world
}

pub fn between(rng: &mut Rng, low: i32, high: i32) -> Fx {
    rng.range(Fx::from(low)..=Fx::from(high))
}

pub fn point_within(rng: &mut Rng, reach: i32) -> Vec2 {
    vec2(between(rng, -reach, reach), between(rng, -reach, reach))
}

#[track_caller]
pub fn assert_near(found: Vec2, expected: Vec2) {
    assert!(found.is_within(expected, fx!(0.001)), "{found} is not {expected}");
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Upright,
    Turned,
    Circle,
    Ellipse,
    Polygon,
}

pub const KINDS: [Kind; 5] =
    [Kind::Upright, Kind::Turned, Kind::Circle, Kind::Ellipse, Kind::Polygon];

/// A random collider, with what an oracle needs to build it for itself.
#[derive(Clone, Debug)]
pub struct Sample {
    pub kind: Kind,
    pub size: Vec2,
    pub corners: Vec<Vec2>,
    pub offset: Vec2,
    pub transform: Transform,
}

impl Sample {
    pub fn new(rng: &mut Rng, kind: Kind, position: Vec2, largest: i32) -> Self {
        let mut size = vec2(between(rng, 1, largest), between(rng, 1, largest));
        let mut factor = || between(rng, 2, 6) / rng.pick(&[4, 4, -4]);
        let mut scale = vec2(factor(), factor());
        if kind == Kind::Circle {
            (size.y, scale.y) = (size.x, -scale.x);
        }
        let rotation = match kind {
            Kind::Upright => Angle::turns(rng.range(0..4), 4),
            _ => rng.angle(),
        };
        let count = rng.range(3..9);
        let mut corner = |index| {
            Vec2::from_angle(Angle::turns(index * 8 + rng.range(0..4), count * 8)) * size / 2
        };
        let corners = (0..count).map(&mut corner).collect();
        let offset = if rng.chance(Fx::HALF) { point_within(rng, 3) } else { Vec2::ZERO };
        let mut transform = Transform::from(position).rotated(rotation);
        transform.scale = scale;
        Self { kind, size, corners, offset, transform }
    }

    pub fn any(rng: &mut Rng, position: Vec2, largest: i32) -> Self {
        // Ellipses are rare, since they are slow in a debug build.
        let kinds = [Kind::Upright, Kind::Turned, Kind::Circle, Kind::Polygon];
        let kind = if rng.chance(fx!(0.05)) { Kind::Ellipse } else { rng.pick(&kinds) };
        Self::new(rng, kind, position, largest)
    }

    pub fn collider(&self) -> Collider {
        let collider = match self.kind {
            Kind::Upright | Kind::Turned => Collider::rect(self.size.x, self.size.y),
            Kind::Circle | Kind::Ellipse => Collider::ellipse(self.size.x, self.size.y),
            Kind::Polygon => Collider::polygon(&self.corners).unwrap(),
        };
        collider.offset(self.offset)
    }

    pub fn spawn(&self, world: &mut World) -> Id {
        world.spawn((self.transform, self.collider()))
    }
}

/// The handlers of a [`Log`], in the order that it registers them.
pub const KEYS: [(Layers, Layers); 4] = [(A, B), (A, A), (B, A), (C, B)];

/// `CELL` is its cell size, or 0 for none.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Log<const CELL: i32 = 0> {
    pub calls: Vec<(u8, Id, Id)>,
}

impl<const CELL: i32> Game for Log<CELL> {
    fn info() -> GameInfo {
        let info = GameInfo::new("log").world_size(128, 128);
        if CELL == 0 { info } else { info.cell_size(CELL) }
    }

    fn rules(rules: &mut Rules<Self>) {
        rules.component::<Drift>("drift");
        rules.on_collision(KEYS[0].0, KEYS[0].1, |log, _, a, b| log.calls.push((0, a, b)));
        rules.on_collision(KEYS[1].0, KEYS[1].1, |log, _, a, b| log.calls.push((1, a, b)));
        rules.on_collision(KEYS[2].0, KEYS[2].1, |log, _, a, b| log.calls.push((2, a, b)));
        rules.on_collision(KEYS[3].0, KEYS[3].1, |log, _, a, b| log.calls.push((3, a, b)));
    }

    fn start(_: &mut World, _: &Setup) -> Self {
        Self::default()
    }

    fn update(&mut self, _: &mut World, _: &Inputs) {
        self.calls.clear();
    }
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Drift(pub Vec2);

/// A simulation whose world `build` has filled.
pub fn logged<T>(build: impl FnOnce(&mut World) -> T) -> (Simulation<Log>, T) {
    let mut simulation = Simulation::<Log>::new(&Setup::new()).unwrap();
    let built = simulation.edit(|_, world| build(world));
    (simulation, built)
}

pub fn step<const CELL: i32>(simulation: &mut Simulation<Log<CELL>>) -> Vec<(u8, Id, Id)> {
    simulation.step(&InputFrame::default()).unwrap();
    simulation.game().calls.clone()
}
