//! What a formula may name where it stands. This is what keeps it from another seat's secret.

use std::collections::BTreeMap;

use toml::Spanned;

use super::loader::{Effects, Loaded, Loader, Span};
use crate::engine::{Seat, nearest};
use crate::games::table::formula::{Address, Formula, Name};
use crate::games::table::pack::{Input, InputKind, Scope, Tracker, file};

/// Where a formula stands.
#[derive(Clone, Default)]
pub struct Place {
    /// The inputs and results that have a value by now.
    pub locals: BTreeMap<String, Local>,
    /// Whether some seat is acting.
    pub has_actor: bool,
    /// Whether that seat's secret trackers may be read.
    pub secret: bool,
    pub effects: Effects,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Local {
    Input,
    Label,
    Result,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Dice {
    Allowed,
    Barred,
}

pub(super) fn formula(
    loader: &Loader,
    text: &str,
    span: Span,
    dice: Dice,
    place: &mut Place,
) -> Loaded<Formula> {
    let formula: Formula = loader.at(span.clone(), text.parse())?;
    let rolls = dice == Dice::Barred && formula.dice() > 0;
    loader.ensure(!rolls, span.clone(), "this formula cannot roll dice")?;
    place.effects.dice += formula.dice();
    for name in formula.names() {
        loader.at(span.clone(), readable(loader, name, place))?;
    }
    Ok(formula)
}

/// A formula that may be left out, and rolls no dice.
pub(super) fn condition(
    loader: &Loader,
    written: &Option<Spanned<file::Formula>>,
    place: &mut Place,
) -> Loaded<Option<Formula>> {
    let read = |it: &Spanned<file::Formula>| {
        formula(loader, &it.get_ref().text(), it.span(), Dice::Barred, place)
    };
    written.as_ref().map(read).transpose()
}

fn readable(loader: &Loader, name: &Name, place: &mut Place) -> Result<(), String> {
    let address = match name {
        Name::On(id) => return option_named(loader, id).map(drop),
        Name::Is(id) => {
            return seat_named(loader, id).and_then(|_| place.actor(&format!("is({id})")));
        }
        Name::Value(address) => address,
    };
    let id = &address.id;
    match place.locals.get(id).copied() {
        Some(Local::Label) if address.is_bare() => Err(format!(
            "“{id}” is a label, so it can only be a tracker's key, as in tracker[{id}]"
        )),
        Some(_) if address.is_bare() => Ok(()),
        None if id == "turn" && address.is_bare() => Ok(()),
        _ if tracker(loader, address, place)?.secret && !place.secret => Err(format!(
            "“{id}” is secret, so only an action with secret = true can read it"
        )),
        _ => Ok(()),
    }
}

/// The tracker of an address that names one of its values.
pub(super) fn tracker<'a>(
    loader: &'a Loader,
    address: &Address,
    place: &mut Place,
) -> Result<&'a Tracker, String> {
    let id = &address.id;
    let Some((_, tracker)) = loader.pack.tracker(id) else {
        if (loader.file.tracker.iter()).any(|it| it.id.get_ref().eq_ignore_ascii_case(id)) {
            return Err(format!(
                "a start can read only the trackers before it, or “{id}” could make a cycle"
            ));
        }
        if loader.pack.option(id).is_some() {
            return Err(format!("“{id}” is an option, so it is written on({id})"));
        }
        let trackers = loader.pack.trackers.iter().map(|it| &it.id);
        return Err(unknown("name", id, trackers.chain(place.locals.keys())));
    };
    match (tracker.scope, &address.seat) {
        (Scope::Global, None) => {}
        (Scope::Global, Some(_)) => return Err(format!("“{id}” is global, so it takes no @")),
        (Scope::Seat, None) => place.actor(id)?,
        (Scope::Seat, Some(_)) if tracker.secret => {
            return Err(format!(
                "“{id}” is secret, so only its own seat can use it: drop the @"
            ));
        }
        (Scope::Seat, Some(seat)) => drop(seat_named(loader, seat)?),
    }
    match (&tracker.keyed, &address.key) {
        (None, None) => Ok(tracker),
        (None, Some(_)) => Err(format!("“{id}” is not keyed, so it takes no [label]")),
        (Some(_), Some(key)) if place.locals.get(key) == Some(&Local::Label) => Ok(tracker),
        (Some(_), _) => Err(format!(
            "“{id}” is keyed: write {id}[NAME], where NAME is an input of the kind \"label\""
        )),
    }
}

pub(super) fn seat_named(loader: &Loader, id: &str) -> Result<Seat, String> {
    let known = loader.pack.seats.iter().map(|info| &info.id);
    loader
        .pack
        .seat(id)
        .ok_or_else(|| unknown("seat", id, known))
}

pub(super) fn option_named(loader: &Loader, id: &str) -> Result<String, String> {
    let found = loader.pack.option(id).map(|option| option.id.clone());
    found.ok_or_else(|| unknown("option", id, loader.pack.options().map(|it| &it.id)))
}

impl Place {
    pub fn acting() -> Self {
        Self {
            has_actor: true,
            ..Self::default()
        }
    }

    fn actor(&mut self, name: &str) -> Result<(), String> {
        self.effects.needs_actor = true;
        (self.has_actor.then_some(())).ok_or_else(|| {
            format!("“{name}” depends on who is acting, and nobody acts here: name a seat with @")
        })
    }
}

pub fn unknown<'a>(noun: &str, id: &str, known: impl Iterator<Item = &'a String>) -> String {
    match nearest(id, known.map(|it| (it, it))) {
        Some(near) => format!("the {noun} “{id:.40}” is unknown: did you mean “{near}”?"),
        None => format!("the {noun} “{id:.40}” is unknown"),
    }
}

pub fn local(input: &Input) -> Local {
    match input.kind {
        InputKind::Label => Local::Label,
        _ => Local::Input,
    }
}
