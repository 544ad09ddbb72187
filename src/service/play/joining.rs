//! Taking or asking for a seat without an invitation, and the requests that a moderator answers.

use super::arrival::{Arrival, JoinInput, Step};
use crate::engine::{Seat, Seats};
use crate::service::accounts::access::{Moderator, Visitor};
use crate::service::accounts::caller::Caller;
use crate::service::accounts::rates::LimitedAction;
use crate::service::context::Service;
use crate::service::error::{Error, Result};
use crate::service::execute::GameRequest;
use crate::service::facts::facts_of_applicant;
use crate::service::game::command::Command;
use crate::service::game::joining::{Applicant, confirm_acceptable, confirm_reliable};
use crate::service::game::loaded::LoadedGame;
use crate::service::limits;

use crate::service::people::profiles::{PlayerCard, cards};
use crate::store::{GameId, PlayerId, Tx};

/// As typed.
#[derive(Clone, Default)]
pub struct Application {
    pub input: JoinInput,
    /// Seats by name. With none, any will do.
    pub wishes: Vec<String>,
    /// For the moderator, where one must ask.
    pub note: String,
}

/// What has become of a visitor's own request.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum RequestState {
    Waiting,
    TurnedDown,
}

/// A request, as its moderator sees it.
pub struct OpenRequest {
    pub id: String,
    /// To ask is to show the moderator one's record, and one's name unless names are hidden.
    pub player: PlayerCard,
    pub wishes: Seats,
    pub note: String,
}

impl Service {
    /// Gives the id of the seat that was taken, or `None` if it has been asked for.
    pub(crate) async fn apply(
        &self,
        caller: &Caller,
        game: &GameId,
        application: &Application,
    ) -> Result<Option<String>> {
        self.receive(caller, game, application.clone()).await
    }

    /// Whether a free seat is kept for someone, as in a rematch.
    pub(crate) async fn keeps_seats(&self, visitor: &Visitor) -> Result<bool> {
        let open = self.store.read().open_invitations(visitor.game()).await?;
        Ok(open.iter().any(|it| it.guest.is_some()))
    }

    pub(crate) async fn draws_seats_by_lot(&self, visitor: &Visitor) -> Result<bool> {
        let open = self.store.read().open_invitations(visitor.game()).await?;
        Ok(open.iter().any(|it| it.seat.is_none()))
    }

    /// Why a visitor can have no seat here without an invitation, whatever they type.
    pub(crate) async fn why_unwelcome(&self, visitor: &Visitor) -> Result<Option<String>> {
        let (loaded, player) = (
            self.current(visitor.game()).await?,
            visitor.player().unwrap_or(PlayerId::PENDING),
        );
        let facts = facts_of_applicant(&mut self.store.read(), &loaded, player).await?;
        let outcome = confirm_acceptable(&loaded, &facts, player)
            .and_then(|()| confirm_reliable(&loaded, &facts, player));
        Ok(outcome.err().map(|error| error.to_string()))
    }

    pub(crate) async fn own_request(&self, visitor: &Visitor) -> Result<Option<RequestState>> {
        let loaded = self.current(visitor.game()).await?;
        let own = loaded
            .requests
            .iter()
            .find(|it| Some(it.sitter.player) == visitor.player());
        Ok(own.map(|it| match it.turned_down {
            true => RequestState::TurnedDown,
            false => RequestState::Waiting,
        }))
    }

    pub(crate) async fn withdraw_request(&self, visitor: &Visitor) -> Result<()> {
        let player = visitor.player().ok_or(Error::SignedOut)?;
        if self.own_request(visitor).await? == Some(RequestState::Waiting) {
            self.execute(GameRequest::new(
                visitor.game(),
                Command::WithdrawRequest(player),
                None,
            ))
            .await?;
        }
        Ok(())
    }

    pub(crate) async fn requests(&self, moderator: &Moderator) -> Result<Vec<OpenRequest>> {
        let mut tx = self.store.read();
        let loaded = self.load(&mut tx, moderator.game()).await?;
        let people = loaded
            .waiting_requests()
            .map(|it| (it.sitter.player, it.sitter.name.clone()));
        let people = cards(&mut tx, &loaded.record.kind, people.collect()).await?;
        let mut requests = Vec::new();
        for (request, mut player) in loaded.waiting_requests().zip(people) {
            if loaded.record.anonymous {
                player = PlayerCard::named(format!("Applicant {}", requests.len() + 1));
            }
            player.record = Some(tx.record(request.sitter.player).await?);
            requests.push(OpenRequest {
                id: request.id.clone(),
                player,
                wishes: request.wishes,
                note: request.note.clone(),
            });
        }
        Ok(requests)
    }
}

impl Arrival for Application {
    const LIMIT: LimitedAction = LimitedAction::Apply;

    fn input(&self) -> &JoinInput {
        &self.input
    }

    async fn step(&self, _: &mut Tx, loaded: &LoadedGame, player: PlayerId) -> Result<Step> {
        if loaded.is_sandbox() {
            return Err(Error::NotFound("game"));
        } else if let Some(seat) = seat_taken_by(loaded, player, self) {
            return Ok(Step::Seated(seat));
        }
        Ok(Step::Decide(Box::new(Command::Apply(Applicant {
            sitter: self.input.sitter(player),
            wishes: self.wishes.clone(),
            note: self.note.clone(),
        }))))
    }
}

/// The seat that this very application has led to, if it has been sent before.
fn seat_taken_by(loaded: &LoadedGame, player: PlayerId, application: &Application) -> Option<Seat> {
    let seat = loaded.seats_of(player).iter().next()?;
    let (record, name) = (
        &loaded.seats[seat.index()],
        limits::NAME.required_line(&application.input.name).ok()?,
    );
    let mut wishes = application
        .wishes
        .iter()
        .map(|it| loaded.seat_named(it).ok());
    let is_wished = application.wishes.is_empty() || wishes.any(|it| it == Some(seat));
    (is_wished && [&record.name, &record.hidden_name].contains(&&name)).then_some(seat)
}
