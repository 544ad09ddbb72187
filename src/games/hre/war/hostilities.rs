//! What lasts only as long as two sides are hostile: a siege, shut gates, a mask and an occupation.

use std::mem::take;

use super::{ConquestNews, Fort, Question, Siege, Stage, force, forts, invasions};
use crate::games::hre::referee::Referee;
use crate::games::hre::{Power, Situation, Status, corrections};

/// Units stay inside a city only while enemies stand before it.
pub fn open_gates(referee: &mut Referee) {
    let now = referee.now();
    let shut = |place| {
        now.realm.land_units_in(place).any(|unit| {
            forts::inside(now, unit).is_some() && force::defender(now, place, unit.owner).is_some()
        })
    };
    referee.realm.in_city = now.realm.in_city.filter(shut);
}

/// 6.12: follows every order and chapter, since a deal, a bid, an event or a conquest can each end
/// a hostility. It leaves a clash alone until that is settled.
pub fn end_lapsed_hostilities(referee: &mut Referee) {
    if !referee.cx.in_force(corrections::SIEGES_END)
        || referee.realm.campaign.question != Question::Move
    {
        return;
    }
    end_occupations(referee);
    lift_sieges(referee);
    open_gates(referee);
    let mut masks = take(&mut referee.realm.campaign.masks);
    masks.retain(|&(place, power)| forts::to_mask(referee.now(), power, place) > 0);
    referee.realm.campaign.masks = masks;
    invasions::note_polish_card(referee);
}

/// A side does not occupy the provinces of the cards that it holds.
fn end_occupations(referee: &mut Referee) {
    let now = referee.now();
    let is_ours = |card, taker| {
        !matches!(now.realm.cards[card], Status::Conquered(_))
            && now
                .patron_of(card)
                .is_some_and(|patron| now.realm.allied(patron, taker))
    };
    let provinces = now.realm.taken.iter().filter_map(|(place, taker)| {
        let taker = taker.filter(|&taker| {
            now.scenario[place]
                .card
                .is_some_and(|card| is_ours(card, taker))
        })?;
        Some((Fort::from(place), taker))
    });
    let cities = now.realm.campaign.hanse_taken.iter().copied();
    let cities = cities.filter(|&(_, taker)| is_ours(now.scenario.landmarks.hansa, taker));
    for (fort, power) in provinces.chain(cities).collect::<Vec<(Fort, Power)>>() {
        match fort.hanse {
            None => referee.realm.taken[fort.place] = None,
            Some(_) => referee
                .realm
                .campaign
                .hanse_taken
                .retain(|(city, _)| *city != fort),
        }
        referee.announce(ConquestNews::Restored { power, fort });
    }
}

fn lift_sieges(referee: &mut Referee) {
    let sieges = take(&mut referee.realm.campaign.sieges);
    let (held, lifted): (Vec<_>, Vec<_>) =
        sieges.into_iter().partition(|it| holds(referee.now(), it));
    referee.realm.campaign.sieges = held;
    for Siege { fort, by, .. } in lifted {
        if referee.realm.campaign.stage == Stage::Idle {
            referee
                .realm
                .campaign
                .fallen
                .retain(|(other, _)| *other != fort);
        }
        if referee.realm.taker(fort) != Some(by) {
            referee.announce(ConquestNews::Lifted { power: by, fort });
        }
    }
}

/// While the armies move, a besieger may yet come back.
fn holds(now: Situation, siege: &Siege) -> bool {
    let moving = now.realm.campaign.stage != Stage::Idle;
    forts::is_held_against(now, siege.fort, siege.by.into())
        && (moving || forts::presence(now, siege.by, siege.fort.place) > 0)
}
