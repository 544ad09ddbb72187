//! Chancery referees slow negotiation board games for groups who play by forum or e-mail.
//!
//! Dependencies point down this list, never up. `docs/architecture.md` follows one order through.
//!
//! | module | its one job |
//! |---|---|
//! | [`cli`], [`web`] | the ways in and out: commands; pages and JSON |
//! | [`post`] | mail, feeds and forums |
//! | [`print`](mod@print) | reports, letters and maps in each channel's format |
//! | [`paths`] | the addresses that they link to |
//! | [`office`] | what happens to a game: seats, orders, letters |
//! | [`store`] | all SQL |
//! | [`games`] | each game's rules and bot |
//! | [`engine`] | what all games share |

pub mod cli;
pub mod engine;
pub mod games;
pub mod office;
pub mod paths;
pub mod post;
pub mod print;
pub mod store;
pub mod tls;
pub mod web;
