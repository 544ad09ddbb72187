//! Runs an action, or the steps that begin a phase, on a copy of the position.
//!
//! The copy is kept only if the run reaches its end, so an error changes nothing.

mod frame;
mod line;
mod lookup;
mod trackers;

use super::formula::{Address, EvalError, Formula, MAX_DICE, Worked};
use super::pack::{Action, Limit, Pack, Sentence, Step};
use super::state::{Memory, Outcome, Slot, State};
use super::work;
use crate::engine::Seat;
use frame::Reading;

pub use frame::{Argument, Frame, holds, obstacle};
pub use line::{Line, Verdict};
pub use trackers::{Change, LabelCounts};

pub struct Run<'a> {
    pack: &'a Pack,
    pub state: State,
    pub lines: Vec<Line>,
    pub outcome: Outcome,
    pub dice: Vec<u32>,
    die: &'a mut dyn FnMut(u32) -> u32,
    /// Whether only the actor learns how it went.
    secret: bool,
    pub work: usize,
    /// Whether it stops at [`work::MAX_RUN`].
    pub bounded: bool,
}

/// Why a run stopped short.
#[derive(Clone, Debug)]
pub enum Stop {
    /// A requirement or a limit, as a sentence without its full stop.
    Barred(String),
    Failed(EvalError),
}

impl From<EvalError> for Stop {
    fn from(error: EvalError) -> Self {
        Self::Failed(error)
    }
}

impl<'a> Run<'a> {
    pub fn new(
        pack: &'a Pack,
        state: State,
        secret: bool,
        die: &'a mut dyn FnMut(u32) -> u32,
    ) -> Self {
        Self {
            pack,
            state,
            lines: Vec::new(),
            outcome: Outcome::default(),
            dice: Vec::new(),
            die,
            secret,
            work: 0,
            bounded: true,
        }
    }

    /// Section 5: the limit, the requirements, the steps, the key and its row, in that order.
    pub fn action(&mut self, index: usize, frame: &mut Frame) -> Result<(), Stop> {
        let action = &self.pack.actions[index];
        self.use_up(action, frame.actor)?;
        for requirement in &action.requirements {
            if self.evaluate(&requirement.that, frame)?.value == 0 {
                return Err(Stop::Barred(self.say(&requirement.otherwise, frame)?));
            }
        }
        self.steps(&action.steps, frame)?;
        if let Some(lookup) = &action.lookup {
            self.look_up(index, lookup, frame)?;
        }
        if let Some(says) = &action.says {
            let says = self.say(says, frame)?;
            self.outcome.says = Some(says.clone());
            self.lines.push(Line::Says(says));
        }
        Ok(())
    }

    pub fn step(&mut self, step: &Step, frame: &mut Frame) -> Result<(), Stop> {
        match step {
            Step::Set(address, formula) => {
                let worked = self.evaluate(formula, frame)?;
                self.assign(address, worked, frame)
            }
            Step::Run(index) => {
                let action = &self.pack.actions[*index];
                self.spend(action.when.as_ref().map_or(0, Formula::cost))?;
                let mut inner = frame.for_inner(action)?;
                if holds(self.pack, &self.state, &action.when, frame.actor) {
                    self.action(*index, &mut inner)?;
                    frame.take_results(inner);
                }
                Ok(())
            }
        }
    }

    /// Gives a value its first value.
    pub fn set_up(&mut self, slot: Slot) -> Result<(), Stop> {
        let start = self.pack.trackers[slot.tracker].start.as_ref();
        let frame = Frame::of(slot.seat);
        let worked = start.map(|it| self.evaluate(it, &frame)).transpose()?;
        let change = self
            .state
            .set(self.pack, slot, worked.as_ref().map_or(0, |it| it.value))?;
        let rolled = worked.filter(|worked| !worked.dice().is_empty());
        self.lines
            .extend(rolled.map(|worked| Line::Change(change, Some(worked))));
        Ok(())
    }

    pub fn evaluate(&mut self, formula: &Formula, frame: &Frame) -> Result<Worked, EvalError> {
        self.spend(work::FORMULA + formula.cost())?;
        let mut roll = |sides| {
            if self.dice.len() >= MAX_DICE as usize {
                return Err(EvalError::Scope(format!(
                    "it needs more than {MAX_DICE} dice"
                )));
            }
            Ok(*self.dice.push_mut((self.die)(sides)))
        };
        formula.evaluate(&mut Reading {
            pack: self.pack,
            state: &self.state,
            frame,
            roll: &mut roll,
        })
    }

    fn spend(&mut self, work: usize) -> Result<(), EvalError> {
        self.work += work;
        if self.bounded && self.work > work::MAX_RUN {
            let most = work::MAX_RUN;
            return Err(EvalError::Scope(format!(
                "it needs more than {most} characters of formulas and text"
            )));
        }
        Ok(())
    }

    fn steps(&mut self, steps: &[Step], frame: &mut Frame) -> Result<(), Stop> {
        steps.iter().try_for_each(|step| self.step(step, frame))
    }

    fn assign(&mut self, address: &Address, worked: Worked, frame: &mut Frame) -> Result<(), Stop> {
        let dice = worked.dice();
        let line = if let Some(slot) = frame.slot(self.pack, address)? {
            let tracker = &self.pack.trackers[slot.tracker];
            let change = self.state.set(self.pack, slot, worked.value)?;
            // Whether a secret has changed is itself a secret.
            let told = tracker.secret || change.from != change.to || change.clamped;
            let shown = !tracker.hidden || (tracker.secret && !dice.is_empty());
            (told && shown).then_some(Line::Change(change, Some(worked)))
        } else {
            let name = &address.id;
            frame.results.insert(name.clone(), worked.value);
            self.outcome.results.insert(name.clone(), worked.value);
            let label = frame.label(name);
            (!name.starts_with('_')).then_some(Line::Result { label, worked })
        };
        self.lines
            .extend(line.or((!dice.is_empty()).then_some(Line::Dice(dice))));
        Ok(())
    }

    fn use_up(&mut self, action: &Action, actor: Option<Seat>) -> Result<(), Stop> {
        let Some(limit) = action.limit else {
            return Ok(());
        };
        if has_used(&self.state, self.pack, action, actor) {
            let (title, span) = (&action.title, limit.noun());
            let by = if action.shared {
                " for the whole table"
            } else {
                ""
            };
            return Err(Stop::Barred(format!(
                "“{title}” can be done once a {span}{by}, and has been done"
            )));
        }
        let open = &self.state.open;
        let now = (open.turn, open.phase.unwrap_or(0));
        let key = use_key(self.pack, action, actor);
        self.memory(actor.filter(|_| !action.shared))
            .used
            .insert(key, now);
        Ok(())
    }

    /// Where this run may leave a trace of itself.
    fn memory(&mut self, actor: Option<Seat>) -> &mut Memory {
        match actor.filter(|_| self.secret) {
            Some(seat) => &mut self.state.private[seat.index()].memory,
            None => &mut self.state.open.memory,
        }
    }

    pub fn say(&mut self, sentence: &Sentence, frame: &Frame) -> Result<String, EvalError> {
        self.spend(sentence.cost())?;
        frame::say(self.pack, &self.state, sentence, frame)
    }
}

/// Whether an action's limit bars it now.
pub fn has_used(state: &State, pack: &Pack, action: &Action, actor: Option<Seat>) -> bool {
    let key = use_key(pack, action, actor);
    let own = actor.map(|seat| &state.private[seat.index()].memory);
    let memories = [&state.open.memory].into_iter().chain(own);
    let mut uses = memories.filter_map(|memory| memory.used.get(&key));
    uses.any(|&(turn, phase)| match action.limit {
        Some(Limit::Phase) => (turn, Some(phase)) == (state.open.turn, state.open.phase),
        Some(Limit::Turn) => turn == state.open.turn,
        Some(Limit::Game) => true,
        None => false,
    })
}

fn use_key(pack: &Pack, action: &Action, actor: Option<Seat>) -> String {
    match actor.filter(|_| !action.shared) {
        Some(seat) => format!("{}.{}", pack.info(seat).id, action.id),
        None => action.id.clone(),
    }
}
