//! Section 3: turns and phases.

use super::Referee;
use crate::engine::{Refusal, Seat, Seats};
use crate::games::table::formula::Formula;
use crate::games::table::news::News;
use crate::games::table::pack::Phase;
use crate::games::table::run::{Frame, Run, Stop, holds};
use crate::games::table::{section, work};

/// A pack could skip every phase, or wait for nobody in any. Past these bounds a phase waits for all.
const MAX_SKIPPED_TURNS: u32 = 24;
const MAX_UNWAITED_PHASES: u32 = 20;

impl Referee<'_, '_> {
    pub(super) fn begin_play(&mut self) {
        self.lay_out();
        self.go_on_from(0);
    }

    /// Gives the trackers their first values and shuffles the decks.
    pub(super) fn lay_out(&mut self) {
        self.set_up_trackers();
        self.set_up_decks();
    }

    pub(super) fn finish_phase(&mut self, seat: Seat) -> Result<(), Refusal> {
        if !self.state.open.busy.contains(seat) {
            let reason = "This phase is not waiting for you";
            return Err(Refusal::new(reason).rule(section::SEQUENCE));
        }
        self.state.open.busy = self.state.open.busy.without(seat);
        self.cx.announce(News::Done(seat));
        self.settle();
        Ok(())
    }

    pub(super) fn resume_phase(&mut self, seat: Seat) -> Result<(), Refusal> {
        if !self.state.done(self.pack).contains(seat) {
            let reason = "You have not said that you are done with this phase";
            return Err(Refusal::new(reason).rule(section::SEQUENCE));
        }
        self.state.open.busy = self.state.open.busy.with(seat);
        self.cx.announce(News::Undone(seat));
        Ok(())
    }

    pub(super) fn cut_phase_short(&mut self) {
        self.cx.announce(News::PhaseCutShort);
        self.close_all_rounds();
        self.state.open.busy = Seats::NONE;
        self.settle();
    }

    pub(super) fn leave_phase(&mut self, phase: usize) {
        let later = self.pack.phases.iter().skip(phase + 1);
        let mut open = later.filter(|it| holds(self.pack, self.state, &it.when, None));
        // The game's last report closes with the game.
        if self.state.open.turn >= *self.turns.end() && open.next().is_none() {
            return self.run_out_of_turns();
        }
        self.cx.end_phase(self.state);
        self.cx.spend(work::REPORT);
        self.go_on_from(phase + 1);
    }

    /// Plays on to the first phase, at or after this place in the turn, that waits for someone.
    pub(super) fn go_on_from(&mut self, mut place: usize) {
        let (since, mut unwaited) = (self.state.open.turn, 0);
        let work_before = self.cx.work();
        self.ask_anew();
        loop {
            let Some(phase) = self.pack.phases.get(place) else {
                if self.state.open.turn >= *self.turns.end() {
                    return self.run_out_of_turns();
                }
                self.state.open.turn += 1;
                (self.state.open.ending, place) = (Seats::NONE, 0);
                continue;
            };
            let laboured = self.cx.work() - work_before > work::MAX_ORDER;
            let stuck = self.state.open.turn - since > MAX_SKIPPED_TURNS
                || unwaited >= MAX_UNWAITED_PHASES
                || (laboured && self.cx.in_force(work::BOUNDED));
            self.cx.spend(phase.when.as_ref().map_or(0, Formula::cost));
            if stuck || holds(self.pack, self.state, &phase.when, None) {
                self.enter(place);
                if stuck {
                    self.state.open.busy = self.pack.everyone();
                }
                if !self.state.open.busy.is_empty() {
                    return;
                }
                unwaited += 1;
            }
            place += 1;
        }
    }

    pub(super) fn enter(&mut self, place: usize) {
        let (phase, turn) = (&self.pack.phases[place], self.state.open.turn);
        (self.state.open.phase, self.state.open.busy) = (Some(place), phase.seats);
        self.cx.announce(News::PhaseBegan { turn, phase: place });
        if !phase.start.is_empty() {
            let dice = phase.rolls.then(|| format!("turn {turn}/{}", phase.id));
            self.run_for_table(dice, |run| chores(run, phase));
        }
        let conditions = phase.reminders.iter().flat_map(|it| &it.when);
        self.cx.spend(conditions.map(Formula::cost).sum());
        let due = self.state.reminders(self.pack);
        for text in due.iter().take(work::MAX_REMINDERS) {
            self.cx.spend(text.len());
            self.cx.announce(News::Reminder((*text).to_owned()));
        }
        if due.len() > work::MAX_REMINDERS {
            self.cx
                .announce(News::MoreReminders(due.len() - work::MAX_REMINDERS));
        }
    }
}

fn chores(run: &mut Run, phase: &Phase) -> Result<(), Stop> {
    let mut frame = Frame::of(None);
    for chore in &phase.start {
        let actors: Vec<_> = match chore.for_each_seat {
            true => phase.seats.iter().map(Some).collect(),
            false => vec![None],
        };
        for actor in actors {
            frame.actor = actor;
            run.step(&chore.step, &mut frame)?;
        }
    }
    Ok(())
}
