//! The question of a round of bidding, for all of a seat's powers.

use super::bidder::Bidder;
use super::{RULE, lot};
use crate::engine::{Answer, Need, Prompt, count};
use crate::games::hre::prompts::common::Detail;
use crate::games::hre::{Situation, View};

const OPENING: &str = "Bids are secret until everyone has finished, and only winners pay. Your crowns are multiplied by \
    the lot's feeling for you, and the result must reach its price. A state that you win becomes influenced: it pays \
    half its value, which also counts toward your score. Only lots that get a bid now can be raised in later rounds.";
const RAISING: &str = "A new bid must beat the leading one, after your multiplier. Crowns in bids that you lead are locked. \
    When a round brings no new bid, or after the last, the leaders pay and take their lots.";

/// The step's title, and whether it is one quick question.
pub fn title(now: Situation) -> (String, bool) {
    match now.scenario.options.bidding_rounds {
        1 => ("Bidding".into(), false),
        rounds => (
            format!("Bidding, round {} of {rounds}", now.realm.auction.round),
            false,
        ),
    }
}

pub fn prompts(view: &View, detail: Detail) -> Vec<Prompt> {
    let now = view.situation();
    let asked = view
        .own()
        .filter(|(power, _)| now.realm.asked.contains(*power));
    let bidders = asked.map(|(power, secrets)| Bidder {
        now,
        power,
        sealed: &secrets.bids,
        prefix: now.scenario.seating.prefix(power),
        detail,
    });
    let bidders: Vec<_> = bidders.collect();
    let lots = lot::lots_on_sale(now);
    let mut answers = vec![Answer::new("Seal my bids", "done")];
    if now.realm.auction.round < now.scenario.options.bidding_rounds {
        let last = Answer::new("Seal them, and pass the later rounds", "done all");
        answers.push(last.note("You will not be asked again this turn, even if you are outbid."));
    }
    answers.extend(bidders.iter().flat_map(|bidder| bidder.answers(&lots)));
    let need = match (view.mine & now.realm.awaiting()).is_empty() {
        true => Need::Given(summary(&bidders)),
        false => Need::Owed,
    };
    let (text, help) = match now.realm.auction.is_opening() {
        true => ("What do you bid for?", OPENING),
        false => ("Do you raise any bid?", RAISING),
    };
    vec![Prompt {
        key: "bidding",
        need,
        text: text.into(),
        help: help.into(),
        rule: RULE,
        default: "done".into(),
        answers,
    }]
}

fn summary(bidders: &[Bidder]) -> String {
    let bids = bidders
        .iter()
        .map(|bidder| bidder.sealed.bids.len() as u32)
        .sum();
    let bids = if bids == 0 {
        "no bids".into()
    } else {
        count(bids, "sealed bid")
    };
    let passes = bidders.iter().all(|bidder| bidder.sealed.passes);
    format!(
        "{bids}{}",
        if passes {
            ", and pass the later rounds"
        } else {
            ""
        }
    )
}
