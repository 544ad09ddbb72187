//! Deadlines, pauses and absences, on a clock that the tests move.

use jiff::{SignedDuration, Timestamp};
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::harness::{POWERS, Process, Server, Table};

const HOUR: SignedDuration = SignedDuration::from_hours(1);
const DAY: SignedDuration = SignedDuration::from_hours(24);

async fn with_a_day(server: &Server, when_late: &str) -> Table {
    let pace = json!({"schedule": {"kind": "period", "seconds": 86_400}, "when_late": when_late});
    Table::started_with(server, json!({"pace": pace})).await
}

async fn daily(server: &Server, now: &str, time: &str, days_off: &[&str]) -> Table {
    server.clock.set(now.parse().unwrap());
    let schedule =
        json!({"kind": "daily", "time": time, "zone": "europe/berlin", "days_off": days_off});
    Table::started_with(server, json!({"pace": {"schedule": schedule}})).await
}

async fn deadline(table: &Table) -> Option<Timestamp> {
    serde_json::from_value(table.view("stranger").await["deadline"].take()).unwrap()
}

/// To the nearest hour.
async fn hours_left(server: &Server, table: &Table) -> Option<i64> {
    let left = deadline(table)
        .await?
        .duration_since(server.clock.now().timestamp());
    Some((left + HOUR / 2).as_hours())
}

async fn question(table: &Table) -> Value {
    table.view("stranger").await["question"].take()
}

fn notices(server: &Server, kind: &str) -> u32 {
    server.count(&format!(
        "SELECT count(*) FROM notices WHERE player IS NOT NULL AND notice ->> 'kind' = '{kind}'"
    ))
}

/// Lets deadlines pass one by one, and lists them. An order after each keeps the game awake.
async fn deadlines_in_turn(server: &Server, table: &Table, count: usize) -> Vec<String> {
    let mut passed = Vec::new();
    for _ in 0..count {
        let (due, before) = (deadline(table).await.unwrap(), question(table).await);
        server.clock.set(due - HOUR / 60);
        server.wait(SignedDuration::ZERO).await;
        assert_eq!(question(table).await, before);
        server.wait(HOUR / 30).await;
        assert_eq!(question(table).await, before.as_u64().unwrap() + 1);
        table
            .order("spain", "offer debt 1 spain to france")
            .await
            .ok();
        passed.push(
            due.in_tz("Europe/Berlin")
                .unwrap()
                .strftime("%d %H:%M%:z")
                .to_string(),
        );
    }
    passed
}

#[tokio::test]
async fn trial_15_a_daily_deadline_keeps_its_hour_when_the_clocks_change() {
    let server = Server::start().await;
    for (now, time, expected) in [
        (
            "2027-03-26T20:00Z",
            "18:00",
            ["27 18:00+01:00", "28 18:00+02:00", "29 18:00+02:00"],
        ),
        (
            "2027-03-26T09:00Z",
            "02:30",
            ["27 02:30+01:00", "28 03:30+02:00", "29 02:30+02:00"],
        ),
        (
            "2027-10-29T20:00Z",
            "18:00",
            ["30 18:00+02:00", "31 18:00+01:00", "01 18:00+01:00"],
        ),
        (
            "2027-10-29T09:00Z",
            "02:30",
            ["30 02:30+02:00", "31 02:30+02:00", "01 02:30+01:00"],
        ),
    ] {
        let table = daily(&server, now, time, &[]).await;
        assert_eq!(deadlines_in_turn(&server, &table, 3).await, expected);
    }
}

#[tokio::test]
async fn trial_16_time_does_not_pile_up() {
    let server = Server::start().await;
    let table = with_a_day(&server, "default").await;
    for _ in 0..10 {
        table.advance().await;
    }
    assert_eq!(hours_left(&server, &table).await, Some(24));
    for act in [
        json!({"act": "pause"}),
        json!({"act": "resume"}),
        json!({"act": "extend", "seconds": 3600}),
    ] {
        table.act(act).await.ok();
    }
    assert_eq!(hours_left(&server, &table).await, Some(25));
    table.advance().await;
    assert_eq!(hours_left(&server, &table).await, Some(24));
}

#[tokio::test]
async fn trial_17_a_step_that_begins_just_before_the_hour_gets_a_fair_period() {
    let server = Server::start().await;
    for (now, days_off, expected) in [
        ("2027-01-06T17:58+01", &[][..], "2027-01-07T18:00+01"),
        ("2027-01-06T05:00+01", &[], "2027-01-06T18:00+01"),
        // A Friday, and then a Saturday.
        (
            "2027-01-08T17:58+01",
            &["saturday", "sunday"],
            "2027-01-11T18:00+01",
        ),
        (
            "2027-01-09T01:00+01",
            &["saturday", "sunday"],
            "2027-01-11T18:00+01",
        ),
    ] {
        let table = daily(&server, now, "18:00", days_off).await;
        assert_eq!(deadline(&table).await, expected.parse().ok(), "{now}");
    }
}

#[tokio::test]
async fn trial_18_time_that_the_server_was_down_is_given_back() {
    let server = Server::start().await;
    let table = with_a_day(&server, "default").await;
    server.wait(HOUR * 10).await;
    server.service.recover().await.unwrap();
    let (before, told) = (
        hours_left(&server, &table).await,
        notices(&server, "announcement"),
    );

    server.clock.advance(DAY * 3);
    server.service.recover().await.unwrap();
    server.wait(SignedDuration::ZERO).await;
    assert_eq!(
        (question(&table).await, hours_left(&server, &table).await),
        (json!(1), before)
    );
    assert!(table.report(1).await.contains("down for 3 days"));
    assert_eq!(
        notices(&server, "announcement") - told,
        7,
        "six players and the moderator"
    );
}

#[tokio::test]
async fn trial_19_a_pause_stops_defaults_and_reminders_and_keeps_the_time_left() {
    let server = Server::start().await;
    let table = with_a_day(&server, "default").await;
    server.wait(HOUR * 10).await;
    assert_eq!(
        table.act(json!({"act": "pause"})).await.ok()["status"],
        "paused"
    );
    assert!(
        table
            .order("spain", "ready")
            .await
            .error(422)
            .contains("paused")
    );

    server.wait(DAY * 5).await;
    assert_eq!(
        (question(&table).await, notices(&server, "reminder")),
        (json!(1), 0)
    );
    table.act(json!({"act": "resume"})).await.ok();
    assert_eq!(hours_left(&server, &table).await, Some(14));
}

#[tokio::test]
async fn trial_20_a_game_that_nobody_answers_pauses_itself_until_someone_does() {
    let server = Server::start().await;
    let table = with_a_day(&server, "default").await;
    for _ in 0..30 {
        server.wait(DAY).await;
    }
    let view = table.view("stranger").await;
    assert_eq!(
        (&view["status"], &view["question"]),
        (&json!("paused"), &json!(3))
    );
    assert_eq!(table.desk().await["stalled"], true);

    assert_eq!(table.give_default("spain").await["status"], "playing");
    assert_eq!(hours_left(&server, &table).await, Some(24));
}

#[tokio::test]
async fn one_absent_player_does_not_pause_a_lively_game() {
    let server = Server::start().await;
    let table = with_a_day(&server, "default").await;
    while table.view("stranger").await["status"] == "playing" {
        match table.awaiting().await.iter().find(|&seat| seat != "france") {
            Some(seat) => drop(table.give_default(seat).await),
            None => server.wait(DAY).await,
        }
    }
    assert_eq!(table.view("stranger").await["status"], "finished");
}

#[tokio::test]
async fn trial_24_a_damaged_game_stops_no_other() {
    let server = Server::start().await;
    let mut damaged = Vec::new();
    for harm in [
        "UPDATE games SET snapshot = '{\"state\": 7}' WHERE id = ?",
        "UPDATE games SET timer = 'x' WHERE id = ?",
        "UPDATE games SET status = 'x' WHERE id = ?",
        "UPDATE games SET rules_version = 999 WHERE id = ?",
        "DELETE FROM seats WHERE game = ? AND seat = 2",
    ] {
        let table =
            Table::started_with(&server, json!({"deadline_seconds": 3600, "public": true})).await;
        server.database().run_with(harm, json!([table.id]));
        damaged.push(table);
    }
    let sound =
        Table::started_with(&server, json!({"deadline_seconds": 7200, "public": true})).await;

    let log = TempDir::new().unwrap();
    let log = log.path().join("log");
    let writer = std::sync::Mutex::new(std::fs::File::create(&log).unwrap());
    let _logging =
        tracing::subscriber::set_default(tracing_subscriber::fmt().with_writer(writer).finish());
    server.wait(HOUR * 2).await;
    assert_eq!(question(&sound).await, 2);
    assert!(server.get("/").await.expect(200).text().contains(&sound.id));
    for table in damaged {
        assert!(
            server
                .get(&table.api(""))
                .await
                .error(500)
                .contains("damaged")
        );
        assert!(std::fs::read_to_string(&log).unwrap().contains(&table.id));
        table.moderator.get("/me").await.expect(200);
    }
}

#[tokio::test]
async fn one_reminder_goes_to_those_still_awaited_and_then_the_default_is_given() {
    let server = Server::start().await;
    let table = with_a_day(&server, "default").await;
    table.order("spain", "ready").await.ok();
    for (hours, reminders) in [(17, 0), (2, 5), (4, 5)] {
        server.wait(HOUR * hours).await;
        assert_eq!(
            (notices(&server, "reminder"), question(&table).await),
            (reminders, json!(1))
        );
    }
    server.wait(HOUR).await;
    assert_eq!(table.awaiting().await, ["dutch"]);
    let seats = table.desk().await["seats"].take();
    assert_eq!(
        [&seats[1]["deadlines_missed"], &seats[2]["deadlines_missed"]],
        [1, 0]
    );
}

#[tokio::test]
async fn a_single_question_gets_the_shorter_period() {
    let server = Server::start().await;
    let schedule = json!({"kind": "period", "seconds": 172_800, "short_seconds": 43_200});
    let table = Table::started_with(&server, json!({"pace": {"schedule": schedule}})).await;
    assert_eq!(hours_left(&server, &table).await, Some(48));
    table.advance().await;
    assert_eq!(hours_left(&server, &table).await, Some(12));
}

#[tokio::test]
async fn the_late_get_one_extension_or_a_wait_as_the_host_chose() {
    let server = Server::start().await;
    let (extends, waits) = (
        with_a_day(&server, "extend").await,
        with_a_day(&server, "wait").await,
    );
    server.wait(DAY).await;
    assert_eq!(
        (
            question(&extends).await,
            hours_left(&server, &extends).await
        ),
        (json!(1), Some(24))
    );
    server.wait(DAY).await;
    assert_eq!(question(&extends).await, 2);

    assert_eq!(
        (question(&waits).await, deadline(&waits).await),
        (json!(1), None)
    );
    assert_eq!(waits.desk().await["stalled"], true);
    waits
        .act(json!({"act": "extend", "seconds": 7200}))
        .await
        .ok();
    assert_eq!(hours_left(&server, &waits).await, Some(2));
    assert_eq!(waits.desk().await["stalled"], false);
}

#[tokio::test]
async fn a_deadline_waits_for_an_absent_player_only_while_they_are_awaited() {
    let server = Server::start().await;
    let table = with_a_day(&server, "default").await;
    let away = async |days: i32| {
        let body = json!({"until": server.clock.now() + DAY * days});
        table
            .client("spain")
            .post(&table.api("/absence"), body)
            .await
    };
    away(-1).await.error(422);
    away(61).await.error(422);
    away(5).await.ok();
    assert_eq!(hours_left(&server, &table).await, Some(6 * 24));

    server.wait(DAY * 2).await;
    table.order("spain", "ready").await.ok();
    assert_eq!(
        hours_left(&server, &table).await,
        Some(24),
        "the others still get a period"
    );
    table.advance_to("spain", "italy").await;
    assert_eq!(hours_left(&server, &table).await, Some(4 * 24));
}

#[tokio::test]
async fn more_than_half_of_the_players_pause_and_resume() {
    let server = Server::start().await;
    let table = with_a_day(&server, "default").await;
    let vote = async |seat, pause| {
        table
            .client(seat)
            .post(&table.api("/vote"), json!({"pause": pause}))
            .await
            .ok()
    };
    for (pause, before, after) in [(true, "playing", "paused"), (false, "paused", "playing")] {
        vote("dutch", pause).await;
        vote("dutch", !pause).await;
        for seat in [POWERS[0], POWERS[0], POWERS[1], POWERS[2]] {
            assert_eq!(vote(seat, pause).await["status"], before);
        }
        assert_eq!(vote(POWERS[3], pause).await["status"], after);
    }
}

#[tokio::test]
async fn a_pace_that_cannot_be_kept_says_why() {
    let server = Server::start().await;
    let table = Table::started(&server).await;
    let week = [
        "monday",
        "tuesday",
        "wednesday",
        "thursday",
        "friday",
        "saturday",
        "sunday",
    ];
    for (schedule, cause) in [
        (json!({"kind": "period", "seconds": 0}), "1 second"),
        (json!({"kind": "period", "seconds": u32::MAX}), "60 days"),
        (
            json!({"kind": "period", "seconds": 60, "short_seconds": 61}),
            "longer",
        ),
        (
            json!({"kind": "daily", "time": "18:00", "zone": "Mars/Olympus"}),
            "not a time zone",
        ),
        (
            json!({"kind": "daily", "time": "18:00", "zone": "UTC", "days_off": week}),
            "one day",
        ),
    ] {
        let reply = table
            .act(json!({"act": "set_pace", "pace": {"schedule": schedule}}))
            .await;
        assert!(reply.error(422).contains(cause), "{}", reply.text());
    }
    assert_eq!(deadline(&table).await, None);
}

#[tokio::test]
async fn the_real_server_keeps_a_deadline_across_a_restart_and_enforces_it() {
    let folder = TempDir::new().unwrap();
    let server = Process::serve(folder.path());
    let mut table = Table::started_with(&server.client, json!({"deadline_seconds": 1})).await;
    drop(server);
    let server = Process::serve(folder.path());
    table.move_to(&server.client.base);
    let moved_on = async {
        while question(&table).await == 1 {
            tokio::time::sleep(std::time::Duration::from_millis(100)).await;
        }
    };
    tokio::time::timeout(std::time::Duration::from_secs(60), moved_on)
        .await
        .unwrap();
}
