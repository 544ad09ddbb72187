//! Reads the terms of a deal.

use super::{Good, Pledge, Promise, Term};
use crate::engine::{Refusal, Rule, Words, offers};
use crate::games::westphalia::Track;
use crate::games::westphalia::scenario::names::{Names, PledgeWord, Spared, TermWord};

/// One or more terms, joined by `;`, to the end of the line.
pub fn terms(words: &mut Words, names: &Names) -> Result<Vec<Term>, Refusal> {
    offers::terms(words, Rule("3"), |words| term(words, names))
}

fn term(words: &mut Words, names: &Names) -> Result<Term, Refusal> {
    let power = |words: &mut Words| words.name(&names.powers);
    let second = |words: &mut Words| {
        let _ = words.skip("and") || words.skip("with");
        power(words)
    };
    let transfer = |good, words: &mut Words| {
        words.skip("from");
        let from = power(words)?;
        words.keyword("to")?;
        Ok(Term::Transfer {
            good,
            from,
            to: power(words)?,
        })
    };
    let shift = |track, words: &mut Words| {
        let by = words.integer("a step such as +1 or -2")?;
        words.keyword("with")?;
        Ok(Term::Track {
            track,
            by,
            with: power(words)?,
        })
    };
    match words.name(&names.terms)? {
        TermWord::Units => transfer(Good::Units(words.number("a number of units")?), words),
        TermWord::Ships => transfer(Good::Ships(words.number("a number of ships")?), words),
        TermWord::Prestige => transfer(
            Good::Prestige(words.number("an amount of prestige")?),
            words,
        ),
        TermWord::Debt => transfer(Good::Debt(words.number("an amount of debt")?), words),
        TermWord::Card => transfer(Good::Card(words.number("a card's value")?), words),
        TermWord::Claim => transfer(Good::Claim(words.name(&names.areas)?), words),
        TermWord::Swap => Ok(Term::Swap(power(words)?, second(words)?)),
        TermWord::Tolerance => shift(Track::Tolerance, words),
        TermWord::Liberties => shift(Track::Liberties, words),
        TermWord::Truce => Ok(Term::Truce(power(words)?, second(words)?)),
        TermWord::Peace => Ok(Term::Peace),
        TermWord::Promise => Ok(Term::Promise(Promise {
            by: power(words)?,
            pledge: pledge(words, names)?,
        })),
        TermWord::With => power(words).map(Term::With),
    }
}

fn pledge(words: &mut Words, names: &Names) -> Result<Pledge, Refusal> {
    if let Some(text) = offers::promise(words, Rule("3"))? {
        return Ok(Pledge::Words(text));
    }
    Ok(match words.name(&names.pledges)? {
        PledgeWord::Enter => Pledge::NoEnter(words.name(&names.areas)?),
        PledgeWord::Claim => match words.name(&names.spared)? {
            Spared::Power(power) => Pledge::NoClaimFrom(power),
            Spared::Area(area) => Pledge::NoClaimIn(area),
        },
        PledgeWord::Attack => Pledge::NoAttack(words.name(&names.powers)?),
        PledgeWord::Intercept => Pledge::NoIntercept(words.name(&names.powers)?),
    })
}
