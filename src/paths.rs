//! The URL paths that pages, mail and feeds link to, and the server's public URL.

use std::net::SocketAddr;
use std::str::FromStr;

use url::Url;

use crate::service::mail::MailToken;
use crate::service::{GameId, ItemId, Key, LeagueId};

pub(crate) fn game(id: &GameId) -> String {
    format!("/games/{id}")
}

/// The game that someone means by its id, or by the address of any of its pages.
pub(crate) fn game_named(typed: &str) -> Option<GameId> {
    let path = typed.split_once("/games/").map_or(typed, |(_, rest)| rest);
    let id = path
        .trim()
        .split(['/', '?', '#'])
        .next()
        .filter(|id| !id.is_empty());
    id.map(|id| GameId(id.to_lowercase()))
}

pub(crate) fn report(id: &GameId, number: u32) -> String {
    format!("/games/{id}/reports/{number}")
}

/// One step of a game's history. `None` is a report's last.
pub(crate) fn history(id: &GameId, report: u32, step: Option<usize>) -> String {
    let step = step.map_or("last".to_owned(), |step| step.to_string());
    format!("/games/{id}/history/{report}/{step}")
}

/// The map as a report shows it.
pub(crate) fn report_png(id: &GameId, number: u32) -> String {
    format!("/games/{id}/map.png?report={number}")
}

pub(crate) fn private_feed(code: &Key, extension: &str) -> String {
    format!("/feeds/{}/feed.{extension}", code.expose())
}

pub(crate) fn calendar(code: &Key) -> String {
    format!("/feeds/{}/deadlines.ics", code.expose())
}

/// Under which a game's players find its pictures.
pub(crate) fn pictures(id: &GameId) -> String {
    format!("/games/{id}/pictures")
}

pub(crate) const LIBRARY: &str = "/library";

pub(crate) fn item(id: &ItemId) -> String {
    format!("/library/{id}")
}

pub(crate) const LOBBY: &str = "/lobby";

pub(crate) fn profile(handle: &str) -> String {
    format!("/players/{handle}")
}

pub(crate) fn league(id: &LeagueId) -> String {
    format!("/leagues/{id}")
}

pub(crate) fn operator(key: &Key) -> String {
    format!("/operator/{}", key.expose())
}

pub(crate) fn invitation(code: &Key) -> String {
    format!("/invitations/{}", code.expose())
}

/// A personal link.
pub(crate) fn sign_in(key: &Key) -> String {
    format!("/sign-in/{}", key.expose())
}

pub(crate) fn letters(id: &GameId) -> String {
    format!("/games/{id}/letters")
}

/// The conversation with some seats, or the public thread, with any more fields for its query.
pub(crate) fn conversation<'a>(
    id: &GameId,
    to: impl Iterator<Item = &'a str>,
    more: &[(&str, &str)],
) -> String {
    let query = url::form_urlencoded::Serializer::new(String::new())
        .extend_pairs(to.map(|seat| ("to", seat)))
        .extend_pairs(more)
        .finish();
    let mark = if query.is_empty() { "" } else { "?" };
    format!("{}{mark}{query}", letters(id))
}

/// The file that a message carries.
pub(crate) fn attachment(id: &GameId, message: &str) -> String {
    format!("/games/{id}/letters/{message}/file")
}

pub(crate) const MAIL_SETTINGS: &str = "/me/mail";

/// An invitation that also shows that its bearer reads the address that it was mailed to.
pub(crate) fn mailed_invitation(code: &Key, proof: &MailToken) -> String {
    format!("{}?mail={}", invitation(code), proof.expose())
}

pub(crate) fn mailed_sign_in(token: &MailToken) -> String {
    format!("/mail/sign-in/{}", token.expose())
}

pub(crate) fn confirm(token: &MailToken) -> String {
    format!("/mail/confirm/{}", token.expose())
}

pub(crate) fn unsubscribe(token: &MailToken) -> String {
    format!("/mail/unsubscribe/{}", token.expose())
}

/// Where players reach the server: a scheme, a host and perhaps a port.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PublicUrl(String);

impl PublicUrl {
    /// The absolute address of a path.
    pub fn join(&self, path: &str) -> String {
        format!("{}{path}", self.0)
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }

    pub(crate) fn is_https(&self) -> bool {
        self.0.starts_with("https:")
    }
}

/// The best guess, when the operator has named none.
impl From<SocketAddr> for PublicUrl {
    fn from(listening: SocketAddr) -> Self {
        if listening.ip().is_unspecified() {
            return Self(format!("http://localhost:{}", listening.port()));
        }
        Self(format!("http://{listening}"))
    }
}

impl FromStr for PublicUrl {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let bare =
            |url: &Url| url.path() == "/" && url.query().is_none() && url.username().is_empty();
        let url = Url::parse(text.trim())
            .ok()
            .filter(|url| matches!(url.scheme(), "http" | "https"));
        (url.filter(bare)
            .map(|url| Self(url.origin().ascii_serialization())))
        .ok_or("it must be a scheme and a host with no path, such as https://games.example.org")
    }
}
