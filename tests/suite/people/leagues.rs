//! A roster, rounds of games, and standings.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::{Value, json};

use super::NAMES;
use crate::harness::{Browser, Client, Reply, Server, Table};

struct League {
    api: String,
    code: Value,
    organiser: Client,
    members: Vec<Client>,
}

impl League {
    async fn of(server: &Server, mut new: Value, names: &[&str]) -> Self {
        (new["title"], new["organiser_name"]) = (json!("Winter"), json!("Olga"));
        let mut founded = server.post("/api/leagues", new).await.expect(201).json();
        let mut league = Self {
            api: format!("/api/leagues/{}", founded["league"]["id"].as_str().unwrap()),
            code: founded["league"]["code"].take(),
            organiser: server.named_in(&founded),
            members: Vec::new(),
        };
        for name in names {
            let joined = league.join(server, name).await.ok();
            league.members.push(server.named_in(&joined));
        }
        league
    }

    async fn join(&self, who: &Client, name: &str) -> Reply {
        who.post(
            &format!("{}/members", self.api),
            json!({"code": self.code, "name": name}),
        )
        .await
    }

    async fn start(&self, round: usize) -> Reply {
        (self
            .organiser
            .post(&format!("{}/rounds", self.api), json!({"round": round})))
        .await
    }

    /// Starts a round, and finds who sits where.
    async fn tables(&self, round: usize) -> Vec<Table> {
        let mut tables = Vec::new();
        for game in self.start(round).await.ok()["rounds"][round - 1]
            .as_array()
            .unwrap()
        {
            let mut table = Table::at(&self.organiser, &game["id"]);
            for member in &self.members {
                table.find(member).await;
            }
            tables.push(table);
        }
        tables
    }
}

#[tokio::test]
async fn rounds_give_everyone_new_powers_and_new_opponents() {
    let server = Server::start().await;
    let league = League::of(&server, json!({"game": "westphalia"}), &NAMES).await;
    let (mut powers, mut companies) = (BTreeMap::<_, BTreeSet<_>>::new(), BTreeSet::new());
    for round in 1..=3 {
        for table in league.tables(round).await {
            assert_eq!(table.view("stranger").await["status"], "playing");
            for (seat, player) in &table.seats {
                powers
                    .entry(player.token.clone())
                    .or_default()
                    .insert(seat.clone());
            }
            companies.insert(BTreeSet::from_iter(
                table.seats.into_values().map(|it| it.token),
            ));
        }
    }
    assert_eq!(Vec::from_iter(powers.values().map(BTreeSet::len)), [3; 12]);
    assert_eq!(companies.len(), 6);
    league.start(3).await.ok();
    assert_eq!(
        server.count("SELECT count(*) FROM games"),
        6,
        "a second press"
    );
    assert!(
        league
            .start(5)
            .await
            .error(422)
            .starts_with("Rounds are started in order")
    );
}

#[tokio::test]
async fn the_winners_share_the_points_and_the_standings_can_be_copied() {
    let server = Server::start().await;
    let duels = json!({"game": "hre", "options": {"players": 2}});
    let league = League::of(&server, duels, &["[b]Ann[/b]", "Bo|*"]).await;
    let table = league.tables(1).await.remove(0);
    table.finish().await;
    let verdict = Browser::new(&league.members[0]).open(&table.page("")).await;
    assert!(
        verdict
            .attributes("#verdict a", "href")
            .contains(&league.api.replace("/api", ""))
    );
    let winners = table.view("stranger").await["winners"]
        .as_array()
        .unwrap()
        .len();
    let shown = server.get(&league.api).await.ok();
    assert_eq!(shown["code"], Value::Null);
    let rows = shown["standings"].as_array().unwrap().iter();
    let rows = Value::from_iter(rows.map(|it| json!([it["place"], it["games"], it["points"]])));
    let expected = [
        json!([[1, 1, 60], [2, 1, 0]]),
        json!([[1, 1, 30], [1, 1, 30]]),
    ];
    assert_eq!(rows, expected[winners - 1]);

    let page = Browser::new(&server)
        .open(league.api.trim_start_matches("/api"))
        .await;
    assert!(
        page.text("#copy-md").contains(r"Bo\|\*"),
        "{}",
        page.text("#copy-md")
    );
    let bbcode = page.text("#copy-bbcode");
    assert!(
        bbcode.contains("Ann") && !bbcode.contains("[b]Ann[/b]"),
        "{bbcode}"
    );
}

#[tokio::test]
async fn the_roster_is_the_organisers() {
    let server = Server::start().await;
    let league = League::of(&server, json!({"game": "westphalia"}), &NAMES[..6]).await;
    let (ann, members) = (&league.members[0], format!("{}/members", league.api));
    server
        .post(&members, json!({"code": "guess", "name": "Gus"}))
        .await
        .error(404);
    assert!(
        league
            .join(&server, "ANN")
            .await
            .error(422)
            .starts_with("“Ann” is in this league")
    );
    ann.post(&format!("{}/rounds", league.api), json!({"round": 1}))
        .await
        .error(403);
    ann.delete(&league.api).await.error(403);

    let standings = ann.get(&league.api).await.ok()["standings"].take();
    let row = standings
        .as_array()
        .unwrap()
        .iter()
        .find(|it| it["is_me"] == true);
    let member = format!("{members}/{}", row.unwrap()["id"].as_str().unwrap());
    league.members[1].delete(&member).await.error(403);
    ann.delete(&member).await.expect(204);
    assert!(
        league
            .start(1)
            .await
            .error(422)
            .starts_with("A round needs 6 players, and the roster has 5")
    );
    league.join(ann, "Ann").await.ok();
    league.organiser.delete(&member).await.expect(204);
    league.join(ann, "Ann").await.error(403);
}

#[tokio::test]
async fn an_erased_member_leaves_the_standings_and_the_rest_play_on() {
    let server = Server::start().await;
    let league = League::of(&server, json!({"game": "westphalia"}), &NAMES[..7]).await;
    league.start(1).await.ok();
    let page = Browser::new(&server)
        .open(league.api.trim_start_matches("/api"))
        .await;
    assert!(
        NAMES
            .iter()
            .any(|name| page.text(".resting") == format!("Not in this round: {name}."))
    );
    assert!(league.members[6].delete("/api/me").await.status < 300);
    assert!(!league.start(2).await.expect(200).text().contains("Gus"));
}

#[tokio::test]
async fn a_league_is_founded_and_joined_by_forms_that_can_be_sent_twice() {
    let server = Server::start().await;
    let (organiser, member) = (Browser::new(&server), Browser::new(&server));
    let form = organiser.open("/leagues").await.form("Found the league");
    let refused = organiser.send(&form.clone().with("title", "Winter")).await;
    assert_eq!(
        (refused.status, refused.form("Found").value("title")),
        (422, "Winter")
    );
    let form = form.with("title", "Winter").with("name", "Olga");
    let page = organiser.send(&form).await;
    assert_eq!(organiser.send(&form).await.path, page.path);
    assert!(member.open(&page.path).await.text("#join").is_empty());

    let link = page.attributes("#join-link", "value").remove(0);
    let form = member
        .open(&link)
        .await
        .form("Join the league")
        .with("name", "Ann");
    for _ in 0..2 {
        assert_eq!(
            member.send(&form).await.text("#standings tbody th"),
            "Ann you"
        );
    }
    assert_eq!(member.open("/me").await.text("#leagues li"), "Winter");
    for _ in 0..2 {
        assert_eq!(
            organiser.send(&page.form("Delete the league")).await.path,
            "/me"
        );
    }
    assert_eq!(member.open(&link).await.status, 404);
}
