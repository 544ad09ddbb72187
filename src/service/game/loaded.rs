//! One game, read from the store. It holds secrets, so it never leaves the service.

use std::sync::Arc;

use super::timer::{Timer, TimerStep};
use crate::engine::offers::Talk;
use crate::engine::standing::Book;
use crate::engine::{
    Digest, FileError, FileText, Game, Lexicon, Options, Prose, Ruleset, Seat, Seats, Seed, Span,
    View,
};
use crate::service::error::{Error, NO_SEAT, Result};
use crate::service::limits;
use crate::store::{
    GameId, GameRecord, Joining, ModeratorRecord, PlayerId, SeatRecord, SeatRequest, Status,
};
use crate::{games, prose};

pub struct LoadedGame {
    pub record: GameRecord,
    /// One for each seat of the rules, in their order.
    pub seats: Vec<SeatRecord>,
    /// Each seat's standing orders.
    pub books: Vec<Book>,
    pub moderators: Vec<ModeratorRecord>,
    /// Strangers' requests for a seat, the oldest first.
    pub requests: Vec<SeatRequest>,
    /// Of its board and counters. Only those who take part may see them.
    pub pictures: Vec<Digest>,
    pub timer: Timer,
    pub rules: Arc<dyn Ruleset>,
    /// `None` until the last seat is taken.
    pub game: Option<Box<dyn Game>>,
    /// What the commit that made this game found to be asked, so that the next need not look.
    pub asked: Option<OpenQuestions>,
    /// These two are for the cache to weigh it by.
    pub scenario_bytes: usize,
    pub snapshot_bytes: usize,
}

impl LoadedGame {
    /// With every seat empty.
    pub fn new(record: GameRecord, rules: Arc<dyn Ruleset>, scenario_bytes: usize) -> Self {
        let seats = Vec::from_iter(
            rules
                .seats()
                .iter()
                .map(|info| SeatRecord::empty(info.seat, &info.id)),
        );
        Self {
            record,
            books: vec![Book::default(); seats.len()],
            seats,
            moderators: Vec::new(),
            requests: Vec::new(),
            pictures: Vec::new(),
            timer: Timer::default(),
            rules,
            game: None,
            asked: None,
            scenario_bytes,
            snapshot_bytes: 0,
        }
    }

    /// A copy to change.
    pub fn fork(&self) -> Self {
        Self {
            record: self.record.clone(),
            seats: self.seats.clone(),
            books: self.books.clone(),
            moderators: self.moderators.clone(),
            requests: self.requests.clone(),
            pictures: self.pictures.clone(),
            timer: self.timer.clone(),
            rules: Arc::clone(&self.rules),
            game: self.game.as_deref().map(Game::fork),
            asked: None,
            ..*self
        }
    }

    /// The seats that the deadline applies to. A bot that is not yet asked is never late.
    pub fn pending(&self) -> Seats {
        let Ok(progress) = self.under_way().map(Game::progress) else {
            return Seats::NONE;
        };
        let deferred = progress.deferred.iter();
        let deferred = deferred.filter(|seat| self.seats[seat.index()].bot.is_none());
        progress.awaiting.iter().chain(deferred).collect()
    }

    pub fn is_sandbox(&self) -> bool {
        self.record.origin.is_some()
    }

    pub fn is_full(&self) -> bool {
        self.record.entries >= limits::JOURNAL_ENTRIES
    }

    /// From here on, the seat's player is told of what it gains and loses.
    pub fn note_holdings(&mut self, seat: Seat) {
        let holdings = self
            .game
            .as_ref()
            .and_then(|game| game.view(None).holdings(seat));
        self.seats[seat.index()].holdings = holdings.map(Arc::new);
    }

    pub fn check_room(&self) -> Result<()> {
        if self.is_full() {
            let most = limits::JOURNAL_ENTRIES;
            return Err(Error::refused(format!(
                "A game can have at most {most} orders. Its moderator can still end this one"
            )));
        }
        Ok(())
    }

    pub fn free_seats(&self) -> impl Iterator<Item = Seat> {
        self.seats
            .iter()
            .filter(|seat| seat.is_free())
            .map(|seat| seat.seat)
    }

    /// Those that a stranger can take or ask for.
    pub fn open_seats(&self) -> Seats {
        let is_open = |seat: &&SeatRecord| {
            seat.advertised || (seat.is_free() && self.record.joining != Joining::Invitation)
        };
        let seats = self
            .seats
            .iter()
            .filter(|_| self.record.status != Status::Finished);
        seats.filter(is_open).map(|seat| seat.seat).collect()
    }

    /// Anyone may ask for a seat that wants a substitute, even in a game by invitation.
    pub fn joining(&self) -> Joining {
        match self.record.joining {
            Joining::Invitation if !self.open_seats().is_empty() => Joining::Ask,
            joining => joining,
        }
    }

    pub fn is_in_lobby(&self) -> bool {
        self.record.listed && !self.open_seats().is_empty()
    }

    pub fn waiting_requests(&self) -> impl Iterator<Item = &SeatRequest> {
        self.requests.iter().filter(|it| !it.turned_down)
    }

    /// Everyone who has a seat or moderates.
    pub fn participants(&self) -> Vec<PlayerId> {
        let seated = self.seats.iter().filter_map(|it| it.player);
        seated
            .chain(self.moderators.iter().map(|it| it.player))
            .collect()
    }

    pub fn seats_of(&self, player: PlayerId) -> Seats {
        let held = self.seats.iter().filter(|seat| seat.player == Some(player));
        held.map(|seat| seat.seat).collect()
    }

    pub fn confirm_no_bot(&self, seat: Seat) -> Result<()> {
        if self.seats[seat.index()].bot.is_some() {
            return Err(Error::refused(
                "A bot plays your seat until the moderator hands it back",
            ));
        }
        Ok(())
    }

    pub fn id(&self) -> &GameId {
        &self.record.id
    }

    pub fn seed(&self) -> Seed {
        self.record
            .secret
            .seed(self.seats.iter().map(|seat| seat.words.as_str()))
    }

    pub fn restore(&self, snapshot: &str) -> Result<Box<dyn Game>> {
        // The parser's own message could quote a secret into the log.
        self.rules.restore(self.seed(), snapshot).map_err(|error| {
            Error::damaged(
                self.id(),
                format!("a snapshot is unreadable at column {}", error.column()),
            )
        })
    }

    /// The note or the question in some orders, in a game that has deals.
    pub fn talk_in(&self, text: &str) -> Result<Option<Talk>> {
        match self.rules.edition() {
            None => Ok(Talk::split(text)?),
            Some(_) => Ok(None),
        }
    }

    /// Without the chances of winning, if the host has turned them off.
    pub fn as_shown(&self, mut view: Box<dyn View>) -> Box<dyn View> {
        if !self.record.chances {
            view.hide_chances();
        }
        view
    }

    /// The game, if it can take orders now.
    pub fn in_play(&self) -> Result<&dyn Game> {
        if self.record.status == Status::Paused {
            return Err(Error::refused("The game is paused"));
        }
        self.under_way()
    }

    /// The game, if it has started and is not over. It may be paused.
    pub fn under_way(&self) -> Result<&dyn Game> {
        self.unfinished()?;
        (self.game.as_deref())
            .ok_or_else(|| Error::refused("The game starts when the last seat is taken"))
    }

    pub fn unfinished(&self) -> Result<()> {
        match self.record.status {
            Status::Finished => Err(Error::refused("The game is over")),
            _ => Ok(()),
        }
    }

    /// The seats that people, and not bots, now play.
    pub fn people(&self) -> Seats {
        let played = self
            .seats
            .iter()
            .filter(|seat| seat.player.is_some() && seat.bot.is_none());
        played.map(|seat| seat.seat).collect()
    }

    pub fn is_moderator(&self, player: PlayerId) -> bool {
        self.moderators
            .iter()
            .any(|moderator| moderator.player == player)
    }

    /// The seat that someone has named.
    pub fn seat_named(&self, name: &str) -> Result<Seat> {
        Ok(Lexicon::of_seats(self.rules.seats()).read(name)?)
    }

    /// Checks that the seat has not changed hands since its player arrived.
    pub fn confirm_holder(&self, seat: Seat, player: PlayerId) -> Result<()> {
        let holds = self.seats[seat.index()].player == Some(player);
        holds.then_some(()).ok_or(Error::Forbidden(NO_SEAT))
    }

    pub fn mention_all(&self, seats: Seats) -> Prose {
        Prose::list(seats.iter().map(|seat| self.mention(seat)), "and")
    }

    /// Such as "Spain (Ann)". A sentence that has it must not be stored, or it could not be erased.
    pub fn mention_with_player(&self, seat: Seat) -> Prose {
        match &self.seats[seat.index()] {
            record if record.player.is_some() => {
                prose![self.mention(seat), " (", &record.name, ")"]
            }
            _ => self.mention(seat).into(),
        }
    }

    /// A seat's name, within a sentence.
    pub fn mention(&self, seat: Seat) -> Span {
        self.rules.seats()[seat.index()].mention()
    }
}

/// The rules that a stored or exported game names.
pub fn load_rules(
    kind: &str,
    version: u32,
    scenario: &str,
    options: &Options,
) -> std::result::Result<Arc<dyn Ruleset>, FileError> {
    let kind = games::find(kind)?;
    let (name, known) = (kind.about.name, kind.about.version());
    if !(1..=known).contains(&version) {
        return Err(FileError::new(format!(
            "it needs version {version} of the rules of {name}, and this program has version {known}"
        )));
    }
    kind.load(&FileText::stored(scenario)?, options)
}

/// What each person had to answer at one moment. Notices are the difference between two.
#[derive(Clone, Default)]
pub struct OpenQuestions {
    pub question: u32,
    pub awaited: Vec<(Seat, PlayerId)>,
    pub offers: Vec<(Seat, String, Seat)>,
    pub finished: bool,
}

pub fn step_of(game: &dyn Game) -> TimerStep {
    TimerStep {
        report: game.report(),
        number: game.progress().step,
    }
}
