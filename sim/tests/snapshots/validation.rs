//! A well-formed file whose state contradicts itself is refused, by section and field.

use crate::reader::{File, Tree};
use crate::zoo::{Zoo, full_zoo, linked_zoo};
use ratchet_sim::{SavedState, Simulation};

type Forgery = fn(&mut File);

/// Each forgery must be refused with a message that holds its text, and must leave no trace.
#[track_caller]
fn refuses(forgeries: &[(&str, Forgery)]) {
    refuses_in(full_zoo(), forgeries);
}

#[track_caller]
fn refuses_in(mut zoo: Simulation<Zoo>, forgeries: &[(&str, Forgery)]) {
    let original = zoo.save().unwrap();
    for (expected, forge) in forgeries {
        let mut file = File::read(original.as_bytes());
        forge(&mut file);
        let error = SavedState::from_bytes(&file.write()).and_then(|saved| zoo.load(&saved));
        let error = error.expect_err(expected);
        assert!(error.message().contains(expected), "{error}\nlacks: {expected}");
        assert_eq!(zoo.save().unwrap().as_bytes(), original.as_bytes());
    }
}

fn double<T: Clone>(items: &mut Vec<T>) {
    items.extend_from_within(..);
}

fn drop_section(file: &mut File, name: &str) {
    file.sections.retain(|section| section.name != name);
}

#[test]
fn ids_must_agree_with_each_other_and_with_the_components() {
    refuses(&[
        ("ids.generations[0]: generations", |file| *file.at("ids/0/generations/0") = Tree::u32(0)),
        ("ids.free: slot 99 does not exist", |file| *file.at("ids/0/free/0") = Tree::u32(99)),
        ("ids.free: slot 0 does not exist", |file| *file.at("ids/0/free/0") = Tree::u32(0)),
        ("or is listed twice", |file| double(file.at("ids/0/free").items())),
        ("ids.retired: slot 1 must", |file| file.at("ids/0/retired").items().push(Tree::u32(1))),
        ("entity 1, transform: it belongs to an id that is not alive", |file| {
            *file.at("ids/0/free/0") = Tree::u32(1);
        }),
        ("entity 4294967295, seed: it belongs", |file| *file.at("seed/0") = Tree::id(u32::MAX, 1)),
        ("entity 1, walker: it is stored twice", |file| double(&mut file.section("walker").values)),
        ("fresh: it is stored twice", |file| double(&mut file.section("fresh").values)),
    ]);
}

#[test]
fn queues_must_name_what_exists() {
    refuses(&[
        ("queues.destroys: entity", |file| double(file.at("queues/0/destroys").items())),
        ("queues.removes[0]: entity 77 is not alive", |file| {
            *file.at("queues/0/removes/0/entity") = Tree::id(77, 1);
        }),
        ("queues.removes[0]: the game has no component \"stale\"", |file| {
            *file.at("queues/0/removes/0/component") = Tree::text("stale");
        }),
    ]);
}

#[test]
fn each_timer_must_have_one_time_and_one_payload() {
    refuses(&[
        ("timers[1]: a timer must have exactly one payload", |file| drop_section(file, "bell")),
        ("timers[1]: it is not in the schedule", |file| drop_section(file, "ratchet.schedule")),
        ("timers[1]: it is in the schedule twice", |file| {
            double(&mut file.section("ratchet.schedule").values);
        }),
        ("timers[1].frames_left: it is overdue", |file| {
            *file.at("ratchet.schedule/1/frames_left") = Tree::u32(0);
        }),
        (".sequence: another timer has it", |file| {
            *file.at("ratchet.schedule/3/sequence") =
                file.at("ratchet.schedule/1/sequence").clone();
        }),
        (".owner: that entity is not alive", |file| {
            *file.at("ratchet.schedule/3/owner/0") = Tree::id(1, 9);
        }),
    ]);
}

#[test]
fn assets_must_be_there_as_the_state_uses_them() {
    refuses(&[
        ("entity 1, sprite.name: ", |file| *file.at("sprite/1/name") = Tree::text("wolf")),
        ("sprite.image: it is 3, and there are 3", |file| {
            *file.at("sprite/1/image") = Tree::u32(3)
        }),
        ("sprite.clip.name: the sprite \"fox\" has no clip \"fly\"", |file| {
            *file.at("sprite/1/clip/0/name") = Tree::text("fly");
        }),
        ("sprite.clip.step: it is 3", |file| *file.at("sprite/1/clip/0/step") = Tree::u32(3)),
        ("tilemap: tile kind \"grass\"", |file| {
            *file.at("tilemap/0/kinds/0/sprite/0") = Tree::text("moss");
        }),
    ]);
}

#[test]
fn the_sections_and_the_header_must_be_whole() {
    refuses(&[
        ("rng: the snapshot has no such section", |file| drop_section(file, "rng")),
        ("there are two sections", |file| double(&mut file.sections)),
        ("the section \"weather\"", |file| file.section("last_input").name = "weather".into()),
        ("no control characters", |file| file.section("seed").name = "\x1b[2J".into()),
        ("clock.frame: it is 0, but the header", |file| *file.at("clock/0/frame") = Tree::u32(0)),
        ("has 3 players", |file| *file.header.child("players") = Tree::Leaf(3, vec![3])),
        ("particles.bursts[0].colors: a palette", |file| {
            file.at("particles/0/bursts/0/colors").items().clear();
        }),
        ("the channel \"nose\" is unknown", |file| {
            *file.at("last_input/0/1/0") = Tree::text("nose")
        }),
    ]);
}

#[test]
fn attachments_tweens_and_overlaps_must_be_possible() {
    refuses_in(
        linked_zoo(),
        &[
            ("ratchet.attachment.parent: that entity is not alive", |file| {
                *file.at("ratchet.attachment/1/parent") = Tree::id(1, 9);
            }),
            ("ratchet.attachment.parent: it leads back to this entity", |file| {
                *file.at("ratchet.attachment/1/parent") = file.at("ratchet.attachment/0").clone();
            }),
            ("ratchet.tweens[1]: it is over", |file| {
                *file.at("ratchet.tweens/1/1/0/frames") = Tree::u32(0);
            }),
            ("ratchet.tweens[0]: it is in the place of another kind", |file| {
                file.at("ratchet.tweens/1").items().swap(0, 1);
            }),
            ("overlaps[0]: it must be of two entities that are alive", |file| {
                *file.at("overlaps/0/0/entities/1") = Tree::id(1, 9);
            }),
            ("it is out of order, or is listed twice", |file| {
                double(file.at("overlaps/0").items())
            }),
        ],
    );
}
