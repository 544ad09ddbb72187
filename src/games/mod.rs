//! The games that the server can referee. Each folder here calls only the engine.

pub mod hre;
pub mod westphalia;

use crate::engine::{Fault, FileText, Kind, list};

/// The registry. The front page offers the games in this order.
pub static ALL: &[Kind] = &[
    Kind::of::<westphalia::Westphalia>(),
    Kind::of::<hre::HolyRomanEmpire>(),
];

pub fn find(id: &str) -> Result<&'static Kind, Fault> {
    let found = ALL
        .iter()
        .find(|kind| kind.about.id.eq_ignore_ascii_case(id.trim()));
    found.ok_or_else(|| {
        let known = list(ALL.iter().map(|kind| kind.about.id), "or");
        Fault::new(format!("the game must be {known}"))
    })
}

/// The game that a scenario or a case file names.
pub fn named_in(file: &FileText) -> Result<&'static Kind, Fault> {
    let game = file.game()?;
    find(game.get_ref()).map_err(|fault| file.fault(game.span(), fault.cause))
}
