//! Who is a friend, who is a danger, and what a change in the cards is worth, in points.

use crate::games::hre::scoring::{self, Feat};
use crate::games::hre::{
    Card, Cards, Income, PerPower, Place, Power, Powers, Realm, Situation, Status,
};

/// What a point of any enemy's is worth against one of its own, and the lead at which a
/// rival's point is worth one more.
const DISLIKE: f64 = 0.2;
const ALARMING_LEAD: f64 = 15.0;
const MOST_ENMITY: f64 = 2.0;

/// One power's judgement of one position.
pub struct Bot<'a> {
    pub now: Situation<'a>,
    pub me: Power,
    pub scores: PerPower<f64>,
}

impl<'a> Bot<'a> {
    pub fn new(now: Situation<'a>, me: Power) -> Self {
        Self {
            now,
            me,
            scores: Power::each(|power| scoring::score(now, power).into()),
        }
    }

    pub(super) fn is_fellow(&self, power: Power) -> bool {
        self.now.scenario.seating.fellows(self.me).contains(power)
    }

    /// 7.2: the score of a power's player.
    fn mean_score(&self, power: Power) -> f64 {
        let fellows = self.now.scenario.seating.fellows(power);
        fellows.iter().map(|it| self.scores[it]).sum::<f64>() / fellows.len() as f64
    }

    /// How far a power's player is ahead of the best of the others.
    pub(super) fn lead(&self, power: Power) -> f64 {
        let others = Power::EVERY - self.now.scenario.seating.fellows(power);
        self.mean_score(power)
            - others
                .iter()
                .map(|it| self.mean_score(it))
                .fold(f64::MIN, f64::max)
    }

    /// What it would give of its own score to take a point from another power.
    pub(super) fn enmity(&self, rival: Power) -> f64 {
        if self.is_fellow(rival) {
            return -1.0;
        }
        let mean = self.scores.values().sum::<f64>() / Power::ALL.len() as f64;
        let alarm = ((self.mean_score(rival) - mean) / ALARMING_LEAD).clamp(0.0, MOST_ENMITY);
        alarm
            + if self.now.realm.allied(rival, self.me) {
                0.0
            } else {
                DISLIKE
            }
    }

    /// How much it prefers another position's scores.
    pub(super) fn prefers(&self, after: &Realm, concerned: impl IntoIterator<Item = Power>) -> f64 {
        let after = Situation::new(self.now.scenario, after);
        let change = |power| {
            (f64::from(scoring::score(after, power)) - self.scores[power]) * -self.enmity(power)
        };
        concerned.into_iter().map(change).sum()
    }

    /// How much it would like `power` to control these cards. `scratch` is a copy of the realm.
    pub(super) fn if_controlled(&self, scratch: &mut Realm, cards: Cards, power: Power) -> f64 {
        cards
            .iter()
            .for_each(|card| scratch.cards[card] = Status::Controlled(power));
        let holders = cards
            .iter()
            .filter_map(|card| self.now.realm.cards[card].holder());
        let concerned: Powers = holders.chain([power]).collect();
        let worth = self.prefers(scratch, concerned.iter());
        cards
            .iter()
            .for_each(|card| scratch.cards[card] = self.now.realm.cards[card]);
        worth
    }

    /// Roughly what a card scores for a power that holds it.
    pub(super) fn points(&self, card: Card, power: Power) -> f64 {
        let (now, info) = (self.now, &self.now.scenario[card]);
        let income = match info.income {
            Income::None => 1,
            Income::Quoted if info.home_of() != Some(power) => info.value / 2,
            _ => info.value,
        };
        let protestant = now.faiths(card).iter().any(|faith| faith.is_protestant());
        let bonuses = now.scenario.bonuses[power]
            .iter()
            .filter(|bonus| match bonus.feat {
                Feat::CatholicCard => !protestant,
                Feat::ProtestantCard => protestant,
                Feat::Elector => info.elector,
                _ => false,
            });
        f64::from(income) + f64::from(bonuses.map(|bonus| bonus.points).sum::<i32>())
    }

    /// The dynastic points for having units in a place.
    pub(super) fn station(&self, place: Place) -> f64 {
        let bonuses = self.now.scenario.bonuses[self.me].iter();
        let there =
            bonuses.filter(|bonus| bonus.places.contains(place) && bonus.feat != Feat::Road);
        there.map(|bonus| f64::from(bonus.points.abs())).sum()
    }
}

/// The option with the greatest worth, and that worth.
pub fn best<T>(options: impl IntoIterator<Item = (T, f64)>) -> Option<(T, f64)> {
    options
        .into_iter()
        .max_by(|(_, one), (_, other)| one.total_cmp(other))
}
