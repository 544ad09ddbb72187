//! `chancery referee`: plays case files.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::{Exit, complain, read_toml, say};
use crate::engine::case::{Case, Outcome};
use crate::engine::{FileError, Options, Ruleset};
use crate::games;
use crate::render::{self, PrintableReport};

#[derive(clap::Args)]
pub struct Args {
    /// Print the report of what happened, in place of the position
    #[arg(long)]
    report: bool,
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
        worst = worst.max(referee(path, args.report)?);
    }
    Ok(worst)
}

fn referee(path: &Path, as_report: bool) -> anyhow::Result<Exit> {
    let (rules, outcome) = match play(path) {
        Ok(played) => played,
        Err(fault) => {
            complain(path, fault);
            return Ok(Exit::Unreadable);
        }
    };
    if as_report {
        let sheet = PrintableReport {
            game_title: rules.about().name,
            edition: rules.edition(),
            seats: rules.seats(),
            report: &outcome.report,
            links: None,
        };
        say(render::plain::report(&sheet).trim_end())?;
    } else {
        for (key, value) in &outcome.position {
            say(format!("\"{key}\" = {value}"))?;
        }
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

fn play(path: &Path) -> Result<(Arc<dyn Ruleset>, Outcome), FileError> {
    let text = read_toml(path)?;
    let kind = games::named_in(&text)?;
    let case = Case::parse(text)?;
    let rules = match case.pack() {
        Some(file) if file.ends_with(".toml") => {
            let file = path.with_file_name("").join(file);
            read_toml(&file).and_then(|pack| kind.load(&pack, &Options::new()))
        }
        Some(id) => kind.standard(&Options::from([("pack".to_owned(), id.into())])),
        None => kind.for_case(&case),
    };
    let rules = rules.map_err(|fault| case.blame_pack(fault))?;
    let outcome = rules.referee(&case)?;
    Ok((rules, outcome))
}
