//! The text of our answer to a mail. The mail that carries it adds the player's open questions.

use super::classifier::quoted;
use super::own_text::OwnText;
use super::{MAX_MAIL_BYTES, Mail, RepliedTo};
use crate::engine::{Ruleset, list, standing};
use crate::render::plain;
use crate::service::limits::Size;
use crate::service::{Error, Message, Overview, Status};

/// How much of a mail is shown back to its sender.
const SHOWN_LINES: usize = 40;
const SHOWN_CHARS: usize = 2000;

pub const CONFIRMED: &str = "Your address is confirmed. Unless you have turned mail off, you will \
    be told when it is your turn, and can play by replying to those mails.";
pub const LAST_OF_THE_HOUR: &str = "We have had a great deal of mail from you in this hour. In case \
    a robot is writing, more like this will be ignored for up to an hour. The game's page still works.";

const COMMANDS: &str = "\
A mail can give one command in place of orders:

    status
        where the game stands, and what you are asked
    letter to NAME, NAME
        the rest of the mail is a private letter to those seats
    post
        the rest of the mail goes to the public thread
    take back
        undoes your last orders, if nothing has come of them
    away 5 days, or: not away
        deadlines wait for you, or no longer do
    vote pause, or: vote resume
        more than half of the players decide

A letter or a post can carry one picture or VASSAL log. \
A reply to a letter goes to that letter's parties, unless it reads as orders: then it goes to nobody. \
Do not forward our mails: whoever has one can play your seat.";

pub fn orders(lines: &[String]) -> String {
    format!("Your orders were taken:\n\n{}", shown(lines))
}

pub fn letter(readers: &[String], letter: &Message) -> String {
    let (readers, body) = (list(readers, "and"), contents(letter));
    format!("Your letter went to {readers}, and to nobody else:\n\n{body}")
}

pub fn posted(post: &Message) -> String {
    format!(
        "You posted this to the public thread:\n\n{}",
        contents(post)
    )
}

fn contents(message: &Message) -> String {
    let words = (!message.body.is_empty()).then(|| shown(message.body.lines()));
    let file = message.attachment.as_ref();
    let file = file.map(|file| format!("    Attached: {} ({})", file.name, file.description()));
    Vec::from_iter(words.into_iter().chain(file)).join("\n\n")
}

pub fn away(days: u16) -> String {
    let noun = if days == 1 { "day" } else { "days" };
    format!("You are away for {days} {noun}. If you are back sooner, reply “not away”.")
}

pub fn voted(game: &Overview) -> String {
    let state = if game.status == Status::Paused {
        "paused"
    } else {
        "running"
    };
    let (votes, needed) = (game.timer.votes.len(), game.majority);
    format!(
        "Your vote is counted. The game is {state}. Votes to change that: {votes} of the {needed} needed."
    )
}

pub fn help(rules: &dyn Ruleset) -> String {
    format!(
        "Reply to the latest mail with one order on each line. They are taken whole or not at all. \
         Quotes, greetings and signatures are passed over, but a remark that may change an order refuses the mail.\n\n\
         An order begins with one of these words: {}. A standing order begins with {}.\n\n{COMMANDS}",
        list(rules.verbs(), "or"),
        list(standing::VERBS, "or")
    )
}

pub fn status(game: &Overview) -> String {
    let Some(play) = &game.play else {
        return "The game starts when the last seat is taken.".to_owned();
    };
    let phase = play.view.phase();
    let mut parts = vec![format!("The game is at {phase}.")];
    let panels = play.view.panels().into_iter().filter(|panel| !panel.folded);
    parts.extend(panels.map(|panel| plain::panel(&panel).trim_end().to_owned()));
    let offers = play.view.deals().map(|deals| deals.offers());
    for offer in offers.unwrap_or_default() {
        let proposer = &game.seats()[offer.proposer.index()].name;
        let terms = offer
            .deal
            .terms
            .iter()
            .map(|term| plain::prose(&term.prose));
        parts.push(format!(
            "Offer {} from {proposer}:\n{}",
            offer.code,
            shown(terms)
        ));
    }
    let standing = play.standing_orders().into_iter();
    parts.extend(standing.map(|topic| format!("{}:\n{}", topic.title, shown(&topic.set))));
    parts.join("\n\n")
}

/// What was wrong, and what the sender wrote, so that they need not type it again.
pub fn refused(why: &Error, mail: &Mail, replied_to: &RepliedTo) -> String {
    let why = match why {
        // It counts the orders, and not the lines of the mail.
        Error::Refused(refusal) if refusal.line.is_some() => {
            refusal.to_string().replacen("Line", "Order", 1)
        }
        _ => why.to_string(),
    };
    let own_text = OwnText::read(mail, replied_to, &replied_to.names(mail));
    match shown(own_text.map(|it| it.all()).unwrap_or_default()).as_str() {
        "" => format!("Nothing was done. {why}"),
        own => format!("Nothing was done. {why}\n\nYou wrote:\n\n{own}"),
    }
}

pub fn too_large() -> String {
    format!(
        "Nothing was done. Your mail is over {}, and was not read. Send a smaller picture, or send it from the game’s page.",
        Size(MAX_MAIL_BYTES)
    )
}

pub fn not_a_letter(parties: &[String]) -> String {
    if parties.is_empty() {
        return String::new();
    }
    format!(
        "\n\nYour mail was read as a command, and did not go to {}.",
        list(parties, "or")
    )
}

pub fn left_out(quotation: Option<&str>) -> String {
    let sentence = |first| {
        format!(
            "\n\nThe quotation was left out, with anything that was typed into it. It began with {}.",
            quoted(first)
        )
    };
    quotation.map(sentence).unwrap_or_default()
}

pub fn not_taken(files: &[String]) -> String {
    if files.is_empty() {
        return String::new();
    }
    format!("\n\nThese files were not taken:\n\n{}", shown(files))
}

pub fn passed_over(lines: &[String]) -> String {
    if lines.is_empty() {
        return String::new();
    }
    format!(
        "\n\nThese lines were passed over, and nobody else sees them:\n\n{}",
        shown(lines)
    )
}

fn shown(lines: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    let indented = |line: &str| {
        let kept = line.chars().filter(|c| !c.is_control()).take(SHOWN_CHARS);
        format!("    {}", String::from_iter(kept))
    };
    let mut lines = lines.into_iter().map(|line| indented(line.as_ref()));
    let mut shown: Vec<_> = lines.by_ref().take(SHOWN_LINES).collect();
    shown.extend(lines.next().map(|_| indented("…")));
    shown.join("\n")
}
