//! One example of each rule of the clock.

use serde_json::{Value, json};

use super::*;

/// The game's deadline, which the latest line that gives a date must name.
async fn announced(server: &Server, table: &Table) -> Timestamp {
    let due = deadline(table).await.unwrap();
    let mut lines = lines(server, table).into_iter();
    let line = lines.rfind(|line| line.contains("deadline") && line.contains("UTC"));
    assert!(
        line.as_ref().unwrap().contains(&in_utc(due)),
        "{due}: {line:?}"
    );
    due
}

async fn turn(table: &Table) -> Value {
    table.view("stranger").await["position"]["turn"].take()
}

async fn missed(table: &Table) -> Value {
    let desk = table.desk().await;
    let seats = desk["seats"].as_array().unwrap().iter();
    seats.map(|it| it["deadlines_missed"].clone()).collect()
}

#[tokio::test]
async fn a_sealed_round_leaves_the_phases_deadline_alone() {
    let server = Server::start().await;
    let table = plain(&server, period("default")).await;
    let due = deadline(&table).await;
    table.order("south", "done").await.ok();
    server.wait(HOUR * 23).await;
    for (seat, order) in [
        ("north", "seal south"),
        ("south", "file nothing"),
        ("north", "seal north"),
        ("north", "file nothing"),
        ("north", "seal all"),
    ] {
        table.order(seat, order).await.ok();
        assert_eq!(deadline(&table).await, due, "{order}");
    }
    table.advance().await;
    assert_eq!(
        (turn(&table).await, deadline(&table).await),
        (json!(1), due)
    );
}

#[tokio::test]
async fn a_deadline_ends_the_phase_with_its_open_rounds_and_reminds_all_whom_it_binds() {
    let server = Server::start().await;
    let table = plain(&server, period("default")).await;
    table.order("south", "done").await.ok();
    table.order("north", "seal south").await.ok();
    server.wait(HOUR * 19).await;
    let told = "SELECT count(*) FROM notices WHERE seat = 0 AND summary LIKE '%has until%'";
    assert_eq!(server.count(told), 1);
    server.wait(HOUR * 5).await;
    assert_eq!(
        (turn(&table).await, missed(&table).await),
        (json!(2), json!([1, 1]))
    );
}

#[tokio::test]
async fn a_sealed_round_neither_clears_an_overdue_game_nor_hides_an_absence() {
    let server = Server::start().await;
    let (overdue, absent) = (
        plain(&server, period("wait")).await,
        plain(&server, period("default")).await,
    );
    away(&absent, "north", Some(now(&server) + DAY * 5)).await;
    let due = deadline(&absent).await;
    server.wait(DAY).await;
    for table in [&overdue, &absent] {
        table.order("south", "seal south").await.ok();
    }
    assert_eq!(overdue.view("stranger").await["overdue"], true);
    assert_eq!(deadline(&absent).await, due);
}

#[tokio::test]
async fn a_vote_that_cannot_stand_gets_a_new_period_and_nobody_who_voted_is_defaulted() {
    let server = Server::start().await;
    let pack = r#"format = 1
        id = "ford"
        title = "The Ford"
        summary = "Three banks of one river."
        seats = ["left", "right", "isle"]
        rule = [
          { id = "boats", kind = "option", text = "Boats may cross." },
          { id = "rafts", kind = "option", text = "So may rafts.", requires = ["boats"] },
        ]"#;
    let game = json!({"game": "table", "scenario": pack, "pace": period("default")});
    let table = Table::started_with(&server, game).await;
    for _ in 0..2 {
        for seat in ["left", "right"] {
            table.order(seat, "vote rafts").await.ok();
        }
        server.wait(DAY).await;
        assert_eq!(table.awaiting().await.len(), 3);
        assert!(deadline(&table).await > Some(now(&server) + HOUR * 23));
    }
    assert_eq!(missed(&table).await, json!([0, 0, 2]));
}

#[tokio::test]
async fn taking_an_answer_back_buys_no_time() {
    let server = Server::start().await;
    let table = Table::started_with(&server, json!({"pace": period("default")})).await;
    let take_back = async |seat| {
        let player: &crate::harness::Client = table.client(seat);
        player.post(&table.api("/take-back"), json!({})).await
    };
    // Not the last in the turn order: a halt that ends the phase cannot be taken back.
    let seat = table.advance_to_first(&["sweden", "dutch"], "halt").await;
    let due = deadline(&table).await;
    server.wait(HOUR * 23).await;
    table.order(seat, "halt").await.ok();
    assert!(deadline(&table).await > Some(now(&server) + HOUR * 23));
    take_back(seat).await.ok();
    assert_eq!(deadline(&table).await, due);

    table.order(seat, "halt").await.ok();
    server.wait(HOUR * 2).await;
    let before = table.views().await;
    assert!(take_back(seat).await.error(422).contains("has passed"));
    assert_eq!(table.views().await, before);
}

#[tokio::test]
async fn without_a_pace_the_desks_deadline_is_kept_and_waits_for_an_absent_player() {
    let server = Server::start().await;
    let none = json!({"when_late": "extend"});
    let (table, absent) = (
        plain(&server, none.clone()).await,
        plain(&server, none).await,
    );
    let back = now(&server) + DAY * 5;
    away(&absent, "south", Some(back)).await;
    for table in [&table, &absent] {
        table
            .act(json!({"act": "extend", "seconds": 3600}))
            .await
            .ok();
    }
    assert_eq!(
        announced(&server, &absent).await.as_second(),
        (back + HOUR).as_second()
    );

    server.wait(HOUR).await;
    assert_eq!(
        (turn(&table).await, turn(&absent).await),
        (json!(2), json!(1))
    );
    assert!(!table.report(1).await.contains("extended"));
    assert_eq!(deadline(&table).await, None);
}

#[tokio::test]
async fn the_report_gives_the_date_that_an_absence_makes() {
    let server = Server::start().await;
    let table = plain(&server, period("default")).await;
    let back = now(&server) + DAY * 5;
    away(&table, "south", Some(back)).await;
    assert_eq!(announced(&server, &table).await, back + DAY);
    let sooner = now(&server) + DAY * 2;
    table
        .act(json!({"act": "set_deadline", "at": sooner}))
        .await
        .ok();
    assert_eq!(announced(&server, &table).await, back + DAY);
    assert!(!table.report(1).await.contains(&in_utc(sooner)));

    away(&table, "south", None).await;
    assert_eq!(announced(&server, &table).await, sooner);
}

#[tokio::test]
async fn a_break_adds_no_day_to_a_daily_deadline() {
    let server = Server::start().await;
    let schedule = json!({"kind": "daily", "time": "18:00", "zone": "UTC"});
    for (paused_at, lost, expected) in [
        ("06T20:00", MINUTE, "07T18:00"),
        ("06T20:00", HOUR * 3, "07T18:00"),
        ("07T17:00", MINUTE * 10, "07T18:30"),
        ("07T15:00", HOUR * 2, "08T18:00"),
    ] {
        let at = |time| format!("2030-01-{time}Z").parse::<Timestamp>().unwrap();
        server.clock.set(at("06T20:00"));
        let table = plain(&server, json!({"schedule": schedule})).await;
        server.clock.set(at(paused_at));
        for _ in 0..3 {
            table.act(json!({"act": "pause"})).await.ok();
            server.clock.advance(lost);
            table.act(json!({"act": "resume"})).await.ok();
        }
        let off = announced(&server, &table)
            .await
            .duration_since(at(expected));
        assert!(off.abs() < MINUTE * 2, "{paused_at}, {lost:#}: {off:#}");
    }
}

#[tokio::test]
async fn time_that_the_moderator_gave_outlasts_an_empty_seat_and_a_silence() {
    let server = Server::start().await;
    let mut table = plain(&server, period("default")).await;
    let ten_days = json!({"act": "extend", "seconds": 864_000});
    table.act(ten_days.clone()).await.ok();
    let due = announced(&server, &table).await;
    let code = table.replace("south").await;
    table.join(&code, json!({"name": "Newcomer"})).await;
    assert_eq!(announced(&server, &table).await, due);

    while table.view("stranger").await["status"] == "playing" {
        server.wait(DAY * 12).await;
    }
    table.act(ten_days).await.ok();
    table.order("north", "done").await.ok();
    assert!(announced(&server, &table).await > now(&server) + DAY * 10 - HOUR);
}

/// Leaves in a game's timer only what the first release stored.
fn store_as_the_first_release(server: &Server) {
    let sql = "UPDATE games SET timer =
        json_remove(timer, '$.step', '$.given', '$.last_return', '$.earlier', '$.full')";
    server.database().run(sql);
}

#[tokio::test]
async fn a_timer_of_the_first_release_keeps_its_deadline_under_the_same_rules() {
    let server = Server::start().await;
    let (table, unpaced) = (
        plain(&server, period("default")).await,
        plain(&server, json!({})).await,
    );
    unpaced
        .act(json!({"act": "extend", "seconds": 3600}))
        .await
        .ok();
    let (due, back) = (deadline(&table).await, now(&server) + DAY * 5);
    // That release let a deadline stand against an absence, if the game had no pace.
    let sql = "UPDATE seats SET away_until = ? WHERE game = ? AND seat = 0";
    server
        .database()
        .run_with(sql, json!([back.as_millisecond(), unpaced.id]));
    store_as_the_first_release(&server);

    server.wait(HOUR * 2).await;
    assert_eq!(announced(&server, &unpaced).await, back + HOUR);
    table.order("north", "seal south").await.ok();
    assert_eq!(deadline(&table).await, due);
    server.wait(HOUR * 22).await;
    assert_eq!(
        (turn(&table).await, turn(&unpaced).await),
        (json!(2), json!(1))
    );
}
