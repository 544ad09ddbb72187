//! A game's connection to a forum, and the queue of what is to be posted there.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::bulletins::{Bulletin, Sifter, latest_turn};
use super::docket::Docket;
use super::{Error, Filed, GameId, Moderator, Notice, Office, Parcel, PostState, Result};
use crate::engine::Prose;
use crate::prose;
use crate::store::{ForumRecord, Tx};

const TURN: &str = "Whose turn it is";

/// Where to post, as the moderator typed it. It holds credentials, so it has no `Debug`.
#[derive(Serialize, Deserialize, ToSchema)]
#[serde(tag = "service", rename_all = "snake_case", deny_unknown_fields)]
#[schema(description = "Where to post, and the credentials to do so.")]
pub enum Forum {
    Discord {
        webhook: String,
    },
    Discourse {
        topic: String,
        key: String,
        user: String,
    },
}

/// All that is ever shown of a game's forum.
#[derive(Debug, Serialize, ToSchema)]
pub struct Connection {
    /// Such as "a Discord channel".
    pub label: String,
    /// Whether the forum has said that the credentials will never work again.
    pub stopped: bool,
}

/// The next thing to take to one game's forum.
pub struct Errand {
    pub parcel: Parcel,
    pub forum: Forum,
    /// Where the moderator reached this server.
    pub site: String,
    pub load: Load,
}

pub enum Load {
    Fresh(Box<Bulletin>),
    /// What is left of something that was too long for one post.
    Rest(Vec<String>),
    /// It is no longer true.
    Overtaken,
}

/// A parcel's contents.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Contents {
    Notice(String),
    Rest(Vec<String>),
}

impl Office {
    /// Replaces any forum that the game had, and what was waiting for that one goes to this one.
    /// The caller has checked that this one may be named.
    pub async fn connect_forum(
        &self,
        moderator: &Moderator,
        forum: &Forum,
        label: String,
        site: &str,
    ) -> Result<()> {
        let game = moderator.game();
        let mut docket = self.docket(game).await?;
        if docket.tx.forum_parcels(game)?.is_empty() {
            docket.unfinished()?;
        }
        let record = ForumRecord {
            forum: json(forum),
            label,
            site: site.to_owned(),
            stopped: false,
        };
        let old = docket.tx.forum(game)?;
        if old.is_some_and(|old| old.forum == record.forum && !old.stopped) {
            return Ok(());
        }
        docket.tx.put_forum(game, &record)?;
        docket.tx.restart_forum_parcels(game, docket.now)?;
        docket.tell_table(prose![
            "The moderator connects the game to ",
            &record.label,
            "."
        ]);
        // So that the moderator sees at once whether it works.
        if let Some(turn) = latest_turn(&mut docket.tx, game)? {
            docket.send_to_forum(&turn)?;
        }
        docket.commit().await.map(drop)
    }

    /// Forgets the credentials, and whatever was still to be posted.
    pub async fn disconnect_forum(&self, moderator: &Moderator) -> Result<()> {
        let mut docket = self.docket(moderator.game()).await?;
        let Some(ForumRecord { label, .. }) = docket.tx.forum(moderator.game())? else {
            return Ok(());
        };
        docket.tx.remove_forum(moderator.game())?;
        docket.tell_table(prose![
            "The moderator disconnects the game from ",
            label,
            "."
        ]);
        docket.commit().await.map(drop)
    }

    pub async fn forum_connection(&self, moderator: &Moderator) -> Result<Option<Connection>> {
        let record = self.store.read().await?.forum(moderator.game())?;
        Ok(record.map(|ForumRecord { label, stopped, .. }| Connection { label, stopped }))
    }

    /// The games that have an errand.
    pub async fn forums_due(&self) -> Result<Vec<GameId>> {
        Ok(self.store.read().await?.forums_due(self.now())?)
    }

    /// The head of a game's queue, if it is due. Nothing overtakes one that waits to be retried.
    pub async fn forum_errand(&self, game: &GameId) -> Result<Option<Errand>> {
        let mut tx = self.store.read().await?;
        let parcel = tx.first_forum_parcel(game)?;
        let parcel = parcel.filter(|parcel| parcel.due_at <= self.now());
        let (Some(parcel), Some(record)) = (parcel, tx.forum(game)?.filter(|it| !it.stopped))
        else {
            return Ok(None);
        };
        // The parser's own message could quote a credential into the log.
        let unreadable = |_| Error::damaged(game, "its forum's record is unreadable");
        let load = match serde_json::from_str(&parcel.contents).map_err(unreadable)? {
            Contents::Rest(posts) => Load::Rest(posts),
            Contents::Notice(id) => (self.table_bulletin(&mut tx, game, &id)?)
                .map_or(Load::Overtaken, |bulletin| Load::Fresh(Box::new(bulletin))),
        };
        Ok(Some(Errand {
            forum: serde_json::from_str(&record.forum).map_err(unreadable)?,
            site: record.site,
            parcel,
            load,
        }))
    }

    /// Notes that all but `rest` has been posted, so that no retry repeats it.
    pub async fn keep_rest(&self, parcel: &Parcel, rest: Vec<String>) -> Result<()> {
        let mut tx = self.store.write().await?;
        tx.repack_parcel(parcel.seq, &json(&Contents::Rest(rest)))?;
        Ok(tx.commit().await?)
    }

    /// Keeps the first of a parcel's `posts` for the moderator to see to, and lets the others go on.
    pub async fn set_aside(
        &self,
        parcel: &Parcel,
        posts: &[String],
        state: PostState,
        cause: &str,
    ) -> Result<()> {
        let mut tx = self.store.write().await?;
        let mut seq = Some(parcel.seq);
        if let [first, rest @ ..] = posts
            && !rest.is_empty()
        {
            seq = tx.copy_forum_parcel(parcel.seq, &json(&Contents::Rest(vec![first.clone()])))?;
            tx.repack_parcel(parcel.seq, &json(&Contents::Rest(rest.to_vec())))?;
        }
        if let Some(seq) = seq {
            tx.set_parcel_aside(seq, state == PostState::AwaitingApproval, cause)?;
        }
        Ok(tx.commit().await?)
    }

    /// Has all posts to the forum that `parcel` was for wait until it is connected again.
    pub async fn stop_forum(&self, parcel: &Parcel, cause: &str) -> Result<()> {
        let mut tx = self.store.write().await?;
        tx.stop_forum(parcel.seq)?;
        tx.fail_parcel(parcel.seq, cause, Some(self.now()))?;
        Ok(tx.commit().await?)
    }

    fn table_bulletin(&self, tx: &mut Tx, game: &GameId, id: &str) -> Result<Option<Bulletin>> {
        let filed = match tx.notice(game, None, id)? {
            Some(Filed {
                notice: Notice::Turn { .. },
                ..
            }) => latest_turn(tx, game)?.filter(|latest| latest.id == id),
            other => other,
        };
        let Some(filed) = filed else {
            return Ok(None);
        };
        Sifter::new(self.dossier(tx, game)?).bulletin(tx, filed)
    }
}

impl Docket {
    /// Queues a notice, if it is of a kind that forums get and the game has one.
    pub(super) fn send_to_forum(&mut self, filed: &Filed) -> Result<()> {
        let subject = match filed.notice {
            _ if filed.player.is_some() => return Ok(()),
            Notice::Report { number } => format!("Report {number}"),
            Notice::Turn { .. } => TURN.to_owned(),
            Notice::GameOver => "The result".to_owned(),
            _ => return Ok(()),
        };
        if self.tx.forum(&filed.game)?.is_some() {
            if !matches!(filed.notice, Notice::Report { .. }) {
                self.tx.remove_forum_parcels(&filed.game, TURN)?;
            }
            let contents = json(&Contents::Notice(filed.id.clone()));
            (self.tx).add_forum_parcel(&filed.game, &subject, &contents, self.now)?;
        }
        Ok(())
    }

    /// A public entry that is worth nobody's mail.
    fn tell_table(&mut self, news: Prose) {
        self.notify(None, None, Notice::Announcement, &news);
        self.announce(news);
    }
}

/// The parts of a report that wait are kept as text, which may name a player who is being erased.
pub(super) fn erase_waiting_texts(tx: &mut Tx, game: &GameId) -> Result<()> {
    for parcel in tx.forum_parcels(game)? {
        if let Ok(Contents::Rest(_)) = serde_json::from_str(&parcel.contents) {
            let subject = parcel.subject.as_deref().unwrap_or("This report");
            let post = format!("*{subject} is not given whole here. See the game’s page.*");
            tx.replace_contents(parcel.seq, &json(&Contents::Rest(vec![post])))?;
        }
    }
    Ok(())
}

fn json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("it is plain data")
}
