//! One step of a plan: an order of section 6, and what its writer meant by it.

use super::error::StandingError;
use super::rehearsal;
use crate::engine::{Refusal, Words, count, list};
use crate::games::hre::war::{self, Head, Order};
use crate::games::hre::{Place, Power, Scenario, Situation};

/// `[ask | try] [engage] [in PROVINCE] ORDER`
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Leg {
    pub order: Order,
    /// It is left out if it cannot be done, and the plan goes on.
    pub optional: bool,
    /// A march or a landing may end in a battle.
    pub engages: bool,
    /// Where the army is meant to stand. One that was beaten back must not storm another city.
    pub place: Option<Place>,
}

impl From<Order> for Leg {
    fn from(order: Order) -> Self {
        Self {
            order,
            optional: false,
            engages: false,
            place: None,
        }
    }
}

impl Leg {
    pub fn parse(mut words: Words, scenario: &Scenario) -> Result<Self, Refusal> {
        words.skip("ask");
        let (optional, engages) = (words.skip("try"), words.skip("engage"));
        let place = words
            .skip("in")
            .then(|| words.name(&scenario.names.provinces))
            .transpose()?;
        let verb = words.name(&scenario.names.verbs)?;
        let order = war::VERBS
            .contains(&verb)
            .then(|| war::parse(verb, &mut words, scenario));
        match order.transpose()? {
            None | Some(Order::Fight | Order::FightBy(_) | Order::Withdraw | Order::Retreat(_)) => {
                Err(StandingError::NotAStep(verb).refusal(scenario))
            }
            Some(order) => Ok(Self {
                order,
                optional,
                engages,
                place,
            }),
        }
    }

    /// What [`Leg::parse`] reads.
    pub fn text(&self, scenario: &Scenario) -> String {
        let place = self
            .place
            .map(|place| format!("in {} ", scenario[place].id));
        let marks = [when(self.optional, "try "), when(self.engages, "engage ")].concat();
        marks + &place.unwrap_or_default() + &self.order.text(scenario)
    }

    pub fn words(&self, now: Situation) -> String {
        let scenario = now.scenario;
        let place = self
            .place
            .map(|place| format!(" in {}", scenario[place].name));
        [
            &self.order.words(scenario),
            &place.unwrap_or_default(),
            when(self.engages, ", and attack any army there"),
            when(self.optional, ", if that can be done"),
            ".",
        ]
        .concat()
    }

    /// Why it must not be given now: it is illegal, or would do what was not meant.
    pub fn refusal(&self, now: Situation, power: Power) -> Option<Refusal> {
        let checked = match rehearsal::check_order(now, power, &self.order) {
            Ok(checked) => checked?,
            Err(error) => return Some(error.refusal(now.scenario)),
        };
        let error = match (self.place, checked.meets) {
            (Some(place), _) if place != checked.army.place => StandingError::NotIn(place),
            (_, Some(enemy)) if !self.engages => StandingError::UnplannedAttack(enemy, checked.end),
            _ => return None,
        };
        Some(error.refusal(now.scenario))
    }
}

fn when(condition: bool, text: &str) -> &str {
    if condition { text } else { "" }
}

impl Order {
    /// As a player would say it, without a full stop.
    pub fn words(&self, scenario: &Scenario) -> String {
        let who = |head: Option<Head>| {
            head.map_or(String::new(), |it| format!(" with {}", it.title(scenario)))
        };
        let way =
            |route: &[Place]| list(route.iter().map(|&place| &scenario[place].name), "and then");
        match self {
            Self::March(march) => format!(
                "March {}{} to {}{}",
                march.head.title(scenario),
                march
                    .with
                    .map_or(String::new(), |troops| format!(" with {troops}")),
                way(&march.route),
                when(march.forced, ", by forced march"),
            ),
            Self::Sail(voyage) => format!(
                "Sail {} from {} to {}{}{}{}",
                count(voyage.fleets, "fleet"),
                scenario[voyage.from].name,
                way(&voyage.route),
                who((!voyage.leaders.is_empty()).then_some(Head::Leaders(voyage.leaders))),
                when(
                    !voyage.troops.is_empty(),
                    &format!(", carrying {}", voyage.troops)
                ),
                when(voyage.attack, ", attacking any fleets"),
            ),
            Self::Attack(head) => format!("Attack{}", who(*head)),
            Self::Storm(head, _) => format!("Storm the city{}", who(*head)),
            Self::Siege(head, _) => format!("Besiege the city{}", who(*head)),
            Self::Mask(_, troops) => format!("Mask the city with {troops}"),
            Self::Loot(head) => format!("Loot{}", who(*head)),
            Self::Halt => "Halt".to_owned(),
            Self::Fight => "Fight".to_owned(),
            Self::FightBy(plan) => format!("Fight {}", plan.words()),
            Self::Withdraw => "Withdraw".to_owned(),
            Self::Retreat(war::Refuge::City) => "Retreat into the city".to_owned(),
            Self::Retreat(war::Refuge::Province(place)) => {
                format!("Retreat to {}", scenario[*place].name)
            }
        }
    }

    /// What [`war::parse`] reads.
    pub fn text(&self, scenario: &Scenario) -> String {
        let who = |head: &Option<Head>| {
            head.map_or(String::new(), |it| {
                format!(" {}", war::head_text(scenario, it))
            })
        };
        let at = |city: &Option<String>| {
            city.as_ref()
                .map_or(String::new(), |city| format!(" at {city}"))
        };
        match self {
            Self::March(march) => format!(
                "march {}{} to {}{}",
                war::head_text(scenario, march.head),
                march
                    .with
                    .map_or(String::new(), |troops| match troops.is_empty() {
                        true => " with 0 infantry".to_owned(),
                        false => format!(" with {}", troops.text()),
                    }),
                war::route_text(scenario, &march.route),
                when(march.forced, " forced"),
            ),
            Self::Sail(voyage) => {
                let aboard = format!(
                    "{} {}",
                    war::head_text(scenario, Head::Leaders(voyage.leaders)),
                    voyage.troops.text()
                );
                format!(
                    "sail {} from {} to {}{}{}",
                    voyage.fleets,
                    scenario[voyage.from].id,
                    war::route_text(scenario, &voyage.route),
                    when(
                        !aboard.trim().is_empty(),
                        &format!(" with {}", aboard.trim())
                    ),
                    when(voyage.attack, " attack"),
                )
            }
            Self::Attack(head) => format!("attack{}", who(head)),
            Self::Storm(head, city) => format!("storm{}{}", who(head), at(city)),
            Self::Siege(head, city) => format!("siege{}{}", who(head), at(city)),
            Self::Mask(head, troops) if troops.is_empty() => {
                format!("mask{} 0 infantry", who(head))
            }
            Self::Mask(head, troops) => format!("mask{} {}", who(head), troops.text()),
            Self::Loot(head) => format!("loot{}", who(head)),
            Self::Halt => "halt".to_owned(),
            Self::Fight => "fight".to_owned(),
            Self::FightBy(plan) => plan.text(),
            Self::Withdraw => "withdraw".to_owned(),
            Self::Retreat(war::Refuge::City) => "retreat city".to_owned(),
            Self::Retreat(war::Refuge::Province(place)) => {
                format!("retreat {}", scenario[*place].id)
            }
        }
    }
}
