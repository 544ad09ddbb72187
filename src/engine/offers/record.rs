//! An offer as its parties' conversation keeps it.

use serde::{Deserialize, Serialize};
use strum::IntoStaticStr;

use super::amount::{amount_in, with_amount};
use super::{OfferNews, Proposal, Reply};
use crate::engine::{Prose, Seat, Seats, Span, Term, Tone};
use crate::prose;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct OfferRecord {
    /// It is empty for a question about a price.
    pub code: String,
    pub proposer: Seat,
    pub parties: Seats,
    pub public: bool,
    pub terms: Vec<Term>,
    /// The terms of the offer that this one counters.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub replaces: Vec<Term>,
    pub fate: Fate,
}

/// What has become of an offer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, IntoStaticStr)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Fate {
    Open,
    /// It still waits for another party.
    Accepted(Seat),
    Struck,
    Declined(Seat),
    Countered(Seat),
    Withdrawn,
    Lapsed,
    /// It was never an offer, but a question: what would these terms cost?
    Asked,
}

impl<T> Proposal<T> {
    pub fn record(&self, fate: Fate, shown: impl Fn(&T) -> Term) -> OfferRecord {
        OfferRecord {
            code: self.code.to_string(),
            proposer: self.proposer,
            parties: self.parties,
            public: self.public,
            terms: self.terms.iter().map(shown).collect(),
            replaces: Vec::new(),
            fate,
        }
    }
}

impl<T, TermError> OfferNews<T, TermError> {
    /// Whoever made a private offer must not miss its refusal.
    pub fn tone(&self) -> Tone {
        match self {
            Self::Replied {
                offer,
                reply: Reply::Decline,
                ..
            } if !offer.public => Tone::Headline,
            _ => Tone::News,
        }
    }

    pub fn record(&self, shown: impl Fn(&T) -> Term) -> OfferRecord {
        let (offer, fate) = match self {
            Self::Made(offer) => (offer, Fate::Open),
            Self::Replied { offer, by, reply } => match reply {
                Reply::Accept => (offer, Fate::Accepted(*by)),
                Reply::Decline => (offer, Fate::Declined(*by)),
                Reply::Withdraw => (offer, Fate::Withdrawn),
            },
            Self::Lapsed(offer, _) => (offer, Fate::Lapsed),
        };
        offer.record(fate, shown)
    }
}

/// Each term in words, marked with how it differs from those that it `replaces`, if there are any.
pub fn compared(terms: &[Term], replaces: &[Term]) -> Vec<Prose> {
    let mut unmatched = Vec::from_iter(
        replaces
            .iter()
            .filter(|old| terms.iter().all(|new| new.text != old.text)),
    );
    let line = |term: &Term| {
        if replaces.is_empty() || replaces.iter().any(|old| old.text == term.text) {
            return term.prose.clone();
        }
        let is_alike = |old: &&Term| with_amount(&old.text, 0) == with_amount(&term.text, 0);
        let old = unmatched
            .iter()
            .position(is_alike)
            .map(|index| unmatched.remove(index));
        let mark = match old.and_then(|old| amount_in(&old.text)) {
            Some(amount) => format!("Was {amount}."),
            None => "New.".to_owned(),
        };
        prose![term.prose.clone(), " ", Span::Strong(mark)]
    };
    let mut lines = Vec::from_iter(terms.iter().map(line));
    lines.extend(
        unmatched
            .iter()
            .map(|old| prose![Span::Bad("Dropped:".into()), " ", old.prose.clone()]),
    );
    lines
}

#[cfg(test)]
mod tests {
    use super::*;

    fn terms(texts: &[&str]) -> Vec<Term> {
        let term = |text: &&str| Term {
            text: (*text).to_owned(),
            prose: prose![*text],
        };
        texts.iter().map(term).collect()
    }

    #[test]
    fn a_counter_shows_what_it_changed_added_and_dropped() {
        let old = terms(&["peace", "debt 2 a to b", "units 1 a to b"]);
        let new = terms(&["peace", "debt 5 a to b", "debt 1 b to a"]);
        assert_eq!(
            Vec::from_iter(compared(&new, &old).iter().map(Prose::to_string)),
            [
                "peace",
                "debt 5 a to b Was 2.",
                "debt 1 b to a New.",
                "Dropped: units 1 a to b"
            ]
        );
    }
}
