//! Putting a game's notices into the outbox, for its forum.

use serde::{Deserialize, Serialize};

use crate::service::error::Result;
use crate::service::game::notice::{Notice, StoredNotice};
use crate::store;
use crate::store::{Changes, GameId, RowChange, Time, Tx};

const TURN: &str = "Whose turn it is";

/// How far back notices are looked through for those that still hold.
pub const NOTICES_READ: u32 = 1000;

/// An outbox item's contents.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum QueuedPost {
    Notice(String),
    Rest(Vec<String>),
}

/// Queues the notices that forums get, for the games that have one.
pub async fn queue_posts(tx: &mut Tx, batch: &[Changes<Notice>]) -> store::Result<()> {
    let connects = |changes: &Changes<Notice>| {
        changes
            .writes
            .iter()
            .any(|it| matches!(it, RowChange::Forum(_)))
    };
    let games: Vec<_> = batch
        .iter()
        .filter(|changes| {
            connects(changes) || changes.notices.iter().any(|it| subject_of(it).is_some())
        })
        .map(|changes| &changes.game.id)
        .collect();
    if games.is_empty() {
        return Ok(());
    }
    let connected = tx.games_with_forums(&games).await?;
    for changes in batch {
        if !connected.contains(&changes.game.id) {
            continue;
        }
        // So that the moderator sees at once whether it works.
        if connects(changes)
            && let Some(turn) = latest_turn(tx, &changes.game.id).await?
        {
            queue_post(tx, &turn, changes.now).await?;
        }
        for notice in &changes.notices {
            queue_post(tx, notice, changes.now).await?;
        }
    }
    Ok(())
}

/// `None` for a notice that forums do not get.
fn subject_of(stored: &StoredNotice) -> Option<String> {
    match stored.notice {
        _ if stored.player.is_some() => None,
        Notice::Report { number } => Some(format!("Report {number}")),
        Notice::Turn { .. } => Some(TURN.to_owned()),
        Notice::Deal => Some("A deal".to_owned()),
        Notice::GameOver => Some("The result".to_owned()),
        _ => None,
    }
}

async fn queue_post(tx: &mut Tx, stored: &StoredNotice, now: Time) -> store::Result<()> {
    let Some(subject) = subject_of(stored) else {
        return Ok(());
    };
    if matches!(stored.notice, Notice::Turn { .. } | Notice::GameOver) {
        tx.remove_forum_items(&stored.game, TURN).await?;
    }
    let contents = json(&QueuedPost::Notice(stored.id.clone()));
    tx.add_forum_item(&stored.game, &subject, &contents, now)
        .await
}

/// The table's newest notice of whose turn it is.
pub async fn latest_turn(tx: &mut Tx, game: &GameId) -> store::Result<Option<StoredNotice>> {
    let mut notices = tx.table_notices(game, NOTICES_READ).await?.into_iter();
    Ok(notices.find(|stored| matches!(stored.notice, Notice::Turn { .. })))
}

/// The parts of a report that wait are kept as text, which may name a player who is being erased.
pub async fn erase_waiting_texts(tx: &mut Tx, game: &GameId) -> Result<()> {
    for outbox_item in tx.forum_items(game).await? {
        if let Ok(QueuedPost::Rest(_)) = serde_json::from_str(&outbox_item.contents) {
            let subject = outbox_item.subject.as_deref().unwrap_or("This report");
            let post = format!("*{subject} is not given whole here. See the game’s page.*");
            tx.replace_contents(outbox_item.seq, &json(&QueuedPost::Rest(vec![post])))
                .await?;
        }
    }
    Ok(())
}

pub fn json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("it is plain data")
}
