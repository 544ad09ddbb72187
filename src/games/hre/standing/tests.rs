//! Standing orders at work in a real game, from the standard opening.

use crate::engine::bot::any_filling;
use crate::engine::standing::{self, Book, GameInPlay, IfRefused};
use crate::engine::{
    Author, Entry, FileText, Game, Kind, Options, Progress, Refusal, Seat, Secret, Value, View,
};
use crate::games::hre::{HolyRomanEmpire, Scenario};

const AUSTRIA: Seat = Seat(0);
const SPAIN: Seat = Seat(1);
const BAVARIA: Seat = Seat(2);
const PALATINE: Seat = Seat(5);

mod promises;

struct Table {
    game: Box<dyn Game>,
    records: Vec<Book>,
    /// What standing orders have answered, and why any stopped.
    given: Vec<String>,
    stops: Vec<String>,
}

impl Table {
    fn new(players: u32) -> Self {
        Self::changed(players, "")
    }

    /// With more lines in the opening position.
    fn changed(players: u32, position: &str) -> Self {
        let options = Options::from([("players".to_owned(), players.into())]);
        let text = Scenario::STANDARD.replace("\n[position]", &format!("\n[position]\n{position}"));
        let rules = Kind::of::<HolyRomanEmpire>()
            .load(&FileText::decode(text.as_bytes()).unwrap(), &options)
            .unwrap();
        let (game, _) = rules.start(Secret("standing".into()).seed([]));
        Self {
            game,
            records: vec![Book::default(); rules.seats().len()],
            given: Vec::new(),
            stops: Vec::new(),
        }
    }

    fn enter(&mut self, seat: Seat, by: Author, text: &str) -> Result<(), Refusal> {
        let text = text.to_owned();
        self.game.apply(&Entry::Orders { seat, by, text }).map(drop)
    }

    fn send(&mut self, seat: Seat, text: &str) -> Result<(), Refusal> {
        let view = self.game.view(Some(seat));
        let book = &mut self.records[seat.index()];
        book.tidy(&*view);
        if let Some(rest) = book.amend(&*view, text)?.text {
            self.enter(seat, Author::Player, &rest)?;
        }
        standing::answer_all(self);
        Ok(())
    }

    /// Gives defaults until `seat` is asked in a step whose title begins so, or the turn ends.
    fn until(&mut self, seat: Seat, step: &str) -> bool {
        let turn = self.game.view(None).phase().index;
        while self.game.view(None).phase().index == turn {
            let awaiting = self.game.progress().awaiting;
            if awaiting.contains(seat) && self.game.view(None).phase().step.starts_with(step) {
                return true;
            }
            let next = awaiting.iter().next().unwrap();
            let default = self.game.view(Some(next)).bare_prompts().remove(0).default;
            self.send(next, &default).unwrap();
        }
        false
    }

    fn done(&mut self, seats: impl IntoIterator<Item = u8>) {
        seats
            .into_iter()
            .for_each(|seat| self.send(Seat(seat), "done").unwrap());
    }

    fn shows(&self, key: &str, text: &str) -> bool {
        self.game.view(None).position()[key] == Value::Text(text.into())
    }
}

impl GameInPlay for Table {
    fn progress(&self) -> Option<Progress> {
        Some(self.game.progress())
    }

    fn view(&self, seat: Seat) -> Option<Box<dyn View>> {
        Some(self.game.view(Some(seat)))
    }

    fn book(&mut self, seat: Seat) -> Option<&mut Book> {
        self.records.get_mut(seat.index())
    }

    fn give(&mut self, seat: Seat, order: &str) -> Result<(), Refusal> {
        self.given.push(order.to_owned());
        self.enter(seat, Author::Standing, order)
    }

    fn tell(&mut self, _: Seat, _: IfRefused, news: &str) {
        self.stops.push(news.to_owned());
    }
}

#[test]
fn a_plan_written_during_the_finances_makes_the_whole_move() {
    let mut table = Table::new(6);
    table
        .send(
            AUSTRIA,
            "plan march bucquoi to moravia; march bucquoi to silesia\nplan halt",
        )
        .unwrap();
    assert!(!table.until(AUSTRIA, "Movement"));
    assert!(table.shows("leader.bucquoi", "austria silesia"));
}

#[test]
fn a_plan_written_during_the_move_runs_at_once_and_on_past_its_dice() {
    let mut table = Table::new(6);
    assert!(table.until(BAVARIA, "Movement"));
    table
        .send(
            BAVARIA,
            "plan march tilly to salzburg; attack tilly; try loot tilly; halt",
        )
        .unwrap();
    assert_eq!(
        table.given[..2],
        ["march tilly to salzburg", "attack tilly"]
    );
    assert_eq!(table.given.last().unwrap(), "halt");
}

#[test]
fn a_plan_stops_at_an_attack_that_was_not_marked() {
    let mut table = Table::new(6);
    table
        .send(BAVARIA, "plan march tilly to upper-palatinate; halt")
        .unwrap();
    assert!(table.until(BAVARIA, "Movement"));
    assert!(table.stops[0].contains("the plan asked for no attack") && table.given.is_empty());
    table
        .send(BAVARIA, "plan engage march tilly to upper-palatinate")
        .unwrap();
    assert_eq!(table.given, ["march tilly to upper-palatinate"]);
}

#[test]
fn an_illegal_step_stops_a_plan_unless_it_was_only_to_be_tried() {
    let mut table = Table::new(6);
    table
        .send(
            AUSTRIA,
            "plan try loot bucquoi; march bucquoi to moravia; siege bucquoi; halt",
        )
        .unwrap();
    assert!(table.until(AUSTRIA, "Movement"));
    assert_eq!(table.given, ["march bucquoi to moravia"]);
    assert!(table.stops[0].starts_with("Your plan left out “Loot with Bucquoi”, and went on. "));
    assert!(table.stops[1].contains("no hostile city in Moravia"));
}

#[test]
fn a_step_is_given_only_where_the_army_was_meant_to_stand() {
    let mut table = Table::new(6);
    table
        .send(AUSTRIA, "plan in moravia march bucquoi to upper-austria")
        .unwrap();
    assert!(table.until(AUSTRIA, "Movement"));
    assert!(table.stops[0].contains("The army is not in Moravia"));
}

#[test]
fn a_player_of_several_powers_has_a_plan_for_each() {
    let mut table = Table::new(5);
    assert!(
        table.send(SPAIN, "plan halt").is_err() && table.send(SPAIN, "plan france: halt").is_err()
    );
    table
        .send(
            SPAIN,
            "plan spain: halt\nplan bavaria: march tilly to salzburg; halt",
        )
        .unwrap();
    assert!(!table.until(SPAIN, "Movement"));
    assert!(table.shows("leader.tilly", "bavaria salzburg"));
}

#[test]
fn finances_upgrade_until_the_crowns_to_keep_are_reached() {
    for (keep, upgrades) in [(0, 3), (200, 0)] {
        let mut table = Table::new(6);
        table
            .send(AUSTRIA, &format!("standing finances keep {keep}"))
            .unwrap();
        assert_eq!(table.given[0].matches("upgrade").count(), upgrades);
        assert!(!table.game.progress().awaiting.contains(AUSTRIA));
    }
}

#[test]
fn a_raise_is_the_least_that_leads_and_never_above_its_limit() {
    for (limit, winner) in [(3, "influenced austria"), (2, "influenced bavaria")] {
        let mut table = Table::new(6);
        table
            .send(AUSTRIA, &format!("standing raise salzburg {limit}"))
            .unwrap();
        assert!(table.until(BAVARIA, "Bidding") && table.given.is_empty());
        table.send(BAVARIA, "bid salzburg 2").unwrap();
        table.until(AUSTRIA, "Alliances");
        assert!(table.shows("card.salzburg", winner));
    }
}

#[test]
fn a_challenged_card_is_defended() {
    let mut table = Table::new(6);
    table.done(0..6);
    table.send(AUSTRIA, "standing defend 5").unwrap();
    table.send(BAVARIA, "bid mainz 3").unwrap();
    table.done(0..6);
    assert_eq!(table.given, ["bid mainz 2\ndone"]);
}

#[test]
fn readiness_waits_for_an_open_offer() {
    let mut table = Table::new(6);
    table.until(AUSTRIA, "Alliances");
    table
        .send(SPAIN, "offer alliance catholic-league spain austria")
        .unwrap();
    table.send(AUSTRIA, "standing ready").unwrap();
    assert!(table.given.is_empty());
    table.send(AUSTRIA, "decline spain").unwrap();
    assert_eq!(table.given, ["ready"]);
}

#[test]
fn electors_vote_as_they_were_told() {
    let mut table = Table::new(6);
    table
        .send(PALATINE, "standing vote bavaria\nstanding diet yes")
        .unwrap();
    table.until(AUSTRIA, "Alliances");
    table
        .send(AUSTRIA, "call election\ncall diet truce")
        .unwrap();
    table.until(AUSTRIA, "Movement");
    assert_eq!(table.given, ["vote bavaria", "vote yes"]);
}

#[test]
fn an_army_fights_with_the_share_of_strength_that_was_named() {
    // Thurn's 1 strength point is attacked by Bucquoi's 1.
    for (percent, answer) in [(100, "fight"), (101, "withdraw")] {
        let mut table = Table::new(6);
        table
            .send(PALATINE, &format!("standing fight {percent}"))
            .unwrap();
        table.until(AUSTRIA, "Movement");
        table
            .send(AUSTRIA, "march bucquoi to moravia upper-bohemia")
            .unwrap();
        assert_eq!(table.given[0], answer);
    }
}

#[test]
fn a_beaten_army_goes_to_the_first_ranked_province_that_is_open() {
    let mut table = Table::new(6);
    table
        .send(
            PALATINE,
            "standing fight 0\nstanding retreat milan lower-bohemia",
        )
        .unwrap();
    table
        .send(PALATINE, "hire 3 infantry in upper-bohemia\nstand 1")
        .unwrap();
    table
        .send(AUSTRIA, "hire 4 infantry in lower-austria\nstand 100")
        .unwrap();
    table.until(AUSTRIA, "Movement");
    table
        .send(AUSTRIA, "march bucquoi to moravia upper-bohemia")
        .unwrap();
    assert_eq!(table.given, ["fight", "retreat lower-bohemia"]);
}

#[test]
fn every_form_is_accepted_and_what_it_sets_can_be_cleared() {
    let mut chance = Secret("forms".into()).seed([]).stream("forms");
    for players in [2, 6] {
        let mut table = Table::new(players);
        table.send(AUSTRIA, "done").unwrap();
        let topics = |table: &Table| {
            table
                .game
                .view(Some(AUSTRIA))
                .standing()
                .unwrap()
                .topics(&table.records[0], crate::engine::standing::Forms::Wanted)
        };
        for _ in 0..4 {
            for topic in topics(&table) {
                if let Some(answer) = chance.pick(&topic.answers) {
                    let text = any_filling(answer, &mut chance);
                    assert_eq!(table.send(AUSTRIA, &text), Ok(()), "{text}");
                }
            }
        }
        assert!(topics(&table).iter().all(|topic| !topic.set.is_empty()));
        for topic in topics(&table) {
            table.send(AUSTRIA, &topic.clear).unwrap();
        }
        assert!(topics(&table).iter().all(|topic| topic.set.is_empty()));
    }
}
