//! Whether the lobby, a profile or a league's standings slow as a server fills with games and players.

use std::cell::RefCell;
use std::time::Duration;

use anyhow::Result;
use hyper::Method;
use serde_json::{Value, json};

use crate::client::Client;
use crate::findings::{heading, row};
use crate::load::{median, numbers_for, share};
use crate::server::Server;
use crate::table::text;

const ROUNDS: usize = 5;
const EACH: Duration = Duration::from_millis(500);
const MEASURES: [&str; 3] = ["The lobby", "A profile", "A league's standings"];
/// One league of twelve for each hundred games.
const LEAGUE_EVERY: usize = 100;

struct Subject {
    server: Server,
    /// For each of the `MEASURES`.
    paths: [Vec<String>; 3],
}

pub async fn run() -> Result<()> {
    let subjects = [Subject::with(1_000).await?, Subject::with(10_000).await?];
    heading(
        "Games and players",
        &["µs each", "1,000", "10,000", "times slower"],
    );
    for (index, name) in MEASURES.iter().enumerate() {
        let mut times = [Vec::new(), Vec::new()];
        for _ in 0..ROUNDS {
            for (subject, times) in subjects.iter().zip(&mut times) {
                times.push(subject.browse(&subject.paths[index]).await? * 1e6);
            }
        }
        let [small, large] = times.map(median);
        row(name, &[small, large, large / small]);
    }
    Ok(())
}

impl Subject {
    async fn with(games: usize) -> Result<Self> {
        let (server, profiles, leagues) = (
            Server::start()?,
            RefCell::new(Vec::new()),
            RefCell::new(Vec::new()),
        );
        share(&server, 0..games / 2, async |client, number, _| {
            let players = [
                new_player(client, 2 * number).await?,
                new_player(client, 2 * number + 1).await?,
            ];
            let [one, other] = &players;
            play(client, &[one, other]).await?;
            leave_open(client, &[one, other]).await?;
            profiles.borrow_mut().extend(players.map(|it| it.profile));
            Ok(())
        })
        .await?;
        share(&server, 0..games / LEAGUE_EVERY, async |client, _, _| {
            let league = league(client).await?;
            leagues.borrow_mut().push(league);
            Ok(())
        })
        .await?;
        Ok(Self {
            server,
            paths: [
                vec!["/lobby".to_owned()],
                profiles.into_inner(),
                leagues.into_inner(),
            ],
        })
    }

    /// The seconds that a page takes, under load. It strides, so that the whole database is read.
    async fn browse(&self, paths: &[String]) -> Result<f64> {
        let looks = share(
            &self.server,
            numbers_for(EACH),
            async |client, n, timings| {
                timings
                    .time(client.browse(&paths[n * 7_919 % paths.len()], None))
                    .await
                    .map(drop)
            },
        );
        Ok(1.0 / looks.await?.per_second())
    }
}

struct Player {
    name: String,
    token: String,
    profile: String,
}

async fn post(client: &mut Client, path: &str, token: Option<&str>, body: Value) -> Result<Value> {
    Ok(serde_json::from_slice(
        &client.post(path, token, &body).await?,
    )?)
}

/// A new player, with a public profile.
async fn new_player(client: &mut Client, number: usize) -> Result<Player> {
    let name = format!("Player {number}");
    // Founding a league makes a player, and no game.
    let league = json!({"game": "westphalia", "title": "A league", "organiser_name": name});
    let founded = post(client, "/api/leagues", None, league).await?;
    let token = text(&founded["token"])?;
    client
        .delete(
            &format!("/api/leagues/{}", text(&founded["league"]["id"])?),
            &token,
        )
        .await?;
    let public = json!({"public": true, "name": name});
    let profile = client
        .json(Method::PUT, "/api/me/profile", Some(&token), &public)
        .await?;
    let handle = text(&serde_json::from_slice::<Value>(&profile)?["handle"])?;
    Ok(Player {
        name,
        token,
        profile: format!("/players/{handle}"),
    })
}

/// Gives the path of a public game that the first of the players hosts, and all have joined.
async fn host(client: &mut Client, mut new: Value, players: &[&Player]) -> Result<String> {
    (new["title"], new["joining"], new["public"]) =
        (json!("A benchmark"), json!("open"), json!(true));
    let created = post(client, "/api/games", Some(&players[0].token), new).await?;
    let game = format!("/api/games/{}", text(&created["id"])?);
    for player in players {
        post(
            client,
            &format!("{game}/join"),
            Some(&player.token),
            json!({"name": player.name}),
        )
        .await?;
    }
    Ok(game)
}

async fn leave_open(client: &mut Client, players: &[&Player]) -> Result<()> {
    host(client, json!({"game": "westphalia"}), players)
        .await
        .map(drop)
}

async fn play(client: &mut Client, players: &[&Player]) -> Result<()> {
    let game = host(client, short_duel(), players).await?;
    finish(client, &game, &players[0].token).await
}

fn short_duel() -> Value {
    json!({"game": "hre", "options": {"players": 2, "turns": 1}})
}

async fn finish(client: &mut Client, game: &str, moderator: &str) -> Result<()> {
    let advance = format!("{game}/advance");
    while post(client, &advance, Some(moderator), json!({})).await?["status"] != "finished" {}
    Ok(())
}

/// Gives the path of a league that has played a round.
async fn league(client: &mut Client) -> Result<String> {
    let mut new = short_duel();
    (new["title"], new["organiser_name"]) = (json!("A league"), json!("Organiser"));
    let founded = post(client, "/api/leagues", None, new).await?;
    let (page, organiser) = (
        format!("/leagues/{}", text(&founded["league"]["id"])?),
        text(&founded["token"])?,
    );
    for number in 0..12 {
        let member = json!({"code": founded["league"]["code"], "name": format!("Member {number}")});
        post(client, &format!("/api{page}/members"), None, member).await?;
    }
    let league = post(
        client,
        &format!("/api{page}/rounds"),
        Some(&organiser),
        json!({"round": 1}),
    )
    .await?;
    for game in league["rounds"][0].as_array().into_iter().flatten() {
        finish(
            client,
            &format!("/api/games/{}", text(&game["id"])?),
            &organiser,
        )
        .await?;
    }
    Ok(page)
}
