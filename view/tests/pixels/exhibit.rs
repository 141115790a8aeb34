//! A game that shows whatever a test sets up, and the art that it has.

use crate::pictures::color_of;
use ratchet_sim::{AssetFiles, GameEntry, Scene, SceneOptions, prelude::*};
use std::{cell::RefCell, rc::Rc};

type Change = Rc<dyn Fn(&mut World)>;

#[derive(Clone)]
pub struct Exhibit {
    canvas: [i32; 2],
    start: Change,
    update: Change,
    draw: fn(&World, &mut Draw),
}

thread_local! {
    static CURRENT: RefCell<Option<Exhibit>> = const { RefCell::new(None) };
}

fn current() -> Exhibit {
    CURRENT.with_borrow(|current| current.clone().unwrap())
}

impl Exhibit {
    pub fn new(width: i32, height: i32, start: impl Fn(&mut World) + 'static) -> Self {
        Self {
            canvas: [width, height],
            start: Rc::new(start),
            update: Rc::new(|_| {}),
            draw: |_, _| {},
        }
    }

    pub fn update(self, update: impl Fn(&mut World) + 'static) -> Self {
        Self { update: Rc::new(update), ..self }
    }

    pub fn draw(self, draw: fn(&World, &mut Draw)) -> Self {
        Self { draw, ..self }
    }

    pub fn start(self) -> Simulation {
        CURRENT.set(Some(self));
        let game = GameEntry::of::<Shown>();
        game.start(&Setup::new(), &game.load_assets(None).unwrap()).unwrap()
    }
}

pub fn debug_scene(simulation: &Simulation) -> Scene {
    let mut scene = Scene::default();
    simulation.scene_into(&SceneOptions::new().debug(true), &mut scene).unwrap();
    scene
}

#[derive(Clone, Serialize, Deserialize)]
struct Shown {}

impl Game for Shown {
    fn info() -> GameInfo {
        let [width, height] = current().canvas;
        let assets = AssetList::new(files())
            .sprites("sprites.json")
            .map("flips", "flips.tmx")
            .map("far", "far.tmx")
            .sprite("nine", "nine.png")
            .shader("shift", "shift.glsl")
            .bitmap_font("cut", "cut.fnt");
        // The shipped games turn on the reading of TrueType.
        #[cfg(feature = "games")]
        let assets = assets.font("blocks", "blocks.ttf", 10);
        GameInfo::new("exhibit").canvas(width, height).background(color_of('.')).assets(assets)
    }

    fn start(world: &mut World, _: &Setup) -> Self {
        (current().start)(world);
        Self {}
    }

    fn update(&mut self, world: &mut World, _: &Inputs) {
        (current().update)(world);
    }

    fn draw(&self, world: &World, draw: &mut Draw) {
        (current().draw)(world, draw);
    }
}

fn files() -> AssetFiles {
    let manifest = r#"[
        {"name": "flag", "path": "flag", "frames": 1},
        {"name": "lamp", "path": "lamp", "frames": 2},
        {"name": "tall", "path": "tall", "frames": 1},
        {"sheet": "sheet.json"}
    ]"#;
    // `packed` is the flag at (1, 2) in a 6×4 frame: trimmed, and turned clockwise on the sheet.
    // `grass` is ringed with red, which shows if it bleeds.
    let sheet = r#"{"frames": {
        "packed": {"frame": {"x": 0, "y": 0, "w": 4, "h": 2}, "rotated": true, "trimmed": true,
            "spriteSourceSize": {"x": 1, "y": 2, "w": 4, "h": 2}, "sourceSize": {"w": 6, "h": 4}},
        "grass": {"frame": {"x": 3, "y": 1, "w": 2, "h": 2}, "rotated": false, "trimmed": false,
            "spriteSourceSize": {"x": 0, "y": 0, "w": 2, "h": 2}, "sourceSize": {"w": 2, "h": 2}}
    }, "meta": {"app": "https://www.codeandweb.com/texturepacker", "image": "sheet.png"}}"#;
    // Tile 1 with no flag, H, V, HV, and then each of those with D.
    let map = r#"<map version="1.10" orientation="orthogonal" width="4" height="2" tilewidth="2" tileheight="2">
        <tileset firstgid="1" name="quarters" tilewidth="2" tileheight="2" tilecount="1" columns="1">
            <image source="quarters.png" width="2" height="2"/>
        </tileset>
        <layer id="1" name="ground" width="4" height="2"><data encoding="csv">
            1,2147483649,1073741825,3221225473,536870913,2684354561,1610612737,3758096385
        </data></layer>
    </map>"#;
    // One tile at x = 12, on a layer that moves at half speed, with its green keyed out.
    let far = r#"<map version="1.10" orientation="orthogonal" width="7" height="1" tilewidth="2" tileheight="2">
        <tileset firstgid="1" name="keyed" tilewidth="2" tileheight="2" tilecount="1" columns="1">
            <image source="keyed.png" trans="00ff00" width="2" height="2"/>
        </tileset>
        <layer id="1" name="hills" width="7" height="1" parallaxx="0.5">
            <data encoding="csv">0,0,0,0,0,0,1</data>
        </layer>
    </map>"#;
    let font = "common lineHeight=3 base=2
        page id=0 file=flag.png
        char id=70 x=0 y=0 width=4 height=2 xoffset=0 yoffset=0 xadvance=4";
    let shader = "uniform vec2 by;
        uniform vec4 edge;
        vec4 effect(vec2 uv) {
            uv -= by / canvas;
            return min(uv.x, uv.y) < time ? edge : screen(uv);
        }";
    AssetFiles::new()
        .file("cut.fnt", font)
        .file("blocks.ttf", *include_bytes!("../../../sim/tests/assets/fonts/blocks.ttf"))
        .file("shift.glsl", shader)
        .file("nine.png", png("RWG O.K BWY"))
        .file("far.tmx", far)
        .file("keyed.png", png("RG RG"))
        .file("sprites.json", manifest)
        .file("flag.png", png("RRGB R..Y"))
        .file("lamp_0.png", png("WW WW"))
        .file("lamp_1.png", png("YY YY"))
        // Too tall to share a page of the atlas.
        .file("tall.png", png(&"B ".repeat(4100)))
        .file("sheet.json", sheet)
        .file("sheet.png", png("RRRRRR .RRGGR .GRGGR YBRRRR"))
        .file("flips.tmx", map)
        .file("quarters.png", png("RG BY"))
}

/// A dot is transparent.
fn png(rows: &str) -> Vec<u8> {
    let rows: Vec<&str> = rows.split_whitespace().collect();
    let pixel = |letter| {
        let Color { r, g, b, .. } = color_of(letter);
        if letter == '.' { [255, 0, 255, 0] } else { [r, g, b, 255] }
    };
    let samples: Vec<u8> = rows.concat().chars().flat_map(pixel).collect();
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, rows[0].len() as u32, rows.len() as u32);
    encoder.set_color(png::ColorType::Rgba);
    encoder.write_header().unwrap().write_image_data(&samples).unwrap();
    file
}
