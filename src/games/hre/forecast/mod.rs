//! The score that each player is heading for, and its chance of winning (`docs/forecast.md`).
//!
//! `means` reads what each power has, `estimate` weighs that by how bots' games have ended, and
//! `wording` puts it into words. It calls `scoring` and `finances`, and reads no secret.

mod estimate;
mod means;
#[cfg(test)]
mod tests;
mod wording;

pub use estimate::{Cause, Estimate};
pub use wording::{forecast, outlook_after, outlook_if_won};
