//! Carries out a mail's request through the service, and queues the answer.

use jiff::SignedDuration;

use super::files::MailAttachments;
use super::{Mail, MailOutcome, ParsedRequest, RepliedTo, Request, answer, parse_request};
use crate::engine::{Audience, Refusal, Seats};
use crate::service::mail::{
    AdmittedMail, MailToken, ReplyContext, ReplyKind, ReplyTarget, SentMail,
};
use crate::service::{Error, MessageInput, Occupant, Overview, Result, Service, Visitor};

struct Handler<'a> {
    service: &'a Service,
    incoming: &'a AdmittedMail,
    visitor: &'a Visitor,
    subject: &'a ReplyKind,
    game: &'a Overview,
    replied_to: RepliedTo<'a>,
}

/// What the answer says, and whether orders were carried out.
struct Handled {
    text: String,
    gave_orders: bool,
}

pub async fn handle(
    service: &Service,
    mail: &Mail<'_>,
    incoming: &AdmittedMail,
) -> Result<MailOutcome> {
    let done = match &incoming.context.target {
        ReplyTarget::Confirmation => {
            service
                .mailboxes()
                .confirm_address(&incoming.context.token)
                .await?;
            Handled::saying(answer::CONFIRMED.to_owned())
        }
        ReplyTarget::Game { visitor, subject } => {
            let game = &service.overview(visitor).await?;
            let sent = service.inbox().sent_mail(&incoming.context.token).await?;
            let handler = Handler {
                service,
                incoming,
                visitor,
                subject,
                game,
                replied_to: replied_to(game, subject, &incoming.context, sent.as_ref()),
            };
            match handler.serve(mail).await {
                Ok(done) => done,
                Err(fault @ (Error::Store(_) | Error::Damaged { .. })) => return Err(fault),
                Err(refusal) => {
                    Handled::saying(answer::refused(&refusal, mail, &handler.replied_to))
                }
            }
        }
    };
    let text = match incoming.room(done.gave_orders) {
        0 => return Ok(MailOutcome::Excessive),
        1 => format!("{}\n\n{}", done.text, answer::LAST_OF_THE_HOUR),
        _ => done.text,
    };
    let text = MailToken::strip_from(&text);
    let first = (service
        .inbox()
        .close(incoming, done.gave_orders, mail.id(), &text))
    .await?;
    Ok(if first {
        MailOutcome::Answered
    } else {
        MailOutcome::Repeated
    })
}

fn replied_to<'a>(
    game: &'a Overview,
    subject: &ReplyKind,
    context: &'a ReplyContext,
    sent: Option<&'a SentMail>,
) -> RepliedTo<'a> {
    let seat_status = game
        .seat
        .and_then(|seat| game.seat_statuses.get(seat.index()));
    RepliedTo {
        rules: game.rules(),
        game: game.name(),
        title: &game.title,
        seat: seat_status.map_or("", |seat_status| &seat_status.info.name),
        player: match seat_status.and_then(|seat_status| seat_status.occupant.as_ref()) {
            Some(Occupant::Player { name }) => name,
            _ => "",
        },
        token: Some(&context.token),
        sent,
        parties: match subject {
            ReplyKind::Letter {
                audience: Audience::Only(seats),
            } => others(game, *seats),
            _ => Seats::NONE,
        },
        is_private: context.is_private,
    }
}

fn others(game: &Overview, seats: Seats) -> Seats {
    game.seat.map_or(seats, |seat| seats.without(seat))
}

impl Handled {
    fn saying(text: String) -> Self {
        Self {
            text,
            gave_orders: false,
        }
    }
}

impl Handler<'_> {
    async fn serve(&self, mail: &Mail<'_>) -> Result<Handled> {
        let ParsedRequest {
            request,
            passed_over,
            quotation,
        } = parse_request(mail, &self.replied_to)?;
        let gave_orders = matches!(request, Request::Orders(_));
        if self.incoming.room(gave_orders) == 0 {
            return Err(Error::refused("You have sent too much mail in this hour"));
        }
        let unsent_to = match request {
            Request::Message { .. } => Vec::new(),
            _ => self.replied_to.names_of(self.replied_to.parties),
        };
        let mut files = MailAttachments::of(mail);
        let text = self.carry_out(request, &mut files).await?
            + &answer::not_a_letter(&unsent_to)
            + &answer::left_out(quotation.as_deref())
            + &answer::not_taken(&files.not_taken())
            + &answer::passed_over(&passed_over);
        Ok(Handled { text, gave_orders })
    }

    /// Says what was done.
    async fn carry_out(&self, request: Request, files: &mut MailAttachments<'_>) -> Result<String> {
        let (service, idempotency_key) = (self.service, self.incoming.idempotency_key());
        let seated = || self.visitor.clone().seated();
        Ok(match request {
            Request::Orders(lines) if lines.is_empty() => return Err(no_order().into()),
            Request::Orders(lines) => {
                // A promise in a player's own words is shown to others.
                let lines: Vec<_> = lines.iter().map(|it| MailToken::strip_from(it)).collect();
                (service.give_mailed_orders(&seated()?, self.subject, &lines, idempotency_key))
                    .await?;
                answer::orders(&lines)
            }
            Request::Message { to, body } => {
                let file = files
                    .take(service, &self.replied_to, !body.is_empty())
                    .await?;
                let sent = service
                    .send(
                        self.visitor,
                        &MessageInput {
                            to,
                            body,
                            file,
                            idempotency_key,
                        },
                    )
                    .await?;
                match sent.audience {
                    Audience::Public => answer::posted(&sent),
                    Audience::Only(seats) => {
                        answer::letter(&self.replied_to.names_of(others(self.game, seats)), &sent)
                    }
                }
            }
            Request::Help => answer::help(self.game.rules()),
            Request::Status => answer::status(self.game),
            Request::TakeBack => {
                service.take_back(&seated()?, &idempotency_key).await?;
                "Your last orders are taken back.".to_owned()
            }
            Request::Away { days } => {
                let until = service.now() + SignedDuration::from_hours(24 * i64::from(days));
                service.declare_absence(&seated()?, Some(until)).await?;
                answer::away(days)
            }
            Request::Back => {
                service.declare_absence(&seated()?, None).await?;
                "You are not away.".to_owned()
            }
            Request::Vote { for_pause } => {
                answer::voted(&service.vote(&seated()?, for_pause).await?)
            }
        })
    }
}

fn no_order() -> Refusal {
    Refusal::new("Your mail has no order and no command in it").hint(
        "Write each order on a line of its own, above what you quote. For a private letter, make “letter to” and the seats the first line, and to write to everyone, “post”. For more, reply “help”.",
    )
}
