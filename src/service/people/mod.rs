//! People beyond one game: their profiles and ratings, whom they block or report, and leagues.
//! Calls the store, and `play` to make a league's games.

pub(super) mod blocks;
pub(super) mod leagues;
mod pairing;
pub(super) mod profiles;
pub(super) mod ratings;
mod rounds;
pub(super) mod standings;
