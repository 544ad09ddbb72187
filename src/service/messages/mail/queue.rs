//! Putting mail into the outbox, and choosing when it is to go.

use jiff::SignedDuration;
use jiff::civil::time;
use jiff::tz::TimeZone;
use serde::{Deserialize, Serialize};

use super::address::MailAddress;
use crate::engine::{Digest, Seat};
use crate::service::error::Result;
use crate::service::game::notice::{Notice, StoredNotice};
use crate::service::keys::random_code;
use crate::store::{Channel, GameId, OutboxItem, PlayerId, Preference, Subscriber, Time, Tx};

/// Notices this close together become one mail.
pub(super) const GATHERING: SignedDuration = SignedDuration::from_secs(1);
/// A player who has just given an order is probably still there, and will answer the next question.
const STILL_THERE: SignedDuration = SignedDuration::from_mins(5);
const DIGEST_HOUR: i8 = 7;
/// A question waits for the digest only if this much time will then be left.
const FAIR_WARNING: SignedDuration = SignedDuration::from_hours(12);

/// The contents of an outbox item. It says what to write about, and the words are found when it is sent.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct MailJob {
    /// Random. A mail's id and tokens follow from it, so that a retry is the same mail.
    pub nonce: String,
    pub task: MailTask,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum MailTask {
    Confirm,
    SignIn {
        address: MailAddress,
        until: Time,
    },
    Invite {
        address: MailAddress,
        invitation: Digest,
    },
    /// Tell a player of a game, in one seat or as its moderator.
    Tell {
        game: GameId,
        seat: Option<Seat>,
        item: MailItem,
    },
    /// Answer a reply to a confirmation.
    Acknowledge(QueuedAnswer),
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum MailItem {
    /// Whatever the seat then owes.
    Turn {
        question: Option<u32>,
    },
    /// A notice that is the seat's secret or the table's news, by its id.
    Notice {
        id: String,
    },
    Letter {
        id: String,
        in_digest: bool,
    },
    Answer(QueuedAnswer),
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct QueuedAnswer {
    pub in_reply_to: Option<String>,
    pub text: String,
    /// Whether their mail was a reply to a letter.
    #[serde(default)]
    pub follows_letter: bool,
}

impl MailJob {
    pub fn new(task: MailTask) -> Self {
        let nonce = random_code(32);
        Self { nonce, task }
    }

    pub fn to_json(&self) -> String {
        serde_json::to_string(self).expect("a job is plain data")
    }
}

impl MailTask {
    /// If it fails, that is shown on the dashboard of the game `watched_by`.
    pub async fn queue(
        self,
        tx: &mut Tx,
        player: Option<PlayerId>,
        watched_by: Option<&GameId>,
        due_at: Time,
    ) -> Result<()> {
        Ok(tx
            .add_outbox_items(&[self.outbox_item(player, watched_by, due_at)])
            .await?)
    }

    fn outbox_item(
        self,
        player: Option<PlayerId>,
        watched_by: Option<&GameId>,
        due_at: Time,
    ) -> OutboxItem {
        OutboxItem {
            seq: 0,
            channel: Channel::Mail,
            game: watched_by.cloned(),
            player,
            contents: MailJob::new(self).to_json(),
            due_at,
            attempts: 0,
        }
    }
}

/// The mail for a notice, if its player wants one.
pub fn mail_for(stored: &StoredNotice, to: &Subscriber) -> Option<OutboxItem> {
    let digest_at = (to.mail? == Preference::Digest)
        .then(|| next_digest(stored.at, &zone_or_utc(to.zone.as_deref())));
    Some(outbox_item_for(stored, digest_at.flatten()))
}

fn outbox_item_for(stored: &StoredNotice, digest_at: Option<Time>) -> OutboxItem {
    let digest_at = digest_at.filter(|&at| can_wait_until(stored, at));
    let item = match &stored.notice {
        Notice::Turn { question, .. } => MailItem::Turn {
            question: Some(*question),
        },
        Notice::Message { id } => MailItem::Letter {
            id: id.clone(),
            in_digest: digest_at.is_some(),
        },
        _ => MailItem::Notice {
            id: stored.id.clone(),
        },
    };
    let (game, seat) = (stored.game.clone(), stored.seat);
    // Even a failure on the dashboard must not tell the moderator that there was a letter.
    let secret = matches!(stored.notice, Notice::Message { .. } | Notice::Offer { .. });
    let watched_by = (!secret).then_some(&stored.game);
    let due_at = digest_at.unwrap_or(stored.at + delay(stored));
    (MailTask::Tell { game, seat, item }).outbox_item(stored.player, watched_by, due_at)
}

fn can_wait_until(stored: &StoredNotice, digest_at: Time) -> bool {
    match stored.notice {
        Notice::Reminder { .. } => false,
        Notice::Turn { .. } => stored.due.is_none_or(|due| due - digest_at >= FAIR_WARNING),
        _ => true,
    }
}

pub fn delay(stored: &StoredNotice) -> SignedDuration {
    match stored.notice {
        Notice::Turn {
            follows_own_order: true,
            ..
        } => (stored.due).map_or(STILL_THERE, |due| ((due - stored.at) / 4).min(STILL_THERE)),
        _ => GATHERING,
    }
}

fn zone_or_utc(name: Option<&str>) -> TimeZone {
    name.and_then(|name| TimeZone::get(name).ok())
        .unwrap_or(TimeZone::UTC)
}

pub(super) async fn zone_of(tx: &mut Tx, player: PlayerId) -> Result<TimeZone> {
    Ok(zone_or_utc(tx.player_zone(player).await?.as_deref()))
}

fn next_digest(now: Time, zone: &TimeZone) -> Option<Time> {
    let today = zone.to_datetime(now.timestamp()).date();
    [today, today.tomorrow().ok()?]
        .into_iter()
        .filter_map(|day| (zone.to_timestamp(day.to_datetime(time(DIGEST_HOUR, 0, 0, 0)))).ok())
        .map(Time::from)
        .find(|&at| at > now)
}
