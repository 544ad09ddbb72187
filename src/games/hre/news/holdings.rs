//! Tells each power what land it has gained and lost, whatever the cause.

use super::common::{Told, by_fate};
use crate::engine::{Per, Prose, Span, Tone, list};
use crate::games::hre::referee::Referee;
use crate::games::hre::{Card, Place, Power, Scenario, Situation, Status};
use crate::prose;

/// Who has each card and province at one moment.
pub struct Holdings {
    cards: Per<Card, Status>,
    taken: Per<Place, Option<Power>>,
}

#[derive(Clone, Debug)]
pub struct Changed {
    power: Power,
    gained: Vec<Land>,
    /// Each with what has become of it.
    lost: Vec<(Land, Status)>,
}

#[derive(Clone, Copy, Debug)]
enum Land {
    Card(Card),
    /// Of a card that has not changed hands.
    Province(Place),
}

fn owner(status: Status) -> Option<Power> {
    match status {
        Status::Conquered(power) => Some(power),
        _ => status.holder(),
    }
}

impl Holdings {
    pub fn of(now: Situation) -> Self {
        Self {
            cards: now.realm.cards.clone(),
            taken: now.realm.taken.clone(),
        }
    }

    pub fn tell_changes(&self, referee: &mut Referee) {
        if self.cards == referee.realm.cards && self.taken == referee.realm.taken {
            return;
        }
        for power in Power::ALL {
            let mut changed = Changed {
                power,
                gained: Vec::new(),
                lost: Vec::new(),
            };
            for (land, from, to) in self.passed(referee.now()) {
                if from == Some(power) {
                    changed.lost.push((land, to));
                // A conquest has a headline of its own.
                } else if owner(to) == Some(power)
                    && !matches!((land, to), (Land::Card(_), Status::Conquered(_)))
                {
                    changed.gained.push(land);
                }
            }
            if !(changed.gained.is_empty() && changed.lost.is_empty()) {
                referee.tell(power, changed);
            }
        }
    }

    /// What has changed hands, who had it, and what it is now.
    fn passed(&self, now: Situation) -> impl Iterator<Item = (Land, Option<Power>, Status)> {
        let cards = self
            .cards
            .iter()
            .map(move |(card, &old)| (Land::Card(card), owner(old), now.realm.cards[card]));
        let provinces = self.taken.iter().filter_map(move |(place, &taker)| {
            let card = now.scenario[place].card?;
            let (old, new) = (self.cards[card], now.realm.cards[card]);
            let status = now.realm.taken[place].map_or(new, Status::Conquered);
            (owner(old) == owner(new)).then_some((
                Land::Province(place),
                taker.or(owner(old)),
                status,
            ))
        });
        cards
            .chain(provinces)
            .filter(|&(_, from, to)| from != owner(to))
    }
}

impl Land {
    fn name(self, scenario: &Scenario) -> String {
        match self {
            Self::Card(card) if card == scenario.landmarks.hre => "the imperial crown".into(),
            Self::Card(card) => scenario[card].name.clone(),
            Self::Province(place) => format!("the province of {}", scenario[place].name),
        }
    }
}

impl Changed {
    pub fn narrate(&self, scenario: &Scenario) -> Told {
        let gained = list(self.gained.iter().map(|land| land.name(scenario)), "and");
        let lost = self.lost.iter().map(|&(land, status)| {
            let fate = match (status, owner(status)) {
                (_, Some(power)) => prose![" to ", scenario.mention(power)],
                (Status::Ceded(leader), _) => prose![" to ", &scenario[leader].name],
                (Status::Removed, _) => prose![" (out of the game)"],
                _ => prose![" (independent again)"],
            };
            (Span::Bad(land.name(scenario)), fate)
        });
        let lost = by_fate(lost)
            .into_iter()
            .map(|(lands, fate)| prose![Prose::list(lands, "and"), fate]);
        let clauses = [
            (!self.gained.is_empty()).then(|| prose!["gained ", Span::Good(gained)]),
            (!self.lost.is_empty()).then(|| prose!["lost ", Prose::list(lost, "and")]),
        ];
        let clauses = Prose::list(clauses.into_iter().flatten(), "but");
        (
            Tone::Headline,
            prose![scenario.subject(self.power), " has ", clauses, "."],
        )
    }
}
