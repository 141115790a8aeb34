//! The relay's command line.

use clap::Parser;
use ratchet_net::Address;
use ratchet_relay::Relay;
use std::{
    io::{self, Write},
    process::ExitCode,
};

/// Passes packets between the players of Ratchet games, in rooms with codes
#[derive(Parser)]
#[command(version, after_help = "Example:\n  ratchet-relay 127.0.0.1:7878")]
struct Arguments {
    /// Where to listen, as HOST:PORT. 0.0.0.0 is every address of this machine
    address: Address,
    /// Listen for the desktop's UDP here, and for pages' WebSockets alone at ADDRESS
    #[arg(long, value_name = "ADDRESS")]
    udp: Option<Address>,
    /// How many rooms there may be at once
    #[arg(long, value_name = "N", default_value_t = 128)]
    rooms: usize,
}

fn main() -> ExitCode {
    let Arguments { address, udp, rooms } = Arguments::parse();
    let bound = Relay::bind(&address, udp.as_ref(), rooms);
    match bound.and_then(|relay| Ok((relay.addresses()?, relay))) {
        Ok(([web, udp], mut relay)) => {
            let _ = writeln!(io::stdout(), "listening at {web} for WebSockets, and {udp} for UDP");
            relay.serve(|| true);
            ExitCode::SUCCESS
        }
        Err(cause) => {
            let also = udp.map(|udp| format!(" and {udp}")).unwrap_or_default();
            eprintln!("error: cannot listen at {address}{also}: {cause}");
            ExitCode::from(2)
        }
    }
}
