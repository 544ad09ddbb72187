//! Runs standing orders and bots, within the write that gives them something to do.

use jiff::SignedDuration;

use super::negotiation::{file_bots_offers, file_offers};
use super::notices::announce_and_notify;
use super::orders::give_default;
use super::pauses::{pause, resume};
use super::timer::PauseCause;
use super::update::Update;
use crate::engine::standing::answer_all;
use crate::engine::{Author, Chance, Entry, Seat};
use crate::prose;
use crate::service::error::{Error, Result};
use crate::store::Status;

/// Bots give at most this many orders in one commit, and then go on in another.
const STEP_ORDERS: usize = 200;
/// Bots that only pass stop after a turn, or at [`MAX_WORK`], so they need only one commit.
const EDITION_ORDERS: usize = 20_000;
/// Longer than a step takes, so that the clock leaves alone a run that is under way.
const TAKE_UP_AFTER: SignedDuration = SignedDuration::from_secs(5);
/// What bots that only pass may do in one write, in characters read and written.
const MAX_WORK: usize = 1_000_000;

/// Bots cannot play an edition, whose board is elsewhere. Alone, they would pass for ever.
pub fn confirm_room_for_a_person(update: &Update) -> Result<()> {
    if update.loaded.rules.edition().is_some()
        && update.loaded.seats.iter().all(|seat| seat.bot.is_some())
    {
        return Err(Error::refused(
            "A bot only passes in this game, so at least one seat must be left for a person",
        ));
    }
    Ok(())
}

pub fn let_bots_play(update: &mut Update) -> Result<()> {
    update.loaded.timer.bots_due = None;
    let Ok(game) = update.loaded.under_way() else {
        return Ok(());
    };
    let mut chance = game
        .seed()
        .stream(&format!("bots/{}", update.loaded.record.entries));
    let (work_before, mut stop_at) = (update.work, None);
    let cause = update.loaded.timer.pause.map(|pause| pause.cause);
    if cause == Some(PauseCause::Unattended) && unattended_turn(update).is_none() {
        resume(update);
        announce_and_notify(
            update,
            prose!["A person is awaited, so the game is resumed."],
        );
    }
    let steps = update.loaded.rules.edition().is_none();
    for _ in 0..if steps { STEP_ORDERS } else { EDITION_ORDERS } {
        if !update.loaded.is_full() {
            answer_all(update);
        }
        if update.loaded.record.status != Status::Playing || update.loaded.is_full() {
            return Ok(());
        }
        if let Some((turn, phase)) = unattended_turn(update) {
            let turn_passed = (turn, phase) >= *stop_at.get_or_insert((turn + 1, phase));
            if turn_passed || update.work - work_before > MAX_WORK {
                pause(update, PauseCause::Unattended);
                announce_and_notify(
                    update,
                    prose![
                        "Bots have played on with no person awaited, so the game pauses itself. \
                         The moderator can hand a seat to a person, or resume it for another turn."
                    ],
                );
                return Ok(());
            }
        }
        if !one_bot_acts(update, &mut chance)? {
            return Ok(());
        }
    }
    update.loaded.timer.bots_due = steps.then_some(update.now + TAKE_UP_AFTER);
    Ok(())
}

/// Where the game stands, if it waits only for bots that only pass.
fn unattended_turn(update: &Update) -> Option<(u32, usize)> {
    let progress = update.loaded.under_way().ok()?.progress();
    let is_bot = |seat: Seat| update.loaded.seats[seat.index()].bot.is_some();
    progress
        .turn
        .filter(|_| progress.awaiting.iter().all(is_bot))
}

fn one_bot_acts(update: &mut Update, chance: &mut Chance) -> Result<bool> {
    let bots: Vec<_> = update
        .loaded
        .seats
        .iter()
        .filter_map(|seat| Some((seat.seat, seat.bot?)))
        .collect();
    for (seat, style) in bots {
        let view = update.loaded.in_play()?.view(Some(seat));
        let text = style.orders(view.as_ref(), seat, update.loaded.rules.seats(), chance);
        file_offers(update);
        if text.is_some_and(|text| bot_orders(update, seat, text)) {
            file_bots_offers(update, seat, view.deals());
            return Ok(true);
        }
        // A fault in a bot must not stall the game, nor undo a person's order.
        if update.loaded.in_play()?.progress().awaiting.contains(seat) {
            give_default(update, seat)?;
            return Ok(true);
        }
    }
    Ok(false)
}

fn bot_orders(update: &mut Update, seat: Seat, text: String) -> bool {
    let by = Author::Bot;
    let taken = update.enter(Entry::Orders { seat, by, text }).is_ok();
    if !taken {
        tracing::warn!(game = %update.loaded.id(), "a bot's order was refused");
    }
    taken
}
