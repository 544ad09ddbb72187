//! The secrets that have been planted, who may read each, and who has.

use std::collections::{BTreeSet, HashMap};

use chancery::engine::Digest;
use futures_executor::block_on;

use crate::harness::Database;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Role {
    /// Holds the seat whose secrets these mostly are.
    Owner,
    /// The other party to the owner's letters and offers.
    Partner,
    /// Holds another seat.
    Rival,
    /// Held the owner's seat, and was replaced.
    Former,
    Moderator,
    /// Also whoever reads the forum's posts or the server's log.
    Stranger,
    /// Has been mailed an invitation.
    Invitee,
    /// The forum's own server.
    Forum,
    /// Has the database's files.
    Thief,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kept {
    UntilTheEnd,
    ForEver,
    /// Not even the database holds it.
    AsAHash,
}

struct Secret {
    name: String,
    kept: Kept,
    /// The first must find it. With none, someone must once the game has ended.
    readers: Vec<Role>,
    found: bool,
}

pub struct Ledger {
    secrets: Vec<Secret>,
    /// Their bytes. In a debug build SQLite searches far faster than `str::contains`.
    index: Database,
    /// What was found in each text so far, since many are sent to everyone alike.
    searched: HashMap<Digest, Vec<u32>>,
    ended: bool,
    faults: BTreeSet<String>,
}

impl Ledger {
    pub fn new() -> Self {
        let mut index = Database::in_memory();
        let schema = "CREATE TABLE secrets (place INTEGER, bytes BLOB UNIQUE)";
        index.run(schema);
        Self {
            secrets: Vec::new(),
            index,
            searched: HashMap::new(),
            ended: false,
            faults: BTreeSet::new(),
        }
    }

    /// Bytes that are planted twice keep their first readers.
    pub fn plant(&mut self, name: &str, bytes: impl AsRef<[u8]>, kept: Kept, readers: &[Role]) {
        let insert = "INSERT OR IGNORE INTO secrets VALUES (?, ?)";
        let insert = sqlx::query(insert)
            .bind(self.secrets.len() as u32)
            .bind(bytes.as_ref());
        let inserted = block_on(insert.execute(self.index.connection())).unwrap();
        if inserted.rows_affected() == 1 {
            self.searched.clear();
            self.secrets.push(Secret {
                name: name.to_owned(),
                kept,
                readers: readers.to_vec(),
                found: false,
            });
        }
    }

    /// Notes every secret in something that `role` was sent.
    pub fn read(&mut self, role: Role, source: &str, bytes: &[u8]) {
        let places = self.searched.entry(Digest::of(bytes)).or_insert_with(|| {
            let search = "SELECT place FROM secrets WHERE instr(?, bytes)";
            let search = sqlx::query_scalar(search).bind(bytes);
            block_on(search.fetch_all(self.index.connection())).unwrap()
        });
        for &place in places.iter() {
            let secret = &mut self.secrets[place as usize];
            if role == Role::Thief && secret.kept != Kept::AsAHash {
                // What nobody is ever shown can be found only in the database.
                secret.found |= secret.kept == Kept::ForEver && secret.readers.is_empty();
                continue;
            }
            if self.ended && secret.kept == Kept::UntilTheEnd {
                secret.found |= secret.readers.is_empty();
            } else if secret.readers.contains(&role) {
                secret.found |= secret.readers[0] == role;
            } else {
                let fault = format!("{role:?} finds {} in {source}", secret.name);
                self.faults.insert(fault);
            }
        }
    }

    pub fn end_game(&mut self) {
        self.ended = true;
    }

    pub fn fault(&mut self, fault: String) {
        self.faults.insert(fault);
    }

    /// Each leak, and each secret whose absence proves nothing, since its own reader never saw it.
    pub fn faults(&self) -> Vec<String> {
        let unfound = self.secrets.iter().filter(|secret| !secret.found);
        let unfound = unfound.map(|secret| format!("{} never reached its reader", secret.name));
        self.faults.iter().cloned().chain(unfound).collect()
    }
}

#[test]
fn the_ledger_tells_of_a_leak_and_of_a_secret_that_nobody_saw() {
    let mut ledger = Ledger::new();
    ledger.plant("a letter", "Dear", Kept::ForEver, &[Role::Partner]);
    ledger.plant("a bid", "Savoy", Kept::UntilTheEnd, &[Role::Owner]);
    ledger.plant("a key", "k7mpd", Kept::AsAHash, &[Role::Owner]);
    ledger.read(Role::Owner, "a page", b"\0\xff Savoy k7mpd");
    ledger.read(Role::Rival, "a page", b"Savoy");
    ledger.end_game();
    ledger.read(Role::Stranger, "the export", b"Dear Savoy");
    ledger.read(Role::Thief, "a file", b"Dear Savoy k7mpd");
    let faults = [
        "Rival finds a bid in a page",
        "Stranger finds a letter in the export",
        "Thief finds a key in a file",
        "a letter never reached its reader",
    ];
    assert_eq!(ledger.faults(), faults);
}
