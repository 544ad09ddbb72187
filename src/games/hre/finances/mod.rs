//! Section 3: finances.
//!
//! `receipts`, `upkeep`, `land` and `market` say what is due and what is legal, from the public
//! position. An `Executor` carries lines out on a realm: on a copy to draw up an [`Account`], and on
//! the real one in `settlement`, so that the running cost and the final bill cannot differ.
//!
//! It calls `bidding` for the order of precedence, and `war` to open city gates.

mod account;
mod error;
mod executor;
mod form;
mod huguenots;
mod income;
mod land;
mod ledger;
mod levies;
mod line;
mod market;
mod news;
mod order;
mod prompts;
mod receipts;
mod settlement;
mod upkeep;

use serde::{Deserialize, Serialize};

pub use account::{Account, Entry, own_account};
pub use error::{FinanceError, RULE};
pub use huguenots::has_choice_of_losses;
pub use income::begin;
pub use land::{cedable, note_hiring, owed_land, quit};
pub use ledger::{briefing, worksheets};
pub use line::{Batch, Line};
pub use market::{
    can_rebuild, convertible, hiring_places, is_of_another_faith, leaders_for_sale, posts, upgrade,
};
pub use news::News;
pub use order::{Order, VERBS, parse};
pub use prompts::prompts;
pub use receipts::{QUARTERS, card_income_quarters, expected_income};
pub use settlement::carry_out;
pub use upkeep::{mercenary_army, mercenary_leaders, upkeep_due};

/// What this chapter remembers from turn to turn. It is public.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Records {
    /// 3.6
    pub tercios_lost: u32,
    /// 3.4
    grants: Vec<land::Grant>,
    /// Whether Mansfeld has been hired by a bid, which ends the Palatine's first terms with him.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    mansfeld_hired: bool,
}

/// 3.2: one power's sealed order.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Budget {
    pub lines: Vec<Line>,
}
