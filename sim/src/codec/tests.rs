use super::digest::digest_bytes;
use super::*;
use crate::{Angle, Color, ErrorKind, Fx, Id, Layers, Player, Vec2, fx, vec2};
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use std::collections::{BTreeMap, HashMap, HashSet};
use std::fmt::Debug;

/// Writes one type and reads another, checking the bytes in between as a file's are.
fn convert<T: DeserializeOwned>(value: &impl Serialize) -> Result<T, String> {
    let explain = |fault: Fault| fault.into_error(ErrorKind::State, "it").message().to_owned();
    let mut writer = TreeWriter::new();
    writer.write(value).map_err(explain)?;
    let (names, bytes) = writer.finish();
    let mut rest = Bytes(&bytes);
    let node = rest.node(&names).map_err(explain)?;
    assert!(rest.0.is_empty());
    node.read().map_err(explain)
}

#[track_caller]
fn round_trips<T: Serialize + DeserializeOwned + PartialEq + Debug>(value: T) {
    assert_eq!(convert::<T>(&value).as_ref(), Ok(&value));
    digest(&value).unwrap();
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
enum Order {
    Rest,
    Wait(u8),
    Swap(u8, i16),
    Walk { to: Vec2 },
}

fn orders() -> Vec<Order> {
    vec![Order::Rest, Order::Wait(3), Order::Swap(1, -2), Order::Walk { to: vec2(1, fx!(0.1)) }]
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Scalars {
    speed: Fx,
    heading: Angle,
    color: Color,
    layers: Layers,
    target: Option<Id>,
    player: Player,
    orders: Vec<Order>,
}

fn scalars() -> Scalars {
    Scalars {
        speed: Fx::from_bits(-123_456_789_012_345),
        heading: Angle::from_bits(0xfedc_ba97),
        color: Color::hex(0x102030).with_alpha(4),
        layers: Layers::bit(31),
        target: Some(Id::new(17, 2)),
        player: Player::TWO,
        orders: orders(),
    }
}

#[test]
fn every_kind_of_value_round_trips() {
    round_trips((u8::MAX, u16::MAX, u32::MAX, u64::MAX, u128::MAX));
    round_trips((i8::MIN, i16::MIN, i32::MIN, i64::MIN, i128::MIN));
    round_trips((true, 'é', "a\n\0b".to_owned(), (), [Some(None), Some(Some(1u8)), None]));
    round_trips(BTreeMap::from([((1, 2), orders()), ((3, 4), vec![])]));
    round_trips(std::ffi::CString::new("bytes").unwrap());
    round_trips(scalars());
}

#[test]
fn flattened_tagged_and_untagged_types_keep_every_bit() {
    #[derive(Debug, PartialEq, Serialize, Deserialize)]
    struct Flattened {
        hp: u8,
        #[serde(flatten)]
        rest: Scalars,
        #[serde(flatten)]
        order: Order,
    }
    #[derive(Debug, PartialEq, Serialize, Deserialize)]
    #[serde(tag = "kind")]
    enum Internal {
        Unit,
        Newtype(Vec2),
        Struct { all: Scalars },
    }
    #[derive(Debug, PartialEq, Serialize, Deserialize)]
    #[serde(tag = "kind", content = "value")]
    enum Adjacent {
        Unit,
        Newtype(Fx),
        Struct { all: Scalars },
    }
    #[derive(Debug, PartialEq, Serialize, Deserialize)]
    #[serde(untagged)]
    enum Untagged {
        Count(i32),
        Number(Fx),
        Nested(Adjacent),
        All(Scalars),
    }
    for order in orders() {
        round_trips(Flattened { hp: 1, rest: scalars(), order });
    }
    round_trips([
        Internal::Unit,
        Internal::Newtype(vec2(1, 2)),
        Internal::Struct { all: scalars() },
    ]);
    round_trips([Adjacent::Unit, Adjacent::Newtype(Fx::MAX), Adjacent::Struct { all: scalars() }]);
    round_trips([Untagged::Count(2), Untagged::Number(fx!(2)), Untagged::All(scalars())]);
    round_trips(Untagged::Nested(Adjacent::Newtype(Fx::EPSILON)));
}

#[test]
fn a_value_that_moves_between_skipped_fields_changes_the_digest() {
    #[derive(Debug, PartialEq, Serialize, Deserialize)]
    struct Sparse {
        #[serde(skip_serializing_if = "Option::is_none")]
        first: Option<u8>,
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        list: Vec<u8>,
        #[serde(skip_serializing_if = "Option::is_none")]
        last: Option<u8>,
    }
    let early = Sparse { first: Some(1), list: vec![], last: None };
    let late = Sparse { first: None, list: vec![], last: Some(1) };
    assert_ne!(digest(&early), digest(&late));
    round_trips([early, late]);
}

#[test]
fn a_skipped_field_is_not_hashed_as_any_plain_value() {
    #[derive(Serialize)]
    struct Door {
        #[serde(skip_serializing_if = "bool::clone")]
        locked: bool,
    }
    assert_ne!(digest(&Door { locked: true }), digest(&Door { locked: false }));

    fn is_zero(number: &u16) -> bool {
        *number == 0
    }
    #[derive(Serialize)]
    struct Purse {
        #[serde(skip_serializing_if = "is_zero")]
        gold: u16,
        #[serde(skip_serializing_if = "is_zero")]
        gems: u16,
    }
    assert_ne!(digest(&Purse { gold: 256, gems: 0 }), digest(&Purse { gold: 0, gems: 1 }));
}

#[test]
fn awkward_shapes_round_trip_bare_and_through_the_buffer_of_serde() {
    #[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
    enum Key {
        Plain,
        Numbered(Fx),
        Named { id: Id },
    }
    #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
    struct Marker;
    #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
    struct Link(Option<Box<Link>>);
    #[derive(Debug, PartialEq, Serialize, Deserialize)]
    struct Holder<T> {
        value: T,
    }
    #[derive(Debug, PartialEq, Serialize, Deserialize)]
    #[serde(tag = "kind")]
    enum Tagged<T> {
        Only { value: T },
    }
    #[derive(Debug, PartialEq, Serialize, Deserialize)]
    enum Pair<T> {
        Of(T, u8),
    }
    #[derive(Debug, PartialEq, Serialize, Deserialize)]
    struct Flattened<T> {
        #[serde(flatten)]
        inner: T,
    }
    #[track_caller]
    fn everywhere<T: Clone + Serialize + DeserializeOwned + PartialEq + Debug>(value: T) {
        round_trips(Tagged::Only { value: value.clone() });
        round_trips(Flattened { inner: Holder { value: value.clone() } });
        round_trips(Flattened { inner: Pair::Of(value.clone(), 1) });
        round_trips(value);
    }
    let id = Id::new(3, 2);
    let keys = [Key::Plain, Key::Numbered(fx!(0.1)), Key::Named { id }];
    everywhere(BTreeMap::from(keys.map(|key| (key, Marker))));
    everywhere(BTreeMap::from([(Fx::MIN, 'a'), (Fx::MAX, 'b')]));
    everywhere(BTreeMap::from([((id, Player::TWO), [-1i8; 3])]));
    everywhere([None, Some(None), Some(Some(()))]);
    everywhere((Link(Some(Box::new(Link(None)))), [0u8; 0], vec![(); 3], 1..=2));
    everywhere([Ok(u64::MAX), Err(i64::MIN)]);
    everywhere(std::ffi::CString::new("bytes").unwrap());
    everywhere([1, u32::MAX].map(Angle::from_bits));
    everywhere(crate::Collider::circle(3).layer(Layers::ALL));
    everywhere((crate::Tile::new(-1, 2), crate::Transform::at(1, 2), crate::Rng::new(1)));
}

#[test]
fn variants_are_found_by_name() {
    #[derive(Debug, PartialEq, Deserialize)]
    enum Changed {
        Walk {},
        Wait(u8),
        Rest {
            #[serde(default)]
            frames: u8,
        },
    }
    let stored = [Order::Rest, Order::Wait(3), Order::Walk { to: Vec2::ZERO }];
    assert_eq!(
        convert(&stored),
        Ok([Changed::Rest { frames: 0 }, Changed::Wait(3), Changed::Walk {}])
    );
    let error = convert::<Vec<Changed>>(&orders()).unwrap_err();
    assert!(error.starts_with("it[2]: unknown variant `Swap`"), "{error}");
}

#[test]
fn a_changed_type_is_refused_even_where_the_bits_would_fit() {
    let refusal =
        |stored, wanted| format!("it: the snapshot has {stored}, but the game has {wanted}");
    assert_eq!(convert::<Fx>(&3i64), Err(refusal("an i64", "an Fx")));
    assert_eq!(convert::<i64>(&fx!(3)), Err(refusal("an Fx", "an i64")));
    assert_eq!(convert::<Angle>(&Color::RED), Err(refusal("a Color", "an Angle")));
    assert_eq!(convert::<u32>(&3i32), Err(refusal("an i32", "a u32")));
    assert_eq!(convert::<Option<u8>>(&3u8), Err(refusal("a u8", "an Option")));
    let error = convert::<[u8; 2]>(&[1u8, 2, 3]).unwrap_err();
    assert_eq!(error, "it: the snapshot has more items than the game's 2");
    assert!(convert::<[u8; 4]>(&[1u8, 2, 3]).unwrap_err().contains("invalid length 3"));
}

#[test]
fn floats_and_hash_order_are_refused_by_path() {
    #[derive(Serialize)]
    struct Holder<T> {
        waves: Vec<BTreeMap<&'static str, T>>,
    }
    fn refusal<T: Serialize>(value: T) -> String {
        let holder = Holder { waves: vec![BTreeMap::new(), BTreeMap::from([("boss", value)])] };
        assert_eq!(digest(&holder), Err(Refusal::Forbidden));
        convert::<()>(&holder).unwrap_err()
    }
    assert!(refusal(1f32).starts_with("it.waves[1].boss: a float"));
    assert!(refusal(Some(1f64)).starts_with("it.waves[1].boss: a float"));
    assert!(refusal(HashMap::<u8, u8>::new()).starts_with("it.waves[1].boss: a HashMap"));
    assert!(refusal(HashSet::<u8>::new()).starts_with("it.waves[1].boss: a HashMap or HashSet"));
}

#[test]
fn what_can_be_written_can_be_read_at_the_depth_limit_and_no_deeper() {
    #[derive(Debug, PartialEq, Serialize, Deserialize)]
    struct Nest(Vec<Nest>);
    let nest = |depth| (1..depth).fold(Nest(vec![]), |inner, _| Nest(vec![inner]));
    round_trips(nest(MOST_DEPTH));
    assert!(convert::<Nest>(&nest(MOST_DEPTH + 1)).unwrap_err().contains("more than 64 deep"));

    let forged = [[tag::LIST; MOST_DEPTH + 1], [tag::END; MOST_DEPTH + 1]].concat();
    let fault = Bytes(&forged).node(&Names::default()).err().unwrap();
    assert!(fault.to_string().contains("more than 64 deep"));
}

#[test]
fn the_canonical_encoding_is_little_endian_and_fixed_width() {
    let value = (0x0102u16, true, 'a', "hi", [None, Some(-2i8)], vec![Order::Wait(9)], fx!(1));
    let expected: [&[u8]; 7] = [
        &[2, 1],
        &[1],
        &[97, 0, 0, 0],
        &[2, 0, 0, 0, b'h', b'i'],
        &[0, 1, 254],
        &[1, 0, 0, 0, 1, 0, 0, 0, 9],
        &[0, 0, 0, 0, 1, 0, 0, 0],
    ];
    assert_eq!(digest(&value), Ok(digest_bytes(&expected.concat())));
}

#[test]
fn batches_and_growth_of_the_buffer_do_not_change_a_digest() {
    for sizes in [vec![], vec![5; 9000], vec![3, 40_000, 0, 16_380, 100_000, 1]] {
        let texts: Vec<String> = sizes.iter().map(|&size| "x".repeat(size)).collect();
        let sized = |text: &String| [&(text.len() as u32).to_le_bytes(), text.as_bytes()].concat();
        let bytes: Vec<u8> = texts.iter().flat_map(sized).collect();
        assert_eq!(digest_each(texts.iter()), Ok(digest_bytes(&bytes)));
        let counted = [&(texts.len() as u32).to_le_bytes(), &bytes[..]].concat();
        assert_eq!(digest(&texts), Ok(digest_bytes(&counted)));
    }
}

#[test]
fn the_digest_is_xxh3_64() {
    assert_eq!(digest_bytes(b""), 0x2d06_8005_38d3_94c2);
}
