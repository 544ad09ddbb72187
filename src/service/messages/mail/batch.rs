//! Which of a player's outbox items go as one mail.

use super::queue::{GATHERING, MailItem, MailJob, MailTask};
use crate::store::{OutboxItem, Time};

/// The outbox items that make one mail with `due`. A letter goes alone, since a reply to it is not an
/// order, and each answer has a mail of its own.
pub(super) fn batch(
    due: &OutboxItem,
    waiting: Vec<OutboxItem>,
    now: Time,
) -> impl Iterator<Item = (OutboxItem, MailJob)> {
    let read =
        |outbox_item: &OutboxItem| serde_json::from_str::<MailJob>(&outbox_item.contents).ok();
    let place = |job: &MailJob| match &job.task {
        MailTask::Tell {
            item: MailItem::Letter {
                in_digest: false, ..
            },
            ..
        } => None,
        MailTask::Tell { game, seat, .. } => Some((game.clone(), *seat)),
        _ => None,
    };
    let lead = read(due);
    let together = lead.as_ref().and_then(place);
    let mut has_answer = matches!(lead.as_ref().and_then(item), Some(MailItem::Answer(_)));
    let seq = due.seq;
    waiting.into_iter().filter_map(move |outbox_item| {
        let job = read(&outbox_item)?;
        let joins = outbox_item.seq == seq
            || together.is_some()
                && place(&job) == together
                && match item(&job) {
                    Some(MailItem::Answer(_)) => !std::mem::replace(&mut has_answer, true),
                    // Every mail about a game says what is asked.
                    Some(MailItem::Turn { .. }) => true,
                    _ => outbox_item.due_at <= now + GATHERING || outbox_item.attempts > 0,
                };
        joins.then_some((outbox_item, job))
    })
}

pub(super) fn item(job: &MailJob) -> Option<&MailItem> {
    match &job.task {
        MailTask::Tell { item, .. } => Some(item),
        _ => None,
    }
}
