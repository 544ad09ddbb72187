//! A game with mail, feeds and a forum, whose people each have secrets of their own.

mod actions;
mod channels;
mod people;

use std::collections::{BTreeMap, BTreeSet};

use reqwest::Method;
use serde_json::{Value, json};

use super::ledger::Kept::{AsAHash, ForEver, UntilTheEnd};
use super::ledger::Ledger;
use super::ledger::Role::{self, *};
use super::log;
use super::scripts::Script;
use super::walker::Walker;
use crate::feeds::private_feed;
use crate::forum::mock::{KEY, Mock, TOKEN};
use crate::harness::{
    Client, Mailer, Page, PushService, ReceivedMail, Reply, Server, Settings, Table,
};

pub struct Scene {
    pub table: Table,
    pub ledger: Ledger,
    /// The lines of `routes.rs` whose handlers someone has got to.
    pub reached: BTreeSet<&'static str>,
    script: &'static Script,
    server: Server,
    post: Mailer,
    forum: Mock,
    push: PushService,
    walkers: BTreeMap<Role, Walker>,
    mail: Vec<(Role, ReceivedMail)>,
}

fn address(role: Role) -> String {
    format!("{role:?}@players.example").to_lowercase()
}

impl Scene {
    pub async fn set(script: &'static Script) -> Self {
        log::start();
        let forum = Mock::start().await;
        let push = PushService::start().await;
        let server = Server::with(Settings {
            forum_hosts: forum.host.clone(),
            push_hosts: push.host.clone(),
            ..Settings::default()
        })
        .await;
        let game = json!({"game": script.game, "scenario": script.pack, "public": true});
        let mut scene = Self {
            table: Table::started_with(&server, game).await,
            ledger: Ledger::new(),
            reached: BTreeSet::new(),
            post: Mailer::of(&server).await,
            walkers: BTreeMap::new(),
            mail: Vec::new(),
            script,
            server,
            forum,
            push,
        };
        let [seat, partner, rival, _] = script.seats;
        let secret = scene.column("secret");
        (scene.ledger).plant("the dice's secret", secret, UntilTheEnd, &[]);
        let words = format!("words of {seat}");
        (scene.ledger).plant("a seat's words", words, UntilTheEnd, &[]);
        scene.admit(Stranger, &scene.table.stranger.clone());
        scene.enrol(Former, seat).await;
        scene.take(Former, script.former).await;
        for (role, who) in [(Partner, partner), (Rival, rival), (Moderator, "moderator")] {
            scene.enrol(role, who).await;
        }
        scene.replace_former().await;
        scene.invite().await;
        scene.connect_forum().await;
        scene.go_public().await;
        scene
    }

    fn admit(&mut self, role: Role, client: &Client) -> &mut Walker {
        let [owner, partner, ..] = self.script.seats;
        let mut walker = Walker::at(&self.table, client, [owner, partner]);
        walker.learn("{kind}", &[self.script.game]);
        walker.learn("{page}", self.script.table_pages);
        walker.learn("{probe}", self.script.probes);
        walker.learn("{figure}", self.script.figures);
        self.walkers.entry(role).or_insert(walker)
    }

    /// Gives someone all that is a person's own: an address, notes, a feed and a link.
    async fn enrol(&mut self, role: Role, who: &str) {
        let client = self.table.client(who).clone();
        let (address, notes) = (address(role), format!("NotesOf{role:?}"));
        let settings = [("email", address.as_str()), ("preference", "at_once")];
        client.submit("/me/mail", &settings).await.expect(303);
        let page = self.table.page("/notes");
        client.submit(&page, &[("body", &notes)]).await.expect(303);
        let feed = private_feed(&client).await.replace("/feeds/", "");
        let linked = client.submit("/me/link", &[]).await;
        let page = linked.expect(200).text();
        let shown = Page::from(linked).attributes("input[value*='/sign-in/']", "value");
        let link = shown[0].rsplit('/').next().unwrap();

        let key = client.token.as_deref().unwrap();
        for (name, text, kept) in [
            ("address", address.as_str(), ForEver),
            ("notes", &notes, ForEver),
            ("key", key, AsAHash),
            ("feed's code", &feed, AsAHash),
            ("personal link", link, AsAHash),
        ] {
            self.ledger
                .plant(&format!("{role:?}'s {name}"), text, kept, &[role]);
        }
        self.ledger.read(role, "a new link's page", page.as_bytes());
        let invitation = self.table.invitations.get(who).cloned();
        let walker = self.admit(role, &client);
        walker.learn("{feed}", &[&feed]);
        walker.learn("{held}", &[&feed, link]);
        walker.learn("{held}", invitation.as_deref().as_slice());
        self.equip(role, &client).await;
        let own = [("GET /me/mail", ""), ("GET /games/{id}/notes", "")];
        self.send(role, &own).await;

        let confirmation = self.mailed(role).await;
        let service = &self.server.service;
        assert!(
            service
                .mailboxes()
                .confirm_address(&confirmation)
                .await
                .unwrap()
        );
    }

    /// The last letter is still in the outbox when the seat changes hands.
    async fn replace_former(&mut self) {
        let [seat, partner, ..] = self.script.seats;
        for (from, to, words) in [(seat, partner, "OldLetter"), (partner, seat, "OldAnswer")] {
            self.deliver_mail().await;
            self.ledger.plant(words, words, ForEver, &[Partner, Former]);
            self.table.write(from, &[to], words).await.ok();
        }
        let code = self.vacate(seat, Owner).await;
        self.table.join(&code, json!({"name": "The heir"})).await;
        self.table.invitations.insert(seat.to_owned(), code);
        self.enrol(Owner, seat).await;
        let letters = self
            .table
            .client(partner)
            .get(&self.table.api("/messages"))
            .await
            .ok();
        self.tell_all("{letter}", &letters["messages"][0]["id"]);
    }

    async fn vacate(&mut self, seat: &str, heir: Role) -> String {
        let code = self.table.replace(seat).await;
        let name = format!("{heir:?}'s invitation");
        self.ledger.plant(&name, &code, AsAHash, &[Moderator, heir]);
        let desk = [("GET /api/games/{id}/desk", "")];
        self.send(Moderator, &desk).await;
        code
    }

    /// Leaves an invitation open, and a link to sign in.
    async fn invite(&mut self) {
        let code = self.vacate(self.script.seats[3], Invitee).await;
        let (page, invitee) = (self.table.page("/invite"), address(Invitee));
        self.ledger
            .plant("Invitee's address", &invitee, ForEver, &[Invitee]);
        let form = [("invitation", code.as_str()), ("email", &invitee)];
        self.table.moderator.submit(&page, &form).await.expect(303);
        self.walker(Moderator).learn("{held}", &[&code]);
        for role in [Owner, Former] {
            let form = [("email", &*address(role))];
            self.server.submit("/sign-in", &form).await.expect(303);
        }
    }

    /// Discord is sent a picture of each report's map, which is slow to draw.
    fn forum_and_credential(&self) -> (Value, &'static str) {
        match self.script.pack {
            Some(_) => (self.forum.discord(), TOKEN),
            None => (self.forum.discourse(), KEY),
        }
    }

    async fn connect_forum(&mut self) {
        let (forum, credential) = self.forum_and_credential();
        self.ledger
            .plant("the forum's credential", credential, ForEver, &[Forum]);
        let put = (self.table.moderator).request(Method::PUT, &self.table.api("/forum"));
        let connected = Reply::to(put.json(&forum)).await;
        self.ledger
            .read(Moderator, "connecting", &connected.expect(200).bytes);
    }
}
