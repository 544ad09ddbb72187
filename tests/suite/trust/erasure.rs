//! What is erased is gone from every page, and from the disk.

use reqwest::Method;
use serde_json::json;

use super::{is_on_the_disk, operate};
use crate::harness::{Browser, Mailer, Reply, Server, Table, file_part, sample};

const NAME: &str = "Zebulon Quill";
const ADDRESS: &str = "zebulon@players.example";

/// A game in which Spain's player has left every kind of trace.
async fn with_traces(server: &Server, post: &Mailer) -> Table {
    let mut table = Table::hosted(server, json!({"deadline_seconds": 86_400})).await;
    for (seat, code) in table.invitations.clone() {
        let joining = match &*seat {
            "spain" => json!({"name": NAME, "email": ADDRESS}),
            _ => json!({"name": format!("Envoy of {seat}")}),
        };
        table.join(&code, joining).await;
    }
    server
        .service
        .mailboxes()
        .confirm_address(&post.deliver().await[0].token())
        .await
        .unwrap();
    post.deliver().await;
    table
        .write("spain", &[], &"Zebulon’s post. ".repeat(500))
        .await
        .ok();
    table
        .write("spain", &["france"], "Zebulon’s letter.")
        .await
        .ok();
    table
        .write("france", &["spain"], "France’s answer.")
        .await
        .ok();
    let form = reqwest::multipart::Form::new().text("to", "");
    let form = form.part("file", file_part("Zebulon.png", sample("board.png")));
    let request = table
        .client("spain")
        .request(Method::POST, &table.api("/messages"));
    Reply::to(request.multipart(form)).await.ok();
    let browser = Browser::new(table.client("spain"));
    let notes = browser.open(&table.page("/notes")).await.form("Save");
    assert_eq!(
        browser
            .send(&notes.with("body", "Zebulon’s notes."))
            .await
            .status,
        200
    );
    for act in ["appoint", "hand_to_bot", "hand_back"] {
        table.act(json!({"act": act, "seat": "spain"})).await.ok();
    }
    for trace in [NAME, ADDRESS, "Zebulon’s notes", "Zebulon.png"] {
        assert!(is_on_the_disk(server.folder(), trace), "{trace}");
    }
    table
}

#[track_caller]
fn leaves_no_trace(server: &Server) {
    assert!(!is_on_the_disk(server.folder(), "ebulon"));
    assert_eq!(server.count("SELECT count(*) FROM attachments"), 0);
    operate(server.folder(), &[&"audit"]).succeeded();
}

#[tokio::test]
async fn a_player_erases_their_data_and_the_game_goes_on_without_them() {
    let server = Server::start().await;
    let mut table = with_traces(&server, &Mailer::of(&server).await).await;
    let page = table.page("");
    assert!(server.get(&page).await.text().contains(NAME));

    let browser = Browser::new(table.client("spain"));
    let warning = browser.open("/me/forget").await;
    assert!(warning.text(".notice").contains("The congress"));
    let form = warning.form("Erase my data");
    assert!(
        browser
            .send(&form)
            .await
            .text(".refusal")
            .contains("Tick the box")
    );
    table.view("spain").await;
    assert_eq!(
        browser.send(&form.with("sure", "yes")).await.text("h1"),
        "Your data is erased"
    );

    leaves_no_trace(&server);
    assert!(!server.get(&page).await.text().contains("ebulon"));
    table.client("spain").get(&table.api("")).await.error(401);
    let report = table.report(1).await;
    for line in [
        "A former player takes the seat of",
        "appoints a former player",
        "leaves the game",
    ] {
        assert!(report.contains(line), "{report}");
    }
    assert!(
        table
            .mail_of("france")
            .await
            .contains(&"France’s answer.".to_owned())
    );
    let code = table.desk().await["seats"][2]["invitation"].take();
    table
        .join(code.as_str().unwrap(), json!({"name": "An heir"}))
        .await;
    table.finish().await;
}

#[tokio::test]
async fn the_operator_erases_a_player_who_was_replaced_by_their_address() {
    let server = Server::start().await;
    let table = with_traces(&server, &Mailer::of(&server).await).await;
    table.replace("spain").await;
    operate(server.folder(), &[&"forget", &"--email=zebulon"]).refused("address");
    let said = operate(
        server.folder(),
        &[&"forget", &"--email", &ADDRESS.to_uppercase()],
    );
    assert_eq!(said.succeeded(), "Erased 1 player.\n");
    leaves_no_trace(&server);
}

#[tokio::test]
async fn a_finished_game_still_verifies_without_its_player() {
    let server = Server::start().await;
    let table = with_traces(&server, &Mailer::of(&server).await).await;
    table.finish().await;
    operate(
        server.folder(),
        &[&"forget", &"--game", &table.id, &"--seat=Spain"],
    )
    .succeeded();
    leaves_no_trace(&server);
    let export = server.get(&table.api("/export")).await;
    assert_eq!(export.ok()["seats"][2]["player"], "A former player");
    chancery::service::Export::read(&export.bytes)
        .unwrap()
        .verify()
        .unwrap();
}

#[tokio::test]
async fn a_moderators_games_pass_to_a_player_or_go_if_there_is_none() {
    let server = Server::start().await;
    let shared = Table::started(&server).await;
    let lonely = Table::hosted(&shared.moderator, json!({})).await;
    let said = operate(
        server.folder(),
        &[&"forget", &"--game", &shared.id, &"--moderator"],
    );
    let said = said.succeeded();
    assert!(
        said.contains(&lonely.id) && !said.contains(&shared.id),
        "{said}"
    );
    server.get(&lonely.api("")).await.error(404);
    shared
        .client("austria")
        .get(&shared.api("/desk"))
        .await
        .ok();
    assert!(
        shared
            .report(1)
            .await
            .contains("Envoy of austria now moderates")
    );
}

#[tokio::test]
async fn the_operator_removes_one_game_though_it_is_damaged() {
    let server = Server::start().await;
    let kept = Table::started(&server).await;
    let pack = include_str!("../../../docs/examples/border-raid.toml");
    let new = json!({"game": "table", "title": "Zebulon’s war", "scenario": format!("# Zebulon\n{pack}")});
    let table = Table::started_with(&server, new).await;
    table.write("moderator", &[], "By Zebulon.").await.ok();
    let damage = "PRAGMA secure_delete = ON; UPDATE games SET snapshot = '{' WHERE kind = 'table'";
    server.database().run(damage);
    assert!(
        operate(server.folder(), &[&"games"])
            .succeeded()
            .contains("Zebulon’s war")
    );

    operate(server.folder(), &[&"remove", &table.id]).succeeded();
    leaves_no_trace(&server);
    server.get(&table.page("")).await.expect(404);
    operate(server.folder(), &[&"remove", &table.id]).refused("no such game");
    kept.order("spain", "ready").await.ok();
}
