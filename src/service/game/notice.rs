//! The kinds of thing that people are told. Mail, feeds and forums are all made from notices.

use serde::{Deserialize, Serialize};

use crate::store::NoticeRecord;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Notice {
    /// To a seat: it owes an answer. To the table: who does.
    Turn {
        question: u32,
        /// The seat's own order has just led to this, so its player is probably still there.
        follows_own_order: bool,
    },
    Reminder {
        question: u32,
    },
    /// To a seat: a private letter. To the table: a post in the thread.
    Message {
        id: String,
    },
    Offer {
        code: String,
    },
    /// A phase has ended.
    Report {
        number: u32,
    },
    /// To the table: a deal is struck.
    Deal,
    GameOver,
    /// The summary is all that there is to say.
    Announcement,
}

/// A notice as it is stored. With no `player` it is the table's, and public.
pub type StoredNotice = NoticeRecord<Notice>;
