//! A network in memory, for tests.

use crate::{Arrival, MOST_PACKET_BYTES, Network, PeerId, SERVER};
use std::{cell::RefCell, rc::Rc, time::Duration};

/// A server or one of its clients, with no socket. Clones are the same end.
#[derive(Clone)]
pub struct MemoryNetwork {
    ends: Rc<RefCell<Ends>>,
    place: usize,
}

/// The server is first.
struct Ends {
    all: Vec<End>,
    calls: PeerId,
}

#[derive(Default)]
struct End {
    /// What the server calls this client, while it is connected.
    id: Option<PeerId>,
    inbox: Vec<Arrival>,
    is_cut: bool,
    /// Sent and received.
    bytes: [usize; 2],
}

impl MemoryNetwork {
    /// What UDP, IPv4 and a seal add to a packet.
    const OVERHEAD_BYTES: usize = 47;

    /// A server with no clients yet.
    pub fn server() -> Self {
        let all = vec![End { inbox: vec![Arrival::Opened(None)], ..End::default() }];
        Self { ends: Rc::new(RefCell::new(Ends { all, calls: 0 })), place: 0 }
    }

    /// One more client of this end's server.
    pub fn client(&self) -> Self {
        let place = self.ends.borrow().all.len();
        self.ends.borrow_mut().all.push(End::default());
        let mut client = Self { ends: self.ends.clone(), place };
        client.redial();
        client
    }

    /// While it is cut, all packets to and from this end are lost, and so is its hanging up.
    pub fn cut(&self, is_cut: bool) {
        self.ends.borrow_mut().all[self.place].is_cut = is_cut;
    }

    /// How much this end has sent and received, as a real line would count it.
    pub fn bytes(&self) -> [usize; 2] {
        self.ends.borrow().all[self.place].bytes
    }

    /// The place of `peer`, and what it calls this end.
    fn route(&self, ends: &Ends, peer: PeerId) -> Option<(usize, PeerId)> {
        match self.place {
            0 => Some((ends.all.iter().position(|end| end.id == Some(peer))?, SERVER)),
            own => Some((0, ends.all[own].id?)),
        }
    }
}

impl Network for MemoryNetwork {
    fn poll(&mut self, _: Duration, arrivals: &mut Vec<Arrival>) {
        arrivals.append(&mut self.ends.borrow_mut().all[self.place].inbox);
    }

    fn send(&mut self, peer: PeerId, packet: &[u8]) {
        assert!(packet.len() <= MOST_PACKET_BYTES, "a packet of {} bytes", packet.len());
        let ends = &mut *self.ends.borrow_mut();
        let Some((to, from)) = self.route(ends, peer) else { return };
        ends.all[self.place].bytes[0] += packet.len() + Self::OVERHEAD_BYTES;
        if !ends.all[self.place].is_cut && !ends.all[to].is_cut {
            ends.all[to].bytes[1] += packet.len() + Self::OVERHEAD_BYTES;
            ends.all[to].inbox.push(Arrival::Packet(from, packet.into()));
        }
    }

    fn close(&mut self, peer: PeerId) {
        let ends = &mut *self.ends.borrow_mut();
        let Some((to, from)) = self.route(ends, peer) else { return };
        ends.all[to.max(self.place)].id = None;
        if !ends.all[self.place].is_cut && !ends.all[to].is_cut {
            ends.all[to].inbox.push(Arrival::Closed(from));
        }
    }

    fn redial(&mut self) {
        self.close(SERVER);
        let ends = &mut *self.ends.borrow_mut();
        ends.calls += 1;
        let end = &mut ends.all[self.place];
        (end.id, end.inbox) = (Some(ends.calls), vec![Arrival::Opened(None)]);
    }
}
