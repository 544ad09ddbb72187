//! The standing orders and plans that a careful player leaves while at the table (section 7).
//!
//! The bot imagines the questions to come, and writes down where its own answer would change.

use std::sync::Arc;

use super::march::Objective;
use super::{Bot, advice};
use crate::engine::Chance;
use crate::games::westphalia::military::Side;
use crate::games::westphalia::standing::{Leg, Plan, Policy, Scope};
use crate::games::westphalia::{Army, Europe, Power, Step, Track, View};

/// The lower of two dice is usually about this.
const USUAL_ITALY: u32 = 2;

/// The answer that the seat owes, with what it leaves for later.
pub fn advice_with_foresight(view: &View, chance: &mut Chance) -> Option<String> {
    let (order, bot) = (advice(view, chance)?, Bot::new(view, view.me?));
    let (now, mut lines) = (bot.now, Vec::new());
    let policies = match now.step {
        Step::Opening => bot.for_diplomacy(now.round),
        Step::Unrest { .. } => bot.for_unrest(),
        // It is still bargaining, and will be back.
        Step::Closing if !order.starts_with("ready") => Vec::new(),
        Step::Closing | Step::March { .. } if now.has_military_phase() => {
            lines.extend(bot.plans());
            [bot.for_war(), bot.for_diplomacy(now.round + 1)].concat()
        }
        step if step.is_military() => {
            lines.extend(bot.plans());
            Vec::new()
        }
        _ => Vec::new(),
    };
    lines.extend(
        policies
            .iter()
            .map(|it| format!("standing {}", it.text(now.scenario))),
    );
    // The plan of an army that is on the march is its answer.
    if !matches!(now.step, Step::March { .. }) {
        lines.push(order);
    }
    Some(lines.join("\n"))
}

impl Bot<'_> {
    /// What the bot would make of another position.
    fn imagine<T>(&self, europe: Europe, judge: impl FnOnce(&Bot) -> T) -> T {
        let view = View {
            europe: Arc::new(europe),
            ..self.view.clone()
        };
        judge(&Bot::new(&view, self.me))
    }

    /// The number of unrest cards is left open, since Sweden and France must agree on it.
    fn for_diplomacy(&self, round: u32) -> Vec<Policy> {
        let then = |step| Europe {
            round,
            step,
            french_armies: None,
            ..self.now.europe.clone()
        };
        let mut policies = Vec::from_iter((round > self.now.round).then_some(Policy::Ready));
        match self.me {
            Power::Dutch => policies.push(Policy::Ships {
                fleet: self.now.scenario.figures.pieces.fleet,
                keep: self.imagine(then(Step::Ships), |bot| bot.ashore()),
            }),
            Power::Spain | Power::France => {
                let keep = (0..=self.now.muster_limit(self.me)).find(|keep| {
                    let mut europe = then(Step::Italy {
                        amount: USUAL_ITALY,
                    });
                    europe.units[self.me] = keep + USUAL_ITALY;
                    self.imagine(europe, |bot| bot.sends_units(USUAL_ITALY))
                });
                policies.push(Policy::Italy { keep });
            }
            Power::Austria => policies.extend(self.for_unrest()),
            Power::Bavaria | Power::Sweden => {}
        }
        policies
    }

    fn for_unrest(&self) -> Vec<Policy> {
        let policy = |track| {
            let cards = self
                .now
                .scenario
                .unrest
                .iter()
                .filter(|it| it.track == track);
            let worth = cards.filter(|&&card| match self.me {
                Power::Austria => self.suppresses(card),
                _ => self.agitates(card),
            });
            let most = worth.map(|card| card.debt).max().unwrap_or(0);
            Policy::Pay { track, most }
        };
        Track::ALL.map(policy).into()
    }

    /// Whether to fight is left open, since it turns on where the attack falls.
    fn for_war(&self) -> Vec<Policy> {
        let army = Army::all_of(self.me).max_by_key(|&army| self.now.size(army));
        let mut policies = vec![
            Policy::Retreat(Vec::new()),
            Policy::Spoils { keep: Some(1) },
        ];
        if let Some(army) = army
            && let Some(foe) = self.chief_foe(army)
        {
            policies.push(self.when_to_intercept(army, foe));
        }
        if self.me == Power::France && self.now.france_is_to_choose() {
            policies.push(Policy::First(self.first_army().theatre()));
        }
        policies
    }

    fn chief_foe(&self, army: Army) -> Option<Army> {
        let foes = Army::ALL.into_iter().filter(|foe| {
            foe.theatre() == army.theatre() && self.now.hostile(self.me, foe.power())
        });
        foes.max_by_key(|&foe| self.now.size(foe))
    }

    /// The lowest chance that `judge` accepts, against a `foe` of each size.
    fn least_chance(&self, foe: Army, judge: impl Fn(&Bot) -> Option<u32>) -> Option<u32> {
        let sizes = 1..=self.now.scenario.figures.pieces.army;
        let accepted = sizes.filter_map(|size| {
            let mut europe = self.now.mustered();
            europe.step = Step::March { army: foe };
            resize(&mut europe, foe, size);
            self.imagine(europe, &judge)
        });
        accepted.min()
    }

    fn when_to_intercept(&self, army: Army, foe: Army) -> Policy {
        let least = |own: bool| {
            self.least_chance(foe, |bot| {
                let areas = bot.now.scenario.theatre(army.theatre()).iter();
                let mut targets = areas.flat_map(|area| {
                    bot.now
                        .victims(foe, area)
                        .iter()
                        .map(move |victim| (area, victim))
                });
                let (area, victim) = targets.find(|&(_, victim)| own == (victim == self.me))?;
                let mut europe = bot.now.europe.clone();
                europe.at[foe] = Some(area);
                let goes = bot.imagine(europe, |bot| bot.intercepts(foe, victim));
                goes.then(|| bot.now.odds(army, foe).percent(Side::Attacker))
            })
        };
        Policy::Intercept(match (least(true), least(false)) {
            (own, Some(allied)) => {
                Some((own.map_or(allied, |own| own.midpoint(allied)), Scope::Camp))
            }
            (own, None) => own.map(|chance| (chance, Scope::Own)),
        })
    }

    /// A fresh plan for each army that is yet to march, and can tell what it will find.
    fn plans(&self) -> Vec<String> {
        let armies = Army::all_of(self.me).filter(|&army| self.now.is_to_march(army));
        let armies = armies.filter(|&army| self.can_foresee(army));
        let lines = armies.flat_map(|army| {
            let (theatre, plan) = (army.theatre().id(), self.plan(army).text(self.now.scenario));
            [
                format!("plan {theatre} clear"),
                format!("plan {theatre} {plan}"),
            ]
        });
        lines.collect()
    }

    /// Whether no hostile army of the theatre will march before this one, or is at grips with it.
    fn can_foresee(&self, army: Army) -> bool {
        let now = self.now;
        !Army::ALL.into_iter().any(|foe| {
            let earlier = now.is_to_march(foe) && now.place(foe.power()) < now.place(self.me);
            let at_grips = now.at[foe].is_some() && now.at[foe] == now.at[army];
            foe.theatre() == army.theatre()
                && now.hostile(self.me, foe.power())
                && (earlier || at_grips)
        })
    }

    /// One objective after another, as if nobody intercepted.
    fn plan(&self, army: Army) -> Plan {
        let mut europe = self.now.mustered();
        europe.step = Step::March { army };
        let mut legs = Vec::new();
        while legs.len() + 2 < Plan::MAX_LEGS
            && let Some((route, objective)) =
                self.imagine(europe.clone(), |bot| bot.best_objective(army))
        {
            let Objective::Claim(area, victim) = objective else {
                legs.push(Leg::Attack(route));
                return Plan::from(legs);
            };
            legs.extend((!route.is_empty()).then_some(Leg::Move(route)));
            legs.push(Leg::Claim(victim, area));
            europe.at[army] = Some(area);
            self.take(&mut europe, army, area, victim);
        }
        legs.push(Leg::Halt);
        Plan::from(legs)
    }
}

fn resize(europe: &mut Europe, army: Army, size: u32) {
    europe.units[army.power()] = match &mut europe.french_armies {
        Some(sizes) if army.power() == Power::France => {
            sizes[army.theatre() as usize] = size;
            sizes.iter().sum()
        }
        _ => size,
    };
}
