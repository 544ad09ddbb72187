//! The questions of a diplomacy phase (section 2).

use super::horizon::Horizon;
use super::ledger::without_cards;
use super::{Bot, Forecast, best};
use crate::games::westphalia::{Europe, Goal, Power, Step, Theatre, UnrestCard};

/// The units that the Dutch keep ashore while there is still fighting to come.
const GARRISON: u32 = 4;
/// The loss that Sweden or France will bear to go along with the other.
const GOODWILL: f64 = 0.5;

impl Bot<'_> {
    /// 1.7: the card that it is likelier to meet.
    pub(super) fn goal(&self) -> Option<Goal> {
        let chance_with = |&goal: &Goal| {
            let mut knowledge = self.knowledge;
            knowledge.goal = Some(goal);
            let forecast = Forecast::new(self.now.scenario, self.now.europe, knowledge);
            (goal, forecast.chance_to_win(self.me))
        };
        let drawn = self.view.goals.as_ref()?.drawn.iter();
        Some(best(drawn.map(chance_with))?.0)
    }

    /// 2.4: a great fleet while more cards can be placed; otherwise only units it could not keep.
    pub(super) fn ships(&self) -> u32 {
        let (now, sizes) = (self.now, self.now.fleet_sizes());
        let spare = now.units[self.me].saturating_sub(self.ashore());
        (now.ships + spare).clamp(*sizes.start(), *sizes.end())
    }

    /// The units that do not become ships.
    pub(super) fn ashore(&self) -> u32 {
        let now = self.now;
        let wanted = now.commerce_left > 0 && without_cards(now).len() > now.hand_size as usize;
        match (wanted, Horizon::of(now.europe).at_war) {
            (true, true) => GARRISON,
            (true, false) => 0,
            (false, _) => now.muster_limit(self.me),
        }
    }

    /// 2.5
    pub(super) fn sends_units(&self, amount: u32) -> bool {
        let units = |europe: &mut Europe| {
            europe.units[self.me] = europe.units[self.me].saturating_sub(amount);
            europe.french_armies = None;
        };
        self.gain(units) > self.gain(|europe| europe.debt[self.me] += amount)
    }

    /// 2.8: one card if a card is worth its units, or what the other has `named` if that is cheap.
    pub(super) fn unrest(&self, named: Option<u32>) -> u32 {
        let cards = self.now.scenario.unrest.iter();
        let paying: f64 = cards.map(|&card| self.agitation(card).max(0.0)).sum();
        let units = self.gain(|europe| {
            for power in [Power::Sweden, Power::France] {
                let cost = self.now.scenario.figures.diplomacy.unrest_units;
                europe.units[power] = europe.units[power].saturating_sub(cost);
            }
        });
        let each = units + paying / self.now.scenario.unrest.len().max(1) as f64;
        let cards = match named {
            Some(named) if each * f64::from(named) > -GOODWILL => named,
            Some(_) => 0,
            None => u32::from(each > 0.0),
        };
        cards.min(self.now.most_unrest())
    }

    /// 2.8: whether to pay for raising the track.
    pub(super) fn agitates(&self, card: UnrestCard) -> bool {
        self.agitation(card) > 0.0
    }

    fn agitation(&self, card: UnrestCard) -> f64 {
        let figures = self.now.scenario.figures;
        let raised = self.now.track(card.track) + figures.diplomacy.unrest_step;
        self.paying(card, raised.min(figures.tracks.top))
    }

    /// 2.8: whether Austria pays for lowering it.
    pub(super) fn suppresses(&self, card: UnrestCard) -> bool {
        let step = self.now.scenario.figures.diplomacy.unrest_step;
        self.paying(card, self.now.track(card.track).saturating_sub(step)) > 0.0
    }

    fn paying(&self, card: UnrestCard, track: u32) -> f64 {
        self.gain(|europe| {
            europe.debt[self.me] += card.debt;
            *europe.track_mut(card.track) = track;
        })
    }

    /// 2.9: France names its armies unasked, and again whenever a deal has changed its units.
    pub(super) fn name_armies(&self) -> Option<String> {
        let now = self.now;
        let due = self.me == Power::France && now.step == Step::Closing;
        let empire = (due && Horizon::of(now.europe).at_war).then(|| self.army_of_the_empire())?;
        (empire != now.french_split()[Theatre::Empire as usize])
            .then(|| format!("armies {empire} {}", now.french_total() - empire))
    }

    /// The stronger army goes to the Netherlands until Spain has lost its majority there.
    fn army_of_the_empire(&self) -> u32 {
        let netherlands = self.now.scenario.theatre(Theatre::Netherlands);
        let held = |power| self.now.territories_in(power, netherlands);
        let sizes = self.now.french_empire_sizes();
        if held(Power::Spain) > held(Power::France) + held(Power::Dutch) {
            *sizes.start()
        } else {
            *sizes.end()
        }
    }
}
