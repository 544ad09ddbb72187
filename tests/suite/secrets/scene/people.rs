//! What people have beside their games: browsers, calendars, profiles, a league, a library and an operator.

use serde_json::json;

use super::Scene;
use crate::harness::{Browser, Client, Table, sample};
use crate::operator;
use crate::secrets::ledger::Kept::{AsAHash, ForEver};
use crate::secrets::ledger::Role::{self, Former, Moderator, Owner, Partner, Rival};

fn browser_of(role: Role) -> String {
    format!("BrowserOf{role:?}")
}

impl Scene {
    /// Gives someone a calendar, and a browser that takes pushes.
    pub(super) async fn equip(&mut self, role: Role, client: &Client) {
        self.push
            .subscribe(client, &browser_of(role))
            .await
            .expect(303);
        self.ledger.plant(
            &format!("{role:?}'s push address"),
            browser_of(role),
            ForEver,
            &[],
        );
        let browser = Browser::new(client);
        let page = browser
            .send(&browser.open("/me").await.form("Make a calendar"))
            .await;
        let address = page.attributes("#calendar-address", "value").remove(0);
        let code = address.rsplit('/').nth(1).unwrap();
        self.ledger
            .plant(&format!("{role:?}'s calendar"), code, AsAHash, &[role]);
        self.ledger
            .read(role, "a new calendar's page", page.html.as_bytes());
        self.walker(role).learn("{calendar}", &[code]);
    }

    /// The game comes into the lobby, the owner has a profile, and the moderator is the operator too.
    pub(super) async fn go_public(&mut self) {
        self.table
            .act(json!({"act": "set_joining", "joining": "ask"}))
            .await
            .ok();
        let owner = self.table.client(self.script.seats[0]).clone();
        let profile = owner
            .put("/api/me/profile", json!({"public": true}))
            .await
            .ok();
        self.tell_all("{handle}", &profile["handle"]);

        let request = json!({"name": "Asker", "note": "NoteToTheHost"});
        self.server
            .post(&self.table.api("/join"), request)
            .await
            .expect(202);
        self.ledger
            .plant("a request's note", "NoteToTheHost", ForEver, &[Moderator]);
        owner
            .post(&self.table.api("/abuse"), json!({"words": "WordsOfAbuse"}))
            .await
            .expect(204);
        self.ledger
            .plant("a report of abuse", "WordsOfAbuse", ForEver, &[Moderator]);
        let address = operator::address(&self.server).await;
        self.walker(Moderator)
            .learn("{operator}", &[address.trim_start_matches("/operator/")]);

        let new = json!({"game": "westphalia", "title": "Winter", "organiser_name": "Olga"});
        let founded = self.table.moderator.post("/api/leagues", new).await;
        let league = founded.expect(201).json()["league"].take();
        self.ledger.plant(
            "a league's code",
            league["code"].as_str().unwrap(),
            AsAHash,
            &[Moderator],
        );
        self.ledger.read(Moderator, "a new league", &founded.bytes);
        self.tell_all("{league}", &league["id"]);
        self.fill_library().await;
    }

    /// The moderator has a pack with a picture, and hosts another game with it.
    async fn fill_library(&mut self) {
        let host = Browser::new(&self.table.moderator);
        let form = host.open("/library").await.form("Begin");
        let page = host
            .send(&form.with("start", "demo").with("name", "Boxed"))
            .await;
        let form = page
            .form("Upload the picture")
            .with_file("board.jpg", sample("photo.jpg"));
        let address = host.send(&form).await.attributes("image", "href").remove(0);
        let [_, _, item, _, picture] = Vec::from_iter(address.split('/'))[..] else {
            panic!("{address}")
        };
        let text = host.open(&format!("/library/{item}/text")).await;
        let pack = json!({"game": "table", "scenario": text.form("Save the text").value("text")});
        let boxed = Table::hosted(&self.table.moderator, pack).await;
        let renamed = host
            .send(&page.form("Rename").with("name", "MyOwnBox"))
            .await;
        self.ledger.plant(
            "the name of a library's item",
            "MyOwnBox",
            ForEver,
            &[Moderator],
        );
        self.ledger
            .read(Moderator, "their item", renamed.html.as_bytes());
        for (slot, id) in [
            ("{item}", item),
            ("{picture}", picture),
            ("{boxed}", &boxed.id),
        ] {
            self.tell_all(slot, &json!(id));
        }
    }

    pub(super) async fn deliver_pushes(&mut self) {
        self.server.checks.push.deliver().await.unwrap();
        for push in self.push.take() {
            let roles = [Owner, Partner, Rival, Former, Moderator];
            let role = roles.into_iter().find(|&it| browser_of(it) == push.browser);
            self.ledger
                .read(role.unwrap(), "a push", push.message.to_string().as_bytes());
        }
    }
}
