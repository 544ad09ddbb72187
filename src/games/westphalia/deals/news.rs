//! Offers, deals and their terms in words.

use super::term::good;
use super::{Good, Offer, Pledge, Promise, Term, TermError};
use crate::engine::offers::{Lapse, OfferNews, Reply};
use crate::engine::{self, Fate, Id, OfferRecord, Prose, Span, Tone, count};
use crate::games::westphalia::news::common::{Told, all_do, does, listed, named, subject};
use crate::games::westphalia::{Power, Powers, Scenario};
use crate::prose;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum News {
    Offer(OfferNews<Term, TermError>),
    Struck(Offer),
    Term(Term),
    ReadyCleared(Powers),
    AskedAgain(Power),
}

impl News {
    pub fn offer(&self, scenario: &Scenario) -> Option<OfferRecord> {
        let shown = |it: &Term| shown(scenario, it);
        match self {
            Self::Offer(news) => Some(news.record(shown)),
            Self::Struck(offer) => Some(offer.record(Fate::Struck, shown)),
            _ => None,
        }
    }

    fn tone(&self) -> Tone {
        match self {
            Self::Offer(news) => news.tone(),
            _ => Tone::News,
        }
    }

    pub fn narrate(&self, scenario: &Scenario) -> Told {
        let news = match self {
            Self::Struck(offer) => {
                return (
                    Tone::Headline,
                    prose![all_do(Powers::seated(offer.parties), "strike"), " a deal:"],
                );
            }
            Self::Term(agreed) => return (Tone::Item, term(scenario, agreed)),
            Self::Offer(OfferNews::Made(offer)) => offered(scenario, offer),
            Self::Offer(OfferNews::Replied { offer, by, reply }) => {
                replied(offer, Power::from_index(by.index()), *reply)
            }
            // What the hand lacks is for the Dutch alone.
            Self::Offer(OfferNews::Lapsed(offer, Lapse::Impossible(TermError::NotInHand(_)))) => {
                prose![
                    "After that, ",
                    title(offer),
                    " lapses: ",
                    named(Power::Dutch),
                    " can no longer honour it."
                ]
            }
            Self::Offer(OfferNews::Lapsed(offer, why)) => {
                why.prose(title(offer), |error| error.refusal(scenario).reason)
            }
            Self::ReadyCleared(powers) => prose![
                "After this deal, ",
                listed(powers.iter()),
                " must declare ready again."
            ],
            Self::AskedAgain(power) => prose![
                subject(*power),
                " can no longer stand by its answer, and is asked again."
            ],
        };
        (self.tone(), news)
    }
}

fn replied(offer: &Offer, by: Power, reply: Reply) -> Prose {
    match reply {
        Reply::Accept => prose![
            does(by, "accept"),
            " ",
            title(offer),
            ", which still waits for ",
            listed(Powers::seated(offer.awaited()).iter()),
            "."
        ],
        Reply::Decline => prose![does(by, "decline"), " ", title(offer), "."],
        Reply::Withdraw => prose![does(by, "withdraw"), " offer ", offer.code.to_string(), "."],
    }
}

fn proposer(offer: &Offer) -> Power {
    Power::from_index(offer.proposer.index())
}

fn title(offer: &Offer) -> String {
    format!("the {} offer {}", proposer(offer).adjective(), offer.code)
}

fn offered(scenario: &Scenario, offer: &Offer) -> Prose {
    let manner = if offer.public {
        " a public"
    } else {
        " a private"
    };
    let others = listed(Powers::seated(offer.parties.without(offer.proposer)).iter());
    let opening = prose![
        does(proposer(offer), "make"),
        manner,
        " offer (",
        offer.code.to_string(),
        ") to ",
        others,
        ":"
    ];
    offer.terms.iter().fold(opening, |told, each| {
        prose![told, " ", term(scenario, each)]
    })
}

pub fn shown(scenario: &Scenario, it: &Term) -> engine::Term {
    engine::Term {
        text: it.text(scenario),
        prose: term(scenario, it),
    }
}

/// A term as a whole sentence.
pub fn term(scenario: &Scenario, term: &Term) -> Prose {
    match *term {
        Term::Transfer {
            good: Good::Debt(debt),
            from,
            to,
        } => prose![
            does(to, "take"),
            " over ",
            debt,
            " debt from ",
            named(from),
            "."
        ],
        Term::Transfer {
            good: Good::Ships(ships),
            from,
            to,
        } => prose![
            does(from, "give"),
            " ",
            count(ships, "ship"),
            " to ",
            named(to),
            ", as ",
            count(ships, "unit"),
            "."
        ],
        Term::Transfer {
            good: what,
            from,
            to,
        } => {
            let action = if matches!(what, Good::Claim(_)) {
                "cede"
            } else {
                "give"
            };
            prose![
                does(from, action),
                " ",
                good(scenario, what),
                " to ",
                named(to),
                "."
            ]
        }
        Term::Swap(one, other) => prose![
            subject(one),
            " and ",
            named(other),
            " swap places in the turn order."
        ],
        Term::Track { track, by, with } => prose![
            listed([Power::Austria, with]),
            if by > 0 { " raise " } else { " lower " },
            track.name(),
            " by ",
            by.unsigned_abs(),
            "."
        ],
        Term::Truce(one, other) => prose![
            subject(one),
            " and ",
            named(other),
            " keep a truce in the next military phase."
        ],
        Term::Peace => prose![
            listed([Power::Spain, Power::Dutch]),
            " make ",
            Span::Strong("peace".into()),
            " for good."
        ],
        Term::Promise(Promise {
            by,
            pledge: ref pledge @ Pledge::Words(_),
        }) => {
            prose![
                does(by, "promise"),
                " ",
                pledge.describe(scenario),
                " (not enforced)."
            ]
        }
        Term::Promise(Promise { by, ref pledge }) => {
            prose![
                does(by, "promise"),
                " ",
                pledge.describe(scenario),
                " in the next military phase."
            ]
        }
        Term::With(power) => prose![
            subject(power),
            power.agree(" is", " are"),
            " a party to the deal."
        ],
    }
}
