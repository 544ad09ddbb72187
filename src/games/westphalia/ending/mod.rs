//! Sections 5 and 6, the end of the game. `resolution` and `victory` reckon it from the public
//! position, and `close` is the referee's part.
//! It calls `military` only for its dice.

mod close;
mod news;
mod resolution;
mod victory;

pub use close::resolve_debts;
pub use news::News;
pub use resolution::{Account, Relief, account, agreements};
pub use victory::{
    Ceiling, Measure, Qualification, Verdict, ceilings, judge, qualification, score,
};
