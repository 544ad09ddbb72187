//! The ways out of the server. All that leaves by any of them is read into the ledger.

use chancery::channels::mail_in::receive;
use chancery::service::mail::MailToken;
use chancery::service::random_code;
use jiff::SignedDuration;
use serde_json::json;

use super::{Scene, address};
use crate::forum::mock::MockResponse;
use crate::forum::worker;
use crate::harness::ReceivedMail;
use crate::secrets::ledger::Kept::AsAHash;
use crate::secrets::ledger::Role::{self, *};
use crate::secrets::log;
use crate::secrets::routes::{GAME, Request};
use crate::secrets::walker::{Fetched, Walker};

impl Scene {
    /// A survey that needs no search, since a later one must be the same.
    pub async fn baseline(&self, role: Role) -> Vec<Fetched> {
        self.walkers[&role].survey(&self.server).await
    }

    pub async fn survey(&mut self, role: Role) -> Vec<Fetched> {
        let fetched = self.baseline(role).await;
        self.note(role, &fetched);
        fetched
    }

    pub async fn send(&mut self, role: Role, requests: &[Request]) {
        let fetched = self.walkers[&role].send(requests).await;
        self.note(role, &fetched);
    }

    fn note(&mut self, role: Role, fetched: &[Fetched]) {
        for it in fetched {
            assert!(it.reply.status < 500, "{role:?}: {}", it.request);
            for bytes in [it.head(&[]).as_bytes(), &it.reply.bytes] {
                self.ledger.read(role, &it.request, bytes);
            }
            self.reached
                .extend(it.reached_its_handler().then_some(it.line));
        }
    }

    pub(super) fn walker(&mut self, role: Role) -> &mut Walker {
        self.walkers.get_mut(&role).unwrap()
    }

    pub async fn run_workers(&mut self) {
        self.server.wait(SignedDuration::from_mins(1)).await;
        self.deliver_mail().await;
        self.deliver_pushes().await;
        let worker = worker(&self.server, &self.forum.host);
        worker.deliver().await.unwrap();
        let log = self.forum.log();
        let (heads, posts) = (log.heads.concat(), log.posts.concat());
        assert!(!posts.is_empty());
        self.ledger.read(Forum, "a request", heads.as_bytes());
        self.ledger.read(Stranger, "the forum", posts.as_bytes());
    }

    /// Every token in a mail is its recipient's secret, and the walker tries those in links.
    pub(super) async fn deliver_mail(&mut self) {
        for mail in self.post.deliver().await {
            let roles = [Owner, Partner, Rival, Former, Moderator, Invitee];
            let role = roles.into_iter().find(|&role| address(role) == mail.to);
            let (role, parsed) = (role.unwrap(), mail.parsed());
            let (name, source) = (format!("{role:?}'s mail token"), mail.header("Subject"));
            for token in MailToken::find_in(&(mail.header("Reply-To") + &mail.text())) {
                self.ledger.plant(&name, token.expose(), AsAHash, &[role]);
            }
            let parts = parsed.parts.iter().map(|part| part.contents());
            for bytes in parts.chain([mail.raw.as_bytes(), source.as_bytes()]) {
                self.ledger.read(role, &format!("the mail {source}"), bytes);
            }
            drop(parsed);
            self.mail.push((role, mail));
        }
    }

    pub(super) async fn mailed(&mut self, role: Role) -> MailToken {
        self.deliver_mail().await;
        self.mail_of(role).next().unwrap().token()
    }

    fn mail_of(&self, role: Role) -> impl Iterator<Item = &ReceivedMail> {
        let own = self.mail.iter().filter(move |(to, _)| *to == role);
        own.map(|(_, mail)| mail)
    }

    /// Outsiders answer every mail that they have had, and keep a link of each kind from them.
    pub async fn reply_to_mail(&mut self) {
        let before = self.mail.len();
        for role in [Rival, Former, Moderator] {
            let all = String::from_iter(self.mail_of(role).map(ReceivedMail::text));
            for link in ["/mail/confirm/", "/mail/sign-in/", "/mail/unsubscribe/"] {
                if let Some((_, rest)) = all.split_once(link) {
                    let token = MailToken::find_in(rest).remove(0);
                    self.walker(role).learn("{held}", &[token.expose()]);
                }
            }
            for mail in self.mail_of(role) {
                let (from, to, id) = (&mail.to, mail.header("Reply-To"), random_code(12));
                let words = self.script.probes[0];
                let raw = format!(
                    "From: {from}\r\nTo: {to}\r\nMessage-ID: <{id}@players.example>\r\n\r\n{words}\r\n"
                );
                let service = &self.server.service;
                receive(service, raw.as_bytes(), None).await.unwrap();
            }
        }
        self.deliver_mail().await;
        assert!(self.mail.len() > before, "no reply was answered");
    }

    /// The forum and the mail server refuse, quoting secrets. The moderator is told of both.
    pub async fn fail_deliveries(&mut self) {
        let (_, quoted) = self.forum_and_credential();
        let refusal = MockResponse::json(400, json!({"message": quoted, "errors": [quoted]}));
        self.forum.log().script.push_back(refusal);
        self.connect_forum().await;
        (self.post.smtp.behaviour().refuses).push((address(Partner), 550));
        let ruling = json!({"act": "ruling", "text": "Carry on."});
        self.table.act(ruling).await.ok();
        self.run_workers().await;
        self.post.smtp.behaviour().refuses.clear();

        let desk = self.table.desk().await;
        let mut seats = desk["seats"].as_array().unwrap().iter();
        assert!(desk["forum_failure"].is_string());
        assert!(seats.any(|seat| seat["mail_failure"].is_string()));
        let mut desks = GAME.to_vec();
        desks.retain(|(line, _)| line.ends_with("/desk") || line.ends_with("/forum"));
        self.send(Moderator, &desks).await;
    }

    /// The game is damaged for a moment, so that the log has something to say of it.
    pub async fn fail_to_load(&mut self) {
        let (mut database, whole) = (self.server.database(), self.column("snapshot"));
        let mut put =
            |snapshot: &str| database.run_with("UPDATE games SET snapshot = ?", [snapshot].into());
        put(whole.strip_suffix('}').unwrap());
        let failure = self.server.get(&self.table.api("")).await;
        self.ledger
            .read(Stranger, "a failure", &failure.expect(500).bytes);
        put(&whole);
    }

    pub fn read_log_and_disk(&mut self) {
        let log = log::so_far();
        assert!(log.contains(&self.table.id) && log.contains("refuses the recipient: 550"));
        self.ledger.read(Stranger, "the log", log.as_bytes());

        for file in std::fs::read_dir(self.server.folder()).unwrap() {
            let stored = std::fs::read(file.unwrap().path()).unwrap();
            self.ledger.read(Thief, "the database", &stored);
        }
    }
}
