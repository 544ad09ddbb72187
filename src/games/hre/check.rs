//! What must be true of every position. That a treasury is never below 0, and that a card has one
//! holder, follows from their types.

use std::collections::BTreeMap;

use super::{Owner, Party, Situation, Status, Step, Tenure, Whereabouts};

type Checked = Result<(), String>;

fn ensure(holds: bool, broken: impl FnOnce() -> String) -> Checked {
    if holds { Ok(()) } else { Err(broken()) }
}

pub fn all(now: Situation) -> Checked {
    pieces(now)?;
    ensure(
        (now.realm.step == Step::Over) == now.realm.awaiting().is_empty(),
        || {
            format!(
                "{:?} is awaiting {:?}",
                now.realm.step,
                now.realm.awaiting()
            )
        },
    )
}

pub fn pieces(now: Situation) -> Checked {
    national_units(now)?;
    mercenaries(now)?;
    units(now)?;
    leaders(now)?;
    cards(now)
}

fn national_units(now: Situation) -> Checked {
    let mut counts = BTreeMap::new();
    for unit in &now.realm.units {
        if let Some(nation) = unit.nation() {
            *counts.entry((nation, unit.arm)).or_insert(0) += 1;
        }
    }
    counts.into_iter().try_for_each(|((owner, arm), count)| {
        let most = now.scenario.mix(owner, arm);
        ensure(count <= most, || {
            format!(
                "{} has {count} {}, and its counter mix {most}",
                now.scenario.mention(owner),
                arm.noun(count)
            )
        })
    })
}

pub fn mercenaries(now: Situation) -> Checked {
    now.scenario
        .mercenaries
        .iter()
        .try_for_each(|&(sides, most)| {
            let count = now
                .realm
                .units
                .iter()
                .filter(|unit| unit.mercenary && sides.contains(unit.arm))
                .count();
            ensure(count <= most as usize, || {
                let sides = crate::engine::list(sides.iter().map(|arm| arm.noun(2)), "and");
                format!("there are {count} mercenary {sides}, and the counter mix has {most}")
            })
        })
}

fn units(now: Situation) -> Checked {
    now.realm.units.iter().try_for_each(|unit| {
        let place = &now.scenario[unit.place];
        let fits = if unit.arm.is_land() {
            !place.is_sea && now.scenario.admits(unit.place, unit.owner)
        } else {
            !place.by_sea.is_empty()
        };
        let sound = (1..=now.scenario.full_strength(unit)).contains(&unit.strength);
        ensure(
            fits && sound && (unit.mercenary || unit.owner != Owner::Marauders),
            || {
                format!(
                    "{} cannot have that {} in {}",
                    now.scenario.mention(unit.owner),
                    unit.arm.noun(1),
                    place.name
                )
            },
        )
    })
}

fn leaders(now: Situation) -> Checked {
    now.realm
        .leaders
        .iter()
        .try_for_each(|(leader, whereabouts)| {
            let (info, Whereabouts::Serving(owner, _)) = (&now.scenario[leader], *whereabouts)
            else {
                return Ok(());
            };
            ensure(info.nation.is_none_or(|nation| nation == owner), || {
                format!("{} serves only his own nation", info.name)
            })
        })
}

fn cards(now: Situation) -> Checked {
    ensure(now.emperor().is_some(), || {
        "there must be an emperor".into()
    })?;
    now.realm.cards.iter().try_for_each(|(card, &status)| {
        let info = &now.scenario[card];
        match (status, info.owner) {
            (_, Some((Party::Power(owner), Tenure::Reserve))) => {
                ensure(status == Status::Controlled(owner), || {
                    format!("{} is a reserve card, and cannot change hands", info.name)
                })
            }
            (Status::Ceded(leader), _) => ensure(now.realm.employer(leader).is_some(), || {
                format!("{} is ceded to a leader who is not employed", info.name)
            }),
            _ => Ok(()),
        }
    })
}
