//! Sentences that name a player, kept in a way that lets the name be erased.

use super::update::Update;
use crate::engine::Prose;
use crate::prose;
use crate::store::{PlayerId, RowChange};

pub const FORMER_PLAYER: &str = "A former player";

/// A sentence around a player's name. Every such sentence is made here, so that it can be erased.
pub fn naming(
    update: &mut Update,
    player: PlayerId,
    (before, name, after): (impl Into<Prose>, &str, impl Into<Prose>),
) -> Prose {
    let (before, after) = (before.into(), after.into());
    let named = prose![before.clone(), name, after.clone()];
    let unnamed = prose![before, FORMER_PLAYER.to_lowercase(), after].capitalised();
    update.write(RowChange::Mention(player, named.clone(), unnamed));
    named
}
