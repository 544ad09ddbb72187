//! The sequence of play.

use super::referee::Referee;

/// A part of the turn, which is a section of the rulebook and a folder here.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Chapter {
    Events,
    Finances,
    Bidding,
    Alliances,
    Movement,
    End,
}

/// Plays a chapter as far as its first question.
type Begin = fn(&mut Referee);

/// A turn, with the name by which a case file starts at each chapter.
pub const TURN: [(Chapter, &str, Begin); 6] = [
    (Chapter::Events, "events", |it| it.begin_events()),
    (Chapter::Finances, "finances", |it| it.begin_finances()),
    (Chapter::Bidding, "bidding", |it| it.begin_bidding()),
    (Chapter::Alliances, "alliances", |it| it.begin_alliances()),
    (Chapter::Movement, "movement", |it| it.begin_movement()),
    (Chapter::End, "end", |it| it.end_turn()),
];

pub fn begin_turn(referee: &mut Referee) {
    let [(_, _, begin), ..] = TURN;
    begin(referee);
}

/// Each chapter calls this when it is done. The next turn follows the last.
pub fn go_on_after(referee: &mut Referee, done: Chapter) {
    let mut rest = TURN.iter().skip_while(|(chapter, ..)| *chapter != done);
    if let Some((_, _, begin)) = rest.nth(1) {
        begin(referee);
    } else {
        referee.close_report();
        referee.realm.turn += 1;
        begin_turn(referee);
    }
}
