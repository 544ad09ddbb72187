//! One line of order text (`docs/orders.md`). Whether it is legal is for the referee to say.

use super::deals::{self, Term};
use super::scenario::names::Names;
use super::verb::Verb;
use super::{Area, Goal, Power, Sealed, Theatre};
use crate::engine::offers::{Handle, Reply};
use crate::engine::{Refusal, Words};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Order {
    Goal(Goal),
    Ready { firm: bool },
    Unready,
    Ships(u32),
    Italy(Sealed),
    Unrest(u32),
    Pay,
    Pass,
    Armies([u32; 2]),
    Offer { public: bool, terms: Vec<Term> },
    Reply(Reply, Handle),
    Activate(Theatre),
    Move(Vec<Area>),
    Halt,
    Claim(Power),
    Intercept,
    Avoid(Area),
    Fight,
    Retreat(Area),
}

impl Order {
    pub fn parse(mut words: Words, names: &Names) -> Result<Self, Refusal> {
        let order = match words.name(&names.verbs)? {
            Verb::Goal => Self::Goal(words.name(&names.goals)?),
            Verb::Ready => Self::Ready {
                firm: words.skip("firm"),
            },
            Verb::Unready => Self::Unready,
            Verb::Ships => Self::Ships(words.total("a number of ships")?),
            Verb::Italy => Self::Italy(words.name(&names.payments)?),
            Verb::Unrest => Self::Unrest(words.number("a number of cards")?),
            Verb::Pay => Self::Pay,
            Verb::Pass => Self::Pass,
            Verb::Armies => Self::Armies([
                words.number("the units for the Empire")?,
                words.number("the units for the Netherlands")?,
            ]),
            Verb::Offer => Self::Offer {
                public: words.skip("public"),
                terms: deals::terms(&mut words, names)?,
            },
            Verb::Accept => Self::Reply(Reply::Accept, handle(&mut words, names)?),
            Verb::Decline => Self::Reply(Reply::Decline, handle(&mut words, names)?),
            Verb::Withdraw => Self::Reply(Reply::Withdraw, handle(&mut words, names)?),
            Verb::Activate => Self::Activate(words.name(&names.theatres)?),
            Verb::Move => Self::Move(route(&mut words, names)?),
            Verb::Halt => Self::Halt,
            Verb::Claim => Self::Claim(words.name(&names.powers)?),
            Verb::Intercept => Self::Intercept,
            Verb::Avoid => Self::Avoid(destination(&mut words, names)?),
            Verb::Fight => Self::Fight,
            Verb::Retreat => Self::Retreat(destination(&mut words, names)?),
        };
        words.end()?;
        Ok(order)
    }
}

fn destination(words: &mut Words, names: &Names) -> Result<Area, Refusal> {
    words.skip("to");
    words.name(&names.areas)
}

pub fn route(words: &mut Words, names: &Names) -> Result<Vec<Area>, Refusal> {
    let mut route = vec![destination(words, names)?];
    while !words.at_break() {
        route.push(destination(words, names)?);
    }
    Ok(route)
}

/// A code has a digit in it, and no power's name has.
fn handle(words: &mut Words, names: &Names) -> Result<Handle, Refusal> {
    Handle::read(words, |words| words.name(&names.powers).map(Power::seat))
}
