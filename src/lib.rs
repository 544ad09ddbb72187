//! Chancery referees slow negotiation board games for groups who play by forum or e-mail.
//!
//! Dependencies point down this list, never up. `docs/architecture.md` follows one order through.
//!
//! | module | its one job |
//! |---|---|
//! | [`cli`], [`web`] | the ways in and out: commands; pages and JSON |
//! | [`channels`] | mail, feeds and forums |
//! | [`render`] | reports, letters and maps in each channel's format |
//! | [`paths`] | the addresses that they link to |
//! | [`service`] | what happens to a game: seats, orders, letters |
//! | [`games`] | each game's rules and bot |
//! | [`engine`] | what all games share |

pub mod channels;
pub mod cli;
pub mod engine;
pub mod games;
pub mod paths;
pub mod render;
pub mod service;
mod store;
pub mod tls;
pub mod web;
