//! Section 14: counters, moved in the open or by sealed orders.

use std::sync::Arc;

use super::Referee;
use crate::engine::{Audience, Seat};
use crate::games::table::error::OrderError;
use crate::games::table::layout::{CounterName, Made, Move, MoveKind};
use crate::games::table::news::News;
use crate::games::table::order::{counters_named, sealed_move};
use crate::games::table::pack::Pack;
use crate::games::table::state::State;

pub(super) fn make(referee: &mut Referee, seat: Seat, order: &Move) -> Result<(), OrderError> {
    let made = referee
        .state
        .make(referee.pack, seat, order)
        .map_err(OrderError::Move)?;
    if order.kind == MoveKind::Reveal {
        referee.cx.bind();
    }
    for (index, made) in made.into_iter().enumerate() {
        let (unseen, why) = (
            made.unseen.clone(),
            order.why.clone().filter(|_| index == 0),
        );
        referee.cx.note_position(|| referee.state.clone());
        referee.cx.announce(News::Moved { seat, made, why });
        if !unseen.is_empty() {
            referee
                .cx
                .tell(Audience::seat(seat), News::TheseFaceDown(unseen));
        }
    }
    Ok(())
}

/// What the moves among a seat's sealed lines would do, if nobody else moved first.
pub fn rehearse_sealed(
    pack: &Pack,
    state: &State,
    seat: Seat,
    lines: &[String],
) -> Result<Vec<Made>, OrderError> {
    let (mut trial, mut made) = (None::<State>, Vec::new());
    for line in lines {
        let Some(order) = sealed_move(pack, line) else {
            let hidden = &trial.as_ref().unwrap_or(state).private[seat.index()].face_down;
            let is_hidden =
                |it: &CounterName| hidden.iter().any(|own| it.could_be.contains(&own.id));
            match counters_named(pack, line).into_iter().find(is_hidden) {
                Some(named) => return Err(OrderError::NamesFaceDown(line.clone(), named.name)),
                None => continue,
            }
        };
        if state.open.phase.is_none() {
            return Err(OrderError::BeforePlay);
        }
        let trial = trial.get_or_insert_with(|| state.clone());
        let tried = order.and_then(|order| {
            trial
                .make(pack, seat, &order)
                .map_err(|it| OrderError::Move(it).refusal(pack))
        });
        made.extend(tried.map_err(|refusal| OrderError::SealedMove(line.clone(), refusal))?);
    }
    Ok(made)
}

/// A move is told as any other is, since its words could name a face-down counter.
pub(super) fn open_line(referee: &mut Referee, seat: Seat, line: String) {
    let Some(order) = sealed_move(referee.pack, &line) else {
        return referee.cx.announce(News::Retold(line.into()));
    };
    referee
        .cx
        .tell(Audience::seat(seat), News::Retold(line.into()));
    if let Err(refusal) =
        order.and_then(|order| make(referee, seat, &order).map_err(|it| it.refusal(referee.pack)))
    {
        referee.cx.announce(News::MoveLapsed(seat));
        referee.cx.tell(
            Audience::seat(seat),
            News::Retold(refusal.to_string().into()),
        );
    }
}

/// At the end.
pub(super) fn turn_all_up(referee: &mut Referee, seat: Seat) {
    let hidden = std::mem::take(&mut referee.state.private[seat.index()].face_down);
    if !hidden.is_empty() {
        let layout = Arc::make_mut(&mut referee.state.open.layout);
        layout.face_down.retain(|(_, owner)| *owner != seat);
        layout.face_up.extend(hidden.iter().cloned());
        referee.cx.announce(News::HadFaceDown(seat, hidden));
    }
}
