//! The body of a mail about a game: a summary, what its reader must do (`actions`), then the `news`.
//! Pure: calls only `render`.

mod actions;
mod news;

use super::blocks::{Block, MailBody};
use super::subject;
use crate::engine::{Prose, Seat, Span};
use crate::paths::PublicUrl;
use crate::prose;
use crate::service::mail::{GameMail, ReplyKind};
use crate::service::{Message, Time};

pub fn body(game_mail: &GameMail, site: &PublicUrl, now: Time) -> MailBody {
    let (game, writer) = (
        &game_mail.game,
        Composer {
            game_mail,
            site,
            now,
        },
    );
    let seat = game.seat.map(|seat| format!(" · {}", writer.label(seat)));
    let mut actions = [writer.offers(), writer.questions()];
    if writer.leads_with_question() {
        actions.reverse();
    }
    let blocks = [
        writer.announcements(),
        writer.catch_up(),
        writer.letters(),
        writer.how_to_answer_letters().into_iter().collect(),
        actions.into_iter().flatten().collect(),
        writer.state_of_play(),
        writer.reports(),
        (game_mail.recap.iter().flat_map(|it| writer.recap(it))).collect(),
        writer.tools(),
    ];
    MailBody {
        subject: subject::subject(game_mail),
        kicker: format!("{}{}", game.title, seat.unwrap_or_default()),
        headline: writer.headline(),
        blocks: blocks.into_iter().flatten().collect(),
        footer: [writer.how_to_reply(), subject::credit(game)]
            .into_iter()
            .flatten()
            .collect(),
        seats: game.seats().to_vec(),
    }
}

struct Composer<'a> {
    game_mail: &'a GameMail,
    site: &'a PublicUrl,
    now: Time,
}

impl Composer<'_> {
    fn headline(&self) -> String {
        let it = self.game_mail;
        if it.answer.is_some() {
            "In answer to your mail".into()
        } else if it.verdict.is_some() {
            "The game is over".into()
        } else if it.is_reminder {
            "A reminder: it is your turn".into()
        } else if self.is_letter() || (it.offers.is_empty() && !self.asks()) {
            match (it.letters.first(), it.reports.last()) {
                (Some(_), _) if !self.is_letter() => "Your daily digest".into(),
                (Some(letter), _) => format!("A letter from {}", self.writer_of(letter)),
                (_, Some(report)) => format!("Report {}: {}", report.number, report.title),
                _ => "An announcement".into(),
            }
        } else if let Some(offer) = it.offers.first().filter(|_| !self.leads_with_question()) {
            format!("An offer from {}", self.label(offer.proposer))
        } else {
            "It is your turn".into()
        }
    }

    /// A single offer heads its own mail, but several would bury the question.
    fn leads_with_question(&self) -> bool {
        self.asks() && self.game_mail.offers.len() > 1
    }

    fn is_letter(&self) -> bool {
        matches!(self.game_mail.subject, Some(ReplyKind::Letter { .. }))
    }

    fn asks(&self) -> bool {
        !self.is_letter() && !self.game_mail.owed().is_empty()
    }

    /// A digest has letters among its other news, and a reply to it is no letter.
    fn how_to_answer_letters(&self) -> Option<Block> {
        let letter = self
            .game_mail
            .letters
            .last()
            .filter(|_| !self.is_letter())?;
        let seats = self.game_mail.game.seats().iter();
        let parties = seats.filter(|info| letter.audience.includes(Some(info.seat)));
        let others = parties.filter(|info| Some(info.seat) != self.game_mail.game.seat);
        Some(Block::Quiet(format!(
            "A reply to this mail is not a letter, unless its first line says whom it is for, as in “letter to {}”.",
            Vec::from_iter(others.map(|info| info.name.as_str())).join(", ")
        )))
    }

    fn how_to_reply(&self) -> Option<Block> {
        let sentence = match self.game_mail.subject.as_ref()? {
            ReplyKind::Orders { .. } => "Reply with orders, or with “help” or “status”.",
            ReplyKind::Thread => {
                "To write in the public thread, reply with “post” on the first line."
            }
            ReplyKind::Letter { .. } => return None,
        };
        Some(Block::Quiet(sentence.to_owned()))
    }

    fn writer_of(&self, message: &Message) -> Prose {
        (message.seat).map_or(prose!["the moderator"], |seat| self.name(seat).into())
    }

    fn name(&self, seat: Seat) -> Span {
        Span::Seat(seat, self.label(seat).to_owned())
    }

    fn label(&self, seat: Seat) -> &str {
        let info = self.game_mail.game.seats().get(seat.index());
        info.map_or("", |info| &info.name)
    }
}
