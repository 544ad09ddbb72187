//! A caller's role in a game. Only this file can construct these types, so holding one proves the role.

use std::cmp::Reverse;

use jiff::tz::TimeZone;

use super::caller::Credentials;
use crate::engine::{Seat, Seats};
use crate::service::context::Service;
use crate::service::error::{Error, NO_SEAT, Result};
use crate::service::game::loaded::LoadedGame;
use crate::service::game::overview::{Overview, overview_for};
use crate::store::{GameId, MessageReader, PlayerId, Roles, Tx};

/// Anyone who looks at a game: a stranger, a player or a moderator.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Visitor {
    reader: MessageReader,
    seats: Seats,
    moderator: bool,
    version: u32,
    started: bool,
    /// The game's revision when a request that only reads arrived. It must never be shown.
    revision: Option<i64>,
    /// The player's time zone, for a visitor who came by a request.
    zone: Option<String>,
}

/// A player, in one of their seats.
#[derive(Clone, Debug)]
pub struct Seated {
    visitor: Visitor,
    player: PlayerId,
    seat: Seat,
}

/// A moderator has powers, and no sight.
#[derive(Clone, Debug)]
pub struct Moderator {
    visitor: Visitor,
    player: PlayerId,
}

impl Service {
    /// Authenticates a request about a game, and visits that game, in one query if it is in memory.
    pub(crate) async fn arrive(
        &self,
        game: &GameId,
        credentials: &Credentials,
        seat: Option<&str>,
    ) -> Result<Visitor> {
        let key = credentials.key_hash();
        let arrival = self.store.read().arrival(game, key).await?;
        credentials.admit(arrival.player)?;
        let visitor = match self.live.cached_at(game, arrival.revision) {
            Some(loaded) => Visitor::of(&loaded, arrival.player, seat)?,
            None => self.visit(game, arrival.player, seat).await?,
        };
        Ok(Visitor {
            revision: arrival.revision,
            zone: arrival.zone,
            ..visitor
        })
    }

    /// `seat` picks, by its id, one of several seats that the player holds.
    pub async fn visit(
        &self,
        game: &GameId,
        player: Option<PlayerId>,
        seat: Option<&str>,
    ) -> Result<Visitor> {
        match self.current(game).await {
            Ok(loaded) => Visitor::of(&loaded, player, seat),
            // Its messages and files can still be read.
            Err(Error::Damaged { .. }) => {
                Visitor::find(&mut self.store.read(), game, player, seat).await
            }
            Err(other) => Err(other),
        }
    }
}

impl Visitor {
    pub(in crate::service) async fn find(
        tx: &mut Tx,
        game: &GameId,
        player: Option<PlayerId>,
        slug: Option<&str>,
    ) -> Result<Self> {
        let roles = tx
            .roles(game, player)
            .await?
            .ok_or(Error::NotFound("game"))?;
        Self::with_roles(game, player, slug, roles)
    }

    pub(in crate::service) fn of(
        loaded: &LoadedGame,
        player: Option<PlayerId>,
        slug: Option<&str>,
    ) -> Result<Self> {
        let held = loaded
            .seats
            .iter()
            .filter(|seat| player.is_some() && seat.player == player);
        let mut seats = Vec::from_iter(held.cloned());
        seats.sort_by_key(|seat| Reverse(seat.chosen_at));
        let roles = Roles {
            version: loaded.record.version,
            started: loaded.record.entries > 0,
            sandbox: loaded.is_sandbox(),
            moderator: player.is_some_and(|player| loaded.is_moderator(player)),
            seats,
        };
        Self::with_roles(loaded.id(), player, slug, roles)
    }

    /// For a request that may change the game, and must then be shown it afresh.
    pub(crate) fn writing(self) -> Self {
        let revision = None;
        Self { revision, ..self }
    }

    pub(in crate::service) fn revision(&self) -> Option<i64> {
        self.revision
    }

    pub(crate) fn zone(&self) -> Option<TimeZone> {
        TimeZone::get(self.zone.as_ref()?).ok()
    }

    pub(in crate::service) fn overview(&self, loaded: &LoadedGame) -> Overview {
        // The seat may have changed hands since the visitor arrived.
        let holds = |seat: &Seat| loaded.seats[seat.index()].player == self.player();
        let mut overview = overview_for(loaded, self.seat().filter(holds));
        if overview.seat.is_some() || self.moderator {
            overview.pictures.clone_from(&loaded.pictures);
        }
        overview
    }

    fn with_roles(
        game: &GameId,
        player: Option<PlayerId>,
        slug: Option<&str>,
        roles: Roles,
    ) -> Result<Self> {
        let Roles {
            version,
            started,
            sandbox,
            moderator,
            seats,
        } = roles;
        if sandbox && seats.is_empty() {
            return Err(Error::NotFound("game"));
        }
        let chosen = match slug {
            None => seats.first(),
            Some(slug) => {
                let held = seats.iter().find(|seat| seat.slug == slug);
                Some(held.ok_or(Error::Forbidden("You do not hold that seat."))?)
            }
        };
        Ok(Self {
            reader: MessageReader {
                game: game.clone(),
                player,
                seat: chosen.map(|seat| seat.seat),
                closed_letter: chosen.map_or(0, |seat| seat.closed_letter),
                closed_event: chosen.map_or(0, |seat| seat.closed_event),
            },
            seats: seats.iter().map(|seat| seat.seat).collect(),
            moderator,
            version: version + chosen.map_or(0, |seat| seat.version),
            started,
            revision: None,
            zone: None,
        })
    }

    pub fn game(&self) -> &GameId {
        &self.reader.game
    }

    pub fn player(&self) -> Option<PlayerId> {
        self.reader.player
    }

    /// The seat through whose eyes the visitor is looking.
    pub fn seat(&self) -> Option<Seat> {
        self.reader.seat
    }

    /// Every seat that the visitor holds.
    pub fn seats(&self) -> Seats {
        self.seats
    }

    pub fn is_moderator(&self) -> bool {
        self.moderator
    }

    /// Whether the visitor has a seat or moderates.
    pub fn takes_part(&self) -> bool {
        self.moderator || !self.seats.is_empty()
    }

    /// The version of this visitor's view on arrival. It grows only when that view changes.
    pub fn version(&self) -> u32 {
        self.version
    }

    pub fn seated(self) -> Result<Seated> {
        Ok(Seated {
            player: self.player().ok_or(Error::SignedOut)?,
            seat: self.seat().ok_or(Error::Forbidden(NO_SEAT))?,
            visitor: self,
        })
    }

    pub fn moderator(self) -> Result<Moderator> {
        let player = self.player().ok_or(Error::SignedOut)?;
        if !self.moderator {
            return Err(Error::Forbidden("Only this game's moderator can do that."));
        }
        Ok(Moderator {
            visitor: self,
            player,
        })
    }

    /// The visitor's player, if they have a seat or moderate.
    pub(in crate::service) fn participant(&self) -> Result<PlayerId> {
        let player = self.player().ok_or(Error::SignedOut)?;
        self.takes_part()
            .then_some(player)
            .ok_or(Error::Forbidden(NO_SEAT))
    }

    pub(in crate::service) fn finds_it_started(&self) -> bool {
        self.started
    }

    pub(in crate::service) fn reader(&self) -> &MessageReader {
        &self.reader
    }
}

impl Seated {
    pub fn visitor(&self) -> &Visitor {
        &self.visitor
    }

    pub fn game(&self) -> &GameId {
        self.visitor.game()
    }

    pub fn player(&self) -> PlayerId {
        self.player
    }

    pub fn seat(&self) -> Seat {
        self.seat
    }
}

impl Moderator {
    pub fn visitor(&self) -> &Visitor {
        &self.visitor
    }

    pub fn game(&self) -> &GameId {
        self.visitor.game()
    }

    pub fn player(&self) -> PlayerId {
        self.player
    }
}
