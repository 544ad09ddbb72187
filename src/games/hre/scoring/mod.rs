//! Section 7: the end of the turn.
//!
//! `feats` and `score` count points from the public position, and `close` is the referee's part.
//! It calls `finances` for what a card pays, and `war` to end conquests.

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
pub use score::{Mean, aim, card_scoring, front_runners, means, score, score_sheet};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Results {
    /// Each turn that has ended, and the scores at its end.
    pub scores: Vec<(u32, PerPower<i32>)>,
    /// Known once the game is over.
    pub winners: Option<Powers>,
}
