//! What happens to a game: seats, orders, letters, deadlines and moderation. It knows nothing of HTTP.
//!
//! Every use is a method of [`Service`]. Who may call one is in its signature: a [`Visitor`], a
//! [`Seated`] player or a [`Moderator`]. A write to a game is loaded (`live`), decided (`game`) and
//! committed (`writer`), and `execute` takes it through the three.

mod accounts;
pub mod admin;
mod clock;
mod context;
mod discrepancy;
mod durations;
mod error;
mod execute;
mod game;
mod handles;
mod idempotency;
mod keys;
pub mod limits;
mod live;
mod messages;
mod play;
mod storage;
mod writer;

pub use accounts::access::{Caller, Moderator, Seated, Visitor};
pub use accounts::network::Network;
pub use accounts::rates::LimitedAction;
pub use admin::backups;
pub use admin::export::Export;
pub use admin::import::Imported;
pub use admin::mail_folder::MAIL_FOLDER;
pub use admin::verify::Verified;
pub use clock::Clock;
pub use context::{DATABASE, Service};
pub use discrepancy::Discrepancy;
pub use durations::in_words;
pub use error::{Error, Result};
pub use game::moderation::act::Act;
pub use game::moderation::stale::{Holders, NO_HOLDER};
pub use game::notice::Notice;
pub use game::overview::{Occupant, Overview, SeatStatus};
pub use game::pace::{Day, Pace, Schedule, WhenLate, zone_named};
pub use game::prompts::{OpenPrompt, PlayState};
pub use game::rulebook::RulebookMatch;
pub use game::seating::HostSeat;
pub use game::timer::{Pause, PauseCause, Timer};
pub use idempotency::IdempotencyKey;
pub use keys::{Key, random_code};
pub use messages::attachments::{AttachedFile, Upload};
pub use messages::backlog::{Backlog, PostState, Unposted};
pub use messages::feeds::FeedContents;
pub use messages::forums::{Forum, ForumConnection, ForumJob, ForumPayload};
pub use messages::letters::{Cursor, MessageInput, MessagePage};
pub use messages::mail;
pub use messages::outbox::Delivery;
pub use messages::resolved_notice::{NoticeContent, ResolvedNotice};
pub use play::dashboard::{Dashboard, SeatActivity};
pub use play::hosting::{NewGame, read_scenario};
pub use play::listings::{Listing, Paged};
pub use play::orders::Orders;
pub use play::reports::{NewsItem, ReportEntry};
pub use play::seating::{Invitation, InvitationView, JoinInput, Joined};
pub use storage::StorageLimits;

pub use crate::store::{
    Attachment, Channel, Conversation, Error as StoreError, FileKind, GameId, GameSummary, Message,
    OutboxItem, PlayerId, Status, Time,
};
