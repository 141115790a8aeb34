//! Manifests, sheets, maps, tuning files and sounds.

#[cfg(feature = "aseprite")]
mod aseprite;
mod exports;
mod fonts;
#[cfg(feature = "ldtk")]
mod ldtk;
mod slices;
mod sprites;
#[cfg(feature = "tiled")]
mod tiled;
mod tuning;

use ratchet_sim::{AssetFiles, AssetList, Assets, Error};

/// The chunks of a PNG of this size. Nothing here decodes the pixels, so `paint` stands for them.
fn painted_png(width: u32, height: u32, paint: u8) -> Vec<u8> {
    let header = [&width.to_be_bytes()[..], &height.to_be_bytes(), &[8, 6, 0, 0, 0]].concat();
    let mut file = b"\x89PNG\r\n\x1a\n".to_vec();
    for (kind, data) in [(b"IHDR", &header[..]), (b"IDAT", &[paint]), (b"IEND", &[])] {
        let chunk = [kind, data].concat();
        file.extend((data.len() as u32).to_be_bytes());
        file.extend(&chunk);
        file.extend(crc32fast::hash(&chunk).to_be_bytes());
    }
    file
}

fn png(width: u32, height: u32) -> Vec<u8> {
    painted_png(width, height, 0)
}

/// The same text as Windows programs save it.
fn windows_forms(text: &str) -> [Vec<u8>; 3] {
    let marked = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    let utf16 = |bytes: fn(u16) -> [u8; 2]| marked.encode_utf16().flat_map(bytes).collect();
    [utf16(u16::to_le_bytes), utf16(u16::to_be_bytes), marked.clone().into_bytes()]
}

#[track_caller]
fn assert_refused(result: Result<Assets, Error>, expected: &str) {
    let error = result.expect_err(expected).to_string();
    assert!(error.starts_with(expected), "{error}");
}

#[test]
fn a_sound_is_known_by_its_content() {
    let files = AssetFiles::new()
        .file("a.wav", *b"OggS...")
        .file("b.wav", *b"RIFF\xff\0\0\0WAVE")
        .file("opus.ogg", [&b"OggS"[..], &[0; 24], b"OpusHead"].concat())
        .file("c.wav", "");
    let load = |path| AssetList::new(files.clone()).sound("hit", path).load(None);
    assert_eq!(load("a.wav").unwrap().sound("hit").unwrap().extension(), "ogg");
    assert_refused(load("b.wav"), "b.wav: the WAV file is cut short");
    assert_refused(load("opus.ogg"), "opus.ogg: Ogg Opus is not supported");
    assert_refused(load("c.wav"), "c.wav: this is not a WAV");
    assert_refused(load("d.wav"), "d.wav: there is no such file");
}

#[test]
#[cfg(not(feature = "aseprite"))]
fn an_aseprite_file_names_the_feature_that_it_needs() {
    let files = AssetFiles::new().file("hero.ase", *b"....\xe0\xa5");
    let error = AssetList::new(files).sprites("hero.ase").load(None).unwrap_err();
    assert!(error.message().contains("the feature `aseprite`"), "{error}");
}

#[test]
fn a_name_that_differs_only_in_case_or_unicode_form_is_pointed_out() {
    for (present, wanted, how) in [
        ("Art/Hero.PNG", "art/hero.png", Some("letter case")),
        ("É.png", "é.png", Some("letter case")),
        ("caf\u{e9}/a.png", "cafe\u{301}/a.png", Some("Unicode form")),
        ("\u{1100}\u{1161}\u{304b}\u{3099}.png", "\u{ac00}\u{304c}.png", Some("Unicode form")),
        ("cafe.png", "cafe\u{301}.png", None),
        ("caf\u{e9}.png", "caf\u{e8}.png", None),
        ("A.png/b.png", "a.png", None),
    ] {
        let files = AssetFiles::new().file(present, png(1, 1));
        let error = AssetList::new(files).sprite("a", wanted).load(None).unwrap_err();
        let (_, said) = error.message().split_once("no such file").unwrap();
        let expected = how.map(|how| format!(", but {present:?} differs only in {how}"));
        assert!(expected.map_or(said.is_empty(), |it| said.starts_with(&it)), "{error}");
    }
    let embedded = ratchet_sim::embed_assets! { "art" => "$CARGO_MANIFEST_DIR/tests/world" };
    let error = AssetList::new(embedded).sprite("a", "art/Strip.png").load(None).unwrap_err();
    assert!(error.message().ends_with("\"art/strip.png\" differs only in letter case"), "{error}");
}

#[test]
fn a_map_names_the_feature_that_it_needs_only_if_that_is_off() {
    for (file, feature, is_on) in
        [("1.tmx", "tiled", cfg!(feature = "tiled")), ("1.json", "ldtk", cfg!(feature = "ldtk"))]
    {
        let files =
            AssetFiles::new().file("1.tmx", "<map/>").file("1.json", r#"{"jsonVersion": ""}"#);
        let error = AssetList::new(files).map("cave", file).load(None).unwrap_err();
        assert_eq!(
            error.message().contains(&format!("the feature `{feature}`")),
            !is_on,
            "{error}"
        );
    }
}

#[test]
fn a_file_past_the_limit_is_refused() {
    let files = AssetFiles::new().file("big.json", vec![0; (64 << 20) + 1]);
    let result = AssetList::new(files).sprites("big.json").load(None);
    assert_refused(result, "big.json: the file has 67108865 bytes, and the limit is 64 MB");
}
