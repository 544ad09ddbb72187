//! The forecast in words, and what a deal or a bid would do to it.

use std::cell::RefCell;

use super::estimate::Estimate;
use crate::engine::{Forecast, Prospect, Seat, chance_shift, percent};
use crate::games::hre::{Cards, Power, Powers, Realm, Situation, Status, View};

pub fn forecast(view: &View, estimate: &Estimate) -> Forecast {
    let prospect = |((seat, chance), basis)| Prospect {
        seat,
        heading: format!("about {} points", points(estimate.heading(seat))).into(),
        chance: view.shows_chances.then_some(chance),
        bases: vec![estimate.heading_basis(seat), basis],
    };
    Forecast {
        prospects: estimate
            .seats()
            .zip(estimate.chances())
            .zip(estimate.chance_bases())
            .map(prospect)
            .collect(),
    }
}

fn points(score: f64) -> i32 {
    score.round() as i32
}

/// What would become of a player's heading and chance, in sentences for the viewer.
pub fn outlook_after(view: &View, seat: Seat, [before, after]: &[Estimate; 2]) -> String {
    let (who, whose) = match view.seat == Some(seat) {
        true => ("You", "Your"),
        false => ("It", "Its"),
    };
    let mut text = match [before, after].map(|it| points(it.heading(seat))) {
        [old, new] if old == new => format!("{who} would still be heading for about {old} points."),
        [old, new] => format!("{who} would be heading for about {new} points instead of {old}."),
    };
    if view.shows_chances {
        let [old, new] = [before, after].map(|it| it.chances()[seat.index()]);
        text += &format!(" {}", chance_shift(whose, old, new));
    }
    text
}

/// Gives a short sentence on what winning some cards for a price would do to a power's player.
pub fn outlook_if_won(view: &View) -> impl Fn(Power, Cards, u32) -> String {
    let (now, scratch) = (view.situation(), RefCell::new(Realm::clone(&view.realm)));
    let estimate = Estimate::of(now);
    let chances = estimate.chances();
    move |power, cards, price| {
        let (seat, mut scratch) = (now.scenario.seating.seat(power), scratch.borrow_mut());
        let holders = cards
            .iter()
            .filter_map(|card| now.realm.cards[card].holder());
        let changed: Powers = holders.chain([power]).collect();
        cards
            .iter()
            .for_each(|card| scratch.cards[card] = Status::Influenced(power));
        scratch.crowns[power] = now.realm.crowns[power].saturating_sub(price);
        let after = estimate.after(Situation::new(now.scenario, &scratch), changed);
        cards
            .iter()
            .for_each(|card| scratch.cards[card] = now.realm.cards[card]);
        scratch.crowns[power] = now.realm.crowns[power];

        let gain = after.heading(seat) - estimate.heading(seat);
        let change = match gain {
            ..-0.05 => format!("costs {:.1} points", -gain),
            0.05.. => format!("adds {gain:.1} points"),
            _ => "adds nothing".to_owned(),
        };
        let mut text = format!("At {price} it {change} by the end");
        if view.shows_chances {
            let [old, new] = [chances[seat.index()], after.chances()[seat.index()]].map(percent);
            text += &match old == new {
                true => format!("; your chance stays {old}"),
                false => format!("; your chance {old} → {new}"),
            };
        }
        text + "."
    }
}
