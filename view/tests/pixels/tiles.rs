//! Tile maps.

use crate::exhibit::Exhibit;
use crate::pictures::{Desktop, assert_looks, rasterized, whole};
use ratchet_sim::{Scene, SceneOptions, Viewport, prelude::*};

#[test]
fn tiles_are_flipped_and_turned_as_in_tiled() {
    let exhibit = Exhibit::new(8, 4, |world| drop(world.load_map("flips")));
    assert_looks(
        &exhibit.start(),
        "RGGRBYYB
         BYYBRGGR
         RBBRGYYG
         GYYGRBBR",
    );
}

#[test]
fn a_solid_map_shows_no_seams_at_any_zoom_or_offset() {
    let simulation = Exhibit::new(32, 32, |world| {
        let mut map = Tilemap::new(4096, 16, 7)
            .with_kind(TileKind::new("grass").sprite("grass"))
            .with_kind(TileKind::new("paint").color(Color::GREEN))
            .with_layer("ground");
        map.fill("ground", "grass");
        map.fill_area("ground", Tile::new(0, 8), Tile::new(4095, 15), "paint");
        world.set_tilemap(map);
    })
    .start();
    let (assets, mut scene) = (simulation.world().assets(), Scene::default());
    let desktop = Desktop::start();
    // Enlarged by 1, by 3, and by a factor that is not whole.
    for side in [32, 96, 55] {
        let mut screen = desktop.open(assets, [side; 2]);
        for zoom in [fx!(1), fx!(1.5), fx!(3), fx!(0.7)] {
            for offset in [fx!(0), fx!(0.25), fx!(0.5)] {
                let center = vec2(28_000 + offset, 56 + offset);
                let options =
                    SceneOptions::new().viewport(Viewport::new(center, zoom, vec2(32, 32)));
                simulation.scene_into(&options, &mut scene).unwrap();
                let shown = desktop.shown(&mut screen, [side; 2], whole(&scene));
                for picture in [shown, rasterized(assets, [side; 2], whole(&scene))] {
                    let case = format!("window {side}, zoom {zoom}, offset {offset}");
                    assert_eq!(picture.count('G'), (side * side) as usize, "{case}");
                }
            }
        }
    }
}
