//! A player's profile, and what a list of games shows of each person.

use serde::Serialize;
use utoipa::ToSchema;

use super::ratings::Rating;
use crate::service::accounts::access::Visitor;
use crate::service::accounts::caller::confirm_not_barred;
use crate::service::error::{Error, Result};
use crate::service::game::loaded::LoadedGame;
use crate::service::game::names::likeness;
use crate::service::handles::People;
use crate::service::keys::{ID_CHARS, random_code};
use crate::service::limits;
use crate::store::{FinishedGame, PlayerId, PowerResults, ProfileRecord, RatingRecord, Record, Tx};

const MOST_GAMES: u32 = 50;

#[derive(Serialize, ToSchema)]
pub struct Profile {
    pub name: String,
    /// For its address, while it is public.
    pub handle: Option<String>,
    pub record: Record,
    pub ratings: Vec<Rating>,
    pub powers: Vec<PowerResults>,
    /// The latest of the public ones.
    pub games: Vec<FinishedGame>,
}

/// A person at a table. All but the name is there only if their profile is public.
#[derive(Clone, Serialize, ToSchema)]
pub struct PlayerCard {
    pub name: String,
    /// The handle of their profile.
    pub profile: Option<String>,
    pub record: Option<Record>,
    /// In this kind of game.
    pub rating: Option<Rating>,
}

/// The people of one game.
pub struct Company {
    pub host: Option<PlayerCard>,
    /// One for each seat, in order.
    pub seats: Vec<Option<PlayerCard>>,
}

impl PlayerCard {
    pub(in crate::service) fn named(name: String) -> Self {
        Self {
            name,
            profile: None,
            record: None,
            rating: None,
        }
    }
}

impl People<'_> {
    pub async fn own_profile(&self, player: PlayerId) -> Result<Profile> {
        profile(&mut self.store.begin_read().await?, player).await
    }

    pub async fn public_profile(&self, handle: &str) -> Result<Profile> {
        let mut tx = self.store.begin_read().await?;
        let owner = tx.profile_owner(handle).await?;
        profile(&mut tx, owner.ok_or(Error::NotFound("profile"))?).await
    }

    /// Makes a profile public under a name or, with none, private.
    pub async fn publish(&self, player: PlayerId, name: Option<&str>) -> Result<()> {
        let name = name
            .map(|name| limits::NAME.required_line(name))
            .transpose()?;
        let mut tx = self.store.write().await?;
        if let Some(name) = name {
            let likeness = likeness(&name);
            confirm_not_barred(&mut tx, player).await?;
            if tx
                .profile_alike(&likeness)
                .await?
                .is_some_and(|other| other != player)
            {
                return Err(Error::refused(
                    "Another public profile has that name, or one that looks like it",
                ));
            }
            tx.put_profile(player, &random_code(ID_CHARS), (&name, &likeness))
                .await?;
        } else {
            tx.remove_profile(player).await?;
        }
        Ok(tx.commit().await?)
    }

    pub async fn company(&self, visitor: &Visitor) -> Result<Company> {
        let mut tx = self.store.read();
        let loaded = self.live.load(self.store, &mut tx, visitor.game()).await?;
        company(&mut tx, &[&loaded])
            .await?
            .pop()
            .ok_or(Error::NotFound("game"))
    }

    pub async fn discord_id(&self, player: PlayerId) -> Result<Option<String>> {
        Ok(self.store.read().discord_id(player).await?)
    }

    /// It may be empty, or be pasted as a mention.
    pub async fn set_discord_id(&self, player: PlayerId, typed: &str) -> Result<()> {
        let typed = limits::NAME.optional_line(typed)?;
        let id = typed.trim_matches(['<', '@', '!', '>', '\\', ' ']);
        let is_number =
            id.bytes().all(|it| it.is_ascii_digit()) && id.parse::<u64>().is_ok() && id.len() >= 17;
        if !typed.is_empty() && !is_number {
            return Err(Error::refused(
                "A Discord user ID is a number of 17 to 20 digits, and not a user name",
            ));
        }
        let mut tx = self.store.write().await?;
        tx.set_discord_id(player, is_number.then_some(id)).await?;
        Ok(tx.commit().await?)
    }
}

async fn profile(tx: &mut Tx, player: PlayerId) -> Result<Profile> {
    let public = tx.profiles(&[player]).await?.pop();
    Ok(Profile {
        name: match &public {
            Some(public) => public.name.clone(),
            None => tx.player_name(player).await?,
        },
        handle: public.map(|it| it.handle),
        record: tx.record(player).await?,
        ratings: tx
            .ratings(&[player])
            .await?
            .iter()
            .map(Rating::from)
            .collect(),
        powers: tx.results_by_power(player).await?,
        games: tx.finished_games(player, MOST_GAMES).await?,
    })
}

/// One for each game, in two queries for all.
pub async fn company(tx: &mut Tx, games: &[&LoadedGame]) -> Result<Vec<Company>> {
    let public = PublicFacts::read(
        tx,
        &Vec::from_iter(games.iter().flat_map(|it| it.participants())),
    )
    .await?;
    let companies = games.iter().map(|game| {
        let kind = &game.record.kind;
        let seats = game.seats.iter().map(|seat| {
            let (player, name) = (seat.player?, seat.name.clone());
            Some(match seat.hidden_name.is_empty() {
                true => public.card(kind, player, name),
                false => PlayerCard::named(name),
            })
        });
        let hides_host = game.record.anonymous && game.unfinished().is_ok();
        let host = game.moderators.first().map(|it| match hides_host {
            true => PlayerCard::named(it.name.clone()),
            false => public.card(kind, it.player, it.name.clone()),
        });
        Company {
            host,
            seats: seats.collect(),
        }
    });
    Ok(companies.collect())
}

pub async fn cards(
    tx: &mut Tx,
    kind: &str,
    people: Vec<(PlayerId, String)>,
) -> Result<Vec<PlayerCard>> {
    let public = PublicFacts::read(
        tx,
        &Vec::from_iter(people.iter().map(|(player, _)| *player)),
    )
    .await?;
    Ok(people
        .into_iter()
        .map(|(player, name)| public.card(kind, player, name))
        .collect())
}

/// Of those of some players whose profiles are public.
struct PublicFacts {
    profiles: Vec<ProfileRecord>,
    ratings: Vec<RatingRecord>,
}

impl PublicFacts {
    async fn read(tx: &mut Tx, players: &[PlayerId]) -> Result<Self> {
        let profiles = tx.profiles(players).await?;
        let ratings = tx
            .ratings(&Vec::from_iter(profiles.iter().map(|it| it.player)))
            .await?;
        Ok(Self { profiles, ratings })
    }

    fn card(&self, kind: &str, player: PlayerId, name: String) -> PlayerCard {
        let profile = self.profiles.iter().find(|it| it.player == player);
        let rating = self
            .ratings
            .iter()
            .find(|it| it.player == player && it.kind == kind);
        PlayerCard {
            name,
            profile: profile.map(|it| it.handle.clone()),
            record: profile.map(|it| it.record),
            rating: rating.map(Rating::from),
        }
    }
}
