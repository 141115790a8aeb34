//! Saving and loading equals never having stopped.

use crate::zoo::{Zoo, run_to, zoo_at};
use crate::{start, through_bytes};

#[test]
fn a_run_that_is_saved_and_loaded_on_every_frame_equals_one_that_is_not() {
    let (mut straight, mut stopped) = (zoo_at(0), zoo_at(0));
    for frame in 0..120 {
        run_to(&mut straight, frame);
        run_to(&mut stopped, frame);
        let saved = through_bytes(&stopped);
        assert_eq!(Ok(saved.hash()), straight.hash(), "frame {frame}");
        assert_eq!(saved.as_bytes(), straight.save().unwrap().as_bytes(), "frame {frame}");
        stopped = start();
        stopped.load(&saved).unwrap();
    }
}

#[test]
fn a_load_leaves_no_trace_of_the_run_that_it_replaces() {
    let expected = zoo_at(90).save().unwrap();
    let mut zoo = zoo_at(70);
    for frame in (0..50).step_by(7) {
        zoo.load(&through_bytes(&zoo_at(frame))).unwrap();
        assert_eq!(zoo.events(), []);
        run_to(&mut zoo, 90);
        assert_eq!(zoo.save().unwrap().as_bytes(), expected.as_bytes(), "from frame {frame}");
    }
}

#[test]
fn a_saved_state_says_what_it_is_and_gives_its_setup_to_the_simulation() {
    let zoo = zoo_at(12);
    let saved = through_bytes(&zoo);
    assert_eq!((saved.game(), saved.frame(), saved.setup()), ("zoo", 12, zoo.setup()));
    assert_eq!(saved.rules_version(), zoo.info().rules_version);
    assert_eq!(saved.engine_rules_version(), ratchet_sim::ENGINE_RULES_VERSION);

    let mut other = start::<Zoo>();
    other.load(&saved).unwrap();
    assert_eq!((other.setup(), other.last_input()), (zoo.setup(), zoo.last_input()));
}
