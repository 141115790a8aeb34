use super::*;
use crate::player::{Kept, keeping::recall};
use ratchet_sim::{Simulation, StoredValues};
use std::{env, fs, process::Command};

pub(super) fn sprints() -> Replayer {
    Replayer::new(Games::new().with::<Sprint>())
}

impl Sitting {
    pub(super) fn sprint(folder: TempDir, mode: Mode) -> Self {
        let choose = |files: &mut UserFiles, path| files.record_to(path, Existing::Replace);
        Self::new(folder, mode, choose, |host| {
            Opening::of_game(host, sprints(), "sprint", &Setup::new())
        })
    }

    pub(super) fn game(&self) -> Simulation<Sprint> {
        sprints().duplicate(self.session.run.simulation()).unwrap().downcast().unwrap()
    }

    pub(super) fn shoot(&mut self) {
        self.tap(Button::Space);
        self.wait(2);
    }
}

fn stored_shots(folder: &Path) -> Option<u32> {
    let bytes = fs::read(folder.join("values.stored")).ok()?;
    StoredValues::from_bytes(&bytes).unwrap().get("shots").unwrap()
}

#[test]
fn the_next_run_reads_what_was_stored_and_its_recording_needs_no_stored_values() {
    let mut first = Sitting::sprint(TempDir::new().unwrap(), Mode::Player);
    first.shoot();
    assert_eq!(stored_shots(first.folder.path()), Some(1), "the first is written at once");
    first.shoot();
    assert_eq!(stored_shots(first.folder.path()), Some(1), "the next waits its turn");
    first.wait(30);
    assert_eq!(stored_shots(first.folder.path()), Some(2));
    first.shoot();

    let mut second = Sitting::sprint(first.finish().1, Mode::Player);
    assert_eq!(second.game().game().shots, 3);
    second.shoot();
    let (end, (_, folder)) = (second.state(), second.finish());
    fs::remove_file(folder.path().join("values.stored")).unwrap();
    let verdict =
        sprints().verify(&Recording::open(folder.path().join("out.rec")).unwrap()).unwrap();
    assert_eq!((verdict.is_ok(), verdict.hash), (true, end.1));
}

#[test]
fn neither_watching_nor_a_take_over_writes() {
    let mut play = Sitting::sprint(TempDir::new().unwrap(), Mode::Author);
    play.shoot();
    let (_, folder) = play.finish();
    let mut watch = Sitting::watch_in(Mode::Author, sprints(), &folder.path().join("out.rec"));
    watch.wait(5);
    watch.tap(Button::T);
    watch.shoot();
    assert_eq!(watch.game().game().shots, 2);
    assert_eq!(stored_shots(watch.finish().1.path()), None);
}

#[test]
fn damaged_values_are_kept_aside_and_the_game_says_that_it_starts_with_nothing() {
    let mut folder = TempDir::new().unwrap();
    let whole = StoredValues::new().with("shots", &9).to_bytes();
    let cases = [("values.damaged", &whole[..whole.len() - 1]), ("values-2.damaged", &[][..])];
    for (name, bytes) in cases {
        fs::write(folder.path().join("values.stored"), bytes).unwrap();
        let mut play = Sitting::sprint(folder, Mode::Player);
        assert!(
            play.notice().contains(name) && play.notice().contains("nothing stored"),
            "{}",
            play.notice()
        );
        play.shoot();
        folder = play.finish().1;
        assert_eq!(stored_shots(folder.path()), Some(1));
    }
    for (name, bytes) in cases {
        assert_eq!(fs::read(folder.path().join(name)).unwrap(), bytes);
    }
}

#[test]
fn values_that_cannot_be_read_are_not_written_over_and_the_store_is_tried_again() {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("values.stored");
    fs::create_dir(&path).unwrap();
    let mut play = Sitting::sprint(folder, Mode::Player);
    assert!(play.notice().contains("starts with nothing stored"), "{}", play.notice());
    play.shoot();
    assert!(play.notice().contains("cannot be saved"), "{}", play.notice());
    fs::remove_dir(&path).unwrap();
    play.wait(31);
    assert_eq!(stored_shots(play.folder.path()), Some(1));
}

#[test]
fn what_another_window_stores_meanwhile_stays() {
    let mut play = Sitting::sprint(TempDir::new().unwrap(), Mode::Player);
    let path = play.folder.path().join("values.stored");
    fs::write(&path, StoredValues::new().with("level", &4).to_bytes()).unwrap();
    play.shoot();
    let both = StoredValues::new().with("level", &4).with("shots", &1_u32);
    assert_eq!(StoredValues::from_bytes(&fs::read(path).unwrap()).unwrap(), both);
}

#[test]
fn typed_text_reaches_the_game_whole_and_in_order() {
    let mut play = Sitting::sprint(TempDir::new().unwrap(), Mode::Player);
    let text = "Grüße aus 東京, und mehr";
    text.chars().for_each(|character| play.send(DeviceEvent::Typed(character)));
    play.wait(4);
    assert_eq!(play.game().game().name, text);
}

const STORING_FOLDER: &str = "RATCHET_TEST_STORES_IN";

fn long_values(letter: char) -> StoredValues {
    StoredValues::new().with("text", &letter.to_string().repeat(100_000))
}

#[test]
#[ignore = "the process that another test kills"]
fn store_until_killed() {
    let Some(folder) = env::var_os(STORING_FOLDER) else { return };
    let mut files = UserFiles::in_folder(Some(folder.into()));
    let both = ['b', 'a'].map(|letter| long_values(letter).to_bytes());
    for bytes in both.iter().cycle().take(100_000) {
        files.write(Kept::Values, bytes).unwrap();
    }
}

/// A limit on the size of files kills the process at an exact byte. A signal kills it anywhere.
#[test]
#[cfg(target_os = "linux")]
fn a_kill_at_any_point_of_a_store_leaves_the_old_values_or_the_new() {
    let folder = TempDir::new().unwrap();
    let mut files = UserFiles::in_folder(Some(folder.path().to_owned()));
    let (old, new) = (long_values('a'), long_values('b'));
    files.write(Kept::Values, &old.to_bytes()).unwrap();
    let start = |most_bytes: String| {
        let mut command = Command::new("prlimit");
        command
            .args([&format!("--fsize={most_bytes}"), "--core=0"])
            .arg(env::current_exe().unwrap());
        command.args(["--ignored", "store_until_killed"]).env(STORING_FOLDER, folder.path());
        command.stdout(std::process::Stdio::null()).spawn().unwrap()
    };
    let length = new.to_bytes().len();
    for byte in [0, 1, 9, 4096, length / 2, length - 1] {
        assert_eq!(start(byte.to_string()).wait().unwrap().code(), None, "a signal must end it");
        assert_eq!(recall(&mut files, Kept::Values), Ok((old.clone(), None)), "at byte {byte}");
    }
    let path = folder.path().join("values.stored");
    for round in 0..20 {
        let (before, mut child) = (fs::read(&path).unwrap(), start("unlimited".into()));
        while fs::read(&path).unwrap() == before {
            assert_eq!(child.try_wait().unwrap(), None);
        }
        std::thread::sleep(Duration::from_micros(round * 137));
        child.kill().and_then(|()| child.wait()).unwrap();
        let (values, warning) = recall(&mut files, Kept::Values).unwrap();
        assert!((values == old || values == new) && warning.is_none(), "round {round}");
    }
}
