//! What is known of the mail of ours that a reply answers.

use super::Mail;
use super::small_talk::SenderNames;
use crate::engine::{Lexicon, Ruleset, Seats};
use crate::service::mail::{MailToken, SentMail};

/// What is known of the mail of ours that is answered.
#[derive(Clone, Copy)]
pub struct RepliedTo<'a> {
    pub rules: &'a dyn Ruleset,
    /// The names of the game, of this table, of the reader's seat and of the reader.
    pub game: &'a str,
    pub title: &'a str,
    pub seat: &'a str,
    pub player: &'a str,
    pub token: Option<&'a MailToken>,
    /// What it said, if that is on record.
    pub sent: Option<&'a SentMail>,
    /// Who else reads the letter that it carried. Nobody, if a reply is no letter.
    pub parties: Seats,
    /// Whether it had a letter or an offer in it, or followed a letter.
    pub is_private: bool,
}

impl<'a> RepliedTo<'a> {
    /// A mail of which nothing is known but its game's rules.
    pub fn unknown(rules: &'a dyn Ruleset) -> Self {
        Self {
            rules,
            game: rules.about().name,
            title: "",
            seat: "",
            player: "",
            token: None,
            sent: None,
            parties: Seats::default(),
            is_private: false,
        }
    }

    pub(super) fn names(&self, mail: &Mail) -> SenderNames {
        let writer = mail.writer();
        let users = writer
            .addresses
            .iter()
            .filter_map(|it| it.split('@').next());
        let names = writer.names.iter().map(String::as_str).chain(users);
        SenderNames::new(names.chain([self.player]), self.rules.seats())
    }

    /// `None` unless each of `names` is a seat's.
    pub(super) fn seats_named(&self, names: &[String]) -> Option<Seats> {
        let seats = Lexicon::of_seats(self.rules.seats());
        names.iter().map(|name| seats.read(name).ok()).collect()
    }

    pub(super) fn names_of(&self, seats: Seats) -> Vec<String> {
        let named = self
            .rules
            .seats()
            .iter()
            .filter(|it| seats.contains(it.seat));
        named.map(|info| info.name.clone()).collect()
    }
}
