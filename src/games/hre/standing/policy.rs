//! What a standing order can say, as order text and in words.

use strum::{EnumCount, IntoStaticStr, VariantArray};

use super::error::StandingError;
use crate::engine::standing::Book;
use crate::engine::{Lexicon, Refusal, Words, count, list, variants};
use crate::games::hre::bidding::{self, Lot};
use crate::games::hre::{Place, Power, Scenario, Step, View, war};

/// A seat has at most one policy on each.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumCount, VariantArray, IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum Subject {
    Finances,
    Raise,
    Defend,
    Ready,
    Vote,
    Diet,
    Fight,
    Formation,
    Retreat,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Policy {
    /// Pay the army and upgrade.
    Finances {
        keep: u32,
        /// Whether a leader who demands a card gets the cheapest, without the player being asked.
        cedes: bool,
    },
    Raise(Vec<Limit>),
    /// The most to bid for each card of its own.
    Defend(u32),
    Ready,
    Vote(Power),
    Diet(bool),
    /// The least share of the enemy's strength, in percent, with which to fight.
    Fight(u32),
    Formation(war::Formation),
    Retreat(Vec<Place>),
}

/// The most that a power will bid for a lot.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Limit {
    pub power: Power,
    pub lot: Lot,
    pub crowns: u32,
}

impl Subject {
    pub const ALL: [Self; Self::COUNT] = variants();

    pub fn key(self) -> &'static str {
        self.into()
    }

    pub fn parse(words: &mut Words) -> Result<Self, Refusal> {
        let subjects = Self::ALL.map(|subject| (subject, subject.key()));
        words.name(&Lexicon::of("the subject of a standing order", subjects))
    }

    /// Whether it is for this turn only.
    pub fn lapses(self) -> bool {
        self == Self::Raise
    }

    /// Whether it answers only the rounds of bidding after the first.
    pub fn bids(self) -> bool {
        matches!(self, Self::Raise | Self::Defend)
    }

    pub fn is_to_come(self, step: Step) -> bool {
        !self.lapses() || matches!(step, Step::Finances | Step::Bidding)
    }
}

impl Policy {
    pub const MAX_PERCENT: u32 = 1000;

    pub fn of(view: &View, book: &Book, subject: Subject) -> Option<Self> {
        Self::parse(&mut Words::new(&book.get(subject.key())?.text).ok()?, view).ok()
    }

    pub fn subject(&self) -> Subject {
        match self {
            Self::Finances { .. } => Subject::Finances,
            Self::Raise(_) => Subject::Raise,
            Self::Defend(_) => Subject::Defend,
            Self::Ready => Subject::Ready,
            Self::Vote(_) => Subject::Vote,
            Self::Diet(_) => Subject::Diet,
            Self::Fight(_) => Subject::Fight,
            Self::Formation(_) => Subject::Formation,
            Self::Retreat(_) => Subject::Retreat,
        }
    }

    pub fn parse(words: &mut Words, view: &View) -> Result<Self, Refusal> {
        let names = &view.scenario.names;
        let policy = match Subject::parse(words)? {
            Subject::Finances => {
                words.keyword("keep")?;
                let keep = words.number("a number of crowns")?;
                let cedes = !words.skip("ask") && words.skip("cede");
                Self::Finances { keep, cedes }
            }
            Subject::Raise => Self::Raise(limits(words, view)?),
            Subject::Defend => Self::Defend(words.number("a number of crowns")?),
            Subject::Ready => Self::Ready,
            Subject::Vote => Self::Vote(words.name(&names.powers)?),
            Subject::Diet if words.skip("yes") => Self::Diet(true),
            Subject::Diet if words.skip("no") => Self::Diet(false),
            Subject::Diet => return Err(words.expected("“yes” or “no”")),
            Subject::Fight => Self::Fight(percent(words, &view.scenario)?),

            Subject::Formation => Self::Formation(words.name(&war::Formation::lexicon())?),
            Subject::Retreat => {
                let mut places = Vec::new();
                while !words.at_break() && !words.skip("city") {
                    places.push(words.name(&names.provinces)?);
                }
                Self::Retreat(places)
            }
        };
        words.end().map(|()| policy)
    }

    /// What [`Policy::parse`] reads.
    pub fn text(&self, scenario: &Scenario) -> String {
        let rest = match self {
            Self::Finances { keep, cedes } => {
                format!("keep {keep} {}", if *cedes { "cede" } else { "ask" })
            }
            Self::Raise(limits) => {
                let text = |it: &Limit| {
                    format!(
                        "{}{} {}",
                        scenario.seating.prefix(it.power),
                        it.lot.id(scenario),
                        it.crowns
                    )
                };
                limits.iter().map(text).collect::<Vec<_>>().join("; ")
            }
            Self::Defend(number) | Self::Fight(number) => number.to_string(),
            Self::Ready => return "ready".to_owned(),
            Self::Vote(power) => power.id().to_owned(),
            Self::Diet(yes) => if *yes { "yes" } else { "no" }.to_owned(),
            Self::Formation(formation) => formation.id().to_owned(),
            Self::Retreat(places) if places.is_empty() => "city".to_owned(),
            Self::Retreat(places) => war::route_text(scenario, places),
        };
        format!("{} {rest}", self.subject().key())
    }

    /// A sentence, without its capital and its full stop.
    pub fn words(&self, scenario: &Scenario) -> String {
        match self {
            Self::Finances { keep, cedes } => format!(
                "pay the army and upgrade what can be, keeping {}; if a leader demands a card, {}",
                count(*keep, "crown"),
                if *cedes {
                    "cede him my cheapest"
                } else {
                    "ask me"
                }
            ),
            Self::Raise(limits) => {
                let words = |it: &Limit| {
                    format!(
                        "{} up to {} for {}",
                        it.power.in_sentence(),
                        it.crowns,
                        it.lot.name(scenario)
                    )
                };
                format!("raise: {}", list(limits.iter().map(words), "and"))
            }
            Self::Defend(crowns) => format!(
                "defend each of my cards with up to {}",
                count(*crowns, "crown")
            ),
            Self::Ready => "be ready at all talks, unless I am party to an open offer".to_owned(),
            Self::Vote(power) => format!("vote for {} as emperor", power.in_sentence()),
            Self::Diet(yes) => {
                format!("vote {} every decree", if *yes { "for" } else { "against" })
            }
            Self::Formation(formation) => format!("fight {}", formation.words()),
            Self::Fight(0) => "always fight".to_owned(),
            Self::Fight(percent) => {
                format!("fight with at least {percent}% of the enemy's strength, or else withdraw")
            }
            Self::Retreat(places) => {
                let ranked: String = places
                    .iter()
                    .map(|&place| format!("to {}, or else ", scenario[place].name))
                    .collect();
                format!("retreat {ranked}into the city, or else toward the capital")
            }
        }
    }
}

/// `[POWER] LOT CROWNS; ...`. A lot's last limit stands.
fn limits(words: &mut Words, view: &View) -> Result<Vec<Limit>, Refusal> {
    let mut limits: Vec<Limit> = Vec::new();
    while limits.is_empty() || (words.semicolon() && !words.at_break()) {
        // A card can have a power's name, so a player of one power names none.
        let only = view.mine.iter().next().filter(|_| view.mine.len() == 1);
        let power = only.map_or_else(|| whose(view, words), Ok)?;
        let lot = bidding::read_lot(words, &view.scenario)?;
        limits.retain(|other| (other.power, other.lot) != (power, lot));
        limits.push(Limit {
            power,
            lot,
            crowns: words.total("a number of crowns")?,
        });
    }
    Ok(limits)
}

fn percent(words: &mut Words, scenario: &Scenario) -> Result<u32, Refusal> {
    let percent = words.percentage("a percentage")?;
    words.skip("percent");
    if percent > Policy::MAX_PERCENT {
        return Err(StandingError::PercentAbove(Policy::MAX_PERCENT).refusal(scenario));
    }
    Ok(percent)
}

/// A player of several powers must name one.
pub fn whose(view: &View, line: &mut Words) -> Result<Power, Refusal> {
    match (
        line.name(&view.scenario.names.powers),
        view.mine.iter().next(),
    ) {
        (Ok(power), _) if view.mine.contains(power) => Ok(power),
        (Ok(_), _) => Err(StandingError::NotYourPower.refusal(&view.scenario)),
        (Err(_), Some(power)) if view.mine.len() == 1 => Ok(power),
        (Err(_), _) => Err(StandingError::SeveralPowers.refusal(&view.scenario)),
    }
}
