//! Whatever is offered is accepted, and the game waits for exactly those whom it asks.

use chancery::engine::bot::any_filling;
use chancery::engine::{Answer, Chance, FieldKind, Need, Prompt, Seat, Seats};

use super::setups::on_every_setup;
use super::sight::pick_lists;
use super::table::{Order, Table};
use super::{Met, Setup};

/// The answer with every field at its least, at its greatest, and at random.
fn fillings(answer: &Answer, chance: &mut Chance) -> Vec<String> {
    let least = answer.fill(|field| match &field.kind {
        FieldKind::Choice { choices } => choices.first().unwrap().value.clone(),
        FieldKind::Number { min, .. } => min.to_string(),
        FieldKind::Text { .. } | FieldKind::Lines { .. } => "x".into(),
        FieldKind::Remark { .. } => String::new(),
        FieldKind::Flag { .. } => "no".into(),
    });
    let greatest = answer.fill(|field| match &field.kind {
        FieldKind::Choice { choices } => choices.last().unwrap().value.clone(),
        FieldKind::Number { max, .. } => max.to_string(),
        FieldKind::Text { max_chars }
        | FieldKind::Remark { max_chars }
        | FieldKind::Lines { max_chars, .. } => {
            "Ö\"; <b>".chars().cycle().take(*max_chars).collect()
        }
        FieldKind::Flag { .. } => "yes".into(),
    });
    let mut texts = vec![least, any_filling(answer, chance), greatest];
    texts.dedup();
    texts
}

/// What a prompt is with or without its notes, so that other properties can do without them.
/// The order of its answers is a matter of display, as their headings are.
fn gist(prompt: &Prompt) -> (&str, &Need, &str, Vec<&str>) {
    let mut patterns = Vec::from_iter(prompt.answers.iter().map(|it| &*it.pattern));
    patterns.sort_unstable();
    (prompt.key, &prompt.need, &prompt.default, patterns)
}

on_every_setup!(whatever_a_prompt_offers_is_accepted);
fn whatever_a_prompt_offers_is_accepted(setup: &Setup) {
    let wanted = [(200, "an owed answer"), (20, "an answer not owed")];
    setup.play(3, &wanted, |mut table, met| {
        table.play(|table, order| {
            let seat = [order.seat, table.any_seat()][table.chance.below(2) as usize];
            let view = table.game.view(Some(seat));
            for (index, bare) in view.bare_prompts().into_iter().enumerate() {
                // Each kind of question is tried often while it is new, and now and then after.
                if !table.chance.one_in(1 + met.count(bare.key)) {
                    continue;
                }
                let prompt = view.prompts().remove(index);
                assert_eq!(gist(&prompt), gist(&bare));
                met.note(prompt.key);
                let snapshot = table.game.snapshot();
                let answers = prompt.answers.iter();
                let texts = answers.flat_map(|answer| fillings(answer, &mut table.chance));
                for text in texts.chain([prompt.default.clone()]).collect::<Vec<_>>() {
                    // A pack's action can have requirements, which the view must foresee.
                    let (allowed, order) = (view.allows(&text), Order { seat, text });
                    let refusal = table.restore(&snapshot).try_to(&order).err();
                    assert_eq!(refusal.is_none(), allowed, "{order:?}: {refusal:?}");
                    met.note(match prompt.need {
                        Need::Owed => "an owed answer",
                        Need::Given(_) | Need::Optional => "an answer not owed",
                    });
                }
            }
        });
    });
}

on_every_setup!(whatever_the_pick_lists_offer_can_be_offered, with_deals);
fn whatever_the_pick_lists_offer_can_be_offered(setup: &Setup) {
    let wanted = [(50, "a first term"), (100, "a later term")];
    setup.play(2, &wanted, |mut table, met| {
        table.play(|table, order| {
            if table.chance.one_in(8) || met.count("a first term") < 50 {
                build_a_deal(table, order.seat, met);
            }
        });
    });
}

/// Adds term after term, trying several candidates for each.
fn build_a_deal(table: &mut Table, seat: Seat, met: &mut Met) {
    let view = table.game.view(Some(seat));
    let Some(deals) = view.deals().filter(|deals| deals.open().is_ok()) else {
        return;
    };
    let snapshot = table.game.snapshot();
    let mut terms: Vec<String> = Vec::new();
    for case in ["a first term", "a later term", "a later term"] {
        let answers = pick_lists(deals, &terms.join("; "), seat, &table.seats());
        let Some(answer) = table.chance.pick(&answers) else {
            return;
        };
        let candidates = fillings(answer, &mut table.chance);
        for term in &candidates {
            let draft = [&terms[..], std::slice::from_ref(term)].concat().join("; ");
            let previewed = deals.preview(&draft);
            assert!(previewed.is_ok(), "“{draft}”: {previewed:?}");
            let offer = Order::new(seat, format!("offer {draft}"));
            table.restore(&snapshot).give(&offer);
            met.note(case);
        }
        terms.extend(table.chance.pick(&candidates).cloned());
    }
}

on_every_setup!(the_seats_that_owe_an_answer_are_those_awaited);
fn the_seats_that_owe_an_answer_are_those_awaited(setup: &Setup) {
    let wanted = [(30, "one awaited"), (30, "several awaited")];
    setup.play(2, &wanted, |mut table, met| {
        table.play(|table, _| {
            let awaiting = compare_awaited(table);
            assert!(!awaiting.is_empty());
            met.note(match awaiting.len() {
                1 => "one awaited",
                _ => "several awaited",
            });
        });
        assert_eq!(compare_awaited(&table), Seats::NONE);
    });
}

fn compare_awaited(table: &Table) -> Seats {
    let awaiting = table.game.progress().awaiting;
    for reader in table.readers() {
        let view = table.game.view(reader);
        let named: Seats = view.awaited().iter().map(|it| it.seat).collect();
        assert_eq!(named, awaiting, "as {reader:?} sees it");

        let prompts = view.bare_prompts();
        let owed: Vec<bool> = prompts.iter().map(|it| it.need == Need::Owed).collect();
        let awaited = reader.is_some_and(|seat| awaiting.contains(seat));
        assert_eq!(owed.contains(&true), awaited, "{reader:?}: {prompts:?}");
        assert!(owed.iter().rev().is_sorted(), "what is owed comes first");
        assert!(reader.is_some() || prompts.is_empty());
    }
    awaiting
}
