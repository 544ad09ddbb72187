//! Reads a line of orders. It consults the pack, and never the position.

mod arguments;
mod dice;
mod vocabulary;

use std::collections::BTreeSet;

pub use vocabulary::Vocabulary;

use super::formula::Formula;
use super::pack::Tracker;
use super::run::Argument;
use super::section;
use super::text::Label;
use crate::engine::{Refusal, Seat, Seats, Words};

/// The longest reason or topic.
pub const REMARK_CHARS: usize = 200;
/// The most characters, and the most lines, in one seat's sealed orders.
pub const FILING_CHARS: usize = 1500;
const FILING_LINES: usize = 100;

type Read<T> = Result<T, Refusal>;

pub enum Order {
    Vote(BTreeSet<String>),
    Done,
    Undone,
    Do(usize, Vec<Argument>),
    Roll(Throw),
    Show(u32),
    Edit(Edit),
    Draw {
        deck: usize,
        cards: u32,
    },
    Play(CardName),
    Discard(CardName),
    Pass(CardName, Seat),
    Seal(Seats, Option<String>),
    /// No lines are filed as "nothing".
    File(Option<u32>, Vec<String>),
    End,
    Continue,
}

pub enum HostOrder {
    Next,
    Close(u32),
    Shuffle(usize),
    Edit(Edit),
    End(Seats),
}

pub struct Throw {
    pub formula: Formula,
    /// As it was written.
    pub text: String,
    pub secret: bool,
    pub why: Option<String>,
}

/// A change to a counter, made by hand.
pub struct Edit {
    pub tracker: usize,
    pub label: Option<Label>,
    pub amount: Amount,
    pub why: Option<String>,
}

#[derive(Clone, Copy)]
pub enum Amount {
    To(i64),
    By(i64),
}

/// A card's name without its case and accents, and its deck if that was given.
pub struct CardName {
    pub name: String,
    pub deck: Option<usize>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Verb {
    Vote,
    Done,
    Undone,
    Do,
    Roll,
    Show,
    Set,
    Add,
    Draw,
    Play,
    Discard,
    Pass,
    Seal,
    File,
    End,
    Continue,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum HostVerb {
    Next,
    Close,
    Shuffle,
    Set,
    Add,
    End,
}

impl Verb {
    pub const ALL: [(Self, &str); 16] = [
        (Self::Vote, "vote"),
        (Self::Done, "done"),
        (Self::Undone, "undone"),
        (Self::Do, "do"),
        (Self::Roll, "roll"),
        (Self::Show, "show"),
        (Self::Set, "set"),
        (Self::Add, "add"),
        (Self::Draw, "draw"),
        (Self::Play, "play"),
        (Self::Discard, "discard"),
        (Self::Pass, "pass"),
        (Self::Seal, "seal"),
        (Self::File, "file"),
        (Self::End, "end"),
        (Self::Continue, "continue"),
    ];
}

impl HostVerb {
    const ALL: [(Self, &str); 6] = [
        (Self::Next, "next"),
        (Self::Close, "close"),
        (Self::Shuffle, "shuffle"),
        (Self::Set, "set"),
        (Self::Add, "add"),
        (Self::End, "end"),
    ];
}

impl Vocabulary {
    pub fn order(&self, mut words: Words) -> Read<Order> {
        let line = &mut words;
        let order = match line.name(&self.verbs)? {
            Verb::Vote => Order::Vote(self.ballot(line)?),
            Verb::Done => Order::Done,
            Verb::Undone => Order::Undone,
            Verb::Do => self.action(line)?,
            Verb::Roll => Order::Roll(dice::throw(line)?),
            Verb::Show => Order::Show(line.number("the number of a secret")?),
            Verb::Set => Order::Edit(self.edit(line, arguments::new_value)?),
            Verb::Add => Order::Edit(self.edit(line, arguments::change)?),
            Verb::Draw => Order::Draw {
                deck: self.decks.read(line)?,
                cards: if line.at_break() {
                    1
                } else {
                    line.number("a number of cards")?
                },
            },
            Verb::Play => Order::Play(self.card(line)?),
            Verb::Discard => Order::Discard(self.card(line)?),
            Verb::Pass => {
                let card = self.card(line)?;
                line.keyword("to")?;
                Order::Pass(card, line.name(&self.seats)?)
            }
            Verb::Seal => Order::Seal(self.seat_list(line)?, remark(line)?),
            Verb::File => filing(line)?,
            Verb::End => Order::End,
            Verb::Continue => Order::Continue,
        };
        words.end().map(|()| order)
    }

    pub fn host_order(&self, mut words: Words) -> Read<HostOrder> {
        let line = &mut words;
        let order = match line.name(&self.host_verbs)? {
            HostVerb::Next => HostOrder::Next,
            HostVerb::Close => HostOrder::Close(line.number("the number of a round")?),
            HostVerb::Shuffle => HostOrder::Shuffle(self.decks.read(line)?),
            HostVerb::Set => HostOrder::Edit(self.edit(line, arguments::new_value)?),
            HostVerb::Add => HostOrder::Edit(self.edit(line, arguments::change)?),
            HostVerb::End => HostOrder::End(self.seat_list(line)?),
        };
        words.end().map(|()| order)
    }

    fn ballot(&self, line: &mut Words) -> Read<BTreeSet<String>> {
        if line.skip("none") {
            return Ok(BTreeSet::new());
        }
        if line.peek().is_none() {
            let hint = "Name the options that you want, or write “vote none”.";
            return Err(line.expected("an option").rule(section::OPTIONS).hint(hint));
        }
        ticked(line, |line| line.name(&self.options))
    }

    fn seat_list(&self, line: &mut Words) -> Read<Seats> {
        if line.skip("all") {
            return Ok(self.pack.everyone());
        }
        let seats = ticked(line, |line| line.name(&self.seats))?;
        Ok(seats.into_iter().collect())
    }

    fn edit(
        &self,
        line: &mut Words,
        amount: fn(&mut Words, &Tracker) -> Read<Amount>,
    ) -> Read<Edit> {
        let index = self.trackers.read(line)?;
        let tracker = &self.pack.trackers[index];
        let label = tracker
            .keyed
            .as_ref()
            .map(|heading| arguments::label(line, heading));
        let label = label.transpose()?;
        Ok(Edit {
            tracker: index,
            label,
            amount: amount(line, tracker)?,
            why: remark(line)?,
        })
    }

    fn card(&self, line: &mut Words) -> Read<CardName> {
        let name = match line.quoted() {
            Some(name) => crate::engine::fold(&name),
            None => line.name(&self.cards)?,
        };
        let deck = line.skip("from").then(|| line.name(&self.decks.lexicon));
        Ok(CardName {
            name,
            deck: deck.transpose()?,
        })
    }
}

/// Names, each of which may be followed by `yes` or `no`, as a form's boxes send them.
fn ticked<T: Ord>(line: &mut Words, name: impl Fn(&mut Words) -> Read<T>) -> Read<BTreeSet<T>> {
    let mut chosen = BTreeSet::new();
    while line.peek().is_some() {
        let item = name(line)?;
        if line.skip("no") {
            chosen.remove(&item);
        } else {
            line.skip("yes");
            chosen.insert(item);
        }
        line.skip("and");
    }
    Ok(chosen)
}

fn remark(line: &mut Words) -> Read<Option<String>> {
    let remark = line.quoted().filter(|text| !text.is_empty());
    remark
        .map(|text| fit(&text, "a remark", REMARK_CHARS))
        .transpose()
}

fn fit(text: &str, noun: &str, most: usize) -> Read<String> {
    super::text::line(text, noun, most).map_err(|cause| Refusal::new(super::text::capital(&cause)))
}

fn filing(line: &mut Words) -> Read<Order> {
    let numbered = line.peek().is_some_and(|word| word.parse::<i64>().is_ok());
    let round = numbered
        .then(|| line.number("the number of a round"))
        .transpose()?;
    if line.skip("nothing") {
        return Ok(Order::File(round, Vec::new()));
    }
    let lines = std::iter::from_fn(|| line.quoted()).filter(|text| !text.is_empty());
    let lines: Vec<_> = lines.collect();
    if lines.is_empty() {
        let hint = "Put each line of your orders in quotes, or write “file nothing”.";
        return Err(line
            .expected("your orders")
            .rule(section::SEALED)
            .hint(hint));
    }
    if lines.len() > FILING_LINES || lines.concat().chars().count() > FILING_CHARS {
        let reason = format!(
            "Sealed orders can have at most {FILING_CHARS} characters on {FILING_LINES} lines"
        );
        return Err(Refusal::new(reason).rule(section::SEALED));
    }
    let lines = lines.iter().map(|text| fit(text, "a line", FILING_CHARS));
    Ok(Order::File(round, lines.collect::<Read<_>>()?))
}
