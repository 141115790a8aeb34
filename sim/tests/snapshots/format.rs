//! The file and the hash are what their documentation says.

use crate::reader::{File, TEXT, Tree, with_length, xxh3};
use crate::zoo::full_zoo;
use crate::{start, toy};
use ratchet_sim::prelude::*;

fn hash_of(mut digests: Vec<(u8, &str, u64)>) -> u64 {
    digests.sort();
    let entry = |&(role, name, digest): &(u8, &str, u64)| {
        [vec![role], with_length(name.as_bytes()), digest.to_le_bytes().into()].concat()
    };
    xxh3(&digests.iter().flat_map(entry).collect::<Vec<u8>>())
}

#[test]
fn a_second_reader_gives_back_the_same_bytes() {
    let bytes = full_zoo().save().unwrap().to_bytes();
    assert_eq!(File::read(&bytes).write(), bytes);
}

#[test]
fn a_second_reader_computes_every_digest_and_the_hash() {
    let zoo = full_zoo();
    let mut file = File::read(zoo.save().unwrap().as_bytes());
    for sprite in &mut file.section("sprite").values {
        sprite.walk(&mut |tree| {
            if let Tree::Leaf(TEXT, name) = tree {
                *tree = Tree::Leaf(6, xxh3(name).to_le_bytes().into());
            }
        });
    }
    assert_eq!(file.sections.len(), 21, "a new section belongs in the zoo, and in the manual");
    // The tilemap's digest has rules, and tests, of its own.
    for section in file.sections.iter().filter(|section| section.name != "tilemap") {
        let canonical: Vec<u8> = section.values.iter().flat_map(Tree::canonical).collect();
        assert_eq!(xxh3(&canonical), section.digest, "{}", section.name);
    }
    let hashed = file.sections.iter().filter(|section| section.role != 3);
    let digests = hashed.map(|section| (section.role, &*section.name, section.digest));
    assert_eq!(hash_of(digests.collect()), zoo.hash().unwrap().to_bits());
}

/// If this fails, every recording that was ever made has stopped verifying.
#[test]
fn the_hash_of_a_small_scene_is_pinned() {
    #[derive(Clone, Serialize, Deserialize)]
    struct Small {
        score: u16,
    }
    #[derive(Clone, Serialize, Deserialize)]
    struct Alien {
        hp: u8,
    }
    #[derive(Clone, Serialize, Deserialize)]
    struct Flash(bool);
    toy!(
        Small,
        |rules| rules.component::<Alien>("alien").on_timer("flash", |_, _, Flash(_)| ()),
        |world| {
            let alien = world.spawn((Transform::at(3, fx!(-0.5)), Alien { hp: 3 }));
            world.add_timer(Timer::after(9, Flash(true)).owned_by(alien));
            *world.rng() = Rng::new(0);
            Self { score: 500 }
        }
    );
    let mut small = start::<Small>();
    small.step(&PlayerInput::new().hold(Action::new(2, "fire")).into()).unwrap();

    let int = |number: u32| number.to_le_bytes().to_vec();
    let long = |number: u64| number.to_le_bytes().to_vec();
    let fx = |halves: i64| (halves << 31).to_le_bytes().to_vec();
    let (first_id, no) = (|| long(1 << 32 | 1), || vec![0]);
    let one_live_slot = || [int(1), int(1), int(0), int(0)].concat();
    // The first four outputs of SplitMix64 from 0.
    let rng = [0xe220a8397b1dcdaf, 0x6e789e6aa1b965f4, 0x06c45d188009454f, 0xf88bb8a8724c81ec];
    let camera = [fx(128), fx(64), fx(2), no(), fx(2), fx(0), fx(0), no(), fx(0), int(0), int(0)];
    let sections = [
        (0, "game", vec![vec![0xf4, 0x01]]),
        (0, "last_input", vec![int(1), vec![0], int(1), with_length(b"buttons"), int(4)]),
        (0, "camera", vec![camera.concat(), no(), int(0)]),
        (0, "clock", vec![int(1), no()]),
        (0, "rng", rng.map(long).into()),
        (0, "ids", vec![one_live_slot()]),
        (0, "timer_ids", vec![long(1), one_live_slot()]),
        (1, "transform", vec![first_id(), fx(6), fx(-1), int(0), fx(2), fx(2)]),
        (1, "alien", vec![first_id(), vec![3]]),
        (2, "flash", vec![first_id(), vec![1]]),
        (2, "ratchet.schedule", vec![first_id(), int(8), int(0), long(0), vec![1], first_id()]),
    ];
    let by_the_manual = hash_of(sections.map(|it| (it.0, it.1, xxh3(&it.2.concat()))).into());
    assert_eq!(small.hash().unwrap().to_bits(), by_the_manual);
    assert_eq!(small.hash().unwrap().to_string(), "ce5ddc2c8c369541");
}
