//! The news and the words that every chapter shares.

use crate::engine::{Prose, Span, Tone};
use crate::games::hre::{Owner, Place, Power, Powers, Scenario, Troops};
use crate::prose;

pub type Told = (Tone, Prose);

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
    pub fn narrate(&self, scenario: &Scenario) -> Told {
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

    /// Leaders or the like, under their power's arms.
    pub fn in_service(&self, power: Power, who: String) -> Prose {
        Span::Seat(self.seating.seat(power), self.seating.label(power, who)).into()
    }

    /// An owner, and for a minor state the power on whose side it is: "Saxony (Spain)".
    pub fn mention_side(&self, owner: Owner, patron: Option<Power>) -> Prose {
        match (owner, patron) {
            (Owner::Minor(_), Some(power)) => {
                prose![self.mention(owner), " (", self.mention(power), ")"]
            }
            _ => self.mention(owner),
        }
    }

    /// A player, by its powers.
    pub fn player(&self, powers: &[Power]) -> Prose {
        let label = |&power: &Power| Span::Seat(self.seating.seat(power), power.name().into());
        Prose::list(powers.iter().map(label), "and")
    }

    pub fn mention_all(&self, powers: Powers) -> Prose {
        Prose::list(powers.iter().map(|power: Power| self.mention(power)), "and")
    }
}

/// The items that share a fate, with the fates in the order in which they first come.
pub fn by_fate<T, F: PartialEq>(items: impl Iterator<Item = (T, F)>) -> Vec<(Vec<T>, F)> {
    let mut groups: Vec<(Vec<T>, F)> = Vec::new();
    for (item, fate) in items {
        match groups.iter_mut().find(|(_, other)| *other == fate) {
            Some((alike, _)) => alike.push(item),
            None => groups.push((vec![item], fate)),
        }
    }
    groups
}
