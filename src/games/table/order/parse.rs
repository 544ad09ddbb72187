//! Reads a whole line, verb by verb.

use std::collections::BTreeSet;

use super::remark::{fit, remark};
use super::verb::HostVerb;
use super::{
    Amount, CardName, Edit, FILING_CHARS, FILING_LINES, HostOrder, Order, Read, Verb, Vocabulary,
    arguments, counters, dice,
};
use crate::engine::{Refusal, Seats, Words};
use crate::games::table::pack::Tracker;
use crate::games::table::section;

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
            Verb::Over => {
                line.skip("to");
                let is_named = !line.skip("you") && line.peek().is_some();
                Order::Over(
                    is_named.then(|| line.name(&self.seats)).transpose()?,
                    remark(line)?,
                )
            }
            Verb::Volley => Order::Volley(self.volley(line)?),
            verb @ (Verb::Place
            | Verb::Move
            | Verb::Flip
            | Verb::Hide
            | Verb::Reveal
            | Verb::Remove) => Order::Move(counters::read(&self.pack, verb, line)?),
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
