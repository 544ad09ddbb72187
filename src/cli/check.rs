//! `chancery check`: validates a scenario or a pack.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::{Exit, complain, read_toml, say};
use crate::engine::{FileError, Options, Ruleset};
use crate::games;

#[derive(clap::Args)]
pub struct Args {
    /// A scenario or a pack, as a host would upload it
    file: PathBuf,
}

pub fn run(args: &Args) -> anyhow::Result<Exit> {
    match load(&args.file, &Options::new()) {
        Ok(rules) => {
            let (file, noun) = (args.file.display(), rules.about().scenario_noun);
            let game = rules.edition().map_or(rules.about().name, |it| &it.title);
            say(format!("{file}: a valid {noun} for {game}"))?;
            Ok(Exit::Success)
        }
        Err(fault) => {
            complain(&args.file, fault);
            Ok(Exit::Unreadable)
        }
    }
}

pub fn load(path: &Path, options: &Options) -> Result<Arc<dyn Ruleset>, FileError> {
    let scenario = read_toml(path)?;
    games::named_in(&scenario)?.load(&scenario, options)
}
