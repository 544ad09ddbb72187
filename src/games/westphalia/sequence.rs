//! The sequence of play.

use super::military::{self};
use super::referee::Referee;
use super::{ROUNDS, Step, diplomacy, ending};

/// A part of a round, which is a rule of section 2, or the whole of section 4.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    OpeningTalks,
    Initiative,
    Arrears,
    Recruitment,
    Italy,
    Gold,
    Commerce,
    Unrest,
    ClosingTalks,
    Muster,
    Military,
}

/// Plays a part as far as its first question. It is over when nobody is awaited.
type Begin = fn(&mut Referee);

const ROUND: [(Part, Begin); 11] = [
    (Part::OpeningTalks, diplomacy::opening_talks),
    (Part::Initiative, diplomacy::initiative),
    (Part::Arrears, diplomacy::arrears),
    (Part::Recruitment, diplomacy::recruitment),
    (Part::Italy, diplomacy::italy),
    (Part::Gold, diplomacy::gold),
    (Part::Commerce, diplomacy::commerce),
    (Part::Unrest, diplomacy::unrest),
    (Part::ClosingTalks, diplomacy::closing_talks),
    (Part::Muster, diplomacy::close_talks),
    (Part::Military, military::begin),
];

/// Begins a part, and plays as far as the next question.
pub fn play_from(referee: &mut Referee, first: Part) {
    play(referee, parts_from(first));
}

/// After an order: if it has ended its part, plays as far as the next question.
pub fn play_on(referee: &mut Referee) {
    let current = match referee.europe.step {
        Step::Opening => Part::OpeningTalks,
        Step::Ships => Part::Recruitment,
        Step::Italy { .. } => Part::Italy,
        Step::Unrest { .. } | Step::Agitation { .. } | Step::Suppression { .. } => Part::Unrest,
        Step::Closing => Part::ClosingTalks,
        Step::Activate
        | Step::March { .. }
        | Step::Intercept { .. }
        | Step::Avoid { .. }
        | Step::Retreat { .. }
        | Step::Spoils { .. } => {
            military::play_on(referee);
            Part::Military
        }
        Step::Over => return,
    };
    if referee.now().awaiting().is_empty() {
        play(referee, parts_from(current).skip(1));
    }
}

fn parts_from(first: Part) -> impl Iterator<Item = (Part, Begin)> {
    let endless = ROUND.into_iter().cycle();
    endless.skip_while(move |(part, _)| *part != first)
}

fn play(referee: &mut Referee, parts: impl Iterator<Item = (Part, Begin)>) {
    for (part, begin) in parts {
        // Section 5: the last round has the debt resolution in place of a military phase.
        if part == Part::Military && referee.europe.round == ROUNDS {
            return ending::resolve_debts(referee);
        }
        referee.close_question();
        begin(referee);
        if !referee.now().awaiting().is_empty() {
            return;
        }
    }
}
