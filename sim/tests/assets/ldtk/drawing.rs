use super::{FRONT, GRID, HALL, HOUSE, edited, files, list};
use ratchet_sim::{Figure, Games, Item, Rng, prelude::*};
use serde_json::{Value, json};

/// Shows the whole hall.
#[derive(Clone, Serialize, Deserialize)]
struct House {}

impl Game for House {
    fn info() -> GameInfo {
        GameInfo::new("house").canvas(64, 64).assets(list(files(HOUSE)))
    }

    fn start(world: &mut World, _: &Setup) -> Self {
        world.load_map("house");
        world.camera_mut().cut_to(vec2(20, 8));
        Self {}
    }

    fn update(&mut self, _: &mut World, _: &Inputs) {}
}

#[derive(Debug, PartialEq)]
struct Picture {
    area: Rect,
    /// Its corner in its image.
    source: (u32, u32),
    flips: (bool, bool),
    alpha: u8,
}

/// The sprites, in the order in which they are drawn.
fn pictures(edits: &[(&str, Value)]) -> Vec<Picture> {
    let games = Games::new().with::<House>();
    let entry = games.iter().next().unwrap();
    let assets = entry.load_assets(Some(&files(edited(edits)))).unwrap();
    let scene = entry.start(&Setup::new(), &assets).unwrap().scene().unwrap();
    let picture = |item: &Item| {
        let Figure::Sprite { sprite, frame, area, flip_x, flip_y, .. } = item.figure else {
            return None;
        };
        let frame = assets.sprite(sprite).frames()[frame as usize];
        let (area, source) = (area.translate(item.position), (frame.x, frame.y));
        Some(Picture { area, source, flips: (flip_x, flip_y), alpha: item.color.a })
    };
    scene.items.iter().filter_map(picture).collect()
}

fn plain(area: Rect, source: (u32, u32)) -> Picture {
    Picture { area, source, flips: (false, false), alpha: 255 }
}

#[test]
fn tiles_that_overlap_are_drawn_in_the_order_of_the_file_wherever_they_lie() {
    let mut rng = Rng::new(1);
    for _ in 0..20 {
        let (mut tiles, mut expected) = (Vec::new(), Vec::new());
        // Each is known by its opacity.
        for alpha in 1..=25u8 {
            let step = rng.pick(&[1, 8]);
            let (x, y) = (rng.range(-7..24) / step * step, rng.range(-7..16) / step * step);
            let (flips, opacity) = (rng.range(0..4), f64::from(alpha) / 255.0);
            tiles.push(json!({ "px": [x, y], "src": [1, 10], "t": 3, "f": flips, "a": opacity }));
            let flips = (flips & 1 != 0, flips & 2 != 0);
            expected.push(Picture { area: Rect::ints(x, y, 8, 8), source: (1, 10), flips, alpha });
        }
        let mut found = pictures(&[
            (FRONT, json!({ "visible": false })),
            (GRID, json!({ "__tilesetDefUid": 9, "autoLayerTiles": tiles })),
        ]);
        for (index, below) in found.iter().enumerate() {
            let mut above = found[index + 1..].iter().filter(|it| it.area.intersects(below.area));
            assert!(above.all(|above| above.alpha > below.alpha), "{found:?}");
        }
        found.sort_by_key(|picture| picture.alpha);
        assert_eq!(found, expected);
    }
}

#[test]
fn a_layer_has_its_offset_its_opacity_its_parallax_and_its_own_grid() {
    let front = |layer: Value, definition: Value| {
        pictures(&[(FRONT, layer), ("/defs/layers/0", definition)]).remove(0)
    };
    let at = |x, y| plain(Rect::ints(x, y, 8, 8), (10, 1));
    let faint = json!({ "__pxTotalOffsetY": 3, "__opacity": 0.5 });
    assert_eq!(front(faint, json!({})), Picture { alpha: 128, ..at(8, 3) });
    // The view is 8 to the right of the level's middle.
    assert_eq!(front(json!({}), json!({ "parallaxFactorX": 0.25 })), at(10, 0));
    let pivot = json!({ "tilePivotX": 0.5, "tilePivotY": 1 });
    assert_eq!(front(json!({ "__gridSize": 16 }), pivot), at(12, 8));
    let cut_short = json!({ "gridTiles": [{ "px": [8, 0], "src": [19, 1], "f": 0, "t": 2 }] });
    assert_eq!(front(cut_short, json!({})), plain(Rect::ints(8, 0, 5, 8), (19, 1)));
}

#[test]
fn the_background_is_lowest_and_a_layer_above_the_entities_is_in_front_of_them() {
    let placing = json!({ "topLeftPx": [0, 2], "scale": [1, 1], "cropRect": [0, 1.5, 24, 16] });
    let level =
        json!({ "bgRelPath": "../art/bricks.png", "bgPos": "Unscaled", "__bgPos": placing });
    assert_eq!(pictures(&[(HALL, level)])[0], plain(Rect::ints(0, 2, 24, 16), (0, 1)));

    let game = Simulation::<House>::new(&Setup::new()).unwrap();
    let scene = game.scene().unwrap();
    assert!(scene.items.iter().map(|item| item.depth).eq([0, 0, 0, 0, 0, 1]));
}
