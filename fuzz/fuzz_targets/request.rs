//! A request over HTTP: its path, query and headers, and its form, JSON or multipart body.
//!
//! The caller moderates a game of each kind, and has a seat in it. `{westphalia}`, `{hre}` and
//! `{table}` stand for their ids, and `{invitation}` for a seat at a fourth game.

#![no_main]

use std::sync::{LazyLock, Mutex};

use chancery_fuzz::{Server, mutate_text};
use libfuzzer_sys::{fuzz_mutator, fuzz_target};
use serde_json::{Value, json};

struct Scene {
    database: Vec<u8>,
    key: String,
    /// Each game's placeholder, and its id.
    games: Vec<(String, String)>,
    invitation: String,
}

static SCENE: LazyLock<Scene> = LazyLock::new(set_the_scene);
/// Kept for as long as nothing changes it, so that one input is enough to have a crash again.
static UNCHANGED: Mutex<Option<Server>> = Mutex::new(None);

fuzz_target!(init: LazyLock::force(&SCENE), |text: &str| {
    let Scene { database, key, games, invitation } = &*SCENE;
    let mut request = text.replace("{invitation}", invitation);
    for (placeholder, id) in games {
        request = request.replace(placeholder, id);
    }
    let mut unchanged = UNCHANGED.lock().unwrap();
    let server = unchanged.take().unwrap_or_else(|| Server::on(database));
    let reply = server.send(Some(key), &request);
    if request.starts_with("GET ") || reply.is_none_or(|reply| reply.status >= 400) {
        *unchanged = Some(server);
    } else if let Some((_, id)) = games.iter().find(|(_, id)| request.contains(id)) {
        server.look_round(key, id);
    }
});

fn set_the_scene() -> Scene {
    let server = Server::empty();
    let post = |key: Option<&str>, path: &str, body: Value| -> Value {
        let reply = server.send(key, &format!("POST /api{path}\n\n{body}"));
        let reply = reply.unwrap();
        assert!(reply.status < 300, "{}", reply.body);
        serde_json::from_str(&reply.body).unwrap()
    };
    let text = |value: &Value| value.as_str().unwrap().to_owned();
    let waiting = post(None, "/games", json!({"game": "table", "title": "Waiting"}));
    let key = text(&waiting["moderator_token"]);
    let mut games = Vec::new();
    for (game, options) in [
        ("westphalia", json!({})),
        ("hre", json!({"players": 3})),
        ("table", json!({"pack": "demo"})),
    ] {
        let body =
            json!({"game": game, "title": game, "options": options, "deadline_seconds": 86_400});
        let created = post(Some(&key), "/games", body);
        let mut own = Some(key.as_str());
        for (seat, code) in created["invitations"].as_object().unwrap() {
            let path = format!("/invitations/{}", text(code));
            post(own.take(), &path, json!({"name": seat}));
        }
        games.push((format!("{{{game}}}"), text(&created["id"])));
    }
    Scene {
        database: server.into_database(),
        key,
        games,
        invitation: text(&waiting["invitations"]["north"]),
    }
}

fuzz_mutator!(|data: &mut [u8], size: usize, max_size: usize, seed: u32| {
    match seed.is_multiple_of(3) {
        true => mutate_text(data, size, max_size, seed),
        false => libfuzzer_sys::fuzzer_mutate(data, size, max_size),
    }
});
