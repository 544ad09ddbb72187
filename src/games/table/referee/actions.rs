//! Sections 4 and 5: dice and actions.

use super::{Referee, secrets};
use crate::engine::Seat;
use crate::games::table::error::{OrderError, Unavailable};
use crate::games::table::formula::{Formula, Name};
use crate::games::table::news::{Act, News};
use crate::games::table::order::{Throw, Volley};
use crate::games::table::pack::{Action, Pack};
use crate::games::table::run::{Argument, Change, Frame, LabelCounts, Line, Run, Stop, holds};
use crate::games::table::state::{Latest, Outcome, State};
use crate::games::table::work;

/// How a run went.
struct Ran {
    lines: Vec<Line>,
    outcome: Outcome,
    dice: Vec<u32>,
    stop: Option<Stop>,
}

impl Ran {
    /// What stops before its first die is refused. After that the dice must be shown.
    fn confirm_begun(&self) -> Result<(), OrderError> {
        match &self.stop {
            Some(stop) if self.dice.is_empty() => Err(OrderError::Stopped(stop.clone())),
            _ => Ok(()),
        }
    }
}

pub(super) fn act(
    referee: &mut Referee,
    seat: Seat,
    index: usize,
    arguments: Vec<Argument>,
) -> Result<(), OrderError> {
    let action = &referee.pack.actions[index];
    admit(referee.pack, referee.state, seat, action)?;
    let ran = take(referee, seat, index, arguments.clone());
    report(
        referee,
        seat,
        Act::Action(index, arguments),
        action.secret,
        ran,
    )
}

/// Rule 5.7. Once a die has been rolled, a shot that cannot be taken is void and refuses nothing.
pub(super) fn fire(referee: &mut Referee, seat: Seat, volley: Volley) -> Result<(), OrderError> {
    admit(
        referee.pack,
        referee.state,
        seat,
        &referee.pack.actions[volley.action],
    )?;
    let Volley {
        action,
        place,
        shots,
    } = volley;
    let shared = shots
        .first()
        .map(|shot| shot.arguments.clone())
        .unwrap_or_default();
    referee.cx.announce(News::Volley {
        seat,
        action,
        place,
        shared,
    });
    let mut has_rolled = false;
    for shot in shots {
        let ran = take(referee, seat, action, shot.arguments.clone());
        if !has_rolled {
            ran.confirm_begun()?;
        }
        has_rolled |= !ran.dice.is_empty();
        tell(referee, seat, Act::Shot(action, shot), false, ran);
    }
    Ok(())
}

fn take(referee: &mut Referee, seat: Seat, index: usize, arguments: Vec<Argument>) -> Ran {
    let action = &referee.pack.actions[index];
    let place = action.rolls.then(|| next_throw(referee, seat));
    let mut frame = Frame::new(Some(seat), action, arguments);
    run(referee, place, action.secret, |run| {
        run.action(index, &mut frame)
    })
}

pub(super) fn roll(referee: &mut Referee, seat: Seat, throw: &Throw) -> Result<(), OrderError> {
    let place = next_throw(referee, seat);
    let ran = run(referee, Some(place), throw.secret, |run| {
        let worked = run.evaluate(&throw.formula, &Frame::of(None))?;
        run.outcome.results.insert("total".to_owned(), worked.value);
        let label = "Result".to_owned();
        run.lines.push(Line::Result { label, worked });
        Ok(())
    });
    let act = Act::Roll(throw.text.clone(), throw.why.clone());
    report(referee, seat, act, throw.secret, ran)
}

/// Runs steps that no seat asked for, and which so cannot be refused.
pub(super) fn run_for_table(
    referee: &mut Referee,
    place: Option<String>,
    steps: impl FnOnce(&mut Run) -> Result<(), Stop>,
) {
    let ran = run(referee, place, false, steps);
    match ran.stop {
        // Some of its dice may have been meant for a secret tracker.
        Some(stop) => referee.cx.announce(News::Void {
            stop,
            dice: Vec::new(),
        }),
        None => publish(referee, ran.lines),
    }
}

/// A seat's dice follow from how often it has rolled, and from nothing that it chooses.
fn next_throw(referee: &mut Referee, seat: Seat) -> String {
    let throws = &mut referee.state.private[seat.index()].throws;
    *throws += 1;
    format!("{}/roll {throws}", referee.pack.info(seat).id)
}

/// Keeps the run's changes if it reaches its end. With no `place` it has no dice.
fn run(
    referee: &mut Referee,
    place: Option<String>,
    secret: bool,
    steps: impl FnOnce(&mut Run) -> Result<(), Stop>,
) -> Ran {
    let bounded = referee.cx.in_force(work::BOUNDED);
    let mut dice = place.map(|place| referee.cx.dice(place));
    let mut die = |sides| dice.as_mut().map_or(1, |dice| dice.roll(sides));
    let mut run = Run::new(referee.pack, referee.state.clone(), secret, &mut die);
    run.bounded = bounded;
    let crowded = |run: &Run| match bounded {
        true => Ok(LabelCounts::of(&run.state).check(&LabelCounts::of(referee.state))?),
        false => Ok(()),
    };
    let stop = steps(&mut run).and_then(|()| crowded(&run)).err();
    if stop.is_none() {
        *referee.state = run.state;
    }
    let work = run.work;
    let ran = Ran {
        lines: run.lines,
        outcome: run.outcome,
        dice: run.dice,
        stop,
    };
    referee.cx.spend(work);
    ran
}

/// A run that stops before any die is refused. One that stops later is void, and its dice stand.
fn report(
    referee: &mut Referee,
    seat: Seat,
    act: Act,
    secret: bool,
    ran: Ran,
) -> Result<(), OrderError> {
    ran.confirm_begun()?;
    tell(referee, seat, act, secret, ran);
    Ok(())
}

fn tell(referee: &mut Referee, seat: Seat, act: Act, secret: bool, ran: Ran) {
    let (lines, outcome, void) = match ran.stop {
        Some(stop) => (
            Vec::new(),
            Outcome::default(),
            Some(News::Void {
                stop,
                dice: ran.dice,
            }),
        ),
        None => (ran.lines, ran.outcome, None),
    };
    let is_roll = matches!(act, Act::Roll(..));
    let opening = News::Did(seat, act);
    if !secret {
        referee.state.open.latest = Some(Latest::Public(outcome));
        referee.cx.announce(opening);
        publish(referee, lines);
        void.into_iter().for_each(|news| referee.cx.announce(news));
        return;
    }
    referee.state.open.latest = Some(Latest::Secret(seat));
    referee.state.private[seat.index()].outcome = outcome;
    // Whether it could be taken back would show whether it rolled.
    referee.cx.bind();
    let number = secrets::next_secret(referee.state, seat);
    referee.cx.announce(News::DidInSecret {
        seat,
        number,
        is_roll,
    });
    for line in &lines {
        if let Line::Change(change, _) = line
            && !referee.pack.trackers[change.slot.tracker].secret
            && change.from != change.to
        {
            let change = Change {
                clamped: false,
                ..change.clone()
            };
            referee.cx.announce(News::Line(Line::Change(change, None)));
        }
    }
    let news = [opening]
        .into_iter()
        .chain(lines.into_iter().map(News::Line));
    secrets::confide(referee, seat, news.chain(void).collect());
}

/// Tells everyone the lines of an open run, but for those that touch a secret tracker.
fn publish(referee: &mut Referee, lines: Vec<Line>) {
    for line in lines {
        match &line {
            Line::Change(change, _) if referee.pack.trackers[change.slot.tracker].secret => {
                let slot = change.slot.clone();
                secrets::change_in_secret(referee, &slot, News::Line(line));
            }
            _ => referee.cx.announce(News::Line(line)),
        }
    }
}

/// Whether `seat` may begin this action now, whatever its arguments.
pub fn admit(pack: &Pack, state: &State, seat: Seat, action: &Action) -> Result<(), OrderError> {
    let in_phase = |phase: &usize| action.phases.contains(phase);
    let why = if action.seats.is_empty() {
        Unavailable::OnlyRunByTable
    } else if !action.seats.contains(seat) {
        Unavailable::OnlyFor(action.seats)
    } else if !holds(pack, state, &action.when, Some(seat)) {
        Unavailable::NotInPlay(options_behind(pack, state, action))
    } else if !state.open_phases(pack).iter().any(in_phase) {
        Unavailable::OnlyInPhases(action.phases.clone())
    } else {
        return Ok(());
    };
    Err(OrderError::Action(action.title.clone(), why))
}

/// The title of each option that an action's `when` names, and whether it is on.
fn options_behind(pack: &Pack, state: &State, action: &Action) -> Vec<(String, bool)> {
    let names = action.when.iter().flat_map(Formula::names);
    let options = names.filter_map(|name| match name {
        Name::On(id) => pack.option(id),
        _ => None,
    });
    let is_on = |id| state.open.options.contains(id);
    options
        .map(|option| (option.title.clone(), is_on(&option.id)))
        .collect()
}

/// Whether an action or a volley would be accepted. That never depends on its dice, so it is tried with ones.
pub fn rehearse(
    pack: &Pack,
    state: &State,
    seat: Seat,
    index: usize,
    shots: impl IntoIterator<Item = Vec<Argument>>,
) -> bool {
    let (action, mut die) = (&pack.actions[index], |_| 1);
    let mut trial = state.clone();
    for arguments in shots {
        let mut run = Run::new(pack, trial, action.secret, &mut die);
        let ran = run.action(index, &mut Frame::new(Some(seat), action, arguments));
        match (run.dice.is_empty(), ran) {
            (false, _) => break,
            (true, Err(_)) => return false,
            (true, Ok(())) => trial = run.state,
        }
    }
    admit(pack, state, seat, action).is_ok()
}
