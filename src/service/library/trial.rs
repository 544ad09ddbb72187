//! Has bots play a host's scenario, to show who wins it.

use std::sync::Arc;
use std::time::{Duration, Instant};

use crate::engine::bot::Style;
use crate::engine::simulate::StandingOrders;
use crate::engine::{Seats, Secret};
use crate::service::accounts::caller::Caller;
use crate::service::accounts::rates::LimitedAction;
use crate::service::context::Service;
use crate::service::error::{Error, Result};
use crate::store::ItemId;

const MOST_GAMES: usize = 100;

/// No game is begun after this, so that the answer comes within a request's time.
const PATIENCE: Duration = Duration::from_secs(10);

pub struct Trial {
    /// Those of each game.
    pub winners: Vec<Seats>,
}

impl Service {
    /// The seeds are always the same, so a difference between two trials comes from the figures.
    pub(crate) async fn try_item(&self, caller: &Caller, id: &ItemId) -> Result<Trial> {
        let item = self.item(caller, id).await?;
        let rules = item
            .rules
            .as_ref()
            .map_err(|_| Error::refused("Bots can try it once it is ready to play"))?;
        if rules.edition().is_some() {
            return Err(Error::refused(
                "Bots only pass at a table, so they cannot try a pack",
            ));
        }
        self.admit(LimitedAction::Trial, caller.network())?;
        let (began, mut winners) = (Instant::now(), Vec::new());
        while winners.len() < MOST_GAMES && began.elapsed() < PATIENCE {
            let (rules, seed) = (
                Arc::clone(rules),
                Secret(format!("trial {}", winners.len())).seed([]),
            );
            // One game at a time, so that others' long work gets in between.
            let tally = self
                .live
                .run_long(move || rules.simulate(seed, &[Style::Sensible], StandingOrders::Unused))
                .await?;
            winners.push(
                tally
                    .map_err(|failure| {
                        Error::refused(format!("The bots could not finish a game: {failure}"))
                    })?
                    .winners,
            );
        }
        Ok(Trial { winners })
    }
}
