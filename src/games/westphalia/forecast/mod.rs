//! Where each power is heading, and its chance of winning (`docs/forecast.md`).
//!
//! `heading` is plain arithmetic that a player can follow. `outlook` is the finer estimate, from
//! `ledger`, `horizon` and `threats`, that the bot goes by, and `chances` corrects it by how bots'
//! games have ended. `wording` puts both into words. It calls `ending` for the sums.

mod chances;
mod heading;
mod horizon;
mod ledger;
mod outlook;
#[cfg(test)]
mod tests;
mod threats;
mod wording;

pub use heading::{Heading, USUAL_FLEET};
pub use horizon::Horizon;
pub use ledger::without_cards;
pub use outlook::{Knowledge, Outlook};
pub use wording::{Estimate, forecast, outlook_after};
