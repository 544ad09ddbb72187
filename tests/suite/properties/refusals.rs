//! A refused order changes nothing, and no order makes the rules panic.

use chancery::engine::{Author, Entry, Seat};

use super::Setup;
use super::garbage::{NONSENSE, mutated, noise};
use super::setups::on_every_setup;
use super::table::{Order, Table};

/// Spoilt forms of a legal order, each with its kind.
fn spoilt(table: &mut Table, legal: &Order, earlier: &str) -> [(&'static str, Order); 5] {
    let Order { seat, text } = legal;
    let other = table.any_seat();
    let chance = &mut table.chance;
    let send = |text: String| Order::new(*seat, text);
    [
        ("noise", send(noise(chance))),
        ("a mutated order", send(mutated(text, earlier, chance))),
        ("an order of another time", send(earlier.to_owned())),
        ("another seat's order", Order::new(other, text)),
        ("a bad second line", send(format!("{text}\n{NONSENSE}"))),
    ]
}

on_every_setup!(a_refused_order_changes_nothing);
fn a_refused_order_changes_nothing(setup: &Setup) {
    let wanted = [
        (50, "noise"),
        (50, "a mutated order"),
        (50, "an order of another time"),
        (30, "another seat's order"),
        (50, "a bad second line"),
    ];
    setup.play(2, &wanted, |mut table, met| {
        let mut given = vec![NONSENSE.to_owned()];
        table.play(|table, legal| {
            given.push(legal.text.clone());
            if !table.chance.one_in(2) {
                return;
            }
            let earlier = table.chance.pick(&given).unwrap();
            let before = table.game.snapshot();
            for (case, order) in spoilt(table, legal, earlier) {
                match table.try_to(&order) {
                    Ok(_) => {
                        let mut unquoted = order.text.split('"').step_by(2);
                        assert!(
                            !unquoted.any(|it| it.contains(NONSENSE)),
                            "{order:?} was accepted"
                        );
                        table.game = table.restore(&before).game;
                    }
                    Err(refusal) => {
                        assert_eq!(table.game.snapshot(), before, "{order:?}");
                        assert!(!refusal.reason.is_empty(), "{order:?}");
                        met.note(case);
                    }
                }
            }
        });
        for text in given {
            let order = Order::new(table.any_seat(), text);
            assert!(table.try_to(&order).is_err(), "{order:?} after the end");
        }
    });
}

on_every_setup!(an_entry_for_a_seat_that_is_not_there_is_refused);
fn an_entry_for_a_seat_that_is_not_there_is_refused(setup: &Setup) {
    setup.play(1, &[], |mut table, _| {
        for seat in [Seat(table.ruleset.seats().len() as u8), Seat(255)] {
            let (by, text) = (Author::Default, "ready".to_owned());
            let orders = Entry::Orders { seat, by, text };
            for entry in [orders, Entry::TakeBack { seat }, Entry::Vacate { seat }] {
                assert!(table.game.apply(&entry).is_err(), "{entry:?}");
            }
        }
    });
}
