//! Section 14: placing, moving, flipping, hiding and removing counters.
//!
//! Whether a move can be made rests only on what its seat can see, so a view can foretell it.

use super::{Layout, Placed};
use crate::engine::Seat;
use crate::games::table::pack::{CounterId, Pack};
use crate::games::table::text::Label;

#[derive(Clone, Debug)]
pub struct Move {
    pub kind: MoveKind,
    pub which: Which,
    /// Where the counters must be.
    pub from: Option<Label>,
    pub why: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum MoveKind {
    Place { at: Label, face_down: bool },
    Go { via: Vec<Label>, to: Label },
    Flip,
    Hide,
    Reveal,
    Remove,
}

#[derive(Clone, Debug)]
pub enum Which {
    /// The seat's own in one place or, if it has none there, all that lie face up.
    All,
    Named(Vec<CounterName>),
}

#[derive(Clone, Debug)]
pub struct CounterName {
    pub name: String,
    /// In their order.
    pub could_be: Vec<CounterId>,
}

/// What a move did to the counters of one place.
#[derive(Clone, Debug)]
pub struct Made {
    pub kind: MoveKind,
    /// For counters that are placed, where they go.
    pub from: Label,
    /// Those that everyone saw, as they now lie.
    pub seen: Vec<Placed>,
    pub unseen: Vec<Placed>,
}

/// Each has the name that was typed, or the counter's own.
#[derive(Clone, Debug)]
pub enum MoveError {
    NoneLeft(String),
    NotOwn(String),
    NotThere(String, Option<Label>),
    NothingThere(Option<Label>),
    /// With those that it could mean, and where each is.
    Several(String, Vec<(String, Label)>),
    AlreadyThere(String),
    OneFace(String),
    AlreadyFaceDown(String),
    AlreadyFaceUp(String),
}

/// A counter in hand, and whether it is face down.
type Held = (Placed, bool);

/// All the counters that one seat can see.
struct Sight<'a> {
    pack: &'a Pack,
    seat: Seat,
    layout: &'a mut Layout,
    own_face_down: &'a mut Vec<Placed>,
}

impl Move {
    /// After an error the layout must be thrown away. `own_face_down` are the seat's.
    pub fn make(
        &self,
        pack: &Pack,
        seat: Seat,
        layout: &mut Layout,
        own_face_down: &mut Vec<Placed>,
    ) -> Result<Vec<Made>, MoveError> {
        let mut sight = Sight {
            pack,
            seat,
            layout,
            own_face_down,
        };
        let mut held: Vec<Held> = Vec::new();
        match (&self.which, &self.kind) {
            (Which::All, _) => held = sight.take_all(self.from.as_ref())?,
            (Which::Named(names), MoveKind::Place { at, face_down }) => {
                for name in names {
                    let id = sight.spare(name, &held)?;
                    held.push((
                        Placed {
                            id,
                            at: at.clone(),
                            flipped: false,
                        },
                        *face_down,
                    ));
                }
            }
            (Which::Named(names), _) => {
                for name in names {
                    held.push(sight.take(name, self.from.as_ref())?);
                }
            }
        }
        // Sorted, so that the order of the names does not tell which were face down.
        held.sort_by(|a, b| a.0.at.cmp(&b.0.at));
        let stacks = held.chunk_by(|a, b| a.0.at == b.0.at);
        stacks
            .map(|stack| sight.put_down(&self.kind, stack))
            .collect()
    }
}

impl Sight<'_> {
    fn visible(&self) -> impl Iterator<Item = (&Placed, bool)> {
        let face_down = self.own_face_down.iter().map(|it| (it, true));
        face_down.chain(self.layout.face_up.iter().map(|it| (it, false)))
    }

    fn is_own(&self, id: CounterId) -> bool {
        self.pack.counters.kind(id).side == Some(self.seat)
    }

    fn name(&self, id: CounterId) -> String {
        self.pack.counters.get(id).name.clone()
    }

    /// Only its own side places a counter, or a refusal would tell whether it lies face down.
    fn spare(&self, name: &CounterName, held: &[Held]) -> Result<CounterId, MoveError> {
        let may_place = |id: &CounterId| {
            self.pack
                .counters
                .kind(*id)
                .side
                .is_none_or(|side| side == self.seat)
        };
        let mut allowed = name.could_be.iter().copied().filter(may_place).peekable();
        allowed
            .peek()
            .ok_or_else(|| MoveError::NotOwn(name.name.clone()))?;
        let is_out = |id| {
            self.visible()
                .map(|it| it.0)
                .chain(held.iter().map(|it| &it.0))
                .any(|it| it.id == id)
        };
        allowed
            .find(|&id| !is_out(id))
            .ok_or_else(|| MoveError::NoneLeft(name.name.clone()))
    }

    /// Of several, a seat means its own, and the top one of those that are alike.
    fn take(&mut self, name: &CounterName, from: Option<&Label>) -> Result<Held, MoveError> {
        let fits = |it: &Placed| {
            name.could_be.binary_search(&it.id).is_ok() && from.is_none_or(|from| it.at == *from)
        };
        let mut found = Vec::from_iter(self.visible().filter(|(it, _)| fits(it)));
        if found.iter().any(|(it, _)| self.is_own(it.id)) {
            found.retain(|(it, _)| self.is_own(it.id));
        }
        let &(top, is_face_down) = found
            .last()
            .ok_or_else(|| MoveError::NotThere(name.name.clone(), from.cloned()))?;
        let looks = |it: &Placed| (self.pack.counters.get(it.id).kind, it.flipped);
        if found
            .iter()
            .any(|&(it, down)| (looks(it), &it.at, down) != (looks(top), &top.at, is_face_down))
        {
            let each = found
                .iter()
                .map(|(it, _)| (self.name(it.id), it.at.clone()));
            return Err(MoveError::Several(name.name.clone(), each.collect()));
        }
        let top = top.clone();
        self.lift(&top, is_face_down);
        Ok((top, is_face_down))
    }

    fn take_all(&mut self, from: Option<&Label>) -> Result<Vec<Held>, MoveError> {
        let there = self.visible().filter(|(it, _)| Some(&it.at) == from);
        let mut held = Vec::from_iter(there.map(|(it, down)| (it.clone(), down)));
        if held.iter().any(|(it, _)| self.is_own(it.id)) {
            held.retain(|(it, _)| self.is_own(it.id));
        }
        held.iter().for_each(|(it, down)| self.lift(it, *down));
        if held.is_empty() {
            Err(MoveError::NothingThere(from.cloned()))
        } else {
            Ok(held)
        }
    }

    fn lift(&mut self, counter: &Placed, is_face_down: bool) {
        if !is_face_down {
            return self.layout.face_up.retain(|it| it.id != counter.id);
        }
        self.own_face_down.retain(|it| it.id != counter.id);
        if let Ok(index) = self
            .layout
            .face_down
            .binary_search(&(counter.at.clone(), self.seat))
        {
            self.layout.face_down.remove(index);
        }
    }

    fn put_down(&mut self, kind: &MoveKind, stack: &[Held]) -> Result<Made, MoveError> {
        let mut made = Made {
            kind: kind.clone(),
            from: stack[0].0.at.clone(),
            seen: Vec::new(),
            unseen: Vec::new(),
        };
        for (counter, was_down) in stack {
            let (counter, is_down) = self.changed(kind, counter.clone(), *was_down)?;
            if *was_down && is_down {
                &mut made.unseen
            } else {
                &mut made.seen
            }
            .push(counter.clone());
            match (kind, is_down) {
                (MoveKind::Remove, _) => {}
                (_, false) => self.layout.face_up.push(counter),
                (_, true) => {
                    self.layout.face_down.push((counter.at.clone(), self.seat));
                    self.own_face_down.push(counter);
                }
            }
        }
        self.layout.face_down.sort();
        if let MoveKind::Go { via, to } = kind {
            let places = [&made.from].into_iter().chain(via).chain([to]);
            self.layout.note_route(self.seat, places.cloned().collect());
        }
        Ok(made)
    }

    fn changed(
        &self,
        kind: &MoveKind,
        mut counter: Placed,
        is_down: bool,
    ) -> Result<Held, MoveError> {
        let (id, hides) = (
            counter.id,
            matches!(
                kind,
                MoveKind::Hide
                    | MoveKind::Place {
                        face_down: true,
                        ..
                    }
            ),
        );
        let error = match kind {
            _ if hides && !self.is_own(id) => MoveError::NotOwn,
            MoveKind::Go { via, to } if via.is_empty() && *to == counter.at => {
                MoveError::AlreadyThere
            }
            MoveKind::Flip if self.pack.counters.kind(id).back.is_none() => MoveError::OneFace,
            MoveKind::Hide if is_down => MoveError::AlreadyFaceDown,
            MoveKind::Reveal if !is_down => MoveError::AlreadyFaceUp,
            MoveKind::Hide | MoveKind::Reveal => return Ok((counter, !is_down)),
            MoveKind::Go { to, .. } => {
                return Ok((
                    Placed {
                        at: to.clone(),
                        ..counter
                    },
                    is_down,
                ));
            }
            MoveKind::Flip | MoveKind::Place { .. } | MoveKind::Remove => {
                counter.flipped ^= *kind == MoveKind::Flip;
                return Ok((counter, is_down));
            }
        };
        Err(error(self.name(id)))
    }
}
