//! The commands. Each file parses its own arguments, calls down, and prints.

mod backup;
mod blank;
mod check;
mod data;
mod exports;
mod forget;
mod games;
mod health;
mod imap;
mod limits;
mod mail;
mod receive;
mod referee;
mod serve;
mod simulate;

use std::io::{ErrorKind, Read, Write};
use std::path::Path;
use std::process::ExitCode;

use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};

use crate::engine::{FileError, FileText, MAX_FILE_BYTES};

/// Referees slow negotiation board games. With no command, it serves.
#[derive(Parser)]
#[command(version, args_conflicts_with_subcommands = true)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    serve: serve::Args,
}

#[derive(Subcommand)]
enum Command {
    /// Serve the site and the API
    Serve(Box<serve::Args>),
    /// Take one e-mail on standard input, as a mail server pipes it
    Receive(receive::Args),
    /// Play case files, and print the position that each reaches
    Referee(referee::Args),
    /// Have bots play whole games in memory
    Simulate(simulate::Args),
    /// Replay a finished game, and check its dice and its result
    Verify(exports::File),
    /// Validate a scenario or a pack
    Check(check::Args),
    /// Send one mail, to try the mail settings
    MailTest(mail::TestArgs),
    /// Copy the database to a file, even while it is served
    Backup(backup::Args),
    /// Put a backup in the place of the database
    Restore(backup::Args),
    /// Check the database, and replay every game in it
    Audit(data::Data),
    /// List the games in the database
    Games(data::Data),
    /// Print a game with its secrets, to move it to another server
    Export(games::Game),
    /// Load a game from its export
    Import(exports::ImportArgs),
    /// Delete a game for good
    Remove(games::Game),
    /// Erase a player's personal data for good
    Forget(forget::Args),
    /// Ask a running server whether it is well
    Health(serve::Listen),
}

/// How a command ended. A worse ending is greater.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Exit {
    Success = 0,
    /// It did its work, and the answer is no.
    Failure = 1,
    /// It could not read what it was given.
    Unreadable = 2,
    /// `EX_DATAERR`. This and the next two are for a mail server, from `sysexits.h`.
    BadMail = 65,
    /// `EX_NOUSER`.
    NoSuchAddress = 67,
    /// `EX_TEMPFAIL`.
    TryAgain = 75,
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
    match cli.command.unwrap_or(Command::Serve(cli.serve.into())) {
        Command::Serve(args) => serve::run(*args),
        Command::Receive(args) => receive::run(&args),
        Command::Verify(args) => exports::verify(&args),
        Command::Referee(args) => referee::run(&args),
        Command::Simulate(args) => simulate::run(&args),
        Command::MailTest(args) => mail::test(args),
        Command::Check(args) => check::run(&args),
        Command::Backup(args) => backup::back_up(&args),
        Command::Restore(args) => backup::restore(&args),
        Command::Audit(data) => games::audit(&data),
        Command::Games(data) => games::list(&data),
        Command::Export(game) => exports::export(&game),
        Command::Import(args) => exports::import(&args),
        Command::Remove(game) => forget::remove(&game),
        Command::Forget(args) => forget::run(&args),
        Command::Health(listen) => health::run(&listen),
    }
}

/// Prints a line. Unlike `println!`, it does not mind a reader that has gone, such as `head`.
fn say(line: impl std::fmt::Display) -> std::io::Result<()> {
    match writeln!(std::io::stdout(), "{line}") {
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
        outcome => outcome,
    }
}

/// Reads one byte past `limit` at most, so that the caller can tell a file that is too large.
fn read_up_to(path: &Path, limit: usize) -> Result<Vec<u8>, FileError> {
    let mut bytes = Vec::new();
    std::fs::File::open(path)
        .and_then(|file| file.take(limit as u64 + 1).read_to_end(&mut bytes))
        .map_err(|error| FileError::new(format!("cannot be read: {error}")))?;
    Ok(bytes)
}

fn read_toml(path: &Path) -> Result<FileText, FileError> {
    FileText::decode(&read_up_to(path, MAX_FILE_BYTES)?)
}

fn complain(path: &Path, cause: impl std::fmt::Display) {
    eprintln!("{}: {cause}", path.display());
}
