//! A table's whole position. [`State::seen_by`] takes out what a viewer may not know.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::layout::{Layout, Made, Move, MoveError, Placed};
use super::pack::{Pack, Tracker};
use super::text::Label;
use crate::engine::{Prose, Seat, Seats};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct State {
    pub open: Open,
    /// One for each seat.
    pub private: Vec<Private>,
    /// Each deck's face-down cards, the top one last.
    pub piles: Vec<Vec<Face>>,
}

/// What everyone knows.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Open {
    pub question: u32,
    pub turn: u32,
    /// Its place in the turn. There is none before the options are settled.
    pub phase: Option<usize>,
    /// The seats that have still to vote, or to finish the phase.
    pub busy: Seats,
    /// The options that each seat last voted for.
    pub ballots: Vec<Option<BTreeSet<String>>>,
    /// Why the last count could not stand.
    pub deadlock: Option<String>,
    pub options: BTreeSet<String>,
    pub rulings: Vec<Ruling>,
    #[serde(rename = "counters")]
    pub trackers: TrackerValues,
    pub memory: Memory,
    pub latest: Option<Latest>,
    pub decks: Vec<DeckFace>,
    pub rounds: Vec<Round>,
    pub rounds_opened: u32,
    /// The seats that would end the game.
    pub ending: Seats,
    pub winners: Option<Seats>,
    /// Shared, since every view copies it.
    #[serde(default, skip_serializing_if = "Layout::is_empty")]
    pub layout: Arc<Layout>,
    /// At most one from each seat, and never in a circle.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub handovers: Vec<Handover>,
    /// How many times play has changed hands in this phase.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub exchanges: u32,
}

fn is_zero(count: &u32) -> bool {
    *count == 0
}

/// A seat that waits for another, in the middle of a phase.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Handover {
    pub from: Seat,
    pub to: Seat,
    pub why: Option<String>,
}

/// What only one seat knows, until the end.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Private {
    /// How often it has taken dice. It names their place in the game.
    pub throws: u32,
    #[serde(rename = "counters")]
    pub trackers: TrackerValues,
    pub memory: Memory,
    pub outcome: Outcome,
    pub hand: Vec<Card>,
    /// Its sealed orders, by the round's number.
    pub filed: BTreeMap<u32, Vec<String>>,
    pub secrets_made: u32,
    /// Those that it has not shown. They are shared, since every view copies them.
    pub secrets: Arc<Vec<Secret>>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub face_down: Vec<Placed>,
}

/// By their keys in the position: `vp`, `north.grain`.
pub type TrackerValues = BTreeMap<String, TrackerValue>;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct TrackerValue {
    /// In a keyed tracker, the value of every label that has not been set.
    pub value: i64,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub labelled: BTreeMap<String, (Label, i64)>,
}

/// One value of a tracker.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Slot {
    pub tracker: usize,
    pub seat: Option<Seat>,
    pub label: Option<Label>,
}

/// What limits and once-only rows must remember.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Memory {
    /// The turn and the phase of each action's last use, by `ACTION` or `SEAT.ACTION`.
    pub used: BTreeMap<String, (u32, usize)>,
    /// Each action and row that has come up.
    pub seen: BTreeSet<(usize, usize)>,
}

/// The last action or roll.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Latest {
    Public(Outcome),
    /// Its outcome is that seat's [`Private::outcome`].
    Secret(Seat),
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Outcome {
    pub results: BTreeMap<String, i64>,
    pub row: Option<String>,
    pub says: Option<String>,
}

/// A place in a deck's list of names.
pub type Face = u16;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Card {
    pub deck: usize,
    pub face: Face,
}

/// What can be seen of a deck.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct DeckFace {
    pub left: u32,
    pub discards: Vec<Face>,
    /// How many of its cards each seat holds.
    pub held: Vec<u32>,
    pub shuffles: u32,
}

/// A round of sealed orders.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Round {
    pub number: u32,
    pub topic: Option<String>,
    pub seats: Seats,
    pub unfiled: Seats,
}

/// Something that a seat did unseen, as it was told of it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Secret {
    pub number: u32,
    pub turn: u32,
    pub lines: Vec<Prose>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Ruling {
    pub turn: u32,
    pub text: String,
}

impl State {
    pub fn new(pack: &Pack, turn: u32) -> Self {
        let seats = pack.seats.len();
        let deck = DeckFace {
            held: vec![0; seats],
            ..DeckFace::default()
        };
        Self {
            open: Open {
                turn,
                ballots: vec![None; seats],
                decks: vec![deck; pack.decks.len()],
                ..Open::default()
            },
            private: vec![Private::default(); seats],
            piles: vec![Vec::new(); pack.decks.len()],
        }
    }

    /// The same position, with no secrets but those of `seats`.
    pub fn seen_by(&self, seats: Seats) -> Self {
        let private = (0..).map(Seat).zip(&self.private);
        let known =
            |(seat, private): (Seat, &Private)| seats.contains(seat).then(|| private.clone());
        Self {
            open: self.open.clone(),
            private: private.map(|it| known(it).unwrap_or_default()).collect(),
            piles: Vec::new(),
        }
    }

    /// The seats that have yet to finish, or those to whom they have handed play.
    pub fn in_play(&self) -> Seats {
        self.open
            .busy
            .iter()
            .filter_map(|seat| self.chain_from(seat).last())
            .collect()
    }

    /// A seat, the one that it has handed play to, and so on.
    pub fn chain_from(&self, seat: Seat) -> impl Iterator<Item = Seat> {
        let next = |seat: &Seat| Some(self.open.handovers.iter().find(|it| it.from == *seat)?.to);
        std::iter::successors(Some(seat), next)
    }

    pub fn handovers_to(&self, seat: Seat) -> impl Iterator<Item = &Handover> + Clone {
        self.open.handovers.iter().filter(move |it| it.to == seat)
    }

    /// Rule 14.7: a move that was meant for a sealed text is never made in the open by mistake.
    pub fn moves_are_sealed(&self, pack: &Pack, seat: Seat) -> bool {
        pack.board.is_some()
            && self
                .open
                .rounds
                .iter()
                .any(|round| round.seats.contains(seat))
    }

    /// A move that cannot be made changes nothing.
    pub fn make(&mut self, pack: &Pack, seat: Seat, order: &Move) -> Result<Vec<Made>, MoveError> {
        let own = &mut self.private[seat.index()].face_down;
        let (mut layout, mut face_down) = (Layout::clone(&self.open.layout), own.clone());
        let made = order.make(pack, seat, &mut layout, &mut face_down)?;
        (self.open.layout, *own) = (Arc::new(layout), face_down);
        Ok(made)
    }

    /// The seats that owe an answer. Sealed orders come before the phase.
    pub fn awaiting(&self) -> Seats {
        match &self.open.rounds[..] {
            [] => self.in_play(),
            rounds => rounds
                .iter()
                .flat_map(|round| round.unfiled.iter())
                .collect(),
        }
    }

    pub fn held(
        &self,
        pack: &Pack,
        tracker: &Tracker,
        seat: Option<Seat>,
    ) -> Option<&TrackerValue> {
        let values = match seat.filter(|_| tracker.secret) {
            Some(seat) => &self.private[seat.index()].trackers,
            None => &self.open.trackers,
        };
        values.get(&held_key(pack, tracker, seat))
    }

    pub fn held_mut(
        &mut self,
        pack: &Pack,
        tracker: &Tracker,
        seat: Option<Seat>,
    ) -> &mut TrackerValue {
        let values = match seat.filter(|_| tracker.secret) {
            Some(seat) => &mut self.private[seat.index()].trackers,
            None => &mut self.open.trackers,
        };
        values.entry(held_key(pack, tracker, seat)).or_default()
    }

    pub fn value(&self, pack: &Pack, slot: &Slot) -> i64 {
        let held = self.held(pack, &pack.trackers[slot.tracker], slot.seat);
        held.map_or(0, |held| {
            let labelled = slot
                .label
                .as_ref()
                .and_then(|it| held.labelled.get(&it.key()));
            labelled.map_or(held.value, |(_, value)| *value)
        })
    }
}

impl Slot {
    /// Its key in the position: `vp`, `north.grain` or `dry[r36]`.
    pub fn key(&self, pack: &Pack) -> String {
        let held = held_key(pack, &pack.trackers[self.tracker], self.seat);
        match &self.label {
            Some(label) => format!("{held}[{}]", label.key()),
            None => held,
        }
    }

    /// The value that a key of the position names.
    pub fn of_key(pack: &Pack, key: &str) -> Option<Self> {
        let (held, label) = match key.strip_suffix(']').and_then(|it| it.split_once('[')) {
            Some((held, label)) => (held, Some(Label::new(label).ok()?)),
            None => (key, None),
        };
        let (seat, id) = match held.split_once('.') {
            Some((seat, id)) => (Some(pack.seat(seat)?), id),
            None => (None, held),
        };
        let (index, tracker) = pack.tracker(id)?;
        let seat = seat.or(tracker.sole_seat());
        let fits =
            tracker.is_of_seats() == seat.is_some() && tracker.keyed.is_some() == label.is_some();
        fits.then_some(Self {
            tracker: index,
            seat,
            label,
        })
    }
}

impl Card {
    pub fn name(self, pack: &Pack) -> &str {
        &pack.decks[self.deck].faces[usize::from(self.face)].0
    }
}

fn held_key(pack: &Pack, tracker: &Tracker, seat: Option<Seat>) -> String {
    match seat {
        Some(seat) => format!("{}.{}", pack.info(seat).id, tracker.id),
        None => tracker.id.clone(),
    }
}
