//! Whether anything slows as the server fills, as a game's letters pile up, or as a game goes on.
//!
//! Each part compares two servers. They are measured by turns, and each figure is a median.

use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use chancery::service::{Clock, Service};
use serde_json::json;

use crate::findings::{heading, row};
use crate::load::{CLIENTS, median, numbers_for, share};
use crate::server::Server;
use crate::table::{self, Table};

const ROUNDS: usize = 5;
const EACH: Duration = Duration::from_millis(500);
const SCANS: u32 = 2_000;
const LAST_TURN: u32 = 15;

const MEASURES: [&str; 4] = ["An order", "A page", "My games", "The deadline scan"];

/// A server, with some games on it to play and some to look at.
struct Subject {
    server: Server,
    /// One batch for each round, played until this report begins.
    played: (Vec<Table>, u32),
    viewed: Vec<Table>,
}

pub async fn games() -> Result<()> {
    let mut subjects = Vec::new();
    let empty = Server::start()?.memory("VmRSS")?;
    for live in [1_000, 10_000] {
        let server = Server::start()?;
        let played = table::scripted(&server, "westphalia", ROUNDS * CLIENTS).await?;
        let viewed = table::open(&server, "westphalia", live).await?;
        subjects.push(Subject {
            server,
            played: (played, u32::MAX),
            viewed,
        });
    }
    compare("Live games", ["1,000", "10,000"], &subjects).await?;
    let full = &mut subjects[1].server;
    let most = full.memory("VmHWM")?;
    full.restart()?;
    heading("Memory", &["", "resident MB"]);
    row("Idle, with no games", &[empty]);
    row("Idle, with 10,000 games", &[full.memory("VmRSS")?]);
    row("The most under load, with 10,000 games", &[most]);
    Ok(())
}

pub async fn messages() -> Result<()> {
    let mut subjects = Vec::new();
    for count in [1_000, 10_000] {
        let server = Server::start()?;
        let mut played = table::scripted(&server, "westphalia", ROUNDS + 1).await?;
        for table in &played {
            correspond(&server, table, count).await?;
        }
        subjects.push(Subject {
            server,
            viewed: played.split_off(ROUNDS),
            played: (played, u32::MAX),
        });
    }
    compare("Messages in a game", ["1,000", "10,000"], &subjects).await
}

pub async fn turns() -> Result<()> {
    let mut subjects = Vec::new();
    for turn in [1, LAST_TURN] {
        let server = Server::start()?;
        let mut played = table::scripted(&server, "hre", 4 * (ROUNDS + 1)).await?;
        played.retain(|table| table.last_report() >= LAST_TURN);
        ensure!(played.len() >= 2 * ROUNDS, "too few games last");
        table::play(&server, &played, turn).await?;
        subjects.push(Subject {
            server,
            viewed: played.split_off(played.len() - 4),
            played: (played, turn + 1),
        });
    }
    compare("Holy Roman Empire", ["turn 1", "turn 15"], &subjects).await
}

/// A third are posts. The rest are letters, between every pair of seats.
async fn correspond(server: &Server, table: &Table, count: usize) -> Result<()> {
    let (seats, body) = (&table.seats, "Let us speak of the Rhine. ".repeat(12));
    let sending = share(server, 0..count, async |client, n, _| {
        let (from, step) = (n / 3 % seats.len(), 1 + n / 18 % (seats.len() - 1));
        let to = (n % 3 > 0).then_some(&seats[(from + step) % seats.len()].0);
        let (path, message) = (
            table.api("/messages"),
            json!({"to": to.as_slice(), "body": body}),
        );
        let sent = client.post(&path, Some(&seats[from].1), &message).await;
        sent.map(drop)
    });
    sending.await.map(drop)
}

async fn compare(title: &str, [small, large]: [&str; 2], subjects: &[Subject]) -> Result<()> {
    for subject in subjects {
        subject.look_at_all().await?;
    }
    let mut rounds = Vec::new();
    for round in 0..ROUNDS {
        rounds.push([
            subjects[0].measure(round).await?,
            subjects[1].measure(round).await?,
        ]);
    }
    heading(title, &["µs each", small, large, "times slower"]);
    for (index, name) in MEASURES.iter().enumerate() {
        let of = |side: usize| median(rounds.iter().map(|it| it[side][index] * 1e6).collect());
        row(name, &[of(0), of(1), of(1) / of(0)]);
    }
    Ok(())
}

impl Subject {
    /// A player's first look is a write, which would otherwise be timed on one side only.
    async fn look_at_all(&self) -> Result<()> {
        let looks = share(&self.server, &self.viewed, async |client, table, _| {
            client
                .browse(&table.page(), Some(table.key()))
                .await
                .map(drop)
        });
        looks.await.map(drop)
    }

    /// The seconds that each of the `MEASURES` takes, under load.
    async fn measure(&self, round: usize) -> Result<[f64; 4]> {
        let (tables, report) = &self.played;
        let size = tables.len() / ROUNDS;
        let orders = table::play(&self.server, &tables[round * size..][..size], *report).await?;
        Ok([
            1.0 / orders.per_second(),
            self.browse(Table::page).await?,
            self.browse(|_| "/me".to_owned()).await?,
            self.scan().await?,
        ])
    }

    /// Strides through the games, so that the whole database is read and not one corner of it.
    async fn browse(&self, path: impl Fn(&Table) -> String) -> Result<f64> {
        let visit = |n: usize| &self.viewed[n * 7_919 % self.viewed.len()];
        let looks = share(
            &self.server,
            numbers_for(EACH),
            async |client, n, timings| {
                let (path, key) = (path(visit(n)), Some(visit(n).key()));
                timings.time(client.browse(&path, key)).await.map(drop)
            },
        );
        Ok(1.0 / looks.await?.per_second())
    }

    /// The server's own scan, run from here on its database, since no request starts one.
    async fn scan(&self) -> Result<f64> {
        let service = Service::open(self.server.folder(), Clock::default()).await?;
        let start = Instant::now();
        for _ in 0..SCANS {
            ensure!(service.tick().await?.is_some(), "no deadline is running");
        }
        let each = start.elapsed() / SCANS;
        service.leave().await;
        Ok(each.as_secs_f64())
    }
}
