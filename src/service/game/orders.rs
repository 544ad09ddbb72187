//! Giving orders, and taking them back.

use super::deadline::check_taken_back_in_time;
use super::negotiation::{ask_price, file_offers, file_offers_with_note};
use super::pauses::break_silence;
use super::prompts::{deal_prompt, with_ids};
use super::standing::amend_book;
use super::timer::PauseCause;
use super::update::Update;
use crate::engine::offers::Talk;
use crate::engine::{Author, Entry, Game, Need, Seat};
use crate::service::error::{Error, Result};
use crate::store::Status;

/// Talk about a deal goes into its conversation, standing orders into the seat's book, and the rest into the journal.
pub fn give_orders(
    update: &mut Update,
    seat: Seat,
    text: &str,
    prompt: Option<&str>,
) -> Result<()> {
    update.take_corrections()?;
    let Some(Talk {
        note,
        enquiry,
        orders,
    }) = update.loaded.talk_in(text)?
    else {
        return give(update, seat, text, prompt);
    };
    file_offers(update);
    match (enquiry, orders.trim().is_empty()) {
        (Some(draft), true) => {
            admit_orders(update, seat)?;
            ask_price(update, seat, &draft, note.as_deref())
        }
        (Some(_), false) => Err(Error::refused("A question about a price is sent by itself")),
        (None, is_alone) => {
            if !is_alone || note.is_none() {
                give(update, seat, orders.trim_end(), prompt)?;
            }
            note.map_or(Ok(()), |note| file_offers_with_note(update, seat, &note))
        }
    }
}

fn give(update: &mut Update, seat: Seat, text: &str, prompt: Option<&str>) -> Result<()> {
    let rest = amend_book(update, seat, text)?;
    let Some(text) = rest.text.clone() else {
        return Ok(());
    };
    if let (Some(prompt), Some(game)) = (prompt.filter(|_| rest.answers), &update.loaded.game) {
        check_prompt(game.as_ref(), seat, prompt)?;
    }
    admit_orders(update, seat)?;
    update.loaded.note_holdings(seat);
    let by = Author::Player;
    (update.enter(Entry::Orders { seat, by, text })).map_err(|error| match error {
        Error::Refused(refusal) => rest.locate(refusal).into(),
        other => other,
    })?;
    update.changes.acted = Some(seat);
    Ok(())
}

pub fn take_back(update: &mut Update, seat: Seat) -> Result<()> {
    admit_orders(update, seat)?;
    update.enter(Entry::TakeBack { seat })?;
    check_taken_back_in_time(update)
}

/// Ends the current question, and no more than that one.
pub fn default_all_awaited(update: &mut Update) -> Result<()> {
    let question = update.loaded.in_play()?.progress().question;
    while update.loaded.record.status == Status::Playing
        && !update.loaded.is_full()
        && let progress = update.loaded.in_play()?.progress()
        && progress.question == question
        && let Some(seat) = progress.awaiting.iter().next()
    {
        give_default(update, seat)?;
    }
    Ok(())
}

fn admit_orders(update: &mut Update, seat: Seat) -> Result<()> {
    break_silence(update);
    match update.loaded.timer.pause.map(|pause| pause.cause) {
        Some(PauseCause::Unattended) => update.loaded.under_way()?,
        _ => update.loaded.in_play()?,
    };
    update.loaded.confirm_no_bot(seat)
}

/// Answers the first question that `seat` owes with its default.
pub fn give_default(update: &mut Update, seat: Seat) -> Result<()> {
    let prompts = update.loaded.in_play()?.view(Some(seat)).bare_prompts();
    let owed = prompts.into_iter().find(|prompt| prompt.need == Need::Owed);
    let text = owed.ok_or(Error::NotFound("question"))?.default;
    let by = Author::Default;
    update.enter(Entry::Orders { seat, by, text })
}

fn check_prompt(game: &dyn Game, seat: Seat, prompt: &str) -> Result<()> {
    let view = game.view(Some(seat));
    let prompts = with_ids(game, view.bare_prompts());
    if prompt == deal_prompt(game) || prompts.iter().any(|open_prompt| open_prompt.id == prompt) {
        return Ok(());
    }
    let phase = view.phase();
    let now = match prompts
        .iter()
        .find(|open_prompt| open_prompt.prompt.need == Need::Owed)
    {
        Some(owed) => format!("You are now asked: {}", owed.prompt.text),
        None => "Nothing is asked of you now.".to_owned(),
    };
    Err(Error::Stale(format!(
        "That answers a question that has passed, so it was not used. The game is at {phase}. {now}"
    )))
}
