//! However long a game goes on, each of its pages has a bounded size.

use serde_json::json;

use crate::harness::{Browser, Server, Table};

async fn plain_table(server: &Server) -> Table {
    let plain = json!({"game": "table", "options": {"pack": "plain"}});
    Table::started_with(server, plain).await
}

/// The numbers of the rolls that a text tells of.
fn rolls_in(text: &str) -> Vec<u32> {
    let number = |rest: &str| rest.get(..4)?.parse().ok();
    text.split("Throw").skip(1).filter_map(number).collect()
}

#[tokio::test]
async fn a_long_report_has_each_roll_on_exactly_one_of_its_pages() {
    let server = Server::start().await;
    let table = plain_table(&server).await;
    let all = Vec::from_iter(0..620);
    for number in &all {
        let roll = format!("roll d6 \"Throw{number:04}\"");
        table.order("north", &roll).await.ok();
    }
    let reader = Browser::new(&server);

    let (mut next, mut rolls, mut pages) = (Some(table.page("/reports/1")), Vec::new(), 0);
    while let Some(address) = next {
        let page = reader.open(&address).await;
        rolls.extend(rolls_in(&page.text("article")));
        let text = page.text("article .events");
        assert_eq!(text.matches("Result").count(), rolls_in(&text).len());
        next = page.attributes("article [rel=next]", "href").pop();
        pages += 1;
    }
    assert!(pages > 1);
    assert_eq!(rolls, all);

    for extension in ["md", "bbcode"] {
        let mut rolls = Vec::new();
        for page in 1..=pages {
            let address = table.page(&format!("/reports/1.{extension}?page={page}"));
            let reply = server.get(&address).await;
            reply.expect(200);
            let next = format!("<?page={}>; rel=\"next\"", page + 1);
            let link = reply.headers.get("link").map(|it| it.to_str().unwrap());
            assert_eq!(link, (page < pages).then_some(next.as_str()));
            assert!(reply.text().contains(&format!("page {page} of {pages}")));
            rolls.extend(rolls_in(&reply.text()));
        }
        assert_eq!(rolls, all);
    }

    for page in [0, pages + 1, u32::MAX] {
        let address = table.page(&format!("/reports/1?page={page}"));
        server.get(&address).await.expect(404);
    }
    let game = reader.open(&table.page("")).await;
    assert!(rolls_in(&game.text("#news")).len() <= 80);

    for seat in ["north", "south"] {
        table.order(seat, "done").await.ok();
    }
    let feed = server.get(&table.page("/feed.atom")).await.text();
    assert!(feed.contains("Throw0000") && !feed.contains("Throw0619"));
}

#[tokio::test]
async fn the_list_of_many_reports_opens_at_its_latest_page() {
    let server = Server::start().await;
    let table = plain_table(&server).await;
    for _ in 0..201 {
        for seat in ["north", "south"] {
            table.order(seat, "done").await.ok();
        }
    }
    let reader = Browser::new(&server);
    let latest = reader.open(&table.page("/reports")).await;
    assert_eq!(
        latest.attributes(".register a", "href"),
        [table.page("/reports/201"), table.page("/reports/202")]
    );
    let earlier = reader
        .open(&latest.attributes("[rel=prev]", "href")[0])
        .await;
    assert_eq!(earlier.attributes(".register a", "href").len(), 200);
}
