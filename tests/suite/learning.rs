//! Primers, lessons, the glossary and the manuals.

use std::collections::{BTreeMap, BTreeSet};

use chancery::engine::Options;
use chancery::games;
use serde_json::json;

use crate::bargaining::among_bots;
use crate::harness::{Browser, Server, Table};
use crate::properties;

#[tokio::test]
async fn every_power_has_a_primer_with_a_worked_deal_in_words() {
    let server = Server::start().await;
    for game in [
        json!({}),
        json!({"game": "hre"}),
        json!({"game": "hre", "options": {"players": 2}}),
    ] {
        let table = Table::started_with(&server, game).await;
        let browser = Browser::new(table.client("austria"));
        let own = browser
            .open(&table.page(""))
            .await
            .attributes("#aim p a", "href")
            .remove(0);
        let others = browser
            .open(&own)
            .await
            .attributes("[aria-label='The other powers'] a", "href");
        assert_eq!(others.len(), 5);
        for path in others.iter().chain([&own]) {
            let page = browser.open(path).await;
            assert_eq!(
                page.text("#worked-deal li").split(" | ").count(),
                2,
                "{path}"
            );
            assert!(page.text("#primer").len() < 1000, "{path}");
        }
    }
}

#[tokio::test]
async fn each_worked_deal_of_westphalia_can_be_offered_at_once() {
    let server = Server::start().await;
    let table = Table::started_with(&server, json!({"options": {"scenario": "balanced"}})).await;
    let guide = server.get(&table.api("/guide")).await.ok();
    // The Dutch must draw their card first.
    for primer in guide["primers"]
        .as_array()
        .unwrap()
        .iter()
        .filter(|it| it["power"] != "dutch")
    {
        let [power, deal] = ["power", "deal"].map(|key| primer[key].as_str().unwrap());
        table.order(power, &format!("offer {deal}")).await.ok();
    }
}

#[test]
fn every_lesson_is_about_a_real_question() {
    for game in ["westphalia", "hre"] {
        let rules = games::find(game)
            .unwrap()
            .standard(&Options::new())
            .unwrap();
        let mut unasked = BTreeSet::from_iter(rules.guide().lessons.keys().map(String::as_str));
        for seed in 0..20 {
            let mut table = properties::table::Table::new(&rules, seed);
            while let Some(order) = table.next_order().filter(|_| !unasked.is_empty()) {
                for prompt in table.game.view(Some(order.seat)).bare_prompts() {
                    unasked.remove(prompt.key);
                }
                table.give(&order);
            }
        }
        assert!(unasked.is_empty(), "{game}: {unasked:?}");
    }
}

#[tokio::test]
async fn a_player_alone_with_bots_is_taught_in_the_first_round_and_terms_explain_themselves() {
    let server = Server::start().await;
    let (alone, company) = (
        among_bots(&server, "spain").await,
        Table::started(&server).await,
    );
    let page = async |table: &Table| {
        Browser::new(table.client("spain"))
            .open(&table.page(""))
            .await
    };
    assert!(
        page(&alone)
            .await
            .text("#prompt-ready .lesson")
            .contains("names its price")
    );
    assert_eq!(page(&company).await.text(".lesson"), "");
    assert!(
        page(&company)
            .await
            .attributes("th dfn", "title")
            .iter()
            .any(|it| it.contains("slows a power's arrears"))
    );
    while alone.give_default("spain").await["report"].as_u64() < Some(3) {}
    assert_eq!(page(&alone).await.text(".lesson"), "");
}

#[tokio::test]
async fn every_link_in_the_manuals_and_the_rules_leads_somewhere() {
    let server = Server::start().await;
    let browser = Browser::new(&server);
    let (mut anchors, mut links) = (BTreeMap::new(), vec!["/docs/playing".to_owned()]);
    while let Some(link) = links.pop() {
        let (path, anchor) = link.split_once('#').unwrap_or((&link, "main"));
        if !anchors.contains_key(path) {
            let page = browser.open(path).await;
            assert_eq!(page.status, 200, "{path}");
            anchors.insert(path.to_owned(), page.attributes("[id]", "id"));
            let found = page.attributes("main a", "href").into_iter();
            let found = found.map(|it| {
                if it.starts_with('#') {
                    format!("{path}{it}")
                } else {
                    it
                }
            });
            links.extend(found.filter(|it| {
                (it.starts_with("/docs/") || it.starts_with("/rules/")) && !it.contains(".toml")
            }));
        }
        assert!(anchors[path].iter().any(|id| id == anchor), "{link}");
    }
    assert!(anchors.contains_key("/docs/moderating") && anchors.contains_key("/rules/hre"));
    assert_eq!(browser.open("/docs/architecture").await.status, 404);
}
