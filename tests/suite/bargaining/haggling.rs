//! Bots that counter, and that say what a thing would cost.

use std::collections::BTreeSet;

use chancery::engine::bot::Style;
use chancery::engine::{Author, Entry, Fate, Options, Secret};
use chancery::games;
use serde_json::json;

use super::{among_bots, offers_of};
use crate::harness::{Server, Table};

#[tokio::test]
async fn a_bot_that_is_offered_too_little_counters_at_a_price_that_it_honours() {
    let server = Server::start().await;
    let table = among_bots(&server, "sweden").await;
    let view = table
        .order("sweden", "offer claim saxony austria to sweden")
        .await
        .ok();
    let counter = &view["offers"][0];
    assert_eq!(counter["from"], "austria");
    assert!(
        counter["terms"][1].as_str().unwrap().starts_with("debt "),
        "{counter}"
    );
    let said = offers_of(&table, "sweden").await.pop().unwrap();
    assert!(
        said["body"].as_str().unwrap().contains("My price is"),
        "{said}"
    );

    let view = table.order("sweden", "accept austria").await.ok();
    assert!(
        view["position"]["claims.saxony"]
            .as_array()
            .unwrap()
            .contains(&json!("sweden"))
    );
}

#[tokio::test]
async fn asking_a_price_binds_nobody_and_a_bot_stops_haggling() {
    let server = Server::start().await;
    let table = among_bots(&server, "sweden").await;
    let before = table.view("sweden").await["position"].take();
    for answer in ["My price is", "My price is", "haggle no more"] {
        let view = table
            .order("sweden", "ask claim saxony austria to sweden")
            .await
            .ok();
        assert_eq!(view["position"], before);
        let said = offers_of(&table, "sweden").await.pop().unwrap();
        assert!(said["body"].as_str().unwrap().contains(answer), "{said}");
    }
}

#[tokio::test]
async fn a_bot_of_the_empire_says_why_it_has_no_price_and_asks_none_for_what_it_wants() {
    let server = Server::start().await;
    let bots = ["spain", "bavaria", "france", "sweden", "palatine"];
    let table = Table::started_with(&server, json!({"game": "hre", "bots": bots})).await;
    table.advance_to("austria", "ready").await;
    let ask = async |terms: &str| {
        table.order("austria", &format!("ask {terms}")).await.ok();
        offers_of(&table, "austria").await.pop().unwrap()["body"]
            .as_str()
            .unwrap()
            .to_owned()
    };
    assert!(
        ask("promise spain \"to be good\"")
            .await
            .contains("no promise")
    );
    // Which bots have asked for an alliance is up to the dice.
    for offer in table.view("austria").await["offers"].as_array().unwrap() {
        let terms = offer["terms"].as_array().unwrap();
        if let ([term], 2) = (&terms[..], offer["parties"].as_array().unwrap().len()) {
            assert_ne!(
                ask(term.as_str().unwrap()).await,
                "There is nothing in that for me."
            );
        }
    }
}

#[test]
fn westphalias_bots_offer_truces_promises_and_deals_among_three() {
    let rules = games::find("westphalia")
        .unwrap()
        .standard(&Options::new())
        .unwrap();
    let mut offered = BTreeSet::new();
    for seed in (0..25).map(|game| Secret(format!("kinds/{game}")).seed([])) {
        let (mut game, mut chance) = (rules.start(seed).0, seed.stream("bots"));
        while let Some((seat, text)) = rules.seats().iter().find_map(|info| {
            let view = game.view(Some(info.seat));
            Some((
                info.seat,
                Style::Sensible.orders(&*view, info.seat, rules.seats(), &mut chance)?,
            ))
        }) {
            let applied = game
                .apply(&Entry::Orders {
                    seat,
                    by: Author::Bot,
                    text,
                })
                .unwrap();
            for offer in applied.offers.iter().filter(|it| it.fate == Fate::Struck) {
                offered.extend(
                    offer
                        .terms
                        .iter()
                        .map(|it| it.text.split(' ').next().unwrap().to_owned()),
                );
                offered.insert(format!("{} parties", offer.parties.len()));
            }
        }
    }
    for kind in ["truce", "promise", "3 parties"] {
        assert!(offered.contains(kind), "{offered:?}");
    }
}
