//! What one command changes in one game, and storing that for many games in a few statements.

use serde::Serialize;
use sqlx::types::Json;

use super::error::{Error, Result};
use super::forums::ForumRecord;
use super::games::GameRecord;
use super::idempotency::IdempotencyRecord;
use super::ids::{GameId, PlayerId};
use super::invitations::InvitationRecord;
use super::lobby::SeatRequest;
use super::messages::Message;
use super::notices::NoticeRecord;
use super::players::HeldKey;
use super::records::{Record, SeatResult};
use super::seats::{ModeratorRecord, SeatRecord};
use super::time::Time;
use super::tx::{Tx, bind};
use crate::engine::standing::Book;
use crate::engine::{Digest, Ending, Event, Fate, Link, OfferRecord, Prose, Seat};

/// `N` is the kind of notice, which is the service's business.
pub struct Changes<N> {
    /// The game's row as it is to be, with the revision that it was loaded at.
    pub game: GameRecord,
    /// A key that must still be its player's.
    pub key: Option<HeldKey>,
    /// `None` leaves the stored one.
    pub snapshot: Option<String>,
    pub now: Time,
    /// Each with its number in the journal.
    pub links: Vec<(u32, Link)>,
    pub events: Vec<Event>,
    pub endings: Vec<Ending>,
    /// Only those that have changed.
    pub seats: Vec<SeatRecord>,
    pub books: Vec<(Seat, Book)>,
    /// The seat whose player has given an order.
    pub acted: Option<Seat>,
    /// Each with its writer, unless no person wrote any of it.
    pub messages: Vec<(Option<PlayerId>, Message)>,
    /// The codes of stored offers that are now closed.
    pub closed_offers: Vec<(String, Fate)>,
    pub notices: Vec<NoticeRecord<N>>,
    /// What is to be added to players' totals.
    pub records: Vec<(PlayerId, Record)>,
    /// Of a game that has just reached its verdict.
    pub results: Vec<SeatResult>,
    pub idempotency_record: Option<IdempotencyRecord>,
    pub writes: Vec<RowChange>,
}

/// The rarer changes. They are stored one by one, in order, before the new notices.
pub enum RowChange {
    /// A sentence that names a player, and how it reads once they are forgotten.
    Mention(PlayerId, Prose, Prose),
    PlayerName(PlayerId, String),
    Moderator(ModeratorRecord),
    RemoveModerator(PlayerId),
    Invitation(InvitationRecord),
    RevokeInvitation(Digest),
    /// Forgets what a seat was told and shown.
    Vacate(Seat),
    /// All that are stored and open.
    LapseOffers,
    HideMessage(String),
    /// The lines of a report that repeat the post with this id.
    PostInReport(String, Vec<Event>),
    /// Whether the game now stands in the lobby.
    InLobby(bool),
    SeatRequest(SeatRequest),
    RemoveSeatRequest(String),
    Forum(ForumRecord),
    RemoveForum,
}

impl<N> Changes<N> {
    pub fn none(game: GameRecord, now: Time) -> Self {
        Self {
            game,
            key: None,
            snapshot: None,
            now,
            links: Vec::new(),
            events: Vec::new(),
            endings: Vec::new(),
            seats: Vec::new(),
            books: Vec::new(),
            acted: None,
            messages: Vec::new(),
            closed_offers: Vec::new(),
            notices: Vec::new(),
            records: Vec::new(),
            results: Vec::new(),
            idempotency_record: None,
            writes: Vec::new(),
        }
    }

    /// Roughly how many rows it writes.
    pub fn rows(&self) -> usize {
        let told = self.events.len() + self.notices.len() + self.messages.len();
        1 + self.links.len() + told + self.closed_offers.len() + self.writes.len()
    }

    /// Whether it is stored already, or is among these changes.
    pub fn close_offer(&mut self, code: &str, fate: Fate) {
        if let Some(offer) = self.new_open_offers().find(|it| it.code == code) {
            offer.fate = fate;
            return;
        }
        self.closed_offers.push((code.to_owned(), fate));
    }

    pub fn lapse_offers(&mut self) {
        self.new_open_offers().for_each(|it| it.fate = Fate::Lapsed);
        self.writes.push(RowChange::LapseOffers);
    }

    fn new_open_offers(&mut self) -> impl Iterator<Item = &mut OfferRecord> {
        let offers = self
            .messages
            .iter_mut()
            .filter_map(|(_, message)| Some(&mut message.offer.as_mut()?.record));
        offers.filter(|it| it.fate == Fate::Open)
    }

    /// Puts `player` wherever [`PlayerId::PENDING`] stands.
    pub fn assign_pending(&mut self, player: PlayerId) {
        let written = self.writes.iter_mut().filter_map(|write| match write {
            RowChange::Mention(id, ..) | RowChange::PlayerName(id, _) => Some(id),

            RowChange::Moderator(moderator) => Some(&mut moderator.player),
            RowChange::Invitation(invitation) => invitation.used_by.as_mut(),
            RowChange::SeatRequest(request) => Some(&mut request.sitter.player),
            RowChange::RevokeInvitation(_)
            | RowChange::RemoveModerator(_)
            | RowChange::InLobby(_)
            | RowChange::RemoveSeatRequest(_)
            | RowChange::Vacate(_)
            | RowChange::HideMessage(_)
            | RowChange::PostInReport(..)
            | RowChange::LapseOffers
            | RowChange::Forum(_)
            | RowChange::RemoveForum => None,
        });
        let ids = written
            .chain(self.seats.iter_mut().flat_map(|seat| &mut seat.player))
            .chain(self.messages.iter_mut().flat_map(|(writer, _)| writer))
            .chain(self.notices.iter_mut().flat_map(|it| &mut it.player))
            .chain(self.idempotency_record.iter_mut().map(|it| &mut it.player));
        for id in ids.filter(|id| **id == PlayerId::PENDING) {
            *id = player;
        }
    }
}

impl Tx {
    /// Raises each game's revision by one. It is [`Error::Conflict`] if any has changed since it was
    /// loaded, or its key has gone, and the transaction must then be dropped.
    pub async fn store_changes<N: Serialize + Sync>(&mut self, batch: &[Changes<N>]) -> Result<()> {
        self.update_games(batch).await?;
        let closed = batch.iter().flat_map(|it| {
            it.closed_offers
                .iter()
                .map(|(code, fate)| (&it.game.id, code.as_str(), *fate))
        });
        self.close_offers(&Vec::from_iter(closed)).await?;
        let (mut links, mut events, mut endings) = (Vec::new(), Vec::new(), Vec::new());
        let (mut seats, mut books, mut acted) = (Vec::new(), Vec::new(), Vec::new());
        let (mut messages, mut notices, mut idempotency) = (Vec::new(), Vec::new(), Vec::new());
        let (mut records, mut results) = (Vec::new(), Vec::new());
        for changes in batch {
            let (id, now) = (&changes.game.id, changes.now);
            for write in &changes.writes {
                self.store_write(id, write, now).await?;
            }
            links.extend(
                changes
                    .links
                    .iter()
                    .map(|(seq, link)| (id, *seq, link, now)),
            );
            events.extend(changes.events.iter().map(|event| (id, event, now, None)));
            endings.extend(changes.endings.iter().map(|ending| (id, ending, now)));
            seats.extend(changes.seats.iter().map(|seat| (id, seat)));
            books.extend(changes.books.iter().map(|(seat, book)| (id, *seat, book)));
            acted.extend(changes.acted.map(|seat| (id, seat, now)));
            messages.extend(
                changes
                    .messages
                    .iter()
                    .map(|(writer, message)| (id, *writer, message)),
            );
            notices.extend(&changes.notices);
            records.extend(&changes.records);
            results.extend(changes.results.iter().map(|result| (id, result, now)));
            idempotency.extend(&changes.idempotency_record);
        }
        self.add_idempotency_records(&idempotency).await?;
        self.append_links(&links).await?;
        self.add_events(&events).await?;
        self.fix_reports(&endings).await?;
        self.put_seats(&seats).await?;
        self.note_orders(&acted).await?;
        self.put_books(&books).await?;
        self.add_messages(&messages).await?;
        self.add_to_records(&records).await?;
        self.add_results(&results).await?;
        self.add_notices(&notices).await
    }

    async fn update_games<N: Sync>(&mut self, batch: &[Changes<N>]) -> Result<()> {
        let sql =
            "WITH changed (id, revision, title, chances, status, version, updated_at, entries, head,
                timer, wake_at, rules_version, secret, snapshot, joining, attendance, key, player) AS ({rows})
            UPDATE games SET revision = changed.revision + 1, title = changed.title,
                chances = changed.chances, status = changed.status, version = changed.version,
                updated_at = changed.updated_at, entries = changed.entries, head = changed.head,
                timer = changed.timer, wake_at = changed.wake_at,
                rules_version = changed.rules_version, secret = changed.secret,
                joining = changed.joining, attendance = changed.attendance,
                snapshot = coalesce(changed.snapshot, games.snapshot)
            FROM changed WHERE games.id = changed.id AND games.revision = changed.revision
                AND changed.player IS (SELECT player FROM keys WHERE hash = changed.key)";
        let written = self.run_rows(sql, batch, |row, changes| {
            let Changes {
                game,
                snapshot,
                key,
                ..
            } = changes;
            bind![row;
                game.id, game.revision, game.title, game.chances, game.status, game.version,
                game.updated_at, game.entries, game.head, game.timer, game.wake_at,
                game.rules_version, game.secret, snapshot, game.joining, Json(&game.attendance),
                key.map(|key| key.hash), key.map(|key| key.player)
            ]
        });
        Error::conflict_unless(written.await? == batch.len())
    }

    async fn store_write(&mut self, game: &GameId, write: &RowChange, now: Time) -> Result<()> {
        match write {
            RowChange::Mention(player, named, unnamed) => {
                self.add_mention(game, *player, (named, unnamed)).await
            }
            RowChange::PlayerName(player, name) => self.name_player(*player, name).await,
            RowChange::Moderator(moderator) => self.add_moderator(game, moderator).await,
            RowChange::RemoveModerator(player) => self.remove_moderator(game, *player).await,
            RowChange::Invitation(invitation) => self.put_invitation(invitation).await,
            RowChange::RevokeInvitation(hash) => self.revoke_invitation(*hash).await,
            RowChange::Vacate(seat) => {
                self.drop_notices(game, *seat).await?;
                self.forget_seen(game, *seat).await
            }
            RowChange::LapseOffers => self.lapse_offers(game).await,
            RowChange::InLobby(is) => self.set_in_lobby(game, is.then_some(now)).await,
            RowChange::SeatRequest(request) => self.put_seat_request(game, request).await,
            RowChange::RemoveSeatRequest(id) => self.remove_seat_request(id).await,
            RowChange::HideMessage(id) => self.hide_message(id).await,
            RowChange::PostInReport(post, lines) => {
                let rows = lines
                    .iter()
                    .map(|line| (game, line, now, Some(post.as_str())));
                self.add_events(&Vec::from_iter(rows)).await
            }
            RowChange::Forum(forum) => {
                self.put_forum(game, forum).await?;
                self.restart_forum_items(game, now).await
            }
            RowChange::RemoveForum => self.remove_forum(game).await,
        }
    }
}
