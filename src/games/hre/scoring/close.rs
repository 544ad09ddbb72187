//! The referee's part at the end of a turn (sections 7 and 8).

use super::{Ending, News, score};
use crate::games::hre::news::common::Common;
use crate::games::hre::referee::Referee;
use crate::games::hre::{Card, PerPower, Places, Power, Powers, Situation, Status, Step, war};

/// Whether a power commands a land unit in any of a card's provinces.
fn keeps_troops_in(now: Situation, power: Power, card: Card) -> bool {
    let provinces = now.scenario[card].provinces.iter();
    let mut units = provinces.flat_map(|place| now.realm.land_units_in(place));
    units.any(|unit| now.commander(unit.owner) == Some(power))
}

/// 5.1 and 7.2: why the game ends with this turn, if it does.
fn ending(now: Situation, scores: &PerPower<i32>) -> Option<Ending> {
    let mark = now.scenario.scoring.sudden_victory as i32;
    let triumphant = scores.select(|&score| score >= mark);
    if !triumphant.is_empty() {
        Some(Ending::Triumph(triumphant))
    } else if now.realm.congress.peace {
        Some(Ending::Peace)
    } else {
        (now.realm.turn >= now.scenario.calendar.turns).then_some(Ending::LastTurn)
    }
}

pub fn end_turn(referee: &mut Referee) {
    referee.announce(Common::Heading("The end of the turn"));
    hungary_defects(referee);
    halberstadt_revolts(referee);
    war::lapse_conquests(referee);
    recover_from_loot(referee);
    let scores = record_scores(referee);
    if let Some(ending) = ending(referee.now(), &scores) {
        let winners = score::front_runners(referee.now());
        referee.announce(News::Over { ending, winners });
        referee.realm.results.winners = Some(winners);
        return referee.ask(Step::Over, Powers::NONE);
    }
    referee.close_report();
    referee.realm.turn += 1;
}

/// Section 8.
fn hungary_defects(referee: &mut Referee) {
    let (now, named) = (referee.now(), referee.scenario.landmarks);
    let card = named.austrian_hungary;
    if let Some(from) = now.realm.cards[card].holder()
        && let Some(to) = now.realm.cards[named.transylvania].holder()
        && now.realm.cards[card] != Status::Controlled(to)
        && !keeps_troops_in(now, from, card)
    {
        referee.set_card(card, Status::Controlled(to));
        referee.announce(News::Defected { from, to });
    }
}

/// Section 8.
fn halberstadt_revolts(referee: &mut Referee) {
    let (now, card) = (referee.now(), referee.scenario.landmarks.halberstadt);
    if let Status::Conquered(power) | Status::Influenced(power) | Status::Controlled(power) =
        now.realm.cards[card]
        && (power == Power::Spain || now.emperor() == Some(power))
        && !keeps_troops_in(now, power, card)
    {
        referee.set_card(card, Status::Independent);
        referee.announce(News::Revolted(power));
    }
}

/// 6.9
fn recover_from_loot(referee: &mut Referee) {
    let turn = referee.realm.turn;
    let recovered = referee
        .realm
        .looted
        .extract_if(.., |(_, until)| *until <= turn);
    let recovered: Places = recovered.map(|(place, _)| place).collect();
    if !recovered.is_empty() {
        referee.announce(News::Recovered(recovered));
    }
}

fn record_scores(referee: &mut Referee) -> PerPower<i32> {
    let now = Situation::new(referee.scenario, referee.realm);
    let sheets = Power::each(|power| score::score_sheet(now, power));
    let (scores, for_cards) = (
        sheets.map(|_, sheet| sheet.total()),
        sheets.map(|_, sheet| sheet.cards),
    );
    let mut ranked = Power::ALL;
    ranked.sort_by_key(|&power| -scores[power]);
    referee.announce(News::Scores);
    for power in ranked {
        let last = referee
            .realm
            .results
            .scores
            .last()
            .map(|(_, scores)| scores[power]);
        referee.announce(News::Score {
            power,
            score: scores[power],
            cards: for_cards[power],
            last,
        });
    }
    if referee.scenario.seating.has_means() {
        referee.announce(News::Means(scores.clone()));
    }
    referee
        .realm
        .results
        .scores
        .push((referee.realm.turn, scores.clone()));
    scores
}
