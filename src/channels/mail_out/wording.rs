//! The text of each kind of mail. Those about a game are in `game_mail`.

use super::blocks::{Block, MailBody};
use super::game_mail;
use super::subject::{credit, game_subject};
use crate::engine::Seat;
use crate::paths::{self, PublicUrl};
use crate::service::mail::{MailContent, MailToken, OutgoingMail, SIGN_IN_MINUTES};
use crate::service::{Overview, Time};

const CONFIRM: &str = "Confirm your address for Chancery";

pub fn body(mail: &OutgoingMail, site: &PublicUrl, now: Time) -> MailBody {
    let mut body = match &mail.content {
        MailContent::Confirmation { token, game } => confirmation(
            &mail.name,
            game.as_deref(),
            site.join(&paths::confirm(token)),
        ),
        MailContent::Acknowledgement { text } => plain(
            &format!("Re: {CONFIRM}"),
            "Thank you",
            vec![Block::Verbatim(text.clone())],
        ),
        MailContent::SignIn { links } => sign_in(links, site),
        MailContent::Invitation {
            game,
            seat,
            code,
            proof,
        } => invitation(
            game,
            *seat,
            site.join(&paths::mailed_invitation(code, proof)),
        ),
        MailContent::Game(news) => game_mail::body(news, site, now),
    };
    if let Some(token) = &mail.unsubscribe {
        body.footer.extend([
            Block::link("Mail settings", site.join(paths::MAIL_SETTINGS)),
            Block::link("Unsubscribe", site.join(&paths::unsubscribe(token))),
        ]);
    }
    if let Some(token) = &mail.reply_token {
        body.footer.extend([
            Block::Quiet("Do not forward this mail: whoever has it can answer as you.".into()),
            Block::Quiet(format!("Reply code: {}", token.expose())),
        ]);
    }
    body
}

pub fn test(site: &PublicUrl) -> MailBody {
    let blocks = vec![
        Block::paragraph(
            "This mail was sent by “chancery mail-test”. Players’ mail can travel the same way.",
        ),
        Block::link("Links in it will lead here", site.as_str().to_owned()),
    ];
    plain("A test from Chancery", "Mail works", blocks)
}

fn plain(subject: &str, headline: &str, blocks: Vec<Block>) -> MailBody {
    MailBody {
        subject: subject.to_owned(),
        kicker: "Chancery".to_owned(),
        headline: headline.to_owned(),
        blocks,
        ..MailBody::default()
    }
}

fn confirmation(name: &str, game: Option<&str>, link: String) -> MailBody {
    let who = match name {
        "" => "Someone".to_owned(),
        name => format!("A player named “{name}”"),
    };
    let game = game.map(|title| format!(", for the game “{title}”"));
    let blocks = vec![
        Block::paragraph(format!(
            "{who} gave this address to Chancery{}. If that was you, confirm it, so that you can be told when it is your turn.",
            game.unwrap_or_default()
        )),
        Block::button("Confirm this address", link),
        Block::paragraph("Replying to this mail confirms it too."),
        Block::Quiet("If it was not you, do nothing: no mail about games will come here.".into()),
    ];
    plain(CONFIRM, "Is this your address?", blocks)
}

fn sign_in(links: &[(String, MailToken)], site: &PublicUrl) -> MailBody {
    let mut blocks = vec![Block::paragraph(format!(
        "Open this on the device that you want to play on. It works once, within {SIGN_IN_MINUTES} minutes."
    ))];
    blocks.extend(links.iter().map(|(name, token)| {
        let label = match name.as_str() {
            "" => "Sign in".to_owned(),
            name => format!("Sign in as {name}"),
        };
        Block::button(label, site.join(&paths::mailed_sign_in(token)))
    }));
    blocks.push(Block::Quiet(
        "If you did not ask for it, do nothing. Do not forward it.".into(),
    ));
    plain("Sign in to Chancery", "Your link to sign in", blocks)
}

fn invitation(game: &Overview, seat: Option<Seat>, link: String) -> MailBody {
    let host = game.moderators.first().filter(|name| !name.is_empty());
    let (host, about) = (host.map_or("A moderator", String::as_str), game.about());
    let seat = seat.and_then(|seat| game.seats().get(seat.index()));
    let offer = match seat {
        Some(seat) => format!("You are offered the seat of {}. {}", seat.name, seat.aim),
        None => "Your seat will be drawn by lot.".to_owned(),
    };
    let summary = match game.edition() {
        Some(edition) => format!("{} {}", edition.summary, about.summary),
        None => about.summary.to_owned(),
    };
    let blocks = vec![
        Block::Lead(format!("{host} invites you to play {}.", game.name())),
        Block::paragraph(summary.trim()),
        Block::paragraph(offer),
        Block::button("See the invitation", link),
        Block::Quiet(
            "Looking commits you to nothing. If you do not want to play, do nothing.".into(),
        ),
    ];
    MailBody {
        kicker: game.title.clone(),
        footer: credit(game).into_iter().collect(),
        ..plain(&game_subject(game), "An invitation", blocks)
    }
}
