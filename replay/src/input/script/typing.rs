//! The control that takes text, as in `type="Ann\n"`.

use super::{mistake, tokens::Tokens};
use crate::input::spans::{Control, Span};
use ratchet_sim::{Channel, Error, PlayerInput};

pub(super) const TYPE: &str = "type";
pub(super) const USAGE: &str =
    r#"write it as type="Ann", in straight quotes, with \b for Backspace and \n for Enter"#;

pub(super) fn is_typed(control: Control) -> bool {
    matches!(control, Control::Axis(channel) if Channel::TEXT.contains(&channel))
}

/// The spans that type the next token in the frames of `line`. What one frame cannot hold goes on
/// in the next ones.
pub(super) fn parse_typed(tokens: &mut Tokens, line: Span) -> Result<Vec<Span>, Error> {
    if tokens.peek() != Some('"') {
        return Err(mistake("the text to type needs quotes").with_help(USAGE));
    }
    let characters = Vec::from_iter(tokens.text(&[])?.chars());
    let most = PlayerInput::MAX_TYPED;
    if characters.len() > most && line.end - line.first > 1 {
        return Err(mistake(format!("each frame of a range can type at most {most} characters"))
            .with_help("name one frame, and longer text goes on in the frames after it"));
    }
    let mut spans = Vec::new();
    for (later, typed) in (0..).zip(characters.chunks(most)) {
        let end = line.end.checked_add(later);
        let end = end.ok_or_else(|| mistake("the text goes on past the last frame"))?;
        // With the zeros, so that two texts in one frame are seen to disagree.
        for (place, &channel) in Channel::TEXT.iter().enumerate() {
            let (first, control) = (line.first + later, Control::Axis(channel));
            let value = typed.get(place).map_or(0, |&character| character as i32);
            spans.push(Span { first, end, control, value, ..line });
        }
    }
    Ok(spans)
}

/// What a frame types. An empty channel before a full one is a NUL, so that it stays empty.
pub(super) fn typed_text(input: &PlayerInput) -> String {
    let numbers = Channel::TEXT.iter().map(|&channel| input.channel(channel) as u32);
    String::from_iter(numbers.filter_map(char::from_u32)).trim_end_matches('\0').to_owned()
}
