//! The questions that a table waits on: sealed orders, the vote and the phase.

use super::common::offer;
use crate::engine::{Answer, FieldKind, Need, Prompt, Prose, Seat, list};
use crate::games::table::order::FILING_CHARS;
use crate::games::table::pack::Phase;
use crate::games::table::section;
use crate::games::table::state::Round;
use crate::games::table::view::{View, rulebook};

pub fn all(view: &View, me: Seat) -> Vec<Prompt> {
    let turn = match view.state.phase(&view.pack) {
        Some(phase) => phase_question(view, me, phase),
        None => Some(ballot(view, me)),
    };
    [filing(view, me), turn, proposal(view, me)]
        .into_iter()
        .flatten()
        .collect()
}

/// While sealed orders are out, the game waits for nothing else.
fn need(view: &View, me: Seat, given: impl FnOnce() -> String) -> Need {
    match view.state.in_play().contains(me) {
        true if view.state.open.rounds.is_empty() => Need::Owed,
        true => Need::Optional,
        false => Need::Given(given()),
    }
}

fn ballot(view: &View, me: Seat) -> Prompt {
    let (pack, open) = (&*view.pack, &view.state.open);
    let cast = open.ballots[me.index()].clone().unwrap_or_default();
    let mut answer = Answer::new("Cast your vote", "vote");
    for option in view.state.ballot(pack) {
        let terms = rulebook::terms(pack, option).map(|terms| format!(" {terms}"));
        let kind = FieldKind::Flag {
            given: cast.contains(&option.id),
            note: Some(option.text.clone() + &terms.unwrap_or_default()),
        };
        answer.pattern += &format!(" {0} {{{0}}}", option.id);
        answer = answer.field(option.id.clone(), &option.title, kind);
    }
    let enough = match (pack.majority(), pack.seats.len()) {
        (needed, seats) if needed == seats => "every seat votes".to_owned(),
        (needed, seats) => format!("at least {needed} of the {seats} seats vote"),
    };
    Prompt {
        key: "vote",
        need: need(view, me, || match &pack.option_titles(&cast)[..] {
            [] => "No option.".to_owned(),
            titles => format!("{}.", list(titles, "and")),
        }),
        text: match &open.deadlock {
            Some(clash) => {
                format!("The last vote could not stand, since {clash}. Which options do you want?")
            }
            None => "Which options do you want to play with?".to_owned(),
        },
        help: format!(
            "Tick those that you want. An option is on if {enough} for it, \
                 and cannot change once play begins."
        ),
        rule: section::OPTIONS,
        default: "vote none".to_owned(),
        answers: vec![answer],
    }
}

fn phase_question(view: &View, me: Seat, phase: &Phase) -> Option<Prompt> {
    if view.state.in_play().contains(me) && view.state.handovers_to(me).next().is_some() {
        return Some(handed_play(view, me));
    }
    let (label, order) = if view.state.in_play().contains(me) {
        ("I am done with this phase", "done")
    } else if view.state.done(&view.pack).contains(me) {
        ("I am not done after all", "undone")
    } else {
        return None;
    };
    let reminders = view.state.reminders(&view.pack).into_iter();
    let reminders: String = reminders
        .map(|text| format!("Reminder: {text}\n"))
        .collect();
    Some(Prompt {
        key: "phase",
        need: need(view, me, || "Done.".to_owned()),
        text: match view.pack.phases.len() {
            1 => "Play your turn, and say when you are done.".to_owned(),
            _ => format!("Play “{}”, and say when you are done.", phase.wait_title()),
        },
        help: reminders + &phase_help(view),
        rule: section::SEQUENCE,
        default: order.to_owned(),
        answers: vec![Answer::new(label, order)],
    })
}

fn phase_help(view: &View) -> String {
    let open = view.state.open_phases(&view.pack);
    let titles = list(
        open.iter().map(|&place| &view.pack.phases[place].title),
        "and",
    );
    let gathered = if open.len() > 1 {
        format!("It gathers {titles}. ")
    } else {
        String::new()
    };
    let moves = match view.pack.board {
        Some(_) => "Make your moves on the board.",
        None => "Post your moves in the thread, and they go into the report.",
    };
    format!(
        "{gathered}{moves} Roll your dice and do your sums here, where everyone can check them."
    )
}

/// For a seat that others have handed play to.
fn handed_play(view: &View, me: Seat) -> Prompt {
    let handovers = view.state.handovers_to(me);
    let who = Prose::list(
        handovers
            .clone()
            .map(|it| view.pack.info(it.from).mention()),
        "and",
    );
    let asked: String = handovers
        .filter_map(|it| Some(format!(" “{}”", it.why.as_ref()?)))
        .collect();
    Prompt {
        key: "phase",
        need: need(view, me, String::new),
        text: format!("Over to you, from {who}.{asked}"),
        help: "Make your reply, such as a retreat or your return fire, and then hand play back."
            .to_owned(),
        rule: section::SEQUENCE,
        default: "done".to_owned(),
        answers: vec![Answer::new(format!("Hand play back to {who}"), "done")],
    }
}

fn filing(view: &View, me: Seat) -> Option<Prompt> {
    let filed = &view.state.private[me.index()].filed;
    let rounds = view
        .state
        .open
        .rounds
        .iter()
        .filter(|round| round.seats.contains(me));
    let owed = rounds.clone().find(|round| round.unfiled.contains(me));
    let first = owed.or(rounds.clone().next())?;
    let forms = |round: &Round| {
        let (number, lines) = (round.number, filed.get(&round.number));
        let kind = FieldKind::Lines {
            max_chars: FILING_CHARS,
            given: lines.map(|lines| lines.join("\n")).unwrap_or_default(),
        };
        let label = if lines.is_some() {
            "Rewrite the orders"
        } else {
            "Seal the orders"
        };
        let write = Answer::new(label, format!("file {number} {{orders}}"));
        [
            write.field("orders", format!("Your orders for {}", round.title()), kind),
            Answer::new(
                format!("File nothing for round {number}"),
                format!("file {number} nothing"),
            ),
        ]
    };
    let given = rounds
        .clone()
        .map(|round| match filed.get(&round.number).map(Vec::as_slice) {
            None | Some([]) => format!("Round {}: nothing.", round.number),
            Some(lines) => format!("Round {}: “{}”", round.number, lines.join(" / ")),
        });
    let moves = match view.mover().and(view.pack.board.as_ref()) {
        Some(_) => " A line such as “move COUNTER to PLACE” is then carried out.",
        None => "",
    };
    Some(Prompt {
        key: "sealed",
        need: owed.map_or_else(
            || Need::Given(given.collect::<Vec<_>>().join(" ")),
            |_| Need::Owed,
        ),
        text: format!(
            "What are your sealed orders for {}?",
            list(rounds.clone().map(Round::title), "and")
        ),
        help: format!(
            "Nobody sees them, not even the moderator, until the last seat has filed. Then all appear together.{moves}"
        ),
        rule: section::SEALED,
        default: match filed.get(&first.number).filter(|lines| !lines.is_empty()) {
            Some(lines) => format!("file {} \"{}\"", first.number, lines.join("\" \"")),
            None => format!("file {} nothing", first.number),
        },
        answers: rounds.flat_map(forms).collect(),
    })
}

/// Another seat's proposal to end the game.
fn proposal(view: &View, me: Seat) -> Option<Prompt> {
    let ending = Some(view.state.open.ending).filter(|it| !it.is_empty() && !it.contains(me))?;
    let who = Prose::list(
        ending.iter().map(|seat| view.pack.info(seat).mention()),
        "and",
    );
    let text = format!("{} would end the game. Do you agree?", who.capitalised());
    let help = "It ends, and every secret opens, if all seats agree within this turn.";
    let answers = vec![
        Answer::new("End the game", "end"),
        Answer::new("Play on", "continue"),
    ];
    offer("end", section::END, &text, help, answers)
}
