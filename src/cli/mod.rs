//! The command line. Each command's file parses its own arguments, calls any layer but the store,
//! and prints.

mod backup;
mod blank;
mod calibrate;
mod check;
mod data;
mod exit;
mod exports;
mod forget;
mod games;
mod health;
mod imap;
mod io;
mod limits;
mod mail;
mod operator;
mod receive;
mod referee;
mod series;
mod serve;
mod simulate;

use std::process::ExitCode;

use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};

use exit::Exit;
use io::{complain, read_toml, read_up_to, say};

/// Referees slow negotiation board games. With no command, it serves.
#[derive(Parser)]
#[command(version, args_conflicts_with_subcommands = true)]
struct Cli {
    #[command(subcommand)]
    command: Option<CliCommand>,
    #[command(flatten)]
    serve: serve::Args,
}

#[derive(Subcommand)]
enum CliCommand {
    /// Serve the site and the API
    Serve(Box<serve::Args>),
    /// Take one e-mail on standard input, as a mail server pipes it
    Receive(receive::Args),
    /// Play case files, and print the position that each reaches
    Referee(referee::Args),
    /// Have bots play whole games in memory
    Simulate(simulate::Args),
    /// Hold the forecast against how games between bots end
    Calibrate(calibrate::Args),
    /// Replay a finished game, and check its dice and its result
    Verify(exports::VerifyArgs),
    /// Validate a scenario or a pack
    Check(check::Args),
    /// Send one mail, to try the mail settings
    MailTest(mail::TestArgs),
    /// Copy the database to a file, even while it is served
    Backup(backup::Args),
    /// Put a backup in the place of the database
    Restore(backup::Args),
    /// Check the database, and replay every game in it
    Audit(data::DataFolder),
    /// List the games in the database
    Games(data::DataFolder),
    /// Print a game with its secrets, to move it to another server
    Export(games::GameArgs),
    /// Load a game from its export
    Import(exports::ImportArgs),
    /// Delete a game for good
    Remove(games::GameArgs),
    /// Erase a player's personal data for good
    Forget(forget::Args),
    /// Print a link to the operator's page
    Operator(operator::Args),
    /// Ask a running server whether it is well
    Health(serve::Listen),
}

pub fn run() -> ExitCode {
    let mut command = Cli::command();
    let matches = command.get_matches_mut();
    let cli = Cli::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
    let outcome = blank::refuse(&command, &matches).and_then(|()| carry_out(cli));
    let exit = outcome.unwrap_or_else(|error| {
        eprintln!("chancery: {error:#}");
        Exit::Failure
    });
    ExitCode::from(exit as u8)
}

fn carry_out(cli: Cli) -> anyhow::Result<Exit> {
    match cli.command.unwrap_or(CliCommand::Serve(cli.serve.into())) {
        CliCommand::Serve(args) => serve::run(*args),
        CliCommand::Receive(args) => receive::run(&args),
        CliCommand::Verify(args) => exports::verify(&args),
        CliCommand::Referee(args) => referee::run(&args),
        CliCommand::Simulate(args) => simulate::run(&args),
        CliCommand::Calibrate(args) => calibrate::run(&args),
        CliCommand::MailTest(args) => mail::test(args),
        CliCommand::Check(args) => check::run(&args),
        CliCommand::Backup(args) => backup::back_up(&args),
        CliCommand::Restore(args) => backup::restore(&args),
        CliCommand::Audit(data) => games::audit(&data),
        CliCommand::Games(data) => games::list(&data),
        CliCommand::Export(game) => exports::export(&game),
        CliCommand::Import(args) => exports::import(&args),
        CliCommand::Remove(game) => forget::remove(&game),
        CliCommand::Forget(args) => forget::run(&args),
        CliCommand::Operator(args) => operator::run(&args),
        CliCommand::Health(listen) => health::run(&listen),
    }
}
