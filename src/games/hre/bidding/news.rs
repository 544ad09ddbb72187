//! The bidding in words, with its arithmetic shown.

use super::{Bid, BidError, Lead, Lot, Multiplier};
use crate::engine::{Prose, Span, Tone, count, list};
use crate::games::hre::news::common::Told;
use crate::games::hre::{Arm, Cards, Leader, Place, Power, Scenario, Troops};
use crate::prose;

#[derive(Clone, Debug)]
pub enum News {
    PaidOff {
        power: Power,
        count: u32,
        arm: Arm,
        place: Place,
    },
    Discharged {
        power: Power,
        leader: Leader,
        lands: Cards,
    },
    Assassin {
        power: Power,
        leader: Leader,
        die: u32,
        dies: bool,
        lands: Cards,
    },
    /// For the bidder alone: a dismissal has made its bid illegal.
    Void {
        power: Power,
        lot: Lot,
        why: BidError,
    },
    Opened {
        round: u32,
        any: bool,
    },
    Leads {
        lead: Lead,
        multiplier: Multiplier,
        by_precedence: bool,
    },
    /// For the bidder alone.
    Outbid {
        power: Power,
        lots: Vec<Lot>,
    },
    Closed,
    Won {
        lead: Lead,
        from: Option<Power>,
    },
    /// The card was ceded to a leader first.
    Forestalled(Lead),
    Followed {
        cards: Cards,
        lot: Lot,
    },
    Joined {
        leader: Leader,
        place: Place,
        troops: Troops,
    },
}

impl News {
    pub fn narrate(&self, scenario: &Scenario) -> Told {
        let subject = |power: Power| scenario.subject(power);
        match *self {
            Self::Outbid { power, ref lots } => {
                let lots = list(lots.iter().map(|lot| lot.name(scenario)), "and");
                (
                    Tone::Headline,
                    prose![subject(power), " is outbid for ", lots, "."],
                )
            }
            Self::PaidOff {
                power,
                count,
                arm,
                place,
            } => {
                let what = format!(
                    " discharges {count} mercenary {} in {}.",
                    arm.noun(count),
                    scenario[place].name
                );
                (Tone::News, prose![subject(power), what])
            }
            Self::Discharged {
                power,
                leader,
                lands,
            } => {
                let lands = estates(scenario, lands, "become independent");
                (
                    Tone::News,
                    prose![
                        subject(power),
                        " discharges ",
                        &scenario[leader].name,
                        ".",
                        lands
                    ],
                )
            }
            Self::Assassin {
                power,
                leader,
                die,
                dies,
                lands,
            } => {
                let (fate, lands) = match dies {
                    true => (
                        ". He is killed.",
                        estates(scenario, lands, "pass to his employer"),
                    ),
                    false => (
                        ". He escapes, and will never serve that power again.",
                        String::new(),
                    ),
                };
                let needs = scenario.bidding.assassination_succeeds_up_to;
                let plot = format!(
                    " sends an assassin after {}, needing {needs} or less: ",
                    scenario[leader].name
                );
                (
                    Tone::Headline,
                    prose![subject(power), plot, Span::Die(die), fate, lands],
                )
            }
            Self::Void { power, lot, why } => {
                let why = why.refusal(scenario).reason;
                let fate = format!(" for {} lapses. {why}.", lot.name(scenario));
                (
                    Tone::News,
                    prose!["The bid of ", scenario.mention(power), fate],
                )
            }
            Self::Opened {
                round: 1,
                any: false,
            } => (Tone::News, prose!["No lot is opened."]),
            Self::Opened { round, any: false } => {
                (Tone::News, prose!["Nobody raises in round ", round, "."])
            }
            Self::Opened { round, .. } => (
                Tone::News,
                prose!["The bids of round ", round, " are opened."],
            ),
            Self::Leads {
                lead,
                multiplier,
                by_precedence,
            } => {
                let sum = match multiplier == Multiplier::ONE && lead.bid.with.is_none() {
                    true => String::new(),
                    false => format!(", counting at {multiplier} as {}", lead.effective),
                };
                let tie = if by_precedence {
                    ", ahead of an equal bid by precedence."
                } else {
                    "."
                };
                let lot = Span::Strong(lead.bid.lot.title(scenario));
                (
                    Tone::Item,
                    prose![
                        lot,
                        ": ",
                        scenario.mention(lead.power),
                        " leads with ",
                        lead.bid.offer(scenario),
                        sum,
                        tie
                    ],
                )
            }
            Self::Closed => (
                Tone::News,
                prose!["The bidding closes, and the winners pay."],
            ),
            Self::Won { lead, from } => (Tone::Item, won(scenario, lead, from)),
            Self::Forestalled(lead) => {
                let lot = format!(
                    "{} has just been ceded to a leader, so ",
                    lead.bid.lot.title(scenario)
                );
                (
                    Tone::Item,
                    prose![
                        lot,
                        scenario.mention(lead.power),
                        " neither wins it nor pays."
                    ],
                )
            }
            Self::Followed { cards, lot } => {
                let verb = if cards.len() == 1 {
                    " goes with "
                } else {
                    " go with "
                };
                (
                    Tone::Item,
                    prose![names(scenario, cards), verb, lot.name(scenario), "."],
                )
            }
            Self::Joined {
                leader,
                place,
                troops,
            } => {
                let army = if troops.is_empty() {
                    String::new()
                } else {
                    format!(", bringing {troops}")
                };
                (
                    Tone::Item,
                    prose![
                        &scenario[leader].name,
                        " takes his post in ",
                        &scenario[place].name,
                        army,
                        "."
                    ],
                )
            }
        }
    }
}

impl Bid {
    /// Such as "3 crowns and Milan".
    pub fn offer(self, scenario: &Scenario) -> String {
        let land = self.with.map(|card| scenario[card].name.clone());
        list([count(self.crowns, "crown")].into_iter().chain(land), "and")
    }
}

fn won(scenario: &Scenario, lead: Lead, from: Option<Power>) -> Prose {
    let Lead {
        power, bid, cost, ..
    } = lead;
    let verb = match bid.lot {
        _ if from == Some(power) => " keeps ",
        Lot::Card(_) => " wins ",
        Lot::Leader(_) | Lot::Marauders(_) => " hires ",
    };
    let loser = from
        .filter(|&from| from != power)
        .map(|from| prose![" from ", scenario.mention(from)]);
    let penalty = match cost > bid.crowns {
        true => format!(", and pays {cost} for having attacked Nürnberg"),
        false => String::new(),
    };
    let lot = Span::Strong(bid.lot.name(scenario));
    prose![
        scenario.subject(power),
        verb,
        lot,
        loser.unwrap_or_default(),
        " for ",
        bid.offer(scenario),
        penalty,
        "."
    ]
}

fn names(scenario: &Scenario, cards: Cards) -> String {
    list(cards.iter().map(|card| &scenario[card].name), "and")
}

fn estates(scenario: &Scenario, lands: Cards, fate: &str) -> String {
    match lands.is_empty() {
        true => String::new(),
        false => format!(" His lands ({}) {fate}.", names(scenario, lands)),
    }
}
