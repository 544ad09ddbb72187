//! A game on the server, with a person in every seat and a deadline running.

use std::cell::{Cell, RefCell};

use anyhow::{Context, Result};
use chancery::engine::Options;
use chancery::games;
use serde_json::{Value, json};

use crate::client::Client;
use crate::load::{Timings, share};
use crate::script::{self, Order};
use crate::server::Server;

const A_WEEK: u32 = 7 * 24 * 60 * 60;

pub struct Table {
    pub id: String,
    /// The key of its moderator.
    pub moderator: String,
    /// Each seat's id and its player's key.
    pub seats: Vec<(String, String)>,
    script: Vec<Order>,
    given: Cell<usize>,
}

/// Starts games that stand at their first question.
pub async fn open(server: &Server, game: &str, count: usize) -> Result<Vec<Table>> {
    open_with(server, game, None, count).await
}

/// The same, perhaps with a host's own scenario, which must have the usual seats.
pub async fn open_with(
    server: &Server,
    game: &str,
    scenario: Option<&str>,
    count: usize,
) -> Result<Vec<Table>> {
    let rules = games::find(game)?.standard(&Options::default())?;
    let tables = RefCell::new(Vec::new());
    share(server, 0..count, async |client, _, _| {
        let new = json!({"game": game, "title": "A benchmark", "deadline_seconds": A_WEEK, "scenario": scenario});
        let new: Value = serde_json::from_slice(&client.post("/api/games", None, &new).await?)?;
        let mut seats = Vec::new();
        for seat in rules.seats() {
            let path = format!("/api/invitations/{}", text(&new["invitations"][&seat.id])?);
            let joined = client.post(&path, None, &json!({"name": "Player"})).await?;
            let joined: Value = serde_json::from_slice(&joined)?;
            seats.push((seat.id.clone(), text(&joined["token"])?));
        }
        tables.borrow_mut().push(Table {
            id: text(&new["id"])?,
            moderator: text(&new["moderator_token"])?,
            seats,
            script: Vec::new(),
            given: Cell::new(0),
        });
        Ok(())
    })
    .await?;
    Ok(tables.into_inner())
}

/// Starts games that are ready to be played.
pub async fn scripted(server: &Server, game: &str, count: usize) -> Result<Vec<Table>> {
    let (mut tables, mut database) = (open(server, game, count).await?, server.database().await?);
    for table in &mut tables {
        table.script = script::foresee(&mut database, &table.id).await?;
    }
    Ok(tables)
}

/// Plays each game until `report` begins, or to its end, with one order in flight in each.
pub async fn play(server: &Server, tables: &[Table], report: u32) -> Result<Timings> {
    share(server, tables, async |client, table, timings| {
        while table.next().is_some_and(|order| order.report < report) {
            timings.time(table.give_next(client)).await?;
        }
        Ok(())
    })
    .await
}

impl Table {
    pub fn next(&self) -> Option<&Order> {
        self.script.get(self.given.get())
    }

    /// How many orders have been given.
    pub fn given(&self) -> usize {
        self.given.get()
    }

    /// How many orders the whole game has.
    pub fn length(&self) -> usize {
        self.script.len()
    }

    pub fn last_report(&self) -> u32 {
        self.script.last().map_or(0, |order| order.report)
    }

    /// The key of the player whose order comes next.
    pub fn key(&self) -> &str {
        &self.seats[self.next().map_or(0, |order| order.seat.index())].1
    }

    pub fn page(&self) -> String {
        format!("/games/{}", self.id)
    }

    pub fn api(&self, rest: &str) -> String {
        format!("/api/games/{}{rest}", self.id)
    }

    pub async fn give_next(&self, client: &mut Client) -> Result<()> {
        let body = json!({"orders": self.next().context("the game is over")?.text});
        let path = self.api("/orders");
        client.post(&path, Some(self.key()), &body).await?;
        self.given.update(|given| given + 1);
        Ok(())
    }
}

pub fn text(value: &Value) -> Result<String> {
    Ok(value.as_str().context("text was expected")?.to_owned())
}
