//! Founding a league, and its roster.

use serde::Serialize;

use crate::engine::Options;
use crate::service::accounts::access::Visitor;
use crate::service::accounts::caller::Caller;
use crate::service::accounts::host_key::confirm_host_key;
use crate::service::accounts::rates::LimitedAction;
use crate::service::context::Service;
use crate::service::error::{Error, Result};
use crate::service::game::names::look_alike;
use crate::service::game::pace::Pace;
use crate::service::handles::Leagues;
use crate::service::idempotency::IdempotencyKey;
use crate::service::keys::{ID_CHARS, Key, random_code};
use crate::service::limits;
use crate::service::live::blocking;
use crate::service::play::hosting::{kind_named, read_scenario};
use crate::service::storage::DiskUse;
use crate::store::{LeagueId, LeagueRecord, MemberRecord, Membership, PlayerId, Tx};

/// With those who have gone.
pub const MOST_MEMBERS: usize = 96;

/// As typed.
#[derive(Clone, Serialize)]
pub struct NewLeague {
    pub game: String,
    pub title: String,
    pub organiser_name: String,
    pub options: Options,
    pub pace: Pace,
    /// Whether its games are public.
    pub listed: bool,
    #[serde(skip)]
    pub host_key: String,
}

impl Service {
    pub(crate) async fn found_league(
        &self,
        caller: &Caller,
        new: &NewLeague,
        idempotency_key: &IdempotencyKey,
    ) -> Result<LeagueId> {
        let (kind, options) = (kind_named(&new.game)?, new.options.clone());
        let (_, rules) = blocking(move || read_scenario(kind, None, &options)).await??;
        if rules.edition().is_some() {
            return Err(Error::refused(
                "A league needs a game whose winners the rules decide",
            ));
        }
        let name = limits::NAME.required_line(&new.organiser_name)?;
        let mut league = LeagueRecord {
            id: LeagueId(random_code(ID_CHARS)),
            title: limits::LEAGUE_TITLE.required_line(&new.title)?,
            organiser: None,
            kind: kind.about.id.to_owned(),
            options: new.options.clone(),
            pace: serde_json::to_string(&new.pace.clone().checked()?)
                .expect("a pace is plain data"),
            listed: new.listed,
            rounds: 0,
        };
        let (mut tx, now) = (self.store.write().await?, self.now());
        let player = caller.player_or_pending(&mut tx).await?;
        let player = caller.enrol(&mut tx, player, now).await?;
        let keyed = idempotency_key.for_request(player, &("league", new))?;
        if let Some(earlier) = keyed.outcome(&mut tx).await? {
            return Ok(LeagueId(earlier));
        }
        self.admit(LimitedAction::Host, caller.network())?;
        confirm_host_key(self.host_key.as_ref(), &new.host_key)?;
        self.confirm_room(&mut tx, DiskUse::Game).await?;
        league.organiser = Some(player);
        tx.name_player(player, &name).await?;
        tx.add_league(&league).await?;
        tx.add_idempotency_records(&Vec::from_iter(&keyed.record(&league.id.0, now)?))
            .await?;
        tx.commit().await?;
        Ok(league.id)
    }
}

impl Leagues<'_> {
    /// The titles of those that a player organises or has joined.
    pub async fn of(&self, player: PlayerId) -> Result<Vec<(LeagueId, String)>> {
        let leagues = self.store.read().leagues_of(player).await?;
        Ok(leagues.into_iter().map(|it| (it.id, it.title)).collect())
    }

    /// Only for those who take part in the game, since a league's address is not public.
    pub async fn of_game(&self, visitor: &Visitor) -> Result<Option<LeagueId>> {
        let league = self.store.read().league_of_game(visitor.game()).await?;
        Ok(league.filter(|_| visitor.takes_part()))
    }

    /// Whoever has this can join. The league's own address only shows it.
    pub(super) fn entry_code(&self, id: &LeagueId) -> Key {
        self.hmac_key.sign("league", &id.0)
    }

    pub fn confirm_code(&self, id: &LeagueId, code: &str) -> Result<()> {
        let is_right =
            Key::parse(code).is_some_and(|code| code.hash() == self.entry_code(id).hash());
        is_right.then_some(()).ok_or(Error::NotFound("invitation"))
    }

    /// Someone who is on the roster already only changes their name.
    pub async fn join(&self, caller: &Caller, id: &LeagueId, code: &str, name: &str) -> Result<()> {
        self.confirm_code(id, code)?;
        let name = limits::NAME.required_line(name)?;
        let mut tx = self.store.write().await?;
        let (league, members) = (find(&mut tx, id).await?, tx.members(id).await?);
        let player = caller.player_or_pending(&mut tx).await?;
        let player = caller.enrol(&mut tx, player, self.clock.now()).await?;
        let organiser = league
            .organiser
            .ok_or_else(|| Error::refused("This league has no organiser any more"))?;
        let own = members.iter().find(|it| it.player == player);
        let is_blocked = tx
            .blocks_among(&[organiser, player])
            .await?
            .contains(&(organiser, player));
        if is_blocked || own.is_some_and(|it| it.membership == Membership::Removed) {
            return Err(Error::Closed(
                "The organiser has chosen not to have you in this league.",
            ));
        } else if own.is_none() && members.len() >= MOST_MEMBERS {
            return Err(Error::refused(format!(
                "A league can have at most {MOST_MEMBERS} players"
            )));
        } else if let Some(other) = members
            .iter()
            .find(|it| it.player != player && look_alike(&it.name, &name))
        {
            let taken = &other.name;
            return Err(Error::refused(format!(
                "“{taken}” is in this league already. Give a name that cannot be taken for theirs"
            )));
        }
        self.rates.admit(LimitedAction::Apply, caller.network())?;
        tx.name_player(player, &name).await?;
        tx.put_member(
            id,
            &MemberRecord {
                id: random_code(ID_CHARS),
                player,
                name,
                membership: Membership::Playing,
            },
        )
        .await?;
        Ok(tx.commit().await?)
    }

    /// Takes a member out of the rounds to come: oneself or, for the organiser, anyone.
    pub async fn remove_member(&self, caller: &Caller, id: &LeagueId, member: &str) -> Result<()> {
        let player = caller.player().ok_or(Error::SignedOut)?;
        let mut tx = self.store.write().await?;
        let league = find(&mut tx, id).await?;
        let member = tx.members(id).await?.into_iter().find(|it| it.id == member);
        let member = member.ok_or(Error::NotFound("member"))?;
        let membership = match member.player == player {
            true if member.membership == Membership::Removed => Membership::Removed,
            true => Membership::Withdrawn,
            false => confirm_organiser(&league, caller).map(|_| Membership::Removed)?,
        };
        tx.put_member(
            id,
            &MemberRecord {
                membership,
                ..member
            },
        )
        .await?;
        Ok(tx.commit().await?)
    }

    /// Its games stay.
    pub async fn delete(&self, caller: &Caller, id: &LeagueId) -> Result<()> {
        let mut tx = self.store.write().await?;
        confirm_organiser(&find(&mut tx, id).await?, caller)?;
        tx.remove_league(id).await?;
        Ok(tx.commit().await?)
    }
}

pub(super) async fn find(tx: &mut Tx, id: &LeagueId) -> Result<LeagueRecord> {
    tx.league(id).await?.ok_or(Error::NotFound("league"))
}

pub(super) fn pace_of(league: &LeagueRecord) -> Pace {
    serde_json::from_str(&league.pace).unwrap_or_default()
}

pub(super) fn confirm_organiser(league: &LeagueRecord, caller: &Caller) -> Result<PlayerId> {
    let player = caller.player().ok_or(Error::SignedOut)?;
    let is_organiser = league.organiser == Some(player);
    is_organiser.then_some(player).ok_or(Error::Forbidden(
        "Only this league’s organiser can do that.",
    ))
}
