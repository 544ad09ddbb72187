//! Whether each of the server's ways in and out works, with a test for each and the cure.

use std::sync::Arc;

use strum::{EnumString, IntoStaticStr, VariantArray};

use super::forums::ForumWorker;
use super::mail_in::ImapMailbox;
use super::mail_out::{MailWorker, Transport};
use super::push::PushWorker;
use crate::service::admin::Operator;
use crate::service::backups::DailyBackups;
use crate::service::mail::MailAddress;
use crate::service::{Channel, PlayerId, Result};

/// The workers that a server runs, as far as it has them.
pub struct Checks {
    pub mail: Option<Arc<MailWorker>>,
    pub mailbox: Option<Arc<ImapMailbox>>,
    pub forums: ForumWorker,
    pub push: PushWorker,
    pub backups: Option<Arc<DailyBackups>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumString, IntoStaticStr, VariantArray)]
#[strum(ascii_case_insensitive)]
pub enum Part {
    Mail,
    Replies,
    Forums,
    Push,
    Backups,
}

/// Each with a sentence.
pub enum Finding {
    Works(String),
    /// It is set up, and nothing is known against it.
    Ready(String),
    Off(String),
    Fails(String),
}

impl Finding {
    pub fn needs_cure(&self) -> bool {
        matches!(self, Self::Off(_) | Self::Fails(_))
    }
}

impl Part {
    pub fn cure(self) -> &'static str {
        match self {
            Self::Mail => {
                "Set CHANCERY_SMTP_URL and CHANCERY_MAIL_FROM, and start the server again. If mail is taken and does not arrive, look at SPF and DKIM."
            }
            Self::Replies => {
                "Set CHANCERY_IMAP_URL to the mailbox that replies come to, or have your mail server pipe them to “chancery receive”."
            }
            Self::Forums => {
                "List each forum’s host in CHANCERY_FORUM_HOSTS, and let the server reach it on port 443. A revoked webhook or key is for the game’s moderator to replace."
            }
            Self::Push => {
                "Serve the site over HTTPS, and let the server reach the browsers’ push services on port 443."
            }
            Self::Backups => {
                "Set CHANCERY_BACKUPS to a folder that the server can write to, on a disk with room for the database."
            }
        }
    }

    /// The manual that says more.
    pub fn manual(self) -> &'static str {
        match self {
            Self::Mail => "mail",
            Self::Replies => "mail-servers",
            Self::Forums | Self::Push => "feeds-and-forums",
            Self::Backups => "backups",
        }
    }
}

impl Checks {
    /// With no mail and no backups.
    pub fn of(forums: ForumWorker, push: PushWorker) -> Self {
        Self {
            mail: None,
            mailbox: None,
            forums,
            push,
            backups: None,
        }
    }

    /// From what is known already. It reaches no other host.
    pub(crate) async fn state(&self, operator: &Operator<'_>, part: Part) -> Result<Finding> {
        let unless_failing = async |channel, ready: String| {
            Ok(operator
                .latest_failure(channel)
                .await?
                .map_or(Finding::Ready(ready), Finding::Fails))
        };
        match part {
            Part::Mail => match self.smtp() {
                Some(mail) => {
                    unless_failing(Channel::Mail, format!("Mail goes to {}.", mail.transport)).await
                }
                None => Ok(Finding::Off(
                    "No mail server is set, so mail is only written to a folder.".to_owned(),
                )),
            },
            Part::Replies => Ok(match (&self.mailbox, operator.has_had_replies().await?) {
                (Some(_), _) => {
                    Finding::Ready("Replies are collected from an IMAP mailbox.".to_owned())
                }
                (None, true) => {
                    Finding::Works("Replies have come in by “chancery receive”.".to_owned())
                }
                (None, false) => {
                    Finding::Off("No mailbox is set, and no reply has come by a pipe.".to_owned())
                }
            }),
            Part::Forums => match self.forums.hosts() {
                hosts if hosts.is_empty() => {
                    Ok(Finding::Off("Games may post to no forum.".to_owned()))
                }
                hosts => {
                    unless_failing(Channel::Forum, format!("Games may post to {hosts}.")).await
                }
            },
            Part::Push => {
                unless_failing(
                    Channel::Push,
                    "Browsers that ask for notifications get them.".to_owned(),
                )
                .await
            }
            Part::Backups => Ok(
                match self
                    .backups
                    .as_ref()
                    .map(|daily| (daily.latest(), daily.today()))
                {
                    None => Finding::Off("No daily backup is taken.".to_owned()),
                    Some((Some(day), today)) if day.tomorrow().is_ok_and(|next| next >= today) => {
                        Finding::Works(format!("The latest is of {day}."))
                    }
                    Some((Some(day), _)) => {
                        Finding::Fails(format!("The latest is of {day}, and so is late."))
                    }
                    Some((None, _)) => Finding::Fails("The folder has no backup.".to_owned()),
                },
            ),
        }
    }

    /// Tries a part now. Mail goes to `address`, and a push to the browsers of `player`.
    pub(crate) async fn test(
        &self,
        operator: &Operator<'_>,
        part: Part,
        address: &str,
        player: Option<PlayerId>,
    ) -> Result<Finding> {
        let in_full = |error: anyhow::Error| format!("{error:#}.");
        let outcome = match (part, self.smtp(), &self.mailbox, &self.backups) {
            (Part::Mail, Some(mail), ..) => {
                let sent = mail.send_test(&MailAddress::parse(address)?).await;
                sent.map(|()| "The mail server took the test. See that it arrives.")
                    .map_err(in_full)
            }
            (Part::Replies, _, Some(mailbox), _) => mailbox
                .check()
                .await
                .map(|()| "The mailbox was opened.")
                .map_err(in_full),
            (Part::Forums, ..) if !self.forums.hosts().is_empty() => self
                .forums
                .reach_hosts()
                .await
                .map(|()| "Every listed host answers."),
            (Part::Push, ..) => {
                let player = player.unwrap_or(PlayerId::PENDING);
                let failure = self.push.send_test(player).await?;
                if failure.is_none() && !self.push.reaches(player).await? {
                    let advice =
                        "To try it, first turn on notifications in this browser, under “My games”.";
                    return Ok(Finding::Ready(advice.to_owned()));
                }
                failure.map_or(
                    Ok("The push service took the test. See that it shows."),
                    Err,
                )
            }
            (Part::Backups, .., Some(daily)) => {
                let taken = daily.catch_up().await;
                taken
                    .map(|()| "Today’s backup is there, and can be read.")
                    .map_err(|error| in_full(error.into()))
            }
            _ => return self.state(operator, part).await,
        };
        Ok(outcome.map_or_else(Finding::Fails, |sentence| {
            Finding::Works(sentence.to_owned())
        }))
    }

    fn smtp(&self) -> Option<&MailWorker> {
        self.mail
            .as_deref()
            .filter(|mail| matches!(mail.transport, Transport::Smtp(_)))
    }
}
