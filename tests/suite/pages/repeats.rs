//! Forms that are sent again, or from a tab that is out of date.

use serde_json::json;

use crate::harness::{Browser, Page, Server, Table};

async fn empire(server: &Server) -> Table {
    Table::started_with(server, json!({"game": "hre"})).await
}

fn personal_link(page: &Page) -> Option<String> {
    page.attributes("#personal-link", "value").pop()
}

#[tokio::test]
async fn a_standing_orders_form_shows_the_value_that_is_set() {
    let server = Server::start().await;
    let westphalia = Table::started(&server).await;
    let empire = empire(&server).await;
    let cases = [
        (&empire, "spain", "standing fight 150", "fight", "150"),
        (&empire, "spain", "standing defend 7", "defend", "7"),
        (
            &empire,
            "spain",
            "standing finances keep 4",
            "finances",
            "4 ask",
        ),
        (&empire, "spain", "standing vote bavaria", "vote", "bavaria"),
        (&empire, "spain", "stand 75", "stand", "75"),
        (
            &westphalia,
            "dutch",
            "standing ships 3 keep 5",
            "ships",
            "3 5",
        ),
        (&westphalia, "dutch", "standing fight 60", "fight", "60"),
        (
            &westphalia,
            "dutch",
            "standing intercept 70 camp",
            "intercept",
            "camp 70",
        ),
        (&westphalia, "spain", "standing italy keep 6", "italy", "6"),
    ];
    for (table, seat, order, topic, values) in cases {
        let browser = Browser::new(table.client(seat));
        let held = async || {
            let page = browser.open(&table.page("/standing")).await;
            let fields = format!("#{topic} :is([type=number], [type=radio][checked])");
            let mut held = page.attributes(&fields, "value");
            held.extend(
                match page.attributes(&format!("#{topic} [selected]"), "value") {
                    listed if listed.is_empty() => vec![page.text(&format!("#{topic} [selected]"))],
                    listed => listed,
                },
            );
            held.join(" ").replace(" | ", " ").trim().to_owned()
        };
        assert!(["", "0"].contains(&held().await.as_str()), "{order}");
        table.order(seat, order).await.ok();
        assert_eq!(held().await, values, "{order}");
    }
}

#[tokio::test]
async fn a_standing_order_that_was_not_filled_in_sets_nothing() {
    let server = Server::start().await;
    let table = empire(&server).await;
    let spain = Browser::new(table.client("spain"));
    let page = spain.open(&table.page("/standing")).await;
    let before = table.view("spain").await;
    for label in ["Set", "March"] {
        assert_eq!(spain.send(&page.form(label)).await.status, 422, "{label}");
    }
    assert_eq!(table.view("spain").await, before);
}

#[tokio::test]
async fn a_bids_row_shows_the_bid_that_is_sealed() {
    let server = Server::start().await;
    let table = empire(&server).await;
    table.advance().await;
    let spain = Browser::new(table.client("spain"));
    let page = spain.open(&table.page("")).await;
    let bid = page.form("Bid for Savoy").with("value.crowns", "8");
    let again = spain.send(&bid).await.form("Bid for Savoy");
    assert_eq!(again.value("value.crowns"), "8");
}

#[tokio::test]
async fn a_plan_takes_no_step_from_a_tab_that_shows_it_as_it_was() {
    let server = Server::start().await;
    let table = Table::started(&server).await;
    let sweden = Browser::new(table.client("sweden"));
    table
        .order("sweden", "plan move pomerania; move brandenburg")
        .await
        .ok();
    let address = table.page("/standing");
    let (tab, other) = (sweden.open(&address).await, sweden.open(&address).await);

    for _ in 0..2 {
        let page = sweden.send(&tab.form("Undo the last step")).await;
        assert_eq!(
            (page.status, page.text("#plan-empire .in-force p")),
            (200, "Move to Pomerania.".into())
        );
    }
    let page = sweden.send(&other.form("Undo the last step")).await;
    assert!(page.status == 409 && page.text(".refusal").contains("out of date"));
    assert_eq!(page.text("#plan-empire .in-force p"), "Move to Pomerania.");
}

#[tokio::test]
async fn a_stale_tab_cancels_no_other_line_than_it_shows() {
    let server = Server::start().await;
    let table = empire(&server).await;
    let spain = Browser::new(table.client("spain"));
    for order in ["hire 1 infantry in milan", "hire 1 reiter in milan"] {
        table.order("spain", order).await.ok();
    }
    let stale = spain.open(&table.page("")).await;
    let cancel = |page: &Page| page.form("Cancel a line").with("value.line", "1");
    let fresh = cancel(&spain.open(&table.page("")).await);
    for _ in 0..2 {
        assert_eq!(spain.send(&fresh).await.status, 200);
    }

    let before = table.view("spain").await;
    assert!(before.to_string().contains("1. Hire 1 reiter"));
    let page = spain.send(&cancel(&stale)).await;
    assert!(page.status == 409 && page.text(".refusal").contains("out of date"));
    assert_eq!(table.view("spain").await, before);
}

#[tokio::test]
async fn a_stale_tab_takes_back_no_other_order_than_it_shows() {
    let server = Server::start().await;
    let pack = "format = 1\nid = \"mine\"\nseats = [\"left\", \"right\"]\n\
        tracker = [{ id = \"gold\", scope = \"seat\" }]";
    let table = Table::started_with(&server, json!({"game": "table", "scenario": pack})).await;
    let left = Browser::new(table.client("left"));
    let take_back = async || left.open(&table.page("")).await.form("Take back");
    table.order("left", "add gold 1").await.ok();
    let stale = take_back().await;
    table.order("left", "add gold 2").await.ok();

    let page = left.send(&stale).await;
    assert!(page.status == 409 && page.text(".refusal").contains("out of date"));
    assert_eq!(page.text("#take-back code"), "add gold 2");
    let fresh = take_back().await;
    for _ in 0..2 {
        assert_eq!(
            left.send(&fresh).await.text("#take-back code"),
            "add gold 1"
        );
    }
}

#[tokio::test]
async fn notes_from_a_stale_page_are_shown_with_the_newer_ones_and_replace_nothing() {
    let server = Server::start().await;
    let table = Table::started(&server).await;
    let spain = Browser::new(table.client("spain"));
    let open = async || spain.open(&table.page("/notes")).await.form("Save");
    spain.send(&open().await.with("body", "Goals\r\nEnd")).await;
    let (laptop, phone) = (open().await, open().await);

    let first = phone.with("body", "Goals\r\nTrust France\r\nEnd");
    for _ in 0..2 {
        assert_eq!(spain.send(&first).await.status, 200);
    }
    let told = spain
        .send(&laptop.with("body", "Goals\r\nFear Sweden\r\nEnd"))
        .await;
    assert_eq!(told.status, 409);
    assert_eq!(open().await.value("body"), "Goals\nTrust France\nEnd");

    let both = "Goals\n[Saved elsewhere:]\nTrust France\n[Written here:]\nFear Sweden\nEnd";
    assert_eq!(told.form("Save").value("body"), both);
    assert_eq!(spain.send(&told.form("Save")).await.status, 200);
    assert_eq!(open().await.value("body"), both);
}

#[tokio::test]
async fn notes_that_are_too_long_do_not_become_a_way_past_newer_ones() {
    let server = Server::start().await;
    let table = Table::started(&server).await;
    let spain = Browser::new(table.client("spain"));
    let form = spain.open(&table.page("/notes")).await.form("Save");
    spain
        .send(&form.clone().with("body", "From the phone"))
        .await;
    let refused = spain.send(&form.with("body", &"x".repeat(20_001))).await;
    let shortened = spain.send(&refused.form("Save").with("body", "x")).await;
    assert_eq!(
        (shortened.status, shortened.text("#saved")),
        (409, "From the phone".into())
    );
}

#[tokio::test]
async fn reloading_a_personal_links_page_shows_the_same_link_and_never_revives_an_old_one() {
    let server = Server::start().await;
    let table = Table::started(&server).await;
    let spain = Browser::new(table.client("spain"));
    let form = async || spain.open("/me").await.form("Make a personal link");
    let status = async |link: &str| Browser::new(&server).open(link).await.status;

    let first = form().await;
    let link = personal_link(&spain.send(&first).await).unwrap();
    assert_eq!(personal_link(&spain.send(&first).await), Some(link.clone()));
    assert_eq!(status(&link).await, 200);

    let newer = personal_link(&spain.send(&form().await).await).unwrap();
    let reloaded = spain.send(&first).await;
    assert_eq!(personal_link(&reloaded), None);
    assert!(reloaded.text("#devices").contains("replaced"));
    assert_eq!((status(&link).await, status(&newer).await), (404, 200));
}

#[tokio::test]
async fn making_a_private_feed_twice_keeps_its_address() {
    let server = Server::start().await;
    let table = Table::started(&server).await;
    let spain = Browser::new(table.client("spain"));
    let form = spain.open("/me").await.form("Make a private feed");
    let address = async || {
        spain
            .send(&form)
            .await
            .attributes("#feed-atom", "value")
            .remove(0)
    };
    assert_eq!(address().await, address().await);
}
