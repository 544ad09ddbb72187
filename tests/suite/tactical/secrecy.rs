//! A sealed battle plan is known to its writer alone until both are in.

use chancery::engine::{Author, Entry, FileText, Game, Need, Seat, Secret};
use serde_json::json;

use super::{ATTACK, planning, settings};
use crate::harness::{Browser, Server, without_form_keys};

const AUSTRIA: Seat = Seat(0);
const PALATINE: Seat = Seat(5);

fn give(game: &mut dyn Game, seat: Seat, text: &str) -> String {
    let (by, text) = (Author::Player, text.to_owned());
    let events = game
        .apply(&Entry::Orders { seat, by, text })
        .unwrap()
        .events;
    events.iter().map(|it| it.prose.to_string()).collect()
}

fn game_in_planning() -> Box<dyn Game> {
    let settings = settings();
    let scenario = FileText::decode(settings["scenario"].as_str().unwrap().as_bytes()).unwrap();
    let options = serde_json::from_value(settings["options"].clone()).unwrap();
    let rules = chancery::games::find("hre")
        .unwrap()
        .load(&scenario, &options);
    let (mut game, _) = rules.unwrap().start(Secret("sealed".into()).seed([]));
    loop {
        let seat = game.progress().awaiting.iter().next().unwrap();
        let prompt = game.view(Some(seat)).bare_prompts().remove(0);
        if (seat, prompt.key) == (AUSTRIA, "move") {
            give(&mut *game, seat, ATTACK);
            return game;
        }
        give(&mut *game, seat, &prompt.default);
    }
}

#[test]
fn two_games_that_differ_in_a_sealed_plan_look_the_same_to_all_others() {
    let sealed = ["fight tercio", "fight left hold reiter a1"].map(|plan| {
        let mut game = game_in_planning();
        assert_eq!(give(&mut *game, AUSTRIA, plan), "");
        game
    });
    let sights = |reader| {
        sealed.each_ref().map(|game| {
            let view = game.view(reader);
            (
                view.prompts(),
                view.position(),
                view.panels(),
                view.awaited(),
            )
        })
    };
    for reader in [None, Some(Seat(1)), Some(PALATINE)] {
        let [one, other] = sights(reader);
        assert_eq!(one, other);
    }
    let [one, other] = sights(Some(AUSTRIA));
    assert_ne!(one, other);
}

#[test]
fn a_plan_is_asked_for_afresh_when_taken_back_vacated_or_restored() {
    for entry in [
        Entry::TakeBack { seat: AUSTRIA },
        Entry::Vacate { seat: AUSTRIA },
        Entry::Restore {
            secret: Secret("again".into()),
        },
    ] {
        let mut game = game_in_planning();
        give(&mut *game, AUSTRIA, "fight swedish");
        game.apply(&entry).unwrap();
        assert!(!game.snapshot().contains("battle_plan"), "{entry:?}");
        assert_eq!(game.view(Some(AUSTRIA)).prompts()[0].need, Need::Owed);
        assert_eq!(give(&mut *game, PALATINE, "fight"), "");
        assert!(give(&mut *game, AUSTRIA, "fight").contains("Austria fights in line"));
        assert!(game.undoable(AUSTRIA).is_none());
    }
}

#[tokio::test]
async fn changing_a_sealed_plan_leaves_no_trace_for_the_enemy_or_the_moderator() {
    let server = Server::start().await;
    let table = planning(&server).await;
    table.order("austria", "fight tercio").await.ok();
    let sights = async || {
        let mut sights = vec![table.desk().await, json!(table.report(1).await)];
        for who in ["palatine", "moderator", "stranger"] {
            let page = Browser::new(table.client(who)).open(&table.page("")).await;
            let export = table.client(who).get(&table.api("/export")).await.text();
            assert!(!export.contains("fight tercio"));
            sights.extend([table.view(who).await, json!(without_form_keys(&page.html))]);
        }
        sights
    };
    // A first look marks the news as seen.
    sights().await;
    let before = sights().await;
    table.order("austria", "fight swedish").await.ok();
    assert_eq!(sights().await, before);
    let given = table.view("austria").await["optional_prompts"][0]["given"].take();
    assert!(given.as_str().unwrap().contains("in the Swedish order"));
}
