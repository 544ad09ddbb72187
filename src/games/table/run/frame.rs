//! What the names in a formula stand for, while one action runs.

use std::collections::BTreeMap;

use crate::engine::Seat;
use crate::games::table::formula::{Address, EvalError, Formula, Name, Scope, figure};
use crate::games::table::pack::{Action, InputKind, Pack, Piece, Sentence, titled};
use crate::games::table::state::{Slot, State};
use crate::games::table::text::Label;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Argument {
    Number(i64),
    Label(Label),
}

#[derive(Default)]
pub struct Frame<'a> {
    pub actor: Option<Seat>,
    action: Option<&'a Action>,
    /// One for each of the action's inputs.
    arguments: Vec<Argument>,
    pub(super) key: Option<i64>,
    pub(super) results: BTreeMap<String, i64>,
}

impl<'a> Frame<'a> {
    /// For steps that belong to no action.
    pub fn of(actor: Option<Seat>) -> Self {
        Self {
            actor,
            ..Self::default()
        }
    }

    pub fn new(actor: Option<Seat>, action: &'a Action, arguments: Vec<Argument>) -> Self {
        Self {
            action: Some(action),
            arguments,
            ..Self::of(actor)
        }
    }

    /// An action that is run takes its inputs from the values of the same names here.
    pub(super) fn for_inner<'b>(&self, action: &'b Action) -> Result<Frame<'b>, EvalError> {
        let arguments = action
            .inputs
            .iter()
            .map(|input| match self.local(&input.name) {
                Some(label @ Argument::Label(_)) => Ok(label),
                Some(Argument::Number(it)) if input.kind.range().contains(&it) => {
                    Ok(Argument::Number(it))
                }
                _ => Err(EvalError::Scope(format!(
                    "“{}” is given a value for “{}” that is out of its range",
                    action.id, input.name
                ))),
            });
        Ok(Frame::new(
            self.actor,
            action,
            arguments.collect::<Result<_, _>>()?,
        ))
    }

    pub(super) fn take_results(&mut self, mut inner: Frame) {
        self.results.append(&mut inner.results);
    }

    pub(super) fn label(&self, name: &str) -> String {
        self.action
            .map_or_else(|| titled(name), |action| action.label(name))
    }

    /// The value that an address names, unless it names no tracker.
    pub(super) fn slot(&self, pack: &Pack, address: &Address) -> Result<Option<Slot>, EvalError> {
        let Some((index, tracker)) = pack.tracker(&address.id) else {
            return Ok(None);
        };
        let seat = address
            .seat
            .as_deref()
            .map_or(self.actor, |id| pack.seat(id));
        if tracker.is_of_seats() && (seat.is_none() || (tracker.secret && seat != self.actor)) {
            return Err(EvalError::Scope(format!(
                "“{}” is not the actor's",
                tracker.id
            )));
        }
        let label = match address.key.as_deref().and_then(|name| self.local(name)) {
            Some(Argument::Label(label)) => Some(label),
            _ => None,
        };
        Ok(Some(Slot {
            tracker: index,
            seat: seat.filter(|_| tracker.is_of_seats()),
            label,
        }))
    }

    fn input(&self, name: &str) -> Option<(&InputKind, &Argument)> {
        let mut inputs = self.action?.inputs.iter().zip(&self.arguments);
        let (input, argument) = inputs.find(|(input, _)| input.name == name)?;
        Some((&input.kind, argument))
    }

    fn local(&self, name: &str) -> Option<Argument> {
        let key = self.key.filter(|_| name == "key");
        let number = key
            .or(self.results.get(name).copied())
            .map(Argument::Number);
        self.input(name)
            .map(|(_, argument)| argument.clone())
            .or(number)
    }
}

impl Argument {
    /// As players read it.
    pub fn shown(&self, kind: &InputKind) -> String {
        match self {
            Self::Number(number) => kind.shown(*number),
            Self::Label(label) => label.as_str().to_owned(),
        }
    }
}

pub(super) struct Reading<'a> {
    pub pack: &'a Pack,
    pub state: &'a State,
    pub frame: &'a Frame<'a>,
    pub roll: &'a mut dyn FnMut(u32) -> Result<u32, EvalError>,
}

impl Scope for Reading<'_> {
    fn value(&self, name: &Name) -> Result<i64, EvalError> {
        let Self {
            pack, state, frame, ..
        } = self;
        let address = match name {
            Name::On(id) => {
                let on = pack
                    .option(id)
                    .is_some_and(|it| state.open.options.contains(&it.id));
                return Ok(on.into());
            }
            Name::Is(id) => return Ok((pack.seat(id) == frame.actor).into()),
            Name::Value(address) => address,
        };
        if let Some(Argument::Number(number)) =
            frame.local(&address.id).filter(|_| address.is_bare())
        {
            return Ok(number);
        }
        Ok(match frame.slot(pack, address)? {
            Some(slot) => state.value(pack, &slot),
            None if address.id == "turn" => state.open.turn.into(),
            // A result of a row that did not come up, or of an action that was skipped.
            None => 0,
        })
    }

    fn roll(&mut self, sides: u32) -> Result<u32, EvalError> {
        (self.roll)(sides)
    }
}

pub(super) fn say(
    pack: &Pack,
    state: &State,
    sentence: &Sentence,
    frame: &Frame,
) -> Result<String, EvalError> {
    let piece = |piece: &Piece| match piece {
        Piece::Text(text) => Ok(text.clone()),
        Piece::Value(formula) => {
            let name = formula.as_address().filter(|address| address.is_bare());
            match name.and_then(|address| frame.input(&address.id)) {
                Some((kind, argument)) => Ok(argument.shown(kind)),
                None => without_dice(pack, state, formula, frame).map(figure),
            }
        }
    };
    sentence.0.iter().map(piece).collect()
}

/// Whether a `when` is met. One that cannot be worked out is not.
pub fn holds(pack: &Pack, state: &State, when: &Option<Formula>, actor: Option<Seat>) -> bool {
    let met =
        |it: &Formula| without_dice(pack, state, it, &Frame::of(actor)).is_ok_and(|it| it != 0);
    when.as_ref().is_none_or(met)
}

/// Why `seat` would be refused this action now whatever its inputs, if a requirement says so.
pub fn obstacle(pack: &Pack, state: &State, seat: Seat, action: &Action) -> Option<String> {
    let is_input = |id: &String| action.inputs.iter().any(|input| input.name == *id);
    let reads_input = |formula: &Formula| {
        formula.names().any(|name| match name {
            Name::Value(address) => is_input(&address.id) || address.key.is_some(),
            Name::On(_) | Name::Is(_) => false,
        })
    };
    let prints_input = |piece: &Piece| matches!(piece, Piece::Value(it) if reads_input(it));
    let frame = Frame::of(Some(seat));
    let unmet = action.requirements.iter().find(|it| {
        !reads_input(&it.that)
            && !it.otherwise.0.iter().any(prints_input)
            && without_dice(pack, state, &it.that, &frame).is_ok_and(|value| value == 0)
    })?;
    say(pack, state, &unmet.otherwise, &frame).ok()
}

fn without_dice(
    pack: &Pack,
    state: &State,
    formula: &Formula,
    frame: &Frame,
) -> Result<i64, EvalError> {
    let mut reading = Reading {
        pack,
        state,
        frame,
        roll: &mut |_| Err(EvalError::Scope("a condition rolls no dice".to_owned())),
    };
    formula.evaluate(&mut reading).map(|it| it.value)
}
