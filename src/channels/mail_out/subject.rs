//! The subject line of a mail about a game, and the credit in its footer.

use super::blocks::Block;
use crate::engine::{SeatInfo, list};
use crate::service::Overview;
use crate::service::mail::{GameMail, ReplyKind};

/// Some mail programs thread by it, so it is the same for every mail of a thread.
pub fn subject(game_mail: &GameMail) -> String {
    let game = game_subject(&game_mail.game);
    match &correspondents(game_mail)[..] {
        [] => game,
        others => {
            let names = others.iter().map(|info| info.in_sentence.as_str());
            format!("Letters with {}: {game}", list(names, "and"))
        }
    }
}

/// Whom a reply goes to as a letter. Nobody, if it does not.
pub fn correspondents(game_mail: &GameMail) -> Vec<&SeatInfo> {
    let Some(ReplyKind::Letter { audience }) = game_mail.subject else {
        return Vec::new();
    };
    let is_other = |seat| audience.includes(Some(seat)) && Some(seat) != game_mail.game.seat;
    let seats = game_mail.game.seats().iter();
    seats.filter(|info| is_other(info.seat)).collect()
}

pub fn game_subject(game: &Overview) -> String {
    let name = Vec::from_iter(game.name().split_whitespace()).join(" ");
    format!("[{name}] {}", game.title)
}

/// An edition is somebody else's game, so a mail about it says whose.
pub fn credit(game: &Overview) -> Option<Block> {
    let edition = game.edition().filter(|it| !it.credit.is_empty())?;
    Some(Block::Quiet(edition.credit.clone()))
}
