//! What peers send each other. All text and bytes are borrowed, so a false length allocates nothing.

use crate::format::{append_varint, decode_state, state_length, take_varint};
use ratchet_net::Connection;
use ratchet_sim::{
    Channel, Error, ErrorKind, InputFrame, Player, PlayerInput, SavedState, StateHash,
};
use serde::{Deserialize, Serialize};

/// Rises with any change to this file. A greeting and a refusal must go on beginning as they do.
pub(super) const PROTOCOL: u32 = 1;

pub(super) const MOST_GREETING_BYTES: usize = 1 << 20;
pub(super) const MOST_MESSAGE_BYTES: usize = 16 << 20;
const MOST_STATE_BYTES: usize = 64 << 20;
/// How much input a datagram holds. One frame of eight players takes 940 bytes at worst.
pub(super) const MOST_INPUT_BYTES: usize = 1000;

/// Arrives once, and in order.
#[derive(Serialize, Deserialize)]
pub(super) enum Message<'a> {
    /// A guest's first word: its protocol, and a [`Hello`].
    Greeting(u32, &'a [u8]),
    Refusal(&'a str),
    Welcome {
        match_id: u64,
        seat: Option<Player>,
        /// Missing for a guest that goes on from where it was.
        #[serde(borrow)]
        entry: Option<Entry<'a>>,
    },
    /// The rest of the log, from this frame on.
    Frames(u32, &'a [u8]),
    End(#[serde(borrow)] Reason<'a>),
    /// The guest's hash of this frame is not the host's.
    Diverged(u32),
    /// The host's state at or after that frame, and in answer the guest's.
    Compare(&'a [u8]),
    Goodbye,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Hello<'a> {
    /// Proves who it is when it calls again. No other guest learns it.
    pub secret: u64,
    pub room: &'a str,
    pub wants_seat: bool,
    /// The match that it was in, and its last confirmed frame.
    pub resumes: Option<(u64, u32)>,
    /// That of a recording of its own game.
    pub header: &'a [u8],
}

/// All that a guest needs to enter a match.
#[derive(Serialize, Deserialize)]
pub(super) struct Entry<'a> {
    /// That of the host's recording.
    pub header: &'a [u8],
    pub stored: &'a [u8],
    pub state: &'a [u8],
    /// The input that led to the state, and its hash, as one frame of the log.
    pub last_step: &'a [u8],
}

#[derive(Serialize, Deserialize)]
pub(super) enum Reason<'a> {
    Finished,
    HostLeft,
    Failed(&'a str),
}

/// A guest's datagram. Each repeats all that the host has not acknowledged.
#[derive(Serialize, Deserialize)]
pub(super) struct Report<'a> {
    pub time_ms: u32,
    pub ping_ms: u16,
    /// Its confirmed frame, and how many more it has heard of. Missing until it has the state.
    pub frames: Option<(u32, u16)>,
    /// How many of its presses came before these.
    pub earlier_presses: u32,
    pub presses: &'a [u8],
}

/// The host's datagram. Each repeats all that the guest has not acknowledged.
#[derive(Serialize, Deserialize)]
pub(super) struct Update<'a> {
    /// The newest report's time, and how long ago it came.
    pub echo_ms: Option<(u32, u32)>,
    /// The host's frame, and 256ths of the next. Missing until the match is under way.
    pub clock: Option<(u32, u8)>,
    /// How many of this guest's presses are in the log, and how many more are waiting.
    pub presses: (u32, u16),
    /// By seat: the round trip and 1 more, or 0 if it is empty.
    pub pings_ms: [u16; 8],
    pub spectators: u8,
    pub first_frame: u32,
    pub frames: &'a [u8],
}

pub(super) fn encode(value: &impl Serialize) -> Vec<u8> {
    let encoded = bincode::serde::encode_to_vec(value, bincode::config::standard());
    encoded.expect("text and integers always encode")
}

pub(super) fn datagram(value: &impl Serialize) -> Vec<u8> {
    encode(&(Connection::DATAGRAM, value))
}

pub(super) fn decode<'a, T: Deserialize<'a>>(bytes: &'a [u8]) -> Option<T> {
    let decoded = bincode::serde::borrow_decode_from_slice(bytes, bincode::config::standard());
    decoded.ok().filter(|&(_, length)| length == bytes.len()).map(|(value, _)| value)
}

/// Whether a state's payload may be sent, and may be inflated.
pub(super) fn check_state_size(payload: &[u8]) -> Result<(), Error> {
    let inflates = state_length(payload).is_some_and(|length| length <= MOST_STATE_BYTES);
    if inflates && payload.len() <= MOST_MESSAGE_BYTES - 2 * MOST_GREETING_BYTES {
        return Ok(());
    }
    Err(Error::new(ErrorKind::Limit, "the state is over 64 MB, or over 14 MB when compressed"))
}

pub(super) fn take_state(payload: &[u8]) -> Result<SavedState, Error> {
    check_state_size(payload).and_then(|()| decode_state(payload))
}

/// As much of a hash as the log carries. A difference that lasts escapes it one time in 2³².
pub(super) fn short_hash(hash: StateHash) -> u32 {
    hash.to_bits() as u32
}

/// A bit for each channel that has changed, and then each change.
fn append_changes(bytes: &mut Vec<u8>, before: &PlayerInput, input: &PlayerInput) {
    const { assert!(Channel::KNOWN.len() <= 32) };
    let delta = |channel| input.channel(channel).wrapping_sub(before.channel(channel));
    let changed = Channel::KNOWN.iter().filter(|&&channel| delta(channel) != 0);
    append_varint(bytes, changed.clone().map(|channel| 1 << channel.tag()).sum());
    for delta in changed.map(|&channel| delta(channel)) {
        append_varint(bytes, ((delta << 1) ^ (delta >> 31)) as u32);
    }
}

fn take_changes(bytes: &mut &[u8], input: &mut PlayerInput) -> Option<()> {
    let mut changed = take_varint(bytes).ok()?;
    while changed != 0 {
        let channel = Channel::from_tag(changed.trailing_zeros() as u8)?;
        let zigzag = take_varint(bytes).ok()?;
        let delta = (zigzag >> 1) as i32 ^ -((zigzag & 1) as i32);
        input.set_channel(channel, input.channel(channel).wrapping_add(delta));
        changed &= changed - 1;
    }
    Some(())
}

/// As many as fit a datagram.
pub(super) fn encode_presses<'a>(presses: impl Iterator<Item = &'a (u32, PlayerInput)>) -> Vec<u8> {
    let (mut bytes, mut before) = (Vec::new(), &(0, PlayerInput::new()));
    for press in presses {
        if bytes.len() >= MOST_INPUT_BYTES {
            break;
        }
        append_varint(&mut bytes, press.0.wrapping_sub(before.0));
        append_changes(&mut bytes, &before.1, &press.1);
        before = press;
    }
    bytes
}

pub(super) fn decode_presses(mut bytes: &[u8]) -> impl Iterator<Item = (u32, PlayerInput)> {
    let (mut frame, mut input) = (0_u32, PlayerInput::new());
    std::iter::from_fn(move || {
        frame = frame.wrapping_add(take_varint(&mut bytes).ok()?);
        take_changes(&mut bytes, &mut input).map(|()| (frame, input))
    })
}

/// One frame of the log: a bit for each player whose input has changed, the changes, and the hash.
pub(super) fn encode_step(before: &InputFrame, input: &InputFrame, hash: StateHash) -> Vec<u8> {
    let mut bytes = vec![0];
    for player in Player::all().filter(|&player| input[player] != before[player]) {
        bytes[0] |= 1 << player.index();
        append_changes(&mut bytes, &before[player], &input[player]);
    }
    bytes.extend(short_hash(hash).to_le_bytes());
    bytes
}

/// Turns the input before into this step's, and gives the hash.
pub(super) fn take_step(bytes: &mut &[u8], input: &mut InputFrame) -> Option<u32> {
    let changed = *bytes.split_off_first()?;
    for player in Player::all().filter(|player| changed >> player.index() & 1 == 1) {
        take_changes(bytes, &mut input[player])?;
    }
    Some(u32::from_le_bytes(bytes.split_off(..4)?.try_into().ok()?))
}

/// How many frames of its log a host keeps, for a guest that falls behind.
pub(super) fn kept_frames(tick_rate: u32) -> usize {
    (30 * tick_rate as usize).max(4096)
}
