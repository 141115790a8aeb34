//! Online play: in memory, where time is counted, and over loopback, where it is real.

mod bad_packets;
mod matches;
mod pitfalls;
mod relay;
mod sockets;
mod table;
