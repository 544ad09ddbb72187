//! Authentication, roles in a game, players' settings and rate limits. Calls the store.

pub mod access;
pub mod actor;
pub mod caller;
pub mod host_key;
pub mod network;
pub mod players;
pub mod rates;
