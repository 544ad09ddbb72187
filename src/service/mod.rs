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
mod facts;
mod game;
mod handles;
mod idempotency;
mod keys;
mod library;
pub mod limits;
mod live;
mod messages;
mod people;
mod play;
mod storage;
mod writer;

pub use accounts::rates::LimitedAction;
pub use admin::backups;
pub use admin::export::Export;
pub use admin::import::Imported;
pub use admin::mail_folder::MAIL_FOLDER;
pub use clock::Clock;
pub use context::{DATABASE, Service};
pub use discrepancy::Discrepancy;
pub use error::Error;
pub use game::pace::zone_named;
pub use keys::{Key, random_code};
pub use library::unpack;
pub use messages::attachments::AttachedFile;
pub use messages::mail;
pub use play::orders::Orders;
pub use storage::StorageLimits;

pub use crate::store::{GameId, Status};

pub(crate) use crate::store::{
    Attachment, Block, Channel, Complaint, Conversation, Error as StoreError, FileKind,
    GameSummary, ItemId, ItemRecord, Joining, LeagueId, Membership, Message, OfferMessage,
    OutboxItem, PlayerId, PrivateFeed, PushSubscription, Record, Scope, Time,
};
pub(crate) use accounts::access::{Moderator, Seated, Visitor};
pub(crate) use accounts::actor::Actor;
pub(crate) use accounts::caller::{Caller, Credentials};
pub(crate) use accounts::network::Network;
pub(crate) use admin::verify::Verified;
pub(crate) use durations::in_words;
pub(crate) use error::Result;
pub(crate) use game::catch_up::CatchUp;
pub(crate) use game::joining::{FEWEST_DEADLINES, reliability};
pub(crate) use game::moderation::act::Act;
pub(crate) use game::moderation::stale::{Holders, NO_HOLDER};
pub(crate) use game::overview::{Occupant, Overview, SeatStatus};
pub(crate) use game::pace::{Day, Pace, Schedule, WhenLate};
pub(crate) use game::prompts::{OpenPrompt, PlayState};
pub(crate) use game::seating::HostSeat;
pub(crate) use game::timer::PauseCause;
pub(crate) use idempotency::{IdempotencyKey, seen};
pub(crate) use library::{Edit, Item, NewItem, Picture, Source, Trial};
pub(crate) use messages::attachments::Upload;
pub(crate) use messages::backlog::{Backlog, PostState, Unposted};
pub(crate) use messages::calendar::Deadline;
pub(crate) use messages::feeds::FeedContents;
pub(crate) use messages::forums::{AwaitedPlayer, Forum, ForumConnection, ForumJob, ForumPayload};
pub(crate) use messages::letters::{Cursor, MessageInput, MessagePage};
pub(crate) use messages::outbox::Delivery;
pub(crate) use messages::resolved_notice::{NoticeContent, ResolvedNotice};
pub(crate) use people::blocks::{HOST, Whom};
pub(crate) use people::leagues::NewLeague;
pub(crate) use people::profiles::{Company, PlayerCard, Profile};
pub(crate) use people::standings::{League, LeagueGame, POINTS};
pub(crate) use play::arrival::JoinInput;
pub(crate) use play::dashboard::{Dashboard, SeatActivity};
pub(crate) use play::history::{HistoryStep, StepAddress};
pub(crate) use play::hosting::{Entrance, NewGame, read_scenario};
pub(crate) use play::joining::{Application, OpenRequest, RequestState};
pub(crate) use play::listings::{Listing, Paged, Prospect};
pub(crate) use play::lobby::{LOBBY_PAGE, LobbyPage, OpenGame};
pub(crate) use play::news::{News, NewsItem};
pub(crate) use play::reports::ReportEntry;
pub(crate) use play::sandboxes::{MOST_SANDBOXES, NewSandbox};
pub(crate) use play::seating::{Invitation, InvitationView};
pub(crate) use play::waiting_list::{NewWait, WaitingLists};
pub(crate) use storage::size;
