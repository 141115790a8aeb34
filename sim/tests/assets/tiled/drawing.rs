use super::maps::tmx;
use crate::png;
use ratchet_sim::{AssetFiles, Figure, prelude::*};

/// Tiles of 16 with a margin and spacing, and a collection whose one tile is 16 by 48.
const TILESET: &str = r#"<tileset name="cave" tilewidth="16" tileheight="16" margin="1" spacing="2">
 <image source="cave.png"/>
 <tile id="0"><animation><frame tileid="3" duration="100"/><frame tileid="1" duration="50"/></animation></tile>
</tileset>"#;
const BODY: &str = r#"<tileset firstgid="5" name="tall" tilewidth="16" tileheight="48">
 <tileoffset x="2" y="0"/><tile id="7"><image source="../art/pillar.png"/></tile>
</tileset>
<imagelayer name="sky" repeatx="1" offsety="-44"><image source="../art/pillar.png"/></imagelayer>
<imagelayer name="unused"><image source=""/></imagelayer>
<layer name="ground" width="3" height="2" opacity="0.5"><data encoding="csv">1,0,0, 2,12,0</data></layer>"#;

/// Its view is 32 by 16, so the second row of tiles is out of it.
#[derive(Clone, Serialize, Deserialize)]
struct Cave {}

impl Game for Cave {
    fn info() -> GameInfo {
        let files = AssetFiles::new()
            .file("maps/1.tmx", tmx(BODY))
            .file("art/cave.tsx", TILESET)
            .file("art/cave.png", png(36, 36))
            .file("art/pillar.png", png(16, 48));
        GameInfo::new("cave").canvas(32, 16).assets(AssetList::new(files).map("cave", "maps/1.tmx"))
    }

    fn start(world: &mut World, _: &Setup) -> Self {
        world.load_map("cave");
        world.camera_mut().cut_to(vec2(16, -1));
        Self {}
    }

    fn update(&mut self, _: &mut World, _: &Inputs) {}
}

/// Each picture's box, the corner of its frame in its image, and its opacity.
fn pictures(game: &Simulation<Cave>) -> Vec<(Rect, (u32, u32), u8)> {
    let scene = game.scene().unwrap();
    let pictures = scene.items.iter().map(|item| {
        let Figure::Sprite { sprite, frame, area, .. } = item.figure else { panic!("{item:?}") };
        let frame = game.world().assets().sprite(sprite).frames()[frame as usize];
        (area.translate(item.position), (frame.x, frame.y), item.color.a)
    });
    pictures.filter(|(area, ..)| area.intersects(Rect::ints(0, -9, 32, 16))).collect()
}

#[test]
fn an_image_repeats_and_a_tall_tile_reaches_into_view() {
    let expected = [
        (Rect::ints(0, -44, 16, 48), (0, 0), 255),
        (Rect::ints(16, -44, 16, 48), (0, 0), 255),
        (Rect::ints(0, 0, 16, 16), (19, 19), 128),
        (Rect::ints(18, -16, 16, 48), (0, 0), 128),
    ];
    assert_eq!(pictures(&Simulation::new(&Setup::new()).unwrap()), expected);
}

#[test]
fn an_animated_tile_keeps_its_durations() {
    let mut game = Simulation::new(&Setup::new()).unwrap();
    for frame in 0..20 {
        let expected = if frame % 9 < 6 { (19, 19) } else { (19, 1) };
        assert_eq!(pictures(&game)[2].1, expected, "frame {frame}");
        game.step(&InputFrame::default()).unwrap();
    }
}

/// A backdrop that follows half of the camera's movement.
#[derive(Clone, Serialize, Deserialize)]
struct Hills {}

impl Game for Hills {
    fn info() -> GameInfo {
        let sky = r#"<imagelayer parallaxx="0.5"><image source="../art/cave.png"/></imagelayer>"#;
        let map = tmx(sky).replace("<map", r#"<map parallaxoriginx="20" parallaxoriginy="7""#);
        let files = [("maps/1.tmx", &*map), ("art/cave.tsx", super::maps::TILESET)];
        GameInfo::new("hills").canvas(64, 64).assets(super::list_of(&files))
    }

    fn start(world: &mut World, _: &Setup) -> Self {
        world.load_map("cave");
        world.camera_mut().cut_to(vec2(8, 0));
        Self {}
    }

    fn update(&mut self, _: &mut World, _: &Inputs) {}
}

#[test]
fn the_parallax_origin_is_added_to_the_middle_of_the_view_as_in_the_editor() {
    let scene = Simulation::<Hills>::new(&Setup::new()).unwrap().scene().unwrap();
    let Figure::Sprite { area, .. } = scene.items[0].figure else { panic!() };
    assert_eq!(area.min + scene.items[0].position, vec2((8 + 20) / 2, 0));
}
