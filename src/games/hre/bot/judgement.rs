//! Who is a danger, and what a change in the cards is worth, in points.

use std::cell::OnceCell;

use super::threats::Threats;
use crate::games::hre::scoring::{self, Feat};
use crate::games::hre::{
    Card, Cards, Income, PerPower, Place, Power, Powers, Realm, Scenario, Situation, Status,
    finances,
};

/// What its crowns are worth, against buying a small state from a rival at the asking price.
const THRIFT: f64 = 0.8;
/// It counts on a card's income for at most so many turns.
const TENURE: f64 = 3.5;
/// What it would give to take a point from every rival at once.
const RIVALRY: f64 = 1.3;
/// A power is likely to turn its crowns, and so many turns' income, into points.
const OUTLOOK: f64 = 4.0;

/// The share of the points that a power has earned which it may well lose in that time.
const UNSETTLED: f64 = 0.5;
/// A rival who leads another by this much is almost three times the danger. An early lead means less.
const TELLING_LEAD: f64 = 4.0;
const TELLING_LEAD_A_TURN: f64 = 0.6;
/// Within this many points of the winning total, a rival could end the game at once.
const NEAR_VICTORY: f64 = 12.0;

/// One power's judgement of one position.
pub struct Bot<'a> {
    pub now: Situation<'a>,
    pub me: Power,
    scores: PerPower<f64>,
    /// The scores that the powers seem to be heading for.
    prospects: PerPower<f64>,
    enmities: PerPower<f64>,
    threats: OnceCell<Threats>,
}

impl<'a> Bot<'a> {
    pub fn new(now: Situation<'a>, me: Power) -> Self {
        let scores = Power::each(|power| f64::from(scoring::score(now, power)));
        let turns =
            f64::from(now.scenario.calendar.turns.saturating_sub(now.realm.turn)).min(OUTLOOK);
        let means = |power| {
            f64::from(now.realm.crowns[power])
                + turns * f64::from(finances::expected_income(now, power))
        };
        let at_risk = |power| UNSETTLED * turns / OUTLOOK * (scores[power] - handicap(now, power));
        let prospects =
            scores.map(|power, score| score - at_risk(power) + crown(now.scenario) * means(power));
        Self::judging(now, me, scores, prospects)
    }

    /// How another power sees the same position.
    pub(super) fn as_power(&self, other: Power) -> Self {
        Self::judging(self.now, other, self.scores.clone(), self.prospects.clone())
    }

    fn judging(
        now: Situation<'a>,
        me: Power,
        scores: PerPower<f64>,
        prospects: PerPower<f64>,
    ) -> Self {
        let (enmities, threats) = (PerPower::default(), OnceCell::new());
        let mut bot = Self {
            now,
            me,
            scores,
            prospects,
            enmities,
            threats,
        };
        bot.enmities = bot.weigh_rivals();
        bot
    }

    /// Its ill will goes to each rival by how likely that one is to win.
    fn weigh_rivals(&self) -> PerPower<f64> {
        let seating = &self.now.scenario.seating;
        let telling = TELLING_LEAD + TELLING_LEAD_A_TURN * f64::from(self.turns_left());
        let danger = |rival| {
            ((self.prospect(rival) - self.prospect(self.me)) / telling).exp()
                / seating.fellows(rival).len() as f64
        };
        let rivals = Power::EVERY - seating.fellows(self.me);
        let all: f64 = rivals.iter().map(danger).sum();
        let mark = f64::from(self.now.scenario.scoring.sudden_victory) - NEAR_VICTORY;
        Power::each(|power| match rivals.contains(power) {
            false => -1.0,
            true => {
                let alarm = 1.0 + f64::from(self.scores[power] >= mark && self.lead(power) > 0.0);
                RIVALRY * alarm * seating.fellows(self.me).len() as f64 * danger(power) / all
            }
        })
    }

    /// After this one.
    pub(super) fn turns_left(&self) -> u32 {
        self.now
            .scenario
            .calendar
            .turns
            .saturating_sub(self.now.realm.turn)
    }

    pub(super) fn threats(&self) -> &Threats {
        self.threats.get_or_init(|| Threats::to(self.now, self.me))
    }

    pub(super) fn is_fellow(&self, power: Power) -> bool {
        self.now.scenario.seating.fellows(self.me).contains(power)
    }

    /// 7.2: a player's is the mean of its powers'.
    fn prospect(&self, power: Power) -> f64 {
        let fellows = self.now.scenario.seating.fellows(power);
        fellows.iter().map(|it| self.prospects[it]).sum::<f64>() / fellows.len() as f64
    }

    /// How far a power's player is ahead of the best of the others.
    pub(super) fn lead(&self, power: Power) -> f64 {
        let others = Power::EVERY - self.now.scenario.seating.fellows(power);
        self.prospect(power)
            - others
                .iter()
                .map(|it| self.prospect(it))
                .fold(f64::MIN, f64::max)
    }

    /// What it would give of its own score to take a point from a power. It is -1 for its own.
    pub(super) fn enmity(&self, power: Power) -> f64 {
        self.enmities[power]
    }

    /// What a crown is worth to it, in points.
    pub(super) fn crown(&self) -> f64 {
        crown(self.now.scenario)
    }

    /// The points that a crown a turn is worth, from next turn on.
    fn annuity(&self) -> f64 {
        self.crown() * f64::from(self.turns_left()).min(TENURE)
    }

    /// How much it prefers another position's scores and incomes.
    pub(super) fn prefers(&self, after: &Realm, concerned: impl IntoIterator<Item = Power>) -> f64 {
        let after = Situation::new(self.now.scenario, after);
        let change = |power| {
            let income = |now| f64::from(finances::expected_income(now, power));
            let points = f64::from(scoring::score(after, power)) - self.scores[power];
            (points + self.annuity() * (income(after) - income(self.now))) * -self.enmity(power)
        };
        concerned.into_iter().map(change).sum()
    }

    /// How much it would like `power` to win these cards. `scratch` is a copy of the realm.
    pub(super) fn if_won(&self, scratch: &mut Realm, cards: Cards, power: Power) -> f64 {
        let won = cards - self.now.realm.held_by(power);
        let status = match self.turns_left() {
            0 => Status::Influenced(power),
            _ => Status::Controlled(power),
        };
        won.iter().for_each(|card| scratch.cards[card] = status);
        let holders = won
            .iter()
            .filter_map(|card| self.now.realm.cards[card].holder());
        let concerned: Powers = holders.chain([power]).collect();
        let worth = self.prefers(scratch, concerned.iter());
        won.iter()
            .for_each(|card| scratch.cards[card] = self.now.realm.cards[card]);
        worth
    }

    /// Roughly what a card is worth to a power that controls it, in score and income.
    pub(super) fn worth(&self, card: Card, power: Power) -> f64 {
        let (now, info) = (self.now, &self.now.scenario[card]);
        let income = match info.income {
            Income::None => 1.0,
            Income::Quoted if !info.is_printed_for(power) => f64::from(info.value) / 2.0,
            _ => f64::from(info.value),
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
        let points = now.scenario.card_points;
        income * (f64::from(points.income) + self.annuity())
            + f64::from(points.controlled)
            + f64::from(bonuses.map(|bonus| bonus.points).sum::<i32>())
    }

    /// The dynastic points for having units in a place, where it would have none without them.
    pub(super) fn station(&self, place: Place) -> f64 {
        let (now, scenario) = (self.now, self.now.scenario);
        let borders_home = || {
            let is_home = |place: Place| {
                scenario[place]
                    .card
                    .is_some_and(|card| scenario[card].home_of() == Some(self.me))
            };
            !is_home(place) && scenario[place].adjacent.iter().any(is_home)
        };
        let earned = scenario.bonuses[self.me]
            .iter()
            .filter(|bonus| match bonus.feat {
                Feat::Occupied | Feat::Patrolled => bonus.places.contains(place),
                Feat::Mastered | Feat::NotMastered => {
                    bonus.places.contains(place) && now.master(place) != Some(self.me)
                }
                Feat::NeighbourOccupied => borders_home(),
                _ => false,
            });
        earned.map(|bonus| f64::from(bonus.points.abs())).sum()
    }
}

fn handicap(now: Situation, power: Power) -> f64 {
    let always = now.scenario.bonuses[power]
        .iter()
        .filter(|bonus| bonus.feat == Feat::Always);
    always.map(|bonus| f64::from(bonus.points)).sum()
}

/// What a crown is worth in points, by what a small state scores and costs.
fn crown(scenario: &Scenario) -> f64 {
    let points = (scenario.card_points.income + scenario.card_points.controlled).max(1);
    THRIFT * f64::from(points)
        / f64::from(scenario.bidding.controlled_factor + scenario.finances.to_control)
}

/// The option with the greatest worth, and that worth.
pub fn best<T>(options: impl IntoIterator<Item = (T, f64)>) -> Option<(T, f64)> {
    options
        .into_iter()
        .max_by(|(_, one), (_, other)| one.total_cmp(other))
}
