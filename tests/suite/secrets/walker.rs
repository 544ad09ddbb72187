//! Someone who makes the walk's requests.

use std::collections::BTreeMap;

use chancery::games;
use jiff::SignedDuration;
use reqwest::Method;
use reqwest::multipart::Form;

use super::routes::{GAME, Request};
use crate::harness::{Client, Reply, Server, Table, without_form_keys};

/// Longer than a copy of a page lasts, which would otherwise hide a change.
const BETWEEN_SURVEYS: SignedDuration = SignedDuration::from_secs(11);

pub struct Walker {
    pub client: Client,
    slots: BTreeMap<&'static str, Vec<String>>,
}

pub struct Fetched {
    /// As `routes.rs` has it.
    pub line: &'static str,
    /// With its slots filled.
    pub request: String,
    pub reply: Reply,
}

impl Walker {
    pub fn at(table: &Table, client: &Client, [owner, partner]: [&str; 2]) -> Self {
        let mut walker = Self {
            client: client.clone(),
            slots: BTreeMap::new(),
        };
        walker.learn("{id}", &[&table.id]);
        walker.learn("{owner}", &[owner]);
        walker.learn("{partner}", &[partner]);
        walker.learn("{report}", &["1", "1.md", "1.bbcode"]);
        walker.learn("{first}", &["1"]);
        walker.learn("{step}", &["1", "last"]);
        walker.learn("{manual}", &["playing"]);
        walker.learn("{tab}", &["board", "text"]);
        walker.learn("{asset}", &["seal.svg"]);
        for base in games::ALL.iter().filter_map(|kind| (kind.base_map)()) {
            walker.learn("{map}", &[base.address().trim_start_matches("/maps/")]);
        }
        for slot in [
            "{page}",
            "{feed}",
            "{calendar}",
            "{operator}",
            "{league}",
            "{handle}",
            "{item}",
            "{boxed}",
            "{picture}",
            "{figure}",
            "{held}",
            "{letter}",
            "{offer}",
        ] {
            walker.learn(slot, &[]);
        }
        walker
    }

    pub fn learn(&mut self, slot: &'static str, values: &[&str]) {
        let known = self.slots.entry(slot).or_default();
        known.extend(values.iter().map(|&value| value.to_owned()));
    }

    pub async fn send(&self, requests: &[Request]) -> Vec<Fetched> {
        let mut fetched = Vec::new();
        for &(line, body) in requests {
            for request in self.fill(format!("{line} {body}")) {
                fetched.push(Fetched {
                    reply: self.fetch(&request).await,
                    line,
                    request,
                });
            }
        }
        fetched
    }

    /// All that shows of the game, drawn afresh.
    pub async fn survey(&self, server: &Server) -> Vec<Fetched> {
        server.clock.advance(BETWEEN_SURVEYS);
        // A moderator may know when each player was last here, whether to look or to act.
        let forget = "UPDATE seats SET seen_at = (SELECT created_at FROM games WHERE id = game)";
        server.database().run(forget);
        self.send(GAME).await
    }

    fn fill(&self, request: String) -> Vec<String> {
        let Some((slot, values)) = self.slots.iter().find(|(slot, _)| request.contains(**slot))
        else {
            return vec![request];
        };
        let filled = values.iter().map(|value| request.replace(slot, value));
        filled.flat_map(|request| self.fill(request)).collect()
    }

    async fn fetch(&self, request: &str) -> Reply {
        let (method, rest) = request.split_once(' ').unwrap();
        let (address, body) = rest.split_once(' ').unwrap();
        assert!(!address.contains('{'), "no value for a slot of {address}");
        let request = self
            .client
            .request(method.parse::<Method>().unwrap(), address);
        Reply::to(match (method, address, body.split_once('=')) {
            ("GET", ..) => request,
            (_, "/host", Some((name, value))) => {
                request.multipart(Form::new().text(name.to_owned(), value.to_owned()))
            }
            // The API reads JSON whatever the type is said to be.
            _ => request
                .header("content-type", "application/x-www-form-urlencoded")
                .body(body.to_owned()),
        })
        .await
    }
}

impl Fetched {
    /// A write may be refused, but not for its shape. Only one in another's name may be forbidden.
    pub fn reached_its_handler(&self) -> bool {
        match self.reply.status {
            ..400 => true,
            _ if self.line.starts_with("GET") => false,
            403 => self.line.contains("?as="),
            status => [404, 409, 422].contains(&status),
        }
    }

    pub fn head(&self, without: &[&str]) -> String {
        let headers = self.reply.headers.iter();
        let kept = headers.filter(|(name, _)| !without.contains(&name.as_str()));
        let lines = kept.map(|(name, value)| format!("{name}: {}", value.to_str().unwrap()));
        format!(
            "{}\n{}",
            self.reply.status,
            Vec::from_iter(lines).join("\n")
        )
    }

    /// The first line that differs, apart from what differs on each fetch.
    fn difference(&self, later: &Self) -> Option<String> {
        let heads = [self, later].map(|it| it.head(&["date", "set-cookie"]));
        if heads[0] == heads[1] && self.reply.bytes == later.reply.bytes {
            return None;
        }
        // Other programs use the disk too.
        let steady = |it: &Self| {
            String::from_iter(
                it.reply
                    .text()
                    .split_inclusive('\n')
                    .filter(|line| !line.contains("id=\"free-disk\"")),
            )
        };
        let bodies = [self, later].map(|it| without_form_keys(&steady(it)));
        let [old, new] = [bodies, heads].into_iter().find(|[old, new]| old != new)?;
        let lines = old.lines().zip(new.lines()).find(|(old, new)| old != new);
        let (old, new) = lines.unwrap_or_default();
        Some(format!("{}:\n  - {old:.600}\n  + {new:.600}", self.request))
    }
}

/// How the answers differ, to the requests that are in both surveys.
pub fn differences(before: &[Fetched], after: &[Fetched]) -> Vec<String> {
    let again = |old: &Fetched| after.iter().find(|new| new.request == old.request).unwrap();
    Vec::from_iter(before.iter().filter_map(|old| old.difference(again(old))))
}
