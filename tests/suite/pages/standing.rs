//! The forms for standing orders and plans.

use crate::harness::{Browser, Server, Table};

#[tokio::test]
async fn a_plan_is_built_step_by_step_from_where_the_army_will_stand() {
    let server = Server::start().await;
    let table = Table::started(&server).await;
    let sweden = Browser::new(table.client("sweden"));
    let page = sweden.open(&table.page("/standing")).await;
    let route = "pomerania brandenburg saxony";
    assert!(
        page.attributes("#plan-empire option", "value")
            .iter()
            .any(|it| it.ends_with("saxony"))
    );

    let walk = page.form("Add the move").with("value.route", route);
    let page = sweden.send(&walk).await;
    let page = sweden
        .send(&page.form("Claim from Austria in Saxony"))
        .await;
    let page = sweden.send(&page.form("Halt in Saxony")).await;
    assert_eq!(
        page.text("#plan-empire li"),
        "Move to Saxony via Pomerania, Brandenburg. | Claim from Austria in Saxony. | Halt."
    );
    let game = sweden.open(&table.page("")).await;
    assert!(game.text("#standing-orders").contains("Move to Saxony"));

    let late = sweden.send(&walk.with("value.route", "pomerania")).await;
    assert!(late.status == 422 && late.text("[role=alert]").contains("already ends"));
    let page = sweden.send(&page.form("Clear")).await;
    assert_eq!(page.text("#plan-empire li"), "");
}

#[tokio::test]
async fn areas_are_ranked_one_at_a_time() {
    let server = Server::start().await;
    let table = Table::started(&server).await;
    let spain = Browser::new(table.client("spain"));
    table.order("spain", "plan halt").await.ok();
    let mut page = spain.open(&table.page("/standing")).await;
    for area in ["brabant", "artois"] {
        page = spain.send(&page.form("Add").with("value.area", area)).await;
    }
    assert_eq!(
        page.text("#avoid .in-force p"),
        "Step aside to Brabant, or else Artois, or else toward home."
    );
}

#[tokio::test]
async fn a_tick_beside_an_answer_gives_it_from_now_on() {
    let server = Server::start().await;
    let table = Table::started(&server).await;
    table.advance_to("dutch", "ships").await;
    let dutch = Browser::new(table.client("dutch"));
    let page = dutch.open(&table.page("")).await;
    let habit = page.attributes("[name=habit]", "value").remove(0);
    let form = page.form("Set the fleet").with("value.total", "2");
    let page = dutch.send(&form.and("habit", &habit)).await;
    assert!(
        page.text("#standing-orders")
            .contains("Bring the fleet up to 2 ships.")
    );
    assert_eq!(table.awaiting().await, ["france", "spain"]);
}
