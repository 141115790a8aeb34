//! The flags of online play, which both command lines have, with or without the feature.

#[cfg(feature = "online")]
use crate::online::{Part, Plan, Route, Terms};
use clap::Args;
use ratchet_sim::{Error, ErrorKind};

/// The flags of online play.
#[derive(Args, Clone, Debug, Default, PartialEq)]
#[command(next_help_heading = "Online play")]
pub struct OnlineFlags {
    /// Host a match at HOST:PORT, as the first player. With --relay, give no address
    #[arg(long, value_name = "ADDRESS", conflicts_with_all = ["join", "spectate"])]
    host: Option<Option<String>>,
    /// Join the match at HOST:PORT. The host's seed, players, options and frames hold
    #[arg(long, value_name = "ADDRESS")]
    join: Option<Option<String>>,
    /// Join with no seat, to watch
    #[arg(long)]
    spectate: bool,
    /// Go through the relay at HOST:PORT, or at a ws:// or wss:// URL
    #[arg(long, value_name = "ADDRESS")]
    pub relay: Option<String>,
    /// The room's code: the one to join, or the one that a host gives it [default: the relay's]
    #[arg(long, value_name = "CODE")]
    room: Option<String>,
    /// As the host, start when this many players are there; others join late [default: all]
    #[arg(long, value_name = "N")]
    start_with: Option<u8>,
    /// How many frames a press waits, at least [default: 2]
    #[arg(long = "input-delay", value_name = "FRAMES")]
    #[arg(value_parser = clap::value_parser!(u32).range(0..=30))]
    delay: Option<u32>,
    /// How many frames a guest may predict [default: 8]
    #[arg(long = "rollback-window", value_name = "FRAMES")]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=30))]
    window: Option<u32>,
    /// Add this much to each round trip, to feel a bad line
    #[arg(long, value_name = "MILLISECONDS", value_parser = parse_lag)]
    lag: Option<u16>,
    /// Lose this share of the packets, each way
    #[arg(long, value_name = "PERCENT", value_parser = parse_loss)]
    loss: Option<f64>,
}

fn parse_lag(text: &str) -> Result<u16, String> {
    let lag = text.trim_end_matches("ms").parse().ok().filter(|&lag| lag <= 2000);
    lag.ok_or_else(|| "write it in milliseconds, from 0 to 2000, such as 100".to_owned())
}

fn parse_loss(text: &str) -> Result<f64, String> {
    let loss = text.trim_end_matches('%').parse().ok().filter(|it| (0.0..=100.0).contains(it));
    loss.ok_or_else(|| "write it as a percentage, from 0 to 100, such as 5".to_owned())
}

fn mistake(message: impl Into<String>) -> Error {
    Error::new(ErrorKind::Usage, message)
}

/// What a program says that was built without the feature.
#[cfg(not(feature = "online"))]
pub(super) fn lacks_online_play() -> Error {
    mistake("this program was built without online play")
        .with_help("in Cargo.toml, give ratchet-replay and ratchet-view `features = [\"online\"]`")
}

#[cfg(not(feature = "online"))]
impl OnlineFlags {
    /// Says how to get online play, if any of its flags is given.
    pub fn require_none(&self) -> Result<(), Error> {
        if *self == Self::default() { Ok(()) } else { Err(lacks_online_play()) }
    }
}

#[cfg(feature = "online")]
impl OnlineFlags {
    /// What holds for any match, even one that a game's menu begins.
    pub fn terms(&self) -> Result<Terms, Error> {
        let room = self.room.as_deref().map(ratchet_net::relay::room_code).transpose();
        let usual = Terms::default();
        Ok(Terms {
            delay_frames: self.delay.unwrap_or(usual.delay_frames),
            window_frames: self.window.unwrap_or(usual.window_frames),
            start_with: self.start_with,
            room: room.map_err(|cause| mistake(cause).within("--room"))?,
            ..usual
        })
    }

    /// What `--lag` and `--loss` ask for.
    pub fn impairment(&self) -> ratchet_net::Impairment {
        let lag = std::time::Duration::from_millis(self.lag.unwrap_or(0).into());
        ratchet_net::Impairment {
            lag,
            loss: self.loss.unwrap_or(0.0) / 100.0,
            ..Default::default()
        }
    }

    /// The match that the flags begin, if they begin one. `own_relay` is the program's own.
    pub fn plan(&self, own_relay: Option<&str>, has_players: bool) -> Result<Option<Plan>, Error> {
        let part = match (&self.host, &self.join, &self.room) {
            _ if self.spectate => Part::Spectator,
            (Some(_), ..) => Part::Host,
            (_, None, None) => return Ok(None),
            // Only a host says how many play.
            (_, None, Some(_)) if has_players => Part::Host,
            _ => Part::Guest,
        };
        let parse = |text: &str| {
            text.parse().map_err(|cause: String| {
                mistake(cause).within(format_args!("the address {text:?}"))
            })
        };
        let direct = self.host.iter().chain(&self.join).flatten().next();
        let route = match (direct, &self.relay, self.relay.as_deref().or(own_relay)) {
            (Some(_), Some(_), _) => {
                return Err(mistake("with --relay, --host and --join take no address")
                    .with_help("host with `--relay ADDRESS --host`, and join with `--relay ADDRESS --room CODE`"));
            }
            (Some(address), ..) => Route::Direct(parse(address)?),
            (None, _, Some(_)) if part != Part::Host && self.room.is_none() => {
                return Err(mistake("a guest of a relay needs --room CODE"));
            }
            (None, _, Some(relay)) => Route::Relay(parse(relay)?),
            (None, _, None) => {
                return Err(mistake("a match needs an address")
                    .with_help("give --host HOST:PORT, --join HOST:PORT or --relay ADDRESS"));
            }
        };
        Ok(Some(Plan { part, route, terms: self.terms()?, impairment: self.impairment() }))
    }

    /// For where nothing else can begin a match: refuses flags that would have no effect.
    pub fn require_none(&self) -> Result<(), Error> {
        let unused =
            || mistake("these flags are for a match").with_help("add --host, --join or --room");
        if *self == Self::default() { Ok(()) } else { Err(unused()) }
    }
}
