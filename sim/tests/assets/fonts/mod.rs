//! Fonts and shaders. `make.py` has the shapes and the numbers of the two font files.

use crate::{assert_refused, png, windows_forms};
use ratchet_sim::{AssetFiles, AssetList, Assets, Error, fx, vec2};

const TEXT: &str = r#"info face="Two Words" size=-8 padding=0,0,0,0
common lineHeight=12 base=9 scaleW=16 scaleH=16 pages=1 packed=0
page id=0 file="my page.png"
chars count=3
char id=72  x=0 y=0 width=4 height=6 xoffset=0 yoffset=3 xadvance=5 page=0 letter="H"
char id=34  x=4 y=0 width=2 height=2 xoffset=0 yoffset=3 xadvance=3 page=0 letter="""
char id=35486 x=8 y=0 width=8 height=8 xoffset=0 yoffset=2 xadvance=9 page=0
kerning first=72 second=34 amount=-2
"#;

const XML: &str = r#"<?xml version="1.0"?>
<font><info face="Two Words" size="-8"/><common lineHeight="12" base="9" packed="0"/>
  <pages><page id="0" file="my page.png" /></pages>
  <chars count="3">
    <char id="72" x="0" y="0" width="4" height="6" xoffset="0" yoffset="3" xadvance="5" letter="<"/>
    <char id='34' x="4" y="0" width="2" height="2"
          xoffset="0" yoffset="3" xadvance="3" page="0"/>
    <char id="35486" x="8" y="0" width="8" height="8" xoffset="0" yoffset="2" xadvance="9"/>
  </chars>
  <kernings><kerning first="72" second="34" amount="-2"/></kernings>
</font>"#;

fn binary() -> Vec<u8> {
    let shorts =
        |numbers: &[i32]| numbers.iter().flat_map(|&it| (it as i16).to_le_bytes()).collect();
    let blocks: [Vec<u8>; 5] = [
        shorts(&[-8, 0, 0, 0, 0, 0, 0, 0]),
        [shorts(&[12, 9, 16, 16, 1, 0, 0]), vec![0]].concat(),
        b"my page.png\0".to_vec(),
        shorts(
            &[
                [72, 0, 0, 0, 4, 6, 0, 3, 5, 0],
                [34, 0, 4, 0, 2, 2, 0, 3, 3, 0],
                [35486, 0, 8, 0, 8, 8, 0, 2, 9, 0],
            ]
            .concat(),
        ),
        shorts(&[72, 0, 34, 0, -2]),
    ];
    let block = |(kind, bytes): (u8, Vec<u8>)| {
        [vec![kind], (bytes.len() as u32).to_le_bytes().to_vec(), bytes].concat()
    };
    b"BMF\x03".iter().copied().chain((1..).zip(blocks).flat_map(block)).collect()
}

fn files(font: impl Into<Vec<u8>>) -> AssetList {
    let files = AssetFiles::new().file("f/a.fnt", font.into()).file("f/my page.png", png(16, 16));
    AssetList::new(files.file("b.ttf", *include_bytes!("blocks.ttf")))
}

fn bitmap(font: impl Into<Vec<u8>>) -> Result<Assets, Error> {
    files(font).bitmap_font("body", "f/a.fnt").load(None)
}

#[test]
fn every_form_of_a_bmfont_measures_alike() {
    let forms = [TEXT.into(), XML.into(), binary()].into_iter().chain(windows_forms(TEXT));
    for (form, number) in forms.zip(0..) {
        let assets = bitmap(form).unwrap();
        let font = assets.font("body").unwrap();
        assert_eq!(font.measure("H\"語"), vec2(15, 6), "form {number}");
        assert_eq!(font.measure("H\nHH"), vec2(10, 18), "form {number}");
        assert_eq!(assets.fingerprints(), bitmap(TEXT).unwrap().fingerprints());
    }
}

#[test]
fn a_missing_character_comes_from_the_built_in_font() {
    let assets = bitmap(TEXT).unwrap();
    let font = assets.font("body").unwrap();
    assert_eq!((font.measure("HiH").x, font.has('i'), font.has('語')), (fx!(14), false, true));
    assert_eq!(font.wrap("語語語", 20), "語語\n語");
}

#[test]
fn only_what_can_be_measured_is_in_a_fonts_fingerprint() {
    let after = |old, new| bitmap(TEXT.replace(old, new)).unwrap().fingerprints();
    assert_eq!(after("x=4", "x=5"), after("", ""));
    assert_ne!(after("xadvance=3", "xadvance=4"), after("", ""));
    assert_ne!(after("amount=-2", "amount=-1"), after("", ""));
}

#[test]
fn a_damaged_bmfont_is_refused_with_its_place() {
    for (old, new, expected) in [
        ("xadvance=3", "xadvance=wide", "f/a.fnt:6: \"xadvance\" is \"wide\", not a whole number"),
        (" yoffset=2", "", "f/a.fnt:7: \"char\" has no \"yoffset\""),
        ("packed=0", "packed=1", "f/a.fnt:2: characters that are packed"),
        ("x=8", "x=9", "f/a.fnt: character 35486, 8x8 at (9, 0), is not within"),
        ("xadvance=9 page=0", "xadvance=9 page=1", "f/a.fnt: character 35486 is on page 1"),
        ("my page", "other", "f/other.png: there is no such file"),
        ("count=3", "count=9", "f/a.fnt: the file is cut short, after 3 of 9"),
        ("info ", "hello ", "f/a.fnt: this is not a TrueType, OpenType or BMFont file"),
    ] {
        assert_refused(bitmap(TEXT.replace(old, new)), expected);
    }
    assert_refused(bitmap(&binary()[..70]), "f/a.fnt: block 4 is cut short");
    assert_refused(bitmap(&XML[..XML.len() - 8]), "f/a.fnt: the file is cut short");
}

#[test]
fn a_font_of_the_other_kind_names_the_right_call() {
    let help = |list: AssetList| list.load(None).unwrap_err().help().map(str::to_owned).unwrap();
    assert!(help(files(TEXT).font("a", "f/a.fnt", 8)).contains("bitmap_font"));
    assert!(help(files(TEXT).bitmap_font("a", "b.ttf")).contains("AssetList::font"));
    #[cfg(not(feature = "ttf"))]
    assert!(help(files(TEXT).font("a", "b.ttf", 8)).contains("\"ttf\""));
}

#[cfg(feature = "ttf")]
const VECTOR_FONTS: [&[u8]; 2] = [include_bytes!("blocks.ttf"), include_bytes!("blocks.otf")];

#[test]
#[cfg(feature = "ttf")]
fn truetype_and_opentype_are_measured_with_their_kerning() {
    for file in VECTOR_FONTS {
        let assets = files(file).font("body", "f/a.fnt", 10).load(None).unwrap();
        let font = assets.font("body").unwrap();
        let widths = ["H Ж", "VA", "AV", "VO"].map(|text| font.measure(text).x.to_int());
        assert_eq!(widths, [17, 10, 9, 7]);
        assert_eq!(font.measure("H\nH"), vec2(6, 18));
    }
}

#[test]
#[cfg(feature = "ttf")]
fn a_fallback_is_taken_at_the_size_of_its_font() {
    let assets =
        files(TEXT).bitmap_font("body", "f/a.fnt").fallback_font("b.ttf").load(None).unwrap();
    assert_eq!(assets.font("body").unwrap().measure("HA").x, 5 + 4);
    let missing = files(TEXT).bitmap_font("body", "f/a.fnt").fallback_font("c.ttf").load(None);
    assert_refused(missing, "c.ttf: there is no such file");
}

#[test]
fn no_cut_or_changed_byte_of_a_font_causes_a_panic() {
    let mut fonts = vec![(TEXT.into(), false), (XML.into(), false), (binary(), false)];
    #[cfg(feature = "ttf")]
    fonts.extend(VECTOR_FONTS.map(|file| (file.to_vec(), true)));
    let mut refused = 0;
    for (font, is_vector) in std::mem::take(&mut fonts) {
        for at in 0..font.len() {
            let changed = |byte| [&font[..at], &[byte], &font[at + 1..]].concat();
            for damaged in [font[..at].to_vec(), changed(0xff), changed(b'"')] {
                let list = files(damaged);
                let list = match is_vector {
                    true => list.font("body", "f/a.fnt", 1024),
                    false => list.bitmap_font("body", "f/a.fnt"),
                };
                match list.load(None) {
                    Ok(assets) => _ = assets.font("body").unwrap().wrap("HAVO \"Ж語", 30),
                    Err(_) => refused += 1,
                }
            }
        }
    }
    assert!(refused > 1000, "{refused}");
}

#[test]
fn a_shader_in_another_form_is_told_the_right_one() {
    let load = |text| files(text).shader("crt", "f/a.fnt").load(None);
    assert_refused(load("\n #version 330\nvec4 effect"), "f/a.fnt:2: the viewer chooses");
    assert_refused(load("void main() {}"), "f/a.fnt: it has no function named `effect`");
    assert_eq!(load("vec4 effect(vec2 uv);").unwrap().shaders()[0].name(), "crt");
}
