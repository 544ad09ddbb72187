//! Reports, letters, rules and maps in each channel's format.
//!
//! Everything here is a pure function of its arguments. It calls only the engine, and knows no one
//! game. `printable` walks a report once for all of [`markdown`], [`bbcode`] and [`plain`], which
//! supply only their markup.

pub mod bbcode;
pub(crate) mod diagram;
pub(crate) mod discord;
pub mod letter;
pub(crate) mod markdown;
pub(crate) mod plain;
pub mod png;
mod printable;
pub(crate) mod rulebook;
pub(crate) mod split;
#[cfg(test)]
mod tests;

pub(crate) use printable::{Links, PrintableReport};
