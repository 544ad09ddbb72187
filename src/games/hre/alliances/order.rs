//! The orders of section 5.

use std::sync::LazyLock;

use strum::{EnumIter, IntoStaticStr};

use super::{AllianceError, Decree, Good, Motion, RULE, Term};
use crate::engine::offers::{self, Handle, Reply};
use crate::engine::{Lexicon, Refusal, Words};
use crate::games::hre::corrections;
use crate::games::hre::scenario::Names;
use crate::games::hre::verb::Verb;
use crate::games::hre::{Power, Scenario};

pub const VERBS: &[Verb] = &[
    Verb::Ready,
    Verb::Unready,
    Verb::Offer,
    Verb::Accept,
    Verb::Decline,
    Verb::Withdraw,
    Verb::Leave,
    Verb::Call,
    Verb::Vote,
];

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Order {
    Ready { firm: bool },
    Unready,
    Offer { public: bool, terms: Vec<Term> },
    Reply(Reply, Handle),
    Leave,
    Call(Motion),
    Vote(Vote),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Vote {
    Candidate(Power),
    Assent(bool),
}

type Read<T> = Result<T, Refusal>;

pub fn parse(verb: Verb, words: &mut Words, scenario: &Scenario) -> Read<Order> {
    let names = &scenario.names;
    let reply = |reply, words: &mut Words| {
        let seat = |words: &mut Words| Ok(scenario.seating.seat(words.name(&names.powers)?));
        Handle::read(words, seat).map(|handle| Order::Reply(reply, handle))
    };
    let order = match verb {
        Verb::Ready => Order::Ready {
            firm: words.skip("firm"),
        },
        Verb::Unready => Order::Unready,
        Verb::Offer => Order::Offer {
            public: words.skip("public"),
            terms: terms(words, names)?,
        },
        Verb::Accept => reply(Reply::Accept, words)?,
        Verb::Decline => reply(Reply::Decline, words)?,
        Verb::Withdraw => reply(Reply::Withdraw, words)?,
        Verb::Leave => {
            words.skip("alliance");
            Order::Leave
        }
        Verb::Call => Order::Call(motion(words)?),
        Verb::Vote => Order::Vote(vote(words, names)?),
        _ => return Err(AllianceError::NotOfTheTalks.refusal(scenario)),
    };
    words.end().map(|()| order)
}

fn motion(words: &mut Words) -> Read<Motion> {
    let _ = words.skip("an") || words.skip("a");
    if words.skip("election") {
        return Ok(Motion::Election);
    }
    words.skip("diet");
    let decree = Decree::ALL.into_iter().find(|it| words.skip(it.id()));
    (decree.map(Motion::Diet))
        .ok_or_else(|| words.expected("“election”, “diet truce” or “diet ban”"))
}

fn vote(words: &mut Words, names: &Names) -> Read<Vote> {
    if words.skip("yes") {
        Ok(Vote::Assent(true))
    } else if words.skip("no") {
        Ok(Vote::Assent(false))
    } else if words.at_break() {
        Err(words.expected("a power, “yes” or “no”"))
    } else {
        words.skip("for");
        words.name(&names.powers).map(Vote::Candidate)
    }
}

/// The word that opens a term.
#[derive(Clone, Copy, PartialEq, EnumIter, IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
enum Kind {
    Alliance,
    Crowns,
    Card,
    Units,
    Release,
    Promise,
    Peace,
    With,
}

static KINDS: LazyLock<Lexicon<Kind>> = LazyLock::new(|| Lexicon::of_variants("a term"));

pub fn terms(words: &mut Words, names: &Names) -> Read<Vec<Term>> {
    offers::terms(words, RULE, |words| term(words, names))
}

fn term(words: &mut Words, names: &Names) -> Read<Term> {
    let transfer = |good, words: &mut Words| {
        words.skip("from");
        let from = words.name(&names.powers)?;
        words.keyword("to")?;
        let to = words.name(&names.powers)?;
        Ok(Term::Transfer { good, from, to })
    };
    match words.name(&KINDS)? {
        Kind::Alliance => Ok(Term::Alliance(
            words.name(&names.alliances)?,
            members(words, names)?,
        )),
        Kind::Crowns => transfer(Good::Crowns(words.number("a number of crowns")?), words),
        Kind::Card => transfer(Good::Card(words.name(&names.cards)?), words),
        Kind::Units => transfer(units(words, names)?, words),
        Kind::Release => words.name(&names.leaders).map(Term::Release),
        Kind::Promise => {
            let power = words.name(&names.powers)?;
            let text = offers::promise(words, RULE)?;
            let text = text.ok_or_else(|| words.expected("the promise, in quotation marks"))?;
            Ok(Term::Promise(power, text))
        }
        Kind::Peace => Ok(Term::Peace),
        Kind::With => words.name(&names.powers).map(Term::With),
    }
}

fn members(words: &mut Words, names: &Names) -> Read<Vec<Power>> {
    let mut members = vec![words.name(&names.powers)?];
    while !words.at_break() {
        words.skip("and");
        members.push(words.name(&names.powers)?);
    }
    members.sort();
    members.dedup();
    Ok(members)
}

fn units(words: &mut Words, names: &Names) -> Read<Good> {
    let count = words.number("a number of units")?;
    let only_hired = words.skip("mercenary") && words.in_force(corrections::NATIONAL_UNITS);
    let arm = words.name(&names.arms)?;
    words.keyword("in")?;
    let good = if only_hired {
        Good::Mercenaries
    } else {
        Good::Units
    };
    Ok(good(count, arm, words.name(&names.provinces)?))
}
