//! The ways in and out that are not pages: mail, feeds and forums.
//!
//! It calls the office and `print`. It knows no SQL and no one game, and it never talks to another
//! server while a transaction is open.

mod bulletin;
pub mod feeds;
pub mod forum;
pub mod inbox;
pub mod mail;
