//! The data folder, and the ways in which it can be unfit.

use std::fs;
use std::net::TcpListener;

use chancery::service::DATABASE;
use tempfile::TempDir;

use super::fixtures::{copy_of, first_release};
use super::operate;
use crate::harness::{Database, Process, Table};

#[tokio::test]
async fn trial_37_a_second_server_is_refused_the_folder_and_the_port() {
    let (data, other) = (TempDir::new().unwrap(), TempDir::new().unwrap());
    let first = Process::serve(data.path());
    let table = Table::started(&first.client).await;
    operate(data.path(), &[&"serve", &"--listen=127.0.0.1:0"])
        .refused("another Chancery is serving it");
    table.order("spain", "ready").await.ok();

    let taken = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = taken.local_addr().unwrap().to_string();
    operate(other.path(), &[&"serve", &"--listen", &address])
        .refused(&format!("cannot listen on {address}"));
    assert_eq!(fs::read_dir(other.path()).unwrap().count(), 0);

    drop(first);
    Process::serve(data.path())
        .client
        .get(&table.api(""))
        .await
        .ok();
}

#[tokio::test]
async fn trial_38_a_path_may_have_spaces_and_a_question_mark() {
    let folder = TempDir::new().unwrap();
    let [data, backup, moved] = ["my games?mode=ro #1", "a copy? %20.db", "file:new home?"]
        .map(|name| folder.path().join(name));
    let server = Process::serve(&data);
    Table::started(&server.client).await;
    assert!(data.join(DATABASE).exists());
    operate(&data, &[&"backup", &backup]).succeeded();
    operate(&moved, &[&"restore", &backup]).succeeded();
    assert!(operate(&moved, &[&"audit"]).succeeded().contains("1 sound"));
}

#[cfg(unix)]
#[test]
fn trial_38_a_folder_or_a_database_that_is_read_only_is_refused() {
    use std::os::unix::fs::{MetadataExt, PermissionsExt};
    use std::os::unix::process::CommandExt;
    use std::process::Command;

    let set_mode = |path: &std::path::Path, mode| {
        fs::set_permissions(path, fs::Permissions::from_mode(mode)).unwrap()
    };
    // Root can write anywhere, so the server runs as another user, from where that user can reach it.
    let programs = TempDir::new().unwrap();
    set_mode(programs.path(), 0o755);
    let mut copy = Command::new("cp");
    assert!(
        copy.arg(env!("CARGO_BIN_EXE_chancery"))
            .arg(programs.path())
            .status()
            .unwrap()
            .success()
    );

    for (folder_mode, cause) in [(0o555, "Permission denied"), (0o777, "readonly")] {
        let data = copy_of(&first_release());
        set_mode(&data.path().join(DATABASE), 0o444);
        set_mode(data.path(), folder_mode);
        let mut serve = Command::new(programs.path().join("chancery"));
        if programs.path().metadata().unwrap().uid() == 0 {
            serve.uid(65_534);
        }
        serve
            .env_clear()
            .args(["--listen=127.0.0.1:0", "--data"])
            .arg(data.path());
        let said = String::from_utf8(serve.output().unwrap().stderr).unwrap();
        assert!(
            said.contains("cannot use the data folder") && said.contains(cause),
            "{said}"
        );
        set_mode(data.path(), 0o700);
    }
}

#[test]
fn a_database_from_a_newer_version_is_refused_and_left_as_it_was() {
    let data = copy_of(&first_release());
    let file = data.path().join(DATABASE);
    Database::open(&file).run("PRAGMA user_version = 999");
    let before = fs::read(&file).unwrap();
    operate(data.path(), &[&"serve", &"--listen=127.0.0.1:0"]).refused("newer Chancery");
    operate(&data.path().join("other"), &[&"restore", &file]).refused("version 999");
    assert_eq!(fs::read(&file).unwrap(), before);
}

#[test]
fn a_database_is_backed_up_before_it_is_migrated_and_a_backup_migrates_nothing() {
    let data = copy_of(&first_release());
    let open = |name| Database::open(data.path().join(name));
    let version = |name| open(name).value::<u32>("PRAGMA user_version");
    let back_to_6 = "DROP TABLE mentions; DROP INDEX messages_by_player; PRAGMA user_version = 6";
    open(DATABASE).run(back_to_6);
    operate(data.path(), &[&"backup", &data.path().join("copy.db")]).succeeded();
    assert_eq!([version(DATABASE), version("copy.db")], [6, 6]);

    let audit = operate(data.path(), &[&"audit"]).succeeded();
    assert!(version(DATABASE) > 6 && version("chancery.version-6.db") == 6);
    let (before, elsewhere) = (
        data.path().join("chancery.version-6.db"),
        data.path().join("other"),
    );
    operate(&elsewhere, &[&"restore", &before]).succeeded();
    assert_eq!(operate(&elsewhere, &[&"audit"]).succeeded(), audit);
}

#[test]
fn an_audit_names_each_kind_of_damage() {
    for (damage, cause) in [
        ("DELETE FROM journal WHERE seq = 3", "chain breaks"),
        (
            "UPDATE journal SET link = json_set(link, '$.entry.seat', 9) WHERE seq = 2",
            "chain breaks at entry 2",
        ),
        (
            "UPDATE games SET snapshot = json_set(snapshot, '$.question', 999)",
            "another position",
        ),
        ("DELETE FROM reports WHERE number = 1", "reports"),
    ] {
        let data = copy_of(&first_release());
        Database::open(data.path().join(DATABASE)).run(damage);
        operate(data.path(), &[&"audit"]).refused(cause);
    }
}

#[test]
fn health_says_whether_a_server_answers() {
    let data = TempDir::new().unwrap();
    let server = Process::serve(data.path());
    let everywhere = server.client.base.replace("http://127.0.0.1", "0.0.0.0");
    let health = || crate::harness::chancery(&[&"health", &"--listen", &everywhere]);
    assert_eq!(health().succeeded(), "ok\n");
    drop(server);
    health().refused("no server answers");
}
