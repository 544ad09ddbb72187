//! `chancery calibrate`: how often the forecast is right, in games between sensible bots.

use std::collections::BTreeSet;

use anyhow::Context;

use super::exit::Exit;
use super::io::say;
use super::series::Series;
use crate::engine::calibration::{Sample, brier, sample, tenths};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    series: Series,
    /// Print each game's forecasts as a line of JSON, to fit new weights to
    #[arg(long)]
    samples: bool,
}

pub fn run(args: &Args) -> anyhow::Result<Exit> {
    let rules = match args.series.rules() {
        Ok(rules) => rules,
        Err(fault) => {
            eprintln!("chancery: {fault:#}");
            return Ok(Exit::Unreadable);
        }
    };
    let mut all = Vec::new();
    for (number, seed) in args.series.seeds() {
        let mut samples = sample(&*rules, seed).with_context(|| format!("game {number}"))?;
        let last = samples.last().context("this game has no forecast")?.moment;
        if args.samples {
            say(serde_json::to_string(&samples)?)?;
        } else {
            // The last moment is the verdict itself.
            samples.retain(|it| it.moment != last);
            all.extend(samples.into_iter().map(|it| Sample {
                bases: Vec::new(),
                ..it
            }));
        }
    }
    if !args.samples {
        print_tenths(&all)?;
        print_brier_scores(&all)?;
    }
    Ok(Exit::Success)
}

fn print_tenths(all: &[Sample]) -> anyhow::Result<()> {
    say("chance      as reports end: forecasts, mean, won    within phases")?;
    let [ends, within] =
        [true, false].map(|ends| tenths(all.iter().filter(|it| it.report.is_some() == ends)));
    for (from, pair) in (0..).step_by(10).zip(ends.iter().zip(within)) {
        let [ends, within] = [*pair.0, pair.1].map(|it| {
            format!(
                "{:>8} {:>5.1}% {:>5.1}%",
                it.forecasts,
                100.0 * it.mean_chance,
                100.0 * it.share_won
            )
        });
        say(format!(
            "{from:>2} to {:>3}%  {ends:>36}    {within}",
            from + 10
        ))?;
    }
    Ok(())
}

fn print_brier_scores(all: &[Sample]) -> anyhow::Result<()> {
    say("\nafter report  Brier score  base rates  better by")?;
    for report in BTreeSet::from_iter(all.iter().filter_map(|it| it.report)) {
        let samples = all
            .iter()
            .filter(|it| it.public && it.report == Some(report));
        let score = brier(&Vec::from_iter(samples));
        let gain = 100.0 * (1.0 - score.forecast / score.base_rates);
        say(format!(
            "{report:>12}  {:>11.3}  {:>10.3}  {gain:>8.1}%",
            score.forecast, score.base_rates
        ))?;
    }
    Ok(())
}
