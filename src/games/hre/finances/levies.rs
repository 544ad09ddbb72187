//! Section 8: the units that come free, after the turn's purchases.

use std::cmp::Reverse;

use super::News;
use crate::games::hre::referee::Referee;
use crate::games::hre::{Arm, Card, Owner, Party, Place, Scenario, Situation, Status};

impl Situation<'_> {
    /// How many of a minor state's lost units would return free this turn.
    pub fn free_returns(self, card: Card) -> usize {
        let (landmarks, home) = (self.scenario.landmarks, self.scenario[card].provinces);
        if matches!(self.cards[card], Status::Conquered(_) | Status::Removed) {
            0
        } else if card == landmarks.united_provinces {
            let untaken = home.filter(|place| self.taken[place].is_none());
            untaken
                .len()
                .min(self.scenario.finances.dutch_returns as usize)
        } else if card == landmarks.poland {
            (home - self.occupied_against(Owner::Minor(card))).len()
        } else if [
            landmarks.brandenburg,
            landmarks.saxony_electorate,
            landmarks.swiss,
        ]
        .contains(&card)
        {
            usize::MAX
        } else {
            0
        }
    }
}

/// The dearest lost unit that has somewhere to stand, and where.
fn next_return(now: Situation, card: Card) -> Option<(Arm, Place)> {
    let state = Owner::Minor(card);
    let lost = Arm::ALL
        .into_iter()
        .filter(|&arm| now.spare(state, arm) > 0);
    let placed = lost.filter_map(|arm| {
        let places = now.buying_places(state, arm).iter();
        Some((
            arm,
            places.min_by_key(|&place| Some(place) != now.scenario.rallying_point(card))?,
        ))
    });
    placed.min_by_key(|&(arm, _)| Reverse(now.scenario.arms[arm].cost))
}

impl Scenario {
    /// Where a minor state's units return: the province of its own in which they began the game.
    pub(super) fn rallying_point(&self, card: Card) -> Option<Place> {
        let home = self[card].provinces;
        let opening = self.opening.units.iter();
        let began = opening
            .filter(|unit| unit.owner == Owner::Minor(card))
            .map(|unit| unit.place);
        began.chain(home.iter()).find(|&place| home.contains(place))
    }
}

impl Referee<'_, '_> {
    pub(super) fn raise_levies(&mut self) {
        for card in self
            .scenario
            .cards
            .select(|card| card.army.is_some())
            .iter()
        {
            for _ in 0..self.now().free_returns(card) {
                let Some((arm, place)) = next_return(self.now(), card) else {
                    break;
                };
                self.return_unit(card, arm, place);
            }
        }
        send_transylvanian_cavalry(self);
    }

    pub(super) fn return_unit(&mut self, card: Card, arm: Arm, place: Place) {
        self.raise(Owner::Minor(card), arm, false, place);
        self.announce(News::Returned { card, arm, place });
    }
}

fn send_transylvanian_cavalry(referee: &mut Referee) {
    let (now, card, arm) = (
        referee.now(),
        referee.scenario.landmarks.transylvania,
        Arm::LightCavalry,
    );
    let Some(power) = now.cards[card]
        .holder()
        .filter(|&power| now.belongs(power, Party::Rebels))
    else {
        return;
    };
    let in_play = now
        .units
        .iter()
        .filter(|unit| unit.mercenary && unit.arm == arm)
        .count();
    let available =
        in_play < referee.scenario.finances.transylvanian_cavalry as usize && now.pool(arm) > 0;
    let clear = referee.scenario[card].provinces - now.occupied_against(power.into());
    if let Some(place) = clear.iter().next().filter(|_| available) {
        referee.raise(power.into(), arm, true, place);
        referee.announce(News::Horsemen { power, place });
    }
}
