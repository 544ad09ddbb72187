//! A deal that has been proposed.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::Code;
use crate::engine::{Audience, Deal, Offer, Seat, Seats};

/// `T` is a term of the game's own.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Proposal<T> {
    pub code: Code,
    pub proposer: Seat,
    pub parties: Seats,
    pub accepted: Seats,
    pub public: bool,
    pub open: bool,
    pub terms: Arc<[T]>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reply {
    Accept,
    Decline,
    Withdraw,
}

impl Reply {
    pub fn words(self) -> &'static str {
        match self {
            Self::Accept => "Accept an offer",
            Self::Decline => "Decline an offer",
            Self::Withdraw => "Withdraw an offer",
        }
    }
}

pub(super) fn audience(public: bool, parties: Seats) -> Audience {
    if public {
        Audience::Public
    } else {
        Audience::Only(parties)
    }
}

impl<T> Proposal<T> {
    pub fn audience(&self) -> Audience {
        audience(self.public, self.parties)
    }

    /// The parties that have yet to accept.
    pub fn awaited(&self) -> Seats {
        Seats(self.parties.0 & !self.accepted.0)
    }

    /// Whether it waits for this seat's answer.
    pub fn awaits(&self, seat: Seat) -> bool {
        self.open && self.awaited().contains(seat)
    }

    /// Whether every party has accepted.
    pub fn is_agreed(&self) -> bool {
        self.awaited().is_empty()
    }

    /// Whether `seat` may give this reply.
    pub(super) fn takes(&self, seat: Seat, reply: Reply) -> bool {
        match reply {
            Reply::Accept => self.awaits(seat),
            Reply::Decline => self.parties.contains(seat) && self.proposer != seat,
            Reply::Withdraw => self.proposer == seat,
        }
    }

    /// As a page shows it, given what its terms come to.
    pub fn shown(&self, deal: Deal) -> Offer {
        Offer {
            code: self.code.to_string(),
            proposer: self.proposer,
            accepted: self.accepted,
            public: self.public,
            deal,
        }
    }
}
