//! Refuses a setting that a shell or Compose has emptied or left in quotes.
//!
//! Both expand `$ecret` to nothing. Taken as not set, that would open the server to every host, or
//! stop its mail, without a word.

use anyhow::{bail, ensure};
use clap::{ArgMatches, Command};

/// Lists of those who are trusted, which trust nobody when they are empty.
const MAY_BE_BLANK: [&str; 3] = ["trusted_proxies", "forum_hosts", "push_hosts"];

/// Looks at each setting of the command that was chosen. No value is repeated, since some are secret.
pub fn refuse(command: &Command, matches: &ArgMatches) -> anyhow::Result<()> {
    if let Some((name, matches)) = matches.subcommand() {
        return (command.find_subcommand(name)).map_or(Ok(()), |command| refuse(command, matches));
    }
    for setting in command.get_arguments() {
        let Some(name) = setting.get_env().map(|name| name.display()) else {
            continue;
        };
        for value in matches
            .get_raw(setting.get_id().as_str())
            .into_iter()
            .flatten()
        {
            match value.as_encoded_bytes().trim_ascii() {
                [b'"', .., b'"'] | [b'\'', .., b'\''] => {
                    bail!(
                        "{name} has quotes around it, which would be taken as part of it. Remove them"
                    )
                }
                _ => ensure!(
                    !value.to_string_lossy().trim().is_empty()
                        || MAY_BE_BLANK.contains(&setting.get_id().as_str()),
                    "{name} is set but blank. Give it a value, or do not set it. \
                     If it began with a $, a shell or Compose has taken it for a variable"
                ),
            }
        }
    }
    Ok(())
}
