use ratchet_sim::{ErrorKind, Figure, Item, Scene, SceneOptions, Viewport, prelude::*};

/// Declares a game with a 100×100 canvas, and starts it.
macro_rules! game {
    ($info:expr, $start:expr $(, $draw:expr)?) => {{
        #[derive(Clone, Serialize, Deserialize)]
        struct Shown {}

        impl Game for Shown {
            fn info() -> GameInfo {
                let change: fn(GameInfo) -> GameInfo = $info;
                change(GameInfo::new("shown").canvas(100, 100))
            }

            fn start(world: &mut World, _: &Setup) -> Self {
                let start: fn(&mut World) = $start;
                start(world);
                Self {}
            }

            fn update(&mut self, _: &mut World, _: &Inputs) {}

            $(fn draw(&self, _: &World, draw: &mut Draw) {
                let paint: fn(&mut Draw) = $draw;
                paint(draw);
            })?
        }
        Simulation::<Shown>::new(&Setup::new()).unwrap()
    }};
}

fn xs(scene: &Scene) -> Vec<i32> {
    scene.items.iter().map(|item| item.position.x.to_int()).collect()
}

#[test]
fn what_is_out_of_view_or_hidden_is_left_out() {
    let simulation = game!(
        |info| info,
        |world| {
            world.spawn((Transform::at(1, 0), Look::rect(8, 8)));
            world.spawn((Transform::at(2, 0), Look::rect(8, 8).visible(false)));
            world.spawn((Transform::at(300, 0), Look::rect(8, 8)));
            // These three lie far off, and reach into view.
            world.spawn((Transform::at(-500, 0), Look::rect(501, 8)));
            world.spawn((Transform::at(400, 50).rotated(Angle::degrees(180)), Look::rect(350, 8)));
            world.spawn((Transform::at(-300, 0).scaled(40), Look::circle(8).centered()));
            world.emit(Particle::at(vec2(3, 3)));
            world.emit(Particle::at(vec2(3, 300)));
        },
        |draw| {
            draw.world().circle(vec2(900, 0), 5);
            draw.world().line(vec2(-900, 5), vec2(900, 5));
        }
    );
    assert_eq!(xs(&simulation.scene().unwrap()), [3, 1, -500, 400, -300, -900]);
}

fn shuffled(world: &mut World) {
    let ids = [(0, 30), (1, 10), (2, 20), (3, 10)]
        .map(|(x, y)| world.spawn((Transform::at(x, y), Look::rect(1, 1))));
    // This changes the order of the set, which must not show.
    world.remove::<ratchet_sim::Primitive>(ids[0]);
    world.add(ids[0], Look::rect(1, 1));
}

#[test]
fn entities_at_one_depth_go_by_id_or_by_y_and_then_id() {
    assert_eq!(xs(&game!(|info| info, shuffled).scene().unwrap()), [0, 1, 2, 3]);
    assert_eq!(xs(&game!(GameInfo::sort_by_y, shuffled).scene().unwrap()), [1, 3, 2, 0]);
}

#[test]
fn standing_looks_sort_by_their_feet_and_show_from_below_the_view() {
    let simulation = game!(GameInfo::sort_by_y, |world| {
        world.spawn((Transform::at(50, 300), Look::rect(10, 250).standing()));
        world.spawn((Transform::at(51, 80), Look::circle(4).standing()));
        world.spawn((Transform::at(52, 300), Look::rect(10, 20).standing()));
    });
    let boxes: Vec<_> = simulation.scene().unwrap().items.iter().map(Item::bounds).collect();
    assert_eq!(boxes, [Rect::at(47, 72, 8, 8), Rect::at(45, 50, 10, 250)]);
}

#[test]
fn the_canvas_covers_the_world_unless_it_is_given_a_depth() {
    let simulation = game!(
        |info| info,
        |world| _ = world.spawn((Transform::at(0, 0), Look::rect(1, 1))),
        |draw| {
            draw.canvas().text("score", vec2(1, 0));
            draw.world().text("label", vec2(2, 0));
            draw.canvas().text("sky", vec2(3, 0)).depth(-1);
        }
    );
    let scene = simulation.scene().unwrap();
    assert_eq!(xs(&scene), [3, 0, 2, 1]);
    assert!(scene.texts().eq(["sky", "label", "score"]));
}

fn filled(world: &mut World, side: i32) {
    let kind = TileKind::new("grass").color(Color::GREEN);
    let mut map = Tilemap::new(side, side, 10).with_kind(kind).with_layer("ground");
    map.fill("ground", "grass");
    world.set_tilemap(map);
}

#[test]
fn a_vast_map_gives_the_same_scene_as_a_small_one() {
    let small = game!(|info| info, |world| filled(world, 16)).scene().unwrap();
    let vast = game!(|info| info, |world| filled(world, 4096)).scene().unwrap();
    assert_eq!(small.items.len(), 12 * 12);
    assert_eq!(small.items, vast.items);
}

#[test]
fn another_viewport_decides_what_is_in_the_scene() {
    let simulation = game!(|info| info, |world| {
        world.spawn((Transform::at(50, 50), Look::rect(1, 1)));
        world.spawn((Transform::at(700, 50), Look::rect(1, 1)));
    });
    let mut scene = simulation.scene().unwrap();
    let elsewhere = Viewport::new(vec2(700, 50), 1, vec2(100, 100));
    simulation.scene_into(&SceneOptions::new().viewport(elsewhere), &mut scene).unwrap();
    assert_eq!((xs(&scene), scene.viewport), (vec![700], elsewhere));
}

#[test]
fn an_unknown_sprite_or_music_in_draw_is_an_error() {
    let sprite = game!(|info| info, |_| {}, |draw| _ = draw.canvas().sprite("hart", Vec2::ZERO));
    let music = game!(|info| info, |_| {}, |draw| draw.music("thme"));
    let looping = game!(|info| info, |_| {}, |draw| draw.loop_sound("hmu"));
    for (scene, name) in
        [(sprite.scene(), "hart"), (music.scene(), "thme"), (looping.scene(), "hmu")]
    {
        let error = scene.unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Asset);
        assert!(error.message().starts_with("drawing frame 0: "), "{error}");
        assert!(error.message().contains(name), "{error}");
    }
}

#[test]
fn a_shake_fades_and_ends_and_leaves_the_camera_where_it_was() {
    let mut simulation = game!(|info| info, |world| {
        world.camera_mut().shake(8, 4).shake(1, 60);
    });
    let reaches = [(); 6].map(|()| {
        simulation.step(&InputFrame::default()).unwrap();
        assert_eq!(simulation.world().camera().position(), vec2(50, 50));
        let offset = (simulation.viewport().center - vec2(50, 50)).abs();
        offset.x.max(offset.y).to_int()
    });
    assert_eq!(reaches, [8, 6, 4, 2, 0, 0]);
}

#[test]
fn frame_zero_already_shows_the_followed_entity() {
    let simulation = game!(|info| info, |world| {
        let hero = world.spawn((Transform::at(900, 40),));
        world.camera_mut().follow(hero).ease(fx!(0.1));
    });
    assert_eq!(simulation.scene().unwrap().viewport.center, vec2(900, 40));
}

#[test]
fn picking_goes_by_the_turned_look_front_first_and_then_by_collider() {
    let simulation = game!(|info| info, |world| {
        world.spawn((Transform::at(50, 50), Collider::rect(10, 10)));
        world.spawn((Transform::at(50, 50), Look::circle(5).centered().depth(1)));
        let upright = Transform::at(50, 50).rotated(Angle::degrees(90));
        world.create_object(upright, Look::rect(40, 2).centered(), Collider::rect(2, 2));
    });
    let ids: Vec<Id> = simulation.world().entities::<Transform>().collect();
    assert_eq!(simulation.entities_at(vec2(50, 50)), [ids[1], ids[2], ids[0]]);
    assert_eq!(simulation.entities_at(vec2(50, 65)), [ids[2]]);
    assert_eq!(simulation.entities_at(vec2(54, 54)), [ids[0]]);
    assert_eq!(simulation.entities_at(vec2(65, 50)), []);
    assert_eq!(simulation.scene().unwrap().bounds_of(ids[2]), Some(Rect::at(49, 30, 2, 40)));
}

#[test]
fn the_overlay_outlines_colliders_in_view_and_the_rim_of_solid_tiles() {
    let simulation = game!(|info| info, |world| {
        world.spawn((Transform::at(20, 30), Collider::rect(8, 4).offset(vec2(1, 0))));
        world.spawn((Transform::at(900, 30), Collider::rect(8, 4)));
        let wall = TileKind::new("wall").solid(Layers::ALL);
        let mut map = Tilemap::new(4, 4, 10).with_kind(wall).with_layer("ground");
        map.fill_area("ground", Tile::new(1, 1), Tile::new(2, 1), "wall");
        world.set_tilemap(map);
    });
    let mut scene = simulation.scene().unwrap();
    assert_eq!(scene.items, []);
    simulation.scene_into(&SceneOptions::new().debug(true), &mut scene).unwrap();
    let solid = scene.items.iter().filter(|item| item.color.a == 255);
    let (outlines, rims): (Vec<&Item>, _) =
        solid.partition(|item| matches!(item.figure, Figure::Polygon { .. }));
    assert!(outlines.iter().map(|item| item.bounds()).eq([Rect::at(17, 28, 8, 4)]));
    assert_eq!(rims.len(), 6);
    assert!(scene.items.len() > 7, "the grid is missing");
}

#[test]
fn the_overlay_follows_the_shapes_of_tiles() {
    let simulation = game!(|info| info, |world| {
        let ramp = [vec2(0, 10), vec2(10, 0), vec2(10, 10)];
        let mut map = Tilemap::new(4, 1, 10)
            .with_layer(TileLayer::new("ground").solid(Layers::ALL))
            .with_kind(TileKind::new("wall"))
            .with_kind(TileKind::new("ramp").shape_polygon(&ramp).unwrap())
            .with_kind(TileKind::new("stair").one_way().shape_polygon(&ramp).unwrap());
        for (x, kind) in [(0, "wall"), (1, "ramp"), (3, "stair")] {
            map.set("ground", Tile::new(x, 0), kind);
        }
        map.flip_x("ground", Tile::new(1, 0));
        world.set_tilemap(map);
    });
    let mut scene = simulation.scene().unwrap();
    simulation.scene_into(&SceneOptions::new().debug(true), &mut scene).unwrap();
    let rims = scene.items.iter().filter(|item| item.color.a == 255).map(|item| {
        let Figure::Line { to, .. } = item.figure else { panic!("{item:?} is not a line") };
        format!("{}{}", item.position, item.position + to)
    });
    let of_wall = ["(0, 0)(10, 0)", "(0, 10)(10, 10)", "(0, 0)(0, 10)"];
    let of_ramps = ["(10, 0)(20, 10)", "(10, 10)(20, 10)", "(30, 10)(40, 0)"];
    assert_eq!(rims.collect::<Vec<_>>(), [of_wall, of_ramps].concat());
}
