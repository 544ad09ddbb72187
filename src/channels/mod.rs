//! Mail, feeds, forums, push and calendars: the ways in and out other than the site.
//!
//! Calls the service and `render`. Knows no SQL and no one game, and never talks to another server
//! while a transaction is open.

pub(crate) mod calendar;
pub mod checks;
pub(crate) mod feeds;
pub mod forums;
mod http;
pub mod mail_in;
pub mod mail_out;
mod notice;
pub mod push;

/// Only within this machine may a password travel in the clear. `host` is in lower case.
fn is_this_machine(host: &str) -> bool {
    host == "localhost"
        || host
            .parse()
            .is_ok_and(|ip: std::net::IpAddr| ip.is_loopback())
}
