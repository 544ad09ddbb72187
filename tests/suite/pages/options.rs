//! Choosing a game, and its options.

use chancery::engine::{Kind, Options};
use chancery::games;

use crate::harness::{Browser, Page, Server};

async fn choose_second(browser: &Browser, page: &Page, group: &str) -> Page {
    let choices = page.attributes(&format!("{group} button"), "value");
    browser
        .send(&page.form("Create").with("choose", &choices[1]))
        .await
}

#[tokio::test]
async fn the_front_page_starts_any_game_against_bots() {
    let server = Server::start().await;
    let browser = Browser::new(&server);
    let has_bots = |kind: &&Kind| kind.standard(&Options::new()).unwrap().edition().is_none();
    for kind in games::ALL.iter().filter(has_bots) {
        let button = format!("Play now against bots: {}", kind.about.name);
        let page = browser.send(&browser.open("/").await.form(&button)).await;
        assert!(page.text(".game-head").contains(kind.about.name));
        assert!(page.text("#standing").contains("Your turn"));
    }
}

#[tokio::test]
async fn the_seats_follow_the_number_of_players_and_the_seating_page_shows_the_options() {
    let server = Server::start().await;
    let browser = Browser::new(&server);
    let page = browser.open("/host?game=hre").await;
    assert_eq!(page.attributes("[name=bot]", "value").len(), 6);

    let page = choose_second(&browser, &page, "[aria-label=Players]").await;
    assert_eq!(
        page.attributes("[name=bot]", "value"),
        ["austria", "sweden", "palatine"]
    );
    let page = choose_second(&browser, &page, "[aria-label*=partner]").await;
    assert_eq!(
        page.attributes("[name=bot]", "value"),
        ["austria", "france", "palatine"]
    );

    let form = page
        .form("Create")
        .with("title", "Short")
        .with("name", "Host");
    let form = form
        .with("option.turns", "4")
        .with("option.fragile-tercios", "false");
    assert_eq!(
        browser.send(&form).await.text("#options strong"),
        "Balanced | 3 | Sweden | 4 | 3 | No | No"
    );
}

#[tokio::test]
async fn a_refused_form_keeps_its_options() {
    let server = Server::start().await;
    let browser = Browser::new(&server);
    let form = browser
        .open("/host?game=hre&option.players=2")
        .await
        .form("Create");
    let form = form
        .with("title", "Short")
        .with("name", "Host")
        .with("option.turns", "4");
    let page = browser.send(&form.with("option.bidding-rounds", "9")).await;
    assert!(page.text(".refusal").contains("from 1 to 3"));
    let kept = page.form("Create");
    assert_eq!(
        (kept.value("option.players"), kept.value("option.turns")),
        ("2", "4")
    );
}

#[tokio::test]
async fn westphalia_is_balanced_unless_its_host_chooses_the_standard_scenario() {
    let server = Server::start().await;
    let browser = Browser::new(&server);
    let balanced = browser.open("/host?game=westphalia").await;
    let standard = choose_second(&browser, &balanced, "[aria-label=Scenario]").await;
    for (page, name, ceiling) in [(balanced, "Balanced", 17), (standard, "Standard", 20)] {
        let form = page.form("Create").with("title", "T").with("name", "Host");
        let seating = browser.send(&form).await;
        assert_eq!(seating.text("#options strong"), name);
        let aim = format!("both win, and end with a debt below {ceiling}.");
        assert!(seating.text("main").contains(&aim));
    }
}
