use crate::{
    driver::*,
    playing::wait_for_state,
    support::{Display, wait_for},
};
use ratchet_games::Colony;
use ratchet_replay::Recording;
use ratchet_sim::{Player, Simulation, Tile, Vec2, vec2};
use std::path::Path;

const LEFT: u8 = 1;
const MIDDLE: u8 = 2;
const RIGHT: u8 = 3;
const WHEEL_UP: u8 = 4;

/// Four notches double the zoom.
fn zoom_in_at(viewer: &Viewer, at: [i32; 2]) {
    (0..4).for_each(|_| viewer.click(at, WHEEL_UP));
}

fn was_pointed_at(path: &Path, world: Vec2) -> bool {
    inputs(path).iter().any(|input| input[Player::ONE].pointer() == world)
}

#[test]
fn colony_is_played_with_the_mouse_after_a_pan_and_a_zoom() {
    let (display, home) = (Display::start(), Home::new());
    let viewer = Viewer::open(&display, &home, "play colony --seed 0 --record out.rec");
    let path = home.path("out.rec");
    viewer.tap("F6");
    // It starts on (1296, 976), at one pixel of the world to one of the window.
    viewer.drag([740, 300], [640, 400], MIDDLE);
    zoom_in_at(&viewer, [640, 360]);
    let in_window = |x: i32, y: i32| [640 + (x - 1396) * 2, 360 + (y - 876) * 2];

    // Nearly all of the view, since on a slow machine the colonists have had time to stroll.
    viewer.drag(in_window(1090, 730), in_window(1700, 1020), LEFT);
    wait_for_state(&path, "a selection", |colony| colony.dump().unwrap().contains("selected"));
    // The middle of the pond, where nobody can go.
    viewer.click(in_window(1584, 816), RIGHT);
    wait_for("the order to be refused", || {
        let marks = Recording::open(&path).ok()?.marks().ok()?;
        marks.iter().any(|mark| mark.name == "order_refused").then_some(())
    });
    // The menu is on the canvas, which the camera does not move: its fourth button is the road.
    viewer.click([560, 690], LEFT);
    viewer.drag(in_window(1300, 910), in_window(1360, 910), LEFT);
    let jobs_done = |colony: Simulation| colony.downcast::<Colony>().unwrap().game().jobs_done;
    wait_for_state(&path, "a road to be built", |colony| jobs_done(colony) > 0);
    viewer.close_cleanly();

    verified(&path);
    assert!(was_pointed_at(&path, vec2(1584, 816)));
}

#[test]
fn towers_is_played_with_the_mouse_after_a_pan_and_a_zoom() {
    let (display, home) = (Display::start(), Home::new());
    let viewer = Viewer::open(&display, &home, "play towers --seed 0 --record out.rec");
    let path = home.path("out.rec");
    let start = state_at(&path, None).unwrap();
    viewer.tap("F6");
    // The window is three times the canvas, so after the zoom a pixel of the world is six.
    zoom_in_at(&viewer, [624, 351]);
    viewer.drag([624, 351], [504, 291], MIDDLE);
    let center = start.viewport().center + vec2(20, 10);
    let in_window = |world: Vec2| {
        let offset = (world - center) * 6;
        [624 + offset.x.to_int(), 351 + offset.y.to_int()]
    };

    let map = start.world().tilemap();
    let in_view =
        Tile::area(map.tile_at(center - vec2(80, 24)), map.tile_at(center + vec2(80, 16)));
    let mut free =
        in_view.filter(|&at| map.is("ground", at, "grass") && map.get("scenery", at).is_none());
    let site = map.center_of(free.next().unwrap());
    let has_tower = |towers: Simulation| {
        let is_tower = |id| towers.inspect(id).iter().any(|field| field.section == "tower");
        towers.entities_at(site).into_iter().any(is_tower)
    };
    viewer.click(in_window(site), LEFT);
    wait_for_state(&path, "a tower to be bought", has_tower);
    viewer.click(in_window(site), RIGHT);
    wait_for_state(&path, "the tower to be sold", |towers| !has_tower(towers));
    viewer.close_cleanly();

    verified(&path);
    assert!(was_pointed_at(&path, site));
}
