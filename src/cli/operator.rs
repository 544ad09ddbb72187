//! `chancery operator`: prints a link to the operator's page.

use super::data::DataFolder;
use super::{Exit, say};
use crate::paths::{self, PublicUrl};
use crate::service::{admin, in_words};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    data: DataFolder,
    /// The address that players use
    #[arg(long, env = "CHANCERY_PUBLIC_URL", value_name = "URL")]
    #[arg(default_value = "http://127.0.0.1:8080")]
    public_url: PublicUrl,
}

pub fn run(args: &Args) -> anyhow::Result<Exit> {
    let key = args.data.with_service(admin::operator_link)?;
    say(args.public_url.join(&paths::operator(&key)))?;
    let life = in_words(admin::LINK_LIFE);
    eprintln!(
        "It works for {life}, and any earlier link has stopped working. Keep it as you would a password."
    );
    Ok(Exit::Success)
}
