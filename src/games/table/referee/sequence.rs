//! Section 3: turns and phases.

use std::sync::Arc;

use super::{Referee, actions, decks, ending, handover, sealed, trackers};
use crate::engine::{Seat, Seats};
use crate::games::table::error::OrderError;
use crate::games::table::formula::Formula;
use crate::games::table::layout::Layout;
use crate::games::table::news::News;
use crate::games::table::pack::Phase;
use crate::games::table::run::{Frame, Run, Stop, holds};
use crate::games::table::work;

/// A pack could skip every phase, or wait for nobody in any. Past these bounds a phase waits for all.
const MAX_SKIPPED_TURNS: u32 = 24;
const MAX_UNWAITED_PHASES: u32 = 20;

pub(super) fn begin_play(referee: &mut Referee) {
    lay_out(referee);
    go_on_from(referee, 0);
}

/// Gives the trackers their first values, shuffles the decks and sets the counters out.
pub(super) fn lay_out(referee: &mut Referee) {
    trackers::set_up_trackers(referee);
    decks::set_up_decks(referee);
    referee.state.open.layout = Arc::new(Layout::at_start(referee.pack));
}

pub(super) fn finish_phase(referee: &mut Referee, seat: Seat) -> Result<(), OrderError> {
    if !referee.state.in_play().contains(seat) {
        return Err(OrderError::NotAwaited);
    }
    if handover::hand_back(referee, seat) {
        return Ok(());
    }
    referee.state.open.busy = referee.state.open.busy.without(seat);
    referee.cx.announce(News::Done(seat));
    Ok(())
}

pub(super) fn resume_phase(referee: &mut Referee, seat: Seat) -> Result<(), OrderError> {
    if !referee.state.done(referee.pack).contains(seat) {
        return Err(OrderError::NotDone);
    }
    referee.state.open.busy = referee.state.open.busy.with(seat);
    referee.cx.announce(News::Undone(seat));
    Ok(())
}

pub(super) fn cut_phase_short(referee: &mut Referee) {
    referee.cx.announce(News::PhaseCutShort);
    sealed::close_all_rounds(referee);
    referee.state.open.busy = Seats::NONE;
    referee.state.open.handovers.clear();
}

pub(super) fn leave_phase(referee: &mut Referee, phase: usize) {
    let next = referee.pack.gathered_from(phase).end;
    let later = referee.pack.phases.iter().skip(next);
    let mut open = later.filter(|it| holds(referee.pack, referee.state, &it.when, None));
    // The game's last report closes with the game.
    if referee.state.open.turn >= *referee.turns.end() && open.next().is_none() {
        return ending::run_out_of_turns(referee);
    }
    referee.cx.end_phase(referee.state);
    referee.cx.spend(work::REPORT);
    Arc::make_mut(&mut referee.state.open.layout).end_report();
    referee.state.open.exchanges = 0;
    go_on_from(referee, next);
}

/// Plays on to the first phase, at or after this place in the turn, that waits for someone.
pub(super) fn go_on_from(referee: &mut Referee, mut place: usize) {
    let (since, mut unwaited) = (referee.state.open.turn, 0);
    let work_before = referee.cx.work();
    referee.ask_anew();
    loop {
        let Some(phase) = referee.pack.phases.get(place) else {
            if referee.state.open.turn >= *referee.turns.end() {
                return ending::run_out_of_turns(referee);
            }
            referee.state.open.turn += 1;
            (referee.state.open.ending, place) = (Seats::NONE, 0);
            continue;
        };
        let laboured = referee.cx.work() - work_before > work::MAX_ORDER;
        let stuck = referee.state.open.turn - since > MAX_SKIPPED_TURNS
            || unwaited >= MAX_UNWAITED_PHASES
            || (laboured && referee.cx.in_force(work::BOUNDED));
        referee
            .cx
            .spend(phase.when.as_ref().map_or(0, Formula::cost));
        if stuck || holds(referee.pack, referee.state, &phase.when, None) {
            enter(referee, place);
            if stuck {
                referee.state.open.busy = referee.pack.everyone();
            }
            if !referee.state.open.busy.is_empty() {
                return;
            }
            unwaited += 1;
            place = referee.pack.gathered_from(place).end;
        } else {
            place += 1;
        }
    }
}

/// Phases that are gathered begin together.
pub(super) fn enter(referee: &mut Referee, place: usize) {
    let (phase, turn) = (&referee.pack.phases[place], referee.state.open.turn);
    (referee.state.open.phase, referee.state.open.busy) = (Some(place), phase.seats);
    referee.cx.note_position(|| referee.state.clone());
    referee.cx.announce(News::PhaseBegan { turn, phase: place });
    for (index, phase) in referee.pack.phases[referee.pack.gathered_from(place)]
        .iter()
        .enumerate()
    {
        if !phase.start.is_empty()
            && (index == 0 || holds(referee.pack, referee.state, &phase.when, None))
        {
            let dice = phase.rolls.then(|| format!("turn {turn}/{}", phase.id));
            actions::run_for_table(referee, dice, |run| start_steps(run, phase));
        }
        let conditions = phase.reminders.iter().flat_map(|it| &it.when);
        referee.cx.spend(conditions.map(Formula::cost).sum());
    }

    let due = referee.state.reminders(referee.pack);
    for text in due.iter().take(work::MAX_REMINDERS) {
        referee.cx.spend(text.len());
        referee.cx.announce(News::Reminder((*text).to_owned()));
    }
    if due.len() > work::MAX_REMINDERS {
        referee
            .cx
            .announce(News::MoreReminders(due.len() - work::MAX_REMINDERS));
    }
}

fn start_steps(run: &mut Run, phase: &Phase) -> Result<(), Stop> {
    let mut frame = Frame::of(None);
    for start in &phase.start {
        let actors: Vec<_> = match start.for_each_seat {
            true => phase.seats.iter().map(Some).collect(),
            false => vec![None],
        };
        for actor in actors {
            frame.actor = actor;
            run.step(&start.step, &mut frame)?;
        }
    }
    Ok(())
}
