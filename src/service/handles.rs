//! The parts of the service that decide no command. Each handle borrows only what its methods need.

use std::path::Path;
use std::sync::Arc;

use super::accounts::rates::Rates;
use super::clock::Clock;
use super::context::Service;
use super::keys::HmacKey;
use super::live::LiveGames;
use super::writer::Writer;
use crate::store::Store;

/// Players' settings, and signing in and out.
pub struct Accounts<'a> {
    pub(super) store: &'a Store,
    pub(super) clock: &'a Clock,
    pub(super) hmac_key: &'a HmacKey,
}

/// A game's reports, and each visitor's news.
pub struct Reports<'a> {
    pub(super) store: &'a Store,
    pub(super) writer: &'a Writer,
    pub(super) live: &'a LiveGames,
    pub(super) clock: &'a Clock,
}

/// Reading posts, letters and their files.
pub struct Messages<'a> {
    pub(super) store: &'a Store,
}

/// Players' mail addresses: giving, confirming and unsubscribing them, and inviting by mail.
pub struct Mailboxes<'a> {
    pub(super) store: &'a Store,
    pub(super) clock: &'a Clock,
    pub(super) rates: &'a Rates,
    pub(super) sends_mail: bool,
}

/// Replies and bounces that come in.
pub struct Inbox<'a> {
    pub(super) store: &'a Store,
    pub(super) clock: &'a Clock,
}

/// What waits to be sent, for the workers that send it.
pub struct Outbox<'a> {
    pub(super) store: &'a Store,
    pub(super) live: &'a LiveGames,
    pub(super) clock: &'a Clock,
    pub(super) hmac_key: &'a HmacKey,
}

/// Each game's queue of forum posts.
pub struct Forums<'a> {
    pub(super) store: &'a Store,
    pub(super) live: &'a LiveGames,
    pub(super) clock: &'a Clock,
}

/// What feeds hold, and the addresses of private ones.
pub struct Feeds<'a> {
    pub(super) store: &'a Store,
    pub(super) live: &'a LiveGames,
    pub(super) hmac_key: &'a HmacKey,
}

/// Browsers' subscriptions to Web Push, and what is sent to them.
pub struct Push<'a> {
    pub(super) store: &'a Store,
    pub(super) live: &'a LiveGames,
    pub(super) hmac_key: &'a HmacKey,
}

/// The games that want players.
pub struct Lobby<'a> {
    pub(super) store: &'a Store,
    pub(super) live: &'a LiveGames,
}

/// Profiles, blocks and complaints.
pub struct People<'a> {
    pub(super) store: &'a Store,
    pub(super) live: &'a LiveGames,
    pub(super) clock: &'a Clock,
    pub(super) rates: &'a Rates,
    pub(super) hmac_key: &'a HmacKey,
}

/// Leagues' rosters and standings.
pub struct Leagues<'a> {
    pub(super) store: &'a Store,
    pub(super) hmac_key: &'a HmacKey,
    pub(super) clock: &'a Clock,
    pub(super) rates: &'a Rates,
}

/// Clears erased data off the disk.
pub struct Purger<'a> {
    pub(super) store: &'a Store,
    pub(super) live: &'a LiveGames,
    pub(super) folder: &'a Arc<Path>,
}

impl Service {
    pub fn accounts(&self) -> Accounts<'_> {
        Accounts {
            store: &self.store,
            clock: &self.clock,
            hmac_key: &self.hmac_key,
        }
    }

    pub(crate) fn reports(&self) -> Reports<'_> {
        Reports {
            store: &self.store,
            writer: &self.writer,
            live: &self.live,
            clock: &self.clock,
        }
    }

    pub fn messages(&self) -> Messages<'_> {
        Messages { store: &self.store }
    }

    pub fn mailboxes(&self) -> Mailboxes<'_> {
        Mailboxes {
            store: &self.store,
            clock: &self.clock,
            rates: &self.rates,
            sends_mail: self.sends_mail,
        }
    }

    pub fn inbox(&self) -> Inbox<'_> {
        Inbox {
            store: &self.store,
            clock: &self.clock,
        }
    }

    pub(crate) fn outbox(&self) -> Outbox<'_> {
        Outbox {
            store: &self.store,
            live: &self.live,
            clock: &self.clock,
            hmac_key: &self.hmac_key,
        }
    }

    pub(crate) fn forums(&self) -> Forums<'_> {
        Forums {
            store: &self.store,
            live: &self.live,
            clock: &self.clock,
        }
    }

    pub(crate) fn feeds(&self) -> Feeds<'_> {
        Feeds {
            store: &self.store,
            live: &self.live,
            hmac_key: &self.hmac_key,
        }
    }

    pub(crate) fn push(&self) -> Push<'_> {
        Push {
            store: &self.store,
            live: &self.live,
            hmac_key: &self.hmac_key,
        }
    }

    pub(crate) fn lobby(&self) -> Lobby<'_> {
        Lobby {
            store: &self.store,
            live: &self.live,
        }
    }

    pub(crate) fn people(&self) -> People<'_> {
        People {
            store: &self.store,
            live: &self.live,
            clock: &self.clock,
            rates: &self.rates,
            hmac_key: &self.hmac_key,
        }
    }

    pub(crate) fn leagues(&self) -> Leagues<'_> {
        Leagues {
            store: &self.store,
            hmac_key: &self.hmac_key,
            clock: &self.clock,
            rates: &self.rates,
        }
    }

    pub fn purger(&self) -> Purger<'_> {
        Purger {
            store: &self.store,
            live: &self.live,
            folder: &self.folder,
        }
    }
}
