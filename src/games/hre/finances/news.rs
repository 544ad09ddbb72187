//! What happens in section 3, and the words for it.

use super::receipts::Receipts;
use super::{Batch, Entry, FinanceError, Line, QUARTERS};
use crate::engine::{Prose, Span, Tone, count, list};
use crate::games::hre::news::common::Told;
use crate::games::hre::{
    Arm, Card, Cards, Leader, Owner, PerPower, Place, Places, Power, Scenario, Troops, Unit,
};
use crate::prose;

#[derive(Clone, Debug)]
pub enum News {
    Income {
        power: Power,
        receipts: Receipts,
        treasury: u32,
    },
    /// Turkey's 6.
    Raided {
        power: Power,
        lost: u32,
    },
    Charity {
        power: Power,
        treasury: u32,
    },
    /// Denmark or the United Provinces.
    Rallied(Card),
    /// For its writer alone: a line has been added to a sealed order.
    Noted {
        power: Power,
        number: usize,
        line: Line,
        cost: u32,
        balance: u32,
    },
    /// For its writer alone.
    Struck(Vec<Line>),
    /// Event 12: the losses that France left to the default.
    Yielded(Vec<Unit>),
    LeaderReturned {
        card: Card,
        leader: Leader,
        place: Place,
    },
    Maintained {
        power: Power,
        paid: u32,
        short: Vec<Unit>,
    },
    Enacted {
        power: Power,
        entry: Entry,
    },
    Landless {
        leader: Leader,
        power: Power,
    },
    Quit {
        leader: Leader,
        employer: Owner,
        place: Place,
        troops: Troops,
        cards: Cards,
    },
    Hired {
        power: Power,
        asked: Batch,
        received: u32,
        refused: Option<FinanceError>,
    },
    Returned {
        card: Card,
        arm: Arm,
        place: Place,
    },
    /// Transylvania's.
    Horsemen {
        power: Power,
        place: Place,
    },
    Treasuries(PerPower<u32>),
}

impl News {
    pub fn narrate(&self, scenario: &Scenario) -> Told {
        let tone = match self {
            Self::Noted { .. } | Self::Struck(_) => Tone::Aside,
            Self::Quit { .. } => Tone::Headline,
            Self::Landless { .. }
            | Self::Rallied(_)
            | Self::Treasuries(_)
            | Self::Raided { .. }
            | Self::Charity { .. } => Tone::News,
            _ => Tone::Item,
        };
        (tone, self.words(scenario))
    }

    fn words(&self, scenario: &Scenario) -> Prose {
        let who = |power: &Power| scenario.subject(*power);
        match self {
            Self::Income {
                power,
                receipts,
                treasury,
            } => {
                prose![
                    who(power),
                    " collects ",
                    crowns(receipts.total()),
                    sources(*receipts),
                    ", and has ",
                    *treasury,
                    "."
                ]
            }
            Self::Raided { power, lost } => prose![
                "The Turks raid: ",
                scenario.mention(*power),
                " loses ",
                crowns(*lost),
                "."
            ],
            Self::Charity { power, treasury } => prose![
                who(power),
                " is raised to ",
                crowns(*treasury),
                " by charity."
            ],
            Self::Rallied(card) => prose![
                who(&Power::Palatine),
                " now controls ",
                &scenario[*card].name,
                ", at no cost."
            ],
            Self::Noted {
                power,
                number,
                line,
                cost,
                balance,
            } => prose![format!(
                "Line {number} of the {} order: {}, for {}. That leaves {balance} after maintenance.",
                power.adjective(),
                line.label(scenario),
                crowns(*cost)
            )],
            Self::Struck(lines) => {
                let labels = lines
                    .iter()
                    .map(|line| format!("“{}”", line.label(scenario)));
                prose!["Cancelled: ", list(labels, "and"), "."]
            }
            Self::Maintained { power, paid, short } if short.is_empty() => {
                prose![who(power), " pays ", crowns(*paid), " in maintenance."]
            }
            Self::Maintained { power, paid, short } => prose![
                who(power),
                " pays ",
                crowns(*paid),
                " in maintenance, and cannot pay ",
                whereabouts(scenario, short),
                ". ",
                UNPAID
            ],
            Self::Yielded(units) => prose![
                who(&Power::France),
                " loses ",
                whereabouts(scenario, units),
                " to the Huguenots."
            ],
            Self::LeaderReturned {
                card,
                leader,
                place,
            } => prose![
                &scenario[*leader].name,
                " takes command for ",
                &scenario[*card].name,
                " in ",
                &scenario[*place].name,
                ", at no cost."
            ],
            Self::Enacted { power, entry } => prose![who(power), enacted(scenario, *power, entry)],
            Self::Landless { leader, power } => prose![
                who(power),
                " cedes no card to ",
                &scenario[*leader].name,
                "."
            ],
            Self::Quit {
                leader,
                employer,
                place,
                troops,
                cards,
            } => prose![
                &scenario[*leader].name,
                " quits the service of ",
                scenario.mention(*employer),
                ".",
                wake(scenario, *place, *troops, *cards)
            ],
            Self::Hired {
                power,
                asked,
                received,
                refused,
            } => {
                let (batch, cost) = (
                    asked.label(scenario),
                    crowns(received * scenario.arms[asked.arm].cost),
                );
                prose![
                    who(power),
                    match refused {
                        None => format!(" hires {batch} for {cost}."),
                        Some(why) => format!(
                            " asks for {batch}, and gets {received} for {cost}. {}.",
                            why.refusal(scenario).reason
                        ),
                    }
                ]
            }
            Self::Returned { card, arm, place } => {
                let batch = Batch {
                    count: 1,
                    arm: *arm,
                    place: *place,
                }
                .label(scenario);
                prose![&scenario[*card].name, " regains ", batch, ", at no cost."]
            }
            Self::Horsemen { power, place } => prose![
                who(power),
                " is given 1 light cavalry in ",
                &scenario[*place].name,
                "."
            ],
            Self::Treasuries(left) => {
                let each = left
                    .iter()
                    .map(|(power, left)| prose![scenario.mention(power), " ", *left]);
                prose!["Crowns left for bidding: ", Prose::list(each, "and"), "."]
            }
        }
    }
}

pub(super) const UNPAID: &str = "Unpaid mercenaries become marauders, and national units disband.";

pub(super) fn crowns(number: u32) -> String {
    count(number, "crown")
}

/// Such as "2 infantry in Anhalt; 1 fleet in Brabant".
pub(super) fn whereabouts(scenario: &Scenario, units: &[Unit]) -> String {
    let places: Places = units.iter().map(|unit| unit.place).collect();
    let stacks = places.iter().map(|place| {
        let troops: Troops = units.iter().filter(|unit| unit.place == place).collect();
        format!("{troops} in {}", scenario[place].name)
    });
    stacks.collect::<Vec<_>>().join("; ")
}

/// The sum behind an income, unless it is a whole number from cards alone.
fn sources(receipts: Receipts) -> Prose {
    let (whole, part) = (
        receipts.card_quarters / QUARTERS,
        receipts.card_quarters % QUARTERS,
    );
    let mut parts = vec![prose![
        whole,
        ["", "¼", "½", "¾"][part as usize],
        " from cards"
    ]];
    parts.extend((receipts.mansfeld > 0).then(|| prose![receipts.mansfeld, " from Mansfeld"]));
    parts.extend(
        receipts
            .poland
            .map(|die| prose!["half of ", Span::Die(die), " from Poland"]),
    );
    parts.extend(
        receipts
            .turkey
            .map(|die| prose![Span::Die(die), " from Turkey"]),
    );
    match (parts.len(), part) {
        (1, 0) => Prose::default(),
        _ => prose![" (", Prose::list(parts, "and"), ")"],
    }
}

/// What follows the power's name.
fn enacted(scenario: &Scenario, power: Power, Entry { line, cost }: &Entry) -> String {
    let cost = match cost {
        Ok(cost) => crowns(*cost),
        Err(why) => {
            return format!(
                " cannot carry out “{}”. {}.",
                line.label(scenario),
                why.refusal(scenario).reason
            );
        }
    };
    match *line {
        Line::Yield(batch) => format!(" loses {} to the Huguenots.", batch.label(scenario)),
        Line::Unpaid(batch) => format!(" withholds the pay of {}. {UNPAID}", batch.label(scenario)),
        Line::Cede(card, leader) => format!(
            " cedes {} to {}.",
            scenario[card].name, scenario[leader].name
        ),
        Line::Upgrade(card) => format!(" upgrades {} for {cost}.", scenario[card].name),
        Line::Convert(card) => {
            let faith = scenario.powers[power].faith.name();
            format!(" makes {} {faith} for {cost}.", scenario[card].name)
        }
        Line::Buy(batch) | Line::Hire(batch) => {
            format!(" raises {} for {cost}.", batch.label(scenario))
        }
        Line::Leader(leader, place) => format!(
            " appoints {} in {} for {cost}.",
            scenario[leader].name, scenario[place].name
        ),
        Line::Rebuild(place) => format!(" rebuilds a unit in {} for {cost}.", scenario[place].name),
    }
}

/// What a leader who quits leaves behind.
fn wake(scenario: &Scenario, place: Place, troops: Troops, cards: Cards) -> String {
    let mut text = String::new();
    if !troops.is_empty() {
        text += &format!(
            " His mercenaries in {}, {troops}, become marauders.",
            scenario[place].name
        );
    }
    if !cards.is_empty() {
        let names = list(cards.iter().map(|card| &scenario[card].name), "and");
        text += &format!(" Independence returns to {names}.");
    }
    text
}
