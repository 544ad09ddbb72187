//! An act from a page that the game has left behind does only what that page named, or nothing.

use reqwest::Method;
use serde_json::{Value, json};

use super::desk::assert_says;
use crate::harness::{Browser, Form, Reply, Server, Table};

async fn scene() -> (Server, Table, Browser) {
    let server = Server::start().await;
    let table = Table::started_with(&server, json!({"deadline_seconds": 3600})).await;
    let browser = Browser::new(&table.moderator);
    (server, table, browser)
}

async fn form(table: &Table, button: &str) -> Form {
    let browser = Browser::new(&table.moderator);
    browser.open(&table.page("/desk")).await.form(button)
}

/// The form of the page that asks whether the moderator is sure.
async fn confirmation(table: &Table, form: &Form) -> Form {
    let asked = Browser::new(&table.moderator).send(form).await;
    assert_ne!(asked.text("#confirm"), "");
    asked.form("")
}

async fn assert_stale(table: &Table, form: &Form, cause: &str) {
    let before = table.views().await;
    let page = Browser::new(&table.moderator).send(form).await;
    assert_eq!(page.status, 409, "{}", page.text("main"));
    assert_says(&page.text("main"), cause);
    assert_eq!(table.views().await, before);
}

/// The newcomer has the same name, so only the seat's history tells the two apart.
async fn give_to_a_namesake(table: &mut Table, seat: &str) {
    let code = table.replace(seat).await;
    let name = format!("Envoy of {seat}");
    table.join(&code, json!({"name": name})).await;
}

#[tokio::test]
async fn an_act_on_a_seat_reaches_only_the_player_whom_the_page_named() {
    let (_server, mut table, _) = scene().await;
    let mut old = Vec::new();
    for button in ["Replace", "Hand to a bot", "Make a moderator", "Move on"] {
        let first = form(&table, button).await;
        old.push(confirmation(&table, &first).await);
        old.extend((button != "Move on").then_some(first));
    }
    give_to_a_namesake(&mut table, "austria").await;
    for form in &old {
        assert_stale(&table, form, "Austria has changed hands").await;
    }
}

#[tokio::test]
async fn a_seat_is_handed_back_only_to_the_player_whom_the_page_named() {
    let (_server, mut table, _) = scene().await;
    let to_bot = json!({"act": "hand_to_bot", "seat": "austria"});
    table.act(to_bot.clone()).await.ok();
    let back = form(&table, "Hand back").await;
    give_to_a_namesake(&mut table, "austria").await;
    table.act(to_bot).await.ok();
    assert_stale(&table, &back, "changed hands").await;
}

#[tokio::test]
async fn what_was_meant_for_an_empty_seat_does_not_touch_the_player_who_has_taken_it() {
    let server = Server::start().await;
    let mut table = Table::hosted(&server, json!({})).await;
    let seating = Browser::new(&table.moderator).open(&table.page("")).await;
    let bot = form(&table, "Hand to a bot").await;
    let old = [
        seating.form("Hand to a bot"),
        form(&table, "Make a new invitation").await,
        confirmation(&table, &bot).await,
    ];
    let delete = confirmation(&table, &form(&table, "Delete").await).await;
    let code = table.invitations["austria"].clone();
    table.join(&code, json!({"name": "Just in time"})).await;
    for form in &old {
        assert_stale(&table, form, "Austria has changed hands").await;
    }
    assert_stale(&table, &delete, "Something new has happened").await;
}

#[tokio::test]
async fn moving_on_defaults_nobody_whom_the_page_did_not_name() {
    let (_server, table, browser) = scene().await;
    table.order("spain", "ready").await.ok();
    let advance = confirmation(&table, &form(&table, "Move on").await).await;
    table.order("spain", "unready").await.ok();
    assert_stale(&table, &advance, "now waits for Spain too").await;

    table.order("spain", "ready").await.ok();
    table.order("france", "ready").await.ok();
    assert_says(&browser.send(&advance).await.text("#done"), "moved on");
}

#[tokio::test]
async fn an_act_meant_for_one_question_is_refused_at_the_next() {
    let (server, table, _) = scene().await;
    let soon = (server.service.now() + jiff::SignedDuration::from_hours(72)).timestamp();
    let mut old = vec![
        form(&table, "Remind").await,
        form(&table, "Extend").await,
        (form(&table, "Set the deadline").await).with("at", &soon.strftime("%FT%R").to_string()),
    ];
    for button in ["Take back", "End…"] {
        let first = form(&table, button).await.with("reason", "As agreed");
        old.push(confirmation(&table, &first).await);
    }
    table.advance().await;
    for form in &old {
        assert_stale(&table, form, "already moved on").await;
    }
}

#[tokio::test]
async fn two_tabs_do_one_thing_once_and_a_form_sent_twice_succeeds_twice() {
    for (button, confirmed, cause) in [
        ("Extend", false, "deadline has already changed"),
        ("Correct", false, "has changed to 7"),
        ("Take back", true, "already moved on"),
        ("Replace", true, "changed hands"),
    ] {
        let (_server, mut table, browser) = scene().await;
        let mut tabs = Vec::new();
        for _ in 0..2 {
            let typed = (form(&table, button).await.with("reason", "A slip"))
                .with("figure", "spain.debt")
                .with("value", "7");
            tabs.push(match confirmed {
                true => confirmation(&table, &typed).await,
                false => typed,
            });
        }
        table.seats.remove("austria");
        assert_eq!(browser.send(&tabs[0]).await.status, 200, "{button}");
        let once = table.views().await;
        assert_eq!(browser.send(&tabs[0]).await.status, 200, "{button}");
        assert_eq!(table.views().await, once, "{button}");
        assert_stale(&table, &tabs[1], cause).await;
    }
}

#[tokio::test]
async fn resuming_ends_only_the_pause_that_the_page_showed() {
    let (server, table, _) = scene().await;
    table.act(json!({"act": "pause"})).await.ok();
    let resume = form(&table, "Resume").await;
    server.wait(jiff::SignedDuration::from_mins(1)).await;
    for act in ["resume", "pause"] {
        table.act(json!({"act": act})).await.ok();
    }
    assert_stale(&table, &resume, "paused again").await;
}

#[tokio::test]
async fn no_figure_is_taken_for_changed_when_it_is_as_the_desk_showed_it() {
    let server = Server::start().await;
    for game in ["westphalia", "hre"] {
        let table = Table::started_with(&server, json!({"game": game})).await;
        let desk = Browser::new(&table.moderator);
        let desk = desk.open(&table.page("/desk")).await;
        let [names, values] =
            ["name", "value"].map(|it| desk.attributes("input[name^='from.']", it));
        assert!(names.len() > 10, "{game}");
        for (name, from) in names.iter().zip(values) {
            let key = name.strip_prefix("from.");
            let act =
                json!({"act": "correct", "key": key, "from": from, "value": "", "reason": ""});
            assert_says(&table.act(act).await.error(422), "reason cannot be empty");
        }
    }
}

#[tokio::test]
async fn a_program_can_say_what_it_saw() {
    let (_server, mut table, _) = scene().await;
    let holders = |desk: &Value| -> Value {
        let seats = desk["seats"].as_array().unwrap().iter();
        (seats.map(|it| (it["id"].as_str().unwrap(), it["holder"].clone()))).collect()
    };
    let old = table.desk().await;
    give_to_a_namesake(&mut table, "spain").await;
    let (new, due) = (
        table.desk().await,
        table.view("stranger").await["deadline"].take(),
    );
    let extend = |seen| json!({"act": "extend", "seconds": 60, "deadline": seen});
    table.act(extend(Value::Null)).await.error(409);
    table.act(extend(due)).await.ok();
    for (desk, status) in [(&old, 409), (&new, 200)] {
        let advance = json!({"question": desk["question"], "holders": holders(desk)});
        let advanced = table.moderator.post(&table.api("/advance"), advance).await;
        advanced.expect(status);
        let replace = json!({"act": "replace", "seat": "spain", "holder": holders(desk)["spain"]});
        table.act(replace).await.expect(status);
    }
    table
        .act(json!({"act": "end", "reason": "Done"}))
        .await
        .ok();
    for (desk, status) in [(new, 409), (table.desk().await, 204)] {
        let path = table.api(&format!("?version={}", desk["version"]));
        let deleted = Reply::to(table.moderator.request(Method::DELETE, &path)).await;
        deleted.expect(status);
    }
}
