//! The winners pay, and take their lots (rule 4.7).

use std::collections::BTreeSet;
use std::mem;

use super::{Bid, Lead, Lot, News, lot, worth};
use crate::games::hre::news::common::Common;
use crate::games::hre::referee::Referee;
use crate::games::hre::{
    Card, Leader, Leaders, Owner, Place, Power, Powers, Realm, Situation, Status, Troops,
    Whereabouts, corrections, finances, forces, territory, war,
};

pub(super) fn award_lots(referee: &mut Referee) {
    let auction = &mut referee.realm.auction;
    (auction.round, auction.passed) = (0, Powers::NONE);
    let leads = mem::take(&mut auction.leads);
    if leads.is_empty() {
        return;
    }
    referee.announce(News::Closed);
    let before = referee.realm.clone();
    leads.into_iter().for_each(|lead| award(referee, lead));
    part_new_enemies(referee, &before);
    turn_out_of_cities(referee, &before);
}

/// 6.12: those inside a city that their besiegers have bought are in the field again.
fn turn_out_of_cities(referee: &mut Referee, before: &Realm) {
    let (now, before) = (referee.now(), Situation::new(referee.scenario, before));
    let is_shut = |place| {
        let was_inside = |owner| {
            before
                .realm
                .land_units_in(place)
                .any(|it| it.owner == owner && war::inside(before, it).is_some())
        };
        now.realm
            .land_units_in(place)
            .any(|it| war::inside(now, it).is_some() && was_inside(it.owner))
    };
    if now.in_force(corrections::SIEGES_END) {
        referee.realm.in_city = now.realm.in_city.filter(is_shut);
    }
}

/// Locks for each leading bid what it costs under the rules in force.
pub fn reprice_leads(referee: &mut Referee) {
    let mut leads = referee.realm.auction.leads.clone();
    for lead in &mut leads {
        lead.cost = worth::appraise(referee.now(), lead.power, lead.bid).cost;
    }
    referee.realm.auction.leads = leads;
}

fn award(referee: &mut Referee, lead: Lead) {
    let Lead { power, bid, .. } = lead;
    // Leaders are awarded first, and one may have been given this very card.
    if lot::bar_on(referee.now(), bid.lot).is_some() {
        return referee.announce(News::Forestalled(lead));
    }
    referee.charge(power, lead.cost);
    referee.announce(News::Won {
        lead,
        from: lot::holder_of(referee.realm, bid.lot),
    });
    match bid.lot {
        Lot::Card(card) => award_cards(referee, power, card),
        Lot::Leader(leader) => award_leader(referee, power, leader, bid),
        Lot::Marauders(place) => {
            let band = referee.realm.units.iter().enumerate();
            let band =
                band.filter(|(_, unit)| unit.place == place && unit.owner == Owner::Marauders);
            let band: Vec<_> = band.map(|(index, _)| index).collect();
            enlist(referee, power, &band, place);
        }
    }
}

fn award_cards(referee: &mut Referee, power: Power, head: Card) {
    let won = lot::sold_with(referee.now(), head) - referee.realm.held_by(power);
    for card in won.iter() {
        referee.set_card(card, Status::Influenced(power));
        // A side does not occupy its own provinces.
        for place in referee.scenario[card].provinces.iter() {
            referee.realm.taken[place] =
                referee.realm.taken[place].filter(|&taker| !referee.realm.allied(taker, power));
        }
    }
    if !won.without(head).is_empty() {
        referee.announce(News::Followed {
            cards: won.without(head),
            lot: Lot::Card(head),
        });
    }
}

/// A leader whom his employer keeps stays where he is.
fn award_leader(referee: &mut Referee, power: Power, leader: Leader, bid: Bid) {
    if referee.realm.employer(leader) != Some(power) {
        let army = finances::mercenary_army(referee.now(), leader);
        let army: Vec<_> = army
            .into_iter()
            .filter(|&index| referee.realm.units[index].mercenary)
            .collect();
        let troops = troops_at(referee.realm, &army);
        let place = enlist(
            referee,
            power,
            &army,
            bid.at.unwrap_or(referee.scenario.powers[power].capital),
        );
        referee.realm.leaders[leader] = Whereabouts::Serving(power.into(), place);
        finances::note_hiring(referee, leader, power);
        referee.announce(News::Joined {
            leader,
            place,
            troops,
        });
        let cards = referee.realm.ceded_to(leader);
        if !cards.is_empty() {
            referee.announce(News::Followed {
                cards,
                lot: bid.lot,
            });
        }
    }
    if let Some(card) = bid.with {
        referee.set_card(card, Status::Ceded(leader));
    }
}

/// Mercenaries enter a power's pay in `place`, or the nearest refuge if hostile units stand
/// there. Says where they are.
fn enlist(referee: &mut Referee, power: Power, units: &[usize], place: Place) -> Place {
    let owner = power.into();
    for &index in units {
        referee.realm.units[index].owner = owner;
    }
    let now = referee.now();
    let unsafe_here = now
        .realm
        .land_units_in(place)
        .any(|unit| now.hostile(unit.owner, owner));
    let army = war::Army::new(now, place, Leaders::NONE, units.to_vec());
    let is_open = |to| war::may_fall_back(now, &army, to);
    let to = unsafe_here
        .then(|| territory::refuge(now, owner, place, is_open))
        .flatten();
    if to.is_some() {
        referee.announce(Common::Displaced {
            owner,
            troops: troops_at(referee.realm, units),
            from: place,
            to,
        });
    }
    for &index in units {
        referee.realm.units[index].place = to.unwrap_or(place);
    }
    to.unwrap_or(place)
}

fn troops_at(realm: &Realm, units: &[usize]) -> Troops {
    units.iter().map(|&index| &realm.units[index]).collect()
}

/// Where a minor state's army has changed sides among its old friends, it stays if it is at
/// home and they leave; anywhere else it leaves. Old enemies, as at a siege, stay as they are.
fn part_new_enemies(referee: &mut Referee, before: &Realm) {
    let before = Situation::new(referee.scenario, before);
    let stacks = |realm: &Realm| -> BTreeSet<(Place, Owner)> {
        let land = realm.units.iter().filter(|unit| unit.arm.is_land());
        land.map(|unit| (unit.place, unit.owner)).collect()
    };
    let turned = |&(_, owner): &(Place, Owner)| before.patron(owner) != referee.now().patron(owner);
    let turncoats: Vec<_> = stacks(referee.realm).into_iter().filter(turned).collect();
    for (place, state) in turncoats {
        let (now, present) = (referee.now(), stacks(referee.realm));
        let betrayed = present.iter().filter(|&&(at, other)| {
            at == place && now.hostile(state, other) && !before.hostile(state, other)
        });
        let betrayed: Vec<Owner> = betrayed.map(|&(_, other)| other).collect();
        if betrayed.is_empty() || !present.contains(&(place, state)) {
            continue;
        }
        if referee.scenario[place]
            .card
            .is_some_and(|card| now.is_homeland(card, state))
        {
            betrayed
                .into_iter()
                .for_each(|other| forces::displace(referee, other, place));
        } else {
            forces::displace(referee, state, place);
        }
    }
}
