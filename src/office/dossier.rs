//! One game, read from the store. It holds secrets, so it never leaves the office.

use std::sync::Arc;

use super::access::NO_SEAT;
use super::{Error, GameId, Office, PlayerId, Result, Status};
use crate::engine::{Game, Lexicon, Ruleset, Seat, Seed, Span};
use crate::store::{self, GameRecord, SeatRecord, Tx};

pub(super) struct Dossier {
    pub record: GameRecord,
    /// One for each seat of the rules, in their order.
    pub seats: Vec<SeatRecord>,
    pub rules: Arc<dyn Ruleset>,
    /// `None` until the last seat is taken.
    pub game: Option<Box<dyn Game>>,
}

impl Office {
    pub(super) async fn dossier(&self, tx: &mut Tx, id: &GameId) -> Result<Dossier> {
        let unreadable = |error| match error {
            store::Error::ColumnDecode { index, .. } => {
                Error::damaged(id, format!("column {index} is unreadable"))
            }
            other => Error::Store(other),
        };
        let record = tx
            .game(id)
            .await
            .map_err(unreadable)?
            .ok_or(Error::NotFound("game"))?;
        let mut dossier = Dossier {
            seats: tx.seats(id).await.map_err(unreadable)?,
            rules: self.shelf.rules_of(&record, tx).await?,
            game: None,
            record,
        };
        let expected = dossier.rules.seats().iter().map(|info| info.seat);
        if !expected.eq(dossier.seats.iter().map(|seat| seat.seat)) {
            return Err(Error::damaged(
                id,
                "its seats are not those of its scenario",
            ));
        }
        let snapshot = dossier.record.snapshot.as_deref();
        dossier.game = snapshot
            .map(|snapshot| dossier.restore(snapshot))
            .transpose()?;
        Ok(dossier)
    }
}

impl Dossier {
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

    /// The game, if it can take orders now.
    pub fn in_play(&self) -> Result<&dyn Game> {
        match (self.record.status, &self.game) {
            (Status::Playing, Some(game)) => Ok(game.as_ref()),
            (Status::Finished, _) => Err(Error::refused("The game is over")),
            _ => Err(Error::refused(
                "The game starts when the last seat is taken",
            )),
        }
    }

    /// The seat that someone has named.
    pub fn seat_named(&self, name: &str) -> Result<Seat> {
        Ok(Lexicon::of_seats(self.rules.seats()).read(name)?)
    }

    /// Checks, within the transaction, that the seat has not changed hands since its player arrived.
    pub fn confirm_holder(&self, seat: Seat, player: PlayerId) -> Result<()> {
        let holds = self.seats[seat.index()].player == Some(player);
        holds.then_some(()).ok_or(Error::Forbidden(NO_SEAT))
    }

    /// A seat's name, for an event.
    pub fn mention(&self, seat: Seat) -> Span {
        Span::Seat(seat, self.rules.seats()[seat.index()].name.clone())
    }
}
