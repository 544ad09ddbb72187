//! A hosted game, with a client for each seat.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use super::{Client, Reply};

pub const POWERS: [&str; 6] = ["austria", "bavaria", "spain", "france", "sweden", "dutch"];

/// A game, of Westphalia unless it is told otherwise, with a client for everyone at it.
pub struct Table {
    pub id: String,
    pub invitations: BTreeMap<String, String>,
    pub stranger: Client,
    pub moderator: Client,
    pub seats: BTreeMap<String, Client>,
}

impl Table {
    /// A game with nobody seated. `extra` is added to the request.
    pub async fn hosted(client: &Client, extra: Value) -> Self {
        let mut body = json!({"game": "westphalia", "title": "The congress"});
        body.as_object_mut()
            .unwrap()
            .extend(extra.as_object().unwrap().clone());
        // The tests' figures are the standard scenario's.
        if body["game"] == "westphalia" && body["options"].is_null() {
            body["options"] = json!({"scenario": "standard"});
        }
        let created = client.post("/api/games", body).await.expect(201).json();
        Self {
            id: created["id"].as_str().unwrap().to_owned(),
            invitations: serde_json::from_value(created["invitations"].clone()).unwrap(),
            stranger: client.clone(),
            moderator: client.with_token(created["moderator_token"].as_str().unwrap()),
            seats: BTreeMap::new(),
        }
    }

    /// A game of six people, at its first talks.
    pub async fn started(client: &Client) -> Self {
        Self::started_with(client, json!({})).await
    }

    pub async fn started_with(client: &Client, extra: Value) -> Self {
        let mut table = Self::hosted(client, extra).await;
        for (seat, code) in table.invitations.clone() {
            let words = format!("words of {seat}");
            table
                .join(
                    &code,
                    json!({"name": format!("Envoy of {seat}"), "words": words}),
                )
                .await;
        }
        table
    }

    pub async fn join(&mut self, code: &str, body: Value) {
        let joined = self
            .stranger
            .post(&format!("/api/invitations/{code}"), body)
            .await
            .ok();
        let client = self.stranger.named_in(&joined);
        self.seats
            .insert(joined["seat"].as_str().unwrap().to_owned(), client);
    }

    /// A game that the test has not hosted, so that it knows nobody there yet.
    pub fn at(client: &Client, id: &Value) -> Self {
        Self {
            id: id.as_str().unwrap().to_owned(),
            invitations: BTreeMap::new(),
            stranger: client.clone(),
            moderator: client.clone(),
            seats: BTreeMap::new(),
        }
    }

    /// Finds which seat a player has, if any.
    pub async fn find(&mut self, player: &Client) -> Option<String> {
        let games = player.get("/api/me/games").await.ok();
        let game = games.as_array()?.iter().find(|it| it["id"] == self.id)?;
        let seat = game["seats"][0].as_str()?.to_owned();
        self.seats.insert(seat.clone(), player.clone());
        Some(seat)
    }

    /// Points every client at a server that has been started again.
    pub fn move_to(&mut self, base: &str) {
        let others = [&mut self.stranger, &mut self.moderator];
        for client in self.seats.values_mut().chain(others) {
            client.base = base.to_owned();
        }
    }

    /// A seat, `moderator` or `stranger`.
    pub fn client(&self, who: &str) -> &Client {
        match who {
            "stranger" => &self.stranger,
            "moderator" => &self.moderator,
            seat => &self.seats[seat],
        }
    }

    pub fn api(&self, rest: &str) -> String {
        format!("/api/games/{}{rest}", self.id)
    }

    pub fn page(&self, rest: &str) -> String {
        format!("/games/{}{rest}", self.id)
    }

    pub async fn view(&self, who: &str) -> Value {
        self.client(who).get(&self.api("")).await.ok()
    }

    /// Everyone's view, to show that nothing has changed.
    pub async fn views(&self) -> Vec<Value> {
        let mut views = vec![self.view("stranger").await];
        for seat in self.seats.keys() {
            views.push(self.view(seat).await);
        }
        views
    }

    pub async fn awaiting(&self) -> Vec<String> {
        serde_json::from_value(self.view("stranger").await["awaiting"].take()).unwrap()
    }

    /// The first prompt that a seat owes.
    pub async fn prompt(&self, seat: &str) -> Value {
        self.view(seat).await["prompts"][0].clone()
    }

    pub async fn order(&self, seat: &str, text: &str) -> Reply {
        self.client(seat)
            .post(&self.api("/orders"), json!({"orders": text}))
            .await
    }

    pub async fn answer(&self, seat: &str, prompt: &Value, text: &str) -> Reply {
        let body = json!({"orders": text, "prompt": prompt["id"]});
        self.client(seat).post(&self.api("/orders"), body).await
    }

    pub async fn give_default(&self, seat: &str) -> Value {
        let prompt = self.prompt(seat).await;
        self.answer(seat, &prompt, prompt["default"].as_str().unwrap())
            .await
            .ok()
    }

    pub async fn write(&self, from: &str, to: &[&str], body: &str) -> Reply {
        self.client(from)
            .post(&self.api("/messages"), json!({"to": to, "body": body}))
            .await
    }

    /// The bodies of the messages that someone can read.
    pub async fn mail_of(&self, who: &str) -> Vec<String> {
        let page = self.client(who).get(&self.api("/messages")).await.ok();
        let messages = page["messages"].as_array().unwrap().iter();
        messages
            .map(|message| message["body"].as_str().unwrap().to_owned())
            .collect()
    }

    pub async fn advance(&self) -> Value {
        self.moderator
            .post(&self.api("/advance"), json!({}))
            .await
            .ok()
    }

    /// One of the moderator's acts.
    pub async fn act(&self, act: Value) -> Reply {
        self.moderator.post(&self.api("/acts"), act).await
    }

    pub async fn desk(&self) -> Value {
        self.moderator.get(&self.api("/desk")).await.ok()
    }

    /// Empties a seat, and returns the invitation to it.
    pub async fn replace(&self, seat: &str) -> String {
        self.act(json!({"act": "replace", "seat": seat})).await.ok();
        let desk = self.desk().await;
        let row = desk["seats"]
            .as_array()
            .unwrap()
            .iter()
            .find(|row| row["id"] == seat);
        row.unwrap()["invitation"].as_str().unwrap().to_owned()
    }

    /// Moves the game on until `seat` owes an answer whose default begins with `verb`.
    pub async fn advance_to(&self, seat: &str, verb: &str) {
        self.advance_to_first(&[seat], verb).await;
    }

    /// The same, for whichever of `seats` the dice put first.
    pub async fn advance_to_first<'a>(&self, seats: &[&'a str], verb: &str) -> &'a str {
        loop {
            for &seat in seats {
                let prompt = self.prompt(seat).await;
                let default = prompt["default"].as_str();
                if default.is_some_and(|text| text.starts_with(verb)) {
                    return seat;
                }
            }
            self.advance().await;
        }
    }

    pub async fn finish(&self) {
        while self.advance().await["status"] != "finished" {}
    }

    pub async fn report(&self, number: u32) -> String {
        let path = self.page(&format!("/reports/{number}.md"));
        self.stranger.get(&path).await.expect(200).text()
    }
}
