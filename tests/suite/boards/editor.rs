//! The library's forms, with no script.

use chancery::engine::editor::{Draft, Rows};
use chancery::games;

use super::{Host, item_of, own_westphalia, says};
use crate::harness::{Browser, Server, Settings};

#[test]
fn every_form_can_be_saved_as_it_is_shown_and_none_lacks_a_figure() {
    for kind in games::ALL {
        let editor = (kind.editor)().unwrap();
        for start in &editor.starts {
            let text = kind.standard_scenario(&start.options).unwrap();
            let (before, mut draft): (toml::Table, _) =
                (text.parse().unwrap(), Draft::read(&text).unwrap());
            for form in &editor.forms {
                let records = draft.records(form);
                assert!(
                    kind.about.id == "table" || !records.is_empty(),
                    "{}",
                    form.id
                );
                draft.save(form, &records).unwrap();
                let is_plain = |table: &&toml::Table| {
                    form.rows == Rows::One && table.values().all(toml::Value::is_integer)
                };
                if let Some(table) = before
                    .get(&form.path)
                    .and_then(toml::Value::as_table)
                    .filter(is_plain)
                {
                    assert_eq!(form.fields.len(), table.len(), "{}", form.id);
                }
            }
            assert_eq!(
                toml::from_str::<toml::Table>(&draft.to_string()).unwrap(),
                before,
                "{}",
                start.id
            );
        }
    }
}

#[tokio::test]
async fn a_figure_is_saved_beside_its_comment_and_a_game_is_hosted_with_it() {
    let server = Server::start().await;
    let host = Host::starting(&server, "westphalia-standard").await;
    let form = host
        .open("")
        .await
        .form("Save: Victory")
        .with("0.1", " 15 ");
    for _ in 0..2 {
        assert_eq!(
            host.browser
                .send(&form)
                .await
                .text("#form-victory #outcome"),
            "Saved."
        );
    }
    let text = host.text().await;
    says(&text, "france_debt = 15   # [R]");

    let link = &host.open("").await.attributes("#readiness a", "href")[0];
    let page = host.browser.open(link).await;
    says(&page.text("#kept"), "My box");
    let game = host
        .browser
        .send(
            &page
                .form("Create the game")
                .with("title", "Ours")
                .with("name", "Ann"),
        )
        .await;
    let played = server
        .get(&format!("{}/scenario.toml", game.path))
        .await
        .text();
    assert_eq!(played.trim(), text.trim());
}

#[tokio::test]
async fn a_bad_figure_is_pointed_at_and_what_was_typed_is_kept() {
    let server = Server::start().await;
    let host = Host::starting(&server, "westphalia-standard").await;
    let (before, page) = (host.text().await, host.open("/figures").await);
    let refused = host
        .browser
        .send(&page.form("Save: Commerce").with("0.0", "2, 3, four"))
        .await;
    says(&refused.text("#form-cards .refusal"), "“four” is not one");
    assert_eq!(refused.form("Save: Commerce").value("0.0"), "2, 3, four");
    assert_eq!(host.text().await, before);

    let saved = host
        .browser
        .send(&page.form("Save: Pieces").with("0.2", "0"))
        .await;
    assert_eq!(
        saved.text("#form-pieces label:has([name='0.2']) .fault"),
        "0 must be from 1 to 99."
    );
    says(
        &saved.text("#readiness"),
        "Not ready yet. “Most units in an army”: 0 must be from 1 to 99.",
    );
    let hosting = host
        .browser
        .open(&format!(
            "/host?item={}",
            host.item.rsplit('/').next().unwrap()
        ))
        .await;
    says(&hosting.text(".refusal"), "“My box” is not ready to play");
}

#[tokio::test]
async fn rows_are_added_and_taken_out_and_a_stale_tab_is_warned_first() {
    let server = Server::start().await;
    let host = Host::starting(&server, "westphalia-standard").await;
    let blank = host
        .open("/figures")
        .await
        .form("Save: The table of arrears");
    let form = blank
        .clone()
        .with("1.0", "")
        .with("1.1", "")
        .with("9.0", "30")
        .with("9.1", "14");
    for _ in 0..2 {
        let page = host.browser.send(&form).await;
        assert_eq!(page.status, 200);
        says(
            &page.text("tr:has([name='8.0']) + .fault-row"),
            "must begin at 0 and ascend",
        );
    }
    says(
        &host.text().await,
        "{ from = 0, add = 0 },\n  { from = 8, add = 2 },",
    );

    let stale = host.browser.send(&blank.with("0.1", "1")).await;
    assert_eq!(stale.status, 409);
    let page = host
        .browser
        .send(&stale.form("Save: The table of arrears"))
        .await;
    says(&page.text("#readiness"), "Ready to play");
    says(
        &host.text().await,
        "{ from = 0, add = 1 },\n  { from = 4, add = 1 },",
    );
}

#[tokio::test]
async fn an_unreachable_area_and_a_border_to_nowhere_are_marked_at_their_place() {
    let server = Server::start().await;
    let host = Host::with_text(&server, "westphalia-own", &own_westphalia()).await;
    let form = host
        .open("/board")
        .await
        .form("Add the area")
        .with("name", "Münster")
        .with("x", "40")
        .with("y", "30");
    let form = form
        .with("0.2", "catholic")
        .with("0.3", "austria")
        .and("0.3", "")
        .and("0.3", "sweden");
    for _ in 0..2 {
        let page = host.browser.send(&form).await;
        assert_eq!(page.attributes(".faulty", "data-spot"), ["munster"]);
        says(&page.text(".faulty title"), "cannot be reached");
    }
    let twin = host.browser.send(&form.with("x", "41")).await;
    says(
        &twin.text("#place .refusal"),
        "The board has Münster already",
    );
    assert_eq!(twin.form("Add the area").value("x"), "41");
    host.click(&[("act", "join"), ("place", "munster"), ("other", "hesse")])
        .await;

    // Its borders follow it to its new name.
    let form = host
        .open("/board?place=munster")
        .await
        .form("Save the area")
        .with("name", "The Ems");
    for _ in 0..2 {
        says(
            &host.browser.send(&form).await.text("#readiness"),
            "Ready to play",
        );
    }
    let text = host.text().await;
    let area = &toml::from_str::<toml::Table>(&text).unwrap()["area"]["ems"];
    assert_eq!(area["claims"].to_string(), r#"["austria", "sweden"]"#);
    assert_eq!(area["at"].to_string(), "[0.4, 0.3]");

    let host = Host::with_text(
        &server,
        "westphalia-own",
        &text.replace(r#"["breda"]"#, r#"["breda", "atlantis"]"#),
    )
    .await;
    let page = host.open("/board?place=hague").await;
    says(
        &page.text("#place .fault"),
        "borders “atlantis”, which is not an area",
    );
    says(
        &host
            .browser
            .send(&page.form("Part it from atlantis"))
            .await
            .text("#readiness"),
        "Ready to play",
    );
}

#[tokio::test]
async fn one_press_has_bots_try_a_scenario() {
    let server = Server::start().await;
    let scenario = own_westphalia().replace("spain_debt = 25", "spain_debt = 999");
    let host = Host::with_text(&server, "westphalia-own", &scenario).await;
    let page = host
        .browser
        .send(&host.open("/board").await.form("Have bots try it"))
        .await;
    says(&page.text("#outcome h2"), "games between bots");
    let rows = page.text("#outcome tbody tr");
    assert_eq!(rows.split(" | ").count(), 7);
    says(&rows, "Nobody0 0%");
}

#[tokio::test]
async fn a_grid_and_counters_make_a_pack_and_its_board_can_be_lent_to_another() {
    let server = Server::start().await;
    let host = Host::starting(&server, "board").await;
    let grid = host.open("").await.form("Save: The grid");
    let vast = host
        .browser
        .send(&grid.with("0.1", "101").with("0.2", "100"))
        .await;
    says(&vast.text("#form-grid .fault"), "at most 10000 cells");
    host.browser
        .send(
            &vast
                .form("Save: The grid")
                .with("0.1", "12")
                .with("0.2", "9"),
        )
        .await;
    host.click(&[
        ("act", "corner"),
        ("corner", "0"),
        ("x", "10"),
        ("y", "12.5"),
    ])
    .await;
    let counters = host.open("/figures").await.form("Save: Counters");
    let counters = counters
        .with("0.0", "Old Guard")
        .with("0.1", "north")
        .with("0.5", "1310");
    let page = host.browser.send(&counters).await;
    says(
        &page.text("#form-counters .fault"),
        "The board has no place “1310”",
    );
    let page = host
        .browser
        .send(&page.form("Save: Counters").with("0.5", "1209"))
        .await;
    says(&page.text("#readiness"), "Ready to play");
    says(&host.text().await, "corners = [[0.1, 0.125],");

    let begin = host.browser.open("/library").await.form("Begin");
    let page = host
        .browser
        .send(&begin.with("start", "ahd").with("name", "The war"))
        .await;
    let lend = page
        .form("Use it in place of this one")
        .with("lender", host.item.rsplit('/').next().unwrap());
    let page = host.browser.send(&lend).await;
    says(&page.text("#readiness"), "Ready to play");
    assert_eq!(page.form("Save: The grid").value("0.1"), "12");
}

#[tokio::test]
async fn text_that_is_not_toml_is_handed_back_with_its_line() {
    let server = Server::start().await;
    let host = Host::starting(&server, "demo").await;
    let (before, form) = (
        host.text().await,
        host.open("/text").await.form("Save the text"),
    );
    let page = host
        .browser
        .send(&form.with("text", "format = 1\r\nid = </textarea>"))
        .await;
    says(&page.text(".refusal"), "line 2");
    says(page.form("Save the text").value("text"), "id = </textarea>");
    assert_eq!(host.text().await, before);

    // Whatever shape its keys have, every page opens, and a form that cannot write says so.
    let host = Host::with_text(
        &server,
        "demo",
        "place = 3\nboard = [1]\ncounter = 'x'\nseats = 1",
    )
    .await;
    let page = host
        .browser
        .send(
            &host
                .open("/figures")
                .await
                .form("Save: Counters")
                .with("0.0", "A"),
        )
        .await;
    says(&page.text(".refusal"), "“counter” is not of the shape");
    let page = host
        .browser
        .send(
            &host
                .open("/board")
                .await
                .form("Add the place")
                .with("name", "A")
                .with("x", "1")
                .with("y", "1"),
        )
        .await;
    says(&page.text(".refusal"), "“place” is not of the shape");
}

#[tokio::test]
async fn a_library_is_its_owners_alone_and_has_its_limit() {
    let server = Server::start().await;
    let (host, other) = (
        Host::starting(&server, "demo").await,
        Host::starting(&server, "demo").await,
    );
    for rest in ["", "/board", "/figures", "/text", "/file"] {
        assert_eq!(
            other
                .browser
                .open(&format!("{}{rest}", host.item))
                .await
                .status,
            404
        );
    }
    let (path, id) = (
        format!("{}/text", host.item),
        host.item.rsplit('/').next().unwrap(),
    );
    other
        .client
        .submit(&path, &[("act", "rename"), ("name", "Mine")])
        .await
        .expect(404);
    other.client.submit(&path, &[("act", "delete")]).await;
    other
        .client
        .submit(
            &format!("{}/board", other.item),
            &[("act", "board"), ("lender", id)],
        )
        .await
        .expect(404);
    assert_eq!(
        other.browser.open(&format!("/host?item={id}")).await.status,
        404
    );
    assert_eq!(host.open("").await.text("h1"), "My box");

    let copy = host.open("").await.form("Make a copy");
    let (first, second) = tokio::join!(host.browser.send(&copy), host.browser.send(&copy));
    assert_eq!(item_of(&first), item_of(&second));
    for _ in 2..50 {
        host.client
            .submit(&path, &[("act", "copy")])
            .await
            .expect(303);
    }
    says(
        &host
            .client
            .submit(&path, &[("act", "copy")])
            .await
            .expect(413)
            .text(),
        "at most 50 items",
    );
    let page = host
        .browser
        .send(&host.open("").await.form("Delete it"))
        .await;
    assert_eq!(page.attributes("#items .entry a", "href").len(), 49);
}

#[tokio::test]
async fn a_server_with_a_host_key_keeps_no_library_for_a_stranger() {
    let server = Server::with(Settings {
        host_key: "sesame",
        ..Settings::default()
    })
    .await;
    let browser = Browser::new(&server);
    let page = browser
        .send(
            &browser
                .open("/library")
                .await
                .form("Begin")
                .with("name", "Mine"),
        )
        .await;
    assert_eq!(
        (page.status, server.count("SELECT count(*) FROM library")),
        (403, 0)
    );
    assert_eq!(
        browser
            .send(&page.form("Begin").with("host_key", "sesame"))
            .await
            .text("h1"),
        "Mine"
    );
}

#[tokio::test]
async fn a_seat_that_is_renamed_keeps_its_counters() {
    let server = Server::start().await;
    let pack = "format = 1\nid = 'x'\nseats = ['north', 'south']\ncounter = [{ label = 'A', side = 'south' }]\nphases = [{ id = 'a', seats = ['north', 'south'] }]";
    let host = Host::with_text(&server, "board", pack).await;
    let form = host.open("/figures").await.form("The game and its seats");
    let page = host.browser.send(&form.with("0.1", "north, Soviets")).await;
    says(&page.text("#readiness"), "Ready to play");
    says(&host.text().await, "side = \"Soviets\"");
}
