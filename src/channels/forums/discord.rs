//! Discord's Execute Webhook.

use std::collections::BTreeSet;
use std::time::Duration;

use reqwest::header::USER_AGENT;
use reqwest::multipart::{Form, Part};
use reqwest::{Client, RequestBuilder};
use serde_json::json;
use url::Url;

use super::response::{ForumResponse, PostOutcome};
use crate::channels::notice::{link, printable, sentences};
use crate::engine::list;
use crate::paths::PublicUrl;
use crate::render::{discord, split};
use crate::service::{AwaitedPlayer, Error, NoticeContent, ResolvedNotice};

const MOST_CHARS: usize = 2000;
const MOST_FILE_BYTES: usize = 8 * 1024 * 1024;
/// Keeps links, ours and the players', from unfolding into previews.
const SUPPRESS_EMBEDS: u32 = 1 << 2;
/// A longer wait is left to the outbox, which hears of it in a 429.
const LONGEST_PAUSE_SECONDS: f64 = 5.0;

pub struct Webhook {
    url: Url,
    token: String,
}

impl Webhook {
    /// Of the query, only `thread_id` is kept.
    pub fn new(typed: &Url) -> Result<Self, Error> {
        let path = typed.path().trim_end_matches('/');
        let (id, token) = match Vec::from_iter(path.split('/'))[..] {
            ["", "api", "webhooks", id, token] | ["", "api", _, "webhooks", id, token]
                if id.parse::<u64>().is_ok() =>
            {
                (id, token.to_owned())
            }
            _ => {
                return Err(Error::refused(
                    "That is not a webhook’s address, which ends in /api/webhooks/NUMBER/TOKEN",
                ));
            }
        };
        let thread = typed.query_pairs().find(|(name, _)| name == "thread_id");
        let mut url = typed.clone();
        // With no version, Discord answers as an old one did, with `retry_after` in milliseconds.
        url.set_path(&format!("/api/v10/webhooks/{id}/{token}"));
        // Without `wait`, Discord answers before it knows whether the message was saved.
        url.query_pairs_mut()
            .clear()
            .append_pair("wait", "true")
            .extend_pairs(thread);
        Ok(Self { url, token })
    }

    pub fn url(&self) -> &Url {
        &self.url
    }

    /// Discord may block any other form of agent than this, with `site` as its address.
    pub async fn post(
        &self,
        http: &Client,
        site: &PublicUrl,
        post: (&str, &[AwaitedPlayer]),
        map_png: Option<Vec<u8>>,
    ) -> Result<PostOutcome, PostOutcome> {
        let agent = format!(
            "DiscordBot ({}, {})",
            site.as_str(),
            env!("CARGO_PKG_VERSION")
        );
        let request = self.request(http, post, map_png).header(USER_AGENT, agent);
        Ok(self.outcome(&ForumResponse::to(request).await?))
    }

    fn request(
        &self,
        http: &Client,
        (post, awaited): (&str, &[AwaitedPlayer]),
        map_png: Option<Vec<u8>>,
    ) -> RequestBuilder {
        let mut message = json!({
            "content": post,
            "allowed_mentions": {"parse": []},
            "flags": SUPPRESS_EMBEDS,
        });
        let ids = awaited.iter().filter_map(|it| it.discord.as_deref());
        let mentioned = BTreeSet::from_iter(ids.filter(|id| post.contains(&mention(id))));
        if !mentioned.is_empty() {
            message["allowed_mentions"]["users"] = json!(mentioned);
        }
        let request = http.post(self.url.clone());
        let Some(png) = map_png.filter(|png| png.len() <= MOST_FILE_BYTES) else {
            return request.json(&message);
        };
        message["attachments"] =
            json!([{"id": 0, "filename": "map.png", "description": "The map"}]);
        let file = Part::bytes(png).file_name("map.png").mime_str("image/png");
        let form = Form::new().text("payload_json", message.to_string());
        request.multipart(form.part("files[0]", file.expect("image/png is a media type")))
    }

    fn outcome(&self, answer: &ForumResponse) -> PostOutcome {
        match answer.status.as_u16() {
            _ if answer.is_success() => PostOutcome::Posted {
                pause: pause(answer),
            },
            // Discord bars a server that keeps trying these.
            401 | 404 => PostOutcome::Revoked {
                cause: "Discord no longer knows this webhook. Make a new one, and connect it."
                    .to_owned(),
            },
            _ => answer.failure(
                answer.body["retry_after"].as_f64(),
                answer.body["message"].as_str(),
                &self.token,
            ),
        }
    }
}

/// How long until Discord takes another message.
fn pause(answer: &ForumResponse) -> Duration {
    let spent = answer.number("x-ratelimit-remaining") == Some(0.0);
    let seconds = answer.number("x-ratelimit-reset-after").filter(|_| spent);
    Duration::from_secs_f64(seconds.unwrap_or(0.0).clamp(0.0, LONGEST_PAUSE_SECONDS))
}

fn mention(id: &str) -> String {
    format!("<@{id}>")
}

/// Such as "Your turn: Ann and Bo <@80351110224678912>." Each person is named once.
fn call(awaited: &[AwaitedPlayer]) -> String {
    let mut names = Vec::new();
    for player in awaited {
        let name = discord::text(&player.name);
        let name = player
            .discord
            .as_ref()
            .map_or(name.clone(), |id| format!("{name} {}", mention(id)));
        if !names.contains(&name) {
            names.push(name);
        }
    }
    if names.is_empty() {
        String::new()
    } else {
        format!("\nYour turn: {}.", list(names, "and"))
    }
}

pub fn posts(notice: &ResolvedNotice, awaited: &[AwaitedPlayer], site: &PublicUrl) -> Vec<String> {
    if let NoticeContent::Report(report) = &notice.content {
        let text = discord::report(&printable(notice, report, site));
        return split::posts(&text, &format!("Report {}", report.number), MOST_CHARS);
    }
    // Discord shows this in each reader's own zone.
    let news = sentences(notice, discord::text, |due| {
        format!("<t:{}:F>", due.timestamp().as_second())
    });
    let (title, link) = (discord::text(&notice.game_title), link(notice, site));
    let call = match notice.content {
        NoticeContent::Turn { .. } => call(awaited),
        _ => String::new(),
    };
    split::posts(
        &format!("**{title}**\n{news} [Open the game]({link}){call}"),
        "This notice",
        MOST_CHARS,
    )
}
