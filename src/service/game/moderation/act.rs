//! What a moderator can ask for.

use serde::{Deserialize, Deserializer, Serialize};
use utoipa::ToSchema;

use crate::service::game::pace::Pace;
use crate::store::{Joining, Time};

/// Seats are given by name, and text as it was typed. Each optional field is something that the
/// moderator saw on the desk: if it is given and has since changed, the act is refused as stale.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(tag = "act", rename_all = "snake_case", deny_unknown_fields)]
pub enum Act {
    Remind {
        #[serde(skip_serializing_if = "Option::is_none")]
        question: Option<u32>,
    },
    Pause,
    Resume {
        #[serde(skip_serializing_if = "Option::is_none")]
        paused_at: Option<Time>,
    },
    SetPace {
        pace: Pace,
    },
    /// For the open question only.
    SetDeadline {
        at: Time,
        #[serde(skip_serializing_if = "Option::is_none")]
        question: Option<u32>,
    },
    Extend {
        seconds: u32,
        #[serde(skip_serializing_if = "Option::is_none")]
        question: Option<u32>,
        /// Null if there was none.
        #[serde(default, deserialize_with = "present")]
        #[serde(skip_serializing_if = "Option::is_none")]
        #[schema(value_type = Option<Time>)]
        deadline: Option<Option<Time>>,
    },
    /// Empties the seat, and makes a new invitation to it.
    Replace {
        seat: String,
        #[serde(skip_serializing_if = "Option::is_none")]
        holder: Option<String>,
    },
    HandToBot {
        seat: String,
        #[serde(skip_serializing_if = "Option::is_none")]
        holder: Option<String>,
    },
    /// From a bot, to the player who had it.
    HandBack {
        seat: String,
        #[serde(skip_serializing_if = "Option::is_none")]
        holder: Option<String>,
    },
    /// Makes a seat's player a moderator too.
    Appoint {
        seat: String,
        #[serde(skip_serializing_if = "Option::is_none")]
        holder: Option<String>,
    },
    /// Hands every empty seat to a bot, which starts a game that waits.
    FillWithBots,
    SetJoining {
        joining: Joining,
    },
    /// Seats the writer of a request, by the id that the desk gives it.
    Admit {
        request: String,
    },
    TurnDown {
        request: String,
    },
    Ruling {
        text: String,
    },
    /// One of the prompts that the rules keep for a moderator, filled in.
    Order {
        text: String,
        /// The one that the moderator saw, or else the one that is open as the act arrives.
        question: Option<u32>,
    },
    /// A post of the public thread, by its id.
    Hide {
        message: String,
    },
    /// One of the public figures that the rules let a moderator set.
    Correct {
        key: String,
        value: String,
        reason: String,
        /// The value that is to be replaced.
        #[serde(skip_serializing_if = "Option::is_none")]
        from: Option<String>,
    },
    /// To the start of that report's phase.
    TakeBack {
        report: u32,
        reason: String,
        #[serde(skip_serializing_if = "Option::is_none")]
        question: Option<u32>,
    },
    Rename {
        title: String,
    },
    /// Whether the forecast has each seat's chance of winning.
    SetChances {
        shown: bool,
    },
    End {
        reason: String,
        #[serde(skip_serializing_if = "Option::is_none")]
        question: Option<u32>,
    },
}

/// Tells a field that is null from one that is left out.
fn present<'de, D: Deserializer<'de>>(field: D) -> Result<Option<Option<Time>>, D::Error> {
    Option::deserialize(field).map(Some)
}
