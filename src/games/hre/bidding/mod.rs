//! Section 4: bidding.
//!
//! `lot`, `worth` and `legality` say what is for sale and what a bid comes to, from the public
//! position and one power's own order. `rounds`, `dismissal` and `award` are the referee's part;
//! `prompts`, `bidder`, `catalogue` and `worksheets` a player's.
//!
//! It calls `finances` for a mercenary leader's army and land, and `war` for where an army may go.

mod auction;
mod award;
mod bidder;
mod catalogue;
mod dismissal;
mod error;
mod legality;
mod lot;
mod news;
mod order;
mod prompts;
mod rounds;
mod worksheets;
mod worth;

pub use auction::{Auction, Bid, Bids, Dismissal, Lead};
pub use award::reprice_leads;
pub use error::{BidError, RULE};
pub use legality::{check_bid, crowns_committed, leader_posts};
pub use lot::{Lot, holder_of, lots_on_sale, sold_with, value_of};
pub use news::News;
pub use order::{Order, VERBS, parse, read_lot};
pub use prompts::{briefing, prompts, title};
pub use rounds::{begin, carry_out, precedence};
pub use worksheets::worksheets;
pub use worth::{Multiplier, crowns_to_lead, surcharge};
