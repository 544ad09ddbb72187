//! Who may stop a claim (rule 4.4).

use super::{Routes, movement};
use crate::games::westphalia::deals::Pledge;
use crate::games::westphalia::{Area, Areas, Army, Situation};

/// The armies that may intercept a claim by `claimer` in `area`, were it standing there.
pub fn interceptors(now: Situation, claimer: Army, area: Area) -> Vec<Army> {
    let may = |&army: &Army| {
        let (power, target) = (army.power(), claimer.power());
        let pledges = [Pledge::NoIntercept(target), Pledge::NoAttack(target)];
        army.theatre() == claimer.theatre()
            && now.europe.hostile(power, target)
            && !pledges
                .iter()
                .any(|pledge| now.europe.has_promised(power, pledge))
            && movement::barrier(now, army, area).is_none()
            && chain(now, army, claimer, area).is_some()
    };
    Army::ALL.into_iter().filter(may).collect()
}

/// The way from `army` to `area` through friendly areas that hold no army of the other camp.
pub(super) fn chain(now: Situation, army: Army, claimer: Army, area: Area) -> Option<Vec<Area>> {
    let camp = army.power().camp();
    let others = Army::ALL
        .into_iter()
        .filter(|&other| other != claimer && other.power().camp() != camp);
    let links = now.friendly(camp) - others.filter_map(|other| now.europe.at[other]).collect();
    let enter = links | Areas::one(area);
    let routes =
        Routes::at(now.europe.at[army]?).spread(now.scenario, army.theatre(), enter, links);
    routes
        .destinations()
        .contains(area)
        .then(|| routes.to(area))
}

/// The areas in which `army` could stop a claim from `post`, as the other armies stand.
pub fn guarded_from(now: Situation, army: Army, post: Area) -> Areas {
    let (camp, theatre) = (army.power().camp(), army.theatre());
    let links = now.friendly(camp) - now.occupied(camp.other());
    let routes =
        Routes::at(post).spread(now.scenario, theatre, now.scenario.theatre(theatre), links);
    routes.destinations().with(post)
}
