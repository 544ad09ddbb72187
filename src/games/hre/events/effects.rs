//! Rolling the turn's event, and what each one does.

use super::losses::{lose_at_sea, lose_in, lose_on_land};
use super::news::Lapse;
use super::{Event, EventEffects, News, famine};
use crate::games::hre::forces::Cause;
use crate::games::hre::news::common::Common;
use crate::games::hre::referee::{Referee, SIDES, at_random};
use crate::games::hre::{
    Card, Owner, Places, Power, Situation, Status, Whereabouts, corrections, finances, forces, war,
};

/// Why an event is ignored now, if it is.
fn lapse(now: Situation, event: Event) -> Option<Lapse> {
    let denmark = now.realm.cards[now.scenario.landmarks.denmark];
    match event {
        Event::Pirates | Event::Huguenots if now.realm.turn > now.scenario.events.english_until => {
            Some(Lapse::TooLate)
        }
        Event::BalticWar if now.realm.events.baltic_war || denmark == Status::Removed => {
            Some(Lapse::OnceOnly)
        }
        Event::BalticWar if denmark.holder() == Some(Power::Sweden) => {
            Some(Lapse::SwedenHoldsDenmark)
        }
        _ => None,
    }
}

pub fn begin(referee: &mut Referee) {
    referee.realm.events = EventEffects {
        baltic_war: referee.realm.events.baltic_war,
        ..EventEffects::default()
    };
    if referee.realm.turn >= referee.scenario.events.first_turn {
        roll_event(referee);
    }
}

fn roll_event(referee: &mut Referee) {
    referee.announce(Common::Heading("Random event"));
    let mut dice = referee.dice("event");
    let dice = [dice.roll(SIDES), dice.roll(SIDES)];
    let event = Event::rolled(dice[0], dice[1]);
    let lapse = event.and_then(|event| lapse(referee.now(), event));
    referee.announce(News::Rolled { dice, event, lapse });
    if let (Some(event), None) = (event, lapse) {
        befall(referee, event);
    }
}

fn befall(referee: &mut Referee, event: Event) {
    let (figures, anywhere) = (referee.scenario.events, referee.scenario.provinces);
    match event {
        Event::Pirates => {
            rob(referee, Power::Spain, figures.pirates_crowns);
            lose_at_sea(referee, Power::Spain.into());
        }
        Event::Huguenots => huguenots(referee),
        Event::TurkishRaids => {
            let power = draw_among(referee, &[Power::Austria, Power::Spain]);
            rob(referee, power, figures.raids_crowns);
        }
        Event::RussianWar => {
            lose_at_sea(referee, Power::Sweden.into());
            lose_on_land(referee, Power::Sweden, figures.russian_loss, anywhere);
            rob(referee, Power::Sweden, figures.russian_crowns);
        }
        Event::ItalianUprising => italian_uprising(referee),
        Event::BalticWar => baltic_war(referee),
        Event::Famine | Event::Plague => famine::starve(referee, event),
        Event::Riot => {
            let power = draw_nation(referee);
            referee.realm.events.riot = Some(power);
            referee.announce(News::Riot(power));
        }
        Event::Revolt | Event::Heresy => revolt(referee, event),
        Event::Death => leader_dies(referee),
        Event::Conversion => {
            let power = draw_nation(referee);
            referee.realm.events.conversion = Some(power);
            referee.announce(News::Conversion(power));
        }
        Event::Boom => boom(referee),
    }
}

fn draw_nation(referee: &mut Referee) -> Power {
    draw_among(referee, &Power::BY_ID)
}

fn draw_among(referee: &mut Referee, powers: &[Power]) -> Power {
    let (index, dice) = at_random(&mut referee.dice("event/nation"), powers.len());
    let power = powers[index];
    referee.announce(News::Drawn { power, dice });
    power
}

fn rob(referee: &mut Referee, power: Power, crowns: u32) {
    let crowns = referee.charge(power, crowns);
    referee.announce(News::Robbed { power, crowns });
}

/// Where France has a choice, it makes it with its finances.
fn huguenots(referee: &mut Referee) {
    lose_at_sea(referee, Power::France.into());
    let (now, points) = (referee.now(), referee.scenario.events.huguenots_loss);
    if now.in_force(corrections::HUGUENOTS) && finances::has_choice_of_losses(now, points) {
        referee.realm.events.huguenots = points;
        return referee.announce(News::Huguenots(points));
    }
    let france = now.scenario[now.scenario.landmarks.france].provinces;
    lose_on_land(referee, Power::France, points, france);
}

fn italian_uprising(referee: &mut Referee) {
    let (scenario, landmarks) = (referee.scenario, referee.scenario.landmarks);
    let mut risen = false;
    for card in [landmarks.milan, landmarks.venice, landmarks.savoy] {
        let provinces = scenario[card].provinces;
        let [spanish, austrian] =
            [Power::Spain, Power::Austria].map(|power| kill_unit(referee, power, provinces));
        risen |= spanish || austrian;
        let deserted = provinces
            .iter()
            .all(|place| referee.realm.land_units_in(place).next().is_none());
        if (spanish || austrian) && deserted {
            liberate(referee, card);
        }
    }
    if !risen {
        referee.announce(News::Harmless);
    }
}

/// A whole unit dies, whatever its strength. Says whether there was one.
fn kill_unit(referee: &mut Referee, power: Power, within: Places) -> bool {
    let victim = forces::first_to_suffer(referee, |unit| {
        unit.owner == power.into() && unit.arm.is_land() && within.contains(unit.place)
    });
    if let Some(index) = victim {
        referee.announce(News::Killed(referee.realm.units[index]));
        forces::destroy(referee, Cause::Hardship, index);
    }
    victim.is_some()
}

fn liberate(referee: &mut Referee, card: Card) {
    for place in referee.scenario[card].provinces.iter() {
        referee.realm.taken[place] = None;
    }
    if referee.realm.cards[card] != Status::Independent && !referee.scenario[card].is_reserve() {
        referee.set_card(card, Status::Independent);
        referee.announce(News::Independent(card));
    }
}

fn baltic_war(referee: &mut Referee) {
    let (scenario, landmarks) = (referee.scenario, referee.scenario.landmarks);
    referee.realm.events.baltic_war = true;
    lose_at_sea(referee, Power::Sweden.into());
    lose_at_sea(referee, Owner::Minor(landmarks.hansa));
    lose_on_land(
        referee,
        Power::Sweden,
        scenario.events.baltic_loss,
        scenario.provinces,
    );
    forces::disband_minor(referee, landmarks.denmark);
    referee.set_card(landmarks.denmark, Status::Removed);
    referee.announce(News::Removed(landmarks.denmark));
}

/// Events 42 and 43.
fn revolt(referee: &mut Referee, event: Event) {
    let power = draw_nation(referee);
    let (now, scenario) = (referee.now(), referee.scenario);
    let is_restless =
        |card| event == Event::Revolt || finances::is_of_another_faith(now, card, power);
    let conquests = now
        .realm
        .cards
        .select(|status| *status == Status::Conquered(power));
    let mut restless = Vec::from_iter(
        conquests
            .filter(is_restless)
            .iter()
            .flat_map(|card| scenario.lands(card).iter()),
    );
    if now.in_force(corrections::EVENTS_BY_PROVINCE) {
        let taken = now.realm.taken.select(|taker| *taker == Some(power));
        restless.extend(
            taken
                .iter()
                .filter(|&place| scenario[place].card.is_some_and(is_restless)),
        );
        let cities = now.realm.campaign.hanse_taken.iter();
        let cities =
            cities.filter(|(_, taker)| *taker == power && is_restless(scenario.landmarks.hansa));
        restless.extend(cities.map(|(city, _)| city.place));
        restless.sort();
        restless.dedup();
    }
    let mut harmed = false;
    for place in restless {
        // A controlled minor's units hold a conquest too, and suffer if the power has none there.
        let now = referee.now();
        let owners = now.realm.land_units_in(place).map(|unit| unit.owner);
        if let Some(owner) = owners
            .filter(|&owner| now.commander(owner) == Some(power))
            .min()
        {
            harmed |= lose_in(referee, owner, place, scenario.events.revolt_loss, |unit| {
                unit.arm.is_land()
            });
        }
    }
    if !harmed {
        referee.announce(News::Harmless);
    }
    war::lapse_conquests(referee);
}

fn leader_dies(referee: &mut Referee) {
    let (power, scenario) = (draw_nation(referee), referee.scenario);
    let serving = referee
        .realm
        .leaders
        .select(|at| at.owner() == Some(power.into()));
    let mut leaders: Vec<_> = serving.iter().collect();
    leaders.sort_by_key(|&leader| &scenario[leader].id);
    let (index, dice) = at_random(&mut referee.dice("event/leader"), leaders.len());
    let Some(&leader) = leaders.get(index) else {
        return referee.announce(News::Harmless);
    };
    let freed = referee
        .realm
        .cards
        .select(|status| *status == Status::Ceded(leader));
    forces::remove_leader(referee, leader, Whereabouts::Dead);
    referee.realm.events.death = Some((power, leader));
    let successor = referee.now().next_in_line(leader);
    referee.announce(News::Died {
        leader,
        dice,
        successor,
    });
    freed
        .iter()
        .for_each(|card| referee.announce(News::Independent(card)));
}

fn boom(referee: &mut Referee) {
    let (power, count) = (draw_nation(referee), referee.scenario.events.boom_dice);
    let mut stream = referee.dice("event/boom");
    let dice: Vec<_> = (0..count).map(|_| stream.roll(SIDES)).collect();
    referee.realm.crowns[power] += dice.iter().sum::<u32>();
    referee.announce(News::Boom { power, dice });
}
