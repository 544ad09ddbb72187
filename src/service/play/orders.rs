//! What a player does in their seat: orders, absences, votes and leaving.

use crate::service::accounts::access::{Seated, Visitor};
use crate::service::accounts::actor::Actor;
use crate::service::context::Service;
use crate::service::error::{Error, Result};
use crate::service::execute::GameRequest;
use crate::service::game::command::{Command, PlayerAction};
use crate::service::game::overview::{Overview, overview_for};
use crate::service::idempotency::{IdempotencyKey, KeyedRequest};
use crate::service::limits;
use crate::store::Time;

#[derive(Clone, Debug, Default)]
pub struct Orders {
    /// One order a line. Lines that open with `standing` or `plan` answer no prompt.
    pub text: String,
    /// The id of the prompt that they answer. With it, they can never answer a later question.
    pub prompt: Option<String>,
    pub idempotency_key: IdempotencyKey,
}

impl Service {
    pub(crate) async fn overview(&self, visitor: &Visitor) -> Result<Overview> {
        let loaded = match self.live.cached_at(visitor.game(), visitor.revision()) {
            Some(loaded) => loaded,
            None => self.current(visitor.game()).await?,
        };
        Ok(visitor.overview(&loaded))
    }

    /// The game as a stranger would see it, even for a visitor who has a seat.
    pub(crate) async fn public_overview(&self, visitor: &Visitor) -> Result<Overview> {
        Ok(overview_for(&*self.current(visitor.game()).await?, None))
    }

    /// Carries out the orders and whatever they resolve, and returns the seat's new view.
    pub async fn give_orders(&self, actor: impl Into<Actor>, orders: &Orders) -> Result<Overview> {
        let actor = actor.into();
        let seated = &actor.seated;
        let (text, prompt) = (limits::ORDERS.text(&orders.text)?, orders.prompt.clone());
        let request = ("orders", seated.game(), seated.seat(), &text, &prompt);
        let keyed = orders
            .idempotency_key
            .for_request(seated.player(), &request)?;
        self.act(actor, PlayerAction::Orders { text, prompt }, Some(keyed))
            .await
    }

    /// Undoes the seat's latest orders, if nothing has come of them yet.
    pub(crate) async fn take_back(
        &self,
        actor: impl Into<Actor>,
        idempotency_key: &IdempotencyKey,
    ) -> Result<Overview> {
        let actor = actor.into();
        let seated = &actor.seated;
        let keyed = idempotency_key.for_request(
            seated.player(),
            &("take back", seated.game(), seated.seat()),
        )?;
        self.act(actor, PlayerAction::TakeBack, Some(keyed)).await
    }

    /// Says that the seat's player is away until a time, or with `None`, that they are back.
    /// No deadline that waits for them falls before they have had a period after it.
    pub(crate) async fn declare_absence(
        &self,
        seated: &Seated,
        until: Option<Time>,
    ) -> Result<Overview> {
        self.act(seated, PlayerAction::Absence(until), None).await
    }

    /// Votes for the game to be paused, or to be running. A vote for how things already stand
    /// withdraws an earlier one. More than half of the seats that people play decide.
    pub async fn vote(&self, seated: &Seated, for_pause: bool) -> Result<Overview> {
        self.act(seated, PlayerAction::Vote { for_pause }, None)
            .await
    }

    /// It casts no vote the other way, even if the game has been paused or resumed meanwhile.
    pub(crate) async fn withdraw_vote(&self, seated: &Seated) -> Result<Overview> {
        self.act(seated, PlayerAction::WithdrawVote, None).await
    }

    /// Gives the seat up. With `bot`, a bot keeps it warm. Whoever has just done so is shown the game again.
    pub(crate) async fn resign(
        &self,
        visitor: &Visitor,
        bot: bool,
        idempotency_key: &IdempotencyKey,
    ) -> Result<Overview> {
        let player = visitor.player().ok_or(Error::SignedOut)?;
        let keyed = idempotency_key.for_request(player, &("resign", visitor.game(), bot))?;
        if visitor.seat().is_none() {
            let loaded = self.current(visitor.game()).await?;
            if loaded.record.attendance.has_left(player)
                || keyed.outcome(&mut self.store.read()).await?.is_some()
            {
                return Ok(visitor.overview(&loaded));
            }
        }
        self.act(
            &visitor.clone().seated()?,
            PlayerAction::Resign { bot },
            Some(keyed),
        )
        .await
    }

    /// Advertises the seat, which stays its player's until someone takes it.
    pub(crate) async fn seek_stand_in(&self, seated: &Seated, bot: bool) -> Result<Overview> {
        self.act(seated, PlayerAction::SeekStandIn { bot }, None)
            .await
    }

    /// Takes back the call for a stand-in, and the seat from any bot.
    pub(crate) async fn stay(&self, seated: &Seated) -> Result<Overview> {
        self.act(seated, PlayerAction::Stay, None).await
    }

    /// Makes this the seat that its player is shown, of several that they hold.
    pub(crate) async fn choose_seat(&self, seated: &Seated) -> Result<()> {
        self.act(seated, PlayerAction::Choose, None).await.map(drop)
    }

    /// In a sandbox: the player takes the seats with these names, and bots play the rest.
    pub(crate) async fn play_seats(&self, seated: &Seated, names: &[String]) -> Result<Overview> {
        let loaded = self.current(seated.game()).await?;
        let seats = names
            .iter()
            .map(|name| loaded.seat_named(name))
            .collect::<Result<_>>()?;
        self.act(seated, PlayerAction::Play(seats), None).await?;
        self.overview(
            &self
                .visit(seated.game(), Some(seated.player()), None)
                .await?,
        )
        .await
    }

    async fn act(
        &self,
        actor: impl Into<Actor>,
        action: PlayerAction,
        keyed: Option<KeyedRequest>,
    ) -> Result<Overview> {
        let Actor {
            seated,
            unchecked_key,
        } = actor.into();
        let command = Command::Player {
            player: seated.player(),
            seat: seated.seat(),
            action,
        };
        let request = GameRequest {
            unchecked_key,
            ..GameRequest::new(seated.game(), command, keyed)
        };
        let executed = self.execute(request).await?;
        Ok(seated.visitor().overview(&executed.loaded))
    }
}
