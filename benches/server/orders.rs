//! Durable orders a second, in whole games of Westphalia, beside the references.

use anyhow::{Result, ensure};

use crate::findings::{heading, row};
use crate::load::{CLIENTS, Timings, median, share};
use crate::references::{self, Pace};
use crate::server::{Release, Server};
use crate::table;

const GAMES: usize = 5 * CLIENTS;
/// Disks have moods, so the contestants take turns, and each figure is a median.
const ROUNDS: usize = 5;

const CONTESTANTS: [&str; 7] = [
    "Chancery",
    "Chancery 0.1.0",
    "Chancery, reading the view before each order",
    "boardgame.io in memory",
    "boardgame.io on files, not synced",
    "Bare SQLite, one write a commit",
    "Bare SQLite, 32 writes a commit",
];

pub async fn run() -> Result<()> {
    let mut rounds = Vec::new();
    for round in 0..ROUNDS {
        // These two leave the disk busy, so the one that needs no disk follows them.
        let (floor, files) = (references::sqlite()?, references::boardgame_io("flatfile")?);
        let memory = references::boardgame_io("memory")?;
        let (this, first);
        if round % 2 == 0 {
            first = whole_games(Release::First, false).await?;
            this = whole_games(Release::This, false).await?;
        } else {
            this = whole_games(Release::This, false).await?;
            first = whole_games(Release::First, false).await?;
        }
        let looking = whole_games(Release::This, true).await?;
        rounds.push([
            this,
            first,
            looking,
            memory,
            files,
            floor.single,
            floor.batch_32,
        ]);
    }
    heading(
        "Orders",
        &["", "a second", "median ms", "99th percentile ms"],
    );
    for (index, name) in CONTESTANTS.iter().enumerate() {
        let of = |figure: fn(&Pace) -> f64| {
            median(rounds.iter().map(|round| figure(&round[index])).collect())
        };
        let figures = [
            of(|it| it.per_second),
            of(|it| it.p50_ms),
            of(|it| it.p99_ms),
        ];
        row(name, &figures);
    }
    Ok(())
}

async fn whole_games(release: Release, looking_first: bool) -> Result<Pace> {
    let server = Server::of(release)?;
    let tables = table::scripted(&server, "westphalia", GAMES).await?;
    let timings = share(&server, &tables, async |client, table, timings| {
        while table.next().is_some() {
            if looking_first {
                client.get(&table.api(""), table.key()).await?;
            }
            timings.time(table.give_next(client)).await?;
        }
        Ok(())
    })
    .await?;
    confirm(&server, &timings).await?;
    Ok(Pace {
        per_second: timings.per_second(),
        p50_ms: timings.percentile_ms(50),
        p99_ms: timings.percentile_ms(99),
    })
}

/// Every order that was counted is in the journal of a game that reached its end.
async fn confirm(server: &Server, timings: &Timings) -> Result<()> {
    let stored: u32 = sqlx::query_scalar(
        "SELECT count(*) FROM journal JOIN games ON id = game WHERE status = 'finished' AND seq > 1",
        ).fetch_one(&mut server.database().await?).await?;
    let counted = timings.count();
    ensure!(
        stored as usize == counted,
        "{stored} of {counted} are stored"
    );
    Ok(())
}
