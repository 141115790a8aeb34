//! Reading the lines of a script, without yet knowing the game.

use super::{
    Entry, OptionLine, Script, Stated,
    axes::{AXES, Axes},
    mistake,
    tokens::Tokens,
    typing::{TYPE, parse_typed},
};
use crate::{
    format::decode_state,
    input::spans::{Control, Span},
    text::quoted,
};
use ratchet_sim::{Error, Player, StoredValues};
use std::collections::BTreeMap;

/// A hyphen, and what word processors turn it into.
const DASHES: [char; 4] = ['-', '–', '—', '−'];
const AFTER_FRAME: [char; 5] = ['-', '–', '—', '−', ':'];
/// With those that word processors write. Taken for spaces, they would let a comment run on.
pub(super) const LINE_ENDS: [char; 5] = ['\n', '\u{b}', '\u{85}', '\u{2028}', '\u{2029}'];
/// What a shell or a word processor quotes with.
const OTHER_QUOTES: [char; 5] = ['\'', '‘', '“', '„', '«'];
const LINE_HELP: &str = "a line is `game NAME`, `seed N`, `players N`, `frames N`, \
                         `set NAME=VALUE`, or frames and input such as `0-59 right fire`";

#[derive(Default)]
struct Parser {
    script: Script,
    name_indices: BTreeMap<String, u32>,
    state: HexLines,
    stored: HexLines,
    line: u32,
}

/// The bytes of all the lines that begin with one word, and the first of those lines.
#[derive(Default)]
struct HexLines(Option<Stated<Vec<u8>>>);

impl HexLines {
    fn add(&mut self, word: &str, digits: &str, line: u32) -> Result<(), Error> {
        let bytes = &mut self.0.get_or_insert(Stated { value: Vec::new(), line }).value;
        for pair in digits.as_bytes().chunks(2) {
            let digit = |at: usize| pair.get(at).and_then(|&byte| char::from(byte).to_digit(16));
            let byte = digit(0).zip(digit(1)).map(|(high, low)| (high * 16 + low) as u8);
            bytes.push(byte.ok_or_else(|| mistake(format!("`{word}` takes pairs of hex digits")))?);
        }
        Ok(())
    }

    fn decode<T>(
        &self,
        word: &str,
        script: &Script,
        decode: fn(&[u8]) -> Result<T, Error>,
    ) -> Result<Option<T>, Error> {
        let Some(Stated { value, line }) = &self.0 else { return Ok(None) };
        decode(value).map(Some).map_err(|error| {
            script.locate(*line, mistake(format!("bad `{word}` lines: {}", error.message())))
        })
    }
}

impl Script {
    pub(super) fn from_text(text: &str, file: Option<String>) -> Result<Self, Error> {
        let mut parser = Parser { script: Self { file, ..Self::default() }, ..Parser::default() };
        for line in text.split(LINE_ENDS) {
            parser.line += 1;
            let parsed = parser.parse_line(&mut Tokens::new(line));
            parsed.map_err(|error| parser.script.locate(parser.line, error))?;
        }
        let Parser { mut script, state, stored, .. } = parser;
        if let (Some(_), Some(stored)) = (&state.0, &stored.0) {
            let error = mistake("a script with `state` lines cannot have `stored` lines");
            return Err(script.locate(stored.line, error.with_help("the snapshot holds its own")));
        }
        script.state = state.decode("state", &script, decode_state)?;
        script.stored =
            stored.decode("stored", &script, StoredValues::from_bytes)?.unwrap_or_default();
        Ok(script)
    }
}

impl Parser {
    fn parse_line(&mut self, tokens: &mut Tokens) -> Result<(), Error> {
        match tokens.peek() {
            None => Ok(()),
            Some('0'..='9') => self.parse_input(tokens),
            Some(_) => self.parse_head(tokens),
        }
    }

    fn parse_head(&mut self, tokens: &mut Tokens) -> Result<(), Error> {
        let word = tokens.until(&['=', ':', ',']);
        tokens.take(&['=', ':']);
        tokens.skip_commas();
        let (script, line) = (&mut self.script, self.line);
        match word.to_ascii_lowercase().as_str() {
            "game" => match tokens.text(&[','])? {
                name if name.is_empty() => Err(mistake("`game` needs a name")),
                name => state_once(&mut script.game, "game", name, line),
            },
            "seed" => {
                let seed = tokens.number(&[], "the seed", [0, u64::MAX])?;
                state_once(&mut script.seed, "seed", seed, line)
            }
            "players" => {
                let most = Player::all().count() as u8;
                let players = tokens.number(&[], "the number of players", [1, most])?;
                state_once(&mut script.players, "players", players, line)
            }
            "frames" => {
                let frames = tokens.number(&[], "the number of frames", [0, u32::MAX])?;
                state_once(&mut script.frames, "frames", frames, line)
            }
            "set" => self.parse_option(tokens),
            "state" => self.state.add("state", tokens.until(&[]), line),
            "stored" => self.stored.add("stored", tokens.until(&[]), line),
            _ => {
                Err(mistake(format!("a line cannot begin with {}", quoted(word)))
                    .with_help(LINE_HELP))
            }
        }?;
        tokens.skip_commas();
        tokens.expect_end()
    }

    fn parse_option(&mut self, tokens: &mut Tokens) -> Result<(), Error> {
        let name = tokens.text(&['='])?;
        let has_value = tokens.take(&['=']) && tokens.peek().is_some();
        if name.is_empty() || !has_value {
            return Err(mistake("`set` needs a name and a value")
                .with_help("write it as `set level=3`, or as `set title=\"two words\"`"));
        }
        if let Some(quote) = tokens.peek().filter(|next| OTHER_QUOTES.contains(next)) {
            return Err(mistake(format!("is the {quote} a part of the value?"))
                .with_help("only straight double quotes enclose one, as in `set title=\"it's\"`"));
        }
        let is_quoted = tokens.peek() == Some('"');
        let value = tokens.text(&[])?;
        let touches_comment = !is_quoted && tokens.touches_comment();
        self.script.options.push(OptionLine { name, value, line: self.line, touches_comment });
        Ok(())
    }

    fn parse_input(&mut self, tokens: &mut Tokens) -> Result<(), Error> {
        let (first, end) = parse_frames(tokens)?;
        self.script.end = self.script.end.max(end);
        let control = Control::Button(0);
        let mut span = Span { first, end, player: Player::ONE, control, value: 1 };
        let mut player_awaits_input = false;
        while tokens.peek().is_some() {
            let is_quoted = tokens.peek() == Some('"');
            let word = tokens.text(&['=', ','])?;
            if word.is_empty() {
                return tokens.expect_end();
            }
            match player_named(&word).filter(|_| !is_quoted) {
                Some(_) if player_awaits_input => break,
                Some(player) => (span.player, player_awaits_input) = (player?, true),
                None => {
                    player_awaits_input = false;
                    self.parse_control(&word, span, tokens)?;
                }
            }
            tokens.skip_commas();
        }
        if player_awaits_input {
            return Err(mistake(format!("no input follows {}", span.player))
                .with_help(format!("name the player first, as in `60 {} fire`", span.player)));
        }
        Ok(())
    }

    fn parse_control(&mut self, word: &str, span: Span, tokens: &mut Tokens) -> Result<(), Error> {
        if !tokens.take(&['=']) {
            let name = Some(self.name_index(word));
            self.script.entries.push(Entry { span, name, line: self.line });
            return Ok(());
        }
        if word.eq_ignore_ascii_case(TYPE) {
            for span in parse_typed(tokens, span)? {
                self.script.end = self.script.end.max(span.end);
                self.script.entries.push(Entry { span, name: None, line: self.line });
            }
            return Ok(());
        }
        let axes = Axes::named(word).ok_or_else(|| {
            let names: Vec<&str> = AXES.iter().map(|axes| axes.name).chain([TYPE]).collect();
            mistake(format!("{} takes no value", quoted(word)))
                .with_help(format!("the controls that do are {}", names.join(", ")))
        })?;
        let miscount = |what| mistake(format!("{} has {what}", axes.name)).with_help(axes.usage());
        for (index, &channel) in axes.channels.iter().enumerate() {
            if (index > 0 && !tokens.take(&[','])) || tokens.peek().is_none() {
                return Err(miscount("too few numbers"));
            }
            let value = axes.parse(tokens.until(&[',']))?;
            let span = Span { control: Control::Axis(channel), value, ..span };
            self.script.entries.push(Entry { span, name: None, line: self.line });
        }
        if tokens.skip_commas() && tokens.peek().is_some_and(|next| !begins_word(next)) {
            return Err(miscount("too many numbers"));
        }
        Ok(())
    }

    fn name_index(&mut self, name: &str) -> u32 {
        let names = &mut self.script.names;
        *self.name_indices.entry(name.to_owned()).or_insert_with(|| {
            names.push(name.to_owned());
            names.len() as u32 - 1
        })
    }
}

fn begins_word(character: char) -> bool {
    character.is_alphabetic() || matches!(character, '@' | '"' | '_')
}

/// `60` or `0-59`, as the first frame and the one after the last.
fn parse_frames(tokens: &mut Tokens) -> Result<(u32, u32), Error> {
    let frame = |tokens: &mut Tokens| {
        let frame = tokens.number(&AFTER_FRAME, "a frame", [0, u32::MAX - 1]);
        frame.map_err(|error| error.with_help("write one frame as 60, and a range as 0-59"))
    };
    let first = frame(tokens)?;
    let last = if tokens.take(&DASHES) { frame(tokens)? } else { first };
    if last < first {
        return Err(mistake(format!("the range {first}-{last} runs backwards")));
    }
    tokens.take(&[':']);
    tokens.skip_commas();
    Ok((first, last + 1))
}

/// `None` unless the word has the form `p2`.
pub(super) fn player_named(word: &str) -> Option<Result<Player, Error>> {
    let number = word.strip_prefix(['p', 'P'])?.parse::<usize>().ok()?;
    let player = number.checked_sub(1).and_then(Player::from_index);
    Some(
        player.ok_or_else(|| {
            mistake(format!("there is no {word}")).with_help("players are p1 to p8")
        }),
    )
}

fn state_once<T: PartialEq>(
    slot: &mut Option<Stated<T>>,
    word: &str,
    value: T,
    line: u32,
) -> Result<(), Error> {
    match slot {
        Some(earlier) if earlier.value != value => {
            Err(mistake(format!("`{word}` has another value on line {}", earlier.line)))
        }
        _ => {
            slot.get_or_insert(Stated { value, line });
            Ok(())
        }
    }
}
