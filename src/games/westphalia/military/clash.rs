//! Two armies meet: avoiding, battle and retreat (rules 4.5 to 4.9).

use super::News;
use super::{Outcome, Retreats, Side, TwoDice};
use crate::games::westphalia::error::OrderError;
use crate::games::westphalia::referee::Referee;
use crate::games::westphalia::{Area, Army, Clash, Faith, Power, Step, Track};

impl Referee<'_, '_> {
    pub fn engage(&mut self, clash: Clash) {
        let now = self.now();
        let cornered = now.refuges(clash.defender, clash.area).is_empty();
        self.announce(News::Attacked {
            clash,
            attackers: now.size(clash.attacker),
            defenders: now.size(clash.defender),
            standing_by: now.standing_by(clash.defender, clash.area),
        });
        if cornered {
            self.battle(clash);
        } else {
            self.ask(Step::Avoid { clash });
        }
    }

    /// 4.6
    pub fn avoid(&mut self, clash: Clash, to: Area) -> Result<(), OrderError> {
        let army = clash.defender;
        let open = self.now().refuges(army, clash.area);
        if !open.contains(to) {
            return Err(OrderError::Avoid { to, open });
        }
        self.announce(News::Avoided { army, to });
        self.leave(army, clash.area, &[to], 0);
        self.conclude(clash, army);
        Ok(())
    }

    /// 4.7. An activation has one battle at most, so the active army names its dice.
    pub fn battle(&mut self, clash: Clash) {
        let place = format!(
            "military {}/battle/{}",
            self.europe.round,
            clash.active().id()
        );
        let roll = TwoDice::roll(&mut self.cx.dice(place));
        let (attackers, defenders) = (
            self.now().size(clash.attacker),
            self.now().size(clash.defender),
        );
        let outcome = Outcome::of(self.scenario, attackers, defenders, roll);
        self.announce(News::Battle {
            clash,
            attackers,
            defenders,
            roll,
            outcome,
        });
        self.suffer(clash.attacker, outcome.attacker_loses);
        self.suffer(clash.defender, outcome.defender_loses);
        let (winner, loser) = match outcome.winner {
            Side::Attacker => (clash.attacker, clash.defender),
            Side::Defender => (clash.defender, clash.attacker),
        };
        self.award(winner.power(), loser.power());
        self.rout(clash, loser);
    }

    fn suffer(&mut self, army: Army, units: u32) {
        self.europe.lose(army, units);
        if self.europe.at[army].is_none() {
            self.announce(News::Destroyed(army));
        }
    }

    fn award(&mut self, winner: Power, loser: Power) {
        let figures = self.scenario.figures.military;
        let returned = figures.battle_prestige.min(self.europe.prestige[loser]);
        self.europe.prestige[loser] -= returned;
        let gained = self.honour(winner, figures.battle_prestige);
        let tolerance = (winner.faith() == Faith::Protestant)
            .then(|| self.force(Track::Tolerance, figures.battle_tolerance as i32));
        self.announce(News::Honours {
            winner,
            gained,
            loser,
            returned,
            tolerance,
        });
    }

    /// 4.8: if the loser is gone or is disbanded, an army standing by makes its own retreat.
    fn rout(&mut self, clash: Clash, army: Army) {
        let units = self.now().size(army);
        match self.now().retreats(army, clash.area) {
            Some(retreats) if retreats.toll < units => {
                return match retreats
                    .areas
                    .iter()
                    .next()
                    .filter(|_| retreats.areas.len() == 1)
                {
                    Some(only) => self.retreat(clash, army, only, &retreats),
                    None => self.ask(Step::Retreat { clash, army }),
                };
            }
            retreats if units > 0 => {
                self.europe.lose(army, units);
                self.announce(News::Disbanded {
                    army,
                    units,
                    toll: retreats.map(|retreats| retreats.toll),
                });
            }
            _ => {}
        }
        match self.now().standing_by(army, clash.area) {
            Some(other) => self.rout(clash, other),
            None => self.conclude(clash, army),
        }
    }

    pub fn choose_retreat(&mut self, clash: Clash, army: Army, to: Area) -> Result<(), OrderError> {
        match self.now().retreats(army, clash.area) {
            Some(retreats) if retreats.areas.contains(to) => {
                self.retreat(clash, army, to, &retreats)
            }
            retreats => {
                let open = retreats.map(|retreats| retreats.areas).unwrap_or_default();
                return Err(OrderError::Retreat { to, open });
            }
        }
        Ok(())
    }

    fn retreat(&mut self, clash: Clash, army: Army, to: Area, retreats: &Retreats) {
        self.announce(News::Retreated {
            army,
            to,
            toll: retreats.toll,
        });
        self.leave(army, clash.area, &retreats.routes.to(to), retreats.toll);
        self.conclude(clash, army);
    }

    /// 4.5: an army standing by leaves too, and pays the same toll or all that it has.
    fn leave(&mut self, army: Army, area: Area, route: &[Area], toll: u32) {
        self.europe.walk(army, route);
        self.europe.lose(army, toll);
        if let Some(other) = self.now().standing_by(army, area) {
            self.europe.walk(other, route);
            self.announce(News::Followed {
                army: other,
                toll: toll.min(self.now().size(other)),
            });
            self.suffer(other, toll);
        }
    }

    /// 4.9: an active army that attacked, and holds the field, may take spoils.
    fn conclude(&mut self, clash: Clash, departed: Army) {
        let army = clash.attacker;
        if !clash.intercepted
            && departed != army
            && !self.now().victims(army, clash.area).is_empty()
        {
            self.ask(Step::Spoils { army });
        } else {
            self.next_activation();
        }
    }
}
