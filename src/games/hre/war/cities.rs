//! The referee's part in attacks, storms, sieges, masks and loot (rules 6.5, 6.8 and 6.9).

use super::Assault;
use super::assault::{STORM, behind_walls};
use super::{Clash, ConquestNews, Head, Side, Siege};
use crate::games::hre::error::OrderError;
use crate::games::hre::referee::{Referee, SIDES};
use crate::games::hre::{Leaders, Owner, Place, Places, Power, Realm, Troops};

impl Referee<'_, '_> {
    pub(super) fn attack(&mut self, power: Power, head: Option<Head>) -> Result<(), OrderError> {
        let now = self.now();
        let (army, clash) = now.meant(power, head, |head| now.may_attack(power, head))?;
        if now.defender(clash.place, clash.attacker).is_none() {
            self.realm
                .campaign
                .assailed
                .push((clash.place.into(), power));
        }
        engage(self.realm, &army.units, Side::Attacker);
        self.meet(clash);
        Ok(())
    }

    pub(super) fn storm(
        &mut self,
        power: Power,
        head: Option<Head>,
        city: Option<&str>,
    ) -> Result<(), OrderError> {
        let now = self.now();
        let assault = now.meant(power, head, |head| {
            now.may_storm(power, head, |fort| now.scenario.names_fort(city, fort))
        })?;
        let (fort, leaders) = (assault.fort, assault.army.leaders);
        assail(self, power, &assault);
        let idle = self.idle_saxons(fort.place);
        let [ours, theirs] = self.now().storm_musters(&assault, idle);
        let forces = behind_walls([
            self.with_habits(power.into(), ours),
            self.with_habits(assault.keeper, theirs),
        ]);
        let clash = Clash {
            place: fort.place,
            attacker: power.into(),
            leaders,
            defender: assault.keeper,
            from: None,
            by_sea: false,
        };
        if self.fight(&clash, fort, STORM, forces).winner == Side::Attacker {
            self.capture_alone(
                self.now().leaders_with(assault.keeper, fort.place),
                power.into(),
            );
            self.take_city(power, fort);
        } else if self.now().engaged_strength(Side::Attacker) == 0 {
            self.capture_alone(leaders, assault.keeper);
        }
        self.conclude(power.into(), fort.place);
        Ok(())
    }

    pub(super) fn besiege(
        &mut self,
        power: Power,
        head: Option<Head>,
        city: Option<&str>,
    ) -> Result<(), OrderError> {
        let now = self.now();
        let (assault, roll) = now.meant(power, head, |head| {
            now.may_besiege(power, head, |fort| now.scenario.names_fort(city, fort))
        })?;
        let (fort, turn) = (assault.fort, self.realm.turn);
        assail(self, power, &assault);
        let die = self
            .war_dice(format!(
                "{} besieges {}",
                power.id(),
                self.scenario[fort.place].id
            ))
            .roll(SIDES);
        let falls = die as i32 + roll.modifier() >= self.scenario.war.siege_falls_on as i32;
        let lost = self.suffer(u32::from(die == 1), super::clash::on(Side::Attacker));
        self.announce(ConquestNews::Besieged {
            power,
            leaders: assault.army.leaders,
            fort,
            die,
            roll,
            falls,
            lost,
        });
        self.realm
            .campaign
            .sieges
            .retain(|siege| siege.fort != fort);
        if falls {
            grant_honours(self, power, &assault);
            self.take_city(power, fort);
        } else {
            self.realm.campaign.sieges.push(Siege {
                fort,
                by: power,
                began: turn - roll.earlier_turns,
                latest: turn,
            });
        }
        self.conclude(power.into(), fort.place);
        Ok(())
    }

    pub(super) fn mask(
        &mut self,
        power: Power,
        head: Option<Head>,
        troops: Troops,
    ) -> Result<(), OrderError> {
        let now = self.now();
        let (place, units) = now.meant(power, head, |head| now.may_mask(power, head, troops))?;
        units
            .iter()
            .for_each(|&index| self.realm.units[index].effort.halted = true);
        self.realm
            .campaign
            .masks
            .retain(|&mask| mask != (place, power));
        self.realm.campaign.masks.push((place, power));
        self.announce(ConquestNews::Masked {
            power,
            place,
            troops,
        });
        self.next_order();
        Ok(())
    }

    pub(super) fn loot(&mut self, power: Power, head: Option<Head>) -> Result<(), OrderError> {
        let now = self.now();
        let place = now.meant(power, head, |head| now.may_loot(power, head))?;
        let crowns = self.scenario.share(place);
        self.realm.crowns[power] += crowns;
        self.lay_waste(power.into(), place, crowns);
        self.next_order();
        Ok(())
    }

    /// 6.9: it stays looted until the end of the next turn.
    pub(super) fn lay_waste(&mut self, owner: Owner, place: Place, crowns: u32) {
        self.realm.looted.push((place, self.realm.turn + 1));
        self.announce(ConquestNews::Looted {
            owner,
            place,
            crowns,
        });
    }
}

fn engage(realm: &mut Realm, units: &[usize], side: Side) {
    units
        .iter()
        .for_each(|&index| realm.units[index].effort.engaged = Some(side));
}

fn assail(referee: &mut Referee, power: Power, assault: &Assault) {
    engage(referee.realm, &assault.army.units, Side::Attacker);
    referee.end_marching(assault.army.leaders, |_| {});
    referee.realm.campaign.assailed.push((assault.fort, power));
    referee.note_attack(power.into(), assault.keeper, assault.fort.place);
}

/// 6.8: the defenders leave for the closest friendly province, through the besieger's if need be.
fn grant_honours(referee: &mut Referee, power: Power, &Assault { fort, keeper, .. }: &Assault) {
    let now = referee.now();
    let (units, leaders): (_, Leaders) = (
        now.pick_units(|unit| now.inside(unit) == Some(fort)),
        now.leaders_with(keeper, fort.place),
    );
    let garrison = now.garrison(fort);
    let safe = (now.friendly(keeper) - now.occupied_against(keeper)).without(fort.place);
    let safe = safe.filter(|place| {
        units
            .iter()
            .all(|&index| now.scenario.admits(place, now.units[index].owner))
    });
    let (passable, mut reached) = (now.friendly(power.into()), Places::one(fort.place));
    let refuge = loop {
        let next = referee.scenario.around(reached);
        if !(next & safe).is_empty() || (next & passable).is_empty() {
            break (next & safe).iter().next();
        }
        reached = reached | (next & passable);
    };
    referee.realm.campaign.fallen.push((fort, garrison));
    engage(referee.realm, &units, Side::Defender);
    match refuge {
        _ if units.is_empty() && leaders.is_empty() => {}
        Some(to) => referee.fall_back(Side::Defender, keeper, leaders, to),
        None => referee.annihilate(keeper, leaders, power.into()),
    }
}
