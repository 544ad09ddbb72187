//! Section 2: the vote on options, and the host's rulings.

use std::collections::BTreeSet;

use super::{Referee, sequence};
use crate::engine::Seat;
use crate::games::table::error::OrderError;
use crate::games::table::news::News;
use crate::games::table::pack::Pack;
use crate::games::table::state::{self, State};

const MAX_RULINGS: usize = 200;

pub fn open_table(referee: &mut Referee) {
    if referee.state.ballot(referee.pack).next().is_none() {
        return sequence::begin_play(referee);
    }
    referee.state.open.busy = referee.pack.everyone();
    referee.cx.announce(News::VoteOpened);
}

pub(super) fn vote(
    referee: &mut Referee,
    seat: Seat,
    options: BTreeSet<String>,
) -> Result<(), OrderError> {
    if referee.state.open.phase.is_some() {
        return Err(OrderError::OptionsSettled);
    }
    let offered = |id: &&String| referee.state.ballot(referee.pack).any(|it| it.id == **id);
    if let Some(id) = options.iter().find(|id| !offered(id)) {
        return Err(OrderError::NotOnOffer(id.clone()));
    }
    referee.cx.announce(News::Voted(seat, options.clone()));
    let open = &mut referee.state.open;
    (open.ballots[seat.index()], open.busy) = (Some(options), open.busy.without(seat));
    Ok(())
}

/// Over half of all seats turn an option on. Options that clash send everyone back to the vote.
pub(super) fn count_votes(referee: &mut Referee) {
    let tally = referee
        .state
        .ballot(referee.pack)
        .map(|it| (it.id.clone(), referee.state.votes_for(&it.id)));
    let tally: Vec<_> = tally.collect();
    let carried = tally
        .iter()
        .filter(|(_, votes)| votes.len() >= referee.pack.majority());
    let carried: BTreeSet<_> = carried.map(|(id, _)| id.clone()).collect();
    referee.state.open.deadlock = clash(referee.pack, &carried);
    if let Some(clash) = referee.state.open.deadlock.clone() {
        referee.cx.announce(News::Deadlock(clash));
        referee.cx.bind();
        referee.state.open.busy = referee.pack.everyone();
        return referee.ask_anew();
    }
    for (option, votes) in tally {
        referee.cx.announce(News::Counted {
            option,
            votes: votes.len(),
        });
    }
    referee.state.open.options = carried;
    referee.cx.end_phase(referee.state);
    sequence::begin_play(referee);
}

/// The first `requires` or `excludes` that these options break, as a sentence without its full stop.
pub(super) fn clash(pack: &Pack, on: &BTreeSet<String>) -> Option<String> {
    let title = |id: &String| pack.option_titles([id]).concat();
    pack.options()
        .filter(|option| on.contains(&option.id))
        .find_map(|option| {
            let lacking = option.requires.iter().find(|id| !on.contains(*id));
            let barred = option.excludes.iter().find(|id| on.contains(*id));
            let needs = lacking.map(|id| format!("“{}” needs “{}”", option.title, title(id)));
            needs.or(barred.map(|id| format!("“{}” rules out “{}”", option.title, title(id))))
        })
}

pub fn keep_ruling(state: &mut State, text: &str) -> Result<(), OrderError> {
    if state.open.rulings.len() >= MAX_RULINGS {
        return Err(OrderError::TooManyRulings { most: MAX_RULINGS });
    }
    state.open.rulings.push(state::Ruling {
        turn: state.open.turn,
        text: text.to_owned(),
    });
    Ok(())
}
