//! What a deal means for each of its parties.

use super::{Draft, Term, draft};
use crate::engine::{Deal, Effect, Seat, Seats, list};
use crate::games::hre::forecast::{self, Estimate};
use crate::games::hre::{Power, Situation, View, Whereabouts, scoring};

pub fn deal(view: &View, parties: Seats, terms: &[Term], after: &Draft) -> Deal {
    let (now, after) = (view.situation(), after.situation());
    let estimates = [now, after].map(Estimate::of);
    let shown = terms.iter().map(|term| term.shown(now.scenario));
    let effects = parties.iter().map(|seat| {
        let (gains, loses) = gains_and_losses(now, after, seat, terms);
        let scores = score_changes(now, after, now.scenario.seating.powers(seat));
        let outlook = scores.unwrap_or_default() + &forecast::outlook_after(view, seat, &estimates);
        Effect {
            seat,
            gains,
            loses,
            outlook,
        }
    });
    Deal {
        parties,
        terms: shown.collect(),
        effects: effects.collect(),
    }
}

fn gains_and_losses(
    now: Situation,
    after: Situation,
    seat: Seat,
    terms: &[Term],
) -> (Vec<String>, Vec<String>) {
    let powers = now.scenario.seating.powers(seat);
    let (mut gains, mut loses) = (Vec::new(), Vec::new());
    for &power in powers {
        let whose = |what: String| match powers {
            [_] => what,
            _ => format!("{what} ({})", power.name()),
        };
        let allies = after.realm.side(power) - now.realm.side(power);
        if !allies.is_empty() {
            let allies = now.scenario.mention_all(allies);
            gains.push(whose(format!("an alliance with {allies}")));
        }
        gains.extend((terms.iter().filter_map(|term| gain(now, power, term))).map(whose));
        loses.extend((terms.iter().filter_map(|term| loss(now, power, term))).map(whose));
    }
    (gains, loses)
}

fn gain(now: Situation, power: Power, term: &Term) -> Option<String> {
    match *term {
        Term::Transfer { good, to, .. } if to == power => Some(good.describe(now.scenario)),
        Term::Release(leader) if draft::homeward(now, leader) == Some(power) => {
            Some(format!("the return of {}", now.scenario[leader].name))
        }
        _ => None,
    }
}

fn loss(now: Situation, power: Power, term: &Term) -> Option<String> {
    match *term {
        Term::Transfer { good, from, .. } if from == power => Some(good.describe(now.scenario)),
        Term::Release(leader) if now.realm.leaders[leader] == Whereabouts::Captive(power) => {
            Some(format!("its captive {}", now.scenario[leader].name))
        }
        _ => None,
    }
}

/// 7.2
fn score_changes(now: Situation, after: Situation, powers: &[Power]) -> Option<String> {
    let changes = powers.iter().filter_map(|&power| {
        let (old, new) = (scoring::score(now, power), scoring::score(after, power));
        let way = if new > old { "rises" } else { "falls" };
        let name = power.adjective();
        (old != new).then(|| format!("{name} score {way} from {old} to {new}"))
    });
    let [old, new] =
        [now, after].map(|it| scoring::Mean::of(powers, |power| scoring::score(it, power)));
    let mean =
        (powers.len() > 1 && old != new).then(|| format!("player's mean goes from {old} to {new}"));
    let changes = list(changes.chain(mean), "and the");
    (!changes.is_empty()).then(|| format!("The {changes}. "))
}
