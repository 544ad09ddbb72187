//! A plan for one army's activation.

use strum::{EnumIter, IntoStaticStr};

use super::error::{RULE, StandingError};
use super::policy::ids;
use crate::engine::{Lexicon, Refusal, Words, standing};
use crate::games::westphalia::{
    Area, Areas, Army, Europe, Power, ROUNDS, Scenario, Situation, Step, Theatre, military, order,
};

pub type Plan = standing::Plan<Leg>;

impl standing::Leg for Leg {
    fn is_halt(&self) -> bool {
        *self == Self::Halt
    }
}

/// One line of a plan.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Leg {
    Move(Vec<Area>),
    /// A move that is meant to meet an army at its end.
    Attack(Vec<Area>),
    Claim(Power, Area),
    Halt,
}

#[derive(Clone, Copy, PartialEq, EnumIter, IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
enum Verb {
    Move,
    Attack,
    Claim,
    Halt,
}

impl Plan {
    pub fn key(army: Army) -> &'static str {
        match army.theatre() {
            Theatre::Empire => "plan-empire",
            Theatre::Netherlands => "plan-netherlands",
        }
    }

    pub fn text(&self, scenario: &Scenario) -> String {
        let legs: Vec<_> = self.0.iter().map(|leg| leg.text(scenario)).collect();
        legs.join("; ")
    }

    /// Reads what [`Plan::text`] wrote.
    pub fn read(text: &str, scenario: &Scenario) -> Option<Self> {
        let leg = |text| Leg::parse(&mut Words::new(text).ok()?, scenario, None).ok();
        text.split(';').map(leg).collect::<Option<_>>().map(Self)
    }

    /// Where the army will stand when the plan has run.
    pub fn end(&self, now: Situation, army: Army) -> Area {
        let last = self.0.iter().rev().find_map(|leg| match leg {
            Leg::Move(route) | Leg::Attack(route) => route.last().copied(),
            Leg::Claim(_, area) => Some(*area),
            Leg::Halt => None,
        });
        last.unwrap_or(now.station(army))
    }

    /// Refuses only what could never be legal. Armies, claims and promises may yet change.
    pub fn add(&mut self, now: Situation, army: Army, leg: Leg) -> Result<(), Refusal> {
        self.check_unfinished()?;
        self.check_room().map_err(|refusal| refusal.rule(RULE))?;
        let here = self.end(now, army);
        let error = match &leg {
            Leg::Move(route) | Leg::Attack(route) => {
                let mut steps = [here].into_iter().chain(route.iter().copied()).zip(route);
                steps.find_map(|(from, &to)| impassable(now, army, from, to))
            }
            Leg::Claim(victim, area) => unclaimable(now.scenario, army, here, *victim, *area),
            Leg::Halt => None,
        };
        if let Some(error) = error {
            return Err(error.refusal(now.scenario));
        }
        self.0.push(leg);
        Ok(())
    }
}

fn impassable(now: Situation, army: Army, from: Area, to: Area) -> Option<StandingError> {
    if !ground(now, army).contains(to) {
        return Some(StandingError::CanNeverEnter(army, to));
    }
    (!now.scenario[from].adjacent.contains(to)).then_some(StandingError::NotAdjacent { from, to })
}

fn unclaimable(
    scenario: &Scenario,
    army: Army,
    here: Area,
    victim: Power,
    area: Area,
) -> Option<StandingError> {
    if area != here {
        Some(StandingError::ClaimsElsewhere(here))
    } else if scenario[here].territories == 0 {
        Some(StandingError::NoTerritory(here))
    } else if victim.camp() == army.power().camp() || !army.theatre().admits(victim) {
        Some(StandingError::CanNeverClaim(army, victim))
    } else {
        None
    }
}

impl Leg {
    /// A claim that names no area is made `here`.
    pub fn parse(
        words: &mut Words,
        scenario: &Scenario,
        here: Option<Area>,
    ) -> Result<Self, Refusal> {
        let names = &scenario.names;
        let verbs = Lexicon::of_variants("a step of a plan");
        Ok(match words.name(&verbs)? {
            Verb::Move => Self::Move(order::route(words, names)?),
            Verb::Attack => Self::Attack(order::route(words, names)?),
            Verb::Claim => {
                let victim = words.name(&names.powers)?;
                match (words.skip("in"), here) {
                    (false, Some(here)) => Self::Claim(victim, here),
                    _ => Self::Claim(victim, words.name(&names.areas)?),
                }
            }
            Verb::Halt => Self::Halt,
        })
    }

    fn text(&self, scenario: &Scenario) -> String {
        match self {
            Self::Attack(route) => format!("attack {}", ids(route, scenario)),
            Self::Claim(_, area) => format!("{} in {}", self.order(scenario), scenario[*area].id),
            Self::Move(_) | Self::Halt => self.order(scenario),
        }
    }

    /// The order that carries it out.
    pub fn order(&self, scenario: &Scenario) -> String {
        match self {
            Self::Move(route) | Self::Attack(route) => format!("move {}", ids(route, scenario)),
            Self::Claim(victim, _) => format!("claim {}", victim.id()),
            Self::Halt => "halt".to_owned(),
        }
    }

    /// What has changed since the leg was written, so that it would do what was not meant.
    pub fn refusal(&self, now: Situation, army: Army) -> Option<Refusal> {
        let error = match self {
            Self::Move(route) => {
                let area = *route
                    .last()
                    .filter(|&&it| military::barrier(now, army, it).is_none())?;
                StandingError::UnplannedAttack(military::defender(now, army, area)?, area)
            }
            Self::Claim(_, area) if *area != now.station(army) => StandingError::NoLongerIn(*area),
            _ => return None,
        };
        Some(error.refusal(now.scenario))
    }
}

pub fn has_military_phase(europe: &Europe) -> bool {
    europe.round < ROUNDS && europe.step != Step::Over
}

/// Whether the army may still move in this round.
pub fn is_to_march(now: Situation, army: Army) -> bool {
    let power = army.power();
    match now.europe.step {
        step if !step.is_military() => has_military_phase(now.europe),
        _ if now.europe.at[army].is_none() => false,
        Step::Activate if power == Power::France => true,
        Step::March { army: active } | Step::Intercept { army: active, .. } if active == army => {
            true
        }
        _ => {
            now.europe.next_army == Some(army) || now.europe.place(power) >= now.europe.turns_begun
        }
    }
}

/// Whether France has still to say which army starts in this round.
pub fn france_is_to_choose(now: Situation) -> bool {
    Army::all_of(Power::France).all(|army| is_to_march(now, army))
        && now.europe.step.active().map(Army::power) != Some(Power::France)
}

/// 4.2: the areas that an army could ever enter.
pub(super) fn ground(now: Situation, army: Army) -> Areas {
    now.scenario.theatre(army.theatre()) - now.homes(army.power().camp().other())
}
