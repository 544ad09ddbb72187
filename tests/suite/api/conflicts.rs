//! A game in memory gives way to the database, and a write that fails leaves nothing behind.

use chancery::service::{GameId, Key, Orders, Service, admin};
use jiff::SignedDuration;
use serde_json::json;

use crate::harness::{POWERS, Server, Table, sample};

#[tokio::test(flavor = "multi_thread")]
async fn two_processes_that_write_to_one_game_lose_no_write() {
    let server = Server::start().await;
    let other = Service::open(server.folder(), server.clock.clone())
        .await
        .unwrap();
    let table = Table::started(&server).await;
    let id = GameId(table.id.clone());
    let mut seats = Vec::new();
    // Austria would still be awaited, for its goal.
    for client in POWERS[1..].iter().map(|seat| table.client(seat)) {
        let key = Key::parse(client.token.as_deref().unwrap()).unwrap();
        let player = other.identify(key).await.unwrap().player();
        seats.push(
            other
                .visit(&id, player, None)
                .await
                .unwrap()
                .seated()
                .unwrap(),
        );
    }
    let ready = Orders {
        text: "ready".to_owned(),
        ..Orders::default()
    };
    for pair in seats[..4].chunks(2) {
        let (one, two) = tokio::join!(
            server.service.give_orders(&pair[0], &ready),
            other.give_orders(&pair[1], &ready)
        );
        assert!(one.is_ok() && two.is_ok());
    }
    assert_eq!(table.awaiting().await.len(), 2);

    // The server's own copy is paused, and would refuse.
    table.act(json!({"act": "pause"})).await.ok();
    for seat in &seats[..4] {
        other.vote(seat, false).await.unwrap();
    }
    server.service.give_orders(&seats[4], &ready).await.unwrap();
    assert_eq!(table.awaiting().await.len(), 1);
    admin::audit(&other, &id).await.unwrap();
}

#[tokio::test]
async fn a_refused_host_or_join_leaves_no_player() {
    let server = Server::start().await;
    let table = Table::hosted(&server, json!({})).await;
    let before = server.count("SELECT count(*) FROM players");
    let path = format!("/api/invitations/{}", table.invitations["spain"]);
    for body in [
        json!({"name": ""}),
        json!({"name": "Ann", "email": "no address"}),
    ] {
        server.post(&path, body).await.expect(422);
    }
    let new = json!({"game": "westphalia", "title": "x", "bots": ["atlantis"]});
    server.post("/api/games", new).await.expect(422);
    assert_eq!(server.count("SELECT count(*) FROM players"), before);
    assert_eq!(server.count("SELECT count(*) FROM games"), 1);
}

#[tokio::test]
async fn bots_whose_run_is_cut_short_are_taken_up_by_the_clock() {
    let server = Server::start().await;
    server.database().run(
        "CREATE TRIGGER crash BEFORE INSERT ON journal WHEN new.seq > 201
         BEGIN SELECT RAISE(FAIL, 'x'); END",
    );
    // Bots can finish a game of Westphalia within their first commit, but not these turns.
    let bots = [
        "austria", "bavaria", "spain", "france", "sweden", "palatine",
    ];
    let new = json!({"game": "hre", "options": {"turns": 6}, "bots": bots});
    let table = Table::hosted(&server, new).await;
    assert_eq!(table.view("stranger").await["status"], "playing");
    server.database().run("DROP TRIGGER crash");
    server.wait(SignedDuration::from_secs(10)).await;
    assert_eq!(table.view("stranger").await["status"], "finished");
}

#[tokio::test]
async fn files_whose_deletion_is_cut_short_are_not_shown_and_are_deleted_later() {
    let server = Server::start().await;
    let (deleted, left) = (Table::started(&server).await, Table::started(&server).await);
    deleted
        .attach("spain", "", "a.gif", sample("board.gif"))
        .await
        .ok();
    let post = left
        .attach("spain", "", "a.gif", sample("board.gif"))
        .await
        .ok();
    server.database().run(
        "CREATE TRIGGER crash BEFORE DELETE ON attachments BEGIN SELECT RAISE(FAIL, 'x'); END",
    );
    let (service, id) = (&server.service, |table: &Table| GameId(table.id.clone()));
    admin::remove_game(service, &id(&deleted)).await.unwrap();
    admin::forget(
        service,
        admin::player_in(service, &id(&left), Some("spain"))
            .await
            .unwrap(),
    )
    .await
    .unwrap();
    let stranger = service.visit(&id(&left), None, None).await.unwrap();
    assert!(
        service
            .messages()
            .attachment_bytes(&stranger, post["id"].as_str().unwrap())
            .await
            .is_err()
    );
    assert_eq!(server.count("SELECT count(*) FROM attachments"), 2);
    assert!(!service.purger().is_done().await.unwrap());

    server.database().run("DROP TRIGGER crash");
    service.purger().purge_within(4).await.unwrap();
    assert_eq!(server.count("SELECT count(*) FROM attachments"), 0);
    assert!(service.purger().is_done().await.unwrap());
}
