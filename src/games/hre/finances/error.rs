//! Why a line is against section 3, and how a player is told.

use super::line::{MAX_ENTRIES, MAX_UNITS};
use super::{Batch, Line};
use crate::engine::{Refusal, Rule, count, list};
use crate::games::hre::{Arm, Card, Leader, Owner, Place, Places, Power, Scenario};

pub const RULE: Rule = Rule("3.2");

const LAND: Rule = Rule("3.4");
pub const UPGRADES: Rule = Rule("3.5");
pub const PURCHASES: Rule = Rule("3.6");
pub const EVENTS: Rule = Rule("2");

/// Where a variant has `open`, those are the provinces that would have done.
#[derive(Clone, Debug)]
pub enum FinanceError {
    TooManyLines,
    BatchSize,
    NoSuchLine {
        power: Power,
        number: usize,
        lines: u32,
    },
    /// A new line would make an earlier one fail.
    Undoes {
        number: usize,
        line: Line,
        why: Box<Self>,
    },
    TooDear {
        power: Power,
        cost: u32,
        left: u32,
        rule: Rule,
    },
    TooFewToWithhold {
        power: Power,
        there: Batch,
        asked: u32,
    },

    YieldsTooMuch {
        owed: u32,
    },
    /// With what is there.
    TooFewToYield(Batch),
    Neutral(Card),
    NoLandOwed(Power, Leader),
    NotHeld(Power, Card),
    NotCedable,

    SecondStep(Card),
    AlreadyControlled(Power, Card),
    BarredToCatholics(Card),
    NothingToUpgrade(Power, Card),

    NoConversion(Power),
    NotControlled(Power, Card),
    SameFaith(Card),

    NoNationals(Power, Arm),
    NotRaisedThere {
        arm: Arm,
        open: Places,
    },
    TooFewCounters {
        owner: Owner,
        arm: Arm,
        spare: u32,
        asked: u32,
    },
    NoMercenaries(Arm),
    NotHiredThere {
        power: Power,
        place: Place,
        open: Places,
    },
    PoolEmpty,
    ServesAnother(Power, Leader),
    /// With the leader of that counter who is next, if any is.
    NotNext(Leader, Option<Leader>),
    NotPostedThere {
        leader: Leader,
        place: Place,
        open: Places,
    },
    NoneWounded(Power, Place),
    Occupied(Place),
}

impl FinanceError {
    pub fn refusal(&self, scenario: &Scenario) -> Refusal {
        let card = |card: Card| &scenario[card].name;
        let leader = |leader: Leader| &scenario[leader].name;
        let place = |place: Place| &scenario[place].name;
        let misplaced = |reason: String, open: Places| {
            PURCHASES.refusal(reason).hint(match open.is_empty() {
                true => "No province will do now.".into(),
                false => format!("You could name {}.", list(open.iter().map(place), "or")),
            })
        };
        match *self {
            Self::BatchSize => Refusal::new(format!("A line can name from 1 to {MAX_UNITS} units")),
            Self::TooManyLines => RULE.refusal(format!("An order can have at most {MAX_ENTRIES} lines")),
            Self::NoSuchLine { power, number, lines } => {
                let (whose, has) = (power.adjective(), count(lines, "line"));
                RULE.refusal(format!("There is no line {number}: the {whose} order has {has}"))
            }
            Self::Undoes { number, line, ref why } => {
                let (label, why) = (line.label(scenario), why.refusal(scenario));
                let reason = format!("That would undo line {number}, “{label}”: {}", why.reason);
                Refusal { reason, ..why }.hint(format!("Write “cancel {number}” first."))
            }
            Self::TooDear { power, cost, left, rule } => rule.refusal(format!(
                "That costs {}, and {} would have {left} left after maintenance and its other lines",
                count(cost, "crown"),
                power.in_sentence()
            )),
            Self::TooFewToWithhold { power, there, asked } => {
                let (who, there) = (power.as_subject(), there.label(scenario));
                Rule("3.3").refusal(format!("{who} has {there} left to pay, not {asked}"))
            }

            Self::YieldsTooMuch { owed: 0 } => EVENTS.refusal("Nothing is left to yield to the Huguenots"),
            Self::YieldsTooMuch { owed } => EVENTS.refusal(format!("The Huguenots take only {} more", count(owed, "strength point"))),
            Self::TooFewToYield(there) => EVENTS.refusal(format!("Only French land units in France can be yielded, and there are {}", there.label(scenario))),
            Self::Neutral(it) => Rule("8").refusal(format!("{} stays out of the war for now, and cannot be upgraded", card(it))),
            Self::NoLandOwed(power, to) => LAND.refusal(format!("{} owes {} no card", power.as_subject(), leader(to))),
            Self::NotHeld(power, it) => LAND.refusal(format!("{} does not hold {}", power.as_subject(), card(it))),
            Self::NotCedable => LAND.refusal("Neither a reserve card nor the imperial crown can be ceded"),

            Self::SecondStep(it) => UPGRADES.refusal(format!("{} can rise only one step a turn", card(it))),
            Self::AlreadyControlled(power, it) => UPGRADES.refusal(format!("{} controls {} already", power.as_subject(), card(it))),
            Self::BarredToCatholics(it) => Rule("8").refusal(format!("No Catholic power can control {}", card(it))),
            Self::NothingToUpgrade(power, it) => {
                let (who, name) = (power.as_subject(), card(it));
                UPGRADES.refusal(format!("{who} has neither conquered nor influenced {name}"))
            }

            Self::NoConversion(power) => EVENTS.refusal(format!(
                "{} can convert a card only in a turn when event 45 falls to it", power.as_subject()
            )),
            Self::NotControlled(power, it) => EVENTS.refusal(format!("{} does not control {}", power.as_subject(), card(it))),
            Self::SameFaith(it) => EVENTS.refusal(format!("{} is not of another religion", card(it))),

            Self::NoNationals(power, arm) => PURCHASES.refusal(format!(
                "{} has no national {} in the counter mix; mercenaries are had with “hire”", power.as_subject(), arm.noun(2)
            )),
            Self::NotRaisedThere { arm, open } => {
                let reason = format!(
                    "National {} are raised only in a home province, or a controlled minor state's in its own",
                    arm.noun(2)
                );
                misplaced(reason, open)
            }
            Self::TooFewCounters { owner, arm, spare, asked } => Rule("1.6").refusal(format!(
                "{} has {spare} {} left in the counter mix, not {asked}", scenario.subject(owner), arm.noun(spare)
            )),
            Self::NoMercenaries(arm) => Rule("1.6").refusal(format!("There are no mercenary {}", arm.noun(2))),
            Self::NotHiredThere { power, place: there, open } => {
                let reason = format!(
                    "{} cannot hire in {}: mercenaries come only to a controlled province that admits them, or to Wallenstein",
                    power.as_subject(),
                    place(there)
                );
                misplaced(reason, open)
            }
            Self::PoolEmpty => Refusal::new("The pool has run out"),
            Self::ServesAnother(power, who) => {
                let (name, power) = (leader(who), power.in_sentence());
                PURCHASES.refusal(match scenario[who].nation {
                    Some(_) => format!("{name} does not serve {power} or a state that it controls"),
                    None => format!("{name} is a mercenary, and is won by bidding"),
                })
            }
            Self::NotNext(who, next) => {
                let name = leader(who);
                Rule("1.9").refusal(match next.map(leader) {
                    Some(next) => format!("The next leader on that counter is {next}, not {name}"),
                    None => format!("{name} cannot be bought while his counter is in use"),
                })
            }
            Self::NotPostedThere { leader: who, place: there, open } => {
                let (name, there) = (leader(who), place(there));
                misplaced(format!("{name} cannot take up his post in {there}"), open)
            }
            Self::NoneWounded(power, there) => {
                let (who, there) = (power.as_subject(), place(there));
                PURCHASES.refusal(format!("{who} has no wounded unit left in {there}"))
            }
            Self::Occupied(there) => PURCHASES.refusal(format!(
                "Nothing can be placed in {}, where hostile units or unpaid mercenaries stand", place(there)
            )),
        }
    }
}
