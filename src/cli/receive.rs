//! `chancery receive`: takes one mail on standard input, as a mail server pipes it.
//!
//! Postfix reads the exit status as in `sysexits.h`, and puts what is printed into its bounce. Text
//! that begins with an enhanced status code (RFC 3463) gives the bounce that code.

use std::io::{Read, stdin};

use anyhow::Context;

use super::{Exit, say};
use crate::channels::mail_in::{self, MAX_MAIL_BYTES, MailOutcome};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    data: super::data::DataFolder,
    /// The address that the mail was delivered to, if its headers may not say
    #[arg(long, value_name = "ADDRESS", allow_hyphen_values = true)]
    recipient: Option<String>,
}

#[tokio::main(flavor = "current_thread")]
pub async fn run(args: &Args) -> anyhow::Result<Exit> {
    let (exit, report) = match receive(args).await {
        Ok(outcome @ MailOutcome::TooLarge) => (Exit::BadMail, format!("5.3.4 {outcome}")),
        Ok(outcome @ MailOutcome::Unreadable) => (Exit::BadMail, format!("5.6.0 {outcome}")),
        Ok(outcome @ MailOutcome::Unaddressed) => (Exit::NoSuchAddress, format!("5.1.1 {outcome}")),
        Ok(outcome) => (Exit::Success, outcome.to_string()),
        Err(error) => (Exit::TryAgain, format!("4.3.0 {error:#}")),
    };
    // The status must stand even if nobody is listening.
    say(report).unwrap_or_default();
    Ok(exit)
}

async fn receive(args: &Args) -> anyhow::Result<MailOutcome> {
    let mut raw = Vec::new();
    let mut input = stdin().take(MAX_MAIL_BYTES as u64 + 1);
    input
        .read_to_end(&mut raw)
        .context("cannot read the mail")?;
    let service = args.data.open_existing().await?;
    let outcome = mail_in::receive(&service, &raw, args.recipient.as_deref()).await;
    service.leave().await;
    Ok(outcome?)
}
