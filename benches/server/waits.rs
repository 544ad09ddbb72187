//! The longest that one game's order waits while the server does something long for another.

use std::cell::Cell;
use std::time::Instant;

use anyhow::{Context, Result};
use chancery::engine::Options;
use chancery::games;
use futures_util::future::{try_join, try_join_all};
use serde_json::{Value, json};

use crate::findings::{heading, row};
use crate::load::{Timings, median};
use crate::server::{Release, Server};
use crate::table::{self, Table};

/// Enough orders to outlast all the work.
const BYSTANDERS: usize = 60;
const ROUNDS: usize = 3;
const FILES: usize = 40;
const FILE_BYTES: usize = 5_000_000;

const WORK: [&str; 5] = [
    "Ten games of bots",
    "A long take-back",
    "A backup",
    "Erasing a player with 200 MB of files",
    "Deleting a game with 200 MB of files",
];

pub async fn run() -> Result<()> {
    let mut rounds = Vec::new();
    for _ in 0..ROUNDS {
        rounds.push([
            measure(Release::This).await?,
            measure(Release::First).await?,
        ]);
    }
    heading(
        "Another game's worst wait, in ms",
        &[
            "",
            "the work",
            "the wait",
            "0.1.0: the work",
            "0.1.0: the wait",
        ],
    );
    for (work, name) in WORK.iter().enumerate() {
        let figures = [(0, 0), (0, 1), (1, 0), (1, 1)].map(|(release, figure)| {
            median(Vec::from_iter(
                rounds.iter().map(|round| round[release][work][figure]),
            ))
        });
        row(name, &figures);
    }
    Ok(())
}

async fn measure(release: Release) -> Result<[[f64; 2]; 5]> {
    let server = &Server::of(release)?;
    let others = &table::scripted(server, "westphalia", BYSTANDERS).await?;

    let rules = games::find("hre")?.standard(&Options::default())?;
    let seats = Vec::from_iter(rules.seats().iter().map(|seat| &seat.id));
    let bots_alone = json!({"game": "hre", "title": "Bots", "bots": seats});
    let host = async |_| {
        server
            .client()
            .await?
            .post("/api/games", None, &bots_alone)
            .await
    };
    let bots = beside(server, others, try_join_all((0..10).map(host))).await?;

    let long = table::scripted(server, "hre", 1).await?;
    table::play(server, &long, long[0].last_report()).await?;
    let (path, mut client) = (long[0].api("/acts"), server.client().await?);
    let act = json!({"act": "take_back", "report": 2, "reason": "To measure it"});
    let take_back = beside(
        server,
        others,
        client.post(&path, Some(&long[0].moderator), &act),
    )
    .await?;

    let left = table::open(server, "westphalia", 1).await?.remove(0);
    fill_with_files(server, &left.id, &left.moderator).await?;
    let copy = server.folder().join("copy.db").display().to_string();
    let backup = beside(server, others, server.operate(&["backup", &copy])).await?;
    let forget = ["forget", "--moderator", "--game", &left.id];
    let erasure = beside(server, others, server.operate(&forget)).await?;

    let new = json!({"game": "westphalia", "title": "Files"});
    let new: Value = serde_json::from_slice(
        &server
            .client()
            .await?
            .post("/api/games", None, &new)
            .await?,
    )?;
    let (id, key) = (
        table::text(&new["id"])?,
        table::text(&new["moderator_token"])?,
    );
    fill_with_files(server, &id, &key).await?;
    let (path, mut client) = (format!("/api/games/{id}"), server.client().await?);
    let deletion = beside(server, others, client.delete(&path, &key)).await?;
    Ok([bots, take_back, backup, erasure, deletion])
}

/// How long the work took, and the slowest of the orders that were given one by one meanwhile.
async fn beside<T>(
    server: &Server,
    others: &[Table],
    work: impl Future<Output = Result<T>>,
) -> Result<[f64; 2]> {
    let (mut client, timings, done) =
        (server.client().await?, Timings::default(), Cell::new(false));
    let orders = async {
        while !done.get() {
            let table = others.iter().find(|table| table.next().is_some());
            timings
                .time(
                    table
                        .context("the other games are over")?
                        .give_next(&mut client),
                )
                .await?;
        }
        Ok(())
    };
    let timed = async {
        let start = Instant::now();
        work.await?;
        done.set(true);
        anyhow::Ok(start.elapsed().as_secs_f64() * 1e3)
    };
    let ((), took) = try_join(orders, timed).await?;
    Ok([took, timings.percentile_ms(100)])
}

/// A GIF is kept as it came.
async fn fill_with_files(server: &Server, game: &str, key: &str) -> Result<()> {
    let mut gif = b"GIF89a\x01\0\x01\0".to_vec();
    gif.resize(FILE_BYTES, 1);
    let (path, mut client) = (
        format!("/api/games/{game}/messages"),
        server.client().await?,
    );
    for _ in 0..FILES {
        client.upload(&path, key, &gif).await?;
    }
    Ok(())
}
