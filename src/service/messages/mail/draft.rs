//! Turning an outbox item that is due into a mail, with all that goes with it, and its tokens.

use super::address::MailAddress;
use super::batch::{batch, item};
use super::game_mail::GameMail;
use super::queue::{MailItem, MailJob, MailTask};
use super::token::{Grant, MailToken, TokenPurpose};
use crate::engine::{Digest, Seat};
use crate::service::error::{Error, Result, unless_damaged};
use crate::service::game::overview::{Overview, overview_for};
use crate::service::handles::Outbox;
use crate::service::keys::Key;
use crate::service::messages::outbox::Delivery;
use crate::store::{Addressee, GameId, Mailbox, OutboxItem, PlayerId, Preference, Time, Tx};

/// One mail signs in at most so many of the players who share an address.
const MOST_LINKS: u32 = 10;

/// A mail that is ready to be put into words.
pub struct OutgoingMail {
    pub to: String,
    /// The reader's name, which may be empty.
    pub name: String,
    /// For the Message-ID. It is the reply token if there is one, and the same on a retry.
    pub id: String,
    pub reply_token: Option<MailToken>,
    pub unsubscribe: Option<MailToken>,
    /// Whether it answers a mail of theirs, and that mail's Message-ID if it had one.
    pub is_answer: bool,
    pub in_reply_to: Option<String>,
    pub content: MailContent,
    outbox_items: Vec<OutboxItem>,
}

pub enum MailContent {
    Confirmation {
        token: MailToken,
        /// The title of the game for which the address was given.
        game: Option<String>,
    },
    /// The answer to a reply that confirmed an address.
    Acknowledgement {
        text: String,
    },
    /// A link for each player at the address, with their name.
    SignIn {
        links: Vec<(String, MailToken)>,
    },
    Invitation {
        game: Box<Overview>,
        seat: Option<Seat>,
        code: Key,
        proof: MailToken,
    },
    Game(Box<GameMail>),
}

impl Outbox<'_> {
    /// The mail that `due` is part of. `None` if it has gone with an earlier one, or is dropped here
    /// because it is no longer true or wanted.
    pub async fn draft_mail(&self, due: &OutboxItem) -> Result<Option<OutgoingMail>> {
        let mut tx = self.store.begin_read().await?;
        let waiting = tx.mail_waiting(due.player).await?;
        let same = |it: &OutboxItem| (it.seq, it.attempts) == (due.seq, due.attempts);
        if !waiting.iter().any(same) {
            return Ok(None);
        }
        let (outbox_items, jobs): (Vec<_>, Vec<_>) = batch(due, waiting, self.clock.now()).unzip();
        let mut draft = MailBuilder {
            outbox: self,
            tx,
            nonce: jobs.first().map_or("", |job| &job.nonce),
            grants: Vec::new(),
        };
        let mail = match draft.write(due, &jobs).await {
            Err(Error::NotFound(_)) => None,
            other => unless_damaged(other)?.flatten(),
        };
        let MailBuilder { tx, grants, .. } = draft;
        drop(tx);
        let Some(mail) = mail else {
            let outbox_items = [std::slice::from_ref(due), &outbox_items].concat();
            return self
                .settle(&outbox_items, &Delivery::Dropped)
                .await
                .map(|()| None);
        };
        let mut tx = self.store.write().await?;
        for grant in &grants {
            tx.put_token(grant).await?;
        }
        tx.commit().await?;
        Ok(Some(OutgoingMail {
            outbox_items,
            ..mail
        }))
    }

    pub async fn settle_mail(&self, mail: &OutgoingMail, delivery: &Delivery) -> Result<()> {
        let player = mail
            .outbox_items
            .first()
            .and_then(|outbox_item| outbox_item.player);
        if let (Delivery::Sent, Some(player)) = (delivery, player) {
            let mut tx = self.store.write().await?;
            match &mail.content {
                // It may have been answered already.
                MailContent::Confirmation { .. }
                    if !(tx.mailbox(player).await?)
                        .is_some_and(|it| it.has_confirmed(&mail.to)) =>
                {
                    tx.set_unanswered(&mail.to, true).await?;
                }
                MailContent::Game(game_mail) if let Some(recap) = &game_mail.recap => {
                    let to = (game_mail.game.id.clone(), player, game_mail.game.seat);
                    tx.put_mail_mark(&to, &recap.mark).await?;
                }
                _ => {}
            }
            tx.commit().await?;
        }
        self.settle(&mail.outbox_items, delivery).await
    }
}

/// One mail as it is being read out of the store.
struct MailBuilder<'a> {
    outbox: &'a Outbox<'a>,
    tx: Tx,
    nonce: &'a str,
    grants: Vec<Grant>,
}

impl MailBuilder<'_> {
    async fn write(&mut self, due: &OutboxItem, jobs: &[MailJob]) -> Result<Option<OutgoingMail>> {
        let mailbox = match due.player {
            Some(player) => self.tx.mailbox(player).await?,
            None => None,
        };
        match (jobs.first().map(|job| &job.task), mailbox) {
            (Some(MailTask::SignIn { address, until }), _) => self.sign_in(address, *until).await,
            (
                Some(MailTask::Invite {
                    address,
                    invitation,
                }),
                _,
            ) => self.invitation(address, *invitation).await,
            (Some(MailTask::Confirm), Some(mailbox)) => {
                self.confirmation(&mailbox, due.game.as_ref()).await
            }
            (Some(MailTask::Acknowledge(answer)), Some(mailbox)) if mailbox.confirmed => {
                let text = answer.text.clone();
                let mail = self
                    .for_player(&mailbox, MailContent::Acknowledgement { text })
                    .await;
                Ok(Some(OutgoingMail {
                    is_answer: true,
                    in_reply_to: answer.in_reply_to.clone(),
                    ..mail?
                }))
            }
            (Some(MailTask::Tell { game, seat, .. }), Some(mailbox)) if mailbox.confirmed => {
                let items = Vec::from_iter(jobs.iter().filter_map(item));
                let to = (game.clone(), mailbox.player, *seat);
                self.game_mail(&mailbox, &to, items).await
            }
            _ => Ok(None),
        }
    }

    async fn confirmation(
        &mut self,
        to: &Mailbox,
        game: Option<&GameId>,
    ) -> Result<Option<OutgoingMail>> {
        let Some(address) = to.unconfirmed() else {
            return Ok(None);
        };
        if self.tx.is_unanswered(address).await? {
            return Ok(None);
        }
        let game = match game {
            Some(id) => self.tx.game(id).await?.map(|game| game.title),
            None => None,
        };
        let token = self.mint(
            self.nonce,
            (address, to.player, None),
            TokenPurpose::Confirm,
        );
        let content = MailContent::Confirmation {
            token: token.clone(),
            game,
        };
        let mail = OutgoingMail {
            to: address.to_owned(),
            ..self.for_player(to, content).await?
        };
        Ok(Some(mail.answerable(token)))
    }

    async fn sign_in(
        &mut self,
        address: &MailAddress,
        until: Time,
    ) -> Result<Option<OutgoingMail>> {
        let found = self
            .tx
            .mailboxes_at(address.as_str(), true, MOST_LINKS)
            .await?;
        let mut links = Vec::new();
        for mailbox in &found {
            let holder = (mailbox.address.as_str(), mailbox.player, None);
            let token = self.mint(self.nonce, holder, TokenPurpose::SignIn { until });
            links.push((self.tx.player_name(mailbox.player).await?, token));
        }
        let to = found.first().filter(|_| self.outbox.clock.now() < until);
        Ok(to.map(|to| self.mail(&to.address, MailContent::SignIn { links })))
    }

    async fn invitation(
        &mut self,
        address: &MailAddress,
        hash: Digest,
    ) -> Result<Option<OutgoingMail>> {
        let invitation = self.tx.invitation(hash).await?;
        let Some(invitation) = invitation.filter(|it| it.used_by.is_none()) else {
            return Ok(None);
        };
        let loaded = self
            .outbox
            .live
            .load(self.outbox.store, &mut self.tx, &invitation.game)
            .await?;
        let host = loaded
            .moderators
            .first()
            .ok_or(Error::NotFound("moderator"))?;
        let holder = (address.as_str(), host.player, Some(loaded.id()));
        let content = MailContent::Invitation {
            game: Box::new(overview_for(&loaded, None)),
            seat: invitation.seat,
            code: self.outbox.hmac_key.invitation_code(&invitation.nonce),
            proof: self.mint(self.nonce, holder, TokenPurpose::Invited),
        };
        let id = self.mint(
            self.nonce,
            holder,
            TokenPurpose::InvitationMail { invitation: hash },
        );
        Ok(Some(OutgoingMail {
            id: id.expose().to_owned(),
            ..self.mail(address.as_str(), content)
        }))
    }

    async fn game_mail(
        &mut self,
        mailbox: &Mailbox,
        to: &Addressee,
        mut items: Vec<&MailItem>,
    ) -> Result<Option<OutgoingMail>> {
        if mailbox.preference == Preference::Off {
            items.retain(|item| matches!(item, MailItem::Answer(_)));
        }
        let (game, player, seat) = to;
        let loaded = self
            .outbox
            .live
            .load(self.outbox.store, &mut self.tx, game)
            .await?;
        let Some(game_mail) = GameMail::read(&mut self.tx, &loaded, to, &items).await? else {
            return Ok(None);
        };
        let sitting = seat.map(|seat| (seat, loaded.seats[seat.index()].closed_event));
        let token = game_mail.subject.clone().map(|subject| {
            let holder = (mailbox.address.as_str(), *player, Some(game));
            let private = game_mail.is_private();
            self.mint(
                self.nonce,
                holder,
                TokenPurpose::Reply {
                    sitting,
                    subject,
                    private,
                },
            )
        });
        let mut mail = self
            .for_player(mailbox, MailContent::Game(Box::new(game_mail)))
            .await?;
        let holder = (mailbox.address.as_str(), *player, None);
        mail.unsubscribe = Some(self.mint(&mailbox.nonce, holder, TokenPurpose::Unsubscribe));
        for item in items {
            if let MailItem::Answer(answer) = item {
                (mail.is_answer, mail.in_reply_to) = (true, answer.in_reply_to.clone());
            }
        }
        Ok(Some(match token {
            Some(token) => mail.answerable(token),
            None => mail,
        }))
    }

    /// The same token for the same nonce, player and meaning.
    fn mint(
        &mut self,
        nonce: &str,
        (address, player, game): (&str, PlayerId, Option<&GameId>),
        meaning: TokenPurpose,
    ) -> MailToken {
        let subject = Digest::of_json(&(nonce, player, &meaning)).to_string();
        let token = MailToken::new(&self.outbox.hmac_key.sign("mail", &subject));
        self.grants.push(Grant {
            hash: token.hash(),
            address: address.to_owned(),
            player,
            game: game.cloned(),
            meaning,
        });
        token
    }

    async fn for_player(
        &mut self,
        mailbox: &Mailbox,
        content: MailContent,
    ) -> Result<OutgoingMail> {
        Ok(OutgoingMail {
            name: self.tx.player_name(mailbox.player).await?,
            ..self.mail(&mailbox.address, content)
        })
    }

    fn mail(&self, to: &str, content: MailContent) -> OutgoingMail {
        OutgoingMail {
            to: to.to_owned(),
            name: String::new(),
            id: self.nonce.to_owned(),
            reply_token: None,
            unsubscribe: None,
            is_answer: false,
            in_reply_to: None,
            content,
            outbox_items: Vec::new(),
        }
    }
}

impl OutgoingMail {
    pub fn includes(&self, outbox_item: &OutboxItem) -> bool {
        self.outbox_items
            .iter()
            .any(|own| own.seq == outbox_item.seq)
    }

    fn answerable(self, token: MailToken) -> Self {
        Self {
            id: token.expose().to_owned(),
            reply_token: Some(token),
            ..self
        }
    }
}
