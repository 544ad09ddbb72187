//! What must be true of every position.

use super::state::Secrets;
use super::{Areas, Army, Camp, Power, Situation, Step, Track};

type Checked = Result<(), String>;

fn ensure(holds: bool, broken: impl FnOnce() -> String) -> Checked {
    if holds { Ok(()) } else { Err(broken()) }
}

pub fn all(now: Situation, secrets: &Secrets) -> Checked {
    units(now)?;
    prestige(now)?;
    tracks(now)?;
    claims(now)?;
    camps_apart(now)?;
    armies(now)?;
    cards(now, secrets)?;
    ensure(
        (now.europe.step == Step::Over) == now.awaiting().is_empty(),
        || format!("{:?} is awaiting {:?}", now.europe.step, now.awaiting()),
    )
}

pub fn units(now: Situation) -> Checked {
    let (held, pieces) = (
        now.europe.units.values().sum::<u32>() + now.europe.ships,
        now.scenario.figures.pieces,
    );
    ensure(held <= pieces.units, || {
        format!("the powers hold {held} units, of {}", pieces.units)
    })?;
    ensure(now.europe.ships <= pieces.fleet, || {
        format!("the fleet has {} ships", now.europe.ships)
    })
}

pub fn prestige(now: Situation) -> Checked {
    let (held, all) = (
        now.europe.prestige.values().sum::<u32>(),
        now.scenario.figures.pieces.prestige,
    );
    ensure(held <= all, || {
        format!("the powers hold {held} prestige, of {all}")
    })
}

fn tracks(now: Situation) -> Checked {
    Track::ALL.into_iter().try_for_each(|track| {
        ensure(
            now.europe.track(track) <= now.scenario.figures.tracks.top,
            || format!("{} is off its track", track.name()),
        )
    })
}

pub fn claims(now: Situation) -> Checked {
    now.scenario.all_areas().iter().try_for_each(|area| {
        let (info, claims) = (&now.scenario[area], now.europe.claims[area]);
        ensure(claims.iter().count() == info.territories as usize, || {
            format!("{} must have {} claims", info.id, info.territories)
        })?;
        let admitted = |power| info.theatres.iter().all(|theatre| theatre.admits(power));
        ensure(claims.iter().all(admitted), || {
            format!("{} is claimed by a power of the other theatre", info.id)
        })
    })
}

/// The camps share an area only while a clash there is being settled.
pub fn camps_apart(now: Situation) -> Checked {
    let contested = match now.europe.step {
        Step::Avoid { clash } | Step::Retreat { clash, .. } => Areas::one(clash.area),
        _ => Areas::NONE,
    };
    let shared = (now.occupied(Camp::Habsburg) & now.occupied(Camp::Allied)) - contested;
    if let Some(area) = shared.iter().next() {
        return Err(format!(
            "both camps have an army in {}",
            now.scenario[area].id
        ));
    }
    Army::ALL.into_iter().try_for_each(|army| {
        let allowed = now.scenario.theatre(army.theatre()) - now.homes(army.power().camp().other());
        ensure(
            now.europe.at[army].is_none_or(|area| allowed.contains(area)),
            || {
                format!(
                    "the {} is outside its theatre, or in a home of the other camp",
                    army.name()
                )
            },
        )
    })
}

fn armies(now: Situation) -> Checked {
    if now.europe.step.is_diplomacy() {
        return Ok(());
    }
    let french: u32 = now.french_split().iter().sum();
    ensure(french == now.europe.units[Power::France], || {
        "the French armies do not add up".to_owned()
    })?;
    Army::ALL.into_iter().try_for_each(|army| {
        let size = now.size(army);
        ensure(
            size <= now.scenario.figures.pieces.army && now.europe.at[army].is_some() == (size > 0),
            || {
                format!(
                    "the {} has {size} units, at {:?}",
                    army.name(),
                    now.europe.at[army]
                )
            },
        )
    })
}

fn cards(now: Situation, secrets: &Secrets) -> Checked {
    let decks = &secrets.decks;
    let counted = [
        now.europe.hand_size,
        now.europe.commerce_left,
        now.europe.unrest_left,
    ]
    .map(|count| count as usize);
    ensure(
        counted == [secrets.hand.len(), decks.commerce.len(), decks.unrest.len()],
        || "the public counts of cards are wrong".to_owned(),
    )?;
    let mut held: Vec<u32> = decks
        .commerce
        .iter()
        .chain(&secrets.hand)
        .copied()
        .collect();
    held.extend(now.europe.traded.iter().map(|card| card.value));
    let mut printed = now.scenario.commerce.clone();
    held.sort_unstable();
    printed.sort_unstable();
    ensure(held == printed, || {
        format!("the commerce cards in play are {held:?}")
    })
}
