//! A page's way to a relay, and the match that its URL asks for. The other half is `web/online.js`.

use super::page::{Span, receive, receive_text, span, text};
use crate::{
    options::Options,
    player::{Opening, Reach},
};
use ratchet_replay::__online::{
    Part, Plan, Route, Sockets, Terms,
    net::{Address, Arrival, Impairment, Network, PeerId, SERVER, relay::room_code},
};
use ratchet_sim::{Error, ErrorKind, GameInfo, Setup};
use std::{str::FromStr, time::Duration};

#[link(wasm_import_module = "page")]
unsafe extern "C" {
    /// False if the URL lacks it, and otherwise its value is queued.
    safe fn url_value(name: &Span) -> bool;
    safe fn random_number() -> u64;
    safe fn open_socket(url: &Span) -> u32;
    safe fn send_packet(socket: u32, packet: &Span);
    safe fn close_socket(socket: u32);
    /// 0 for none, and otherwise one of the four below. The last two queue their bytes.
    safe fn next_arrival(socket: u32) -> u32;
}

const OPENED: u32 = 1;
const CLOSED: u32 = 2;
const PACKET: u32 = 3;
const FAILED: u32 = 4;

struct WebSocket {
    url: String,
    number: u32,
}

impl Network for WebSocket {
    fn poll(&mut self, _: Duration, arrivals: &mut Vec<Arrival>) {
        arrivals.extend(std::iter::from_fn(|| match next_arrival(self.number) {
            OPENED => Some(Arrival::Opened(None)),
            CLOSED => Some(Arrival::Closed(SERVER)),
            PACKET => Some(Arrival::Packet(SERVER, receive())),
            FAILED => {
                Some(Arrival::Failed(format!("cannot call {}: {}", self.url, receive_text())))
            }
            _ => None,
        }));
    }

    fn send(&mut self, _: PeerId, packet: &[u8]) {
        send_packet(self.number, &span(packet));
    }

    fn close(&mut self, _: PeerId) {
        close_socket(self.number);
    }

    fn redial(&mut self) {
        close_socket(self.number);
        self.number = open_socket(&text(&self.url));
    }
}

impl Drop for WebSocket {
    fn drop(&mut self) {
        close_socket(self.number);
    }
}

struct PageSockets;

impl Sockets for PageSockets {
    fn dial(&mut self, address: &Address) -> Box<dyn Network> {
        let url = address.url();
        Box::new(WebSocket { number: open_socket(&text(&url)), url })
    }

    fn listen(&mut self, _: &Address) -> Result<Box<dyn Network>, Error> {
        Err(mistake("a page can host only through a relay"))
    }

    fn secret(&mut self) -> u64 {
        random_number()
    }
}

fn mistake(message: impl Into<String>) -> Error {
    Error::new(ErrorKind::Usage, message)
}

fn in_url(name: &str) -> Option<String> {
    url_value(&text(name)).then(receive_text)
}

fn number_in_url<T: FromStr + PartialOrd>(name: &str, most: T) -> Result<Option<T>, Error> {
    let parse = |value: String| {
        let number = value.parse().ok().filter(|number| *number <= most);
        number.ok_or_else(|| mistake(format!("{name}={value} in the URL is out of range")))
    };
    in_url(name).map(parse).transpose()
}

/// Opens the match that the URL asks for, or else a run whose menu can begin one.
pub(super) fn open_as_the_url_says(
    options: &Options,
    info: &GameInfo,
    setup: Setup,
    open: impl FnOnce(Setup) -> Result<Opening, Error>,
) -> Result<Opening, Error> {
    let relay = in_url("relay").or_else(|| options.relay.clone());
    let impairment = Impairment {
        lag: Duration::from_millis(number_in_url("lag", 2000)?.unwrap_or(0)),
        loss: f64::from(number_in_url("loss", 100_u8)?.unwrap_or(0)) / 100.0,
        ..Impairment::default()
    };
    let room = in_url("room").as_deref().map(room_code).transpose().map_err(mistake)?;
    let part = match room {
        Some(_) if in_url("spectate").is_some() => Some(Part::Spectator),
        _ if in_url("host").is_some() => Some(Part::Host),
        Some(_) if in_url("players").is_some() => Some(Part::Host),
        Some(_) => Some(Part::Guest),
        None => None,
    };
    let plan = part.map(|part| {
        let relay =
            relay.as_ref().ok_or_else(|| mistake("a match needs relay=ADDRESS in the URL"))?;
        let terms = Terms { room, start_with: number_in_url("start-with", 8)?, ..Terms::default() };
        Ok::<_, Error>(Plan {
            part,
            route: Route::Relay(relay.parse().map_err(mistake)?),
            terms,
            impairment,
        })
    });
    let opening = match plan.transpose()? {
        Some(plan) if in_url("players").is_some() => {
            open(setup)?.into_match(plan, &mut PageSockets)?
        }
        Some(plan) => {
            open(setup.players(plan.usual_players(info)))?.into_match(plan, &mut PageSockets)?
        }
        None => open(setup)?,
    };
    let (sockets, terms) = (Box::new(PageSockets), Terms::default());
    Ok(opening.reaching(Reach { sockets, relay, terms, impairment }))
}
