//! Blocking another player, and complaining to the operator.

use crate::service::accounts::access::Visitor;
use crate::service::accounts::network::Network;
use crate::service::accounts::rates::LimitedAction;
use crate::service::error::{Error, Result};
use crate::service::game::loaded::LoadedGame;
use crate::service::handles::People;
use crate::service::keys::{ID_CHARS, random_code};
use crate::service::limits;
use crate::store::{Block, Complaint, PlayerId};

const MOST_BLOCKS: usize = 200;
/// That wait for the operator: in all, and about one game.
const MOST_COMPLAINTS: (u32, u32) = (500, 20);

/// Stands for a game's first moderator, where a seat's name is asked for.
pub const HOST: &str = "moderator";

/// Someone in a game, as another points at them.
pub struct Whom<'a> {
    /// A seat by name, or [`HOST`].
    pub place: &'a str,
    /// The name that was shown there, so that a stale page does not hit a newcomer.
    pub seen: Option<&'a str>,
}

impl People<'_> {
    pub async fn blocks(&self, player: PlayerId) -> Result<Vec<Block>> {
        Ok(self.store.read().blocks_by(player).await?)
    }

    pub async fn block(&self, visitor: &Visitor, whom: Whom<'_>) -> Result<()> {
        let player = visitor.player().ok_or(Error::SignedOut)?;
        let loaded = self
            .live
            .load(self.store, &mut self.store.read(), visitor.game())
            .await?;
        let (blocked, mut name) = person(&loaded, &whom)?;
        if blocked == player {
            return Err(Error::refused("That is you"));
        }
        if loaded.record.anonymous {
            name += &format!(", in “{}”", loaded.record.title);
        }
        let mut tx = self.store.write().await?;
        if tx.blocks_by(player).await?.len() >= MOST_BLOCKS {
            return Err(Error::refused(format!(
                "You can block at most {MOST_BLOCKS} players"
            )));
        }
        tx.add_block(
            player,
            blocked,
            &Block {
                id: random_code(ID_CHARS),
                name,
            },
        )
        .await?;
        Ok(tx.commit().await?)
    }

    pub async fn unblock(&self, player: PlayerId, id: &str) -> Result<()> {
        let mut tx = self.store.write().await?;
        tx.remove_block(player, id).await?;
        Ok(tx.commit().await?)
    }

    /// About a person or, with none, the game itself. Anyone who can see the game may complain.
    pub async fn complain(
        &self,
        visitor: &Visitor,
        network: Network,
        whom: Option<Whom<'_>>,
        words: &str,
    ) -> Result<()> {
        let (game, words) = (visitor.game(), limits::COMPLAINT.required_text(words)?);
        let loaded = self
            .live
            .load(self.store, &mut self.store.read(), game)
            .await?;
        let (accused, name) = whom.map(|whom| person(&loaded, &whom)).transpose()?.unzip();
        self.rates.admit(LimitedAction::Complain, network)?;
        // The same words again are the same complaint.
        let subject = serde_json::json!([game, accused, visitor.player(), words]).to_string();
        let complaint = Complaint {
            id: self
                .hmac_key
                .sign("complaint", &subject)
                .expose()
                .to_owned(),
            game: game.clone(),
            accused,
            name: name.unwrap_or_default(),
            reporter: visitor.player(),
            words,
            at: self.clock.now(),
        };
        let mut tx = self.store.write().await?;
        let (all, here) = tx.complaint_counts(game).await?;
        if all >= MOST_COMPLAINTS.0 || here >= MOST_COMPLAINTS.1 {
            return Err(Error::refused(
                "The operator has too many reports still to read. Send yours again later",
            ));
        }
        tx.add_complaint(&complaint).await?;
        Ok(tx.commit().await?)
    }
}

/// With the name that the game shows.
fn person(loaded: &LoadedGame, whom: &Whom) -> Result<(PlayerId, String)> {
    let found = if whom.place.trim().eq_ignore_ascii_case(HOST) {
        loaded
            .moderators
            .first()
            .map(|it| (it.player, it.name.clone()))
    } else {
        let seat = &loaded.seats[loaded.seat_named(whom.place)?.index()];
        seat.player.map(|player| (player, seat.name.clone()))
    };
    let (player, name) =
        found.ok_or_else(|| Error::refused("No person has that place in the game"))?;
    if whom.seen.is_some_and(|seen| seen != name) {
        return Err(Error::Stale(
            "That seat has changed hands, so nothing was done.".to_owned(),
        ));
    }
    Ok((
        player,
        if name.is_empty() {
            "A moderator".to_owned()
        } else {
            name
        },
    ))
}
