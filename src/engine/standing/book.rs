//! One seat's standing orders.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::engine::{MAX_LINE_CHARS, Refusal, View};

/// At most one instruction for each of the game's keys.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Book {
    pub(super) instructions: BTreeMap<String, Instruction>,
    /// The question at which one last stopped, and why.
    pub(super) stop: Option<(u32, String)>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Instruction {
    /// As the game wrote it down, and will read it again.
    pub text: String,
    /// For a plan or a one-shot order, the [`Phase::index`](crate::engine::Phase) that it is for.
    pub phase: Option<usize>,
}

impl Book {
    pub fn get(&self, key: &str) -> Option<&Instruction> {
        self.instructions.get(key)
    }

    pub fn set(&mut self, key: &str, instruction: Instruction) -> Result<(), Refusal> {
        if instruction.text.chars().count() > MAX_LINE_CHARS {
            return Err(Refusal::new(format!(
                "A standing order or plan can have at most {MAX_LINE_CHARS} characters"
            )));
        }
        self.instructions.insert(key.to_owned(), instruction);
        Ok(())
    }

    pub fn clear(&mut self, key: &str) {
        self.instructions.remove(key);
    }

    pub fn is_empty(&self) -> bool {
        self.instructions.is_empty()
    }

    /// Why an instruction left `question` to its owner, if one did.
    pub fn stopped_at(&self, question: u32) -> Option<&str> {
        let (at, why) = self.stop.as_ref()?;
        (*at == question).then_some(why)
    }

    /// Whether it has a plan or a one-shot order.
    pub fn has_plans(&self) -> bool {
        self.instructions.values().any(|it| it.phase.is_some())
    }

    /// Drops the plans and one-shot orders, and keeps what lasts until it is changed.
    pub fn forget_plans(&mut self) {
        self.instructions.retain(|_, it| it.phase.is_none());
    }

    /// Drops the plans and one-shot orders whose time has passed, and says what they leave undone.
    pub fn tidy(&mut self, view: &dyn View) -> Vec<String> {
        let game = view.standing();
        let is_live = |key: &str, it: &Instruction| {
            it.phase >= Some(view.phase().index) && game.is_some_and(|game| game.is_live(key))
        };
        let lapsed =
            (self.instructions).extract_if(.., |key, it| it.phase.is_some() && !is_live(key, it));
        lapsed
            .filter_map(|(key, it)| game?.left_undone(&key, &it.text))
            .collect()
    }
}
