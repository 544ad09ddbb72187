//! What the rules may do besides changing the state: roll, tell, and end a phase.

use super::dice::Source;
use super::{Audience, Correction, Dice, InForce, Roll};

/// Collects what one order brings about, in a game with these types of state and event.
pub struct Context<'a, State, Event> {
    source: &'a mut Source,
    pub(super) in_force: InForce,
    pub(super) log: Vec<Logged<State, Event>>,
    pub(super) rolls: Vec<Roll>,
    pub(super) finality: Finality,
    work: usize,
    /// Whether the game is being replayed for its history.
    pub(super) keeps_positions: bool,
}

pub(super) enum Logged<State, Event> {
    Event(Audience, Event),
    /// As the next event happened.
    Position(State),
    PhaseEnded(State),
}

/// How final an order has become.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Finality {
    /// It may be taken back.
    Open,
    Binding,
    /// It has taught its sender something, so no line may follow it in the same order.
    Revealing,
}

impl<'a, State: Clone, Event> Context<'a, State, Event> {
    /// Under the latest rules.
    pub(super) fn new(source: &'a mut Source) -> Self {
        Self::under(InForce::default(), source)
    }

    pub(super) fn under(in_force: InForce, source: &'a mut Source) -> Self {
        Self {
            source,
            in_force,
            log: Vec::new(),
            rolls: Vec::new(),
            finality: Finality::Open,
            work: 0,
            keeps_positions: false,
        }
    }

    /// Whether the game had taken this correction when the order was given.
    pub fn in_force(&self, correction: Correction) -> bool {
        self.in_force.has(correction)
    }

    /// All that it had taken, for rules that ask away from the context.
    pub fn corrections(&self) -> InForce {
        self.in_force
    }

    /// The dice of a place in the game, such as `diplomacy 2/italy`.
    ///
    /// A place always gives the same dice. So its name must occur once in a game, and must not
    /// depend on a choice that a player could make differently to get another roll.
    pub fn dice(&mut self, place: impl Into<String>) -> Dice<'_> {
        self.reveal();
        let roll = self.rolls.push_mut(Roll {
            place: place.into(),
            dice: Vec::new(),
        });
        Dice::new(self.source, roll)
    }

    /// Counts work that a host's file can make large, in characters read or written.
    pub fn spend(&mut self, work: usize) {
        self.work += work;
    }

    /// All that this entry has [spent](Self::spend).
    pub fn work(&self) -> usize {
        self.work
    }

    /// Gives the position that history shows beside the next event. It costs nothing in play.
    pub fn note_position(&mut self, state: impl FnOnce() -> State) {
        if self.keeps_positions {
            self.log.push(Logged::Position(state()));
        }
    }

    /// Tells everyone.
    pub fn announce(&mut self, event: Event) {
        self.tell(Audience::Public, event);
    }

    pub fn tell(&mut self, audience: Audience, event: Event) {
        self.log.push(Logged::Event(audience, event));
    }

    /// Marks that a secret has been shown: sealed answers opened, a card turned over.
    pub fn reveal(&mut self) {
        self.finality = Finality::Revealing;
    }

    /// Marks that others may now rely on the order, so that it cannot be taken back.
    pub fn bind(&mut self) {
        self.finality = self.finality.max(Finality::Binding);
    }

    /// Closes the phase's report, which will show `state`. Later events go into the next.
    ///
    /// The last phase is not ended: its report closes with the game.
    pub fn end_phase(&mut self, state: &State) {
        self.bind();
        self.log.push(Logged::PhaseEnded(state.clone()));
    }
}
