use crate::{assert_refused, windows_forms};
use ratchet_sim::{AssetFiles, Assets, Error, prelude::*};

#[derive(Debug, PartialEq, Deserialize)]
struct Tuning {
    speed: Fx,
    #[serde(default)]
    lives: u8,
    #[serde(default)]
    waves: Vec<Wave>,
}

#[derive(Debug, PartialEq, Deserialize)]
struct Wave {
    color: Color,
}

const TEXT: &str = "speed = 0.1\nlives = 3\n\n[[waves]]\ncolor = \"#ff0000\"\n";

fn load(text: impl Into<Vec<u8>>) -> Result<Assets, Error> {
    AssetList::new(AssetFiles::new().file("game.toml", text))
        .tuning::<Tuning>("game.toml")
        .load(None)
}

fn speed(text: &str) -> Fx {
    load(format!("speed = {text}")).unwrap().tuning::<Tuning>().unwrap().speed
}

#[test]
fn a_file_is_read_into_the_type_of_the_game() {
    let expected = Tuning { speed: fx!(0.1), lives: 3, waves: vec![Wave { color: Color::RED }] };
    for form in windows_forms(TEXT) {
        assert_eq!(*load(form).unwrap().tuning::<Tuning>().unwrap(), expected);
    }
}

#[test]
fn every_number_reads_back_to_its_bits() {
    let mut rng = Rng::new(1);
    for _ in 0..500 {
        let number = Fx::from_bits(rng.next_u64().cast_signed() >> rng.range(1..60));
        assert_eq!(speed(&number.to_string()), number);
    }
    assert_eq!(
        ["2", "\"1.5\"", "1_000.5", "+25e-2"].map(speed),
        [fx!(2), fx!(1.5), fx!(1000.5), fx!(0.25)]
    );
}

#[test]
fn a_fingerprint_is_of_the_values_alone() {
    let print = |text: &str| load(text).unwrap().fingerprints();
    let respelt = "# Faster?\nwaves = [{ color = '#ff0000' }]\nlives = 0x3\nspeed = 0.100\n";
    assert_eq!(print(respelt), print(TEXT));
    assert_ne!(print(&TEXT.replace("0.1", "0.11")), print(TEXT));
}

#[test]
fn mistakes_name_the_line() {
    for (from, to, expected) in [
        ("lives", "lifes", "game.toml:2: the game has no setting \"lifes\""),
        (
            "color",
            "colour",
            "game.toml:5: the game has no setting \"waves.0.colour\"\n  help: missing field `color`",
        ),
        ("3", "300", "game.toml:2: invalid value: integer `300`"),
        ("0.1", "0,1", "game.toml:1: "),
        ("0.1", "nan", "game.toml:1: \"NaN\" is not a number"),
        ("0.1", "3e9", "game.toml:1: 3000000000 is too large"),
        ("3", &"[".repeat(10_000), "game.toml:2: "),
    ] {
        assert_refused(load(TEXT.replace(from, to)), expected);
    }
}
