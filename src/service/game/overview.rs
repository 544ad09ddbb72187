//! A game as one visitor may see it. Every page and every JSON answer starts from this.

use std::sync::Arc;

use super::loaded::LoadedGame;
use super::pauses::majority;
use super::prompts::{PlayState, play};
use super::sandbox::SANDBOX_LIFE;
use super::timer::Timer;
use crate::engine::bot::Style;
use crate::engine::drawing::Map;
use crate::engine::{About, Digest, Edition, Ruleset, Seat, SeatInfo, Seats, Secret, View};
use crate::store::{GameId, Joining, SeatRecord, Status, Time};

pub struct Overview {
    pub id: GameId,
    pub title: String,
    pub status: Status,
    /// Grows only when this visitor's view changes.
    pub version: u32,
    /// When anything public last happened.
    pub updated_at: Time,
    /// The hash of the secret that the dice follow from.
    pub commitment: Digest,
    /// The same for each secret that a restore has brought since.
    pub later_commitments: Vec<Digest>,
    /// The visitor's seat.
    pub seat: Option<Seat>,
    /// One for each seat, in order.
    pub seat_statuses: Vec<SeatStatus>,
    /// The moderators' names. One who gave none has an empty one.
    pub moderators: Vec<String>,
    pub timer: Timer,
    /// How many votes pause or resume the game.
    pub majority: usize,
    pub shows_chances: bool,
    pub listed: bool,
    /// How a stranger gets one of `open_seats`.
    pub joining: Joining,
    pub open_seats: Seats,
    /// How many requests for a seat wait for the moderator.
    pub requests: usize,
    /// The percentage of deadlines that a stranger must have kept, or 0.
    pub reliability: u8,
    pub anonymous: bool,
    pub sandbox: Option<Sandbox>,
    /// Those of the host's pictures that the visitor may see.
    pub pictures: Vec<Digest>,
    /// `None` until the last seat is taken.
    pub play: Option<PlayState>,
    rules: Arc<dyn Ruleset>,
}

/// What makes a game a private copy.
pub struct Sandbox {
    pub origin: GameId,
    pub expires_at: Time,
}

pub struct SeatStatus {
    pub info: SeatInfo,
    pub occupant: Option<Occupant>,
    /// The player for whom a bot is standing in.
    pub stands_in_for: Option<String>,
    pub is_moderator: bool,
    /// Whether it wants a substitute.
    pub advertised: bool,
    /// When its player's last absence ends, which may be past.
    pub away_until: Option<Time>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Occupant {
    Player { name: String },
    Bot(Style),
}

impl SeatStatus {
    /// The person who has the seat, even while a bot stands in.
    pub fn player(&self) -> Option<&str> {
        match &self.occupant {
            Some(Occupant::Player { name }) => Some(name),
            _ => self.stands_in_for.as_deref(),
        }
    }
}

impl Overview {
    pub fn about(&self) -> &'static About {
        self.rules.about()
    }

    pub fn edition(&self) -> Option<&Edition> {
        self.rules.edition()
    }

    /// The name of what is played.
    pub fn name(&self) -> &str {
        self.edition().map_or(self.about().name, |it| &it.title)
    }

    pub fn seats(&self) -> &[SeatInfo] {
        self.rules.seats()
    }

    pub fn rules(&self) -> &dyn Ruleset {
        self.rules.as_ref()
    }

    /// The map as it stands, or before play as it will be set up.
    pub fn map(&self) -> Option<Map> {
        match &self.play {
            Some(play) => play.view.map(),
            None => self.opening_view(None).map(),
        }
    }

    /// The first position of another game with the same rules. It has no secret of this one.
    pub fn opening_view(&self, reader: Option<Seat>) -> Box<dyn View> {
        let (game, _) = self.rules.start(Secret(String::new()).seed([]));
        game.view(reader)
    }

    /// Whether an order from the seat's player would be heard now.
    pub fn takes_orders_from(&self, seat: Seat) -> bool {
        let running = self.status == Status::Playing || self.timer.has_paused_itself();
        running && !self.timer.full && self.people().contains(seat)
    }

    /// Whether the seat's player owes an answer, and can give it now.
    pub fn is_turn_of(&self, seat: Seat) -> bool {
        self.awaiting().contains(seat) && self.takes_orders_from(seat)
    }

    pub fn awaiting(&self) -> Seats {
        self.play.as_ref().map_or(Seats::NONE, |play| play.awaiting)
    }

    /// The seats that people, and not bots, now play.
    pub fn people(&self) -> Seats {
        self.seats_where(|seat_status| {
            matches!(seat_status.occupant, Some(Occupant::Player { .. }))
        })
    }

    /// Whether it was closed for want of players.
    pub fn is_closed(&self) -> bool {
        self.status == Status::Finished && self.play.is_none()
    }

    pub fn empty_seats(&self) -> Seats {
        self.seats_where(|seat_status| seat_status.occupant.is_none())
    }

    /// Whether the clock is stopped for want of a player.
    pub fn awaits_empty_seat(&self) -> bool {
        self.timer.held
    }

    fn seats_where(&self, test: impl Fn(&SeatStatus) -> bool) -> Seats {
        let seat_statuses = self
            .seat_statuses
            .iter()
            .filter(|seat_status| test(seat_status));
        seat_statuses
            .map(|seat_status| seat_status.info.seat)
            .collect()
    }

    /// How many open offers the visitor can answer now, and has yet to.
    pub fn offers_awaiting(&self) -> usize {
        let deals = self.play.as_ref().and_then(|play| play.view.deals());
        let seat = self.seat.filter(|&seat| self.takes_orders_from(seat));
        let (Some(deals), Some(seat)) = (deals, seat) else {
            return 0;
        };
        deals.unanswered(seat).len()
    }
}

pub fn overview_for(loaded: &LoadedGame, seat: Option<Seat>) -> Overview {
    let seat_statuses = loaded
        .rules
        .seats()
        .iter()
        .zip(&loaded.seats)
        .map(|(info, record)| SeatStatus {
            info: info.clone(),
            occupant: occupant(record),
            stands_in_for: record.bot.and(record.player).map(|_| record.name.clone()),
            is_moderator: record
                .player
                .is_some_and(|player| loaded.is_moderator(player)),
            away_until: record.away_until,
            advertised: record.advertised && loaded.unfinished().is_ok(),
        });
    Overview {
        id: loaded.id().clone(),
        title: loaded.record.title.clone(),
        status: loaded.record.status,
        version: loaded.record.version + seat.map_or(0, |seat| loaded.seats[seat.index()].version),
        updated_at: loaded.record.updated_at,
        commitment: loaded.record.secret.commitment(),
        later_commitments: (loaded.game.iter())
            .flat_map(|game| game.later_commitments())
            .collect(),
        seat,
        seat_statuses: seat_statuses.collect(),
        moderators: loaded
            .moderators
            .iter()
            .map(|moderator| moderator.name.clone())
            .collect(),
        timer: loaded.timer.clone(),
        majority: majority(loaded.people()),
        shows_chances: loaded.record.chances,
        listed: loaded.record.listed,
        joining: loaded.joining(),
        open_seats: loaded.open_seats(),
        requests: loaded.waiting_requests().count(),
        reliability: loaded.record.reliability,
        anonymous: loaded.record.anonymous,
        sandbox: (loaded.record.origin.clone()).map(|origin| Sandbox {
            origin,
            expires_at: loaded.record.created_at + SANDBOX_LIFE,
        }),
        pictures: Vec::new(),
        play: loaded.game.as_deref().map(|game| play(loaded, game, seat)),
        rules: Arc::clone(&loaded.rules),
    }
}

fn occupant(seat: &SeatRecord) -> Option<Occupant> {
    let player = seat.player.map(|_| Occupant::Player {
        name: seat.name.clone(),
    });
    seat.bot.map(Occupant::Bot).or(player)
}
