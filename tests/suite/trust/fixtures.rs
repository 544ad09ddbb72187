//! What each release stored, stopped in mid-play (`tests/fixtures/`). All of it must open and play on.

mod corrections;

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use chancery::engine::Options;
use chancery::games;
use chancery::service::{DATABASE, Export};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use tempfile::TempDir;

use super::imports::move_in;
use super::operate;
use crate::harness::{Client, Process, Server, Table};

const FIXTURES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures");

/// A game's keys, and what its players saw when it was stopped.
#[derive(Serialize, Deserialize)]
struct Stopped {
    id: String,
    moderator: String,
    keys: BTreeMap<String, String>,
    seen: BTreeMap<String, Value>,
}

pub fn first_release() -> PathBuf {
    Path::new(FIXTURES).join("0.1.0")
}

/// A data folder with a release's database.
pub fn copy_of(release: &Path) -> TempDir {
    let data = TempDir::new().unwrap();
    fs::copy(release.join(DATABASE), data.path().join(DATABASE)).unwrap();
    data
}

fn releases() -> Vec<PathBuf> {
    let entries = fs::read_dir(FIXTURES).unwrap().map(|it| it.unwrap().path());
    let releases = Vec::from_iter(entries.filter(|path| path.is_dir()));
    assert!(releases.contains(&first_release()));
    releases
}

fn stopped(release: &Path) -> BTreeMap<String, Stopped> {
    serde_json::from_slice(&fs::read(release.join("seen.json")).unwrap()).unwrap()
}

impl Stopped {
    fn table(&self, client: &Client) -> Table {
        let seats = self
            .keys
            .iter()
            .map(|(seat, key)| (seat.clone(), client.with_token(key)));
        Table {
            id: self.id.clone(),
            invitations: BTreeMap::new(),
            stranger: client.clone(),
            moderator: client.with_token(&self.moderator),
            seats: seats.collect(),
        }
    }

    /// A later version may show more.
    async fn is_as_it_was(&self, table: &Table, fields: &[&str]) {
        for (seat, then) in &self.seen {
            let now = seen_by(table, seat).await;
            for (key, value) in then["position"].as_object().unwrap() {
                assert_eq!(now["position"][key], *value, "{key} for {seat}");
            }
            for field in fields {
                assert_eq!(now[field], then[field], "{field} for {seat}");
            }
        }
    }
}

async fn seen_by(table: &Table, seat: &str) -> Value {
    let view = table.view(seat).await;
    let standing = view["standing_orders"].as_array().unwrap().iter();
    let export = table.stranger.get(&table.api("/export")).await.ok();
    json!({
        "position": view["position"],
        "awaiting": view["awaiting"],
        "standing": Vec::from_iter(standing.map(|order| &order["key"])),
        "messages": table.mail_of(seat).await,
        "first report": chancery::engine::Digest::of_json(&export["reports"][0]),
    })
}

/// The players' own keys give the orders.
async fn play_to_the_end(table: &Table) {
    while let Some(seat) = table.awaiting().await.pop() {
        table.give_default(&seat).await;
    }
    let export = table.stranger.get(&table.api("/export")).await;
    let verified = Export::read(&export.bytes).unwrap().verify().unwrap();
    assert!(verified.winners.is_some());
}

#[tokio::test]
async fn every_releases_database_opens_whole_and_its_games_play_on() {
    for release in releases() {
        let data = copy_of(&release);
        let server = Process::serve(data.path());
        for game in stopped(&release).values() {
            let table = game.table(&server.client);
            game.is_as_it_was(
                &table,
                &["awaiting", "standing", "messages", "first report"],
            )
            .await;
            table
                .client(&table.awaiting().await[0])
                .get(&table.page(""))
                .await
                .expect(200);
            play_to_the_end(&table).await;
        }
    }
}

#[tokio::test]
async fn every_releases_exports_are_imported_and_play_on() {
    for release in releases() {
        let server = Server::start().await;
        for (name, game) in stopped(&release) {
            let table = move_in(
                &release.join(format!("{name}.json")),
                server.folder(),
                &server,
            )
            .await;
            game.is_as_it_was(&table, &["awaiting", "first report"])
                .await;
            play_to_the_end(&table).await;
        }
    }
}

/// This fixture's game was made from a scenario that then had other figures.
#[tokio::test]
async fn trial_41_a_game_keeps_its_scenario_when_the_one_that_ships_changes() {
    let data = copy_of(&first_release());
    let server = Process::serve(data.path());
    let game = &stopped(&first_release())["westphalia"];
    let table = game.table(&server.client);
    let kept = server
        .client
        .get(&table.page("/scenario.toml"))
        .await
        .text();
    assert!(kept.contains("france_debt = 33") && !shipped().contains("france_debt = 33"));
    game.is_as_it_was(&table, &["awaiting", "first report"])
        .await;
    let page = table.client("france").get(&table.page("")).await;
    assert!(page.text().contains("below 33"));
    operate(data.path(), &[&"audit"]).succeeded();
}

fn shipped() -> String {
    let kind = games::find("westphalia").unwrap();
    kind.standard_scenario(&Options::new())
        .unwrap()
        .as_str()
        .to_owned()
}

#[tokio::test]
#[ignore = "it writes this version's fixtures, once, for its release"]
async fn write_fixtures() {
    let release = Path::new(FIXTURES).join(env!("CARGO_PKG_VERSION"));
    fs::create_dir(&release).unwrap();
    let server = Server::start().await;
    let scenario = shipped().replace("france_debt = 17", "france_debt = 33");
    let mut all = BTreeMap::new();
    for (name, mut new, (report, orders)) in [
        (
            "westphalia",
            json!({"scenario": scenario, "options": {}, "bots": ["dutch"]}),
            (5, WESTPHALIA),
        ),
        (
            "hre",
            json!({"options": {"players": 3, "turns": 2}}),
            (2, HRE),
        ),
        (
            "table",
            json!({"options": {"pack": "ahd", "last_turn": 2}}),
            (3, TABLE),
        ),
    ] {
        (new["game"], new["deadline_seconds"]) = (json!(name), json!(172_800));
        let table = Table::started_with(&server, new).await;
        let seats = Vec::from_iter(table.seats.keys().cloned());
        table.write(&seats[0], &[], "A post.").await.ok();
        table.write(&seats[0], &[&seats[1]], "A letter.").await.ok();
        while table.view("stranger").await["report"] != report {
            table.give_default(&table.awaiting().await[0]).await;
        }
        for (seat, text) in orders {
            table.order(seat, text).await.ok();
        }
        let export = operate(server.folder(), &[&"export", &table.id]).succeeded();
        fs::write(release.join(format!("{name}.json")), export).unwrap();
        let key = |client: &Client| client.token.clone().unwrap();
        let mut game = Stopped {
            moderator: key(&table.moderator),
            id: table.id.clone(),
            keys: table
                .seats
                .iter()
                .map(|(seat, client)| (seat.clone(), key(client)))
                .collect(),
            seen: BTreeMap::new(),
        };
        for seat in seats {
            game.seen.insert(seat.clone(), seen_by(&table, &seat).await);
        }
        all.insert(name, game);
    }
    fs::write(release.join("seen.json"), json!(all).to_string()).unwrap();
    operate(server.folder(), &[&"backup", &release.join(DATABASE)]).succeeded();
}

/// What is left open in each game: offers, standing orders, a secret roll and sealed orders.
type Orders = &'static [(&'static str, &'static str)];
const WESTPHALIA: Orders = &[
    ("spain", "offer debt 1 spain to france"),
    ("sweden", "standing intercept never"),
];
const HRE: Orders = &[("austria", "standing finances keep 3")];
const TABLE: Orders = &[
    ("union", "roll secret 2d6"),
    ("union", "seal all"),
    ("union", "file \"Hold\""),
];
