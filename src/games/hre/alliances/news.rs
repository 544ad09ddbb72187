//! Offers, deals and votes in words.

use super::order::Vote;
use super::{AllianceError, Decree, Motion, Offer, Term};
use crate::engine::offers::{OfferNews, Reply};
use crate::engine::{Fate, OfferRecord, Prose, Seat, Seats, Tone, count};
use crate::games::hre::news::common::Told;
use crate::games::hre::{Alliance, Card, Power, Powers, Scenario};
use crate::prose;

#[derive(Clone, Debug)]
pub enum News {
    Opened,
    Offer(OfferNews<Term, AllianceError>),
    /// With the powers that sign.
    Struck(Offer, Powers),
    Term(Term),
    ReadyCleared(Powers),
    Left {
        power: Power,
        alliance: Alliance,
        dissolved: bool,
    },
    Called(Power, Motion),
    /// The ballots are opened.
    Opening(Motion),
    /// The electors that voted one way, each with its holder.
    Tally(Vote, Vec<(Card, Power)>),
    Crowned(Power),
    CrownKept {
        emperor: Option<Power>,
        confirmed: bool,
    },
    Decided {
        decree: Decree,
        passed: bool,
    },
}

impl News {
    pub fn offer(&self, scenario: &Scenario) -> Option<OfferRecord> {
        let shown = |term: &Term| term.shown(scenario);
        match self {
            Self::Offer(news) => Some(news.record(shown)),
            Self::Struck(offer, _) => Some(offer.record(Fate::Struck, shown)),
            _ => None,
        }
    }

    pub fn narrate(&self, scenario: &Scenario) -> Told {
        let tone = match self {
            Self::Struck(..) | Self::Left { .. } | Self::Crowned(_) => Tone::Headline,
            Self::Decided { passed: true, .. } => Tone::Headline,
            Self::Term(_) | Self::Tally(..) => Tone::Item,
            Self::Offer(news) => news.tone(),
            _ => Tone::News,
        };
        (tone, self.prose(scenario).capitalised())
    }

    fn prose(&self, scenario: &Scenario) -> Prose {
        let majority = count(scenario.alliances.majority, "vote");
        match self {
            Self::Opened => prose!["The powers may treat with each other until all are ready."],
            Self::Offer(OfferNews::Made(offer)) => offered(scenario, offer),
            Self::Offer(OfferNews::Replied { offer, by, reply }) => {
                replied(scenario, offer, *by, *reply)
            }
            Self::Offer(OfferNews::Lapsed(offer, why)) => why
                .prose(title(scenario, offer), |error| {
                    error.refusal(scenario).reason
                }),
            Self::Struck(_, parties) => prose![scenario.mention_all(*parties), " strike a deal:"],
            Self::Term(term) => term.prose(scenario),
            Self::ReadyCleared(powers) => {
                let powers = scenario.mention_all(*powers);
                prose!["After this deal, ", powers, " must declare ready again."]
            }
            Self::Left {
                power,
                alliance,
                dissolved,
            } => {
                let fate = if *dissolved {
                    ", which is dissolved"
                } else {
                    ""
                };
                let left = format!(" leaves the {}{fate}.", alliance.name());
                prose![scenario.mention(*power), left]
            }
            Self::Called(power, Motion::Election) => prose![
                scenario.mention(*power),
                " calls an imperial election, to be held after the talks."
            ],
            Self::Called(power, Motion::Diet(decree)) => {
                let (id, effect) = (decree.id(), decree.effect());
                let call = format!(" calls a diet on a {id}: that for this turn {effect}.");
                prose![scenario.mention(*power), call]
            }
            Self::Opening(Motion::Election) => prose!["The electors vote for an emperor."],
            Self::Opening(Motion::Diet(decree)) => {
                prose!["The diet votes on the ", decree.id(), "."]
            }
            Self::Tally(vote, electors) => tally(scenario, *vote, electors),
            Self::Crowned(power) => prose![scenario.mention(*power), " is elected emperor."],
            Self::CrownKept { emperor, confirmed } => {
                let emperor = scenario.mention_all(emperor.iter().copied().collect());
                if *confirmed {
                    prose![emperor, " is confirmed as emperor."]
                } else {
                    prose!["Nobody has ", majority, ", so ", emperor, " stays emperor."]
                }
            }
            Self::Decided { decree, passed } => prose![if *passed {
                let (id, effect) = (decree.id(), decree.effect());
                format!("The {id} is passed. For this turn, {effect}.")
            } else {
                format!("The {} fails: it needed {majority}.", decree.id())
            }],
        }
    }
}

/// A seat goes by its dominant power.
fn named(scenario: &Scenario, seats: Seats) -> Prose {
    let powers = scenario.powers_of(seats.iter());
    scenario.mention_all(powers.filter(|power| scenario.seating.is_dominant(power)))
}

fn title(scenario: &Scenario, offer: &Offer) -> String {
    let proposer = named(scenario, Seats::one(offer.proposer));
    format!("{proposer}'s offer {}", offer.code)
}

fn offered(scenario: &Scenario, offer: &Offer) -> Prose {
    let manner = if offer.public { "public" } else { "private" };
    let opening = prose![
        named(scenario, Seats::one(offer.proposer)),
        format!(" makes a {manner} offer ({}) to ", offer.code),
        named(scenario, offer.awaited()),
        ":"
    ];
    (offer.terms.iter()).fold(opening, |told, term| {
        prose![told, " ", term.prose(scenario)]
    })
}

fn replied(scenario: &Scenario, offer: &Offer, by: Seat, reply: Reply) -> Prose {
    let (by, title) = (named(scenario, Seats::one(by)), title(scenario, offer));
    match reply {
        Reply::Accept => {
            let others = named(scenario, offer.awaited());
            prose![
                by,
                " accepts ",
                title,
                ", which still waits for ",
                others,
                "."
            ]
        }
        Reply::Decline => prose![by, " declines ", title, "."],
        Reply::Withdraw => prose![by, format!(" withdraws offer {}.", offer.code)],
    }
}

fn tally(scenario: &Scenario, vote: Vote, electors: &[(Card, Power)]) -> Prose {
    let side = match vote {
        Vote::Candidate(power) => prose![" for ", scenario.mention(power)],
        Vote::Assent(true) => prose![" in favour"],
        Vote::Assent(false) => prose![" against"],
    };
    let cast = (electors.iter())
        .map(|&(card, holder)| prose![&scenario[card].name, " (", scenario.mention(holder), ")"]);
    let votes = count(electors.len() as u32, "vote");
    prose![votes, side, ": ", Prose::list(cast, "and"), "."]
}
