//! The question of a round of bidding, for all of a seat's powers.

use super::bidder::{Bidder, OutlookIfWon};
use super::{RULE, lot};
use crate::engine::{Answer, Need, Prompt, Prose, Span, count, list};
use crate::games::hre::news::common::by_fate;
use crate::games::hre::prompts::common::{Detail, treasuries};
use crate::games::hre::{Situation, View, forecast};
use crate::prose;

const OPENING: &str = "Bids are secret until everyone has finished, and only winners pay. Your crowns are multiplied by \
    the lot's feeling for you, and the result must reach its price. A state that you win becomes influenced: it pays \
    half its value, and counts toward your score. Only lots that get a bid now can be raised in later rounds.";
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

fn bidders<'a>(
    view: &'a View,
    outlook: Option<&'a OutlookIfWon<'a>>,
) -> impl Iterator<Item = Bidder<'a>> {
    let now = view.situation();
    view.own().map(move |(power, secrets)| Bidder {
        now,
        power,
        sealed: &secrets.bids,
        prefix: now.scenario.seating.prefix(power),
        outlook,
    })
}

/// What the seat stands to lose, even if it is not asked, and the crowns that it has to bid.
pub fn briefing(view: &View) -> Vec<Prose> {
    let (now, scenario) = (view.situation(), &*view.scenario);
    let bidders: Vec<_> = bidders(view, None).collect();
    let attacked = now.realm.auction.leads.iter().filter_map(|lead| {
        let lot = lead.bid.lot;
        let challenger = bidders.iter().find_map(|bidder| bidder.challenger(lot))?;
        Some((Span::Strong(lot.name(scenario)), challenger))
    });
    let attacked = by_fate(attacked)
        .into_iter()
        .map(|(lots, by)| prose![Prose::list(lots, "and"), " to ", scenario.mention(by)]);
    let attacked = Prose::list(attacked, "and");
    let warning = (!attacked.is_empty()).then(|| {
        prose![
            Span::Bad("Under attack:".into()),
            " as the bids stand, you lose ",
            attacked,
            "."
        ]
    });
    let left = bidders
        .iter()
        .map(|bidder| (bidder.power, bidder.crowns_left()));
    warning
        .into_iter()
        .chain(treasuries(now, "to bid", left))
        .collect()
}

pub fn prompts(view: &View, detail: Detail) -> Vec<Prompt> {
    let now = view.situation();
    let outlook = (detail == Detail::Full).then(|| forecast::outlook_if_won(view));
    let bidders: Vec<_> = bidders(view, outlook.as_ref().map(|it| it as _))
        .filter(|it| now.realm.asked.contains(it.power))
        .collect();
    let lots = lot::lots_on_sale(now);
    let left = bidders
        .iter()
        .map(|it| (now.scenario.seating).label(it.power, count(it.crowns_left(), "crown")));
    let seal =
        Answer::new("Seal my bids", "done").note(format!("Left to bid: {}.", list(left, "and")));
    let mut answers = vec![seal];
    if now.realm.auction.round < now.scenario.options.bidding_rounds {
        let last = Answer::new("Seal them, and pass the later rounds", "done all");
        answers.push(last.note("You will not be asked again this turn, even if you are outbid. A standing order to raise or defend still bids for you."));
    }
    answers.extend(bidders.iter().flat_map(|bidder| bidder.defences(&lots)));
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
