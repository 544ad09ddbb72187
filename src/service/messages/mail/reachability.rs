//! Whether mail reaches a player, and if not, why. Whatever promises a mail checks here first.

use strum::IntoStaticStr;

use crate::service::error::Result;
use crate::store::{Bounces, GameId, Mailbox, PlayerId, Preference, Tx, Undelivered};

/// One bounce may be a full inbox; this many are a failure.
const REPEATED_BOUNCES: u32 = 2;

/// None of these holds an address.
#[derive(Clone, Debug, PartialEq, Eq, IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub enum Unreachable {
    NoMailServer,
    NoAddress,
    Unconfirmed,
    Unsubscribed,
    /// A mail is waiting to be tried again, for this cause.
    Delayed(String),
    /// A mail was given up, for this cause.
    Failed(String),
    /// One mail, so far.
    CameBack,
    #[strum(serialize = "bounced")]
    Bouncing,
    /// The receiving server sent mail back for something about its sender.
    Blocked,
}

impl Unreachable {
    /// What is known against a mailbox. `mail` is what has not gone to it, the oldest first.
    pub(super) fn of(mailbox: &Mailbox, mail: &[Undelivered], bounces: Bounces) -> Option<Self> {
        if mailbox.confirmed && mailbox.preference == Preference::Off {
            return Some(Self::Unsubscribed);
        }
        let unconfirmed = (!mailbox.confirmed).then_some(Self::Unconfirmed);
        Self::trouble(mail, bounces).or(unconfirmed)
    }

    pub(super) fn trouble(mail: &[Undelivered], bounces: Bounces) -> Option<Self> {
        mail.iter().rev().find_map(Self::after).or(match bounces {
            Bounces {
                theirs: REPEATED_BOUNCES..,
                ..
            } => Some(Self::Bouncing),
            Bounces { ours: 1.., .. } => Some(Self::Blocked),
            Bounces { theirs: 1.., .. } => Some(Self::CameBack),
            _ => None,
        })
    }

    /// `None` if the mail has yet to be tried.
    pub(super) fn after(mail: &Undelivered) -> Option<Self> {
        let state = if mail.given_up {
            Self::Failed
        } else {
            Self::Delayed
        };
        mail.cause.clone().map(state)
    }

    /// For programs.
    pub fn code(&self) -> &'static str {
        self.into()
    }

    pub fn headline(&self) -> &'static str {
        match self {
            Self::Delayed(_) => "Mail is failing, and will be tried again",
            Self::Failed(_) => "Mail failed, and was given up",
            Self::CameBack | Self::Bouncing | Self::Blocked => "Mail is not arriving",
            _ => "Gets no mail",
        }
    }

    pub fn cause(&self) -> &str {
        match self {
            Self::NoMailServer => "This server has no mail server, so it sends no mail.",
            Self::NoAddress => "No address has been given.",
            Self::Unconfirmed => "The address is not confirmed.",
            Self::Unsubscribed => "The player has unsubscribed.",
            Self::Delayed(cause) | Self::Failed(cause) => cause,
            Self::CameBack => "A mail came back undelivered.",
            Self::Bouncing => "Mail to this player has bounced more than once.",
            Self::Blocked => {
                "The receiving server sent back mail from this site. The player is not at fault: tell the site’s operator."
            }
        }
    }

    /// Whether mail was meant to go, and something went wrong.
    pub fn is_failure(&self) -> bool {
        matches!(
            self,
            Self::Delayed(_) | Self::Failed(_) | Self::Bouncing | Self::Blocked
        )
    }
}

/// As a game's moderator may know it, which is without the mail of letters and offers.
pub async fn unreachable_in(
    tx: &mut Tx,
    sends_mail: bool,
    game: &GameId,
    player: PlayerId,
) -> Result<Option<Unreachable>> {
    if !sends_mail {
        return Ok(Some(Unreachable::NoMailServer));
    }
    let Some(mailbox) = tx.mailbox(player).await? else {
        return Ok(Some(Unreachable::NoAddress));
    };
    let mail = tx.undelivered_in(game, Some(player)).await?;
    Ok(Unreachable::of(
        &mailbox,
        &mail,
        tx.bounces(player, &mailbox.address).await?,
    ))
}
