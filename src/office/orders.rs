//! Giving orders, and taking them back.

use super::docket::Docket;
use super::dossier::Dossier;
use super::play::{deal_prompt, posed};
use super::{Error, Office, Once, Overview, PauseCause, Result, Seated, limits};
use crate::engine::{Entry, Game, Hand, Need, Seat};

#[derive(Clone, Debug, Default)]
pub struct Orders {
    /// One order a line. Lines that open with `standing` or `plan` answer no prompt.
    pub text: String,
    /// The id of the prompt that they answer. With it, they can never answer a later question.
    pub prompt: Option<String>,
    pub once: Once,
}

impl Office {
    /// Carries out the orders and whatever they resolve, and returns the seat's new view.
    pub async fn give_orders(&self, seated: &Seated, orders: &Orders) -> Result<Overview> {
        let (office, giver, orders) = (self.clone(), seated.clone(), orders.clone());
        let write = async move { office.carry_out(&giver, &orders).await };
        let dossier = self.store.in_lane(write).await??;
        let overview = dossier.overview(seated.visitor());
        self.shelf.put_game(dossier);
        Ok(overview)
    }

    async fn carry_out(&self, seated: &Seated, orders: &Orders) -> Result<Dossier> {
        let (seat, text) = (seated.seat(), limits::ORDERS.text(&orders.text)?);
        let request = ("orders", seated.game(), seat, &text, &orders.prompt);
        let receipt = orders.once.receipt(seated.player(), &request)?;
        let mut docket = self.seated_docket(seated).await?;
        if receipt.outcome(&mut docket.tx)?.is_some() {
            return docket.unchanged().await;
        }
        docket.take_corrections()?;
        let rest = docket.amend_book(seat, &text)?;
        if let Some(text) = rest.text.clone() {
            if let (Some(prompt), Some(game)) = (&orders.prompt, &docket.game) {
                check_fresh(game.as_ref(), seat, prompt)?;
            }
            docket.admit_orders(seat)?;
            let by = Hand::Player;
            (docket.enter(Entry::Orders { seat, by, text })).map_err(|error| match error {
                Error::Refused(refusal) => rest.locate(refusal).into(),
                other => other,
            })?;
            docket.mark_acted(seat);
        }
        receipt.file(&mut docket.tx, "", docket.now)?;
        docket.commit().await
    }

    /// Undoes the seat's latest orders, if nothing has come of them yet.
    pub async fn take_back(&self, seated: &Seated, once: &Once) -> Result<Overview> {
        let seat = seated.seat();
        let receipt = once.receipt(seated.player(), &("take back", seated.game(), seat))?;
        let mut docket = self.seated_docket(seated).await?;
        if receipt.outcome(&mut docket.tx)?.is_some() {
            return Ok(docket.unchanged().await?.overview(seated.visitor()));
        }
        docket.admit_orders(seat)?;
        docket.enter(Entry::TakeBack { seat })?;
        docket.check_taken_back_in_time()?;
        receipt.file(&mut docket.tx, "", docket.now)?;
        Ok(docket.commit().await?.overview(seated.visitor()))
    }
}

impl Docket {
    fn admit_orders(&mut self, seat: Seat) -> Result<()> {
        self.break_silence();
        match self.timer.pause.map(|pause| pause.cause) {
            Some(PauseCause::Unattended) => self.under_way()?,
            _ => self.in_play()?,
        };
        self.confirm_no_bot(seat)
    }

    pub(super) fn confirm_no_bot(&self, seat: Seat) -> Result<()> {
        if self.seats[seat.index()].bot.is_some() {
            return Err(Error::refused(
                "A bot plays your seat until the moderator hands it back",
            ));
        }
        Ok(())
    }

    /// Answers the first question that `seat` owes with its default.
    pub(super) fn give_default(&mut self, seat: Seat) -> Result<()> {
        let prompts = self.in_play()?.view(Some(seat)).prompts();
        let owed = prompts.into_iter().find(|prompt| prompt.need == Need::Owed);
        let text = owed.ok_or(Error::NotFound("question"))?.default;
        let by = Hand::Default;
        self.enter(Entry::Orders { seat, by, text })
    }

    /// What the seat saw before it acted is no longer news.
    fn mark_acted(&mut self, seat: Seat) {
        let now = self.now;
        let record = &mut self.seats[seat.index()];
        record.old_event = record.seen_event;
        record.seen_at = Some(now);
    }
}

fn check_fresh(game: &dyn Game, seat: Seat, prompt: &str) -> Result<()> {
    let view = game.view(Some(seat));
    let prompts = posed(game, view.as_ref());
    if prompt == deal_prompt(game) || prompts.iter().any(|posed| posed.id == prompt) {
        return Ok(());
    }
    let phase = view.phase();
    let now = match prompts.iter().find(|posed| posed.prompt.need == Need::Owed) {
        Some(owed) => format!("You are now asked: {}", owed.prompt.text),
        None => "Nothing is asked of you now.".to_owned(),
    };
    Err(Error::Stale(format!(
        "That answers a question that has passed, so it was not used. The game is at {phase}. {now}"
    )))
}
