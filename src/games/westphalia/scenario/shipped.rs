//! The two scenarios that ship.

use crate::engine::{FileError, Options, Shipped, overlaid};

/// What the case files are written for.
pub const STANDARD: &str = include_str!("../../../../data/westphalia/scenario.toml");
const BALANCED: &str = include_str!("../../../../data/westphalia/balanced.toml");

pub static SHIPPED: Shipped = Shipped::new(
    || {
        let balanced = format!(
            "# The balanced scenario.\n{}",
            overlaid(STANDARD, BALANCED, &[])
        );
        vec![("Balanced", balanced), ("Standard", STANDARD.to_owned())]
    },
    "They differ only in figures that are our own. The balanced one gives the six powers more even chances.",
);

/// The choice of scenario is the game's only option.
pub fn chosen_in(options: &Options) -> Result<&'static str, FileError> {
    let only = Shipped::OPTION;
    match options.keys().find(|name| *name != only) {
        Some(name) => Err(FileError::new(format!(
            "Westphalia has no option “{name:.30}”, only {only}"
        ))),
        None => SHIPPED.chosen_in(options),
    }
}
