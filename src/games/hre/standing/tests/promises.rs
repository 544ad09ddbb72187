//! A standing order does what its page says, and nothing else.

use super::{AUSTRIA, BAVARIA, SPAIN, Table};
use crate::engine::standing::Forms;

const WALLENSTEIN: &str = r#""leader.wallenstein" = "austria lower-austria""#;

impl Table {
    fn set(&self) -> Vec<String> {
        let view = self.game.view(Some(AUSTRIA));
        let topics = view
            .standing()
            .unwrap()
            .topics(&self.records[0], Forms::Unwanted);
        topics.into_iter().flat_map(|topic| topic.set).collect()
    }
}

#[test]
fn finances_leave_a_leaders_demand_to_the_player() {
    let mut table = Table::changed(6, WALLENSTEIN);
    table.send(AUSTRIA, "standing finances keep 0").unwrap();
    assert!(table.stops[0].contains("Wallenstein demands a card from Austria"));
    table.send(AUSTRIA, "cede trier to wallenstein").unwrap();
    assert_eq!(
        (table.given.len(), table.stops.len(), table.set().len()),
        (0, 1, 1)
    );
    assert!(table.game.progress().awaiting.contains(AUSTRIA));
}

#[test]
fn finances_cede_a_card_if_they_were_told_to() {
    let mut table = Table::changed(6, WALLENSTEIN);
    table.send(AUSTRIA, "standing finances keep 0").unwrap();
    table
        .send(AUSTRIA, "standing finances keep 0 cede")
        .unwrap();
    assert!(table.given[0].starts_with("cede ") && table.set()[0].contains("cede him my cheapest"));
}

#[test]
fn finances_leave_an_army_that_cannot_be_paid_to_the_player() {
    let mut table = Table::changed(6, r#""units.berry" = ["bavaria 30 infantry mercenary"]"#);
    table
        .send(BAVARIA, "standing finances keep 0 cede")
        .unwrap();
    assert!(table.given.is_empty() && table.stops[0].contains("Bavaria cannot pay its whole army"));
}

#[test]
fn passing_the_later_rounds_leaves_standing_bids_in_force() {
    for (players, orders) in [
        (6, ["standing defend 5", "done all"]),
        (6, ["done all", "standing defend 5"]),
        (6, ["standing raise mainz 5", "DONE all"]),
        (4, ["standing defend 5", "austria: done all"]),
    ] {
        let mut table = Table::new(players);
        table.done(0..players as u8);
        orders
            .iter()
            .for_each(|text| table.send(AUSTRIA, text).unwrap());
        table.send(SPAIN, "bid mainz 6").unwrap();
        table.until(AUSTRIA, "Alliances");
        assert!(
            table.shows("card.mainz", "influenced austria"),
            "{orders:?}"
        );
    }
}

#[test]
fn a_standing_bid_that_comes_after_passing_says_so() {
    let mut table = Table::new(6);
    table.done(0..6);
    table.send(AUSTRIA, "done all").unwrap();
    table.send(BAVARIA, "bid mainz 3").unwrap();
    table.done(1..6);
    assert!(table.send(AUSTRIA, "standing raise mainz 5").is_err());
    table.send(AUSTRIA, "standing defend 5").unwrap();
    assert!(table.set()[0].contains("It starts next turn"));
}

#[test]
fn clearing_all_clears_the_settings_too() {
    let mut table = Table::new(2);
    let all = "stand 75\nspain: losses reiter\nfavour spain\nintercept france\nguns support\nstanding diet yes";
    table.send(AUSTRIA, all).unwrap();
    table.send(AUSTRIA, "standing clear stand").unwrap();
    assert_eq!(table.set().len(), 5);
    table.send(AUSTRIA, "standing clear all").unwrap();
    assert_eq!(table.set(), [""; 0]);
}

#[test]
fn a_plan_that_lapses_says_what_it_left_undone() {
    let mut table = Table::new(6);
    table
        .send(AUSTRIA, "plan march bucquoi to moravia; halt")
        .unwrap();
    let mut book = std::mem::take(&mut table.records[0]);
    table.until(AUSTRIA, "nothing");
    let undone = book.tidy(&*table.game.view(Some(AUSTRIA)));
    assert_eq!(
        undone,
        [
            "Your plan for Austria is dropped with “March Bucquoi to Moravia; Halt” undone, since that move is over."
        ]
    );
}
