//! Who may stop a claim (rule 4.4).

use super::Routes;
use crate::games::westphalia::deals::Pledge;
use crate::games::westphalia::{Area, Areas, Army, Situation};

impl Situation<'_> {
    /// The armies that may intercept a claim by `claimer` in `area`, were it standing there.
    pub fn interceptors(self, claimer: Army, area: Area) -> Vec<Army> {
        let may = |&army: &Army| {
            let (power, target) = (army.power(), claimer.power());
            let pledges = [Pledge::NoIntercept(target), Pledge::NoAttack(target)];
            army.theatre() == claimer.theatre()
                && self.hostile(power, target)
                && !pledges
                    .iter()
                    .any(|pledge| self.has_promised(power, pledge))
                && self.barrier(army, area).is_none()
                && self.chain(army, claimer, area).is_some()
        };
        Army::ALL.into_iter().filter(may).collect()
    }

    /// The way from `army` to `area` through friendly areas that hold no army of the other camp.
    pub(super) fn chain(self, army: Army, claimer: Army, area: Area) -> Option<Vec<Area>> {
        let camp = army.power().camp();
        let others = Army::ALL
            .into_iter()
            .filter(|&other| other != claimer && other.power().camp() != camp);
        let links = self.friendly(camp) - others.filter_map(|other| self.at[other]).collect();
        let enter = links | Areas::one(area);
        let routes = Routes::at(self.at[army]?).spread(self.scenario, army.theatre(), enter, links);
        routes
            .destinations()
            .contains(area)
            .then(|| routes.to(area))
    }
}
