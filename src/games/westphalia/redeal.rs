//! Deals afresh, for a sandbox, whatever one viewer cannot see.

use std::sync::Arc;

use super::deals::{Good, Term};
use super::news::News;
use super::referee::Referee;
use super::state::Secrets;
use super::{Decks, Goals, Power, State, Step, UnrestCard, View};
use crate::engine::offers::Negotiation;
use crate::engine::{Context, Dice};

/// Every unrest card that has left the deck was seen by all, so only the order of `unrest` is secret.
pub fn redeal(view: &View, unrest: &[UnrestCard], cx: &mut Context<State, News>) -> State {
    let mut dice = cx.dice("sandbox");
    let mut secrets = Secrets {
        goals: view
            .goals
            .clone()
            .unwrap_or_else(|| any_goals(view, &mut dice)),
        offers: view
            .offers
            .redealt(view.me.map(Power::seat), view.europe.round),
        ..Secrets::default()
    };
    (secrets.hand, secrets.decks) = cards(view, unrest, &mut dice);
    if let Some(me) = view.me {
        secrets.sealed[me] = view.sealed;
    }
    let mut state = State {
        europe: Arc::clone(&view.europe),
        secrets,
    };
    let mut referee = Referee::new(&view.scenario, &mut state, cx);
    if matches!(
        view.europe.step,
        Step::Italy { .. } | Step::Agitation { .. } | Step::Intercept { .. }
    ) {
        let asked_again = view
            .situation()
            .asked()
            .filter(|power| Some(power) != view.me);
        referee.europe.answered = referee.europe.answered - asked_again;
    }
    referee.lapse_impossible_offers();
    state
}

fn any_goals(view: &View, dice: &mut Dice) -> Goals {
    let drawn = Goals::draw(&view.scenario, dice);
    let kept = drawn.first().copied().filter(|_| view.europe.goal_chosen);
    Goals { drawn, kept }
}

/// The Dutch hand, and the decks.
fn cards(view: &View, unrest: &[UnrestCard], dice: &mut Dice) -> (Vec<u32>, Decks) {
    let mut commerce = view.situation().unseen_cards();
    let (known, size) = (
        view.hand.clone().unwrap_or_else(|| offered_cards(view)),
        view.europe.hand_size as usize,
    );
    let mut hand = Vec::from_iter(
        known
            .into_iter()
            .filter_map(|value| take(&mut commerce, value))
            .take(size),
    );
    dice.shuffle(&mut commerce);
    hand.extend(commerce.drain(..(size - hand.len()).min(commerce.len())));
    hand.sort_unstable();

    let mut unrest = unrest.to_vec();
    unrest.sort_by_key(|card| view.scenario.unrest.iter().position(|it| it == card));
    dice.shuffle(&mut unrest);
    (hand, Decks { commerce, unrest })
}

/// The secret cards that the Dutch must hold, since they have agreed to part with them.
fn offered_cards(view: &View) -> Vec<u32> {
    let mut held = Vec::new();
    for offer in view
        .offers
        .open()
        .filter(|it| it.accepted.contains(Power::Dutch.seat()))
    {
        let mut accounted =
            Vec::from_iter(view.europe.cards(Power::Dutch).chain(held.iter().copied()));
        for term in offer.terms.iter() {
            if let Term::Transfer {
                good: Good::Card(value),
                from: Power::Dutch,
                ..
            } = *term
                && take(&mut accounted, value).is_none()
            {
                held.push(value);
            }
        }
    }
    held
}

fn take(cards: &mut Vec<u32>, value: u32) -> Option<u32> {
    Some(cards.remove(cards.iter().position(|&it| it == value)?))
}
