//! Puts notices into the outbox for the players who want them by mail or by push.

use super::mail::queue::mail_for;
use super::push::push_for;
use crate::service::game::notice::Notice;
use crate::store;
use crate::store::{Changes, Tx};

pub async fn queue_for_subscribers(tx: &mut Tx, batch: &[Changes<Notice>]) -> store::Result<()> {
    let notices = Vec::from_iter(batch.iter().flat_map(|changes| &changes.notices));
    let players = Vec::from_iter(notices.iter().filter_map(|it| it.player));
    if players.is_empty() {
        return Ok(());
    }
    let (subscribers, mut items) = (tx.subscribers(&players).await?, Vec::new());
    for stored in notices {
        if let Some(to) = subscribers
            .iter()
            .find(|it| Some(it.player) == stored.player)
        {
            items.extend(mail_for(stored, to));
            items.extend(push_for(stored).filter(|_| to.push));
        }
    }
    tx.add_outbox_items(&items).await
}
