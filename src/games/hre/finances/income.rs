//! Collecting income, and charity (rule 3.1).

use super::{News, levies, receipts};
use crate::games::hre::news::common::Common;
use crate::games::hre::referee::{Referee, SIDES};
use crate::games::hre::{Arm, Owner, Power, Situation, Status, Step};

/// Turkey's controller, unless too many hostile units stand there.
fn turkish_client(now: Situation) -> Option<Power> {
    let turkey = now.scenario.landmarks.turkey;
    now.realm.cards[turkey].controller().filter(|&power| {
        let provinces = now.scenario[turkey].provinces.iter();
        let there = provinces.flat_map(|place| now.realm.land_units_in(place));
        let hostile = there.filter(|unit| now.hostile_unit(unit, power));
        hostile.count() < now.scenario.finances.turkey_silenced_by as usize
    })
}

pub fn begin(referee: &mut Referee) {
    referee.announce(Common::Heading("Income"));
    collect_income(referee);
    give_charity(referee);
    rally_palatine_allies(referee);
    referee.ask(Step::Finances, Power::EVERY);
}

fn collect_income(referee: &mut Referee) {
    let now = referee.now();
    let mut receipts = Power::each(|power| receipts::due(now, power));
    let poland = now.realm.cards[referee.scenario.landmarks.poland].controller();
    let turkey = turkish_client(now);
    if let Some(power) = poland {
        receipts[power].poland = Some(referee.dice("Polish aid").roll(SIDES));
    }
    if let Some(power) = turkey {
        receipts[power].turkey = Some(referee.dice("Turkish aid").roll(SIDES));
    }
    for (power, &receipts) in receipts.iter() {
        referee.realm.crowns[power] += receipts.total();
        let treasury = referee.realm.crowns[power];
        referee.announce(News::Income {
            power,
            receipts,
            treasury,
        });
    }
    if receipts.values().any(|paid| paid.poland == Some(SIDES)) {
        return_polish_gendarme(referee);
    }
    if receipts.values().any(|paid| paid.turkey == Some(SIDES)) {
        for power in [Power::Spain, Power::Austria] {
            let lost = referee.charge(power, referee.scenario.finances.turkish_raid);
            referee.announce(News::Raided { power, lost });
        }
    }
}

fn return_polish_gendarme(referee: &mut Referee) {
    let (now, card) = (referee.now(), referee.scenario.landmarks.poland);
    let (poland, arm) = (Owner::Minor(card), Arm::Gendarme);
    let clear = levies::rallying_point(now.scenario, card)
        .filter(|&place| !now.occupied_against(poland).contains(place));
    if let Some(place) = clear.filter(|_| now.spare(poland, arm) > 0) {
        levies::return_unit(referee, card, arm, place);
    }
}

fn give_charity(referee: &mut Referee) {
    let treasury = referee.scenario.finances.charity;
    for power in Power::ALL {
        if referee.realm.crowns[power] < treasury {
            referee.realm.crowns[power] = treasury;
            referee.announce(News::Charity { power, treasury });
        }
    }
}

/// Section 8: Denmark and the United Provinces, after they have paid as influenced cards.
fn rally_palatine_allies(referee: &mut Referee) {
    let landmarks = referee.scenario.landmarks;
    let due = referee.realm.turn == referee.scenario.finances.palatine_allies_turn;
    for card in [landmarks.denmark, landmarks.united_provinces] {
        if due && referee.realm.cards[card] == Status::Influenced(Power::Palatine) {
            referee.set_card(card, Status::Controlled(Power::Palatine));
            referee.announce(News::Rallied(card));
        }
    }
}
