//! What keeps a table plain to someone who knows only the boxed game.

use chancery::engine::{FileText, Options};
use chancery::games;
use serde_json::json;

use super::{PACK, open, own_pack, says, scene};
use crate::harness::{Server, Table};

async fn house_divided(server: &Server) -> Table {
    let settings = json!({"game": "table", "options": {"pack": "ahd"}});
    let table = Table::started_with(server, settings).await;
    for seat in ["union", "csa"] {
        table.order(seat, "vote none").await.ok();
    }
    table
}

#[tokio::test]
async fn an_action_that_no_input_could_save_is_listed_last_with_the_reason() {
    const LAST: &str = "#prompt-action .drawers:last-child";
    let server = Server::start().await;
    let table = house_divided(&server).await;
    let (_, page) = open(&table, "csa", "").await;
    assert_eq!(page.text(&format!("{LAST} h3")), "Not possible just now");
    assert_eq!(
        page.text(&format!("{LAST} summary")),
        "Roll for marches | Activate a box | Start the next round | Roll for recruitment | \
         Recruit a militia unit | Promote militia cavalry"
    );
    says(&page.text(LAST), "You have no march to spend.");

    table.order("union", "do march").await.ok();
    let (_, page) = open(&table, "union", "").await;
    assert_eq!(
        page.text(&format!("{LAST} summary")),
        "Start the next round | Recruit a militia unit | Promote militia cavalry"
    );
}

#[tokio::test]
async fn seats_go_by_their_names_and_many_trackers_run_down_the_page() {
    let server = Server::start().await;
    let table = house_divided(&server).await;
    table.order("union", "do city 2 csa nobody").await.ok();
    let (_, page) = open(&table, "union", "").await;
    says(
        &page.text("#news"),
        "Gained by: Confederacy; Lost by: nobody.",
    );
    assert_eq!(
        page.text("[name='value.gainer'] option"),
        "Union | Confederacy | Nobody"
    );
    assert_eq!(
        page.text("#panel-seats thead th"),
        "Tracker | Union | Confederacy"
    );
    assert_eq!(
        page.text("#panel-seats tbody tr:nth-child(3) > *"),
        "Maximum army size | 34 | 31"
    );
}

#[tokio::test]
async fn our_guide_is_not_cited_as_if_it_were_the_rules_in_the_box() {
    let (_server, table) = scene().await;
    let (_, page) = open(&table, "left", "").await;
    says(&page.text("#prompt-phase .help a"), "3 of the guide");
}

#[tokio::test]
async fn a_report_gives_its_title_once_and_its_dice_as_text_too() {
    let (_server, table) = scene().await;
    table.order("left", "roll d6").await.ok();
    let (_, page) = open(&table, "left", "/reports/2").await;
    assert_eq!(
        page.text(".gazette header h2, .gazette .heading"),
        "Turn 1, March"
    );
    assert_eq!(
        page.attributes(".die", "aria-label"),
        [page.text(".die-figure")]
    );
}

#[tokio::test]
async fn a_refusal_that_asks_a_question_ends_with_it() {
    let server = Server::start().await;
    let mut settings = own_pack();
    settings["title"] = json!("A slip");
    settings["scenario"] = json!(PACK.replace("d6 + depth", "d6 + dept"));
    let refusal = server.post("/api/games", settings).await.error(422);
    assert!(refusal.ends_with("did you mean “depth”?"), "{refusal}");
}

#[test]
fn a_newcomers_slip_in_a_pack_is_told_with_its_cure() {
    let key = "depth + laden";
    for (right, wrong, cure) in [
        (key, "boats", "it is written on(boats)"),
        (key, "if(depth = 1, 1, 0)", "compare with =="),
        (key, "(depth && laden)", "with “and”"),
        (key, "(depth || laden)", "with “or”"),
        (key, "depth x 2", "multiply with *"),
        (key, "depth % 2", "mod(a, b)"),
        (key, "depth * 1.5", "numbers are whole"),
        (
            "[\"left\", \"right\"]",
            "\"left\"",
            "a list in square brackets",
        ),
        (
            "[[action]]\nid = \"pray\"",
            "[deck]\nid = \"pray\"",
            "double brackets",
        ),
        ("\"erratum\"", "\"errata\"", "unknown value `errata`"),
    ] {
        let text = FileText::decode(PACK.replace(right, wrong).as_bytes()).unwrap();
        let loaded = games::find("table")
            .unwrap()
            .load(&text, &Options::default());
        says(&loaded.err().unwrap().cause, cure);
    }
}
