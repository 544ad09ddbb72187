//! Each player's final score as a weighted sum of what its powers have, and the chances that follow.

use std::sync::LazyLock;

use super::means::Means;
use crate::engine::{Basis, Seat, Weights};
use crate::games::hre::{PerPower, Power, Powers, Situation, Step};

static WEIGHTS: LazyLock<Weights> =
    LazyLock::new(|| Weights::built_in(include_str!("../../../../data/hre/forecast.toml")));

/// Rivals have mostly answered a lead after so many turns.
const SETTLING: f64 = 0.6;
const CAMPAIGN: f64 = 15.0;
/// In turns: even the last move can change a score.
const LEAST_DOUBT: f64 = 0.3;
/// In points: a lead beyond this mostly draws attacks. The fit has the same figure.
const SAFE_LEAD: f64 = 6.0;

/// Why a score is expected to change.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause {
    /// How this power usually fares.
    Course,
    /// Cards that are won and lost, and rivals who turn on a leader.
    Holdings,
    Money,
    Forces,
}

#[derive(Clone, Debug)]
pub struct Estimate<'a> {
    now: Situation<'a>,
    means: PerPower<Means>,
}

impl<'a> Estimate<'a> {
    pub fn of(now: Situation<'a>) -> Self {
        Self {
            now,
            means: Power::each(|power| Means::of(now, power)),
        }
    }

    /// The same for a position that differs only in what the `changed` powers have.
    pub fn after(&self, after: Situation, changed: Powers) -> Self {
        let mut next = self.clone();
        for power in changed.iter() {
            next.means[power] = Means::of(after, power);
        }
        next
    }

    pub fn seats(&self) -> impl Iterator<Item = Seat> + use<> {
        (0..self.now.scenario.seating.players() as u8).map(Seat)
    }

    /// 7.2: a player's is the mean of its powers'.
    pub fn score(&self, seat: Seat) -> f64 {
        self.mean(seat, |power| self.means[power].score)
    }

    pub fn heading(&self, seat: Seat) -> f64 {
        self.score(seat) + WEIGHTS.sum(&self.heading_basis(seat))
    }

    /// The points that one cause adds to a heading.
    pub fn share(&self, seat: Seat, cause: Cause) -> f64 {
        let basis = self.heading_basis(seat);
        let terms = self.signals(seat).zip(WEIGHTS.terms(&basis));
        terms
            .filter(|((of, _), _)| *of == cause)
            .map(|(_, term)| term)
            .sum()
    }

    /// One for each seat. They add up to 1 until the game is over.
    pub fn chances(&self) -> Vec<f64> {
        if let Some(winners) = self.now.realm.results.winners {
            let winners = self.now.scenario.seating.seats(winners);
            return self
                .seats()
                .map(|seat| winners.contains(seat).into())
                .collect();
        }
        let powers = Vec::from_iter(self.chance_bases().iter().map(|basis| WEIGHTS.sum(basis)));
        let best = powers.iter().copied().fold(f64::MIN, f64::max);
        let odds = powers.iter().map(|power| (power - best).exp());
        let all: f64 = odds.clone().sum();
        odds.map(|it| it / all).collect()
    }

    /// The first signal is the score itself, from which the fit reads the outcome. Its weight is 0.
    pub fn heading_basis(&self, seat: Seat) -> Basis {
        Basis {
            row: format!("{} heading", self.kind()),
            signals: self.signals(seat).map(|(_, signal)| signal).collect(),
        }
    }

    /// One for each seat. A lead counts for more as the end nears, and between means, which swing less
    /// than scores. An army and an income count besides, since they take the last points of a close game.
    pub fn chance_bases(&self) -> Vec<Basis> {
        let headings = Vec::from_iter(self.seats().map(|seat| self.heading(seat)));
        let (players, doubt) = (headings.len() as f64, self.turns_left() + LEAST_DOUBT);
        let (field, powers_each) = (
            headings.iter().sum::<f64>() / players,
            Power::ALL.len() as f64 / players,
        );
        let scales =
            [1.0, doubt, doubt * doubt].map(|scale| [1.0 / scale, powers_each.ln() / scale]);
        let scaled = |points: f64| {
            scales
                .as_flattened()
                .iter()
                .map(move |scale| points * scale)
        };
        let basis = |(seat, heading): (Seat, &f64)| {
            let force = [
                self.mean(seat, |it| self.means[it].strength),
                self.mean(seat, |it| self.means[it].income),
            ];
            let safe_lead = SAFE_LEAD * ((heading - field) / SAFE_LEAD).tanh();
            let signals = scaled(*heading)
                .chain(force.map(|it| it * self.soon()))
                .chain(scaled(safe_lead));
            Basis {
                row: format!("{} chance", self.kind()),
                signals: signals.collect(),
            }
        };
        self.seats().zip(&headings).map(basis).collect()
    }

    fn signals(&self, seat: Seat) -> impl Iterator<Item = (Cause, f64)> + use<> {
        let (realm, turns) = (self.now.realm, self.turns_left());
        let (soon, long) = (self.soon(), turns / CAMPAIGN);
        let has_next_turn = realm.turn < self.now.scenario.calendar.turns && turns > 0.0;
        let upgrades = f64::from(has_next_turn || realm.step == Step::Finances);
        let bids = f64::from(has_next_turn || matches!(realm.step, Step::Finances | Step::Bidding));
        let of = |figure: fn(&Means) -> f64| self.mean(seat, |power| figure(&self.means[power]));
        let field = self.means.values().map(|it| it.score).sum::<f64>() / Power::ALL.len() as f64;

        let shares =
            Power::ALL.map(|power| (Cause::Course, self.mean(seat, |it| f64::from(it == power))));
        let lasting = [
            (Cause::Course, of(|it| it.handicap)),
            (Cause::Holdings, of(|it| it.score - it.handicap)),
            (Cause::Holdings, self.score(seat) - field),
            (Cause::Money, of(|it| it.income)),
        ];
        let over_time = shares
            .into_iter()
            .chain(lasting)
            .flat_map(move |(cause, figure)| [(cause, figure * soon), (cause, figure * long)]);
        let at_once = [
            (Cause::Course, self.score(seat)),
            (Cause::Holdings, of(|it| it.influenced) * upgrades),
            (Cause::Money, of(|it| it.crowns) * bids),
            (Cause::Forces, of(|it| it.strength) * soon),
        ];
        at_once.into_iter().chain(over_time)
    }

    /// From 0 at the end, to nearly 1 when a turn or more is left.
    fn soon(&self) -> f64 {
        1.0 - (-self.turns_left() / SETTLING).exp()
    }

    fn mean(&self, seat: Seat, figure: impl Fn(Power) -> f64) -> f64 {
        let powers = self.now.scenario.seating.powers(seat);
        powers.iter().map(|&power| figure(power)).sum::<f64>() / powers.len() as f64
    }

    /// With about the share of this turn's changes that is still to come.
    fn turns_left(&self) -> f64 {
        let realm = self.now.realm;
        let is_scored = realm
            .results
            .scores
            .last()
            .is_some_and(|(turn, _)| *turn == realm.turn);
        let rest = match realm.step {
            Step::Over => return 0.0,
            _ if is_scored => 0.0,
            Step::Finances => 1.0,
            Step::Bidding => 0.8,
            Step::Alliances => 0.4,
            Step::Movement => 0.3,
        };
        f64::from(self.now.scenario.calendar.turns.saturating_sub(realm.turn)) + rest
    }

    /// A host's own scenario goes by the shipped one that it is most like.
    fn kind(&self) -> &'static str {
        match self.now.scenario {
            scenario if scenario.card_points.income > 0 => "standard",
            scenario if scenario.calendar.first_turn > 1 => "swedish",
            _ => "balanced",
        }
    }
}
