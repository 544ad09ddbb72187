//! Deciding: a loaded game and a command give the changes to store (`decision.rs`).
//!
//! Nothing here has a transaction, a clock or an `await`. The time, the entropy and whatever else a
//! command needs come in as `Inputs`. It calls the engine, and takes only plain records from the store.

pub mod arrangement;
mod attendance;
pub mod bots;
pub mod catch_up;
pub mod closing;
pub mod command;
pub mod deadline;
pub mod decision;
pub mod draw;
pub mod erasure;
pub mod expiry;
pub mod joining;
pub mod loaded;
pub mod mentions;
pub mod messages;
pub mod moderation;
pub mod names;
pub mod negotiation;
pub mod notice;
pub mod notices;
pub mod orders;
pub mod overview;
pub mod pace;
pub mod pauses;
mod post_lines;
pub mod prompts;
pub mod replay;
pub mod restore;
pub mod rulebook;
pub mod sandbox;
pub mod seating;
pub mod seats;
pub mod standing;
#[cfg(test)]
mod tests;
pub mod timer;
pub mod update;
pub mod vacancies;
mod verdict;
