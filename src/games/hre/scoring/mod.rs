//! Section 7: the end of the turn.
//!
//! `bonus` and `score` count points from the public position, and `close` is the referee's part.

mod bonus;
mod close;
mod feats;
mod news;
mod score;

use serde::{Deserialize, Serialize};

use super::{PerPower, Powers};

pub use bonus::{Bonus, Feat};
pub use close::end_turn;
pub use news::{Ending, News};
pub use score::{aim, front_runners, score, score_sheet};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Annals {
    /// Each turn that has ended, and the scores at its end.
    pub scores: Vec<(u32, PerPower<i32>)>,
    /// Known once the game is over.
    pub winners: Option<Powers>,
}
