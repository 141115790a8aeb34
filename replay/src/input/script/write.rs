//! Writing a recording's input as a script.

use super::{
    ANY_BUTTON,
    axes::AXES,
    parse::{LINE_ENDS, player_named},
    typing::{TYPE, typed_text},
};
use crate::{
    format::{Header, encode_state},
    recording::Recording,
};
use ratchet_sim::{Channel, Error, InputFrame, Player, PlayerInput};

const HEX_BYTES_A_LINE: usize = 45;

/// Gives `emit` each line of the script that makes the same run, the failing step included.
pub(crate) fn write_script(recording: &Recording, mut emit: impl FnMut(&str)) -> Result<(), Error> {
    let header = recording.header();
    let pending = recording.pending_input().copied();
    let start_state = recording.start_state()?;
    emit(&format!("game {}", word(&header.game)));
    emit(&format!("seed {}", header.setup.seed));
    if header.setup.players > 1 {
        emit(&format!("players {}", header.setup.players));
    }
    for (name, value) in &header.setup.options {
        emit(&format!("set {}={}", word(name), word(value)));
    }
    emit(&format!("frames {}", recording.frames().saturating_add(pending.is_some().into())));

    let mut lines: Vec<Line> = Player::all().map(|it| Line::new(it, header.first_frame)).collect();
    let mut frame = header.first_frame;
    for input in recording.inputs().chain(pending.map(Ok)) {
        let input: InputFrame = input?;
        for line in &mut lines {
            line.advance(frame, &input[line.player], header).iter().for_each(|text| emit(text));
        }
        frame = frame.saturating_add(1);
    }
    lines.iter().filter_map(|line| line.text(frame, header)).for_each(|text| emit(&text));

    if let Some(state) = start_state {
        emit(&format!("# The snapshot of frame {}, which the run starts from.", state.frame()));
        emit_hex("state", &encode_state(&state), &mut emit);
    }
    if !header.stored.is_empty() {
        emit("# The stored values that the run starts with:");
        // What a script takes for the end of a line would end the comment.
        let fields = header.stored.to_string();
        fields.split_terminator(LINE_ENDS).for_each(|field| emit(&format!("#   {field}")));
        emit_hex("stored", &header.stored.to_bytes(), &mut emit);
    }
    Ok(())
}

fn emit_hex(word: &str, bytes: &[u8], emit: &mut impl FnMut(&str)) {
    for bytes in bytes.chunks(HEX_BYTES_A_LINE) {
        let digits: String = bytes.iter().map(|byte| format!("{byte:02x}")).collect();
        emit(&format!("{word} {digits}"));
    }
}

/// The line being built for one player: a stretch of frames with the same input.
struct Line {
    player: Player,
    first: u32,
    input: PlayerInput,
    before: PlayerInput,
}

impl Line {
    fn new(player: Player, first: u32) -> Self {
        Self { player, first, input: PlayerInput::new(), before: PlayerInput::new() }
    }

    /// If the input changes at `frame`, ends this line and begins the next.
    fn advance(&mut self, frame: u32, input: &PlayerInput, header: &Header) -> Option<String> {
        if *input == self.input {
            return None;
        }
        let text = self.text(frame, header);
        *self = Self { player: self.player, first: frame, input: *input, before: self.input };
        text
    }

    fn text(&self, end: u32, header: &Header) -> Option<String> {
        let buttons = self.input.channel(Channel::Buttons);
        let held = (0..32).filter(|number| buttons >> number & 1 == 1);
        let mut words: Vec<String> = held.map(|number| action_word(number, header)).collect();
        words.extend((self.input.channel(Channel::AnyButton) != 0).then(|| ANY_BUTTON.to_owned()));
        for axes in &AXES {
            let unsaid = if axes.stays { self.before } else { PlayerInput::new() };
            words.extend(axes.differ(&self.input, &unsaid).then(|| axes.show(&self.input)));
        }
        let typed = typed_text(&self.input);
        words.extend((!typed.is_empty()).then(|| format!("{TYPE}={}", in_quotes(&typed))));
        if words.is_empty() || end == self.first {
            return None;
        }
        if self.player != Player::ONE {
            words.insert(0, self.player.to_string());
        }
        let frames = match (self.first, end - 1) {
            (first, last) if first == last => first.to_string(),
            (first, last) => format!("{first}-{last}"),
        };
        Some(format!("{frames:<11} {}", words.join(" ")))
    }
}

fn action_word(number: u8, header: &Header) -> String {
    match header.actions.iter().find(|action| action.0 == number) {
        Some((_, name)) if player_named(name).is_some() => format!("\"{name}\""),
        Some((_, name)) => word(name),
        None => format!("@{number}"),
    }
}

/// Text as a script needs it: in quotes, unless it is plain.
fn word(text: &str) -> String {
    let plain = |character: char| character.is_alphanumeric() || "_-./".contains(character);
    if !text.is_empty() && text.chars().all(plain) { text.to_owned() } else { in_quotes(text) }
}

fn in_quotes(text: &str) -> String {
    // JSON leaves these as they are, and a script would misread them.
    let unreadable = LINE_ENDS.into_iter().chain([char::REPLACEMENT_CHARACTER]);
    unreadable.fold(serde_json::Value::from(text).to_string(), |quoted, character| {
        quoted.replace(character, &format!("\\u{:04x}", u32::from(character)))
    })
}
