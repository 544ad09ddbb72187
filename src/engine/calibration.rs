//! Holds a game's forecasts against how bots' games really end.

use serde::Serialize;

use super::bot::Style;
use super::simulate::{Failure, MAX_ORDERS};
use super::{Author, Basis, Entry, Game, Ruleset, Seat, Seed};

/// One seat's forecast at one moment of a game, and what came of it.
#[derive(Clone, Debug, Serialize)]
pub struct Sample {
    /// Samples of one game with the same moment were taken together.
    pub moment: usize,
    /// The report that has just ended, if the moment is such an end.
    pub report: Option<u32>,
    pub seat: Seat,
    /// Whether it is the public's forecast, and not the seat's own.
    pub public: bool,
    pub chance: f64,
    pub bases: Vec<Basis>,
    pub won: bool,
}

/// Has sensible bots play as they do on a server, and samples every step and the end of every report.
pub fn sample(rules: &dyn Ruleset, seed: Seed) -> Result<Vec<Sample>, Failure> {
    let (mut game, mut chance) = (rules.start(seed).0, seed.stream("bots"));
    let (mut samples, mut step) = (Vec::new(), None);
    for orders in 0..MAX_ORDERS {
        if let Some(winners) = game.progress().winners {
            take(&*game, None, &mut samples);
            for sample in &mut samples {
                sample.won = winners.contains(sample.seat);
            }
            return Ok(samples);
        }
        let phase = Some(game.view(None).phase());
        if phase != step {
            take(&*game, None, &mut samples);
            step = phase;
        }
        let next = rules.seats().iter().find_map(|info| {
            let view = game.view(Some(info.seat));
            let text = Style::Sensible.orders(&*view, info.seat, rules.seats(), &mut chance)?;
            Some((info, text))
        });
        let (info, text) = next.ok_or(Failure::DeadEnd(orders))?;
        let entry = Entry::Orders {
            seat: info.seat,
            by: Author::Bot,
            text: text.clone(),
        };
        let applied = game.apply(&entry).map_err(|refusal| Failure::Refused {
            seat: info.id.clone(),
            text,
            refusal: Box::new(refusal),
        })?;
        // The last report ends with the game, when there is nothing left to foresee.
        for ending in applied
            .endings
            .iter()
            .filter(|it| it.report < game.report())
        {
            let ended = rules.restore(seed, &ending.snapshot);
            take(
                &*ended.expect("a snapshot can be read back"),
                Some(ending.report),
                &mut samples,
            );
        }
    }
    Err(Failure::Endless)
}

/// Takes the public's forecast, and any seat's own that differs from it.
fn take(game: &dyn Game, report: Option<u32>, samples: &mut Vec<Sample>) {
    let moment = samples.len();
    for public in game
        .view(None)
        .forecast()
        .into_iter()
        .flat_map(|it| it.prospects)
    {
        let seat = public.seat;
        let own = game.view(Some(seat)).forecast();
        let own = own
            .and_then(|it| it.of(seat).cloned())
            .filter(|own| own.bases != public.bases);
        for (prospect, public) in [(public, true)]
            .into_iter()
            .chain(own.map(|it| (it, false)))
        {
            let (chance, bases) = (prospect.chance.unwrap_or_default(), prospect.bases);
            samples.push(Sample {
                moment,
                report,
                seat,
                public,
                chance,
                bases,
                won: false,
            });
        }
    }
}

/// The forecasts that fell in one tenth of the range from 0 to 1.
#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct Tenth {
    pub forecasts: u32,
    pub mean_chance: f64,
    pub share_won: f64,
}

pub fn tenths<'a>(samples: impl IntoIterator<Item = &'a Sample>) -> [Tenth; 10] {
    let mut tenths = [Tenth::default(); 10];
    for sample in samples {
        let tenth = &mut tenths[((sample.chance * 10.0) as usize).min(9)];
        tenth.forecasts += 1;
        let count = f64::from(tenth.forecasts);
        tenth.mean_chance += (sample.chance - tenth.mean_chance) / count;
        tenth.share_won += (f64::from(sample.won) - tenth.share_won) / count;
    }
    tenths
}

/// Mean squared errors, so less is better.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Brier {
    pub forecast: f64,
    /// Of always naming each seat's share of the wins in these same games.
    pub base_rates: f64,
}

pub fn brier(samples: &[&Sample]) -> Brier {
    let rate = |seat| {
        let own = samples.iter().filter(|it| it.seat == seat);
        own.clone().filter(|it| it.won).count() as f64 / own.count() as f64
    };
    let last = samples.iter().map(|it| it.seat.0).max().unwrap_or(0);
    let rates = Vec::from_iter((0..=last).map(Seat).map(rate));
    let score = |chance: &dyn Fn(&Sample) -> f64| {
        let errors = samples
            .iter()
            .map(|it| (chance(it) - f64::from(it.won)).powi(2));
        errors.sum::<f64>() / samples.len() as f64
    };
    Brier {
        forecast: score(&|it| it.chance),
        base_rates: score(&|it| rates[it.seat.index()]),
    }
}
