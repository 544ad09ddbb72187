//! Sections, tables and worksheets, the map's layers and the pages of tables.

use serde_json::json;

use crate::harness::{Browser, Page, Server, Table};

const LOTS: &str = "#ask details[open] tbody tr:not([hidden])";

/// Austria's page in the first round of bidding.
async fn auction(server: &Server) -> (Table, Browser, Page) {
    let table = Table::started_with(server, json!({"game": "hre"})).await;
    for seat in table.awaiting().await {
        table.give_default(&seat).await;
    }
    let austria = Browser::new(table.client("austria"));
    let page = austria.open(&table.page("")).await;
    (table, austria, page)
}

fn prices(page: &Page) -> Vec<u32> {
    let cells = page.text(&format!("{LOTS} [data-title=Price]"));
    cells
        .split(" | ")
        .map(|cell| cell.parse().unwrap())
        .collect()
}

async fn sort_by_price(browser: &Browser, page: &Page) -> Page {
    let headings = "#ask details[open] thead a";
    let titles = page.text(headings);
    let column = titles.split(" | ").position(|title| title == "Price");
    browser
        .open(&page.attributes(headings, "href")[column.unwrap()])
        .await
}

#[tokio::test]
async fn a_line_of_finances_changes_the_ledger_and_leaves_its_section_open() {
    let server = Server::start().await;
    let table = Table::started_with(&server, json!({"game": "hre"})).await;
    let france = Browser::new(table.client("france"));
    let before = france.open(&table.page("")).await;
    assert_eq!(before.text(".finish button"), "Finish");
    assert_eq!(before.text(".folds [open] h3"), "");

    let hire = before
        .form("Hire infantry")
        .with("value.province", "ile-de-france");
    let after = france.send(&hire).await;
    assert_eq!(after.text(".refusal"), "");
    assert_eq!(after.text(".folds [open] h3"), "Mercenaries");
    assert_ne!(after.text("#worksheets"), before.text("#worksheets"));
    let stranger = Browser::new(&server).open(&table.page("")).await;
    assert_eq!(stranger.text("#worksheets"), "");
}

#[tokio::test]
async fn lots_are_sorted_either_way_and_stay_so_after_a_bid() {
    let server = Server::start().await;
    let (_, austria, page) = auction(&server).await;
    assert!(!prices(&page).is_sorted());
    let page = sort_by_price(&austria, &page).await;
    assert!(prices(&page).is_sorted());
    let page = sort_by_price(&austria, &page).await;

    let after = austria.send(&page.form("Bid for")).await;
    assert!(after.text("#ask").contains("Replaces your bid"));
    assert!(prices(&after).len() > 1 && prices(&after).is_sorted_by(|a, b| a >= b));
}

#[tokio::test]
async fn a_filter_ignores_case_and_accents_and_outlasts_a_refusal() {
    let server = Server::start().await;
    let (table, austria, page) = auction(&server).await;
    let name = &page.attributes("#ask details[open] [type=search]", "name")[0];
    let page = austria.open(&table.page(&format!("?{name}=MUNSTER"))).await;
    let lots = page.attributes(LOTS, "id");
    assert!(lots.len() == 1 && page.text(LOTS).contains("Münster"));

    let refused = austria
        .send(&page.form("Bid for Münster").with("value.crowns", "999"))
        .await;
    assert_eq!(refused.status, 422);
    assert_eq!(refused.attributes(LOTS, "id"), lots);
    assert!(!refused.text(&format!("{LOTS} .refusal")).is_empty());
    assert_eq!(refused.form("Bid for Münster").value("value.crowns"), "999");
}

#[tokio::test]
async fn a_form_leads_back_to_its_own_game_whatever_it_says_of_the_page() {
    let server = Server::start().await;
    let (table, austria, page) = auction(&server).await;
    let form = page.form("Bid for").with("at", "\r\n\"é");
    let form = form.with(
        "page_query",
        "as=spain&sort.x=-99999999999999999999&open=%0A%3Cb%3E",
    );
    let after = austria.send(&form).await;
    assert_eq!((after.status, after.path), (200, table.page("")));
    assert_eq!(after.query, "sort.x=-99999999999999999999&open=%0A%3Cb%3E");
}

#[tokio::test]
async fn every_layer_is_another_map_and_every_annex_is_a_tab() {
    let server = Server::start().await;
    let (table, austria, page) = auction(&server).await;
    let mut maps = Vec::new();
    for link in page.attributes("[data-layer]", "href") {
        let file = austria
            .open(&link)
            .await
            .attributes("#map figcaption a", "href");
        let map = austria.open(&file[0]).await;
        assert!(map.status == 200 && !maps.contains(&map.html));
        maps.push(map.html);
    }
    assert!(maps.len() > 1);

    let tabs = page.attributes(".game-head a[href*='/tables/']", "href");
    assert!(!tabs.is_empty());
    for tab in tabs {
        let tables = Browser::new(&server).open(&tab).await;
        assert_eq!(
            tables.attributes(".game-head [aria-current]", "href"),
            [tab]
        );
        assert!(!tables.text(".tables-page tbody tr").is_empty());
    }
    for unknown in ["/map.svg?layer=none", "/tables/none"] {
        assert_eq!(austria.open(&table.page(unknown)).await.status, 404);
    }
}
