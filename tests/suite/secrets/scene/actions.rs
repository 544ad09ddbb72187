//! What is done in secret.

use reqwest::multipart::Form;
use serde_json::Value;

use super::Scene;
use crate::harness::{file_part, sample};
use crate::secrets::ledger::Kept::{ForEver, UntilTheEnd};
use crate::secrets::ledger::Role::{self, Owner, Partner};
use crate::secrets::scripts::Step;

impl Scene {
    pub async fn play(&mut self, steps: &[Step]) {
        self.take(Owner, steps).await;
        if !steps.is_empty() {
            // With it, guesses at a sealed order could be checked.
            let head = self.column("head");
            // At a table the former player's sealed text is withdrawn, so its chain is never shown.
            let kept = match self.script.game {
                "table" => ForEver,
                _ => UntilTheEnd,
            };
            self.ledger
                .plant("the journal's last hash", head, kept, &[]);
        }
    }

    pub(super) async fn take(&mut self, role: Role, steps: &[Step]) {
        let seat = self.script.seats[0];
        for step in steps {
            match *step {
                Step::Advance => drop(self.table.advance().await),
                Step::AdvanceTo(verb) => self.table.advance_to(seat, verb).await,
                Step::Give(order) => self.give(role, order).await,
                Step::Goal(index) => {
                    let view = self.table.view(seat).await;
                    let prompts = ["prompts", "optional_prompts"].map(|it| view[it].as_array());
                    let prompts = prompts.into_iter().flatten().flatten();
                    let answers = prompts.flat_map(|it| it["answers"].as_array().unwrap());
                    let patterns = answers.map(|it| it["pattern"].as_str().unwrap());
                    let mut goals = patterns.filter(|it| it.starts_with("goal"));
                    self.give(role, goals.nth(index).unwrap()).await;
                }
                Step::Plant(order, words, readers) => {
                    self.ledger.plant(words, words, UntilTheEnd, readers);
                    self.give(role, order).await;
                }
            }
        }
    }

    async fn give(&mut self, role: Role, order: &str) {
        let seat = self.script.seats[0];
        let mut before = self.table.view(seat).await;
        let given = self.table.order(seat, order).await;
        self.ledger.read(role, order, &given.bytes);
        let after = given.ok();
        before["version"] = after["version"].clone();
        assert_ne!(before, after, "its own seat cannot see “{order}”");
        if order.starts_with("offer") && role == Owner {
            self.tell_all("{offer}", &after["offers"][0]["code"]);
        }
    }

    /// A letter with a file, from the owner to the partner.
    pub async fn write_in_private(&mut self) {
        let [owner, partner, ..] = self.script.seats;
        let form = Form::new().text("to", partner).text("body", "NewLetter");
        let form = form.part("file", file_part("SiegeWorks.png", sample("board.png")));
        let letter = self.table.write_form(owner, form).await.ok();
        let text = |key| letter["file"][key].as_str().unwrap();
        let file = self.table.client(owner).get(text("url")).await.bytes;
        for (name, bytes) in [
            ("a letter", b"NewLetter".as_slice()),
            ("a file's name", b"SiegeWorks"),
            ("a file's hash", text("sha256").as_bytes()),
            ("a file", &file),
        ] {
            self.ledger.plant(name, bytes, ForEver, &[Partner, Owner]);
        }
        self.tell_all("{letter}", &letter["id"]);
    }

    pub(super) fn tell_all(&mut self, slot: &'static str, id: &Value) {
        for walker in self.walkers.values_mut() {
            walker.learn(slot, &[id.as_str().unwrap()]);
        }
    }

    pub(super) fn column(&self, name: &str) -> String {
        let sql = format!("SELECT {name} FROM games WHERE id = ?");
        self.server
            .database()
            .column(&sql, serde_json::json!([self.table.id]))
            .remove(0)
    }
}
