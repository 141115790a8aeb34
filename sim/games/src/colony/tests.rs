use super::orders::Answer;
use super::terrain::{GROUND, HOME, OBJECTS, POND};
use super::*;

type Run = Simulation<Colony>;

fn near(x: i32, y: i32) -> Tile {
    HOME + Tile::new(x, y)
}

/// A colony with nothing but grass, the stockpile and a pond of one tile.
fn meadow(colonists: i32) -> Run {
    let mut run = Run::new(&Setup::new().set("colonists", colonists)).unwrap();
    run.edit(|_, world| {
        let map = world.tilemap_mut();
        map.tiles().for_each(|tile| _ = map.clear(OBJECTS, tile));
        map.fill(GROUND, "grass");
        map.fill_area(GROUND, near(-1, -1), near(1, 1), "stockpile");
        map.set(GROUND, POND, "water");
    });
    run
}

fn step(run: &mut Run, input: PlayerInput) {
    run.step(&input.into()).unwrap();
    run.check().unwrap();
}

fn point_at(run: &Run, tile: Tile) -> PlayerInput {
    let position = run.world().tilemap().center_of(tile);
    PlayerInput::new().with_pointer(position).with_screen(vec2(320, 180))
}

fn drag(run: &mut Run, tool: Tool, from: Tile, to: Tile) {
    step(run, PlayerInput::new().with_screen(hud::button(tool).center()).hold(USE));
    step(run, PlayerInput::new());
    step(run, point_at(run, from).hold(USE));
    step(run, point_at(run, to));
}

fn order(run: &mut Run, goal: Tile) {
    step(run, point_at(run, goal).hold(ORDER));
    step(run, PlayerInput::new());
}

fn select_all(run: &mut Run) {
    drag(run, Tool::Select, near(-9, -9), near(9, 9));
}

fn tiles(run: &Run) -> Vec<Tile> {
    run.world().all::<Walker>().map(|(_, walker)| walker.tile()).collect()
}

#[track_caller]
fn wait_until(run: &mut Run, mut done: impl FnMut(&Run) -> bool) {
    for _ in 0..3000 {
        if done(run) {
            return;
        }
        step(run, PlayerInput::new());
    }
    panic!("still waiting at frame {}", run.frame());
}

fn all_is_done(run: &Run) -> bool {
    run.game().jobs.is_empty() && run.world().all::<Colonist>().all(|(_, one)| one.is_free())
}

#[test]
fn every_seed_gives_its_own_map_with_every_kind_of_tile() {
    let mut forests = Vec::new();
    for seed in 0..20 {
        let map = terrain::generate(&mut Rng::new(seed));
        for (layer, kinds) in
            [(GROUND, &["grass", "road", "mud", "water"][..]), (OBJECTS, &["wall", "tree", "rock"])]
        {
            for kind in kinds {
                assert!(map.tiles_of(layer, kind).count() >= 5, "seed {seed} lacks {kind}");
            }
        }
        let forest: Vec<Tile> = map.tiles_of(OBJECTS, "tree").collect();
        assert!(!forests.contains(&forest));
        forests.push(forest);
    }
}

#[test]
fn a_click_selects_one_colonist_and_a_drag_selects_many() {
    let mut run = meadow(8);
    select_all(&mut run);
    assert_eq!(run.world().count::<Selected>(), 8);
    let third = tiles(&run)[2];
    drag(&mut run, Tool::Select, third, third);
    let selected =
        run.world().entities::<Selected>().map(|id| run.world().fetch::<Walker>(id).tile());
    assert_eq!(selected.collect::<Vec<_>>(), [third]);
    drag(&mut run, Tool::Select, POND, POND);
    assert_eq!(run.world().count::<Selected>(), 0);
}

#[test]
fn a_group_that_is_ordered_somewhere_spreads_out_there() {
    let mut run = meadow(5);
    select_all(&mut run);
    order(&mut run, near(12, 6));
    wait_until(&mut run, all_is_done);
    let places: std::collections::BTreeSet<Tile> = tiles(&run).into_iter().collect();
    assert_eq!(places.len(), 5);
    assert!(places.iter().all(|tile| tile.steps_to(near(12, 6), Moves::Eight) <= 1));
}

#[test]
fn an_order_to_an_unreachable_tile_is_refused_on_the_screen() {
    let mut run = meadow(2);
    run.edit(|_, world| {
        world.tilemap_mut().fill_area(OBJECTS, near(5, 5), near(7, 7), "wall");
        world.tilemap_mut().clear(OBJECTS, near(6, 6));
    });
    select_all(&mut run);
    let before = tiles(&run);
    for goal in [POND, near(6, 6), Tile::new(-3, 900)] {
        order(&mut run, goal);
        assert!(run.game().notice.as_ref().is_some_and(|n| n.answer == Answer::Unreachable(2)));
        assert!(run.scene().unwrap().texts().any(|text| text == "2 colonists have no way there"));
        wait_until(&mut run, |run| run.game().notice.is_none());
        assert_eq!(tiles(&run), before);
    }
}

#[test]
fn a_colonist_goes_out_of_its_way_to_use_a_road() {
    let mut run = meadow(1);
    let start = tiles(&run)[0];
    let along = |x, y| start + Tile::new(x, y);
    run.edit(|_, world| {
        world.tilemap_mut().fill_area(GROUND, along(0, -2), along(-16, -2), "road")
    });
    select_all(&mut run);
    order(&mut run, along(-16, 0));
    wait_until(&mut run, |run| tiles(run) == [along(-8, -2)]);
    wait_until(&mut run, |run| tiles(run) == [along(-16, 0)]);
}

#[test]
fn a_colonist_finds_a_new_way_when_a_wall_goes_up_in_its_path() {
    let mut run = meadow(1);
    select_all(&mut run);
    order(&mut run, near(-14, -2));
    run.edit(|_, world| world.tilemap_mut().fill_area(OBJECTS, near(-8, -7), near(-8, 3), "wall"));
    wait_until(&mut run, |run| tiles(run) == [near(-14, -2)]);
}

#[test]
fn marked_trees_and_rocks_end_up_in_the_stockpile() {
    let mut run = meadow(3);
    // The middle tree can be reached only once another is down.
    run.edit(|_, world| {
        world.tilemap_mut().fill_area(OBJECTS, near(4, -1), near(6, 1), "tree");
        world.tilemap_mut().set(OBJECTS, near(7, 0), "rock");
    });
    drag(&mut run, Tool::Gather, near(7, 3), near(3, -3));
    wait_until(&mut run, all_is_done);
    assert_eq!(run.game().stock, Stock { wood: 10 + 9 * 3, stone: 10 + 3 });
    assert_eq!(run.world().tilemap().count(OBJECTS), 0);
}

#[test]
fn jobs_are_done_in_the_order_given() {
    let mut run = meadow(1);
    let sites = [near(5, 0), near(-4, 3), near(3, -4), near(-3, 0), near(0, 4)];
    sites.into_iter().for_each(|site| drag(&mut run, Tool::Road, site, site));
    for (done, site) in (1..).zip(sites) {
        wait_until(&mut run, |run| run.game().jobs_done == done);
        assert!(run.world().tilemap().is(GROUND, site, "road"), "job {done}");
    }
}

#[test]
fn only_one_of_many_idle_colonists_takes_a_job() {
    let mut run = meadow(8);
    drag(&mut run, Tool::Road, near(6, 0), near(6, 0));
    let busy = |run: &Run| run.world().all::<Colonist>().filter(|(_, one)| !one.is_free()).count();
    wait_until(&mut run, |run| busy(run) != 1);
    assert_eq!((busy(&run), run.game().jobs_done), (0, 1));
}

#[test]
fn walls_and_roads_are_built_for_as_long_as_the_stock_lasts() {
    let mut run = meadow(8);
    drag(&mut run, Tool::Wall, near(-3, 2), near(3, 2));
    drag(&mut run, Tool::Road, POND, POND + Tile::new(-2, 1));
    wait_until(&mut run, |run| run.game().jobs.len() == 2);
    let map = run.world().tilemap();
    assert_eq!((map.count(OBJECTS), map.tiles_of(GROUND, "road").count()), (5, 4));
    assert!(map.is_walkable(POND), "a road bridges water");
    assert_eq!(run.game().stock, Stock { wood: 0, stone: 6 });
}

#[test]
fn cancelling_a_plan_at_any_stage_gives_its_materials_back() {
    for frames in [0, 60, 150] {
        let mut run = meadow(2);
        drag(&mut run, Tool::Wall, near(9, 0), near(9, 1));
        (0..frames).for_each(|_| step(&mut run, PlayerInput::new()));
        drag(&mut run, Tool::Remove, near(9, 0), near(9, 1));
        wait_until(&mut run, all_is_done);
        assert_eq!((run.game().stock, run.game().jobs_done), (Stock::AT_START, 0));
    }
}

#[test]
fn a_colonist_who_is_walled_in_can_take_a_wall_down() {
    let mut run = meadow(1);
    let cell = tiles(&run)[0];
    run.edit(|_, world| {
        cell.neighbors(Moves::Four)
            .for_each(|side| _ = world.tilemap_mut().set(OBJECTS, side, "wall"));
    });
    let door = cell + Tile::new(-1, 0);
    drag(&mut run, Tool::Remove, door, door);
    wait_until(&mut run, all_is_done);
    assert_eq!(run.game().stock.wood, 12);
}

#[test]
fn a_click_on_the_menu_does_not_reach_the_map() {
    let mut run = meadow(1);
    let on_menu = point_at(&run, near(5, 5)).with_screen(hud::button(Tool::Wall).center());
    step(&mut run, on_menu.hold(USE));
    step(&mut run, on_menu);
    assert!(run.game().tool == Tool::Wall && run.game().jobs.is_empty());
}

#[test]
fn the_invariants_notice_two_colonists_on_one_job() {
    let mut run = meadow(2);
    drag(&mut run, Tool::Road, near(6, 0), near(6, 0));
    run.edit(|_, world| {
        world.each::<&mut Colonist>(|_, one, _| one.activity = Activity::Approaching(near(6, 0)));
    });
    assert!(run.check().unwrap_err().message().contains("not its own"));
}

#[test]
fn a_colonist_who_is_walled_in_with_full_hands_can_take_walls_down() {
    let mut run = meadow(1);
    run.edit(|_, world| {
        let map = world.tilemap_mut();
        map.fill_area(OBJECTS, near(-9, -9), near(-2, -2), "wall");
        map.clear(OBJECTS, near(-4, -4));
        world.each::<&mut Walker>(|_, walker, _| *walker = Walker::new(near(-4, -4), 4));
    });
    // The first wall fills its hands, and the second still bars the way.
    drag(&mut run, Tool::Remove, near(-3, -4), near(-2, -4));
    wait_until(&mut run, all_is_done);
    assert_eq!(run.game().stock.wood, 12);
}

#[test]
fn a_bridge_is_not_given_to_a_colonist_who_cannot_fetch_the_stone() {
    let mut run = meadow(2);
    let (island, far_away) = (near(4, 0), near(-12, 0));
    run.edit(|_, world| {
        world.tilemap_mut().fill_area(GROUND, near(3, -1), near(5, 1), "water");
        world.tilemap_mut().set(GROUND, island, "grass");
        for (id, tile) in world.entities::<Colonist>().zip([island, far_away]) {
            world.add(id, Walker::new(tile, 4));
            // So that neither strolls.
            world.add(id, Selected);
        }
    });
    drag(&mut run, Tool::Road, near(3, 0), near(3, 0));
    wait_until(&mut run, all_is_done);
    assert!(run.world().tilemap().is_reachable(island, HOME));
}

#[test]
fn a_wall_that_is_planned_on_a_colonist_goes_up_once_it_has_stepped_aside() {
    let mut run = meadow(8);
    select_all(&mut run);
    let site = tiles(&run)[7];
    drag(&mut run, Tool::Wall, site, site);
    wait_until(&mut run, all_is_done);
    assert!(run.world().tilemap().is(OBJECTS, site, "wall"));
}

#[test]
fn a_click_beyond_the_canvas_does_not_reach_the_map() {
    let mut run = meadow(1);
    step(&mut run, PlayerInput::new().hold(WALL));
    let below_menu = point_at(&run, near(5, 5)).with_screen(vec2(320, 360));
    step(&mut run, below_menu.hold(USE));
    step(&mut run, below_menu);
    assert!(run.game().jobs.is_empty());
}
