//! The sequence of play.

use strum::{EnumIter, IntoStaticStr};

use super::referee::Referee;
use super::{Step, alliances, bidding, events, finances, scoring, war};

/// A part of the turn, which is a section of the rulebook and a folder here.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumIter, IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum Chapter {
    Events,
    Finances,
    Bidding,
    Alliances,
    Movement,
    End,
}

impl Chapter {
    /// The name by which a case file starts at it.
    pub fn id(self) -> &'static str {
        self.into()
    }
}

/// Plays a chapter as far as its first question. It is over when nobody is awaited.
type Begin = fn(&mut Referee);

const TURN: [(Chapter, Begin); 6] = [
    (Chapter::Events, events::begin),
    (Chapter::Finances, finances::begin),
    (Chapter::Bidding, bidding::begin),
    (Chapter::Alliances, alliances::begin),
    (Chapter::Movement, war::begin),
    (Chapter::End, scoring::end_turn),
];

/// Begins a chapter, and plays as far as the next question.
pub fn play_from(referee: &mut Referee, first: Chapter) {
    play(referee, chapters_from(first));
}

/// After an order: if it has ended its chapter, plays as far as the next question.
pub fn play_on(referee: &mut Referee) {
    let current = match referee.realm.step {
        Step::Finances => Chapter::Finances,
        Step::Bidding => Chapter::Bidding,
        Step::Alliances => Chapter::Alliances,
        Step::Movement => Chapter::Movement,
        Step::Over => return,
    };
    war::end_lapsed_hostilities(referee);
    if referee.realm.awaiting().is_empty() {
        play(referee, chapters_from(current).skip(1));
    }
}

/// Puts right what earlier rules had left, and plays on if that settles the question.
pub fn mend(referee: &mut Referee) {
    bidding::reprice_leads(referee);
    war::mend(referee);
    play_on(referee);
}

fn chapters_from(first: Chapter) -> impl Iterator<Item = (Chapter, Begin)> {
    let endless = TURN.into_iter().cycle();
    endless.skip_while(move |(chapter, _)| *chapter != first)
}

fn play(referee: &mut Referee, chapters: impl Iterator<Item = (Chapter, Begin)>) {
    for (_, begin) in chapters {
        begin(referee);
        war::end_lapsed_hostilities(referee);
        if referee.realm.step == Step::Over || !referee.realm.awaiting().is_empty() {
            return;
        }
    }
}
