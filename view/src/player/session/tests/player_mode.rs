use super::*;
use std::fs;

fn play<const VARIANT: u8>(folder: TempDir) -> Sitting {
    let choose = |files: &mut UserFiles, _| files.keep_only_recent_recordings();
    Sitting::new(folder, Mode::Player, choose, |host| {
        Opening::of_game(host, replayer::<VARIANT>(), "walk", &Setup::new())
    })
}

fn recent(folder: &TempDir) -> Vec<PathBuf> {
    let entries = folder.path().join("recent").read_dir().unwrap();
    entries.map(|entry| entry.unwrap().path()).collect()
}

#[test]
fn a_player_has_no_key_but_those_for_sound_and_fullscreen_and_no_hint() {
    let mut play = play::<SOUND>(TempDir::new().unwrap());
    play.wait(10);
    for key in (1..=9).chain([12]) {
        play.function_key(key);
        play.wait(1);
        let Switches { help, colliders, timings, .. } = play.session.switches;
        assert_eq!((help, colliders, timings, play.notice()), (false, false, false, ""), "F{key}");
    }
    play.session.pause();
    play.click(256.0, 256.0);
    play.wait(1);
    assert_eq!((play.frame(), play.input().held(PICK)), (21, true));
    assert!(play.session.inspection.is_none() && !play.folder.path().join("saves").exists());
}

#[test]
fn a_players_choice_of_sound_and_fullscreen_lasts_and_an_authors_does_not() {
    let mut first = play::<SOUND>(TempDir::new().unwrap());
    first.function_key(10);
    first.function_key(11);
    let second = play::<SOUND>(first.finish().1);
    assert!(second.session.switches.muted && second.session.switches.fullscreen);
    let author = Sitting::sprint(second.finish().1, Mode::Author);
    assert!(!author.session.switches.muted && !author.session.switches.fullscreen);
}

#[test]
fn only_the_last_five_recordings_stay_and_a_crash_names_its_own() {
    let mut folder = TempDir::new().unwrap();
    for frames in 1..=7 {
        let mut play = play::<SOUND>(folder);
        play.wait(frames);
        let path = play.session.run.path().unwrap().to_owned();
        folder = play.finish().1;
        // Runs that follow within a tick of the file system's clock would be of one age.
        let file = fs::File::options().write(true).open(path).unwrap();
        file.set_modified(std::time::UNIX_EPOCH + Duration::from_secs(frames.into())).unwrap();
    }
    let mut lengths = Vec::from_iter(recent(&folder).iter().map(|path| verified(path).0));
    lengths.sort();
    assert_eq!(lengths, [3, 4, 5, 6, 7]);

    let mut play = play::<PANICS>(folder);
    play.wait(100);
    let (crash, folder) = play.finish();
    let advice = crash.unwrap_err().help().unwrap().to_owned();
    let named = recent(&folder).into_iter().find(|path| advice.ends_with(path.to_str().unwrap()));
    let verdict = replayer::<PANICS>().verify(&Recording::open(named.unwrap()).unwrap()).unwrap();
    assert_eq!(verdict.failure.unwrap().frame, FAULT_FRAME);
}

#[test]
fn a_recording_that_grows_too_large_gives_way_to_the_next_with_no_frame_lost() {
    let mut play = play::<SOUND>(TempDir::new().unwrap());
    play.down(Button::Right);
    play.wait(599);
    // The recorder keeps its file, which is now known by another name than the one that is weighed.
    let (name, moved) =
        (play.session.run.path().unwrap().to_owned(), play.folder.path().join("moved.rec"));
    fs::rename(&name, &moved).unwrap();
    fs::File::create(&name).unwrap().set_len(8 << 20).unwrap();
    play.wait(10);
    let (end, next) = (play.state(), play.session.run.path().unwrap().to_owned());
    assert!(play.input().held(RIGHT));
    let _folder = play.finish();
    assert_eq!((verified(&moved).0, Recording::open(&next).unwrap().first_frame()), (600, 600));
    assert_eq!(verified(&next), end);
}

#[test]
fn a_player_can_look_through_a_recording_but_not_play_on_from_it() {
    let mut play = Sitting::play::<SOUND>();
    play.wait(30);
    let (_, folder) = play.finish();
    let mut watch =
        Sitting::watch_in(Mode::Player, replayer::<SOUND>(), &folder.path().join("out.rec"));
    watch.tap(Button::End);
    watch.tap(Button::Left);
    watch.click(256.0, 256.0);
    assert_eq!((watch.frame(), watch.session.inspection.is_some()), (29, true));
    watch.tap(Button::T);
    [5, 9].into_iter().for_each(|key| watch.function_key(key));
    assert!(!watch.session.run.is_playing() && !watch.folder.path().join("saves").exists());
}

#[test]
fn a_copy_taken_in_the_middle_of_play_is_whole_and_play_goes_on() {
    let mut play = Sitting::play_with::<SOUND>(|files, _| files.record_nothing());
    play.wait(20);
    let (middle, bytes) = (play.state(), play.session.run.to_bytes().unwrap());
    play.wait(5);
    fs::write(play.folder.path().join("copy.rec"), bytes).unwrap();
    assert_eq!((verified(&play.folder.path().join("copy.rec")), play.frame()), (middle, 25));
}
