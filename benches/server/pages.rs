//! A game's page: how many a second beside `/healthz`, and how much a first visit fetches.

use std::collections::BTreeSet;
use std::io::Read;
use std::time::Duration;

use anyhow::Result;
use flate2::read::GzDecoder;

use crate::client::Client;
use crate::findings::{heading, row};
use crate::load::{numbers_for, share};
use crate::server::Server;
use crate::table::{self, Table};

const EACH: Duration = Duration::from_secs(4);
/// In mid-play, in both games.
const REPORT: u32 = 4;

pub async fn run() -> Result<()> {
    let server = Server::start()?;
    let health = rate(&server, "/healthz", None).await?;
    let mut sizes = Vec::new();
    heading("Pages", &["", "a second", "share of `/healthz`"]);
    row("`/healthz`", &[health, 1.0]);
    for (game, name) in [("westphalia", "Westphalia"), ("hre", "Holy Roman Empire")] {
        let tables = table::scripted(&server, game, 1).await?;
        table::play(&server, &tables, REPORT).await?;
        let (table, key) = (&tables[0], Some(tables[0].key()));
        for (how, rate) in [
            ("its player", rate(&server, &table.page(), key).await?),
            ("a stranger", rate(&server, &table.page(), None).await?),
        ] {
            row(&format!("{name}, {how}"), &[rate, rate / health]);
        }
        sizes.push((name, first_visit(&mut server.client().await?, table).await?));
    }
    heading(
        "A first visit",
        &["", "page and map, KB", "with all files, KB"],
    );
    for (name, sizes) in sizes {
        row(name, &sizes.map(|bytes| bytes as f64 / 1e3));
    }
    Ok(())
}

async fn rate(server: &Server, path: &str, key: Option<&str>) -> Result<f64> {
    let timings = share(server, numbers_for(EACH), async |client, _, timings| {
        timings.time(client.browse(path, key)).await.map(drop)
    });
    Ok(timings.await?.per_second())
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
        ("", rest) if rest.starts_with("static/") => Some(quoted.to_owned()),
        ("..", rest) => Some(format!("/static/{rest}")),
        (".", script) => Some(format!("/static/js/{script}")),
        _ => None,
    };
    text.split(['"', '(', ')']).filter_map(file).collect()
}
