//! Records bounces.

use super::address::MailAddress;
use super::queue::{MailJob, MailTask};
use super::reachability::Unreachable;
use super::replies::ReplyContext;
use super::token::{MailToken, TokenPurpose};
use crate::service::error::Result;
use crate::service::handles::Inbox;

impl Inbox<'_> {
    /// Notes that the mail with this token came back, and says whether the token is ours.
    /// `is_ours` says that the cause lies with its sender. The same bounce twice counts once.
    pub(crate) async fn note_bounce(&self, token: &MailToken, is_ours: bool) -> Result<bool> {
        let context = self.reply_context(token).await?;
        let mut tx = self.store.write().await?;
        let Some(grant) = token.grant(&mut tx).await? else {
            return Ok(false);
        };
        // Not even a bounce may tell the moderator that there were letters or offers.
        let is_open = |context: ReplyContext| !context.is_private && !context.answers_letter();
        match (&grant.meaning, &grant.game) {
            (&TokenPurpose::InvitationMail { invitation }, Some(game)) => {
                let address = MailAddress::parse(&grant.address)?;
                let job = MailJob::new(MailTask::Invite {
                    address,
                    invitation,
                });
                let failure = if is_ours {
                    Unreachable::Blocked
                } else {
                    Unreachable::CameBack
                };
                tx.add_failed_mail(game, &job.to_json(), failure.cause())
                    .await?;
                tx.remove_token(grant.hash).await?;
            }
            (TokenPurpose::Confirm | TokenPurpose::Reply { .. }, _) => {
                if context.is_some_and(is_open) {
                    tx.mark_bounced(grant.hash, is_ours).await?;
                }
            }
            _ => return Ok(false),
        }
        tx.commit().await?;
        Ok(true)
    }
}
