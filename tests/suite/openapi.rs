//! The API's description, held against its real answers.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use crate::harness::{Client, Reply, Server, Table, sample};

struct Description(Value);

impl Description {
    async fn of(server: &Server) -> Self {
        Self(server.get("/api/openapi.json").await.ok())
    }

    fn resolve<'a>(&'a self, part: &'a Value) -> &'a Value {
        part["$ref"].as_str().map_or(part, |target| {
            let found = self.0.pointer(&target[1..]);
            found.unwrap_or_else(|| panic!("{target} leads nowhere"))
        })
    }

    fn count_references(&self, part: &Value) -> usize {
        let within = |part| self.count_references(part);
        match part {
            Value::Object(_) if self.resolve(part) != part => 1,
            Value::Object(fields) => fields.values().map(within).sum(),
            Value::Array(items) => items.iter().map(within).sum(),
            _ => 0,
        }
    }

    #[track_caller]
    fn check(&self, method: &str, path: &str, status: u16, reply: &Reply) {
        let response = &self.0["paths"][path][method]["responses"][status.to_string()];
        let schema = &self.resolve(response)["content"]["application/json"]["schema"];
        assert!(schema.is_object(), "{method} {path} has no {status}");
        if let Err(fault) = self.fits(schema, &reply.expect(status).json()) {
            panic!("{method} {path}: {fault}");
        }
    }

    /// Stricter than JSON Schema, which lets a field go undescribed.
    fn fits(&self, schema: &Value, value: &Value) -> Result<(), String> {
        let known = self.described_fields(schema, value)?;
        let mut fields = value.as_object().into_iter().flat_map(|it| it.keys());
        match fields.find(|name| !known.is_empty() && !known.contains(*name)) {
            Some(name) => Err(format!("{name} is not described")),
            None => Ok(()),
        }
    }

    fn described_fields(&self, schema: &Value, value: &Value) -> Result<BTreeSet<String>, String> {
        let schema = self.resolve(schema);
        if let Some(shapes) = schema["oneOf"].as_array() {
            let tried = shapes.iter().map(|it| self.described_fields(it, value));
            let both = |a: Result<_, _>, b: Result<_, _>| {
                a.or_else(|a| b.map_err(|b| format!("{a}; {b}")))
            };
            return tried.reduce(both).unwrap();
        }
        let allows = |key, it: &Value| schema[key].is_null() || each(&schema[key]).contains(it);
        if !allows("type", &type_of(value).into()) || !allows("enum", value) {
            return Err(format!("{value} is no {schema}"));
        }
        let mut required = each(&schema["required"]).iter();
        if let Some(name) = required.find(|name| value.get(name.as_str().unwrap()).is_none()) {
            return Err(format!("{name} is missing"));
        }
        for item in value.as_array().into_iter().flatten() {
            self.fits(&schema["items"], item)?;
        }
        let mut known = BTreeSet::new();
        for part in each(&schema["allOf"]) {
            known.extend(self.described_fields(part, value)?);
        }
        for (name, part) in schema["properties"].as_object().into_iter().flatten() {
            if let Some(field) = value.get(name) {
                self.fits(part, field)
                    .map_err(|why| format!("{name}: {why}"))?;
            }
            known.insert(name.clone());
        }
        Ok(known)
    }
}

fn each(one_or_many: &Value) -> &[Value] {
    match one_or_many {
        Value::Null => &[],
        Value::Array(many) => many,
        one => std::slice::from_ref(one),
    }
}

fn type_of(value: &Value) -> &'static str {
    match value {
        Value::Null => "null",
        Value::Bool(_) => "boolean",
        Value::Number(number) if number.is_f64() => "number",
        Value::Number(_) => "integer",
        Value::String(_) => "string",
        Value::Array(_) => "array",
        Value::Object(_) => "object",
    }
}

#[tokio::test]
async fn every_reference_resolves() {
    let api = Description::of(&Server::start().await).await;
    assert!(api.count_references(&api.0["components"]["schemas"]) > 0);
    assert!(api.count_references(&api.0["paths"]) > 0);
}

#[tokio::test]
async fn real_answers_have_the_described_fields_and_no_others() {
    let server = Server::start().await;
    let api = Description::of(&server).await;

    let new = json!({"game": "westphalia", "title": "Practice"});
    let created = server.post("/api/games", new).await;
    api.check("post", "/games", 201, &created);
    let code = created.json()["invitations"]["spain"].take();
    let path = format!("/api/invitations/{}", code.as_str().unwrap());
    api.check("get", "/invitations/{code}", 200, &server.get(&path).await);
    let joined = server.post(&path, json!({"name": "Envoy"})).await;
    api.check("post", "/invitations/{code}", 200, &joined);

    let games = [
        json!({"game": "westphalia", "deadline_seconds": 3600}),
        json!({"game": "hre", "options": {"players": 2}}),
        json!({"game": "table", "options": {"pack": "1812"}}),
    ];
    for game in games {
        let table = Table::started_with(&server, game.clone()).await;
        let seat = table.seats.keys().next().unwrap();
        let sent = table.attach(seat, "", "a.png", sample("board.png")).await;
        api.check("post", "/games/{id}/messages", 200, &sent);
        let refused = table.order(seat, "nonsense").await;
        api.check("post", "/games/{id}/orders", 422, &refused);

        let read = async |who: &str, rest: &str, status| {
            let reply = table.client(who).get(&table.api(rest)).await;
            api.check("get", &format!("/games/{{id}}{rest}"), status, &reply);
        };
        for rest in [
            "",
            "/standing",
            "/messages",
            "/export",
            "/catch-up",
            "/offers",
            "/guide",
        ] {
            read(seat, rest, 200).await;
        }
        let has_rulebook = game["game"] == "table";
        read(seat, "/rulebook", if has_rulebook { 200 } else { 404 }).await;
        read(seat, "/forecast", if has_rulebook { 404 } else { 200 }).await;
        let step = server.get(&table.api("/history/1/1")).await;
        api.check("get", "/games/{id}/history/{report}/{step}", 200, &step);
        let sandbox = server.post(&table.api("/sandbox"), json!({})).await;
        api.check(
            "post",
            "/games/{id}/sandbox",
            if has_rulebook { 422 } else { 201 },
            &sandbox,
        );
        read("moderator", "/desk", 200).await;
        read("moderator", "/forum", 200).await;
        read("stranger", "/desk", 401).await;
        let ended = table.act(json!({"act": "end", "reason": "Enough"})).await;
        api.check("post", "/games/{id}/acts", 200, &ended);
        read("stranger", "/export", 200).await;
    }
}

#[tokio::test]
async fn so_do_those_about_people() {
    let server = Server::start().await;
    let api = Description::of(&server).await;
    let table = Table::started_with(&server, json!({"public": true, "joining": "ask"})).await;
    let (spain, france) = (table.client("spain"), table.client("france"));
    let published = spain.put("/api/me/profile", json!({"public": true})).await;
    api.check("put", "/me/profile", 200, &published);
    let post = async |who: &Client, rest: &str, body: Value, status| {
        api.check(
            "post",
            &format!("/games/{{id}}{rest}"),
            status,
            &who.post(&table.api(rest), body).await,
        );
    };
    post(spain, "/block", json!({"seat": "france"}), 200).await;
    post(france, "/stand-in", json!({}), 200).await;
    post(&server, "/join", json!({"name": "Heir"}), 202).await;
    api.check("get", "/lobby", 200, &server.get("/api/lobby").await);
    api.check(
        "get",
        "/games/{id}/desk",
        200,
        &table.moderator.get(&table.api("/desk")).await,
    );
    table.finish().await;
    post(spain, "/rematch", json!({}), 201).await;

    let waiting = spain
        .post(
            "/api/waiting",
            json!({"game": "hre", "days": 1, "name": "Ann"}),
        )
        .await;
    api.check("post", "/waiting", 200, &waiting);
    for path in ["/me/profile", "/me/games", "/me/blocks", "/waiting"] {
        api.check("get", path, 200, &spain.get(&format!("/api{path}")).await);
    }

    let new = json!({"game": "hre", "options": {"players": 2}, "title": "Winter", "organiser_name": "Olga"});
    let founded = spain.post("/api/leagues", new).await;
    api.check("post", "/leagues", 201, &founded);
    let league = founded.json()["league"].take();
    let path = format!("/api/leagues/{}", league["id"].as_str().unwrap());
    for name in ["Ann", "Bo"] {
        let joined = server
            .post(
                &format!("{path}/members"),
                json!({"code": league["code"], "name": name}),
            )
            .await;
        api.check("post", "/leagues/{league}/members", 200, &joined);
    }
    let started = spain
        .post(&format!("{path}/rounds"), json!({"round": 1}))
        .await;
    api.check("post", "/leagues/{league}/rounds", 200, &started);
}
