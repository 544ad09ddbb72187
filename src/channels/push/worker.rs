//! Takes notices out of the outbox, and pushes each to its player's browsers.

use std::sync::{Arc, OnceLock};
use std::time::Duration;

use base64::Engine;
use base64::prelude::BASE64_URL_SAFE_NO_PAD as BASE64;
use futures_util::{StreamExt, TryStreamExt, stream};
use reqwest::StatusCode;
use serde_json::{Value, json};
use url::Url;
use web_push_native::Auth;

use super::services::admit;
use super::vapid::Vapid;
use crate::channels::forums::Hosts;
use crate::channels::http::Http;
use crate::channels::notice::link;
use crate::paths::PublicUrl;
use crate::service::{
    Caller, Channel, Delivery, Error, NoticeContent, OutboxItem, PlayerId, PushSubscription,
    ResolvedNotice, Result, Service, limits,
};

const POLL_EVERY: Duration = Duration::from_secs(1);
/// So that a service that does not answer holds up no other.
const AT_ONCE: usize = 16;
/// How long a push service keeps a push for a browser that is off.
const KEEP_SECONDS: u32 = 2 * 24 * 3600;
/// A push can hold 4,096 bytes in all.
const MOST_BODY_CHARS: usize = 400;

/// Cheap to clone.
#[derive(Clone)]
pub struct PushWorker {
    service: Service,
    /// Besides the browsers' own.
    listed: Hosts,
    vapid: Arc<OnceLock<Vapid>>,
    http: Http,
}

/// A subscription that can be pushed to.
struct Browser {
    endpoint: Url,
    key: p256::PublicKey,
    auth: Auth,
}

enum Sent {
    Taken,
    /// The browser has unsubscribed.
    Gone,
    Failed(String),
}

impl PushWorker {
    pub fn new(service: Service, listed: Hosts) -> Self {
        Self {
            service,
            listed,
            vapid: Arc::default(),
            http: Http::default(),
        }
    }

    pub fn public_key(&self) -> String {
        self.vapid().public_key()
    }

    pub(crate) async fn subscribe(
        &self,
        caller: &Caller,
        subscription: &PushSubscription,
    ) -> Result<()> {
        limits::PUSH_ENDPOINT.required_line(&subscription.endpoint)?;
        self.browser(subscription)?;
        self.service.push().subscribe(caller, subscription).await
    }

    /// Delivers for as long as the server runs.
    pub async fn run(self) {
        loop {
            self.deliver().await.unwrap_or_else(|error| error.log());
            tokio::time::sleep(POLL_EVERY).await;
        }
    }

    /// Pushes everything that is due.
    pub async fn deliver(&self) -> Result<()> {
        let due = self.service.outbox().due(Channel::Push).await?;
        stream::iter(due)
            .map(Ok)
            .try_for_each_concurrent(AT_ONCE, |item| self.deliver_one(item))
            .await
    }

    pub(crate) async fn reaches(&self, player: PlayerId) -> Result<bool> {
        Ok(!self.service.push().subscriptions(player).await?.is_empty())
    }

    /// Says why it has not gone to all of a player's browsers, if it has not.
    pub(crate) async fn send_test(&self, player: PlayerId) -> Result<Option<String>> {
        let message = |site: &PublicUrl| json!({"title": "Chancery", "body": "Notifications work.", "url": site.join("/me"), "tag": "test"});
        self.push_to(player, message).await
    }

    async fn deliver_one(&self, item: OutboxItem) -> Result<()> {
        let delivery = match self.service.push().notice(&item).await?.zip(item.player) {
            None => Delivery::Dropped,
            Some((notice, player)) => match self
                .push_to(player, move |site| message(&notice, site))
                .await?
            {
                Some(cause) => Delivery::Delayed { cause, wait: None },
                None => Delivery::Sent,
            },
        };
        self.service.outbox().settle(&[item], &delivery).await
    }

    /// Gives the cause of the last failure.
    async fn push_to(
        &self,
        player: PlayerId,
        message: impl Fn(&PublicUrl) -> Value,
    ) -> Result<Option<String>> {
        let mut failure = None;
        for subscription in self.service.push().subscriptions(player).await? {
            let sent = match self
                .browser(&subscription)
                .ok()
                .zip(subscription.site.parse().ok())
            {
                Some((browser, site)) => self
                    .send(&browser, &site, &message(&site))
                    .await
                    .unwrap_or_else(Sent::Failed),
                None => Sent::Gone,
            };
            match sent {
                Sent::Taken => {}
                Sent::Gone => {
                    self.service
                        .push()
                        .unsubscribe(player, Some(&subscription.endpoint))
                        .await?
                }
                Sent::Failed(cause) => failure = Some(cause),
            }
        }
        Ok(failure)
    }

    /// No error has the address in it, since that is a credential.
    async fn send(
        &self,
        to: &Browser,
        site: &PublicUrl,
        message: &Value,
    ) -> std::result::Result<Sent, String> {
        let host = to.endpoint.host_str().unwrap_or_default();
        let body = web_push_native::encrypt(message.to_string().into(), &to.key, &to.auth);
        let request = (self
            .http
            .client_for(&to.endpoint)?
            .post(to.endpoint.clone()))
        .header(
            "authorization",
            self.vapid()
                .authorization(&to.endpoint, site.as_str(), self.service.now()),
        )
        .header("content-encoding", "aes128gcm")
        .header("content-type", "application/octet-stream")
        .header("ttl", KEEP_SECONDS)
        .body(body.map_err(|_| "A push could not be encrypted.")?);
        match request
            .send()
            .await
            .map_err(|_| format!("The push service at {host} does not answer."))?
            .status()
        {
            status if status.is_success() => Ok(Sent::Taken),
            StatusCode::NOT_FOUND | StatusCode::GONE => Ok(Sent::Gone),
            status => Err(format!("The push service at {host} answers {status}.")),
        }
    }

    fn browser(&self, subscription: &PushSubscription) -> Result<Browser> {
        let endpoint = admit(&subscription.endpoint, &self.listed).ok_or_else(|| {
            Error::refused("This server does not push to your browser’s service. Its operator can list that in CHANCERY_PUSH_HOSTS")
        })?;
        let decode = |text: &str| BASE64.decode(text.trim_end_matches('=')).ok();
        let key = decode(&subscription.p256dh)
            .and_then(|bytes| p256::PublicKey::from_sec1_bytes(&bytes).ok());
        let auth = decode(&subscription.auth).and_then(Auth::from_exact_iter);
        let (key, auth) = key
            .zip(auth)
            .ok_or_else(|| Error::refused("The browser’s keys cannot be read"))?;
        Ok(Browser {
            endpoint,
            key,
            auth,
        })
    }

    fn vapid(&self) -> &Vapid {
        self.vapid
            .get_or_init(|| Vapid::from_material(self.service.push().key_material()))
    }
}

/// It shows on a locked screen, so it has no letter's words. One with the same tag replaces the last.
fn message(notice: &ResolvedNotice, site: &PublicUrl) -> Value {
    let (opening, tag) = match notice.content {
        NoticeContent::Turn { .. } => ("Your turn. ", notice.game.to_string()),
        NoticeContent::Reminder { .. } => ("A reminder. ", notice.game.to_string()),
        _ => ("", notice.id.clone()),
    };
    let body = String::from_iter(
        opening
            .chars()
            .chain(notice.summary.chars())
            .take(MOST_BODY_CHARS),
    );
    json!({"title": notice.game_title, "body": body, "url": link(notice, site), "tag": tag})
}
