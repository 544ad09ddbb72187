//! Who is calling, what they are in a game, and how often they may call.

pub mod access;
pub mod host_key;
pub mod network;
pub mod players;
pub mod rates;
