//! Section 7: decks.

use super::Referee;
use crate::engine::{Audience, Refusal, Seat, count, fold};
use crate::games::table::news::News;
use crate::games::table::order::CardName;
use crate::games::table::section;
use crate::games::table::state::Card;

impl Referee<'_, '_> {
    pub(super) fn set_up_decks(&mut self) {
        for (index, deck) in self.pack.decks.iter().enumerate() {
            let faces = (0..).zip(&deck.faces);
            let cards = faces.flat_map(|(face, (_, copies))| (0..*copies).map(move |_| face));
            self.state.piles[index] = cards.collect();
            self.state.piles[index].reverse();
            self.shuffle(index);
        }
    }

    pub(super) fn reshuffle(&mut self, deck: usize) -> Result<(), Refusal> {
        let discards = std::mem::take(&mut self.state.open.decks[deck].discards);
        if discards.is_empty() {
            return Err(refuse(format!(
                "“{}” has no discards",
                self.pack.decks[deck].title
            )));
        }
        self.cx.announce(News::Reshuffled {
            deck,
            cards: discards.len() as u32,
        });
        self.state.piles[deck].extend(discards);
        self.shuffle(deck);
        Ok(())
    }

    pub(super) fn shuffle(&mut self, deck: usize) {
        let (face, pile) = (
            &mut self.state.open.decks[deck],
            &mut self.state.piles[deck],
        );
        (face.left, face.shuffles) = (pile.len() as u32, face.shuffles + 1);
        let place = format!(
            "deck {}/shuffle {}",
            self.pack.decks[deck].id, face.shuffles
        );
        self.cx.dice(place).shuffle(pile);
    }

    pub(super) fn draw(&mut self, seat: Seat, deck: usize, cards: u32) -> Result<(), Refusal> {
        let (title, face) = (
            &self.pack.decks[deck].title,
            &mut self.state.open.decks[deck],
        );
        if cards == 0 {
            return Err(refuse("A draw is of one card or more".to_owned()));
        }
        if cards > face.left {
            let refusal = refuse(format!("“{title}” has {} left", count(face.left, "card")));
            let hint = "The moderator can shuffle its discards back in.";
            return Err(Refusal {
                hint: (!face.discards.is_empty()).then(|| hint.to_owned()),
                ..refusal
            });
        }
        face.left -= cards;
        let drawn = self.state.piles[deck].split_off(face.left as usize);
        let drawn: Vec<_> = drawn
            .into_iter()
            .rev()
            .map(|face| Card { deck, face })
            .collect();
        drawn.iter().for_each(|&card| self.give(seat, card));
        self.cx.reveal();
        self.cx.announce(News::Drew { seat, deck, cards });
        self.cx.tell(Audience::seat(seat), News::DrewThese(drawn));
        Ok(())
    }

    /// Playing and discarding both put a card face up on the discards.
    pub(super) fn lay_down(
        &mut self,
        seat: Seat,
        name: &CardName,
        played: bool,
    ) -> Result<(), Refusal> {
        let card = self.take(seat, name)?;
        self.state.open.decks[card.deck].discards.push(card.face);
        self.cx.announce(News::LaidDown { seat, card, played });
        Ok(())
    }

    pub(super) fn pass(&mut self, from: Seat, name: &CardName, to: Seat) -> Result<(), Refusal> {
        if from == to {
            return Err(refuse("A card is passed to another seat".to_owned()));
        }
        let card = self.take(from, name)?;
        self.give(to, card);
        self.cx.announce(News::Passed {
            from,
            to,
            deck: card.deck,
        });
        self.cx
            .tell(Audience::seat(to), News::PassedThis { from, to, card });
        self.confide(from, vec![News::PassedThis { from, to, card }]);
        Ok(())
    }

    fn give(&mut self, seat: Seat, card: Card) {
        let hand = &mut self.state.private[seat.index()].hand;
        hand.insert(hand.partition_point(|held| *held < card), card);
        self.state.open.decks[card.deck].held[seat.index()] += 1;
    }

    /// Takes a card from a hand, for someone else to see.
    fn take(&mut self, seat: Seat, CardName { name, deck }: &CardName) -> Result<Card, Refusal> {
        let hand = &mut self.state.private[seat.index()].hand;
        let named = |card: &Card| {
            fold(card.name(self.pack)) == *name && deck.is_none_or(|it| it == card.deck)
        };
        let place = hand.iter().position(named);
        let card = hand.remove(place.ok_or_else(|| refuse("You hold no such card".to_owned()))?);
        if hand
            .iter()
            .any(|other| named(other) && other.deck != card.deck)
        {
            let hint = format!(
                "Add its deck, as in “from {}”.",
                self.pack.decks[card.deck].id
            );
            return Err(refuse("You hold that card from two decks".to_owned()).hint(hint));
        }
        self.state.open.decks[card.deck].held[seat.index()] -= 1;
        self.cx.bind();
        Ok(card)
    }
}

fn refuse(reason: String) -> Refusal {
    Refusal::new(reason).rule(section::DECKS)
}
