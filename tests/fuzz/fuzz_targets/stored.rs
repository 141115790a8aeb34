//! Reads stored values with their checksum repaired, then shows, converts, replaces and saves them.

#![no_main]

use libfuzzer_sys::fuzz_target;
use ratchet_fuzz::{reader::reseal, zoo::Zoo};
use ratchet_sim::{Setup, Simulation, StoredValues};

fuzz_target!(init: ratchet_fuzz::seeds::write().unwrap(), |data: &[u8]| {
    let mut bytes = data.to_vec();
    if bytes.len() >= 24 {
        reseal(&mut bytes);
    }
    let Ok(stored) = StoredValues::from_bytes(&bytes) else { return };
    assert_eq!(stored.to_bytes(), bytes);
    _ = stored.to_string();
    stored.keys().for_each(|key| _ = stored.get::<Zoo>(key));

    let mut zoo = Simulation::<Zoo>::with_stored(&Setup::new(), &stored).unwrap();
    let before = zoo.save().unwrap();
    zoo.edit(|_, world| world.store("level", &u8::MAX));
    before.diff(&zoo.save().unwrap());
    zoo.load(&before).unwrap();
    assert_eq!(zoo.world().stored_values(), &stored);
});
