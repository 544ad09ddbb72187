//! All SQL, through sqlx. It stores the engine's values and knows no rules; only the service calls it.
//!
//! Every query is a method of [`Tx`], in the file for its table. A game in play is written only by
//! [`Tx::store_changes`], which checks and raises its revision.

mod attachments;
mod audience;
mod backup;
mod changes;
mod checkpoints;
mod columns;
mod erasure;
mod error;
mod events;
mod feeds;
mod files;
mod forums;
mod games;
mod idempotency;
mod ids;
mod integrity;
mod invitations;
mod journal;
mod mailboxes;
mod mailings;
mod messages;
mod notices;
mod outbox;
mod players;
mod pools;
mod purge;
mod received;
mod sandboxes;
mod schema;
mod seats;
mod settings;
mod standing;
mod time;
mod tx;

pub use attachments::{Attachment, FileKind};
pub use backup::{DatabaseSummary, back_up, contents, restore};
pub use changes::{Changes, RowChange};
pub use error::{Error, Result};
pub use forums::{ForumItem, ForumRecord};
pub use games::{GameRecord, GameSummary, Status};
pub use idempotency::IdempotencyRecord;
pub use ids::{GameId, PlayerId};
pub use integrity::find;
pub use invitations::InvitationRecord;
pub use mailboxes::{Bounces, Mailbox, Preference};
pub use mailings::{Addressee, MailMark, TokenRecord};
pub use messages::{Conversation, Direction, Message, MessageReader, OfferMessage, Scope};
pub use notices::NoticeRecord;
pub use outbox::{Channel, OutboxItem, Undelivered};
pub use players::HeldKey;
pub use pools::Store;
pub use seats::{Look, ModeratorRecord, Roles, SeatRecord, Seen};
pub use time::Time;
pub use tx::Tx;
