//! The clock here moves only when the game says that it has worked.

use super::*;
use crate::player::{Clock, Kept};
use ratchet_replay::Destination;
use ratchet_sim::{SavedState, prelude::*};
use std::cell::Cell;

const SLOW_FRAME: u32 = 1234;
const FRAMES: u32 = 3000;

thread_local! {
    static NOW: Cell<Duration> = const { Cell::new(Duration::ZERO) };
    /// The machine pauses the next time that the game steps to this frame.
    static PAUSE_FRAME: Cell<u32> = const { Cell::new(0) };
}

#[derive(Clone, Serialize, Deserialize)]
struct Spike;

impl Game for Spike {
    fn info() -> GameInfo {
        GameInfo::new("spike").canvas(128, 128)
    }

    fn start(_: &mut World, _: &Setup) -> Self {
        Self
    }

    fn update(&mut self, world: &mut World, _: &Inputs) {
        let microseconds = match world.frame() + 1 {
            SLOW_FRAME => 20_000,
            frame if frame == PAUSE_FRAME.get() => PAUSE_FRAME.replace(0) * 1000,
            _ => 100,
        };
        NOW.set(NOW.get() + Duration::from_micros(microseconds.into()));
    }
}

/// Like a page, it has no thread, and it keeps nothing.
struct StillHost;

impl Host for StillHost {
    fn clock(&self) -> Clock {
        Clock(|| NOW.get())
    }

    fn warn(&mut self, message: &str) {
        panic!("{message}");
    }

    fn key_cap(&self, _: Button) -> Option<String> {
        None
    }

    fn next_recording(&mut self) -> Option<Result<Destination, Error>> {
        None
    }

    fn recording_began(&mut self, _: &Path) {}

    fn is_recording_full(&self) -> bool {
        false
    }

    fn crash_advice(&self) -> Option<String> {
        None
    }

    fn quick_save(&mut self, _: &SavedState) -> Result<(), Error> {
        Ok(())
    }

    fn last_quick_save(&self) -> Result<Option<(String, SavedState)>, Error> {
        Ok(None)
    }

    fn read(&mut self, _: Kept) -> Result<Option<Vec<u8>>, Error> {
        Ok(None)
    }

    fn write(&mut self, _: Kept, _: &[u8]) -> Result<(), Error> {
        Ok(())
    }

    fn set_aside(&mut self, _: Kept) -> Result<String, Error> {
        Ok(String::new())
    }
}

fn sitting(mode: Mode, recording: Option<Recording>) -> Sitting {
    let (host, replayer) = (Box::new(StillHost), Replayer::new(Games::new().with::<Spike>()));
    Sitting::new(TempDir::new().unwrap(), mode, record_to_out, |_| match recording {
        Some(recording) => Opening::of_recording(host, replayer, &recording),
        None => Opening::of_game(host, replayer, "spike", &Setup::new()),
    })
}

fn played() -> Sitting {
    let mut play = sitting(Mode::Author, None);
    play.wait(FRAMES);
    play.function_key(6);
    play
}

fn watching(mode: Mode, pause_frame: u32) -> Sitting {
    let bytes = played().session.run.to_bytes().unwrap();
    PAUSE_FRAME.set(pause_frame);
    let mut watch = sitting(mode, Some(Recording::from_bytes("a.rec", bytes).unwrap()));
    watch.session.pause();
    watch
}

/// Clicks two points beside a frame, this far above the track, and gives the frame gone to.
fn click_beside(sitting: &mut Sitting, frame: u32, height: f32) -> u32 {
    let timeline = &sitting.layout.timeline;
    let (x, y) = (timeline.x_of(frame, &sitting.session.run.frames()), timeline.track.y);
    sitting.point(x + 2.0, y - height);
    sitting.down(Button::MouseLeft);
    // A hand is not quite still.
    sitting.point(x + 1.0, y - height);
    sitting.up(Button::MouseLeft);
    sitting.frame()
}

fn time_of(sitting: &Sitting, frame: u32) -> Option<u128> {
    sitting.session.graph(&sitting.layout)?.time_of(frame).map(|time| time.as_micros())
}

#[test]
fn a_click_on_a_spike_goes_to_its_very_frame_and_one_on_the_track_does_not() {
    let mut watch = watching(Mode::Author, 0);
    watch.finish_background_work();
    for mut sitting in [played(), watch] {
        let graph = sitting.session.graph(&sitting.layout).unwrap();
        let tall = Vec::from_iter(graph.bars().filter(|bar| bar.area.height > 1.0));
        assert!(matches!(&tall[..], [bar] | [bar, _] if bar.is_over_budget));
        assert_eq!(click_beside(&mut sitting, SLOW_FRAME, 12.0), SLOW_FRAME);
        assert!(click_beside(&mut sitting, SLOW_FRAME, -2.0) > SLOW_FRAME);
        assert!(click_beside(&mut sitting, 2000, 12.0) > 2000);
    }
}

#[test]
fn a_recording_is_timed_a_slice_at_a_time_and_again_so_that_a_pause_is_no_spike() {
    let mut watch = watching(Mode::Author, 20);
    watch.wait(2);
    assert_eq!([20, SLOW_FRAME].map(|frame| time_of(&watch, frame)), [Some(20_000), None]);
    watch.finish_background_work();
    assert_eq!([20, SLOW_FRAME].map(|frame| time_of(&watch, frame)), [Some(100), Some(20_000)]);
    assert_eq!((watch.frame(), watch.session.status()), (0, "verified"));
}

#[test]
fn play_after_a_rewind_forgets_the_times_of_the_frames_that_it_drops() {
    let mut play = played();
    play.session.seek(100);
    play.function_key(6);
    PAUSE_FRAME.set(102);
    play.wait(5);
    let times = [100, 102, SLOW_FRAME].map(|frame| time_of(&play, frame));
    assert_eq!(times, [Some(100), Some(102_000), None]);
}

#[test]
fn a_player_sees_no_step_times() {
    let mut watch = watching(Mode::Player, 0);
    watch.finish_background_work();
    assert!(watch.session.graph(&watch.layout).is_none());
}
