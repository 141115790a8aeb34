use super::maps::{CSV, OBJECTS, TILESET, layer, list, load, packed, solid, tmx};
use crate::assert_refused;
use ratchet_sim::Rng;

#[test]
fn mistakes_in_a_map_name_the_line_and_the_cause() {
    let whole = tmx(&layer("ground", CSV));
    let bomb = packed("zlib", &[0; 1 << 20]);
    let nested = "<group>".repeat(100_000);
    let many = r#"<layer width="4096" height="4096"/>"#.repeat(17) + "<layer";
    for (from, to, expected) in [
        ("orthogonal", "isometric", "2: isometric maps are not supported"),
        ("orthogonal", "hexagonal", "2: hexagonal maps are not supported"),
        ("tilewidth=\"16\"", "tilewidth=\"0\"", "2: the tiles are 0x16 pixels"),
        ("width=\"3\"", "width=\"99999\"", "4: the map is 99999x2 tiles"),
        ("width=\"3\"", "width=\"3,5\"", "4: <layer> has width=\"3,5\", which is not a whole"),
        ("<map", "<map renderorder=\"up\"", "2: <map> has renderorder=\"up\", which is not"),
        ("<map", "<map backgroundcolor=\"red\"", "2: <map> has backgroundcolor=\"red\""),
        (
            "<layer",
            "<layer visible=\"false\"",
            "4: layer \"ground\": <layer> has visible=\"false\"",
        ),
        (
            "<layer",
            "<layer tintcolor=\"#12\"",
            "4: layer \"ground\": <layer> has tintcolor=\"#12\"",
        ),
        ("<layer", "<layer opacity=\"0,5\"", "4: layer \"ground\": <layer> has opacity=\"0,5\""),
        (
            "<layer",
            "<objectgroup><object visible=\"no\"/></objectgroup><layer",
            "4: object 0: <object> has visible=\"no\"",
        ),
        (
            "<layer",
            "<objectgroup><object><polygon/></object></objectgroup><layer",
            "4: object 0: <polygon> has no points",
        ),
        ("1,0,2,", "1,0,", "4: layer \"ground\": it has 5 tiles, and 3x2 needs 6"),
        ("1,0,2,", "1,0,2,2,", "4: layer \"ground\": it has more than the 6 tiles"),
        ("1,0,2,", "1,x,2,", "4: layer \"ground\": \"x\" is not a tile"),
        ("1,0,2,", "1,5,2,", "4: layer \"ground\": at (1, 0): the tileset \"cave\" has no tile 4"),
        (CSV, "", "4: layer \"ground\": it has 0 tiles"),
        (CSV, &bomb, "4: layer \"ground\": it has more than the 6 tiles"),
        (CSV, &bomb.replace("zlib", "zstd"), "4: layer \"ground\": its data is damaged"),
        (CSV, &bomb.replace("zlib", "lzma"), "4: the compression \"lzma\" is not supported"),
        ("<layer", &nested, "4: it is nested more than 64 deep"),
        ("<layer", &many, "4: the layers have more than 268435456 tiles"),
        ("infinite=\"0", "infinite=\"1", "4: an infinite map has tiles that are not in a chunk"),
        (
            "<tileset firstgid=\"1",
            "<objectgroup><object gid=\"2\"/></objectgroup><tileset firstgid=\"3",
            "3: object 0: no tileset has the tile 2",
        ),
        ("</layer>", "</lair>", "7: the XML is damaged"),
        ("</map>", "", "7: the file is cut short"),
    ] {
        assert_refused(load(whole.replace(from, to)), &format!("maps/1.tmx:{expected}"));
    }
}

#[test]
fn mistakes_in_a_tileset_name_the_file_at_fault() {
    for (from, to, expected) in [
        ("cave.png", "gone.png", "art/gone.png: an image of art/cave.tsx: there is no such file"),
        ("tilewidth=\"16\"", "tilewidth=\"-1\"", "art/cave.tsx:1: <tileset> has tilewidth=\"-1\""),
        ("tilewidth=\"16\"", "tilewidth=\"0\"", "art/cave.tsx:1: the tileset's tiles have no size"),
        ("value=\"true\"", "value=\"yes\"", "art/cave.tsx:3: <property> has value=\"yes\""),
        (
            "value=\"4\"",
            "value=\"0\"",
            "art/cave.tsx:4: tile 2 of \"cave\": the property \"move_cost\" is \"0\"",
        ),
        ("columns=\"2\"", "columns=\"3\"", "art/cave.tsx:1: the tileset \"cave\" has 3 columns"),
        (
            "<animation>",
            "<objectgroup><object template=\"cave.tsx\"/></objectgroup><animation>",
            "art/cave.tsx:5: a tileset cannot use a template",
        ),
    ] {
        assert_refused(list(tmx(""), TILESET.replace(from, to)).load(None), expected);
    }
}

#[test]
fn what_would_not_play_or_look_as_in_the_editor_is_refused_by_name() {
    let whole = tmx(&layer("ground", CSV));
    let edited = |from: &str, to: &str| whole.replace(from, to);
    let small_grid = edited("tilewidth=\"16", "tilewidth=\"8");
    let plain = || TILESET.to_owned();
    let fitted = "<tileset tilerendersize=\"grid\" fillmode=\"preserve-aspect-fit\"";
    let displaced = "offset or parallax";
    for (map, tileset, cause) in [
        (edited("<layer", "<layer offsety=\"4\""), plain(), displaced),
        (
            tmx(&format!(
                "<group parallaxx=\"2\">{}</group>",
                layer("a", &(solid(true) + &CSV.replace(",2,", ",1,")))
            )),
            plain(),
            displaced,
        ),
        (edited("<layer", "<layer mode=\"add\""), plain(), "the blend mode add is not supported"),
        (
            small_grid.replace("<map", "<map renderorder=\"left-up\""),
            plain(),
            "render order left-up",
        ),
        (small_grid.clone(), TILESET.replace("<tileset", fitted), "fill mode preserve-aspect-fit"),
    ] {
        let error = list(map, tileset).load(None).expect_err(cause);
        assert!(error.message().contains(cause) && error.help().is_some(), "{error}");
    }
}

#[test]
fn a_tile_count_is_not_trusted() {
    let tileset = TILESET.replace("tilecount=\"4\"", "tilecount=\"4000000000\"");
    assert_eq!(list(tmx(""), tileset).load(None).unwrap().sprites()[0].frames().len(), 4);
}

#[test]
fn random_damage_never_panics() {
    let numbers = ["0", "-1", "4294967295", "2147483647", "4096", "1e9", "", "inf"];
    let (mut rng, mut loaded) = (Rng::new(1), 0);
    for _ in 0..1500 {
        let tileset = TILESET.replace("columns", "margin=\"0\" spacing=\"0\" columns");
        let mut files = [tmx(&(layer("ground", CSV) + OBJECTS)), tileset];
        let text = &mut files[rng.range(0..2u32) as usize];
        for _ in 0..rng.range(1..4) {
            let start = rng.range(0..text.len() as u32) as usize;
            let find = |letter, from: usize| text[from..].find(letter).map(|at| from + at + 1);
            match (rng.range(0..3), find('=', start), find('\n', start)) {
                (0, _, Some(line)) => {
                    let copy = text[line..find('\n', line).unwrap_or(line)].to_owned();
                    text.insert_str(
                        text[..rng.range(0..text.len() as u32) as usize].rfind('<').unwrap_or(0),
                        &copy,
                    );
                }
                (_, Some(value), _) => {
                    let end = find('"', value + 1).map_or(value + 1, |end| end - 1);
                    text.replace_range(value + 1..end, rng.pick(&numbers));
                }
                _ => _ = text.remove(start),
            }
        }
        let [map, tileset] = files;
        match list(map, tileset).load(None) {
            Ok(_) => loaded += 1,
            Err(error) => assert!(error.file().is_some(), "{error}"),
        }
    }
    assert!((100..1400).contains(&loaded), "{loaded} loaded");
}
