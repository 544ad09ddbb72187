//! Section 2: the vote on options, and the host's rulings.

use std::collections::BTreeSet;

use super::Referee;
use crate::engine::{Refusal, Seat};
use crate::games::table::news::News;
use crate::games::table::pack::Pack;
use crate::games::table::section;
use crate::games::table::state::{self, State};

const MAX_RULINGS: usize = 200;

impl Referee<'_, '_> {
    pub fn open_table(&mut self) {
        if self.state.ballot(self.pack).next().is_none() {
            return self.begin_play();
        }
        self.state.open.busy = self.pack.everyone();
        self.cx.announce(News::VoteOpened);
    }

    pub(super) fn vote(&mut self, seat: Seat, options: BTreeSet<String>) -> Result<(), Refusal> {
        let refuse = |reason: String| Err(Refusal::new(reason).rule(section::OPTIONS));
        if self.state.open.phase.is_some() {
            return refuse("The options are settled, and cannot change".to_owned());
        }
        let offered = |id: &&String| self.state.ballot(self.pack).any(|it| it.id == **id);
        if let Some(id) = options.iter().find(|id| !offered(id)) {
            return refuse(format!("“{id}” is not on offer at this table"));
        }
        self.cx.announce(News::Voted(seat, options.clone()));
        let open = &mut self.state.open;
        (open.ballots[seat.index()], open.busy) = (Some(options), open.busy.without(seat));
        self.settle();
        Ok(())
    }

    /// Over half of all seats turn an option on. Options that clash send everyone back to the vote.
    pub(super) fn count_votes(&mut self) {
        let tally = self
            .state
            .ballot(self.pack)
            .map(|it| (it.id.clone(), self.state.votes_for(&it.id)));
        let tally: Vec<_> = tally.collect();
        let carried = tally
            .iter()
            .filter(|(_, votes)| votes.len() >= self.pack.majority());
        let carried: BTreeSet<_> = carried.map(|(id, _)| id.clone()).collect();
        self.state.open.deadlock = clash(self.pack, &carried);
        if let Some(clash) = self.state.open.deadlock.clone() {
            self.cx.announce(News::Deadlock(clash));
            self.cx.bind();
            self.state.open.busy = self.pack.everyone();
            return self.ask_anew();
        }
        for (option, votes) in tally {
            self.cx.announce(News::Counted {
                option,
                votes: votes.len(),
            });
        }
        self.state.open.options = carried;
        self.cx.end_phase(self.state);
        self.begin_play();
    }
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

impl State {
    pub fn keep_ruling(&mut self, text: &str) -> Result<(), Refusal> {
        if self.open.rulings.len() >= MAX_RULINGS {
            let reason = format!("A rulebook can have at most {MAX_RULINGS} rulings");
            return Err(Refusal::new(reason).rule(section::OPTIONS));
        }
        self.open.rulings.push(state::Ruling {
            turn: self.open.turn,
            text: text.to_owned(),
        });
        Ok(())
    }
}
