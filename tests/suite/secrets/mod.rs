//! No secret reaches an outsider, by any route or channel.
//!
//! A secret that can be a unique string is planted and then sought in all that anyone is sent. Any
//! other is changed, and nothing that an outsider can fetch may change with it.

mod ledger;
mod log;
mod routes;
mod scene;
mod scripts;
mod source;
mod trials;
mod walker;

use std::collections::BTreeSet;

use serde_json::json;

use ledger::Role::{self, Former, Moderator, Owner, Partner, Rival, Stranger};
use routes::{ELSEWHERE, GAME, PARTINGS, WRITES};
use scene::Scene;
use scripts::Script;
use walker::differences;

/// The moderator is last, since one of their requests deletes the game.
const OUTSIDERS: [Role; 4] = [Stranger, Rival, Former, Moderator];

#[tokio::test]
async fn no_route_or_channel_gives_an_outsider_a_planted_secret() {
    let (mut faults, mut reached) = (Vec::new(), BTreeSet::new());
    for script in scripts::ALL {
        let scene = walk(script).await;
        let found = scene.ledger.faults().into_iter();
        faults.extend(found.map(|fault| format!("{}: {fault}", script.game)));
        reached.extend(scene.reached);
    }
    let missed = routes::all().filter(|(line, _)| !reached.contains(line));
    faults.extend(missed.map(|(line, _)| format!("nobody got as far as the handler of {line}")));
    assert!(faults.is_empty(), "\n{}", faults.join("\n"));
}

async fn walk(script: &'static Script) -> Scene {
    let mut scene = Scene::set(script).await;
    scene.play(script.noticed).await;

    let mut before = Vec::new();
    for role in OUTSIDERS {
        before.push(scene.baseline(role).await);
    }
    scene.write_in_private().await;
    scene.play(script.unnoticed).await;
    for (role, before) in OUTSIDERS.into_iter().zip(before) {
        for change in differences(&before, &scene.survey(role).await) {
            scene.ledger.fault(format!("{role:?} can tell by {change}"));
        }
    }

    scene.play(script.later).await;
    scene.run_workers().await;
    scene.reply_to_mail().await;
    for role in [Owner, Partner] {
        scene.survey(role).await;
    }
    // What names no game is the same beside any, so it is walked beside the quickest.
    let mut rest = [ELSEWHERE, WRITES].concat();
    rest.retain(|(line, _)| line.contains("{id}") || script.game == "table");
    for role in OUTSIDERS {
        if !script.later.is_empty() {
            scene.survey(role).await;
        }
        scene.send(role, &rest).await;
    }
    scene.fail_deliveries().await;
    scene.fail_to_load().await;
    scene.read_log_and_disk();

    // What the end of a game does not open must stay closed.
    scene.ledger.end_game();
    let end = json!({"act": "end", "reason": "Enough"});
    scene.table.act(end).await.ok();
    scene.run_workers().await;
    for role in OUTSIDERS {
        scene.send(role, GAME).await;
    }
    for role in OUTSIDERS {
        scene.send(role, PARTINGS).await;
    }
    scene.read_log_and_disk();
    scene
}
