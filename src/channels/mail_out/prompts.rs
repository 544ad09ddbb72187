//! A prompt or an offer as order text that a player can copy into a reply.

use super::blocks::{Block, OrderExample};
use crate::engine::offers::compared;
use crate::engine::{
    Answer, Choice, Effect, Fate, Field, FieldKind, Offer, Prompt, Prose, Seat, Span, fold, list,
};
use crate::prose;
use crate::service::{Message, OfferMessage};

/// An answer with one field is spelt out for each of up to this many choices.
const MOST_SPELT_OUT: usize = 24;
const MOST_REPEATED: usize = 12;

pub fn question(prompt: &Prompt) -> Vec<Block> {
    let default = list(
        prompt.default.lines().map(|line| format!("“{line}”")),
        "and",
    );
    // An answer that is filled in has the diagram of one that is ready.
    let ready = prompt.answers.iter().filter(|it| it.fields.is_empty());
    let diagrams = ready.filter_map(|it| it.diagram.as_deref().cloned());
    vec![
        Block::Lead(prompt.text.clone()),
        Block::Quiet(prompt.help.clone()),
        Block::Diagrams(diagrams.collect()),
        Block::paragraph("Reply with your answer on a line of its own:"),
        answers(prompt),
        Block::paragraph(format!("If no answer comes, the default is {default}.")),
    ]
}

pub fn optional(prompt: &Prompt) -> [Block; 2] {
    [
        Block::Quiet(format!("If you wish: {}", prompt.text)),
        answers(prompt),
    ]
}

pub fn answers(prompt: &Prompt) -> Block {
    Block::Orders(prompt.answers.iter().flat_map(orders).collect())
}

fn orders(answer: &Answer) -> Vec<OrderExample> {
    if let [
        Field {
            kind: FieldKind::Choice { choices },
            ..
        },
    ] = answer.fields.as_slice()
        && choices.len() <= MOST_SPELT_OUT
    {
        let spelt_out = choices.iter().map(|choice| {
            let note = choice.note.as_ref().or(answer.note.as_ref());
            order(answer.fill(|_| choice.value.clone()), &choice.label, note)
        });
        return spelt_out.collect();
    }
    let pattern = answer.fill(|field| match (&field.kind, flag_word(answer, field)) {
        (FieldKind::Flag { given: true, .. }, Some(_)) => "yes".to_owned(),
        (_, Some(_)) => "no".to_owned(),
        _ => field.name.to_uppercase(),
    });
    let mut order = order(pattern, &answer.label, answer.note.as_ref());
    let mut earlier: Option<&Field> = None;
    order.notes.extend(answer.fields.iter().map(|field| {
        let alike = earlier
            .replace(field)
            .filter(|it| it.kind == field.kind && is_long(field));
        let values = |field| alike.map_or_else(|| values(field), |_| "one of the same".to_owned());
        let blank =
            flag_word(answer, field).map_or_else(|| field.name.to_uppercase(), str::to_owned);
        match letters(&blank) == letters(&field.label) {
            true => format!("{blank} is {}", values(field)),
            false => format!("{blank}, “{}”, is {}", field.label, values(field)),
        }
    }));
    vec![order]
}

/// Whether its choices are too many to list again for the field after it.
fn is_long(field: &Field) -> bool {
    matches!(&field.kind, FieldKind::Choice { choices } if choices.len() > MOST_REPEATED)
}

/// The word that names a flag in its pattern. Such a flag needs no blank, only a yes or a no.
fn flag_word<'a>(answer: &'a Answer, field: &Field) -> Option<&'a str> {
    let (before, _) = answer.pattern.split_once(&format!(" {{{}}}", field.name))?;
    let word = before.rsplit(' ').next().filter(|it| !it.ends_with('}'))?;
    let names_it = word == field.name || letters(word) == letters(&field.label);
    (names_it && matches!(field.kind, FieldKind::Flag { .. })).then_some(word)
}

fn letters(text: &str) -> String {
    fold(text).replace(|c: char| !c.is_alphanumeric(), "")
}

/// The label is left out where the order text already says it.
fn order(text: String, label: &str, note: Option<&String>) -> OrderExample {
    let label = Some(label).filter(|label| !letters(&text).contains(&letters(label)));
    let note = match (label, note) {
        (Some(label), Some(note)) => Some(format!("{label}: {note}")),
        (label, note) => label.map(str::to_owned).or(note.cloned()),
    };
    let notes = note.into_iter().collect();
    OrderExample { text, notes }
}

fn values(field: &Field) -> String {
    let choice = |choice: &Choice| match &choice.note {
        Some(note) => format!("{} [{note}]", choice.value),
        None => choice.value.clone(),
    };
    match &field.kind {
        FieldKind::Choice { choices } => list(choices.iter().map(choice), "or"),
        FieldKind::Number { min, max } if min == max => min.to_string(),
        FieldKind::Number { min, max } => format!("a number from {min} to {max}"),
        FieldKind::Text { max_chars } => format!("up to {max_chars} characters"),
        FieldKind::Remark { max_chars } => {
            format!("up to {max_chars} characters, and can be left out")
        }
        FieldKind::Lines { max_chars, .. } => {
            format!("up to {max_chars} characters, with each of its lines in quotes of its own")
        }
        FieldKind::Flag { note: None, .. } => "yes or no".to_owned(),
        FieldKind::Flag {
            note: Some(note), ..
        } => format!("yes or no. {note}"),
    }
}

/// `message` is the offer as its conversation has it, unless it is older than that.
pub fn offer(offer: &Offer, message: Option<&Message>, name: impl Fn(Seat) -> Span) -> Vec<Block> {
    let (deal, code) = (&offer.deal, &offer.code);
    let replaces = message
        .and_then(|it| it.offer.as_ref())
        .map_or(&[][..], |it| &it.record.replaces);
    let verb = if replaces.is_empty() {
        " offers these terms"
    } else {
        " counters with these terms"
    };
    let openly = if offer.public { ", openly" } else { "" };
    let note = message
        .filter(|it| !it.body.is_empty())
        .map(|it| Block::Message {
            byline: prose!["A note from ", name(offer.proposer)],
            body: it.body.clone(),
        });
    let answers = ["accept", "decline"].map(|verb| OrderExample {
        text: format!("{verb} {code}"),
        notes: Vec::new(),
    });
    let terms = Vec::from_iter(deal.terms.iter().map(|term| term.text.as_str())).join("; ");
    let mut blocks = vec![
        Block::Paragraph(prose![name(offer.proposer), verb, openly, ":"]),
        Block::List(compared(&deal.terms, replaces)),
    ];
    blocks.extend(note);
    blocks.extend([
        Block::paragraph("What they come to:"),
        Block::List(deal.effects.iter().map(|it| effect(it, name(it.seat))).collect()),
        Block::paragraph("Reply with one of these:"),
        Block::Orders(answers.into()),
        Block::Quiet(format!(
            "To give a reason, add a line such as: note “Too dear”. To counter, decline and add a line such as \
             this, with your own figures: offer {terms}"
        )),
    ]);
    blocks
}

/// What a letter is about, if it answers an offer or asks a price.
pub fn subject_of(about: &OfferMessage, writer: Prose) -> [Block; 2] {
    let verb = match about.record.fate {
        Fate::Asked => " asks what these terms would cost:",
        Fate::Accepted(_) | Fate::Struck => " accepts these terms:",
        Fate::Withdrawn => " withdraws these terms:",
        _ => " declines these terms:",
    };
    [
        Block::Paragraph(prose![writer, verb]),
        Block::List(compared(&about.record.terms, &[])),
    ]
}

fn effect(effect: &Effect, name: Span) -> Prose {
    let mut prose = prose![name, "."];
    for (label, items) in [
        (Span::Good("Gains:".into()), &effect.gains),
        (Span::Bad("Costs:".into()), &effect.loses),
    ] {
        if !items.is_empty() {
            prose.push(prose![" ", label, " ", items.join("; "), "."]);
        }
    }
    if effect.gains.is_empty() && effect.loses.is_empty() {
        prose.push(" Gains and loses nothing.");
    }
    prose![prose, " ", &effect.outlook]
}
