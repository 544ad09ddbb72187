//! Backups: by command, each day, and put back.

mod restores;

use std::cell::Cell;
use std::fs;

use chancery::service::backups::DailyBackups;
use chancery::service::{Clock, DATABASE};
use futures_util::future::join;
use jiff::SignedDuration;
use serde_json::json;
use tempfile::TempDir;

use super::fixtures::{copy_of, first_release};
use super::operate;
use crate::harness::{Mailer, Process, Server, Table, command};

fn names(folder: &TempDir) -> Vec<String> {
    let entries = fs::read_dir(folder.path()).unwrap();
    let mut names =
        Vec::from_iter(entries.map(|it| it.unwrap().file_name().into_string().unwrap()));
    names.sort();
    names
}

#[tokio::test]
async fn trial_40_a_backup_under_load_is_restored_elsewhere_with_its_keys_and_reply_addresses() {
    let server = Server::start().await;
    let post = Mailer::of(&server).await;
    let mut quiet = post.table(&server, json!({})).await;
    let notices = post.deliver().await;
    let notice = notices
        .iter()
        .find(|mail| mail.to.starts_with("spain"))
        .unwrap();
    let mut busy = Table::started(&server).await;

    let elsewhere = TempDir::new().unwrap();
    let (data, backup) = (
        elsewhere.path().join("data"),
        elsewhere.path().join("backup.db"),
    );
    let (done, mut during) = (Cell::new(false), 0);
    let load = async {
        while !done.get() {
            busy.write("spain", &[], "Hurry.").await.ok();
            if !busy.awaiting().await.is_empty() {
                busy.advance().await;
            }
            during += 1;
        }
    };
    let (live, file) = (server.folder().to_owned(), backup.clone());
    join(load, async {
        let taking = move || operate(&live, &[&"backup", &file]).succeeded();
        tokio::task::spawn_blocking(taking).await.unwrap();
        done.set(true);
    })
    .await;
    assert!(during > 0);

    operate(&data, &[&"restore", &backup]).succeeded();
    assert!(operate(&data, &[&"audit"]).succeeded().contains("2 sound"));
    let restored = Process::serve(&data);
    quiet.move_to(&restored.client.base);
    busy.move_to(&restored.client.base);
    busy.write("france", &[], "Still here.").await.ok();

    let (from, to) = (&notice.to, notice.header("Reply-To"));
    let reply = elsewhere.path().join("reply.eml");
    fs::write(
        &reply,
        format!("From: {from}\r\nTo: {to}\r\nMessage-ID: <1@players.example>\r\n\r\nready\r\n"),
    )
    .unwrap();
    let mut receive = command();
    receive
        .args(["receive", "--data"])
        .arg(&data)
        .stdin(fs::File::open(reply).unwrap());
    assert!(receive.output().unwrap().status.success());
    assert_eq!(quiet.view("spain").await["can_take_back"], "ready");
}

#[tokio::test]
async fn a_restore_waits_for_the_server_to_stop_and_keeps_what_it_replaces() {
    let (data, backup) = (TempDir::new().unwrap(), first_release().join(DATABASE));
    let server = Process::serve(data.path());
    let lost = Table::started(&server.client).await;
    operate(data.path(), &[&"restore", &backup]).refused("another Chancery is serving it");
    // It is killed, so its game is only in its log.
    drop(server);

    let said = operate(data.path(), &[&"restore", &backup]).succeeded();
    assert!(
        !operate(data.path(), &[&"games"])
            .succeeded()
            .contains(&lost.id)
    );
    assert!(
        operate(data.path(), &[&"audit"])
            .succeeded()
            .contains("3 sound")
    );
    let aside = said
        .trim_end()
        .trim_end_matches('.')
        .split_once("is now ")
        .unwrap()
        .1;
    operate(data.path(), &[&"restore", &aside]).succeeded();
    assert!(
        operate(data.path(), &[&"games"])
            .succeeded()
            .contains(&lost.id)
    );
}

#[test]
fn what_is_no_sound_backup_is_refused_and_nothing_changes() {
    let (data, files) = (copy_of(&first_release()), TempDir::new().unwrap());
    let good = fs::read(data.path().join(DATABASE)).unwrap();
    let file = files.path().join("backup.db");
    operate(data.path(), &[&"restore", &file]).refused("No such file");
    for (bytes, cause) in [
        (&b""[..], "not a Chancery database"),
        (b"{\"format\": 1}", "not a Chancery database"),
        (&good[..good.len() / 2], "malformed"),
    ] {
        fs::write(&file, bytes).unwrap();
        operate(data.path(), &[&"restore", &file]).refused(cause);
    }
    for own in [DATABASE, "serving.lock"] {
        operate(data.path(), &[&"backup", &data.path().join(own)]).refused("own files");
    }
    operate(data.path(), &[&"import", &file]).refused("chancery restore");
    operate(&file, &[&"restore", &file]).refused("not a directory");
    fs::write(&file, "My notes").unwrap();
    operate(data.path(), &[&"backup", &file]).refused("is no backup");
    operate(data.path(), &[&"backup", &files.path()]).refused("is a folder");
    operate(data.path(), &[&"backup", &files.path().join("no/such.db")]).refused("No such file");
    operate(files.path(), &[&"backup", &file]).refused("there is no database");
    assert_eq!(fs::read(data.path().join(DATABASE)).unwrap(), good);
}

#[tokio::test]
async fn there_is_one_backup_a_day_and_only_the_oldest_of_those_are_removed() {
    let (data, folder, clock) = (
        copy_of(&first_release()),
        TempDir::new().unwrap(),
        Clock::default(),
    );
    fs::write(folder.path().join("chancery-by-hand.db"), "").unwrap();
    clock.set("2030-01-30T06:00Z".parse().unwrap());
    let daily = DailyBackups {
        data: data.path().to_owned(),
        folder: folder.path().to_owned(),
        keep: 2.try_into().unwrap(),
        clock: clock.clone(),
    };
    for _ in 0..6 {
        daily.catch_up().await.unwrap();
        clock.advance(SignedDuration::from_hours(12));
    }
    let kept = [
        "chancery-2030-01-31.db",
        "chancery-2030-02-01.db",
        "chancery-by-hand.db",
    ];
    assert_eq!(names(&folder), kept);
}

#[tokio::test]
async fn a_server_with_a_folder_for_backups_takes_one_as_it_starts() {
    let (data, folder) = (copy_of(&first_release()), TempDir::new().unwrap());
    let _server = Process::serve_by(
        command().env("CHANCERY_BACKUPS", folder.path()),
        data.path(),
    );
    let taken = async {
        loop {
            match names(&folder).pop().filter(|name| name.ends_with(".db")) {
                Some(name) => break folder.path().join(name),
                None => tokio::time::sleep(std::time::Duration::from_millis(20)).await,
            }
        }
    };
    let taken = tokio::time::timeout(std::time::Duration::from_mins(1), taken)
        .await
        .unwrap();
    let elsewhere = data.path().join("other");
    operate(&elsewhere, &[&"restore", &taken]).succeeded();
    assert!(
        operate(&elsewhere, &[&"audit"])
            .succeeded()
            .contains("3 sound")
    );
}
