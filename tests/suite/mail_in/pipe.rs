//! `chancery receive`, as a mail server runs it.

use std::io::{Seek, Write};
use std::path::Path;
use std::process::Command;

use chancery::channels::mail_in::MAX_MAIL_BYTES;
use tempfile::TempDir;

use super::{Game, only_to, reply, says};

/// The exit status, and what was printed.
pub fn pipe(data: &Path, recipient: &str, mail: &str) -> (i32, String) {
    let mut input = tempfile::tempfile().unwrap();
    input.write_all(mail.as_bytes()).unwrap();
    input.rewind().unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_chancery"));
    command.args(["receive", "--recipient", recipient, "--data"]);
    let output = command.arg(data).env_clear().stdin(input).output().unwrap();
    (
        output.status.code().unwrap(),
        String::from_utf8(output.stdout).unwrap(),
    )
}

#[tokio::test(flavor = "multi_thread")]
async fn mail_is_piped_in_beside_a_running_server_which_answers_it() {
    let game = Game::start().await;
    let mail = reply(game.notice("spain"), "ready");
    let mail = format!("From spain@players.example Tue Jan  5 10:00:00 2027\n{mail}");
    let france = format!("games+{}@x", game.notice("france").token().expose());
    let data = game.server.folder();
    std::thread::scope(|scope| {
        for (recipient, mail) in [("", &*mail), ("", &mail), (&france, "Subject: x\n\nready")] {
            scope.spawn(move || assert_eq!(pipe(data, recipient, mail).0, 0));
        }
    });
    assert!(!game.awaits("spain").await && !game.awaits("france").await);
    says(only_to("spain", &game.post.deliver().await), "were taken");

    let heartbeats = "SELECT count(*) FROM settings WHERE name != 'signet'";
    assert_eq!(game.server.count(heartbeats), 0);
}

#[tokio::test(flavor = "multi_thread")]
async fn the_exit_status_tells_the_mail_server_what_to_do() {
    let game = Game::start().await;
    for (mail, status, start) in [
        (reply(game.notice("spain"), "redy"), 0, "The mail was read"),
        (
            "Precedence: bulk\n\nready".into(),
            0,
            "The mail was automatic",
        ),
        ("From: spain@players.example\n\nready".into(), 67, "5.1.1 "),
        ("x".repeat(MAX_MAIL_BYTES + 1), 65, "5.3.4 "),
        (String::new(), 65, "5.6.0 "),
    ] {
        let (found, said) = pipe(game.server.folder(), "", &mail);
        assert!(found == status && said.starts_with(start), "{found} {said}");
    }
}

#[test]
fn with_no_database_the_mail_must_wait_and_none_is_made() {
    let folder = TempDir::new().unwrap();
    let (status, said) = pipe(folder.path(), "", "Subject: x\n\nready");
    assert!(status == 75 && said.starts_with("4.3.0 there is no database"));
    assert_eq!(folder.path().read_dir().unwrap().count(), 0);
}
