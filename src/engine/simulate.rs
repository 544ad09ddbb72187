//! Whole games between bots, in memory.

use super::bot::Style;
use super::dice::Source;
use super::{Context, Refusal, Rules, Seats, Seed, Viewer, orders};

/// A game that takes more orders than this is going round in circles.
const MAX_ORDERS: u32 = 100_000;

/// How one game went.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tally {
    pub orders: u32,
    /// How often the game stood still for a new set of answers.
    pub waits: u32,
    pub winners: Seats,
}

/// A fault in the rules or in a bot.
#[derive(Debug, thiserror::Error)]
pub enum Failure {
    #[error("{seat}'s bot gave “{text}”, which was refused: {refusal}")]
    Refused {
        seat: String,
        text: String,
        refusal: Box<Refusal>,
    },
    #[error("after “{text}”: {invariant}")]
    Broken { text: String, invariant: String },
    #[error("nobody can act after {0} orders, but the game is not over")]
    DeadEnd(u32),
    #[error("the game did not end in {MAX_ORDERS} orders")]
    Endless,
}

/// `bots` has a style for each seat, and starts again if it runs out.
pub(super) fn play<R: Rules>(rules: &R, seed: Seed, bots: &[Style]) -> Result<Tally, Failure> {
    let mut source = Source::Seeded(seed);
    let mut chance = seed.stream("bots");
    let mut state = rules.start(&mut Context::new(&mut source));
    let seats = rules.seats();
    let mut turns = seats.iter().zip(bots.iter().cycle()).cycle();
    let (mut waits, mut question) = (0, None);
    for given in 0..MAX_ORDERS {
        let progress = rules.progress(&state);
        if let Some(winners) = progress.winners {
            return Ok(Tally {
                orders: given,
                waits,
                winners,
            });
        }
        waits += u32::from(question.replace(progress.question) != Some(progress.question));
        let next = turns.by_ref().take(seats.len()).find_map(|(info, style)| {
            let view = rules.view(&state, Viewer::Seat(info.seat));
            Some((info, style.orders(&view, info.seat, seats, &mut chance)?))
        });
        let (info, text) = next.ok_or(Failure::DeadEnd(given))?;
        let cx = &mut Context::new(&mut source);
        state = orders::give(rules, &state, info.seat, &text, cx).map_err(|refusal| {
            Failure::Refused {
                seat: info.id.clone(),
                text: text.clone(),
                refusal: Box::new(refusal),
            }
        })?;
        rules
            .check(&state)
            .map_err(|invariant| Failure::Broken { text, invariant })?;
    }
    Err(Failure::Endless)
}
