//! Every order of a game, worked out beforehand so that no bot thinks while the server is timed.
//!
//! The benchmark owns the database, so it can read the game's secret and foresee its dice.

use anyhow::{Context, Result, ensure};
use chancery::engine::bot::Style;
use chancery::engine::{Author, Entry, FileText, Options, Seat, Secret};
use chancery::games;
use sqlx::SqliteConnection;

const MOST_ORDERS: usize = 20_000;

pub struct Order {
    pub seat: Seat,
    pub text: String,
    /// The report that it falls in. Holy Roman Empire has one a turn.
    pub report: u32,
}

/// What the sensible bots would say, to the end of the game.
pub async fn foresee(database: &mut SqliteConnection, id: &str) -> Result<Vec<Order>> {
    let (kind, version, secret, scenario): (String, u32, String, String) = sqlx::query_as(
        "SELECT kind, rules_version, secret, text
         FROM games JOIN scenarios ON hash = scenario WHERE id = ?",
    )
    .bind(id)
    .fetch_one(database)
    .await?;
    let scenario = FileText::decode(scenario.as_bytes())?;
    let rules = games::find(&kind)?.load(&scenario, &Options::default())?;
    let seats = rules.seats();
    let seed = Secret(secret).seed(seats.iter().map(|_| ""));
    let (mut game, mut chance) = (rules.start_under(version, seed).0, seed.stream("bots"));
    let (mut turns, mut script) = (seats.iter().map(|info| info.seat).cycle(), Vec::new());
    while game.progress().winners.is_none() {
        let next = turns.by_ref().take(seats.len()).find_map(|seat| {
            let view = game.view(Some(seat));
            let text = Style::Sensible.orders(view.as_ref(), seat, seats, &mut chance);
            Some((seat, text?))
        });
        ensure!(script.len() < MOST_ORDERS, "the bots go round in circles");
        // A game of an earlier release can stick at a fault that has since been corrected.
        if next.is_none() && version < rules.about().version() {
            break;
        }
        let (seat, text) = next.with_context(|| format!("no bot has anything to say in {id}"))?;
        let (report, by) = (game.report(), Author::Player);
        // The bots know only the latest rules, so an earlier release may refuse their orders.
        let text = match game.apply(&Entry::Orders {
            seat,
            by,
            text: text.clone(),
        }) {
            Err(_) if version < rules.about().version() => {
                let text = game.view(Some(seat)).bare_prompts().remove(0).default;
                game.apply(&Entry::Orders {
                    seat,
                    by,
                    text: text.clone(),
                })?;
                text
            }
            applied => applied.map(|_| text)?,
        };
        script.push(Order { seat, text, report });
    }
    Ok(script)
}
