//! Loads the rulebook, the trackers, the decks and the phases.

use std::collections::BTreeSet;

use toml::Spanned;

use super::heading;
use super::loader::{Loaded, Loader, TEXT_CHARS, TITLE_CHARS};
use super::names::{self, Dice, Place};
use crate::engine::{ArticleKind, QUOTES, fold};
use crate::games::table::formula::{self, MAX_NUMBER};
use crate::games::table::pack::file::{self, Keyed, RuleKind};
use crate::games::table::pack::{Deck, Entry, Phase, Reminder, Scope, Tracker};
use crate::games::table::text::NAME_CHARS;

const MAX_RULES: usize = 5000;
/// A whole ballot must fit on one line of orders.
const MAX_OPTIONS: usize = 40;
const MAX_TRACKERS: usize = 200;
const MAX_DECKS: usize = 20;
const MAX_CARDS: u64 = 1000;
const MAX_PHASES: usize = 100;

/// Formulas and the position have their own use for these.
const RESERVED: [&str; 12] = [
    "turn", "key", "phase", "options", "done", "result", "deck", "hand", "cards", "sealed", "vote",
    "winners",
];

/// The rulebook, but for its conditions, which may name trackers.
pub(super) fn options(loader: &mut Loader) -> Loaded<()> {
    let rules = &loader.file.rule;
    let options = rules.iter().filter(|rule| rule.kind == RuleKind::Option);
    loader.ids("option", MAX_OPTIONS, options.map(|rule| &rule.id))?;
    let ids = loader.ids("rule", MAX_RULES, rules.iter().map(|rule| &rule.id))?;
    for (id, rule) in ids.into_iter().zip(rules) {
        loader.pack.rules.push(Entry {
            kind: match rule.kind {
                RuleKind::Erratum => ArticleKind::Erratum,
                RuleKind::Qa => ArticleKind::Answer,
                RuleKind::Note => ArticleKind::Note,
                RuleKind::Option => ArticleKind::Option,
            },
            title: loader.title(&rule.title, &id)?,
            text: loader.line(&rule.text, "a rule's text", TEXT_CHARS)?,
            reference: loader.prose(&rule.reference)?,
            when: None,
            requires: Vec::new(),
            excludes: Vec::new(),
            id,
        });
    }
    for (index, rule) in rules.iter().enumerate() {
        loader.pack.rules[index].requires = options_listed(loader, &rule.requires)?;
        loader.pack.rules[index].excludes = options_listed(loader, &rule.excludes)?;
    }
    let mut entries = loader.pack.rules.iter().zip(rules);
    entries.try_for_each(|(entry, rule)| loader.at(rule.id.span(), attainable(loader, entry)))
}

fn options_listed(loader: &Loader, ids: &Option<Spanned<file::Ids>>) -> Loaded<Vec<String>> {
    let Some(ids) = ids else {
        return Ok(Vec::new());
    };
    let option = |id: &String| loader.at(ids.span(), names::option_named(loader, &fold(id.trim())));
    let options: Loaded<BTreeSet<_>> = ids.get_ref().as_slice().iter().map(option).collect();
    options.map(Vec::from_iter)
}

/// Whether some vote could turn an option on.
fn attainable(loader: &Loader, entry: &Entry) -> Result<(), String> {
    if entry.kind != ArticleKind::Option {
        return Ok(());
    }
    let (mut needed, mut next) = (vec![entry], 0);
    while let Some(option) = needed.get(next).copied() {
        for required in option
            .requires
            .iter()
            .filter_map(|id| loader.pack.option(id))
        {
            if required.id == entry.id {
                return Err(format!("what “{}” requires makes a cycle", entry.id));
            }
            if needed.iter().all(|it| it.id != required.id) {
                needed.push(required);
            }
        }
        next += 1;
    }
    let mut excluded = needed.iter().flat_map(|option| &option.excludes);
    match excluded.find(|id| needed.iter().any(|it| it.id == **id)) {
        Some(id) => Err(format!("“{}” both needs and excludes “{id}”", entry.id)),
        None => Ok(()),
    }
}

pub(super) fn trackers(loader: &mut Loader) -> Loaded<()> {
    let trackers = &loader.file.tracker;
    let ids = loader.ids("tracker", MAX_TRACKERS, trackers.iter().map(|it| &it.id))?;
    for (id, written) in ids.into_iter().zip(trackers) {
        let tracker = tracker(loader, id, written)?;
        loader.pack.trackers.push(tracker);
    }
    Ok(())
}

fn tracker(loader: &Loader, id: String, written: &file::Tracker) -> Loaded<Tracker> {
    let ensure = |holds, cause: &str| loader.ensure(holds, written.id.span(), cause);
    loader.at(written.id.span(), usable_name(&id))?;
    ensure(
        !RESERVED.contains(&id.as_str()),
        &format!("a tracker cannot be called “{id}”"),
    )?;
    let of_seats = written.scope == Scope::Seat;
    ensure(
        of_seats || !written.secret,
        "only a tracker with scope = \"seat\" can be secret",
    )?;
    let (min, max) = (
        bound(loader, &written.min, -1)?,
        bound(loader, &written.max, 1)?,
    );
    ensure(min <= max, "its min is above its max")?;
    let mut place = Place {
        has_actor: of_seats,
        ..Place::default()
    };
    let start = written.start.as_ref().map(|start| {
        names::formula(
            loader,
            &start.get_ref().text(),
            start.span(),
            Dice::Allowed,
            &mut place,
        )
    });
    let start = start.transpose()?;
    if let Some((formula, written)) = start.as_ref().zip(written.start.as_ref())
        && let Some(value) = formula.constant().filter(|_| loader.text.is_new())
    {
        let cause = format!("it starts at {value}, which is above its max of {max}");
        loader.ensure(value <= max, written.span(), cause)?;
        let cause = format!("it starts at {value}, which is below its min of {min}");
        loader.ensure(value >= min, written.span(), cause)?;
    }
    let keyed = written
        .keyed
        .as_ref()
        .and_then(|keyed| match keyed.get_ref() {
            Keyed::Flag(keyed) => keyed.then(|| Ok("Label".to_owned())),
            Keyed::Heading(it) => Some(loader.at(
                keyed.span(),
                loader.visible_line(it, "a heading", NAME_CHARS),
            )),
        });
    let names = written
        .names
        .iter()
        .map(|it| loader.line(it, "a name", NAME_CHARS));
    Ok(Tracker {
        title: loader.title(&written.title, &id)?,
        scope: written.scope,
        start,
        secret: written.secret,
        keyed: keyed.transpose()?,
        when: None,
        hidden: written.hidden,
        seats: heading::seats_listed(loader, &written.seats)?,
        names: names.collect::<Loaded<_>>()?,
        id,
        min,
        max,
    })
}

fn bound(loader: &Loader, written: &Option<Spanned<i64>>, sign: i64) -> Loaded<i64> {
    let read = |it: &Spanned<i64>| loader.at(it.span(), within_limits(*it.get_ref()));
    written.as_ref().map_or(Ok(sign * MAX_NUMBER), read)
}

/// The `when` of each rule and each tracker.
pub(super) fn conditions(loader: &mut Loader) -> Loaded<()> {
    for (index, rule) in loader.file.rule.iter().enumerate() {
        loader.pack.rules[index].when =
            names::condition(loader, &rule.when, &mut Place::default())?;
    }
    for (index, tracker) in loader.file.tracker.iter().enumerate() {
        loader.pack.trackers[index].when =
            names::condition(loader, &tracker.when, &mut Place::default())?;
    }
    Ok(())
}

pub(super) fn decks(loader: &mut Loader) -> Loaded<()> {
    let decks = &loader.file.deck;
    let ids = loader.ids("deck", MAX_DECKS, decks.iter().map(|deck| &deck.id))?;
    for (id, deck) in ids.into_iter().zip(decks) {
        let cards: u64 = deck.cards.values().map(|it| u64::from(*it.get_ref())).sum();
        let cause = format!("a deck has 1 to {MAX_CARDS} cards");
        loader.ensure((1..=MAX_CARDS).contains(&cards), deck.id.span(), cause)?;
        let (mut faces, mut seen) = (Vec::new(), BTreeSet::new());
        for (name, count) in file::as_written(&deck.cards) {
            let ensure = |holds, cause: &str| loader.ensure(holds, count.span(), cause);
            let name = loader.at(
                count.span(),
                loader.visible_line(name, "a card's name", TITLE_CHARS),
            )?;
            ensure(
                *count.get_ref() > 0,
                "there must be at least one of each card",
            )?;
            ensure(
                !name.contains(QUOTES),
                "a card's name cannot have quotation marks",
            )?;
            ensure(
                seen.insert(fold(&name)),
                &format!("there is another card “{name}”"),
            )?;
            faces.push((name, *count.get_ref()));
        }
        let title = loader.title(&deck.title, &id)?;
        loader.pack.decks.push(Deck { id, title, faces });
    }
    Ok(())
}

/// The phases, but for their steps, which may run actions.
pub(super) fn name_phases(loader: &mut Loader) -> Loaded<()> {
    let ids = loader.ids("phase", MAX_PHASES, loader.file.phases().map(|it| &it.id))?;
    for (id, written) in ids.into_iter().zip(loader.file.phases()) {
        let reminders = written.remind.iter().map(|reminder| {
            Ok(Reminder {
                when: names::condition(loader, &reminder.when, &mut Place::default())?,
                text: loader.line(&reminder.text, "a reminder", TEXT_CHARS)?,
            })
        });
        let phase = Phase {
            title: loader.title(&written.title, &id)?,
            gather: written
                .gather
                .as_ref()
                .map(|it| loader.line(it, "a title", TITLE_CHARS))
                .transpose()?,
            seats: heading::seats_listed(loader, &written.seats)?,
            when: names::condition(loader, &written.when, &mut Place::default())?,
            start: Vec::new(),
            rolls: false,
            reminders: reminders.collect::<Loaded<_>>()?,
            id,
        };
        let before = loader
            .pack
            .phases
            .last()
            .filter(|it| it.gather.is_some() && it.gather == phase.gather);
        let cause = "phases that are gathered must wait for the same seats";
        loader.ensure(
            before.is_none_or(|it| it.seats == phase.seats),
            written.id.span(),
            cause,
        )?;
        loader.pack.phases.push(phase);
    }
    if loader.pack.phases.is_empty() {
        loader.pack.phases.push(Phase {
            id: "play".to_owned(),
            title: "Play".to_owned(),
            gather: None,
            seats: loader.pack.everyone(),
            when: None,
            start: Vec::new(),
            rolls: false,
            reminders: Vec::new(),
        });
    }
    Ok(())
}

pub fn within_limits(number: i64) -> Result<i64, String> {
    let within = (-MAX_NUMBER..=MAX_NUMBER).contains(&number);
    (within.then_some(number)).ok_or_else(|| format!("a number must be within ±{MAX_NUMBER}"))
}

/// Whether a tracker, an input or a result can have this name.
pub fn usable_name(name: &str) -> Result<(), String> {
    let usable = formula::is_name(name) && !["turn", "key"].contains(&name);
    (usable && name.chars().count() <= NAME_CHARS).then_some(()).ok_or_else(|| {
        format!(
            "a formula could not use “{name:.40}” as a name: use up to {NAME_CHARS} letters, digits and _, \
             starting with a letter, and not dice, turn, key, and, or or not"
        )
    })
}
