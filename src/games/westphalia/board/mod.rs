//! The map and the tables, drawn from a view and so from nothing that its viewer may not see.
//!
//! Every figure comes from the rules, through [`Situation`](super::Situation): no sum is done here.

mod describe;
mod heraldry;
mod map;
mod panels;
#[cfg(test)]
mod tests;

pub use heraldry::{colour, device};
pub use map::{base_map, map};
pub use panels::{forecast_working, panels};
