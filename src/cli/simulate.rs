//! `chancery simulate`: bots play whole games, and the figures are summed up.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::sync::Arc;
use std::time::Instant;

use anyhow::ensure;
use serde::Serialize;

use super::series::Series;
use super::{Exit, say};
use crate::engine::bot::Style;
use crate::engine::simulate::{StandingOrders, Tally};
use crate::engine::{Ruleset, SeatInfo};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    series: Series,
    /// random, sensible or aloof (sensible, but never deals); or one for each seat, with commas between
    #[arg(long, default_value = "random", value_delimiter = ',', value_parser = style)]
    bots: Vec<Style>,
    /// Have sensible bots answer every question when it is asked
    #[arg(long)]
    no_standing_orders: bool,
    /// Give every bot the standing order `routine`, and no other
    #[arg(long, conflicts_with = "no_standing_orders")]
    routine: bool,

    /// Print the figures as JSON
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Summary {
    games: u32,
    finished: usize,
    orders: u64,
    seconds: f64,
    mean_waits: f64,
    mean_events: BTreeMap<&'static str, f64>,
    win_rate: BTreeMap<String, f64>,
    no_winner_rate: f64,
}

pub fn run(args: &Args) -> anyhow::Result<Exit> {
    let rules = match rules(args) {
        Ok(rules) => rules,
        Err(fault) => {
            eprintln!("chancery: {fault:#}");
            return Ok(Exit::Unreadable);
        }
    };
    let standing = if args.routine {
        StandingOrders::Routine
    } else if args.no_standing_orders {
        StandingOrders::Unused
    } else {
        StandingOrders::Used
    };

    let began = Instant::now();
    let tallies: Vec<Tally> = args
        .series
        .seeds()
        .filter_map(|(number, seed)| {
            let played = rules.simulate(seed, &args.bots, standing);
            played
                .inspect_err(|failure| eprintln!("game {number}: {failure}"))
                .ok()
        })
        .collect();
    let summary = Summary::new(
        args.series.games,
        &tallies,
        rules.seats(),
        began.elapsed().as_secs_f64(),
    );
    if args.json {
        say(serde_json::to_string_pretty(&summary)?)?;
    } else {
        say(&summary)?;
    }
    Ok(if tallies.len() == args.series.games as usize {
        Exit::Success
    } else {
        Exit::Failure
    })
}

/// The rules that the arguments ask for, if they fit each other.
fn rules(args: &Args) -> anyhow::Result<Arc<dyn Ruleset>> {
    let rules = args.series.rules()?;
    let (styles, seats) = (args.bots.len(), rules.seats().len());
    ensure!(
        styles == 1 || styles == seats,
        "--bots takes one style, or one for each of the {seats} seats"
    );
    Ok(rules)
}

fn style(name: &str) -> Result<Style, String> {
    let name = serde_json::Value::from(name.trim().to_lowercase());
    serde_json::from_value(name).map_err(|_| "a bot is random, sensible or aloof".to_owned())
}

impl Summary {
    fn new(games: u32, tallies: &[Tally], seats: &[SeatInfo], seconds: f64) -> Self {
        let mean = |figure: &dyn Fn(&Tally) -> f64| {
            tallies.iter().map(figure).sum::<f64>() / tallies.len().max(1) as f64
        };
        let win_rate = |info: &SeatInfo| mean(&|tally| tally.winners.contains(info.seat).into());
        let kinds: BTreeSet<_> = tallies.iter().flat_map(|it| it.events.keys()).collect();
        let events = |kind| mean(&|tally| tally.events.get(kind).map_or(0.0, |&n| n.into()));
        Self {
            games,
            finished: tallies.len(),
            orders: tallies.iter().map(|tally| u64::from(tally.orders)).sum(),
            seconds,
            mean_waits: mean(&|tally| tally.waits.into()),
            mean_events: kinds.iter().map(|&&it| (it, events(it))).collect(),
            win_rate: seats
                .iter()
                .map(|info| (info.id.clone(), win_rate(info)))
                .collect(),
            no_winner_rate: mean(&|tally| tally.winners.is_empty().into()),
        }
    }
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let speed = f64::from(self.games) / self.seconds;
        writeln!(f, "{} of {} games finished", self.finished, self.games)?;
        writeln!(
            f,
            "{} orders in {:.2} s: {speed:.0} games a second",
            self.orders, self.seconds
        )?;
        write!(f, "{:.1} waits a game", self.mean_waits)?;
        for (kind, mean) in &self.mean_events {
            write!(f, "\n{mean:.2} {kind} a game")?;
        }
        let rates = self.win_rate.iter().map(|(seat, rate)| (&**seat, *rate));
        (rates.chain([("nobody", self.no_winner_rate)]))
            .try_for_each(|(seat, rate)| write!(f, "\n{seat:<12} wins {:5.1}%", rate * 100.0))
    }
}
