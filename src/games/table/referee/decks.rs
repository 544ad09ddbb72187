//! Section 7: decks.

use super::{Referee, secrets};
use crate::engine::{Audience, Seat, fold};
use crate::games::table::error::OrderError;
use crate::games::table::news::News;
use crate::games::table::order::CardName;
use crate::games::table::state::{Card, State};

pub(super) fn set_up_decks(referee: &mut Referee) {
    for (index, deck) in referee.pack.decks.iter().enumerate() {
        let faces = (0..).zip(&deck.faces);
        let cards = faces.flat_map(|(face, (_, copies))| (0..*copies).map(move |_| face));
        referee.state.piles[index] = cards.collect();
        referee.state.piles[index].reverse();
        shuffle(referee, index);
    }
}

pub(super) fn reshuffle(referee: &mut Referee, deck: usize) -> Result<(), OrderError> {
    let discards = std::mem::take(&mut referee.state.open.decks[deck].discards);
    if discards.is_empty() {
        return Err(OrderError::NoDiscards(deck));
    }
    referee.cx.announce(News::Reshuffled {
        deck,
        cards: discards.len() as u32,
    });
    referee.state.piles[deck].extend(discards);
    shuffle(referee, deck);
    Ok(())
}

pub(super) fn shuffle(referee: &mut Referee, deck: usize) {
    let (face, pile) = (
        &mut referee.state.open.decks[deck],
        &mut referee.state.piles[deck],
    );
    (face.left, face.shuffles) = (pile.len() as u32, face.shuffles + 1);
    let place = format!(
        "deck {}/shuffle {}",
        referee.pack.decks[deck].id, face.shuffles
    );
    referee.cx.dice(place).shuffle(pile);
}

pub(super) fn draw(
    referee: &mut Referee,
    seat: Seat,
    deck: usize,
    cards: u32,
) -> Result<(), OrderError> {
    let face = &mut referee.state.open.decks[deck];
    if cards == 0 {
        return Err(OrderError::NoCardsAsked);
    }
    if cards > face.left {
        return Err(OrderError::TooFewCards {
            deck,
            left: face.left,
            has_discards: !face.discards.is_empty(),
        });
    }
    face.left -= cards;
    let drawn = referee.state.piles[deck].split_off(face.left as usize);
    let drawn: Vec<_> = drawn
        .into_iter()
        .rev()
        .map(|face| Card { deck, face })
        .collect();
    drawn
        .iter()
        .for_each(|&card| give(referee.state, seat, card));
    referee.cx.reveal();
    referee.cx.announce(News::Drew { seat, deck, cards });
    referee
        .cx
        .tell(Audience::seat(seat), News::DrewThese(drawn));
    Ok(())
}

/// Playing and discarding both put a card face up on the discards.
pub(super) fn lay_down(
    referee: &mut Referee,
    seat: Seat,
    name: &CardName,
    played: bool,
) -> Result<(), OrderError> {
    let card = take(referee, seat, name)?;
    referee.state.open.decks[card.deck].discards.push(card.face);
    referee.cx.announce(News::LaidDown { seat, card, played });
    Ok(())
}

pub(super) fn pass(
    referee: &mut Referee,
    from: Seat,
    name: &CardName,
    to: Seat,
) -> Result<(), OrderError> {
    if from == to {
        return Err(OrderError::PassToSelf);
    }
    let card = take(referee, from, name)?;
    give(referee.state, to, card);
    referee.cx.announce(News::Passed {
        from,
        to,
        deck: card.deck,
    });
    referee
        .cx
        .tell(Audience::seat(to), News::PassedThis { from, to, card });
    secrets::confide(referee, from, vec![News::PassedThis { from, to, card }]);
    Ok(())
}

fn give(state: &mut State, seat: Seat, card: Card) {
    let hand = &mut state.private[seat.index()].hand;
    hand.insert(hand.partition_point(|held| *held < card), card);
    state.open.decks[card.deck].held[seat.index()] += 1;
}

/// Takes a card from a hand, for someone else to see.
fn take(
    referee: &mut Referee,
    seat: Seat,
    CardName { name, deck }: &CardName,
) -> Result<Card, OrderError> {
    let hand = &mut referee.state.private[seat.index()].hand;
    let named = |card: &Card| {
        fold(card.name(referee.pack)) == *name && deck.is_none_or(|it| it == card.deck)
    };
    let place = hand.iter().position(named);
    let card = hand.remove(place.ok_or(OrderError::NoSuchCard)?);
    if hand
        .iter()
        .any(|other| named(other) && other.deck != card.deck)
    {
        return Err(OrderError::CardInTwoDecks(card.deck));
    }
    referee.state.open.decks[card.deck].held[seat.index()] -= 1;
    referee.cx.bind();
    Ok(card)
}
