//! Addresses, as people write them.

use std::{
    fmt, io,
    net::{IpAddr, Ipv6Addr, SocketAddr, ToSocketAddrs},
    str::FromStr,
};

/// `HOST:PORT`, or the `ws://` or `wss://` URL of a relay.
///
/// A page opens the URL. The desktop sends UDP to the same host and port.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Address {
    written: String,
    host: String,
    port: u16,
}

impl Address {
    /// Looks it up. IPv4 comes first, so that both ends take `localhost` for the same thing.
    pub fn resolve(&self) -> io::Result<SocketAddr> {
        let found = (&*self.host, self.port).to_socket_addrs()?;
        found.min_by_key(SocketAddr::is_ipv6).ok_or_else(|| io::ErrorKind::NotFound.into())
    }

    /// What a page opens.
    pub fn url(&self) -> String {
        let scheme = if self.written.contains("://") { "" } else { "ws://" };
        format!("{scheme}{}", self.written)
    }
}

impl FromStr for Address {
    type Err = String;

    fn from_str(written: &str) -> Result<Self, String> {
        let usage = || "write it as HOST:PORT, such as 192.168.1.5:7777".to_owned();
        let (rest, usual_port) = match written.split_once("://") {
            None => (written, None),
            Some(("ws", url)) => (url.split('/').next().unwrap_or(url), Some(80)),
            Some(("wss", url)) => (url.split('/').next().unwrap_or(url), Some(443)),
            Some(_) => return Err("a relay's URL begins with ws:// or wss://".to_owned()),
        };
        let (host, port) = match rest.rsplit_once(':').filter(|_| !rest.ends_with(']')) {
            Some((host, port)) => (host, port.parse().ok()),
            None => (rest, usual_port),
        };
        let is_in_name = |sign: char| sign.is_ascii_alphanumeric() || "-._".contains(sign);
        let host = match host.strip_prefix('[').and_then(|it| it.strip_suffix(']')) {
            Some(number) if number.parse::<Ipv6Addr>().is_ok() => number,
            None if !host.is_empty() && host.chars().all(is_in_name) => host,
            _ => return Err(usage()),
        };
        Ok(Self { written: written.into(), host: host.into(), port: port.ok_or_else(usage)? })
    }
}

impl fmt::Display for Address {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.written)
    }
}

/// What limits are counted by: an IPv4 address, or the 64 bits of IPv6 that one home is given.
pub fn origin_of(address: IpAddr) -> IpAddr {
    match address.to_canonical() {
        IpAddr::V6(address) => Ipv6Addr::from_bits(address.to_bits() >> 64 << 64).into(),
        address => address,
    }
}
