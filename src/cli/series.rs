//! The arguments that name a series of games between bots.

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Context, ensure};

use super::check;
use crate::engine::{Options, Ruleset, Secret, Seed};
use crate::games;

#[derive(clap::Args)]
pub struct Series {
    /// The game to play
    #[arg(long)]
    game: String,
    /// How many games
    #[arg(long, value_parser = clap::value_parser!(u32).range(1..=10_000_000))]
    pub games: u32,
    /// The same seed gives the same games
    #[arg(long, default_value = "1")]
    seed: String,
    /// A scenario to play in place of the one that a new game has
    #[arg(long, value_name = "FILE")]
    scenario: Option<PathBuf>,
    /// One of the game's options, such as players=3 or scenario=standard
    #[arg(long = "option", value_name = "NAME=VALUE", value_parser = option)]
    options: Vec<(String, serde_json::Value)>,
}

impl Series {
    pub fn rules(&self) -> anyhow::Result<Arc<dyn Ruleset>> {
        let kind = games::find(&self.game)?;
        let options: Options = self.options.iter().cloned().collect();
        let rules = match &self.scenario {
            Some(path) => {
                check::load(path, &options).with_context(|| path.display().to_string())?
            }
            None => kind.standard(&options)?,
        };
        let game = rules.about();
        ensure!(
            game.id == kind.about.id,
            "that scenario is for {}",
            game.name
        );
        Ok(rules)
    }

    /// Each game's number and seed.
    pub fn seeds(&self) -> impl Iterator<Item = (u32, Seed)> {
        (1..=self.games).map(|number| (number, Secret(format!("{}/{number}", self.seed)).seed([])))
    }
}

fn option(text: &str) -> Result<(String, serde_json::Value), &'static str> {
    let (name, value) = text.split_once('=').ok_or("an option is NAME=VALUE")?;
    Ok((
        name.trim().to_owned(),
        serde_json::from_str(value).unwrap_or_else(|_| value.trim().into()),
    ))
}
