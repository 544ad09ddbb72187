//! `chancery games` and `audit`: list and check the games of a database.

use super::data::DataFolder;
use super::{Exit, say};
use crate::engine::count;
use crate::paths;
use crate::service::admin;
use crate::service::{Error, GameId};

/// One game of a data folder.
#[derive(clap::Args)]
pub struct GameArgs {
    /// The game's id, or the address of its page
    #[arg(value_name = "GAME", value_parser = game_id)]
    pub id: GameId,
    #[command(flatten)]
    pub data: DataFolder,
}

pub fn game_id(typed: &str) -> Result<GameId, &'static str> {
    paths::game_named(typed).ok_or("it is empty")
}

pub fn list(data: &DataFolder) -> anyhow::Result<Exit> {
    for game in data.with_service(async |service| admin::all_games(service).await)? {
        let status = format!("{:?}", game.status).to_lowercase();
        let day = game.updated_at.timestamp().strftime("%F");
        let (id, kind, title) = (game.id, game.kind, game.title);
        say(format!("{id}  {kind:<10}  {status:<8}  {day}  {title}"))?;
    }
    Ok(Exit::Success)
}

pub fn audit(data: &DataFolder) -> anyhow::Result<Exit> {
    let (sound, damaged) = data.with_service(async |service| {
        admin::audit_file(service).await?;
        let (mut sound, mut damaged) = (0, 0);
        for game in admin::all_games(service).await? {
            match admin::audit(service, &game.id).await {
                Ok(()) => sound += 1,
                Err(damage @ Error::Damaged { .. }) => {
                    eprintln!("{}", damage.for_operator());
                    damaged += 1;
                }
                // It was deleted meanwhile.
                Err(Error::NotFound(_)) => {}
                Err(other) => return Err(other),
            }
        }
        Ok((sound, damaged))
    })?;
    let games = count(sound + damaged, "game");
    say(format!(
        "Replayed {games}: {sound} sound, {damaged} damaged."
    ))?;
    Ok(if damaged == 0 {
        Exit::Success
    } else {
        Exit::Failure
    })
}
