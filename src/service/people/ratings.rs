//! Ratings, by the method of Weng and Lin, in which any number of players can share first place.

use serde::Serialize;
use skillratings::MultiTeamOutcome;
use skillratings::weng_lin::{WengLinConfig, WengLinRating, weng_lin_multi_team};
use utoipa::ToSchema;

use crate::service::game::notice::Notice;
use crate::store;
use crate::store::{Changes, RatingRecord, Tx};

/// What a newcomer's rating is shown as, and how many points are shown for each of the method's.
const SHOWN: (f64, f64) = (1500.0, 20.0);
const PROVISIONAL_GAMES: u32 = 3;

/// In one kind of game.
#[derive(Clone, Serialize, ToSchema)]
pub struct Rating {
    pub game: String,
    pub rating: i32,
    pub games: u32,
    /// Whether it rests on too few games to mean much.
    pub provisional: bool,
}

impl From<&RatingRecord> for Rating {
    fn from(record: &RatingRecord) -> Self {
        Self {
            game: record.kind.clone(),
            rating: (SHOWN.0 + SHOWN.1 * (record.mean - WengLinRating::new().rating)).round()
                as i32,
            games: record.games,
            provisional: record.games < PROVISIONAL_GAMES,
        }
    }
}

pub async fn update_ratings(tx: &mut Tx, batch: &[Changes<Notice>]) -> store::Result<()> {
    for Changes { game, results, .. } in batch
        .iter()
        .filter(|it| it.results.iter().any(|it| it.rated))
    {
        let known = tx
            .ratings(&Vec::from_iter(results.iter().map(|it| it.player)))
            .await?;
        let before = results.iter().map(|result| {
            let WengLinRating {
                rating: mean,
                uncertainty,
            } = WengLinRating::new();
            let fresh = RatingRecord {
                player: result.player,
                kind: game.kind.clone(),
                mean,
                uncertainty,
                games: 0,
            };
            let own = known
                .iter()
                .find(|it| it.player == result.player && it.kind == game.kind);
            (own.cloned().unwrap_or(fresh), result.won)
        });
        tx.put_ratings(&after_game(before.collect())).await?;
    }
    Ok(())
}

/// The winners tie for first place, and the rest for second.
fn after_game(players: Vec<(RatingRecord, bool)>) -> Vec<RatingRecord> {
    let alone = Vec::from_iter(players.iter().map(|(it, _)| {
        [WengLinRating {
            rating: it.mean,
            uncertainty: it.uncertainty,
        }]
    }));
    let ranks = players
        .iter()
        .map(|(_, won)| MultiTeamOutcome::new(if *won { 1 } else { 2 }));
    let teams = Vec::from_iter(alone.iter().map(|team| &team[..]).zip(ranks));
    let after = weng_lin_multi_team(&teams, &WengLinConfig::new())
        .into_iter()
        .flatten();
    let update = |((old, _), new): ((RatingRecord, bool), WengLinRating)| RatingRecord {
        mean: new.rating,
        uncertainty: new.uncertainty,
        games: old.games + 1,
        ..old
    };
    players.into_iter().zip(after).map(update).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::store::PlayerId;

    fn after_first_game(winners: usize) -> Vec<i32> {
        let WengLinRating {
            rating: mean,
            uncertainty,
        } = WengLinRating::new();
        let fresh = RatingRecord {
            player: PlayerId::PENDING,
            kind: String::new(),
            mean,
            uncertainty,
            games: 0,
        };
        let after = after_game(Vec::from_iter(
            (0..6).map(|index| (fresh.clone(), index < winners)),
        ));
        after.iter().map(|it| Rating::from(it).rating).collect()
    }

    #[test]
    fn a_victory_is_worth_less_the_more_share_it() {
        assert_eq!(after_first_game(1), [1764, 1447, 1447, 1447, 1447, 1447]);
        assert_eq!(after_first_game(3), [1658, 1658, 1658, 1342, 1342, 1342]);
        assert_eq!(after_first_game(0), [1500; 6]);
    }
}
