//! The data of the moderator's dashboard, which pages call the desk. None of it is a secret of the game.

use std::cmp::Reverse;

use super::listings::{Paged, read_page};
use crate::engine::{Prompt, Seat};
use crate::service::accounts::access::Moderator;
use crate::service::context::Service;
use crate::service::error::Result;
use crate::service::game::moderation::stale::holder;
use crate::service::game::overview::{Overview, overview_for};
use crate::service::messages::backlog::Backlog;
use crate::service::messages::mail::invitations::FailedInvitation;
use crate::service::messages::mail::reachability::{Unreachable, unreachable_in};
use crate::store::{GameId, Joining, PlayerId, Status, Time};

/// One game on the moderator's dashboard.
pub struct Dashboard {
    /// As the public sees it, even if the moderator also plays.
    pub overview: Overview,
    /// One for each seat, in order.
    pub attendance: Vec<SeatActivity>,
    /// As the moderator has set it.
    pub joining: Joining,
    pub sends_mail: bool,
    pub failed_invitations: Vec<FailedInvitation>,
    pub forum: Backlog,
}

pub struct SeatActivity {
    pub seat: Seat,
    /// A code for who holds the seat, by which an act says whom it is meant for.
    pub holder: String,
    /// What the seat is awaited for, such as "to retreat".
    pub awaited: Option<String>,
    pub seen_at: Option<Time>,
    pub deadlines_missed: u32,
    /// Why mail does not reach the seat's player.
    pub unreachable: Option<Unreachable>,
}

impl Dashboard {
    /// What the rules let the moderator order now.
    pub fn prompts(&self) -> Vec<Prompt> {
        let play = self.overview.play.as_ref();
        let play = play.filter(|play| play.winners.is_none());
        play.map_or_else(Vec::new, |play| play.view.host_prompts())
    }

    /// Whether a mail or a post was meant to go, and has not.
    pub fn has_failures(&self) -> bool {
        let mut seats = self.attendance.iter().flat_map(|it| &it.unreachable);
        seats.any(Unreachable::is_failure)
            || !self.failed_invitations.is_empty()
            || self.forum.failure().is_some()
    }

    /// Whether the game will not move without its moderator.
    pub fn is_stalled(&self) -> bool {
        let timer = &self.overview.timer;
        self.overview.status != Status::Finished
            && (timer.overdue || timer.held || timer.full || timer.has_paused_itself())
    }
}

impl Service {
    pub(crate) async fn dashboard(&self, moderator: &Moderator) -> Result<Dashboard> {
        self.read_dashboard(moderator.game().clone()).await
    }

    /// The games that a player moderates: the stalled first, then those that have waited longest.
    pub(crate) async fn dashboards(&self, player: PlayerId, page: u32) -> Result<Paged<Dashboard>> {
        let ids = self.store.read().games_moderated_by(player).await?;
        let is_over = |dashboard: &Dashboard| dashboard.overview.status == Status::Finished;
        let order = |dashboard: &Dashboard| {
            let since = dashboard.overview.timer.since;
            (Reverse(dashboard.is_stalled()), is_over(dashboard), since)
        };
        let rank = |dashboard: &Dashboard| (!is_over(dashboard)).then(|| order(dashboard));
        let mut dashboards = read_page(ids, page, |id| self.read_dashboard(id), rank).await?;
        dashboards.games.sort_by_key(order);
        Ok(dashboards)
    }

    async fn read_dashboard(&self, id: GameId) -> Result<Dashboard> {
        let (tx, id) = (&mut self.store.read(), &id);
        let loaded = self.load(tx, id).await?;
        let overview = overview_for(&loaded, None);
        let awaited = overview
            .play
            .as_ref()
            .map(|play| play.view.awaited())
            .unwrap_or_default();
        let mut attendance = Vec::new();
        for (record, seen) in loaded.seats.iter().zip(tx.seen(id).await?) {
            let unreachable = match record.player {
                Some(player) => unreachable_in(tx, self.sends_mail, id, player).await?,
                None => None,
            };
            attendance.push(SeatActivity {
                seat: record.seat,
                holder: holder(&self.hmac_key, &loaded, record.seat),
                awaited: awaited
                    .iter()
                    .find(|one| one.seat == record.seat)
                    .map(|one| one.what.clone()),
                seen_at: seen.seen_at,
                deadlines_missed: record.missed,
                unreachable,
            });
        }
        Ok(Dashboard {
            attendance,
            joining: loaded.record.joining,
            sends_mail: self.sends_mail,
            failed_invitations: FailedInvitation::all(tx, id).await?,
            forum: Backlog::read(tx, id).await?,
            overview,
        })
    }
}
