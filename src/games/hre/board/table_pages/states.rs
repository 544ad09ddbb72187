//! Every card.

use crate::engine::{Column, Panel, Prose, Rule, list, or_dash, sentences};
use crate::games::hre::board::describe;
use crate::games::hre::{Card, Income, Party, Scenario, Situation, Tenure};

pub fn panel(now: Situation) -> Panel {
    let scenario = now.scenario;
    let mut cards = Vec::from_iter(scenario.cards.keys().iter());
    cards.sort_by_key(|&card| &scenario[card].name);
    let row = |card: Card| {
        vec![
            (&scenario[card].name).into(),
            scenario[card].value.into(),
            or_dash(describe::faiths(now, card)),
            describe::status(now, card).capitalised(),
            or_dash(sentences(leanings(scenario, card))),
            or_dash(sentences(remarks(scenario, card))),
        ]
    };
    let mut columns = vec![Column::text("State"), Column::number("Value")];
    columns.extend(["Faith", "Holder", "Leanings", "Notes"].map(Column::text));
    Panel {
        notes: vec![Prose::from(
            "A state's faith and leanings raise or lower what each power's bid for it is worth.",
        )],
        rule: Some(Rule("4.4")),
        ..Panel::new(
            "states",
            "The states",
            columns,
            cards.into_iter().map(row).collect(),
        )
    }
}

fn leanings(scenario: &Scenario, card: Card) -> Vec<String> {
    let info = &scenario[card];
    let printed = info.owner.map(|(owner, tenure)| {
        let how = match tenure {
            Tenure::Reserve => "Never leaves",
            Tenure::Hereditary => "Hereditary to",
            Tenure::Held => "Loyal to",
        };
        format!("{how} {}", party(scenario, owner))
    });
    let named = |head, parties: &[Party]| {
        let names = list(parties.iter().map(|&one| party(scenario, one)), "and");
        (!parties.is_empty()).then(|| format!("{head} {names}"))
    };
    [
        printed,
        named("For", &info.pro),
        named("Against", &info.anti),
    ]
    .into_iter()
    .flatten()
    .collect()
}

fn party(scenario: &Scenario, party: Party) -> String {
    match party {
        Party::Power(power) => power.in_sentence().into(),
        Party::Emperor => "the emperor".into(),
        Party::Catholics => "Catholics".into(),
        Party::Protestants => "Protestants".into(),
        Party::Rebels => "those on neither the emperor's side nor Spain's".into(),
        Party::ControllerOf(card) => format!("whoever controls {}", scenario[card].name),
    }
}

fn remarks(scenario: &Scenario, card: Card) -> Vec<String> {
    let info = &scenario[card];
    let lands = describe::names(scenario, scenario.lands(card));
    let remarks = [
        info.elector.then(|| "Elector".to_owned()),
        info.army
            .is_some()
            .then(|| "Has forces of its own".to_owned()),
        match info.income {
            Income::Full => None,
            Income::Quoted => Some("Pays half to any but its original owner".to_owned()),
            Income::None => Some("Pays nothing".to_owned()),
        },
        info.group
            .filter(|&head| head != card)
            .map(|head| format!("Sold with {}", scenario[head].name)),
        (!lands.is_empty() && lands != info.name).then(|| format!("In {lands}")),
    ];
    remarks.into_iter().flatten().collect()
}
