//! The settings of the IMAP mailbox that replies are collected from.

use std::time::Duration;

use anyhow::Context;
use clap::value_parser;

use crate::channels::mail_in::ImapMailbox;

#[derive(clap::Args)]
#[group(id = "imap")]
#[command(next_help_heading = "Mail in")]
pub struct Args {
    /// A mailbox to collect replies from, such as imaps://USER:PASSWORD@HOST
    // Parsed later, since clap's refusal would print the password.
    #[arg(
        long,
        env = "CHANCERY_IMAP_URL",
        value_name = "URL",
        hide_env_values = true
    )]
    imap_url: Option<String>,
    /// How often to look in that mailbox
    #[arg(
        long,
        env = "CHANCERY_IMAP_SECONDS",
        value_name = "SECONDS",
        default_value_t = 60,
        value_parser = value_parser!(u64).range(1..=3600)
    )]
    imap_seconds: u64,
}

impl Args {
    pub fn mailbox(&self) -> anyhow::Result<Option<ImapMailbox>> {
        let url = self.imap_url.as_ref().map(|url| url.parse()).transpose();
        Ok(url
            .context("CHANCERY_IMAP_URL cannot be used")?
            .map(ImapMailbox::new))
    }

    pub fn interval(&self) -> Duration {
        Duration::from_secs(self.imap_seconds)
    }
}
