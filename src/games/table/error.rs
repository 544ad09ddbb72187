//! Why an order is against the rules of the table, and how a player is told.

use super::formula::EvalError;
use super::layout::MoveError;
use super::pack::{Pack, Tracker};
use super::run::Stop;
use super::section::{ACTIONS, COUNTERS, DECKS, DICE, END, OPTIONS, SEALED, SEQUENCE, TRACKERS};
use super::text::{self, Label};
use crate::engine::{Refusal, Seats, count, list};

/// Decks and trackers are named by their places in the pack.
#[derive(Clone, Debug)]
pub enum OrderError {
    Over,
    TooMuchWork,

    BeforePlay,
    OptionsSettled,
    NotOnOffer(String),
    TooManyRulings {
        most: usize,
    },

    NotAwaited,
    NotDone,

    NoSuchSecret(u32),

    /// With the action's title.
    Action(String, Unavailable),
    Stopped(Stop),

    NotATableTracker,
    ModeratorEdits(usize),
    SeatsEdit(usize),
    NotEditable(usize),
    OutOfBounds(usize),
    Tracker(EvalError),

    NoDiscards(usize),
    NoCardsAsked,
    TooFewCards {
        deck: usize,
        left: u32,
        has_discards: bool,
    },
    PassToSelf,
    NoSuchCard,
    /// With one of them.
    CardInTwoDecks(usize),

    RoundWithoutSeats,
    TooManyRounds {
        most: usize,
    },
    NotInRound(Option<u32>),
    SeveralRounds(Vec<u32>),
    RoundNotOpen(u32),

    AlreadyEnding,
    OverToSelf,
    OverToWhom,
    Move(MoveError),
    MovesAreSealed,
    /// With the line.
    SealedMove(String, Refusal),
    /// With the line, and the counter.
    NamesFaceDown(String, String),
}

/// Why a seat may not begin an action.
#[derive(Clone, Debug)]
pub enum Unavailable {
    OnlyRunByTable,
    OnlyFor(Seats),
    /// With the title of each option that its `when` names, and whether that is on.
    NotInPlay(Vec<(String, bool)>),
    OnlyInPhases(Vec<usize>),
}

impl OrderError {
    pub fn refusal(self, pack: &Pack) -> Refusal {
        let deck = |index: usize| &pack.decks[index].title;
        let tracker = |index: usize| &pack.trackers[index].title;
        match self {
            Self::Over => Refusal::new("The game is over"),
            Self::TooMuchWork => Refusal::new("That is too much for one order")
                .hint("Send the lines before this one first."),

            Self::BeforePlay => OPTIONS
                .refusal("Play begins when the options are settled")
                .hint("Until then you can vote, roll dice and seal orders."),
            Self::OptionsSettled => OPTIONS.refusal("The options are settled, and cannot change"),
            Self::NotOnOffer(id) => {
                OPTIONS.refusal(format!("“{id}” is not on offer at this table"))
            }
            Self::TooManyRulings { most } => {
                OPTIONS.refusal(format!("A rulebook can have at most {most} rulings"))
            }

            Self::NotAwaited => SEQUENCE.refusal("This phase is not waiting for you"),
            Self::NotDone => {
                SEQUENCE.refusal("You have not said that you are done with this phase")
            }

            Self::OverToSelf => SEQUENCE.refusal("Play is handed to another seat"),
            Self::OverToWhom => SEQUENCE.refusal("Say which seat is to play"),
Self::Move(error) => refusal_of_move(error),
Self::MovesAreSealed => COUNTERS.refusal("While you are in a round of sealed orders, your moves are sealed too").hint("Put each in quotes after “file”."),
Self::NamesFaceDown(line, name) => COUNTERS.refusal(format!("“{line:.60}” is no move, so all would read it, and it names your face-down {name}")).hint("Begin it with “move”, or leave the name out."),
            Self::SealedMove(line, refusal) => Refusal {
                reason: format!(
                    "“{line:.60}” reads as a move, which cannot be made: {}",
                    refusal.reason
                ),
                hint: refusal.hint.or(Some(
                    "To file it as plain words, put it in another way.".into(),
                )),
                ..refusal
            },
            Self::NoSuchSecret(number) => {
                DICE.refusal(format!("You have no secret {number} to show"))
            }

            Self::Action(title, why) => ACTIONS.refusal(format!("“{title}” {}", why.words(pack))),
            // The reason is the pack's, so a number after it would be taken for a rule in the box.
            Self::Stopped(Stop::Barred(reason)) => Refusal::new(reason),
            Self::Stopped(Stop::Failed(error)) => {
                ACTIONS.refusal(format!("That cannot be worked out, since {error}"))
            }

            Self::NotATableTracker => Refusal::new("That is not one of the table’s trackers"),
            Self::ModeratorEdits(index) => TRACKERS.refusal(format!(
                "“{}” is the whole table's, so the moderator edits it",
                tracker(index)
            )),
            Self::SeatsEdit(index) => {
                TRACKERS.refusal(format!("Each seat edits its own “{}”", tracker(index)))
            }
            Self::NotEditable(index) => TRACKERS.refusal(format!(
                "“{}” is not a tracker that you can edit now",
                tracker(index)
            )),
            Self::OutOfBounds(index) => {
                let Tracker {
                    title, min, max, ..
                } = &pack.trackers[index];
                TRACKERS.refusal(format!("“{title}” must be a number from {min} to {max}"))
            }
            Self::Tracker(error) => TRACKERS.refusal(text::capital(&error.to_string())),

            Self::NoDiscards(index) => DECKS.refusal(format!("“{}” has no discards", deck(index))),
            Self::NoCardsAsked => DECKS.refusal("A draw is of one card or more"),
            Self::TooFewCards {
                deck: index,
                left,
                has_discards,
            } => Refusal {
                hint: has_discards
                    .then(|| "The moderator can shuffle its discards back in.".into()),
                ..DECKS.refusal(format!(
                    "“{}” has {} left",
                    deck(index),
                    count(left, "card")
                ))
            },
            Self::PassToSelf => DECKS.refusal("A card is passed to another seat"),
            Self::NoSuchCard => DECKS.refusal("You hold no such card"),
            Self::CardInTwoDecks(index) => {
                let hint = format!("Add its deck, as in “from {}”.", pack.decks[index].id);
                DECKS
                    .refusal("You hold that card from two decks")
                    .hint(hint)
            }

            Self::RoundWithoutSeats => SEALED
                .refusal("A round needs at least one seat")
                .hint("Name the seats that are to file, or all of them."),
            Self::TooManyRounds { most } => {
                SEALED.refusal(format!("At most {most} rounds can be open at once"))
            }
            Self::NotInRound(Some(number)) => {
                SEALED.refusal(format!("Round {number} is not open to you"))
            }
            Self::NotInRound(None) => SEALED.refusal("No round of sealed orders is open to you"),
            Self::SeveralRounds(numbers) => SEALED
                .refusal(format!("You are in rounds {}", list(numbers, "and")))
                .hint("Put the round's number after “file”."),
            Self::RoundNotOpen(number) => SEALED.refusal(format!("Round {number} is not open")),

            Self::AlreadyEnding => END.refusal("You have already agreed to end the game"),
        }
    }
}

/// So many of the counters that a name could mean are listed.
const MOST_MEANT: usize = 6;

fn refusal_of_move(error: MoveError) -> Refusal {
    let at = |place: Option<Label>| {
        place.map_or("on the board".to_owned(), |it| {
            format!("at {}", it.as_str())
        })
    };
    COUNTERS.refusal(match error {
        MoveError::NoneLeft(name) => format!("You have no {name} left to place"),
        MoveError::NotOwn(name) => {
            format!("{name} is not your side’s, so you cannot bring it on or turn it face down")
        }
        MoveError::NotThere(name, place) => format!("You can see no {name} {}", at(place)),
        MoveError::NothingThere(place) => format!("You can move no counter {}", at(place)),
        MoveError::AlreadyThere(name) => format!("{name} is there already"),
        MoveError::OneFace(name) => format!("{name} has no second face"),
        MoveError::AlreadyFaceDown(name) => format!("{name} is face down already"),
        MoveError::AlreadyFaceUp(name) => format!("{name} is face up already"),
        MoveError::Several(name, meant) => {
            let more = (meant.len() > MOST_MEANT).then(|| "others".to_owned());
            let meant = meant
                .into_iter()
                .take(MOST_MEANT)
                .map(|(name, place)| format!("{name} {}", at(Some(place))));
            return COUNTERS
                .refusal(format!(
                    "“{name}” could mean {}",
                    list(meant.chain(more), "or")
                ))
                .hint("Add its number, or “from” and its place.");
        }
    })
}

impl Unavailable {
    /// They follow the action's title.
    fn words(self, pack: &Pack) -> String {
        match self {
            Self::OnlyRunByTable => "is only ever run by the table itself".into(),
            Self::OnlyFor(seats) => {
                let seats = seats.iter().map(|seat| &pack.info(seat).in_sentence);
                format!("is only for {}", list(seats, "and"))
            }
            Self::NotInPlay(options) if options.is_empty() => "is not in play now".into(),
            Self::NotInPlay(options) => {
                let state = |(title, on)| format!("“{title}” is {}", if on { "on" } else { "off" });
                let options = list(options.into_iter().map(state), "and");
                format!("is not in play now, when {options}")
            }
            Self::OnlyInPhases(places) => {
                let title = |place: usize| format!("“{}”", pack.phases[place].title);
                format!(
                    "belongs to the phase {}",
                    list(places.into_iter().map(title), "or")
                )
            }
        }
    }
}
