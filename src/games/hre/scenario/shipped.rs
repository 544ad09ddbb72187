//! The three scenarios that ship.

use super::Scenario;
use crate::engine::{Shipped, overlaid};

const BALANCED: &str = include_str!("../../../../data/hre/balanced.toml");
const SWEDISH: &str = include_str!("../../../../data/hre/swedish.toml");

pub static SHIPPED: Shipped = Shipped::new(
    || {
        let balanced = overlaid(Scenario::STANDARD, BALANCED, &[]);
        let swedish = overlaid(&balanced, SWEDISH, &["position"]);
        vec![
            ("Balanced", format!("# The balanced scenario.\n{balanced}")),
            ("Swedish", format!("# The Swedish scenario.\n{swedish}")),
            ("Standard", Scenario::STANDARD.to_owned()),
        ]
    },
    "Balanced is the whole war, 15 turns from 1618, with fair chances for all six. Swedish is its last 9 turns, \
     from 1630. Standard scores by income, which favours Sweden.",
);
