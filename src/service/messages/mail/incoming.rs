//! Admits an incoming mail: once, within a rate limit, and for the question that it answers.
//!
//! What a mail asks for commits first, under an idempotency key. Its answer commits with the record
//! that it was handled. So if it is delivered again after a crash between the two, the key stops it
//! from counting twice, and it is still answered.

use jiff::SignedDuration;

use super::replies::ReplyContext;
use super::token::ReplyKind;
use crate::engine::offers::Talk;
use crate::engine::standing::is_standing;
use crate::engine::{Digest, Words};
use crate::service::accounts::access::Seated;
use crate::service::context::Service;
use crate::service::error::{Error, Result};
use crate::service::handles::Inbox;
use crate::service::idempotency::IdempotencyKey;
use crate::service::play::orders::Orders;

const HOUR: SignedDuration = SignedDuration::from_hours(1);
/// In an hour, from one player. Only a loop of robots comes near either.
const MOST_WITH_ORDERS: u32 = 200;
const MOST_WITHOUT: u32 = 30;
/// The verbs that every game with deals shares.
const DEAL_VERBS: [&str; 4] = ["offer", "accept", "decline", "withdraw"];

/// A mail that has yet to be dealt with.
pub struct AdmittedMail {
    pub context: ReplyContext,
    fingerprint: Digest,
    room_for_orders: u32,
    room_for_others: u32,
}

impl AdmittedMail {
    /// How many more mails of one kind the player can send in this hour, this one included.
    pub fn room(&self, gives_orders: bool) -> u32 {
        if gives_orders {
            self.room_for_orders
        } else {
            self.room_for_others
        }
    }

    pub fn idempotency_key(&self) -> IdempotencyKey {
        IdempotencyKey::Form(self.fingerprint.to_string())
    }
}

impl Inbox<'_> {
    /// `None` if the mail has been dealt with before.
    pub(crate) async fn admit(
        &self,
        context: ReplyContext,
        mail: Digest,
    ) -> Result<Option<AdmittedMail>> {
        let fingerprint = Digest::of_json(&(context.token.hash(), mail));
        let mut tx = self.store.read();
        if tx.is_received(fingerprint).await? {
            return Ok(None);
        }
        let (with, without) = tx
            .received_since(context.player, self.clock.now() + -HOUR)
            .await?;
        Ok(Some(AdmittedMail {
            context,
            fingerprint,
            room_for_orders: MOST_WITH_ORDERS.saturating_sub(with),
            room_for_others: MOST_WITHOUT.saturating_sub(without),
        }))
    }

    /// Queues the mail's one answer. Says whether this was the first delivery to get so far.
    pub(crate) async fn close(
        &self,
        incoming: &AdmittedMail,
        gave_orders: bool,
        in_reply_to: Option<&str>,
        text: &str,
    ) -> Result<bool> {
        let (context, now) = (&incoming.context, self.clock.now());
        let mut tx = self.store.write().await?;
        let first = tx
            .add_received(incoming.fingerprint, context.player, gave_orders, now)
            .await?;
        if first {
            self.queue_answer(&mut tx, context, in_reply_to, text)
                .await?;
        }
        tx.commit().await?;
        Ok(first)
    }
}

impl Service {
    /// Gives orders if a question of the mail that they answer is still open. Deals are open for
    /// their whole phase, and standing orders always.
    pub(crate) async fn give_mailed_orders(
        &self,
        seated: &Seated,
        subject: &ReplyKind,
        lines: &[String],
        idempotency_key: IdempotencyKey,
    ) -> Result<()> {
        let mut orders = Orders {
            text: lines.join("\n"),
            prompt: None,
            idempotency_key,
        };
        let mut outcome = Ok(());
        for prompt in answered(subject, lines) {
            orders.prompt = Some(prompt.to_owned());
            outcome = self.give_orders(seated, &orders).await.map(drop);
            if !matches!(outcome, Err(Error::Stale(_))) {
                break;
            }
        }
        outcome
    }
}

/// The prompts that `lines` may answer. There is always one, if only one that was never open.
fn answered<'a>(subject: &'a ReplyKind, lines: &[String]) -> Vec<&'a str> {
    let is_deal = |words: &Words| words.peek().is_some_and(|it| DEAL_VERBS.contains(&it));
    let can_wait = |line: &String| {
        Talk::is_talk(line) || Words::new(line).is_ok_and(|it| is_deal(&it) || is_standing(&it))
    };
    match subject {
        ReplyKind::Orders { deal_prompt, .. } if lines.iter().all(can_wait) => vec![deal_prompt],
        ReplyKind::Orders { prompts, .. } if !prompts.is_empty() => {
            prompts.iter().map(String::as_str).collect()
        }
        _ => vec![""],
    }
}
