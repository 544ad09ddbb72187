//! What a moderator needs to know to keep games moving. None of it is a secret of the game.

use std::cmp::Reverse;

use crate::engine::{Prompt, Seat};
use crate::office::listings::{Paged, read_page};
use crate::office::mail::{FailedInvitation, Unreachable, unreachable_in};
use crate::office::{Backlog, GameId, Moderator, Office, Overview, PlayerId};
use crate::office::{Result, Status, Time};
use crate::store::Tx;

/// One game on the moderator's dashboard.
pub struct Desk {
    /// As the public sees it, even if the moderator also plays.
    pub overview: Overview,
    /// One for each seat, in order.
    pub attendance: Vec<Attendance>,
    pub sends_mail: bool,
    pub failed_invitations: Vec<FailedInvitation>,
    pub forum: Backlog,
}

pub struct Attendance {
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

impl Desk {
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

impl Office {
    pub async fn desk(&self, moderator: &Moderator) -> Result<Desk> {
        self.read_desk(&mut self.store.read().await?, moderator.game())
    }

    /// The games that a player moderates: the stalled first, then those that have waited longest.
    pub async fn desks(&self, player: PlayerId, page: u32) -> Result<Paged<Desk>> {
        let mut tx = self.store.read().await?;
        let ids = tx.games_moderated_by(player)?;
        let is_over = |desk: &Desk| desk.overview.status == Status::Finished;
        let order = |desk: &Desk| {
            let since = desk.overview.timer.since;
            (Reverse(desk.is_stalled()), is_over(desk), since)
        };
        let rank = |desk: &Desk| (!is_over(desk)).then(|| order(desk));
        let mut desks = read_page(ids, page, |id| self.read_desk(&mut tx, id), rank).await?;
        desks.games.sort_by_key(order);
        Ok(desks)
    }

    fn read_desk(&self, tx: &mut Tx, id: &GameId) -> Result<Desk> {
        let dossier = self.dossier(tx, id)?;
        let overview = dossier.overview_for(None);
        let awaited = overview
            .play
            .as_ref()
            .map(|play| play.view.awaited())
            .unwrap_or_default();
        let attendance = dossier.seats.iter().map(|record| {
            let player = record.player;
            let unreachable = player.map(|it| unreachable_in(tx, self.sends_mail, id, it));
            Ok(Attendance {
                seat: record.seat,
                holder: self.holder(&dossier, record.seat),
                awaited: awaited
                    .iter()
                    .find(|one| one.seat == record.seat)
                    .map(|one| one.what.clone()),
                seen_at: record.seen_at,
                deadlines_missed: record.missed,
                unreachable: unreachable.transpose()?.flatten(),
            })
        });
        Ok(Desk {
            attendance: attendance.collect::<Result<_>>()?,
            sends_mail: self.sends_mail,
            failed_invitations: FailedInvitation::all(tx, id)?,
            forum: Backlog::read(tx, id)?,
            overview,
        })
    }
}
