//! What a guest makes of all that comes from the host.

use super::{Guest, Phase, entry::enter};
use crate::{
    failure::Failure,
    format::encode_state,
    guard,
    online::{
        Ending, Local,
        ledger::desync,
        wire::{
            Entry, Hello, MOST_MESSAGE_BYTES, Message, PROTOCOL, Reason, Update, decode, encode,
            kept_frames, take_state, take_step,
        },
    },
};
use ratchet_net::{Arrival, printable};
use ratchet_sim::{Error, ErrorKind, InputFrame, OnlineStage, Player};
use std::time::Duration;

impl Guest {
    pub(super) fn listen(&mut self, elapsed: Duration, local: &mut dyn Local) {
        let (mut arrivals, mut newest) = (Vec::new(), None);
        self.line.network.poll(elapsed, &mut arrivals);
        for arrival in arrivals {
            match arrival {
                Arrival::Opened(_) => self.greet(),
                Arrival::Packet(_, packet) => {
                    let update = self.line.receive(&packet).and_then(decode::<Update>);
                    if let Some(update) = update.filter(|_| self.line.call.is_welcome) {
                        self.take_update(&update);
                        newest = newest.max(update.echo_ms.map(|echo| (update.clock, echo)));
                    }
                    self.take_messages(local);
                }
                Arrival::Closed(_) => self.line.call.is_closed = true,
                Arrival::Failed(reason) => {
                    self.line.call.is_closed = true;
                    self.finish_with(Ending::broken(reason));
                }
            }
        }
        // The others have waited here, which would pass for a slower line.
        newest.into_iter().for_each(|(host, echo)| self.clock.sample(echo, host));
    }

    fn greet(&mut self) {
        let hello = Hello {
            secret: self.identity.secret,
            room: &self.status.room,
            wants_seat: self.identity.wants_seat,
            resumes: self.identity.match_id.map(|id| (id, self.heard_frame())),
            header: &self.identity.header,
        };
        self.line.call.is_open = true;
        self.line.send(&Message::Greeting(PROTOCOL, &encode(&hello)));
    }

    fn take_update(&mut self, update: &Update) {
        let (taken, waiting) = update.presses;
        let received = &mut self.line.call.presses_received;
        *received = taken.saturating_add(waiting.into()).max(*received);
        self.presses.drop_taken(taken);
        self.take_frames(update.first_frame, update.frames);
        self.status.pings_ms = update.pings_ms.map(|ping| ping.checked_sub(1));
        self.status.spectators = update.spectators;
        if update.clock.is_some() {
            self.status.stage = OnlineStage::Playing;
        }
    }

    fn take_frames(&mut self, first_frame: u32, mut bytes: &[u8]) -> Option<()> {
        let mut passed = InputFrame::default();
        for _ in 0..self.heard_frame().checked_sub(first_frame)? {
            take_step(&mut bytes, &mut passed)?;
        }
        let mut input = self.heard.back().map_or(self.ledger.input, |(input, _)| *input);
        while self.heard.len() < kept_frames(self.ledger.simulation.info().tick_rate) {
            let hash = take_step(&mut bytes, &mut input)?;
            self.heard.push_back((input, hash));
        }
        Some(())
    }

    fn take_messages(&mut self, local: &mut dyn Local) {
        while let Some(bytes) = self.line.call.connection.next_message(MOST_MESSAGE_BYTES) {
            let is_welcome = self.line.call.is_welcome;
            match (decode(&bytes), &self.phase) {
                (_, Phase::Leaving) => {}
                (Some(Message::Refusal(reason)), _) => {
                    self.finish_with(Ending::broken(format!("refused: {}", printable(reason))));
                }
                (Some(Message::Welcome { match_id, seat, entry }), Phase::Following)
                    if !is_welcome =>
                {
                    let entered = self.take_welcome(match_id, seat, entry.as_ref(), local);
                    entered.unwrap_or_else(|ending| self.end(ending));
                }
                (Some(Message::Frames(first, frames)), _) if is_welcome => {
                    self.take_frames(first, frames);
                }
                (Some(Message::End(reason)), _) if is_welcome => self.finish_with(match reason {
                    Reason::Finished => Ending::Finished,
                    Reason::HostLeft => Ending::HostLeft,
                    Reason::Failed(failure) => {
                        let message =
                            format!("the match has failed at the host: {}", printable(failure));
                        Ending::Broken(Error::new(ErrorKind::Game, message))
                    }
                }),
                (Some(Message::Compare(state)), &Phase::Diverged(frame)) => {
                    let fields = self.compare(state).ok();
                    self.end(Ending::Failed(desync(frame, "the host", fields)));
                }
                _ => self.finish_with(Ending::broken("the host has sent what cannot be read")),
            }
        }
    }

    fn take_welcome(
        &mut self,
        match_id: u64,
        seat: Option<Player>,
        entry: Option<&Entry>,
        local: &mut dyn Local,
    ) -> Result<(), Ending> {
        let is_new = !self.status.has_entered;
        if is_new {
            let entry = entry.ok_or_else(|| Ending::broken("the host has sent no state"))?;
            let entered =
                enter(entry, self.ledger.simulation.info().name, &self.replayer, &self.terms);
            let harmless = |error: Error| Error::new(error.kind(), printable(&error.to_string()));
            self.ledger =
                entered.map_err(|error| Ending::Broken(harmless(error).within("cannot join")))?;
        }
        let mut seats = self.ledger.simulation.setup().each_player();
        if seat.is_some_and(|seat| !seats.any(|player| player == seat)) {
            return Err(Ending::broken("the host has given a seat that the match lacks"));
        }
        if is_new {
            self.clock.position = self.ledger.frame().into();
            self.ledger.begin_recording(local)?;
        }
        (self.identity.match_id, self.line.call.is_welcome) = (Some(match_id), true);
        (self.status.player, self.status.has_entered) = (seat, true);
        self.status.stage =
            if self.ledger.frame() == 0 { OnlineStage::Waiting } else { OnlineStage::Playing };
        Ok(())
    }

    /// Steps on to the frame of the host's state, and answers with its own.
    fn compare(&mut self, theirs: &[u8]) -> Result<(u32, Vec<ratchet_sim::Difference>), Failure> {
        let theirs =
            take_state(theirs).map_err(|error| Failure::refused(self.ledger.frame(), error))?;
        while self.ledger.frame() < theirs.frame()
            && let Some((input, _)) = self.heard.pop_front()
        {
            self.ledger.step(&input)?;
        }
        let ours = guard::save(&self.ledger.simulation)?;
        self.line.send(&Message::Compare(&encode_state(&ours)));
        Ok((ours.frame(), ours.diff(&theirs)))
    }
}
