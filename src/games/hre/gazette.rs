//! What can happen, and the words that every chapter's news shares.

use std::fmt;

use super::{
    Arm, Owner, Place, Power, Powers, Scenario, Unit, alliances, bidding, events, finances,
    scoring, war,
};
use crate::engine::{Prose, Span, Tone, list};
use crate::prose;

pub type Told = (Tone, Prose);

macro_rules! news {
    ($($chapter:ident($news:ty)),*) => {
        /// Something that happened, as facts. Each chapter puts its own into words.
        #[derive(Clone, Debug)]
        pub enum News {
            $($chapter($news),)*
        }

        $(impl From<$news> for News {
            fn from(news: $news) -> Self {
                Self::$chapter(news)
            }
        })*

        impl News {
            pub fn narrate(&self, scenario: &Scenario) -> Told {
                match self {
                    $(Self::$chapter(news) => news.narrate(scenario),)*
                }
            }
        }
    };
}

news! {
    Common(Common),
    Events(events::News),
    Finances(finances::News),
    Bidding(bidding::News),
    Alliances(alliances::News),
    War(war::News),
    Scoring(scoring::News)
}

#[derive(Clone, Debug)]
pub enum Common {
    Heading(&'static str),
    /// 4.7
    Displaced {
        owner: Owner,
        troops: Troops,
        from: Place,
        to: Option<Place>,
    },
}

impl Common {
    fn narrate(&self, scenario: &Scenario) -> Told {
        match self {
            Self::Heading(title) => (Tone::Heading, prose![*title]),
            Self::Displaced {
                owner,
                troops,
                from,
                to,
            } => {
                let who = if troops.is_empty() {
                    "the leaders".to_owned()
                } else {
                    troops.to_string()
                };
                let fate = match to {
                    Some(to) => format!("withdraw to {}.", scenario[*to].name),
                    None => "have nowhere to go, and leave the map.".to_owned(),
                };
                let lead = format!("Left among enemies in {}, {who} of ", scenario[*from].name);
                (
                    Tone::News,
                    prose![lead, scenario.mention(*owner), " ", fate],
                )
            }
        }
    }
}

/// So many of each type. It reads as "2 reiters and 1 infantry".
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Troops([u32; Arm::ALL.len()]);

impl Troops {
    pub fn add(&mut self, arm: Arm, count: u32) {
        self.0[arm as usize] += count;
    }

    pub fn count(&self, arm: Arm) -> u32 {
        self.0[arm as usize]
    }

    pub fn total(&self) -> u32 {
        self.0.iter().sum()
    }

    pub fn is_empty(&self) -> bool {
        self.total() == 0
    }

    /// The types of which there are any.
    pub fn iter(&self) -> impl Iterator<Item = (Arm, u32)> + use<> {
        Arm::ALL
            .into_iter()
            .zip(self.0)
            .filter(|(_, count)| *count > 0)
    }
}

impl<'a> FromIterator<&'a Unit> for Troops {
    fn from_iter<I: IntoIterator<Item = &'a Unit>>(units: I) -> Self {
        let mut troops = Self::default();
        units.into_iter().for_each(|unit| troops.add(unit.arm, 1));
        troops
    }
}

impl fmt::Display for Troops {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if self.is_empty() {
            return f.write_str("no units");
        }
        f.write_str(&list(
            self.iter()
                .map(|(arm, count)| format!("{count} {}", arm.noun(count))),
            "and",
        ))
    }
}

impl Scenario {
    /// A power, a minor state or the marauders, inside a sentence.
    pub fn mention(&self, owner: impl Into<Owner>) -> Prose {
        match owner.into() {
            Owner::Power(power) => {
                Span::Seat(self.seating.seat(power), power.in_sentence().into()).into()
            }
            Owner::Minor(card) => prose![&self[card].name],
            Owner::Marauders => prose!["the marauders"],
        }
    }

    /// The same, opening a sentence.
    pub fn subject(&self, owner: impl Into<Owner>) -> Prose {
        match owner.into() {
            Owner::Power(power) => {
                Span::Seat(self.seating.seat(power), power.as_subject().into()).into()
            }
            Owner::Marauders => prose!["The marauders"],
            minor @ Owner::Minor(_) => self.mention(minor),
        }
    }

    pub fn mention_all(&self, powers: Powers) -> Prose {
        Prose::list(powers.iter().map(|power: Power| self.mention(power)), "and")
    }
}
