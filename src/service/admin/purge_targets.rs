//! What a purge must still look for outside the tables, once an erasure's rows are gone.

use serde::{Deserialize, Serialize};

use crate::store::GameId;

/// How to know what was erased, where it is found outside the tables.
#[derive(Default, Serialize, Deserialize)]
pub struct PurgeTargets {
    pub deleted_games: Vec<GameId>,
    pub addresses: Vec<String>,
    /// The games that go on without a player, and the names that the player had.
    pub games_left: Vec<GameId>,
    pub names: Vec<String>,
}

impl PurgeTargets {
    pub fn of_game(game: &GameId) -> Self {
        Self {
            deleted_games: vec![game.clone()],
            ..Self::default()
        }
    }

    /// For a mail. The posts of a moderator with no name cannot be told apart, so all of that game's match.
    pub fn are_in(&self, to: &str, text: &str) -> bool {
        let is_about = |games: &[GameId]| games.iter().any(|game| text.contains(&game.0));
        (self.addresses.iter()).any(|address| address.eq_ignore_ascii_case(to))
            || is_about(&self.deleted_games)
            || (is_about(&self.games_left) && self.names.iter().any(|name| text.contains(name)))
    }
}
