//! A game's name, its credit, and the versions of its rules.

use std::collections::BTreeMap;

use super::{Correction, InForce};

/// A host's choices, by name. Each game says which it takes.
pub type Options = BTreeMap<String, serde_json::Value>;

/// What is true of a game whatever its scenario.
#[derive(Debug)]
pub struct About {
    /// The name in routes, scenarios and case files.
    pub id: &'static str,
    pub name: &'static str,
    /// Every change that would replay a journal differently, after the version of the rules that
    /// brought it, oldest first. The first version is 1. None that is released ever leaves the list.
    pub corrections: &'static [(u32, Correction)],
    /// Two or three sentences for someone who has never heard of the game.
    pub summary: &'static str,
    /// The designer and the publisher, and what is ours.
    pub credit: &'static str,
    /// The rules page, in Markdown. Item 2 of the list under `## 4. …` is rule 4.2.
    pub rulebook: &'static str,
    /// The standard scenario.
    pub scenario: &'static str,
    /// What its players call a scenario.
    pub scenario_noun: &'static str,
}

impl About {
    /// The version of the rules that a new game has.
    pub fn version(&self) -> u32 {
        self.corrections.last().map_or(1, |(version, _)| *version)
    }

    pub fn in_force(&self, version: u32) -> InForce {
        let taken = (self.corrections).partition_point(|(since, _)| *since <= version);
        InForce {
            lacking: &self.corrections[taken..],
        }
    }

    /// The corrections that lead from one version to a later one.
    pub fn corrections_between(&self, from: u32, to: u32) -> impl Iterator<Item = Correction> {
        let lacking = self.in_force(from).lacking.iter();
        (lacking.take_while(move |(since, _)| *since <= to)).map(|(_, correction)| *correction)
    }
}
