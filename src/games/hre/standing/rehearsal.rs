//! What an order of section 6 would come to if every die fell well. Plans are built on it.

use crate::games::hre::war::{self, Army, Effort, Fort, Ground, Order, Question, Stage, WarError};
use crate::games::hre::{Owner, Place, Power, Realm, Scenario, Situation, Step, Whereabouts};

/// A legal order.
pub struct CheckedOrder {
    pub army: Army,
    /// Where the army ends.
    pub end: Place,
    /// Whom a march or a landing runs into.
    pub meets: Option<Owner>,
    kind: Kind,
}

enum Kind {
    March { halves: u32 },
    Voyage { fleets: Vec<usize>, points: u32 },
    Battle,
    Assault(Fort),
    Mask(Vec<usize>),
    Loot,
}

/// Asks what the referee would ask. A halt or an answer to an attack gives `None`.
pub fn check_order(
    now: Situation,
    power: Power,
    order: &Order,
) -> Result<Option<CheckedOrder>, WarError> {
    let storm = |head, city: &Option<String>| {
        war::may_storm(now, power, head, |fort| {
            war::names_fort(now.scenario, city.as_deref(), fort)
        })
    };
    let (army, route, kind): (_, &[Place], _) = match order {
        Order::March(march) => {
            let (army, costs) = Ground::new(now, power).plan(march)?;
            (
                army,
                &march.route,
                Kind::March {
                    halves: costs.iter().sum(),
                },
            )
        }
        Order::Sail(voyage) => {
            let ground = Ground::new(now, power);
            let (fleets, army) = ground.plan_voyage(voyage)?;
            (
                army,
                &voyage.route,
                Kind::Voyage {
                    fleets,
                    points: ground.voyage_cost(voyage),
                },
            )
        }
        Order::Attack(head) => {
            let (army, _) =
                war::meant(now, power, *head, |head| war::may_attack(now, power, head))?;
            let kind = match war::defender(now, army.place, power.into()) {
                Some(_) => Kind::Battle,
                None => Kind::Assault(army.place.into()),
            };
            (army, &[], kind)
        }
        Order::Storm(head, city) => {
            let assault = war::meant(now, power, *head, |head| storm(head, city))?;
            (assault.army, &[], Kind::Assault(assault.fort))
        }
        Order::Siege(head, city) => {
            let siege = |head| {
                war::may_besiege(now, power, head, |fort| {
                    war::names_fort(now.scenario, city.as_deref(), fort)
                })
            };
            let (assault, _) = war::meant(now, power, *head, siege)?;
            (assault.army, &[], Kind::Assault(assault.fort))
        }
        Order::Mask(head, troops) => war::meant(now, power, *head, |head| {
            let (_, units) = war::may_mask(now, power, head, *troops)?;
            Ok((war::host(now, power, head)?, &[][..], Kind::Mask(units)))
        })?,
        Order::Loot(head) => {
            let looter =
                |head| war::may_loot(now, power, head).and_then(|_| war::host(now, power, head));
            (war::meant(now, power, *head, looter)?, &[], Kind::Loot)
        }
        Order::Halt | Order::Fight | Order::FightBy(_) | Order::Withdraw | Order::Retreat(_) => {
            return Ok(None);
        }
    };
    let end = route.last().filter(|_| !army.units.is_empty());
    Ok(Some(CheckedOrder {
        meets: end.and_then(|&end| war::defender(now, end, power.into())),
        end: route.last().copied().unwrap_or(army.place),
        army,
        kind,
    }))
}

/// A power's move, played ahead on a copy of the position in which nobody else stirs.
pub struct Rehearsal<'a> {
    scenario: &'a Scenario,
    realm: Realm,
    power: Power,
}

impl<'a> Rehearsal<'a> {
    pub fn new(now: Situation<'a>, power: Power) -> Self {
        let mut realm = now.realm.clone();
        let turn = realm.move_order.iter().position(|&other| other == power);
        realm.step = Step::Movement;
        realm.campaign.stage = Stage::Power(turn.unwrap_or(0));
        realm.campaign.question = Question::Move;
        realm
            .units
            .iter_mut()
            .for_each(|unit| unit.effort.engaged = None);
        Self {
            scenario: now.scenario,
            realm,
            power,
        }
    }

    pub fn now(&self) -> Situation<'_> {
        Situation::new(self.scenario, &self.realm)
    }

    /// An illegal order changes nothing.
    pub fn play(&mut self, order: &Order) {
        let Ok(Some(CheckedOrder {
            army,
            end,
            meets,
            kind,
        })) = check_order(self.now(), self.power, order)
        else {
            return;
        };
        match kind {
            Kind::March { halves } => {
                let forced = army.spent + halves > self.scenario.war.march_halves;
                let halted = Ground::new(self.now(), self.power).stops(end);
                self.shift(&army, end, |effort| {
                    effort.spent += halves;
                    effort.forced |= forced;
                    effort.halted |= halted;
                });
            }
            Kind::Voyage { ref fleets, points } => {
                for &index in fleets {
                    self.realm.units[index].place = end;
                    self.realm.units[index].effort.spent += points;
                }
                self.shift(&army, end, |effort| effort.halted = true);
            }
            Kind::Battle => self.shift(&army, end, |effort| effort.halted = true),
            Kind::Assault(fort) => {
                self.shift(&army, end, |effort| effort.halted = true);
                self.realm.campaign.assailed.push((fort, self.power));
                if fort.hanse.is_none() {
                    self.realm.taken[end] = Some(self.power);
                }
            }
            Kind::Mask(ref units) => {
                units
                    .iter()
                    .for_each(|&index| self.realm.units[index].effort.halted = true);
                self.realm.campaign.masks.push((end, self.power));
            }
            Kind::Loot => self.realm.looted.push((end, self.realm.turn + 1)),
        }
        if meets.is_some() || matches!(kind, Kind::Battle | Kind::Assault(_)) {
            self.rout(end);
        }
    }

    fn shift(&mut self, army: &Army, to: Place, tire: impl Fn(&mut Effort)) {
        for &index in &army.units {
            let unit = &mut self.realm.units[index];
            unit.place = to;
            unit.effort.with = army.leaders.iter().next();
            tire(&mut unit.effort);
        }
        for leader in army.leaders.iter() {
            if let Whereabouts::Serving(_, place) = &mut self.realm.leaders[leader] {
                *place = to;
            }
        }
        self.realm.campaign.exert(army.leaders, |effort| {
            effort.origin.get_or_insert(army.place);
            tire(effort);
        });
    }

    /// The enemy's land units are gone from a province.
    fn rout(&mut self, place: Place) {
        let now = self.now();
        let stays = |unit: &&_| {
            !(now.realm.land_units_in(place).any(|it| it == *unit)
                && now.hostile_unit(unit, self.power))
        };
        self.realm.units = now.realm.units.iter().filter(stays).copied().collect();
    }
}
