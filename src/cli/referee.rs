//! `chancery referee`: plays case files.

use std::path::{Path, PathBuf};

use super::{Exit, complain, read_toml, say};
use crate::engine::case::{Case, Outcome};
use crate::engine::{Fault, Options};
use crate::games;

#[derive(clap::Args)]
pub struct Args {
    /// Case files
    #[arg(required = true)]
    files: Vec<PathBuf>,
}

pub fn run(args: &Args) -> anyhow::Result<Exit> {
    let mut worst = Exit::Success;
    for path in &args.files {
        if args.files.len() > 1 {
            say(format!("# {}", path.display()))?;
        }
        worst = worst.max(referee(path)?);
    }
    Ok(worst)
}

fn referee(path: &Path) -> anyhow::Result<Exit> {
    let outcome = match play(path) {
        Ok(played) => played,
        Err(fault) => {
            complain(path, fault);
            return Ok(Exit::Unreadable);
        }
    };
    for (key, value) in &outcome.position {
        say(format!("\"{key}\" = {value}"))?;
    }
    for failure in &outcome.failures {
        complain(path, failure);
    }
    Ok(if outcome.failures.is_empty() {
        Exit::Success
    } else {
        Exit::Failure
    })
}

fn play(path: &Path) -> Result<Outcome, Fault> {
    let text = read_toml(path)?;
    let kind = games::named_in(&text)?;
    kind.standard(&Options::new())?.referee(&Case::parse(text)?)
}
