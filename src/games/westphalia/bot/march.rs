//! The active army: where to go and what to take (rules 4.2, 4.3 and 4.9).

use super::{Bot, best};
use crate::games::westphalia::military::Side;
use crate::games::westphalia::{Area, Army, Clash, Europe, Power};

/// An army does not stir for less.
const WORTH_MARCHING: f64 = 0.1;

/// What an army goes to an area for.
#[derive(Clone, Copy)]
pub(super) enum Objective {
    Claim(Area, Power),
    Attack(Area),
}

impl Bot<'_> {
    /// France leads with its larger army.
    pub(super) fn first_army(&self) -> Army {
        let armies = [Army::FranceNetherlands, Army::FranceEmpire];
        std::cmp::max_by_key(armies[0], armies[1], |&army| self.now.size(army))
    }

    /// The best objective as one order, or `halt`.
    pub(super) fn march(&self, army: Army) -> String {
        let Some((route, objective)) = self.best_objective(army) else {
            return "halt".to_owned();
        };
        let route: Vec<_> = route.iter().map(|&area| self.id(area)).collect();
        let walk = (!route.is_empty()).then(|| format!("move {}", route.join(" ")));
        let claim = match objective {
            Objective::Claim(_, victim) => Some(format!("claim {}", victim.id())),
            Objective::Attack(_) => None,
        };
        let lines: Vec<_> = walk.into_iter().chain(claim).collect();
        lines.join("\n")
    }

    /// The way there, and what for. Each objective costs a unit or ends the activation.
    pub(super) fn best_objective(&self, army: Army) -> Option<(Vec<Area>, Objective)> {
        let routes = self.now.routes(army)?;
        // Of equal objectives the last is taken, so the army stays where it is if it can.
        let reach = routes.destinations().iter().chain(self.now.at[army]);
        let objectives = reach.flat_map(|area| self.objectives(army, area));
        let (objective, _) = best(objectives).filter(|&(_, gain)| gain > WORTH_MARCHING)?;
        let (Objective::Claim(area, _) | Objective::Attack(area)) = objective;
        Some((routes.to(area), objective))
    }

    fn objectives(&self, army: Army, area: Area) -> Vec<(Objective, f64)> {
        if let Some(defender) = self.now.defender(army, area) {
            let clash = Clash {
                area,
                attacker: army,
                defender,
                intercepted: false,
            };
            return vec![(Objective::Attack(area), self.attacking(clash))];
        }
        let claim = |victim| {
            (
                Objective::Claim(area, victim),
                self.claiming(army, area, victim),
            )
        };
        self.now.victims(army, area).iter().map(claim).collect()
    }

    /// The gain from announcing a claim, allowing for the strongest army that could stop it.
    fn claiming(&self, army: Army, area: Area, victim: Power) -> f64 {
        let taken = self.gain(|europe| self.take(europe, army, area, victim));
        let interceptors = self.now.interceptors(army, area).into_iter();
        let strongest = interceptors.max_by_key(|&other| self.now.size(other));
        let Some(attacker) = strongest.filter(|_| taken > 0.0) else {
            return taken;
        };
        // The better its odds, the likelier it is to come.
        let comes = f64::from(self.now.odds(attacker, army).percent(Side::Attacker)) / 100.0;
        let clash = Clash {
            area,
            attacker,
            defender: army,
            intercepted: true,
        };
        (1.0 - comes) * taken + comes * self.defending(clash)
    }

    /// 4.9: whose territory to take, if any is worth the unit.
    pub(super) fn spoils(&self, army: Army) -> Option<Power> {
        let area = self.now.at[army]?;
        let taking = |victim| (victim, self.gain(|it| self.take(it, army, area, victim)));
        let (victim, gain) = best(self.now.victims(army, area).iter().map(taking))?;
        (gain > 0.0).then_some(victim)
    }

    /// 4.3: a claim that succeeds.
    pub(super) fn take(&self, europe: &mut Europe, army: Army, area: Area, victim: Power) {
        europe.lose(army, self.now.scenario.figures.military.claim_cost);
        europe.claims[area].transfer(victim, army.power());
    }
}
