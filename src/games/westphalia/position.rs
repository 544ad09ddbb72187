//! Section 8: a view as named values.

use super::{Area, Army, Power, Powers, Situation, Step, Theatre, Verdict, View, ending};
use crate::engine::{Position, Value};

#[derive(Default)]
struct Keys(Vec<(String, Value)>);

impl Keys {
    fn put(&mut self, key: impl Into<String>, value: impl Into<Value>) {
        self.0.push((key.into(), value.into()));
    }
}

fn sorted<T: Ord + Into<Value>>(items: impl IntoIterator<Item = T>) -> Value {
    let mut items: Vec<T> = items.into_iter().collect();
    items.sort_unstable();
    items.into_iter().collect()
}

fn ids(powers: Powers) -> Value {
    sorted(powers.iter().map(Power::id))
}

pub fn keys(view: &View) -> Position {
    let (now, mut keys) = (view.situation(), Keys::default());
    powers(now, &mut keys);
    map(now, &mut keys);
    table(now, &mut keys);
    secrets(view, &mut keys);
    if let Some(verdict) = &now.europe.verdict {
        ending(now, verdict, &mut keys);
    }
    keys.0.into_iter().collect()
}

fn powers(now: Situation, keys: &mut Keys) {
    for power in Power::ALL {
        let id = power.id();
        keys.put([id, ".debt"].concat(), now.europe.debt[power]);
        keys.put([id, ".prestige"].concat(), now.europe.prestige[power]);
        keys.put([id, ".units"].concat(), now.europe.units[power]);
        if power != Power::Dutch {
            keys.put([id, ".cards"].concat(), sorted(now.europe.cards(power)));
        }
    }
    for (theatre, size) in Theatre::ALL.into_iter().zip(now.french_split()) {
        keys.put(["france.", theatre.id()].concat(), size);
    }
    keys.put("dutch.ships", now.europe.ships);
}

fn map(now: Situation, keys: &mut Keys) {
    let id = |area: Area| now.scenario[area].id.as_str();
    for army in Army::ALL {
        keys.put(
            ["at.", army.id()].concat(),
            now.europe.at[army].map_or("", id),
        );
    }
    for area in Theatre::ALL
        .into_iter()
        .flat_map(|theatre| now.scenario.lands(theatre).iter())
    {
        keys.put(
            ["claims.", id(area)].concat(),
            sorted(now.europe.claims[area].iter().map(Power::id)),
        );
    }
    keys.put(
        "recatholicized",
        sorted(now.europe.recatholicized.iter().map(id)),
    );
}

fn table(now: Situation, keys: &mut Keys) {
    let truce = |pair: &Powers| {
        let mut ids: Vec<_> = pair.iter().map(Power::id).collect();
        ids.sort_unstable();
        ids.join(" ")
    };
    let phase = match now.europe.step {
        Step::Over => "over",
        step if step.is_military() => "military",
        _ => "diplomacy",
    };
    keys.put("tolerance", now.europe.tolerance);
    keys.put("liberties", now.europe.liberties);
    keys.put("peace", now.europe.peace);
    keys.put("truces", sorted(now.europe.truces.iter().map(truce)));
    keys.put(
        "turn-order",
        Value::from_iter(now.europe.turn_order.map(Power::id)),
    );
    keys.put("pool.units", now.pool_units());
    keys.put("pool.prestige", now.pool_prestige());
    keys.put("round", now.europe.round);
    keys.put("phase", phase);
    keys.put("awaiting", ids(now.awaiting()));
}

fn secrets(view: &View, keys: &mut Keys) {
    if let Some(goal) = view.goal() {
        keys.put("austria.goal", view.scenario[goal].id.as_str());
    }
    if let Some(hand) = &view.hand {
        keys.put(
            "dutch.cards",
            sorted(view.europe.cards(Power::Dutch).chain(hand.iter().copied())),
        );
    }
    if let Some(decks) = &view.decks {
        let unrest = decks
            .unrest
            .iter()
            .map(|card| format!("{} {}", card.track.id(), card.debt));
        keys.put(
            "deck.commerce",
            Value::from_iter(decks.commerce.iter().copied()),
        );
        keys.put("deck.unrest", Value::from_iter(unrest));
    }
}

fn ending(now: Situation, verdict: &Verdict, keys: &mut Keys) {
    keys.put("dutch.agreements", ending::agreements(now.europe));
    keys.put("qualified", ids(verdict.qualified));
    keys.put("winners", ids(verdict.winners));
    if let Some(scores) = verdict.scores {
        for power in Power::ALL {
            keys.put(format!("{}.score", power.id()), scores[power]);
        }
    }
}
