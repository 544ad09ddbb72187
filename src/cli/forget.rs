//! `chancery forget` and `remove`: erasing a player's personal data, or a game.

use std::collections::HashSet;

use super::data::DataFolder;
use super::games::{GameArgs, game_id};
use super::{Exit, say};
use crate::engine::count;
use crate::service::admin;
use crate::service::{Error, GameId, GameSummary, Result, Service};

const UNCONFIRMED: &str = "No player has confirmed that address, so only the address is erased. \
    To erase its player, give --game and --seat.";
const UNWIPED: &str = "Its bytes are not yet overwritten, since a backup or another program is still \
    reading the database. The server does that as soon as the reading ends, or when it next starts.";

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("whom").required(true))]
pub struct Args {
    /// Every player who has confirmed this mail address
    #[arg(long, value_name = "ADDRESS", group = "whom", conflicts_with = "game")]
    email: Option<String>,
    /// The player in this seat of the game
    #[arg(long, group = "whom", requires = "game")]
    seat: Option<String>,
    /// The first moderator of the game
    #[arg(long, group = "whom", requires = "game")]
    moderator: bool,
    /// The game's id, or the address of its page
    #[arg(long, value_parser = game_id)]
    game: Option<GameId>,
    #[command(flatten)]
    data: DataFolder,
}

pub fn run(args: &Args) -> anyhow::Result<Exit> {
    let (forgotten, deleted, is_purged) = args.data.with_service(async |service| {
        let before = admin::all_games(service).await?;
        let forgotten = forget(service, args).await?;
        let after = admin::all_games(service).await?;
        let left = HashSet::<_>::from_iter(after.iter().map(|game| &game.id));
        let gone = before.into_iter().filter(|game| !left.contains(&game.id));
        Ok((forgotten, Vec::from_iter(gone), purge(service).await?))
    })?;
    say(match forgotten {
        0 => UNCONFIRMED.to_owned(),
        _ => format!("Erased {}.", count(forgotten as u32, "player")),
    })?;
    for GameSummary { id, title, .. } in deleted {
        say(format!(
            "Deleted game {id}, “{title}”, which had nobody else."
        ))?;
    }
    exit_for_purge(is_purged)
}

/// Gives a backup five seconds to end, and says whether the erased bytes are gone.
async fn purge(service: &Service) -> Result<bool> {
    service.purger().purge_within(20).await?;
    service.purger().is_done().await
}

fn exit_for_purge(is_purged: bool) -> anyhow::Result<Exit> {
    if !is_purged {
        say(UNWIPED)?;
    }
    Ok(Exit::Success)
}

async fn forget(service: &Service, args: &Args) -> Result<usize> {
    if let Some(address) = &args.email {
        return admin::forget_address(service, address).await;
    }
    let game = args.game.as_ref().ok_or(Error::NotFound("game"))?;
    let player = admin::player_in(service, game, args.seat.as_deref()).await?;
    admin::forget(service, player).await.map(|()| 1)
}

pub fn remove(GameArgs { id, data }: &GameArgs) -> anyhow::Result<Exit> {
    let is_purged = data.with_service(async |service| {
        admin::remove_game(service, id).await?;
        purge(service).await
    })?;
    say(format!("Removed game {id}, with its reports and letters."))?;
    exit_for_purge(is_purged)
}
