//! The referee's part at the end of a turn (sections 7 and 8).

use super::{Ending, News};
use crate::games::hre::news::common::Common;
use crate::games::hre::referee::Referee;
use crate::games::hre::sequence::{Chapter, go_on_after};
use crate::games::hre::{Card, PerPower, Places, Power, Powers, Situation, Status, Step};

impl Situation<'_> {
    /// Whether a power commands a land unit in any of a card's provinces.
    fn keeps_troops_in(self, power: Power, card: Card) -> bool {
        let provinces = self.scenario[card].provinces.iter();
        let mut units = provinces.flat_map(|place| self.realm.land_units_in(place));
        units.any(|unit| self.commander(unit.owner) == Some(power))
    }

    /// 5.1 and 7.2: why the game ends with this turn, if it does.
    fn ending(self, scores: &PerPower<i32>) -> Option<Ending> {
        let mark = self.scenario.scoring.sudden_victory as i32;
        let triumphant = scores.select(|&score| score >= mark);
        if !triumphant.is_empty() {
            Some(Ending::Triumph(triumphant))
        } else if self.congress.peace {
            Some(Ending::Peace)
        } else {
            (self.turn >= self.scenario.calendar.turns).then_some(Ending::LastTurn)
        }
    }
}

impl Referee<'_, '_> {
    pub fn end_turn(&mut self) {
        self.announce(Common::Heading("The end of the turn"));
        self.hungary_defects();
        self.halberstadt_revolts();
        self.lapse_conquests();
        self.recover_from_loot();
        let scores = self.record_scores();
        if let Some(ending) = self.now().ending(&scores) {
            let winners = self.now().front_runners();
            self.announce(News::Over { ending, winners });
            self.realm.annals.winners = Some(winners);
            return self.ask(Step::Over, Powers::NONE);
        }
        go_on_after(self, Chapter::End);
    }

    /// Section 8.
    fn hungary_defects(&mut self) {
        let (now, named) = (self.now(), self.scenario.landmarks);
        let card = named.austrian_hungary;
        if let Some(from) = now.cards[card].holder()
            && let Some(to) = now.cards[named.transylvania].holder()
            && now.cards[card] != Status::Controlled(to)
            && !now.keeps_troops_in(from, card)
        {
            self.set_card(card, Status::Controlled(to));
            self.announce(News::Defected { from, to });
        }
    }

    /// Section 8.
    fn halberstadt_revolts(&mut self) {
        let (now, card) = (self.now(), self.scenario.landmarks.halberstadt);
        if let Status::Conquered(power) | Status::Influenced(power) | Status::Controlled(power) =
            now.cards[card]
            && (power == Power::Spain || now.emperor() == Some(power))
            && !now.keeps_troops_in(power, card)
        {
            self.set_card(card, Status::Independent);
            self.announce(News::Revolted(power));
        }
    }

    /// 6.9
    fn recover_from_loot(&mut self) {
        let turn = self.realm.turn;
        let recovered = self
            .realm
            .looted
            .extract_if(.., |(_, until)| *until <= turn);
        let recovered: Places = recovered.map(|(place, _)| place).collect();
        if !recovered.is_empty() {
            self.announce(News::Recovered(recovered));
        }
    }

    fn record_scores(&mut self) -> PerPower<i32> {
        let now = Situation::new(self.scenario, self.realm);
        let sheets = Power::each(|power| now.score_sheet(power));
        let (scores, incomes) = (
            sheets.map(|_, sheet| sheet.total()),
            sheets.map(|_, sheet| sheet.income),
        );
        let mut ranked = Power::ALL;
        ranked.sort_by_key(|&power| -scores[power]);
        self.announce(News::Scores);
        for power in ranked {
            let last = self
                .realm
                .annals
                .scores
                .last()
                .map(|(_, scores)| scores[power]);
            self.announce(News::Score {
                power,
                score: scores[power],
                income: incomes[power],
                last,
            });
        }
        self.realm
            .annals
            .scores
            .push((self.realm.turn, scores.clone()));
        scores
    }
}
