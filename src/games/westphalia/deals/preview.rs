//! What a deal would mean for each of its parties.

use super::{Good, Promise, Term, news, term};
use crate::engine::{Deal, Effect, count};
use crate::games::westphalia::forecast::{self, Estimate};
use crate::games::westphalia::{Power, Powers, Situation, View};

/// `before` is the view's own position.
pub fn deal(
    view: &View,
    before: &Estimate,
    parties: Powers,
    terms: &[Term],
    after: Situation,
) -> Deal {
    let (scenario, estimate) = (&view.scenario, Estimate::of(view, after));
    let shown = |term| news::shown(scenario, term);
    Deal {
        parties: parties.seats(),
        terms: terms.iter().map(shown).collect(),
        effects: parties
            .iter()
            .map(|power| effect(view, power, terms, after, [before, &estimate]))
            .collect(),
    }
}

fn effect(
    view: &View,
    power: Power,
    terms: &[Term],
    after: Situation,
    estimates: [&Estimate; 2],
) -> Effect {
    let before = view.situation();
    let (mut gains, mut loses) = (Vec::new(), Vec::new());
    for term in terms {
        match entry(before, power, term) {
            Some(Entry::Gain(text)) => gains.push(text),
            Some(Entry::Loss(text)) => loses.push(text),
            None => {}
        }
    }
    let (from, to) = (
        before.europe.place(power) + 1,
        after.europe.place(power) + 1,
    );
    if from != to {
        let list = if to < from { &mut gains } else { &mut loses };
        list.push(format!(
            "moves from place {from} to place {to} in the turn order"
        ));
    }

    Effect {
        seat: power.seat(),
        gains,
        loses,
        outlook: forecast::outlook_after(view, power, estimates),
    }
}

enum Entry {
    Gain(String),
    Loss(String),
}

fn entry(now: Situation, power: Power, term: &Term) -> Option<Entry> {
    let either = |good: bool, text: String| {
        if good {
            Entry::Gain(text)
        } else {
            Entry::Loss(text)
        }
    };
    let partner = term
        .parties()
        .without(power)
        .iter()
        .next()
        .map_or("", Power::in_sentence);
    Some(match *term {
        Term::Promise(Promise { by, ref pledge }) if by == power => {
            Entry::Loss(format!("a promise: {}", pledge.describe(now.scenario)))
        }
        Term::Promise(Promise { by, ref pledge }) => Entry::Gain(format!(
            "the {} promise: {}",
            by.adjective(),
            pledge.describe(now.scenario)
        )),
        Term::Track { track, by, .. }
            if power == Power::Austria || track.partners().contains(&power) =>
        {
            either(
                (by > 0) != (power == Power::Austria),
                format!("{} {by:+}", track.name()),
            )
        }
        _ if !term.parties().contains(power) => return None,
        Term::Transfer {
            good: Good::Debt(debt),
            from,
            ..
        } if from == power => Entry::Gain(format!("{debt} less debt")),
        Term::Transfer {
            good: Good::Debt(debt),
            ..
        } => Entry::Loss(format!("{debt} more debt")),
        Term::Transfer {
            good: Good::Ships(ships),
            to,
            ..
        } if to == power => Entry::Gain(format!("{}, from the Dutch fleet", count(ships, "unit"))),
        Term::Transfer { good, to, .. } => either(to == power, term::good(now.scenario, good)),
        Term::Truce(..) => Entry::Gain(format!("a truce with {partner}")),
        Term::Peace => Entry::Gain(format!("peace with {partner}")),
        Term::Swap(..) | Term::With(_) | Term::Track { .. } => return None,
    })
}
