//! A slip can be taken back until a die is rolled, a secret is shown or someone else has acted.

use chancery::engine::{Deals, Seat};

use super::Setup;
use super::secrets::Secrets;
use super::setups::on_every_setup;
use super::sight::{News, Sight};
use super::table::Table;

/// The seat that could take something back now.
fn slipper(table: &Table) -> Option<Seat> {
    let mut seats = table.seats().into_iter();
    seats.find(|&seat| table.game.undoable(seat).is_some())
}

on_every_setup!(taking_back_restores_the_view);
fn taking_back_restores_the_view(setup: &Setup) {
    let wanted = [(15, "a take-back")];
    setup.play(2, &wanted, |mut table, met| {
        table.play(|table, order| {
            if !table.chance.one_in(10) {
                return;
            }
            let mut slipped = table.fork();
            slipped.give(order);
            if slipped.game.undoable(order.seat).is_none() {
                return;
            }
            assert_eq!(slipped.game.undoable(order.seat), Some(order.text.as_str()));
            slipped.take_back(order.seat).unwrap();
            for reader in [Some(order.seat), Some(table.any_seat())] {
                let (now, before) = (Sight::of(&slipped, reader), Sight::of(table, reader));
                assert_eq!(now, before, "{order:?}");
            }
            met.note("a take-back");
        });
    });
}

on_every_setup!(an_order_stands_after_a_die_a_shown_secret_or_anothers_act);
fn an_order_stands_after_a_die_a_shown_secret_or_anothers_act(setup: &Setup) {
    let wanted = [(15, "a die"), (5, "a shown secret"), (50, "another's act")];
    setup.play(4, &wanted, |mut table, met| {
        let secrets = Secrets::of(setup);
        let mut last_sealed = None;
        while let Some(order) = table.next_order() {
            let (earlier, question) = (slipper(&table), table.game.progress().question);
            // A secret is shown only if an earlier answer to this question was sealed.
            let seals = secrets.seals(&table, &order);
            let answers = seals
                || secrets
                    .closing
                    .iter()
                    .any(|verb| order.text.starts_with(verb));
            let sealed = answers && last_sealed == Some(question);
            if seals {
                last_sealed = Some(question);
            }
            let applied = table.give(&order);
            let (case, bound) = if !applied.rolls.is_empty() {
                ("a die", table.seats())
            } else if sealed && table.game.progress().question != question {
                ("a shown secret", table.seats())
            } else if let Some(seat) = earlier.filter(|&seat| seat != order.seat)
                && !News::of(&applied, Some(seat)).is_none()
            {
                ("another's act", vec![seat])
            } else {
                continue;
            };
            for seat in bound {
                assert_eq!(table.game.undoable(seat), None, "{case}: {order:?}");
                assert!(table.take_back(seat).is_err(), "{case}: {order:?}");
            }
            met.note(case);
        }
    });
}

on_every_setup!(
    a_private_offer_ends_its_parties_slips_and_leaves_others_alone,
    with_deals
);
fn a_private_offer_ends_its_parties_slips_and_leaves_others_alone(setup: &Setup) {
    let mut wanted = vec![(10, "an offer with the seat")];
    if setup.rules().seats().len() > 2 {
        wanted.push((10, "an offer between others"));
    }
    setup.play(3, &wanted, |mut table, met| {
        table.play(|table, _| {
            let proposer = table.any_seat();
            if let Some(seat) = slipper(table)
                && (table.chance.one_in(4) || met.count("an offer between others") < 10)
                && let Some(offer) = table.private_offer(proposer)
            {
                let mut busy = table.fork();
                if !News::of(&busy.give(&offer), Some(seat)).is_none() {
                    assert_eq!(busy.game.undoable(seat), None, "{offer:?}");
                    return met.note("an offer with the seat");
                }
                let mut quiet = table.fork();
                assert_eq!(busy.game.undoable(seat), quiet.game.undoable(seat));
                let (one, other) = (busy.take_back(seat), quiet.take_back(seat));
                let (one, other) = (one.unwrap(), other.unwrap());
                assert_eq!(News::of(&one, Some(seat)), News::of(&other, Some(seat)));
                assert_eq!(Sight::of(&busy, Some(seat)), Sight::of(&quiet, Some(seat)));
                assert_eq!(offers(&busy, proposer), offers(&quiet, proposer) + 1);
                met.note("an offer between others");
            }
        });
    });
}

on_every_setup!(nothing_can_be_taken_back_once_the_game_is_over);
fn nothing_can_be_taken_back_once_the_game_is_over(setup: &Setup) {
    setup.play(2, &[], |mut table, _| {
        table.play(|_, _| {});
        assert_eq!(slipper(&table), None);
    });
}

fn offers(table: &Table, seat: Seat) -> usize {
    let view = table.game.view(Some(seat));
    view.deals().map(Deals::offers).unwrap().len()
}
