//! A loaded game and a command give the changes to store.

use std::mem::take;

use super::arrangement::{announce_rematch, arrange};
use super::bots::let_bots_play;
use super::command::{Command, PlayerAction};
use super::deadline::settle_deadline;
use super::erasure::{expel, leave};
use super::expiry::{recover, wake};
use super::joining::{apply, settle_requests, withdraw_request};
use super::loaded::LoadedGame;
use super::messages::{connect_forum, disconnect_forum, send};
use super::moderation::moderate;
use super::moderation::orders::advance;
use super::negotiation::file_offers;
use super::notice::Notice;
use super::notices::{asked, notify_changes};
use super::orders::{give_orders, take_back};
use super::pauses::{count_votes, declare_absence, set_vote};
use super::restore::go_on_from_backup;
use super::sandbox::{play_seats, set_up_sandbox, take_over};
use super::seating::{join, reopen_seats, set_up};
use super::standing::tidy_books;
use super::update::{Inputs, Update};
use super::vacancies::{resign, seek_stand_in, stay};
use super::verdict::conclude;
use crate::engine::{Game, Seat};
use crate::service::error::Result;
use crate::store::{Changes, PlayerId, RowChange, Status};

pub struct Decision {
    /// The game as it is once the changes are stored.
    pub loaded: LoadedGame,
    pub changes: Changes<Notice>,
}

/// The same arguments always give the same decision.
pub fn decide(before: &LoadedGame, command: &Command, inputs: &Inputs) -> Result<Decision> {
    let mut update = Update::new(before, inputs);
    carry_out(&mut update, command)?;
    follow_through(&mut update, before)?;
    let Update {
        mut loaded,
        mut changes,
        ..
    } = update;
    if !changes.links.is_empty() {
        changes.snapshot = loaded.game.as_deref().map(Game::snapshot);
        loaded.snapshot_bytes = changes.snapshot.as_ref().map_or(0, String::len);
    }
    if loaded.is_sandbox() {
        changes.notices.clear();
    }
    for notice in &mut changes.notices {
        notice.due = loaded.timer.deadline();
    }
    let changed = loaded
        .seats
        .iter()
        .zip(&before.seats)
        .filter(|(new, old)| new != old);
    changes.seats = changed.map(|(new, _)| new.clone()).collect();
    loaded.record.wake_at = loaded.timer.bots_due.or(loaded.timer.wake_at());
    loaded.record.timer = serde_json::to_string(&loaded.timer).expect("a timer is plain data");
    changes.game = loaded.record.clone();
    loaded.record.revision += 1;
    Ok(Decision { loaded, changes })
}

fn carry_out(update: &mut Update, command: &Command) -> Result<()> {
    match command {
        Command::SetUp(new) => set_up(update, new)?,
        Command::SetUpSandbox(setup) => set_up_sandbox(update, setup)?,
        Command::Join(arrival) => join(update, arrival)?,
        Command::Arrange(arrangement) => arrange(update, arrangement)?,
        Command::Apply(applicant) => apply(update, applicant)?,
        Command::WithdrawRequest(player) => withdraw_request(update, *player),
        Command::AnnounceRematch(seat) => announce_rematch(update, *seat),
        Command::Player {
            player,
            seat,
            action,
        } => {
            update.loaded.confirm_holder(*seat, *player)?;
            update.actor = Some(*seat);
            if update.loaded.is_sandbox() && !matches!(action, PlayerAction::Play(_)) {
                take_over(update, *seat);
            }
            act(update, *player, *seat, action)?;
        }
        Command::Send(message) => send(update, message)?,
        Command::Moderate(act) => moderate(update, act)?,
        Command::Advance { question, awaited } => advance(update, *question, awaited.as_ref())?,
        Command::ConnectForum(record) => connect_forum(update, record)?,
        Command::DisconnectForum => disconnect_forum(update),
        Command::Wake => wake(update)?,
        Command::Recover(alive) => recover(update, *alive)?,
        Command::RunBots => {}
        Command::Leave(player) => leave(update, *player)?,
        Command::Expel(player) => expel(update, *player)?,
        Command::Imported { abandoned } => reopen_seats(update, *abandoned),
        Command::Restore(secret) => go_on_from_backup(update, secret.clone())?,
    }
    Ok(())
}

fn act(update: &mut Update, player: PlayerId, seat: Seat, action: &PlayerAction) -> Result<()> {
    match action {
        PlayerAction::Orders { text, prompt } => give_orders(update, seat, text, prompt.as_deref()),
        PlayerAction::TakeBack => take_back(update, seat),
        PlayerAction::Absence(until) => declare_absence(update, seat, *until),
        PlayerAction::Vote { for_pause } => {
            let is_paused = update.loaded.record.status == Status::Paused;
            set_vote(update, seat, *for_pause != is_paused)
        }
        PlayerAction::WithdrawVote => set_vote(update, seat, false),
        PlayerAction::Resign { bot } => resign(update, player, seat, *bot),
        PlayerAction::SeekStandIn { bot } => seek_stand_in(update, seat, *bot),
        PlayerAction::Stay => stay(update, seat),
        PlayerAction::Play(seats) => play_seats(update, *seats),
        PlayerAction::Choose => {
            update.loaded.seats[seat.index()].chosen_at = update.now;
            Ok(())
        }
    }
}

/// What follows any command: corrections, votes, automatic answers, results, the lobby, the deadline and the notices.
fn follow_through(update: &mut Update, before: &LoadedGame) -> Result<()> {
    update.take_corrections()?;
    count_votes(update);
    let has_changed = update.noticed_by_all
        || !update.changes.links.is_empty()
        || update.loaded.books != before.books;
    let is_new_sandbox = before.is_sandbox() && before.game.is_none();
    if (has_changed && !is_new_sandbox) || before.timer.bots_due.is_some() {
        let_bots_play(update)?;
        tidy_books(update, &before.books);
    }
    file_offers(update);
    conclude(update, before);
    settle_requests(update);
    if update.loaded.is_in_lobby() != before.is_in_lobby() {
        update.write(RowChange::InLobby(update.loaded.is_in_lobby()));
    }
    settle_deadline(update);
    let endings = take(&mut update.changes.endings);
    notify_changes(update, &asked(before), &endings)?;
    update.changes.endings = endings;
    update.count_versions();
    Ok(())
}
