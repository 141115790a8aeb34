//! `.aseprite` files.

mod damage;
mod painting;
mod writer;

use crate::{assert_refused, png};
use ratchet_sim::{AssetFiles, AssetList, Assets, Error, Image, Rect, vec2};
use writer::*;

fn load(file: Vec<u8>) -> Result<Assets, Error> {
    AssetList::new(AssetFiles::new().file("a.aseprite", file)).sprites("a.aseprite").load(None)
}

fn load_with_layers(file: Vec<u8>, layers: &str) -> Result<Assets, Error> {
    let manifest = format!(r#"[{{"name": "b", "path": "a.ASE", "layers": {layers}}}]"#);
    let files = AssetFiles::new().file("a.ASE", file).file("all.json", manifest);
    AssetList::new(files).sprites("all.json").load(None)
}

fn decode(image: &Image) -> Vec<[u8; 4]> {
    let mut reader = ::png::Decoder::new(std::io::Cursor::new(image.bytes())).read_info().unwrap();
    let mut pixels = vec![CLEAR; (image.width() * image.height()) as usize];
    reader.next_frame(pixels.as_flattened_mut()).unwrap();
    pixels
}

/// The whole canvas, row by row.
fn pixels(assets: &Assets, frame: usize) -> Vec<[u8; 4]> {
    let (size, frame) = (assets.sprites()[0].size(), assets.sprites()[0].frames()[frame]);
    let width = size.x.to_int() as u32;
    let mut canvas = vec![CLEAR; width as usize * size.y.to_int() as usize];
    for (index, pixel) in (0..).zip(decode(&assets.images()[frame.image])) {
        let (x, y) = (frame.offset_x + index % frame.width, frame.offset_y + index / frame.width);
        canvas[(y * width + x) as usize] = pixel;
    }
    canvas
}

#[test]
fn a_file_is_the_same_sprite_as_its_sheet() {
    let sheet = r#"{
      "frames": [
        {"frame": {"x": 0, "y": 0, "w": 4, "h": 2}, "duration": 10},
        {"frame": {"x": 0, "y": 0, "w": 4, "h": 2}, "duration": 11},
        {"frame": {"x": 0, "y": 0, "w": 4, "h": 2}, "duration": 12}
      ],
      "meta": {
        "frameTags": [
          {"name": "idle", "from": 0, "to": 0},
          {"name": "swing", "from": 0, "to": 2, "direction": "pingpong_reverse", "repeat": "2"}
        ],
        "slices": [{"name": "blade", "keys": [
          {"frame": 1, "bounds": {"x": 1, "y": 0, "w": 3, "h": 1}, "pivot": {"x": 2, "y": 1}},
          {"frame": 2, "bounds": {"x": 0, "y": 0, "w": 0, "h": 0}, "pivot": {"x": 0, "y": 0}}
        ]}]
      }
    }"#;
    let files = AssetFiles::new().file("a.json", sheet).file("a.png", png(4, 2));
    let exported = AssetList::new(files).sprites("a.json").load(None).unwrap();
    let assets = load(knight(RED)).unwrap();
    assert_eq!(assets.fingerprints(), exported.fingerprints());

    let sprite = &assets.sprites()[0];
    assert!(sprite.clip("swing").unwrap().steps().iter().map(|it| it.frame).eq([2, 1, 0, 1, 2]));
    let boxes = [0, 1, 2].map(|frame| sprite.slice("blade").unwrap().bounds(frame));
    assert_eq!(boxes, [None, Some(Rect::ints(1, 0, 3, 1)), None]);
    assert_eq!(sprite.pivot(1), Some(vec2(3, 1)));
}

#[test]
fn tags_have_every_direction() {
    for (direction, frames) in (0..).zip([&[0, 1, 2][..], &[2, 1, 0], &[0, 1, 2, 1], &[2, 1, 0, 1]])
    {
        let file = Canvas::rgba(1, 1).file(&[&[tags(&[("go", 0, 2, direction, 0)])], &[], &[]]);
        let clip = load(file).unwrap().sprites()[0].clips()[0].clone();
        assert!(clip.steps().iter().map(|step| &step.frame).eq(frames) && clip.repeat().is_none());
    }
}

#[test]
fn repainting_keeps_the_fingerprints() {
    let [red, blue] = [RED, BLUE].map(|ink| load(knight(ink)).unwrap());
    assert_ne!(pixels(&red, 0), pixels(&blue, 0));
    assert_eq!(red.fingerprints(), blue.fingerprints());
}

#[test]
fn a_manifest_chooses_layers() {
    let layers = [
        LAYER.named("body"),
        Layer { flags: 0, ..GROUP }.named("head"),
        Layer { depth: 1, ..LAYER }.named("hat"),
        Layer { depth: 1, flags: 0, ..LAYER }.named("wig"),
        Layer { flags: 65, ..LAYER }.named("photo"),
        LAYER.named("hat"),
    ];
    let cels = [0, 2, 3, 4, 5].map(|layer| cel(layer, layer as i16, 0).row(&[RED]));
    let file = Canvas::rgba(6, 1).file(&[&[&layers[..], &cels].concat()]);
    for (choice, shown) in [
        ("null", &[0, 5][..]),
        (r#"["head"]"#, &[2]),
        (r#"["wig", "body", "photo"]"#, &[0, 3]),
        (r#"["hat"]"#, &[2, 5]),
        (r#"["head/hat"]"#, &[2]),
    ] {
        let row = pixels(&load_with_layers(file.clone(), choice).unwrap(), 0);
        assert_eq!(Vec::from_iter((0..6).filter(|&x| row[x] == RED)), shown, "{choice}");
    }
    assert_refused(
        load_with_layers(file.clone(), r#"["cap"]"#),
        "a.ASE: sprite \"b\": there is no layer \"cap\"\n  help: its layers are body, head, hat",
    );
    assert_refused(
        load_with_layers(file, "\"hat\""),
        "all.json: sprite \"b\": \"layers\" is \"hat\"",
    );
}

#[test]
fn a_path_still_means_its_png_if_there_is_one() {
    let files = AssetFiles::new().file("a.ase.png", png(9, 9)).file("a.ase", knight(RED));
    let assets = AssetList::new(files).sprite("a", "a.ase").load(None).unwrap();
    assert_eq!(assets.sprites()[0].size(), vec2(9, 9));
}

#[test]
#[cfg(feature = "tiled")]
fn a_tileset_shows_the_whole_first_frame() {
    let map = r#"<map orientation="orthogonal" width="1" height="1" tilewidth="1" tileheight="1">
     <tileset firstgid="1" name="dots" tilewidth="1" tileheight="1"><image source="a.aseprite"/></tileset>
    </map>"#;
    let file = Canvas::rgba(3, 1).file(&[&[LAYER.named("a"), cel(0, 1, 0).row(&[RED])], &[]]);
    let files = AssetFiles::new().file("1.tmx", map).file("a.aseprite", file);
    let assets = AssetList::new(files).map("1", "1.tmx").load(None).unwrap();
    assert_eq!(decode(&assets.images()[0]), [CLEAR, RED, CLEAR]);
}
