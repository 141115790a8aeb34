//! LDtk's projects.

mod drawing;
mod projects;

use crate::png;
use ratchet_sim::{AssetFiles, AssetList, Assets, Error};
use serde_json::Value;

const HOUSE: &str = include_str!("house.ldtk");
/// Places in `HOUSE`.
const HALL: &str = "/levels/0";
const FRONT: &str = "/levels/0/layerInstances/0";
const GRID: &str = "/levels/0/layerInstances/2";

fn files(project: impl Into<Vec<u8>>) -> AssetFiles {
    AssetFiles::new().file("maps/house.ldtk", project).file("art/bricks.png", png(24, 19))
}

fn list(files: AssetFiles) -> AssetList {
    AssetList::new(files).map("house", "maps/house.ldtk")
}

fn load(project: impl Into<Vec<u8>>) -> Result<Assets, Error> {
    list(files(project)).load(None)
}

/// `HOUSE`, with these fields set at these places.
fn edited(edits: &[(&str, Value)]) -> String {
    let mut project: Value = HOUSE.parse().unwrap();
    for (place, fields) in edits {
        let object = project.pointer_mut(place).and_then(Value::as_object_mut).unwrap();
        object.extend(fields.as_object().unwrap().clone());
    }
    project.to_string()
}
