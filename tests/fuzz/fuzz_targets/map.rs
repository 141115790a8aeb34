//! Reads a map from Tiled or LDtk, and saves and loads what it gives.
//!
//! The input is up to four files, with a zero byte between them: the map, a tileset, a template or
//! a level, and a project.

#![no_main]

use libfuzzer_sys::fuzz_target;
use ratchet_sim::{AssetList, AssetSource, Error, Tilemap};
use std::{borrow::Cow, fs, io, path::Path};

const IMAGE: &[u8] = include_bytes!("../../../docs/starter/assets/tiles.png");
const TMX: &str = include_str!("../../../docs/starter/assets/level2.tmx");
const TSX: &str = include_str!("../../../docs/starter/assets/tiles.tsx");
const LDTK: &str = include_str!("../../../sim/tests/assets/ldtk/house.ldtk");
const JSON: [&str; 4] = [
    r##"{"orientation":"orthogonal","infinite":true,"tilewidth":8,"tileheight":8,"class":"c",
    "tilesets":[{"firstgid":1,"source":"a.tsj"}],"layers":[{"type":"group","opacity":0.5,"layers":[
    {"type":"tilelayer","chunks":[{"x":-2,"y":0,"width":2,"height":1,"data":[1,2]}]},
    {"type":"imagelayer","image":"a.png","parallaxx":0.25,"transparentcolor":"#ff00ff"},
    {"type":"objectgroup","objects":[{"template":"a.tj","x":1.5},{"text":{"text":"a"}}]}]}]}"##,
    r#"{"tilewidth":8,"tileheight":8,"image":"a.png","fillmode":"preserve-aspect-fit","tiles":[
    {"id":0,"type":"c","animation":[{"tileid":1,"duration":9}],"objectgroup":{"objects":[
    {"rotation":5,"polygon":[{"x":0,"y":0},{"x":9,"y":0},{"x":3,"y":3},{"x":0,"y":8}]}]}}]}"#,
    r#"{"tileset":{"firstgid":1,"source":"a.tsj"},"object":{"gid":1,"width":9,"height":4,
    "properties":[{"name":"a","type":"class","propertytype":"c","value":{"b":[{"value":1}]}}]}}"#,
    r#"{"propertyTypes":[{"type":"class","name":"c","useAs":["property","map","tile"],
    "members":[{"name":"solid","type":"bool","value":true},{"name":"f","type":"file","value":"a"}]}]}"#,
];

struct Files(Vec<Vec<u8>>);

impl AssetSource for Files {
    fn read(&self, path: &str) -> Result<Cow<'_, [u8]>, Error> {
        let index = match path.rsplit('.').next() {
            Some("png") => return Ok(IMAGE.into()),
            Some("tsx" | "tsj") => 1,
            Some("tx" | "tj" | "ldtkl") => 2,
            Some("tiled-project") => 3,
            _ => 0,
        };
        Ok(self.0.get(index).map_or(&[][..], Vec::as_slice).into())
    }

    fn list(&self, _: &str) -> Vec<String> {
        Vec::from_iter(self.0.get(3).map(|_| "a.tiled-project".to_owned()))
    }
}

fn write_seeds() -> io::Result<()> {
    let corpus = Path::new(env!("CARGO_MANIFEST_DIR")).join("corpus/map");
    fs::create_dir_all(&corpus)?;
    [("xml", &[TMX, TSX][..]), ("json", &JSON), ("ldtk", &[LDTK])]
        .into_iter()
        .try_for_each(|(name, files)| fs::write(corpus.join(name), files.join("\0")))
}

fuzz_target!(init: write_seeds().unwrap(), |data: &[u8]| {
    let files = Files(data.split(|&byte| byte == 0).map(Vec::from).collect());
    match AssetList::new(files).map("map", "maps/1.json").load(None) {
        Ok(assets) => {
            let file = assets.map("map").unwrap();
            file.objects().iter().for_each(|object| _ = (object.transform(), object.look()));
            let saved = serde_json::to_string(file.tilemap()).unwrap();
            assert_eq!(&serde_json::from_str::<Tilemap>(&saved).unwrap(), file.tilemap());
        }
        Err(error) => assert!(error.file().is_some(), "it names no file: {error}"),
    }
});
