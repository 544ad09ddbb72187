//! A battle or a storm that is about to be fought, and who has a say in it (rule 13.1).

use super::force::{self, Muster};
use super::{Army, Assault, Clash, Engagement, Field, Force, Fort, Side, assault, forts, tactical};
use crate::games::hre::{Owner, Power, Powers, Preferences, Situation};

impl From<Clash> for Engagement {
    fn from(clash: Clash) -> Self {
        Self {
            clash,
            stormed: None,
        }
    }
}

impl Engagement {
    pub fn owners(self) -> [Owner; 2] {
        Side::BOTH.map(|side| self.clash.owner(side))
    }

    pub fn fort(self) -> Fort {
        self.stormed.unwrap_or(self.clash.place.into())
    }

    /// Marauders and independent states have none.
    pub fn commander(self, now: Situation, side: Side) -> Option<Power> {
        now.commander(self.clash.owner(side))
    }

    /// Who is asked for a plan: nobody, unless it is a tactical battle.
    pub fn planners(self, now: Situation) -> Powers {
        let is_tactical = self.is_tactical(now);
        let each = Side::BOTH.into_iter().filter(|_| is_tactical);
        each.filter_map(|side| self.commander(now, side)).collect()
    }

    /// The side of one of its commanders.
    pub fn side_of(self, now: Situation, power: Power) -> Side {
        if self.commander(now, Side::Attacker) == Some(power) {
            Side::Attacker
        } else {
            Side::Defender
        }
    }

    /// 6.5
    pub fn may_withdraw(self, now: Situation, side: Side) -> bool {
        let mut units = now.realm.units.iter();
        side == Side::Defender
            && self.stormed.is_none()
            && units.any(|unit| unit.effort.engaged == Some(side))
            && forts::shelter(now, self.clash.place, self.clash.defender).is_some()
    }

    pub fn field(self, now: Situation) -> Field {
        match self.stormed {
            Some(_) => assault::walls(now),
            None => force::field(now.scenario, &self.clash),
        }
    }

    /// Both sides without the `idle` Saxons, each with its commander's `preferences` if they are known.
    pub fn forces<'p>(
        self,
        now: Situation,
        idle: Option<Owner>,
        preferences: impl Fn(Power) -> Option<&'p Preferences>,
    ) -> [Force; 2] {
        let engaged = |side| {
            (now.realm).pick_units(|it| it.effort.engaged == Some(side) && Some(it.owner) != idle)
        };
        let draw_up = |side, muster| {
            let preferences = self.commander(now, side).and_then(&preferences);
            force::draw_up(
                now,
                Muster {
                    preferences,
                    ..muster
                },
            )
        };
        let Some(fort) = self.stormed else {
            return Side::BOTH
                .map(|side| draw_up(side, force::muster(now, &self.clash, side, engaged(side))));
        };
        let assault = Assault {
            army: Army::new(now, fort.place, self.clash.leaders, engaged(Side::Attacker)),
            fort,
            keeper: self.clash.defender,
        };
        let [ours, theirs] = assault::storm_musters(now, &assault, idle);
        assault::behind_walls([
            draw_up(Side::Attacker, ours),
            draw_up(Side::Defender, theirs),
        ])
    }

    /// The Saxons count, since they roll only once the plans are in.
    pub fn is_tactical(self, now: Situation) -> bool {
        now.scenario.options.tactical_battles
            && tactical::takes(now.scenario, &self.forces(now, None, |_| None))
    }

    pub fn prospect<'p>(
        self,
        now: Situation,
        preferences: impl Fn(Power) -> Option<&'p Preferences>,
    ) -> tactical::Prospect {
        let forces = self.forces(now, None, preferences);
        tactical::Prospect::new(
            now,
            self.clash.place,
            self.owners(),
            self.field(now),
            forces,
        )
    }
}
