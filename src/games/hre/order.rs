//! Whose order a line is, and which chapter reads it.

use super::error::{OrderError, ensure};
use super::referee::Referee;
use super::{Habits, Power, Powers, Scenario, Situation, Step, alliances, bidding, finances, war};
use crate::engine::{Lexicon, Refusal, Rule, Seat, Words};

macro_rules! verbs {
    ($($verb:ident: $word:literal $($also:literal)*,)*) => {
        /// The first word of an order.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Verb {
            $($verb,)*
        }

        impl Verb {
            pub const ALL: &[Self] = &[$(Self::$verb,)*];

            pub fn word(self) -> &'static str {
                match self {
                    $(Self::$verb => $word,)*
                }
            }

            pub fn lexicon() -> Lexicon<Self> {
                let mut lexicon = Lexicon::new("an order");
                $(lexicon.add(Self::$verb, $word, &[$($also),*]);)*
                lexicon
            }
        }
    };
}

verbs! {
    Losses: "losses", Stand: "stand", Favour: "favour" "favor", Intercept: "intercept",
    Done: "done", Cancel: "cancel",
    Convert: "convert", Unpaid: "unpaid", Cede: "cede", Upgrade: "upgrade", Buy: "buy",
    Leader: "leader", Rebuild: "rebuild", Hire: "hire",
    Discharge: "discharge", Assassinate: "assassinate", Bid: "bid",
    Ready: "ready", Unready: "unready", Offer: "offer", Accept: "accept", Decline: "decline",
    Withdraw: "withdraw", Leave: "leave", Call: "call", Vote: "vote",
    March: "march", Halt: "halt", Fight: "fight", Attack: "attack", Retreat: "retreat",
    Storm: "storm", Siege: "siege" "besiege", Mask: "mask", Loot: "loot", Sail: "sail",
}

/// Who gives an order. A player of several powers may put one's name first: `bavaria: bid savoy 6`.
#[derive(Clone, Copy, Debug)]
pub struct Sender {
    /// The power that was named; or else the first of the player's that is awaited, or has a say
    /// in the question, or is dominant.
    pub power: Power,
    /// The power that was named, or else all of the player's: `done` and `ready` speak for these.
    pub all: Powers,
}

/// A line, read as far as its verb.
fn open(scenario: &Scenario, words: &mut Words) -> Result<(Option<Power>, Verb), Refusal> {
    let names = &scenario.names;
    let named = words
        .clone()
        .name(&names.verbs)
        .is_err()
        .then(|| words.name(&names.powers).ok())
        .flatten();
    Ok((named, words.name(&names.verbs)?))
}

/// Whether a line is well formed as an order of any chapter.
pub fn proofread(scenario: &Scenario, mut words: Words) -> Result<(), Refusal> {
    type Parse = fn(Verb, &mut Words, &Scenario) -> Result<(), Refusal>;
    let chapters: [(&[Verb], Parse); 5] = [
        (Habits::VERBS, |verb, words, scenario| {
            Habits::default().read(verb, words, scenario)
        }),
        (finances::VERBS, |verb, words, scenario| {
            finances::parse(verb, words, scenario).map(drop)
        }),
        (bidding::VERBS, |verb, words, scenario| {
            bidding::parse(verb, words, scenario).map(drop)
        }),
        (alliances::VERBS, |verb, words, scenario| {
            alliances::parse(verb, words, scenario).map(drop)
        }),
        (war::VERBS, |verb, words, scenario| {
            war::parse(verb, words, scenario).map(drop)
        }),
    ];
    let (_, verb) = open(scenario, &mut words)?;
    let readings = chapters.iter().filter(|(verbs, _)| verbs.contains(&verb));
    readings
        .map(|(_, parse)| parse(verb, &mut words.clone(), scenario))
        .reduce(Result::or)
        .unwrap_or(Ok(()))
}

impl Referee<'_, '_> {
    pub fn carry_out(&mut self, seat: Seat, mut words: Words) -> Result<(), OrderError> {
        let (scenario, words) = (self.scenario, &mut words);
        let (named, verb) = open(scenario, words)?;
        let sender = sender(self.now(), seat, named)?;
        if Habits::VERBS.contains(&verb) {
            for power in sender.all.iter() {
                let habits = &mut self.secrets[power].habits;
                habits.read(verb, &mut words.clone(), scenario)?;
            }
            return Ok(());
        }
        let step = self.realm.step;
        let check = |open: &'static [Verb], rule| {
            ensure(
                open.contains(&verb),
                OrderError::OutOfPlace {
                    verb,
                    step,
                    open,
                    rule,
                },
            )
        };
        match step {
            Step::Finances => {
                check(finances::VERBS, finances::RULE)?;
                self.finance_order(sender, finances::parse(verb, words, scenario)?)
            }
            Step::Bidding => {
                check(bidding::VERBS, bidding::RULE)?;
                self.bidding_order(sender, bidding::parse(verb, words, scenario)?)
            }
            Step::Alliances => {
                check(alliances::VERBS, alliances::RULE)?;
                self.alliance_order(sender, alliances::parse(verb, words, scenario)?)
            }
            Step::Movement => {
                check(war::VERBS, war::RULE)?;
                self.war_order(sender, war::parse(verb, words, scenario)?)
            }
            Step::Over => Err(OrderError::Over),
        }
    }

    /// Refuses a power that has no say in the open question.
    pub fn check_asked(&self, power: Power, rule: Rule) -> Result<(), OrderError> {
        let awaiting = self.realm.awaiting();
        ensure(
            self.realm.asked.contains(power),
            OrderError::NotAsked {
                power,
                awaiting,
                rule,
            },
        )
    }
}

fn sender(now: Situation, seat: Seat, named: Option<Power>) -> Result<Sender, OrderError> {
    let mine = now.scenario.seating.powers(seat);
    let among = |powers: Powers| mine.iter().copied().find(|&power| powers.contains(power));
    let power = match named {
        Some(power) => among(Powers::one(power)),
        None => [now.realm.awaiting(), now.realm.asked, Power::EVERY]
            .into_iter()
            .find_map(among),
    };
    Ok(Sender {
        power: power.ok_or(OrderError::NotYourPower)?,
        all: named.map_or_else(|| mine.iter().copied().collect(), Powers::one),
    })
}
