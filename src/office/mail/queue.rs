//! Putting mail into the outbox, and choosing when it is to go.

use jiff::SignedDuration;
use jiff::civil::time;
use jiff::tz::TimeZone;
use serde::{Deserialize, Serialize};

use super::{Address, Preference};
use crate::engine::{Digest, Seat};
use crate::office::{Channel, Filed, GameId, Notice, Parcel, PlayerId, Result, Time, random_code};
use crate::store::Tx;

/// Notices this close together become one mail.
pub(super) const GATHERING: SignedDuration = SignedDuration::from_secs(1);
/// A player who has just given an order is probably still there, and will answer the next question.
const STILL_THERE: SignedDuration = SignedDuration::from_mins(5);
const DIGEST_HOUR: i8 = 7;
/// A question waits for the digest only if this much time will then be left.
const FAIR_WARNING: SignedDuration = SignedDuration::from_hours(12);

/// The contents of a parcel. It says what to write about, and the words are found when it is sent.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Errand {
    /// Random. A mail's id and tokens follow from it, so that a retry is the same mail.
    pub nonce: String,
    pub task: Task,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Task {
    Confirm,
    SignIn {
        address: Address,
        until: Time,
    },
    Invite {
        address: Address,
        invitation: Digest,
    },
    /// Tell a player of a game, in one seat or as its moderator.
    Tell {
        game: GameId,
        seat: Option<Seat>,
        item: Item,
    },
    /// Answer a reply to a confirmation.
    Acknowledge(Answer),
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Item {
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
    Answer(Answer),
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Answer {
    pub in_reply_to: Option<String>,
    pub text: String,
    /// Whether their mail was a reply to a letter.
    #[serde(default)]
    pub follows_letter: bool,
}

impl Errand {
    pub fn new(task: Task) -> Self {
        let nonce = random_code(32);
        Self { nonce, task }
    }

    pub fn to_json(&self) -> String {
        serde_json::to_string(self).expect("an errand is plain data")
    }
}

impl Task {
    /// If it fails, that is shown on the desk of the game `watched_by`.
    pub fn queue(
        self,
        tx: &mut Tx,
        player: Option<PlayerId>,
        watched_by: Option<&GameId>,
        due_at: Time,
    ) -> Result<()> {
        let parcel = Parcel {
            seq: 0,
            channel: Channel::Mail,
            game: watched_by.cloned(),
            player,
            contents: Errand::new(self).to_json(),
            due_at,
            attempts: 0,
        };
        Ok(tx.add_parcel(&parcel)?)
    }
}

impl Filed {
    /// Queues the mail for a notice, if its player wants one.
    pub(in crate::office) fn queue_mail(&self, tx: &mut Tx) -> Result<()> {
        let Some(player) = self.player else {
            return Ok(());
        };
        let mailbox = tx.mailbox(player)?.filter(|it| it.confirmed);
        let digest_at = match mailbox.map(|mailbox| mailbox.preference) {
            None | Some(Preference::Off) => return Ok(()),
            Some(Preference::AtOnce) => None,
            Some(Preference::Digest) => next_digest(self.at, &zone_of(tx, player)?),
        };
        let digest_at = digest_at.filter(|&at| self.can_wait_until(at));
        let item = match &self.notice {
            Notice::Turn { question, .. } => Item::Turn {
                question: Some(*question),
            },
            Notice::Message { id } => Item::Letter {
                id: id.clone(),
                in_digest: digest_at.is_some(),
            },
            _ => Item::Notice {
                id: self.id.clone(),
            },
        };
        let (game, seat) = (self.game.clone(), self.seat);
        // Even a failure on the desk must not tell the moderator that there was a letter.
        let secret = matches!(self.notice, Notice::Message { .. } | Notice::Offer { .. });
        let watched_by = (!secret).then_some(&self.game);
        let due_at = digest_at.unwrap_or(self.at + self.delay());
        (Task::Tell { game, seat, item }).queue(tx, Some(player), watched_by, due_at)
    }

    fn can_wait_until(&self, digest_at: Time) -> bool {
        match self.notice {
            Notice::Reminder { .. } => false,
            Notice::Turn { .. } => self.due.is_none_or(|due| due - digest_at >= FAIR_WARNING),
            _ => true,
        }
    }

    fn delay(&self) -> SignedDuration {
        match self.notice {
            Notice::Turn {
                follows_own_order: true,
                ..
            } => (self.due).map_or(STILL_THERE, |due| ((due - self.at) / 4).min(STILL_THERE)),
            _ => GATHERING,
        }
    }
}

pub(super) fn zone_of(tx: &mut Tx, player: PlayerId) -> Result<TimeZone> {
    let name = tx.player_zone(player)?;
    let zone = name.and_then(|name| TimeZone::get(&name).ok());
    Ok(zone.unwrap_or(TimeZone::UTC))
}

fn next_digest(now: Time, zone: &TimeZone) -> Option<Time> {
    let today = zone.to_datetime(now.timestamp()).date();
    [today, today.tomorrow().ok()?]
        .into_iter()
        .filter_map(|day| (zone.to_timestamp(day.to_datetime(time(DIGEST_HOUR, 0, 0, 0)))).ok())
        .map(Time::from)
        .find(|&at| at > now)
}
