//! Seeded mixtures of pace, absence, pause, sealed round, outage and moderator's act, played through
//! HTTP. After each move, the game must have kept every one of its [`promises`](super::promises).

use std::collections::{BTreeMap, BTreeSet};

use chancery::engine::{Chance, Secret};
use serde_json::{Value, json};

use super::promises::{Change, Moment, Move};
use super::*;
use crate::harness::{Browser, Mailer};

const MOVES: usize = 70;
const SPANS: [SignedDuration; 6] = [
    SignedDuration::from_mins(7),
    SignedDuration::from_mins(50),
    SignedDuration::from_hours(5),
    SignedDuration::from_hours(17),
    SignedDuration::from_hours(30),
    SignedDuration::from_hours(80),
];

fn paces() -> Vec<Value> {
    let schedules = [
        json!({"kind": "none"}),
        json!({"kind": "period", "seconds": 86_400, "short_seconds": 36_000}),
        json!({"kind": "daily", "time": "18:00", "zone": "Europe/Berlin", "days_off": ["sunday"]}),
    ];
    let with = |late| (schedules.clone()).map(|it| json!({"schedule": it, "when_late": late}));
    ["default", "extend", "wait"].map(with).concat()
}

struct Run {
    server: Server,
    mailer: Mailer,
    at_table: bool,
    table: Table,
    chance: Chance,
    invitations: BTreeMap<String, String>,
}

impl Run {
    async fn start(game: &str, pace: &Value, seed: &str) -> Self {
        let server = Server::start().await;
        // The clocks change in Berlin four days later.
        server.clock.set("2030-03-27T09:13Z".parse().unwrap());
        let mut request = json!({"game": game, "pace": pace});
        let at_table = game == "table";
        if at_table {
            request["options"] = json!({"seats": ["north", "south", "east"]});
        }
        let mailer = Mailer::of(&server).await;
        let table = mailer.table(&server, request).await;
        // Where armies move, an answer can be taken back after the question has passed on.
        match game {
            "westphalia" => table.advance_to("sweden", "halt").await,
            "hre" => table.advance_to("spain", "halt").await,
            _ => {}
        }
        Self {
            server,
            mailer,
            at_table,
            table,
            chance: Secret(seed.to_owned()).seed([]).stream("clock"),
            invitations: BTreeMap::new(),
        }
    }

    fn pick<T: Clone>(&mut self, items: &[T]) -> T {
        self.chance.pick(items).unwrap().clone()
    }

    fn choose(&mut self, at: &Moment, last: Option<&Move>) -> Move {
        let seats = Vec::from_iter(self.table.seats.keys().cloned());
        let (seat, other, span) = (self.pick(&seats), self.pick(&seats), self.pick(&SPANS));
        let act = |name| Move::Act(json!({"act": name}));
        if let Some(Move::Answer(seat)) = last.filter(|_| self.chance.one_in(2)) {
            return Move::TakeBack(seat.clone());
        }
        if at.view["status"] == "paused" && self.chance.one_in(3) {
            return act("resume");
        }
        if let Some(seat) = self
            .invitations
            .keys()
            .next()
            .filter(|_| self.chance.one_in(3))
        {
            return Move::Join(seat.clone());
        }
        if at.deadline().is_none() && self.chance.one_in(4) {
            return Move::Act(json!({"act": "extend", "seconds": span.as_secs()}));
        }
        match self.chance.below(30) {
            0..=3 => Move::Wait(span),
            4..=7 => Move::Wait(
                at.deadline()
                    .map_or(span, |due| due.duration_since(at.now) + MINUTE),
            ),
            8..=9 => Move::Outage(span),
            10..=12 if self.at_table => Move::Order(seat, format!("seal {other}")),
            13 if self.at_table => Move::Order(seat, "undone".to_owned()),
            10..=16 => Move::Answer(
                self.chance
                    .pick(&at.seats("awaiting"))
                    .unwrap_or(&seat)
                    .clone(),
            ),
            17..=18 => Move::Away(seat, Some(at.now + span)),
            19 => Move::Away(seat, None),
            20..=21 => Move::Vote(seat, at.view["status"] == "playing"),
            22..=23 => act("pause"),
            24 => Move::Act(json!({"act": "extend", "seconds": span.as_secs()})),
            25 => Move::Act(json!({"act": "set_deadline", "at": at.now + span})),
            26 => Move::Act(json!({"act": "set_pace", "pace": self.pick(&paces())})),
            27 => Move::Replace(seat),
            // One seat only, so that people are always left to wait for.
            28 => Move::Act(
                json!({"act": self.pick(&["hand_to_bot", "hand_back"]), "seat": seats[0]}),
            ),
            _ if self.chance.one_in(2) => Move::Advance,
            _ => Move::Act(
                json!({"act": "take_back", "report": at.view["report"], "reason": "Again"}),
            ),
        }
    }

    /// Says whether the move was accepted.
    async fn make(&mut self, chosen: &Move) -> bool {
        let (server, table) = (&self.server, &self.table);
        let post =
            async |who: &str, path, body| table.client(who).post(&table.api(path), body).await;
        let reply = match chosen {
            Move::Wait(span) => {
                server.wait(*span).await;
                return true;
            }
            Move::Outage(span) => {
                // The server was up until now, as its heartbeat would have noted.
                server.database().run_with(
                    "INSERT OR REPLACE INTO settings VALUES ('alive_at', ?)",
                    json!([now(server).to_string()]),
                );
                server.clock.advance(*span);
                server.service.recover().await.unwrap();
                return true;
            }
            Move::Join(seat) => {
                let code = self.invitations.remove(seat).unwrap();
                // Handing an empty seat to a bot withdraws its invitation.
                let open = server.get(&format!("/api/invitations/{code}")).await.status == 200;
                if open {
                    self.table.join(&code, json!({"name": "Newcomer"})).await;
                }
                return open;
            }
            Move::Replace(seat) => {
                (self.invitations).insert(seat.clone(), table.replace(seat).await);
                return true;
            }
            Move::Answer(seat) => {
                let view = table.client(seat).get(&table.api("")).await.json();
                table
                    .order(
                        seat,
                        view["prompts"][0]["default"].as_str().unwrap_or("done"),
                    )
                    .await
            }
            Move::Order(seat, text) => table.order(seat, text).await,
            Move::TakeBack(seat) => post(seat, "/take-back", json!({})).await,
            Move::Away(seat, until) => post(seat, "/absence", json!({"until": until})).await,
            Move::Vote(seat, pause) => post(seat, "/vote", json!({"pause": pause})).await,
            Move::Advance => post("moderator", "/advance", json!({})).await,
            Move::Act(act) => table.act(act.clone()).await,
        };
        assert!(matches!(reply.status, 200 | 403 | 422), "{}", reply.text());
        reply.status == 200
    }

    /// The page, the feed and the mail give the deadline that the API gives.
    async fn check_channels(&self, at: &Moment) -> Result<u32, String> {
        let due = at.deadline();
        let page = Browser::new(&self.server).open(&self.table.page("")).await;
        let shown = page.attributes("#standing time[data-exact]", "datetime");
        let shown = shown.first().map(|time| time.parse::<Timestamp>().unwrap());
        if shown.map(in_utc) != due.map(in_utc) {
            return Err(format!("the page gives {shown:?}"));
        }
        let feed = self.server.get(&self.table.page("/feed.atom")).await.text();
        let feed: atom_syndication::Feed = feed.parse().unwrap();
        let turn = (feed.entries.into_iter()).find(|it| it.title.value.contains(": waiting "));
        if let Some(text) = turn.and_then(|entry| entry.content?.value)
            && !text.contains(&due.map_or("no deadline".to_owned(), in_utc))
        {
            return Err(format!("the feed says {text}"));
        }
        let Some(due) = due else {
            return Ok(0);
        };
        let (mails, date) = (
            self.mailer.deliver().await,
            due.strftime("%A %-d %B, %H:%M UTC"),
        );
        let wrong = mails.iter().find(|mail| {
            let text = mail.text();
            text.contains("Open the game") && !text.contains(&format!("The deadline is {date}"))
        });
        wrong.map_or(Ok(mails.len() as u32), |mail| {
            Err(format!("a mail says {}", mail.text()))
        })
    }
}

/// Returns the cases that were met.
async fn play(game: &str, pace: &Value, seed: &str) -> BTreeSet<&'static str> {
    let mut run = Run::start(game, pace, seed).await;
    let (mut met, mut log) = (BTreeSet::new(), Vec::new());
    let mut moments = vec![Moment::of(&run.server, &run.table).await];
    let mut last = None;
    while log.len() < MOVES && moments[log.len()].view["status"] != "finished" {
        let before = &moments[log.len()];
        let chosen = run.choose(before, last.as_ref());
        let accepted = run.make(&chosen).await;
        let after = Moment::of(&run.server, &run.table).await;
        let change = Change {
            earlier: &moments[log.len().saturating_sub(1)],
            before,
            chosen: &chosen,
            accepted,
            after: &after,
        };
        log.push(format!(
            "{} {chosen:?} → {:?} {:?}",
            after.now,
            after.deadline(),
            change.lines()
        ));
        let mut outcome = change.check(&mut met);
        if outcome.is_ok() && log.len() % 10 == 0 && after.view["status"] != "finished" {
            let mails = run.check_channels(&after).await;
            outcome = mails.map(|mails| met.extend((mails > 0).then_some("mail")));
        }
        if let Err(broken) = outcome {
            panic!("{game}, {pace}, seed {seed}: {broken}\n{}", log.join("\n"));
        }
        last = Some(chosen).filter(|_| accepted);
        moments.push(after);
    }
    met
}

/// `CLOCK_SEEDS=50` plays more games at each pace.
async fn property(game: &str, cases: &[&str]) {
    let seeds = std::env::var("CLOCK_SEEDS").map_or(1, |seeds| seeds.parse().unwrap());
    let mut met = BTreeSet::new();
    for seed in 0..seeds {
        for (index, pace) in paces().iter().enumerate() {
            met.extend(play(game, pace, &format!("{game}/{index}/{seed}")).await);
        }
    }
    let common = [
        "default",
        "extended",
        "overdue",
        "absence",
        "resumed",
        "outage",
        "empty seat",
        "mail",
    ];
    for case in common.iter().chain(cases) {
        assert!(met.contains(case), "{game} never met “{case}”: {met:?}");
    }
}

#[tokio::test]
async fn the_announced_deadline_holds_at_a_table() {
    property("table", &["sealed round"]).await;
}

#[tokio::test]
async fn the_announced_deadline_holds_in_westphalia() {
    property("westphalia", &["taken back"]).await;
}

#[tokio::test]
async fn the_announced_deadline_holds_in_holy_roman_empire() {
    property("hre", &["taken back"]).await;
}
