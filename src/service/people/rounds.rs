//! Starting a league's next round.

use super::leagues::{confirm_organiser, find, pace_of};
use super::pairing::Season;
use crate::engine::Seat;
use crate::service::accounts::caller::{Caller, confirm_not_barred};
use crate::service::accounts::rates::LimitedAction;
use crate::service::context::Service;
use crate::service::error::{Error, Result};
use crate::service::game::arrangement::{Arrangement, Place};
use crate::service::keys::new_secret;
use crate::service::live::{blocking, detached};
use crate::service::play::arranging::Template;
use crate::service::play::hosting::{kind_named, read_scenario};
use crate::service::storage::DiskUse;
use crate::store::{
    Joining, LeagueId, LeagueRecord, MemberRecord, Membership, ModeratorRecord, Pairing, Sitter, Tx,
};

const MOST_ROUNDS: u32 = 24;

impl Service {
    /// `round` is its number, so that a second press starts no second round. The games begin at once.
    pub(crate) async fn start_round(
        &self,
        caller: &Caller,
        id: &LeagueId,
        round: u32,
    ) -> Result<()> {
        let (service, caller, id) = (self.clone(), caller.clone(), id.clone());
        detached(Box::pin(async move {
            service.start_round_locked(&caller, &id, round).await
        }))
        .await
    }

    async fn start_round_locked(&self, caller: &Caller, id: &LeagueId, round: u32) -> Result<()> {
        let (_lock, mut tx) = (
            self.live.lock(format!("league {id}")).await,
            self.store.read(),
        );
        let league = find(&mut tx, id).await?;
        let player = confirm_organiser(&league, caller)?;
        confirm_not_barred(&mut tx, player).await?;
        if (1..=league.rounds).contains(&round) {
            return Ok(());
        } else if round != league.rounds + 1 || round > MOST_ROUNDS {
            let played = league.rounds;
            return Err(Error::refused(format!(
                "Rounds are started in order, up to {MOST_ROUNDS}, and this league has had {played}"
            )));
        }
        let template = template_of(&league).await?;
        let (mut members, seats) = (tx.members(id).await?, template.rules.seats().len());
        members.retain(|it| it.membership == Membership::Playing);
        if members.len() < seats {
            let found = members.len();
            return Err(Error::refused(format!(
                "A round needs {seats} players, and the roster has {found}"
            )));
        }
        self.admit(LimitedAction::Host, caller.network())?;
        let season = season(&mut tx, id, &members, seats).await?;
        let tables =
            blocking(move || season.next_round(&mut new_secret().seed([]).stream("round"))).await?;
        let moderator = ModeratorRecord {
            player,
            name: tx.player_name(player).await?,
        };
        let (mut games, mut pairings) = (Vec::new(), Vec::new());
        for (number, table) in (1..).zip(&tables) {
            let seated = table.iter().map(|&member| &members[member]);
            let arrangement = Arrangement {
                moderator: Some(moderator.clone()),
                pace: pace_of(&league),
                joining: Joining::Invitation,
                places: seated.clone().map(place_of).collect(),
            };
            let title = format!("{}: round {round}, table {number}", league.title);
            let game = self.arrange(&template, &title, arrangement).await?;
            let pairing = |(seat, member): (u8, &MemberRecord)| Pairing {
                round,
                game: game.id().clone(),
                seat: Seat(seat),
                player: Some(member.player),
            };
            pairings.extend((0..).zip(seated).map(pairing));
            games.push(game);
        }
        let mut tx = self.store.write().await?;
        for game in games {
            game.store(&mut tx).await?;
        }
        tx.add_round(id, round, &pairings).await?;
        self.confirm_room(&mut tx, DiskUse::Game).await?;
        Ok(tx.commit().await?)
    }
}

async fn template_of(league: &LeagueRecord) -> Result<Template> {
    let (kind, options) = (kind_named(&league.kind)?, league.options.clone());
    let (scenario, rules) = blocking(move || read_scenario(kind, None, &options)).await??;
    let (scenario, options) = (scenario.as_str().into(), league.options.clone());
    Ok(Template {
        rules,
        scenario,
        options,
        listed: league.listed,
        chances: true,
    })
}

fn place_of(member: &MemberRecord) -> Place {
    Place::Taken(Sitter {
        player: member.player,
        name: member.name.clone(),
        words: String::new(),
        routine: false,
    })
}

async fn season(
    tx: &mut Tx,
    id: &LeagueId,
    members: &[MemberRecord],
    seats: usize,
) -> Result<Season> {
    let players = Vec::from_iter(members.iter().map(|it| it.player));
    let place = |player| players.iter().position(|&it| Some(it) == player);
    let mut season = Season::new(members.len(), seats);
    for game in tx
        .pairings(id)
        .await?
        .chunk_by(|one, other| one.game == other.game)
    {
        let known = game.iter().filter(|it| it.seat.index() < seats);
        season.note_game(&Vec::from_iter(
            known.filter_map(|it| Some((it.seat.index(), place(it.player)?))),
        ));
    }
    for (blocker, blocked) in tx.blocks_among(&players).await? {
        if let Some((one, other)) = place(Some(blocker)).zip(place(Some(blocked))) {
            season.keep_apart(one, other);
        }
    }
    Ok(season)
}
