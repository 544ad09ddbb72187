//! The games that the server can referee. Each folder here calls only the engine and `place_names`.

mod hre;
mod place_names;
pub mod table;
mod westphalia;

use crate::engine::{FileError, FileText, Kind, fold, list};

/// The registry. The front page offers the games in this order.
pub static ALL: &[Kind] = &[
    Kind::of::<westphalia::Westphalia>(),
    Kind::of::<hre::HolyRomanEmpire>(),
    Kind::of::<table::RefereedTable>(),
];

pub fn find(id: &str) -> Result<&'static Kind, FileError> {
    let found = ALL.iter().find(|kind| kind.about.id == fold(id.trim()));
    found.ok_or_else(|| {
        let known = list(ALL.iter().map(|kind| kind.about.id), "or");
        FileError::new(format!("the game must be {known}"))
    })
}

/// The game that a scenario or a case file names. A pack need name none, for it has a `format`.
pub fn named_in(file: &FileText) -> Result<&'static Kind, FileError> {
    if table::is_pack(file) {
        return find(table::ID);
    }
    let game = file.game()?;
    find(game.get_ref()).map_err(|error| file.error_at(game.span(), error.cause))
}
