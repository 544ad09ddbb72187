//! The ways in and out that are not pages: mail, feeds and forums.
//!
//! It calls the service and `print`. It knows no SQL and no one game, and it never talks to another
//! server while a transaction is open.

pub mod feeds;
pub mod forums;
pub mod mail_in;
pub mod mail_out;
mod notice;

/// Only within this machine may a password travel in the clear. `host` is in lower case.
fn is_this_machine(host: &str) -> bool {
    host == "localhost"
        || host
            .parse()
            .is_ok_and(|ip: std::net::IpAddr| ip.is_loopback())
}
