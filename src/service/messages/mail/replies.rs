//! Resolves a reply's token to its player and game, and queues the answer.

use super::queue::{MailItem, MailTask, QueuedAnswer};
use super::token::{Grant, MailToken, ReplyKind, TokenPurpose};
use crate::engine::Seat;
use crate::service::accounts::access::Visitor;
use crate::service::error::Result;
use crate::service::handles::Inbox;
use crate::store::{PlayerId, Tx};

/// A token that is still good.
#[derive(Clone)]
pub struct ReplyContext {
    pub token: MailToken,
    pub player: PlayerId,
    /// Where the mail that carried it was sent, and where the answer will go.
    pub address: String,
    pub target: ReplyTarget,
    /// Whether the mail had private matter, so that a reply may be meant for few eyes.
    pub is_private: bool,
}

impl ReplyContext {
    pub fn answers_letter(&self) -> bool {
        let ReplyTarget::Game { subject, .. } = &self.target else {
            return false;
        };
        matches!(subject, ReplyKind::Letter { .. })
    }
}

#[derive(Clone, Debug)]
pub enum ReplyTarget {
    /// Pass the token to `Mailboxes::confirm_address`.
    Confirmation,
    /// The visitor is in the seat that the mail was written to, unless it was to a moderator.
    Game {
        visitor: Visitor,
        subject: ReplyKind,
    },
}

impl Inbox<'_> {
    /// `None` if the token is not one to reply to, or its player has since left the seat or the
    /// address.
    pub async fn reply_context(&self, token: &MailToken) -> Result<Option<ReplyContext>> {
        let mut tx = self.store.read();
        let Some(grant) = token.grant(&mut tx).await? else {
            return Ok(None);
        };
        let confirmed = grant.mailbox(&mut tx).await?.is_some_and(|it| it.confirmed);
        let target = match &grant.meaning {
            TokenPurpose::Confirm => Some(ReplyTarget::Confirmation),
            TokenPurpose::Reply {
                sitting, subject, ..
            } if confirmed => {
                let (visitor, subject) = (
                    token_holder(&mut tx, &grant, *sitting).await?,
                    subject.clone(),
                );
                visitor.map(|visitor| ReplyTarget::Game { visitor, subject })
            }
            _ => None,
        };
        Ok(target.map(|target| ReplyContext {
            token: token.clone(),
            player: grant.player,
            is_private: matches!(grant.meaning, TokenPurpose::Reply { private: true, .. }),
            address: grant.address,
            target,
        }))
    }

    /// Queues the answer to an incoming mail: plain `text`, then what is now asked of the player.
    ///
    /// It goes to their confirmed address, whatever their preference, and takes the place of any
    /// "your turn" that is waiting. `in_reply_to` is the incoming mail's Message-ID.
    pub(super) async fn queue_answer(
        &self,
        tx: &mut Tx,
        context: &ReplyContext,
        in_reply_to: Option<&str>,
        text: &str,
    ) -> Result<()> {
        let answer = QueuedAnswer {
            in_reply_to: in_reply_to.map(str::to_owned),
            text: text.to_owned(),
            follows_letter: context.answers_letter(),
        };
        let task = match &context.target {
            ReplyTarget::Confirmation => MailTask::Acknowledge(answer),
            ReplyTarget::Game { visitor, .. } => MailTask::Tell {
                game: visitor.game().clone(),
                seat: visitor.seat(),
                item: MailItem::Answer(answer),
            },
        };
        let mailbox = tx.mailbox(context.player).await?;
        if mailbox
            .is_some_and(|it| it.confirmed && it.address.eq_ignore_ascii_case(&context.address))
        {
            task.queue(tx, Some(context.player), None, self.clock.now())
                .await?;
            tx.clear_bounces(context.player, &context.address).await?;
        }
        Ok(())
    }
}

/// The token's player, if they still have the place at the table that it was made for.
async fn token_holder(
    tx: &mut Tx,
    grant: &Grant,
    sitting: Option<(Seat, i64)>,
) -> Result<Option<Visitor>> {
    let Some(game) = &grant.game else {
        return Ok(None);
    };
    let player = Some(grant.player);
    let Some(sitting) = sitting else {
        let visitor = Visitor::find(tx, game, player, None).await?;
        return Ok(Some(visitor).filter(Visitor::is_moderator));
    };
    let mut seats = tx.seats(game).await?.into_iter();
    match seats.find(|it| it.player == player && (it.seat, it.closed_event) == sitting) {
        Some(held) => (Visitor::find(tx, game, player, Some(&held.slug)).await).map(Some),
        None => Ok(None),
    }
}
