//! Questions about a position that both the referee and a view ask.

use super::pack::{Entry, Pack, Phase, Tracker};
use super::run::holds;
use super::state::State;
use crate::engine::{Seat, Seats};

impl State {
    pub fn phase<'a>(&self, pack: &'a Pack) -> Option<&'a Phase> {
        self.open.phase.map(|place| &pack.phases[place])
    }

    /// The places of the phase that is open, and of those that are gathered with it and played this turn.
    pub fn open_phases(&self, pack: &Pack) -> Vec<usize> {
        let gathered = self
            .open
            .phase
            .into_iter()
            .flat_map(|place| pack.gathered_from(place));
        gathered
            .filter(|&place| {
                self.open.phase == Some(place) || holds(pack, self, &pack.phases[place].when, None)
            })
            .collect()
    }

    /// The seats that have finished the phase, or voted.
    pub fn done(&self, pack: &Pack) -> Seats {
        let asked = self
            .phase(pack)
            .map_or(pack.everyone(), |phase| phase.seats);
        asked
            .iter()
            .filter(|&seat| !self.open.busy.contains(seat))
            .collect()
    }

    /// The options that are put to the vote.
    pub fn ballot<'a>(&self, pack: &'a Pack) -> impl Iterator<Item = &'a Entry> {
        pack.options()
            .filter(|option| holds(pack, self, &option.when, None))
    }

    pub fn votes_for(&self, option: &str) -> Seats {
        let ballots = (0..).map(Seat).zip(&self.open.ballots);
        let cast =
            ballots.filter(|(_, ballot)| ballot.as_ref().is_some_and(|it| it.contains(option)));
        cast.map(|(seat, _)| seat).collect()
    }

    pub fn reminders<'a>(&self, pack: &'a Pack) -> Vec<&'a str> {
        let all = self
            .open_phases(pack)
            .into_iter()
            .flat_map(|place| &pack.phases[place].reminders);
        let due = all.filter(|reminder| holds(pack, self, &reminder.when, None));
        due.map(|reminder| reminder.text.as_str()).collect()
    }

    /// Whether a tracker is on the table now, for this seat if it is a seat tracker.
    pub fn shows(&self, pack: &Pack, tracker: &Tracker, seat: Option<Seat>) -> bool {
        self.open.phase.is_some()
            && !tracker.hidden
            && seat.is_none_or(|seat| tracker.seats.contains(seat))
            && holds(pack, self, &tracker.when, None)
    }

    /// Names the first invariant that it breaks.
    pub fn check(&self, pack: &Pack) -> Result<(), String> {
        let ensure = |holds: bool, invariant: String| holds.then_some(()).ok_or(invariant);
        let over = self.open.winners.is_some();
        ensure(
            over == self.awaiting().is_empty(),
            "someone is awaited until the end".to_owned(),
        )?;
        for tracker in &pack.trackers {
            let values = tracker.holders(pack.everyone()).into_iter();
            for held in values.filter_map(|seat| self.held(pack, tracker, seat)) {
                let mut values = held.labelled.values().map(|it| it.1).chain([held.value]);
                let within = values.all(|value| (tracker.min..=tracker.max).contains(&value));
                ensure(within, format!("{} is within its bounds", tracker.id))?;
            }
        }
        let hidden = (0..)
            .map(Seat)
            .zip(&self.private)
            .flat_map(|(seat, it)| it.face_down.iter().map(move |it| (it, seat)));
        let mut backs = Vec::from_iter(hidden.clone().map(|(it, seat)| (it.at.clone(), seat)));
        backs.sort();
        let mut ids = Vec::from_iter(
            hidden
                .map(|(it, _)| it)
                .chain(&self.open.layout.face_up)
                .map(|it| it.id),
        );
        ids.sort();
        ensure(
            backs == self.open.layout.face_down && ids.is_sorted_by(|a, b| a < b),
            "every counter is in one place".to_owned(),
        )?;
        let laid_out = self
            .open
            .decks
            .iter()
            .enumerate()
            .filter(|(_, it)| it.shuffles > 0);
        for (index, face) in laid_out {
            let (deck, pile) = (&pack.decks[index], self.piles[index].len() as u32);
            let hands = self
                .private
                .iter()
                .map(|it| it.hand.iter().filter(|card| card.deck == index));
            let held: Vec<_> = hands.map(|cards| cards.count() as u32).collect();
            let cards = pile + face.discards.len() as u32 + held.iter().sum::<u32>();
            let whole = cards == deck.faces.iter().map(|(_, copies)| copies).sum::<u32>();
            let counted = (face.left, &face.held) == (pile, &held);
            ensure(
                whole && counted,
                format!("every card of {} is counted once", deck.id),
            )?;
        }
        Ok(())
    }
}
