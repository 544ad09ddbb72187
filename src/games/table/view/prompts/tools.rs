//! What a seat may do at any time: actions, dice, trackers, cards and sealed orders.

use super::common::{offer, with_remark, with_seats};
use crate::engine::{Answer, Choice, FieldKind, Prompt, Repeat, Seat, Seats};
use crate::games::table::formula::MAX_NUMBER;
use crate::games::table::order::MAX_SHOTS;
use crate::games::table::pack::{Action, Input, InputKind, Pack};
use crate::games::table::referee::{MAX_ROUNDS, admit};
use crate::games::table::run::{self, obstacle};
use crate::games::table::section;
use crate::games::table::text::{self, NAME_CHARS};
use crate::games::table::view::View;
use crate::games::table::view::panels::tally;

const DICE: [&str; 8] = ["d6", "d4", "d8", "d10", "d12", "d20", "d66", "d100"];
const NOT_NOW: &str = "Not possible just now";
const WHY: &str = "What it is for";

pub(super) fn all(view: &View, me: Seat) -> impl Iterator<Item = Prompt> {
    let help = "Everyone sees the inputs, the dice and the working. A refused action rolls and changes nothing.";
    let actions = offer(
        "action",
        section::ACTIONS,
        "Use a table or a calculator",
        help,
        actions(view, me),
    );
    let help = "Others learn only that a secret roll was made, until you show it or the game ends.";
    let dice = offer("roll", section::DICE, "Roll dice", help, rolls(view, me));
    let help = "Each edit is logged, and stops at the tracker’s bounds.";
    let trackers = offer(
        "tracker",
        section::TRACKERS,
        "Edit your trackers",
        help,
        edits(view, Some(me)),
    );
    let help = "Only you see what you draw. Cards that are played or discarded lie face up.";
    let cards = offer(
        "cards",
        section::DECKS,
        "Draw or play cards",
        help,
        card_play(view, me),
    );
    let help = "Each ticked seat writes in secret, and all appear together. Play waits for them.";
    let seal = offer(
        "seal",
        section::SEALED,
        "Call for sealed orders",
        help,
        sealing(view),
    );
    [
        actions,
        dice,
        handing_over(view, me),
        trackers,
        cards,
        seal,
        ending(view, me),
    ]
    .into_iter()
    .flatten()
}

/// Those that would be refused come last, with the reason, so that a newcomer still finds them.
fn actions(view: &View, me: Seat) -> Vec<Answer> {
    let (pack, state) = (&*view.pack, &view.state);
    let open = |it: &&Action| {
        admit(pack, state, me, it).is_ok() && !run::has_used(state, pack, it, Some(me))
    };
    let (mut ready, mut barred) = (Vec::new(), Vec::new());
    for action in pack.actions.iter().filter(open) {
        let mut answer = form(pack, action);
        match obstacle(pack, state, me, action) {
            Some(why) => {
                let help = answer.note.take().map(|help| format!("\n{help}"));
                let note = format!("{why}.{}", help.unwrap_or_default());
                barred.push(answer.note(note).group(NOT_NOW));
            }
            None => ready.extend(volley(pack, action).into_iter().chain([answer])),
        }
    }
    ready.append(&mut barred);
    ready
}

fn rolls(view: &View, me: Seat) -> Vec<Answer> {
    let any = |label: &str, verb: &str| {
        let choices = DICE.iter().map(|&die| Choice::new(die, die)).collect();
        Answer::new(label, format!("{verb} {{count}}{{die}} + {{modifier}}"))
            .field("count", "How many", FieldKind::Number { min: 1, max: 20 })
            .field("die", "Kind of die", FieldKind::Choice { choices })
            .field(
                "modifier",
                "Modifier",
                FieldKind::Number { min: -10, max: 10 },
            )
    };
    let rolls = [
        Answer::new("Roll one die", "roll d6"),
        Answer::new("Roll two dice", "roll 2d6"),
        any("Roll other dice", "roll"),
        any("Roll in secret", "roll secret"),
    ];
    let secrets = view.state.private[me.index()].secrets.iter().rev();
    let secrets = secrets.map(|secret| {
        let choice = Choice::new(
            secret.number.to_string(),
            format!("Secret {}", secret.number),
        );
        choice.note(
            secret
                .lines
                .first()
                .map(ToString::to_string)
                .unwrap_or_default(),
        )
    });
    let show =
        Answer::new("Show a secret to all", "show {secret}").choosing("secret", "Which", secrets);
    rolls
        .map(|it| with_remark(it, WHY))
        .into_iter()
        .chain(show)
        .collect()
}

/// The forms that edit a seat's own trackers, or with no seat, the global ones.
pub(super) fn edits(view: &View, by: Option<Seat>) -> Vec<Answer> {
    let trackers = view.pack.trackers.iter();
    let own = trackers
        .filter(|it| it.is_of_seats() == by.is_some() && view.state.shows(&view.pack, it, by));
    let (keyed, plain): (Vec<_>, Vec<_>) = own.partition(|it| it.keyed.is_some());
    let mut answers = Vec::new();
    for (trackers, noun, label) in [
        (plain, "a tracker", ""),
        (keyed, "a labelled tracker", " {label}"),
    ] {
        for (verb, lead, amount) in [
            ("add", "Add to", "Amount (below 0 to take away)"),
            ("set", "Set", "New value"),
        ] {
            let choices = trackers.iter().map(|it| Choice::new(&it.id, &it.title));
            let answer = Answer::new(
                format!("{lead} {noun}"),
                format!("{verb} {{tracker}}{label} {{amount}}"),
            );
            let Some(mut answer) = answer.choosing("tracker", "Tracker", choices) else {
                continue;
            };
            if let Some(heading) = trackers.iter().find_map(|it| it.keyed.as_ref()) {
                answer = answer.field(
                    "label",
                    heading,
                    FieldKind::Text {
                        max_chars: NAME_CHARS,
                    },
                );
            }
            let number = FieldKind::Number {
                min: -MAX_NUMBER,
                max: MAX_NUMBER,
            };
            answers.push(with_remark(answer.field("amount", amount, number), "Why"));
        }
    }
    answers
}

fn card_play(view: &View, me: Seat) -> Vec<Answer> {
    let pack = &*view.pack;
    let decks = pack
        .decks
        .iter()
        .zip(&view.state.open.decks)
        .filter(|(_, it)| it.left > 0);
    let draws = decks.map(|(deck, face)| {
        let cards = FieldKind::Number {
            min: 1,
            max: face.left.into(),
        };
        let answer = Answer::new(
            format!("Draw from {}", deck.title),
            format!("draw {} {{cards}}", deck.id),
        );
        answer.field("cards", "How many", cards)
    });
    let hand = tally(view.state.private[me.index()].hand.iter().copied());
    let with_card = |label: &str, pattern: &str| {
        let cards = hand.keys().map(|card| {
            let (name, deck) = (card.name(pack), &pack.decks[card.deck]);
            Choice::new(format!("\"{name}\" from {}", deck.id), name)
        });
        Answer::new(label, pattern).choosing("card", "Card", cards)
    };
    let others = pack.seats.iter().filter(|info| info.seat != me);
    let others = others.map(|info| Choice::new(&info.id, &info.name));
    let pass = with_card("Pass a card", "pass {card} to {seat}")
        .and_then(|it| it.choosing("seat", "To", others));
    let plays = [
        with_card("Play a card", "play {card}"),
        with_card("Discard a card", "discard {card}"),
        pass,
    ];
    draws.chain(plays.into_iter().flatten()).collect()
}

fn handing_over(view: &View, me: Seat) -> Option<Prompt> {
    let can = view.state.open.phase.is_some() && view.state.in_play().contains(me);
    let others = view
        .pack
        .seats
        .iter()
        .filter(|info| can && info.seat != me)
        .map(|info| Choice::new(&info.id, &info.name));
    let answer = Answer::new("Over to you", "over to {seat}").choosing("seat", "To", others);
    let answers = answer
        .into_iter()
        .map(|it| with_remark(it, "What you wait for"))
        .collect();
    let help = "The game then waits for that seat, and not for you, until it hands play back.";
    offer(
        "over",
        section::SEQUENCE,
        "Hand play to another seat",
        help,
        answers,
    )
}

fn sealing(view: &View) -> Vec<Answer> {
    let everyone = view.pack.everyone();
    let ticked = if everyone.len() <= 2 {
        everyone
    } else {
        Seats::NONE
    };
    let some = with_seats(view, "Open a round", "seal", ticked);
    let all = (everyone.len() > 2).then(|| Answer::new("Open a round for all seats", "seal all"));
    let answers = [some].into_iter().chain(all).map(|it| with_remark(it, WHY));
    answers
        .filter(|_| view.state.open.rounds.len() < MAX_ROUNDS)
        .collect()
}

fn ending(view: &View, me: Seat) -> Option<Prompt> {
    let answer = match view.state.open.ending {
        Seats::NONE => Answer::new("Propose to end the game", "end"),
        ending if ending.contains(me) => Answer::new("Withdraw, and play on", "continue"),
        _ => return None,
    };
    let help = "It ends, and every secret opens, if all seats agree within this turn. The moderator can also \
                    end it, and name the winners.";
    offer("end", section::END, "End the game", help, vec![answer])
}

fn form(pack: &Pack, action: &Action) -> Answer {
    let mut answer = Answer::new(&action.title, format!("do {}", action.id));
    for input in &action.inputs {
        answer.pattern += &format!(" {{{}}}", input.name);
        answer = answer.field(
            input.name.clone(),
            action.label(&input.name),
            field_kind(pack, input),
        );
    }
    let limit = action
        .limit
        .map(|limit| format!("Once a {}.", limit.noun()));
    let secret = action.secret.then(|| "Only you see the result.".to_owned());
    let help = Some(action.help.clone()).filter(|help| !help.is_empty());
    let notes: Vec<_> = [help, limit, secret].into_iter().flatten().collect();
    Answer {
        note: (!notes.is_empty()).then(|| notes.join(" ")),
        group: action.group.clone(),
        ..answer
    }
}

/// The shared inputs, and then a row for each shot.
fn volley(pack: &Pack, action: &Action) -> Option<Answer> {
    let shared = action.volley.as_ref()?;
    let with_inputs = |answer: Answer, shot: Option<usize>| {
        let inputs = action
            .inputs
            .iter()
            .zip(shared)
            .filter(|(_, shared)| **shared == shot.is_none());
        inputs.fold(answer, |mut answer, (input, _)| {
            let name = format!("{}-{}", input.name, shot.unwrap_or(0));
            answer.pattern += &format!(" {{{name}}}");
            answer = answer.field(
                name.clone(),
                action.label(&input.name),
                field_kind(pack, input),
            );
            // A number that is forgotten must not be rolled as 0.
            if shot.is_some() && matches!(input.kind, InputKind::Range(_)) {
                answer.current.insert(name, String::new());
            }
            answer
        })
    };
    let words = || FieldKind::Remark {
        max_chars: NAME_CHARS,
    };
    let head = Answer::new(
        format!("A volley: {}", action.title),
        format!("volley {} {{place}}", action.id),
    );
    let mut answer = with_inputs(head.field("place", "Where", words()), None);
    let after = answer.fields.len();
    for shot in 1..=MAX_SHOTS {
        answer.pattern += &format!("; {{{shot}-firer}} at {{{shot}-target}}");
        answer = answer
            .field(format!("{shot}-firer"), "Who fires", words())
            .field(format!("{shot}-target"), "At whom", words());
        answer = with_inputs(answer, Some(shot));
    }
    let fields = (answer.fields.len() - after) / MAX_SHOTS;
    Some(Answer {
        repeat: Some(Repeat {
            noun: "Shot",
            after,
            fields,
        }),
        group: action.group.clone(),
        ..answer
            .note("All its shots are rolled together. Each row that you fill in opens the next.")
    })
}

fn field_kind(pack: &Pack, input: &Input) -> FieldKind {
    match &input.kind {
        InputKind::Range(range) => FieldKind::Number {
            min: *range.start(),
            max: *range.end(),
        },
        InputKind::Flag => FieldKind::Flag {
            given: false,
            note: None,
        },
        InputKind::Label => FieldKind::Text {
            max_chars: NAME_CHARS,
        },
        InputKind::Words(words) => {
            let choice = |word: &String| {
                let plain = text::words(word).join(" ");
                let value = if plain.chars().all(char::is_alphabetic) {
                    plain
                } else {
                    format!("\"{plain}\"")
                };
                Choice::new(value, text::capital(pack.spelt_out(word)))
            };
            FieldKind::Choice {
                choices: words.iter().map(choice).collect(),
            }
        }
    }
}
