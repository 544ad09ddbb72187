//! A game's page: how many a second are drawn after a change, and how much a first visit fetches.

use std::collections::BTreeSet;
use std::io::Read;

use anyhow::Result;
use flate2::read::GzDecoder;

use crate::client::Client;
use crate::findings::{heading, row};
use crate::load::{CLIENTS, Timings, share};
use crate::server::{Release, Server};
use crate::table::{self, Table};

const GAMES: [(&str, &str); 2] = [("westphalia", "Westphalia"), ("hre", "Holy Roman Empire")];
/// Pages are fetched at so many moments of each game, spread evenly over it.
const MOMENTS: usize = 40;
/// In mid-play, in both games.
const REPORT: u32 = 4;

/// A server with its games, and the pages that it has been asked for.
struct Contestant {
    server: Server,
    tables: Vec<Table>,
    awaited: Timings,
    others: Timings,
}

pub async fn run() -> Result<()> {
    heading(
        "Pages a second",
        &["", "Chancery", "0.1.0", "times as many"],
    );
    for (game, name) in GAMES {
        let mut this = Contestant::new(Release::This, game).await?;
        let mut first = Contestant::new(Release::First, game).await?;
        for moment in 0..MOMENTS {
            this.browse_at(moment).await?;
            first.browse_at(moment).await?;
        }
        for (who, this, first) in [
            ("the player who is next", this.awaited, first.awaited),
            ("the other five", this.others, first.others),
        ] {
            let (this, first) = (this.per_second(), first.per_second());
            row(&format!("{name}, {who}"), &[this, first, this / first]);
        }
    }
    heading("A first visit", &["", "the page, KB", "with all files, KB"]);
    let server = Server::start()?;
    for (game, name) in GAMES {
        let tables = table::scripted(&server, game, 1).await?;
        table::play(&server, &tables, REPORT).await?;
        let sizes = first_visit(&mut server.client().await?, &tables[0]).await?;
        row(name, &sizes.map(|bytes| bytes as f64 / 1e3));
    }
    Ok(())
}

impl Contestant {
    async fn new(release: Release, game: &str) -> Result<Self> {
        let server = Server::of(release)?;
        Ok(Self {
            tables: table::scripted(&server, game, CLIENTS).await?,
            server,
            awaited: Timings::default(),
            others: Timings::default(),
        })
    }

    /// Plays on to a moment, and has each player fetch the page once.
    async fn browse_at(&mut self, moment: usize) -> Result<()> {
        share(&self.server, &self.tables, async |client, table, _| {
            while table.given() * MOMENTS < table.length() * moment {
                table.give_next(client).await?;
            }
            Ok(())
        })
        .await?;
        let players = self.tables.iter().flat_map(|table| {
            let keys = table.seats.iter().map(|(_, key)| key.as_str());
            keys.map(move |key| (table, key))
        });
        let (awaited, others) = players.partition(|(table, key)| table.key() == *key);
        self.awaited.add(browse(&self.server, awaited).await?);
        self.others.add(browse(&self.server, others).await?);
        Ok(())
    }
}

async fn browse(server: &Server, players: Vec<(&Table, &str)>) -> Result<Timings> {
    share(server, players, async |client, (table, key), timings| {
        let page = table.page();
        timings
            .time(client.browse(&page, Some(key)))
            .await
            .map(drop)
    })
    .await
}

/// The bytes of the page, and of it with every style, script, font and picture that it leads to.
async fn first_visit(client: &mut Client, table: &Table) -> Result<[usize; 2]> {
    let page = client.browse(&table.page(), Some(table.key())).await?;
    let (mut total, mut wanted, mut fetched) = (page.len(), files_in(&page), BTreeSet::new());
    while let Some(path) = wanted.pop() {
        if fetched.insert(path.clone()) {
            let file = client.browse(&path, None).await?;
            total += file.len();
            wanted.extend(files_in(&file));
        }
    }
    Ok([page.len(), total])
}

fn files_in(body: &[u8]) -> Vec<String> {
    let mut text = String::new();
    if GzDecoder::new(body).read_to_string(&mut text).is_err() {
        text = String::from_utf8_lossy(body).into_owned();
    }
    let file = |quoted: &str| match quoted.split_once('/')? {
        ("", rest) if rest.starts_with("static/") || rest.starts_with("maps/") => {
            Some(quoted.to_owned())
        }
        ("..", rest) => Some(format!("/static/{rest}")),
        (".", script) => Some(format!("/static/js/{script}")),
        _ => None,
    };
    text.split(['"', '(', ')', '#']).filter_map(file).collect()
}
