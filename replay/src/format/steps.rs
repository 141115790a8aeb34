//! A block of steps: the hash after each, and the changes of input. Each block stands alone.

use super::{
    Fault,
    varint::{append_varint, take_varint},
};
use ratchet_sim::{Channel, InputFrame, Player, StateHash};

const PLAYERS: u32 = 8;

/// One step: what went in, and the hash of what came out.
#[derive(Clone, Copy)]
pub(crate) struct Step {
    pub input: InputFrame,
    pub hash: StateHash,
}

#[derive(Default)]
pub(crate) struct StepsEncoder {
    hashes: Vec<u8>,
    changes: Vec<u8>,
    input: InputFrame,
    last_changed_step: u32,
}

impl StepsEncoder {
    pub fn count(&self) -> u32 {
        (self.hashes.len() / 8) as u32
    }

    pub fn push(&mut self, input: &InputFrame, hash: StateHash) {
        self.push_changes(input);
        self.hashes.extend(hash.to_bits().to_le_bytes());
    }

    fn push_changes(&mut self, input: &InputFrame) {
        let step = self.count();
        for player in Player::all().filter(|&player| input[player] != self.input[player]) {
            for &channel in Channel::KNOWN.iter() {
                let delta = input[player]
                    .channel(channel)
                    .wrapping_sub(self.input[player].channel(channel));
                if delta != 0 {
                    let key = u32::from(channel.tag()) * PLAYERS + player.index() as u32;
                    append_varint(&mut self.changes, step - self.last_changed_step);
                    append_varint(&mut self.changes, key);
                    append_varint(&mut self.changes, ((delta << 1) ^ (delta >> 31)) as u32);
                    self.last_changed_step = step;
                }
            }
        }
        self.input = *input;
    }

    pub fn payload(&self) -> Vec<u8> {
        [&self.count().to_le_bytes()[..], &self.hashes, &self.changes].concat()
    }
}

/// The payload of a pending step: its changes from no input, and no hash.
pub(crate) fn encode_input(input: &InputFrame) -> Vec<u8> {
    let mut encoder = StepsEncoder::default();
    encoder.push_changes(input);
    encoder.changes
}

pub(crate) fn decode_input(payload: &[u8]) -> Result<InputFrame, Fault> {
    decode_changes(payload, 1, &mut Vec::new())
}

struct Change {
    step: u32,
    player: Player,
    channel: Channel,
    value: i32,
}

/// Fills `changes`, and returns the input that they end in.
fn decode_changes(
    mut bytes: &[u8],
    steps: u32,
    changes: &mut Vec<Change>,
) -> Result<InputFrame, Fault> {
    let (mut step, mut input) = (0u32, InputFrame::default());
    while !bytes.is_empty() {
        step = step.saturating_add(take_varint(&mut bytes)?);
        let key = take_varint(&mut bytes)?;
        let zigzag = take_varint(&mut bytes)?;
        let player = Player::from_index((key % PLAYERS) as usize).filter(|_| step < steps);
        let player = player.ok_or(Fault::Damaged("an input lies outside its block"))?;
        let channel = (u8::try_from(key / PLAYERS).ok().and_then(Channel::from_tag))
            .ok_or_else(|| Fault::Newer(format!("input channel {}", key / PLAYERS)))?;

        let delta = (zigzag >> 1) as i32 ^ -((zigzag & 1) as i32);
        let value = input[player].channel(channel).wrapping_add(delta);
        input[player].set_channel(channel, value);
        if input[player].channel(channel) != value {
            return Err(Fault::Damaged("an input is out of range"));
        }
        changes.push(Change { step, player, channel, value });
    }
    Ok(input)
}

/// Gives out the steps of the block last loaded, and reuses its buffers for the next.
#[derive(Default)]
pub(crate) struct StepsDecoder {
    hashes: Vec<StateHash>,
    changes: Vec<Change>,
    next_step: usize,
    next_change: usize,
    input: InputFrame,
}

impl StepsDecoder {
    /// Checks the whole block, and returns how many steps it has.
    pub fn load(&mut self, payload: &[u8]) -> Result<u32, Fault> {
        (self.next_step, self.next_change, self.input) = (0, 0, InputFrame::default());
        self.hashes.clear();
        self.changes.clear();
        let parts = payload.split_first_chunk().and_then(|(count, rest)| {
            let count = Some(u32::from_le_bytes(*count)).filter(|&count| count > 0)?;
            Some((count, rest.split_at_checked((count as usize).checked_mul(8)?)?))
        });
        let (count, (hashes, changes)) = parts.ok_or(Fault::Damaged("a block has a bad length"))?;
        decode_changes(changes, count, &mut self.changes)?;
        let hashes = hashes.as_chunks().0.iter();
        self.hashes.extend(hashes.map(|&bytes| StateHash::from_bits(u64::from_le_bytes(bytes))));
        Ok(count)
    }

    pub fn last_hash(&self) -> Option<StateHash> {
        self.hashes.last().copied()
    }
}

impl Iterator for StepsDecoder {
    type Item = Step;

    fn next(&mut self) -> Option<Step> {
        let hash = *self.hashes.get(self.next_step)?;
        while let Some(change) = self.changes.get(self.next_change)
            && change.step as usize == self.next_step
        {
            self.input[change.player].set_channel(change.channel, change.value);
            self.next_change += 1;
        }
        self.next_step += 1;
        Some(Step { input: self.input, hash })
    }
}
