//! A database that is lost is never served as new, and never pushes out the backups of it.

use std::ffi::OsStr;
use std::fs::{self, File};
use std::path::Path;
use std::process::Stdio;
use std::time::Duration;

use chancery::service::backups::DailyBackups;
use chancery::service::{Clock, DATABASE, Service};
use jiff::SignedDuration;
use tempfile::TempDir;

use super::fixtures::{copy_of, first_release};
use super::operate;
use crate::harness::{Database, Process, Table, command};

const CURE: &str = "chancery restore FILE";
const ANY_PORT: &str = "--listen=127.0.0.1:0";

fn cut(file: &Path, length: u64) {
    let file = File::options().write(true).open(file).unwrap();
    file.set_len(length).unwrap();
}

#[track_caller]
fn every_command_refuses(data: &Path) {
    let files =
        || [DATABASE, "chancery.db-wal"].map(|it| fs::read(data.join(it)).unwrap_or_default());
    let (before, export) = (files(), first_release().join("table.json"));
    let commands: [&[&dyn AsRef<OsStr>]; 6] = [
        &[&"games"],
        &[&"audit"],
        &[&"import", &export],
        &[&"forget", &"--email=a@players.example"],
        &[&"backup", &data.join("copy.db")],
        &[&"serve", &ANY_PORT],
    ];
    for command in commands {
        operate(data, command).refused(CURE);
    }
    let received = operate(data, &[&"receive"]);
    assert!(received.code == 75 && received.out.contains(CURE));
    assert!(files() == before, "the files were changed");
}

#[test]
fn a_database_that_is_cut_short_is_refused_by_every_command_until_it_is_restored() {
    let backup = first_release().join(DATABASE);
    let whole = backup.metadata().unwrap().len();
    for length in [0, 1, 100, 4096, whole / 2, whole - 4096, whole - 1] {
        let data = copy_of(&first_release());
        cut(&data.path().join(DATABASE), length);
        every_command_refuses(data.path());
        operate(data.path(), &[&"restore", &backup]).succeeded();
        let audit = operate(data.path(), &[&"audit"]).succeeded();
        assert!(audit.contains("3 sound"));
    }
}

#[tokio::test]
async fn a_database_that_is_cut_short_or_missing_beside_its_log_is_refused() {
    let data = copy_of(&first_release());
    let file = data.path().join(DATABASE);
    operate(data.path(), &[&"audit"]).succeeded();
    let server = Process::serve(data.path());
    Table::started(&server.client).await;
    drop(server);
    for length in [file.metadata().unwrap().len() / 8192 * 4096, 0] {
        cut(&file, length);
        every_command_refuses(data.path());
    }
    fs::remove_file(file).unwrap();
    every_command_refuses(data.path());
}

#[test]
fn a_database_that_is_missing_beside_its_backups_is_refused() {
    let (data, backups) = (TempDir::new().unwrap(), TempDir::new().unwrap());
    let backup = backups.path().join("chancery-2030-01-30.db");
    fs::copy(first_release().join(DATABASE), &backup).unwrap();
    let serve = operate(
        data.path(),
        &[&"serve", &ANY_PORT, &"--backups", &backups.path()],
    );
    assert!(serve.err.contains("chancery-2030-01-30.db"));
    serve.refused(CURE);
    assert!(!data.path().join(DATABASE).exists());

    fs::copy(backup, data.path().join("chancery.version-8.db")).unwrap();
    every_command_refuses(data.path());
}

#[tokio::test]
async fn a_first_start_that_is_killed_leaves_nothing_in_the_way_of_the_next() {
    for files in 1..=4 {
        let data = TempDir::new().unwrap();
        let mut serve = command();
        serve.args([ANY_PORT, "--data"]).arg(data.path());
        let mut first = serve.stdout(Stdio::null()).spawn().unwrap();
        while fs::read_dir(data.path()).unwrap().count() < files {
            std::thread::sleep(Duration::from_micros(200));
        }
        first.kill().unwrap();
        first.wait().unwrap();
        Process::serve(data.path())
            .client
            .get("/")
            .await
            .expect(200);
    }
}

/// A data folder with games, and backups of it for two days, which is as many as are kept.
async fn backed_up() -> (DailyBackups, [TempDir; 2]) {
    let (data, folder) = (copy_of(&first_release()), TempDir::new().unwrap());
    let daily = DailyBackups {
        data: data.path().to_owned(),
        folder: folder.path().to_owned(),
        keep: 2.try_into().unwrap(),
        clock: Clock::default(),
    };
    daily.clock.set("2030-01-01T06:00Z".parse().unwrap());
    assert_eq!(days_pass(&daily, 2).await, [1, 2]);
    (daily, [data, folder])
}

/// Returns the days of the month that have a backup afterwards.
async fn days_pass(daily: &DailyBackups, days: u32) -> Vec<u32> {
    for _ in 0..days {
        daily.catch_up().await.ok();
        daily.clock.advance(SignedDuration::from_hours(24));
    }
    Vec::from_iter((1..=31).filter(|&day| backup_of(daily, day).exists()))
}

fn backup_of(daily: &DailyBackups, day: u32) -> std::path::PathBuf {
    daily.folder.join(format!("chancery-2030-01-{day:02}.db"))
}

#[tokio::test]
async fn a_bad_database_pushes_out_no_good_backup() {
    let emptied = "PRAGMA foreign_keys = ON; DELETE FROM games";
    let exchanged = "UPDATE settings SET value = 'other' WHERE name = 'signet'";
    let set_back = "UPDATE sqlite_sequence SET seq = seq - 1";
    let damaged = "PRAGMA writable_schema = ON;
        UPDATE sqlite_schema SET sql = replace(sql, '(game, report)', '(report, game)')";
    for (harm, left) in [
        (emptied, &[1, 2, 5, 6][..]),
        (exchanged, &[1, 2, 5, 6]),
        (set_back, &[1, 2, 5, 6]),
        (damaged, &[1, 2]),
    ] {
        let (daily, _folders) = backed_up().await;
        let mut database = Database::open(daily.data.join(DATABASE));
        database.run(harm);
        assert_eq!(days_pass(&daily, 4).await, left, "{harm}");
    }
}

#[tokio::test]
async fn an_empty_backup_is_taken_again_and_does_not_count_as_one() {
    let (daily, _folders) = backed_up().await;
    for day in [2, 3] {
        fs::write(backup_of(&daily, day), "").unwrap();
    }
    assert_eq!(days_pass(&daily, 1).await, [1, 2, 3]);
    assert!(backup_of(&daily, 3).metadata().unwrap().len() > 0);
    assert_eq!(days_pass(&daily, 1).await, [3, 4]);
}

#[tokio::test]
async fn a_new_database_does_not_replace_a_backup_that_has_games() {
    let (data, old) = (TempDir::new().unwrap(), copy_of(&first_release()));
    let service = Service::open(data.path(), Clock::default()).await.unwrap();
    service.leave().await;
    let backup = data.path().join("nightly.db");
    for _ in 0..2 {
        operate(old.path(), &[&"backup", &backup]).succeeded();
    }
    let before = fs::read(&backup).unwrap();
    operate(data.path(), &[&"backup", &backup]).refused("the database has none");
    assert!(fs::read(&backup).unwrap() == before);
}
