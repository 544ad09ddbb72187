//! Has the service do what a mail asks for, and sees that the mail is answered.

use jiff::SignedDuration;

use super::files::Files;
use super::{Answered, Mail, Outcome, Request, Understood, answer, understand};
use crate::engine::{Audience, Refusal, Seats};
use crate::service::mail::{Incoming, MailToken, ReplyContext, SentMail, StandsFor, Subject};
use crate::service::{Error, Letter, Occupant, Overview, Result, Service, Visitor};

struct Handler<'a> {
    service: &'a Service,
    incoming: &'a Incoming,
    visitor: &'a Visitor,
    subject: &'a Subject,
    game: &'a Overview,
    answered: Answered<'a>,
}

/// What the answer says, and whether orders were carried out.
struct Done {
    text: String,
    gave_orders: bool,
}

pub async fn attend(service: &Service, mail: &Mail<'_>, incoming: &Incoming) -> Result<Outcome> {
    let done = match &incoming.context.stands_for {
        StandsFor::Confirmation => {
            service.confirm_address(&incoming.context.token).await?;
            Done::saying(answer::CONFIRMED.to_owned())
        }
        StandsFor::Game { visitor, subject } => {
            let game = &service.overview(visitor).await?;
            let sent = service.sent_mail(&incoming.context.token).await?;
            let handler = Handler {
                service,
                incoming,
                visitor,
                subject,
                game,
                answered: answered(game, subject, &incoming.context, sent.as_ref()),
            };
            match handler.serve(mail).await {
                Ok(done) => done,
                Err(fault @ (Error::Store(_) | Error::Damaged { .. })) => return Err(fault),
                Err(refusal) => Done::saying(answer::refused(&refusal, mail, &handler.answered)),
            }
        }
    };
    let text = match incoming.room(done.gave_orders) {
        0 => return Ok(Outcome::Excessive),
        1 => format!("{}\n\n{}", done.text, answer::LAST_OF_THE_HOUR),
        _ => done.text,
    };
    let text = MailToken::strip_from(&text);
    let first = (service.close_mail(incoming, done.gave_orders, mail.id(), &text)).await?;
    Ok(if first {
        Outcome::Answered
    } else {
        Outcome::Repeated
    })
}

fn answered<'a>(
    game: &'a Overview,
    subject: &Subject,
    context: &'a ReplyContext,
    sent: Option<&'a SentMail>,
) -> Answered<'a> {
    let chair = game.seat.and_then(|seat| game.chairs.get(seat.index()));
    Answered {
        rules: game.rules(),
        game: game.name(),
        title: &game.title,
        seat: chair.map_or("", |chair| &chair.info.name),
        player: match chair.and_then(|chair| chair.occupant.as_ref()) {
            Some(Occupant::Player { name }) => name,
            _ => "",
        },
        token: Some(&context.token),
        sent,
        parties: match subject {
            Subject::Letter {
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

impl Done {
    fn saying(text: String) -> Self {
        Self {
            text,
            gave_orders: false,
        }
    }
}

impl Handler<'_> {
    async fn serve(&self, mail: &Mail<'_>) -> Result<Done> {
        let Understood {
            request,
            passed_over,
            quotation,
        } = understand(mail, &self.answered)?;
        let gave_orders = matches!(request, Request::Orders(_));
        if self.incoming.room(gave_orders) == 0 {
            return Err(Error::refused("You have sent too much mail in this hour"));
        }
        let unsent_to = match request {
            Request::Message { .. } => Vec::new(),
            _ => self.answered.names_of(self.answered.parties),
        };
        let mut files = Files::of(mail);
        let text = self.carry_out(request, &mut files).await?
            + &answer::not_a_letter(&unsent_to)
            + &answer::left_out(quotation.as_deref())
            + &answer::not_taken(&files.not_taken())
            + &answer::passed_over(&passed_over);
        Ok(Done { text, gave_orders })
    }

    /// Says what was done.
    async fn carry_out(&self, request: Request, files: &mut Files<'_>) -> Result<String> {
        let (service, once) = (self.service, self.incoming.once());
        let seated = || self.visitor.clone().seated();
        Ok(match request {
            Request::Orders(lines) if lines.is_empty() => return Err(no_order().into()),
            Request::Orders(lines) => {
                // A promise in a player's own words is shown to others.
                let lines: Vec<_> = lines.iter().map(|it| MailToken::strip_from(it)).collect();
                (service.give_mailed_orders(&seated()?, self.subject, &lines, once)).await?;
                answer::orders(&lines)
            }
            Request::Message { to, body } => {
                let file = files
                    .take(service, &self.answered, !body.is_empty())
                    .await?;
                let sent = service
                    .send(
                        self.visitor,
                        &Letter {
                            to,
                            body,
                            file,
                            once,
                        },
                    )
                    .await?;
                match sent.audience {
                    Audience::Public => answer::posted(&sent),
                    Audience::Only(seats) => {
                        answer::letter(&self.answered.names_of(others(self.game, seats)), &sent)
                    }
                }
            }
            Request::Help => answer::help(self.game.rules()),
            Request::Status => answer::status(self.game),
            Request::TakeBack => {
                service.take_back(&seated()?, &once).await?;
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
