//! Something that happened, in words, and who may know it.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{Audience, Prose};

/// Stored as it was told, so that an old report never changes.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct Event {
    /// The report that it belongs to, from 1.
    pub report: u32,
    pub audience: Audience,
    pub tone: Tone,
    /// Each span is plain text, or an object that marks a seat, a die or an emphasis, or holds a `Diagram`.
    #[schema(value_type = Vec<serde_json::Value>)]
    pub prose: Prose,
}

/// How a gazette sets an event.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum Tone {
    /// Opens a section of the report.
    Heading,
    /// An ordinary paragraph.
    News,
    /// A paragraph that matters: a battle, a deal, the verdict.
    Headline,
    /// One item of a list under the paragraph before it.
    Item,
    /// About the table and not the game: a default, an order taken back, a ruling.
    Aside,
    /// For one seat alone: what was answered in its name, which is the sentence's strong part.
    OnBehalf,
}

impl Event {
    pub(super) const TOOK_BACK: &str = " took back its last order.";

    pub fn is_take_back(&self) -> bool {
        self.tone == Tone::Aside && self.prose.to_string().ends_with(Self::TOOK_BACK)
    }
}
