//! Waiting for the next game of a kind and a pace, which starts by itself when it is full.

use std::sync::LazyLock;

use jiff::SignedDuration;
use serde::Serialize;

use super::arranging::{Arranged, Template};
use super::hosting::{kind_named, read_scenario};
use crate::engine::{Lexicon, Options, Seat, SeatInfo, Seats, count, list};
use crate::games;
use crate::service::accounts::caller::Caller;
use crate::service::accounts::rates::LimitedAction;
use crate::service::context::Service;
use crate::service::error::{Error, Result};
use crate::service::game::arrangement::{Arrangement, Place};
use crate::service::game::draw::draw;
use crate::service::game::names::look_alike;
use crate::service::game::pace::{Pace, Schedule, WhenLate};
use crate::service::game::seating::checked;
use crate::service::idempotency::IdempotencyKey;
use crate::service::keys::new_secret;
use crate::service::live::detached;
use crate::service::storage::DiskUse;
use crate::store::{Error as StoreError, GameId, Joining, PlayerId, Sitter, Time, Waiter};

/// The paces, in days to answer.
pub const DAYS: [u32; 3] = [1, 2, 4];
/// After this long a person may have lost interest, so their place lapses.
pub const LONGEST_WAIT: SignedDuration = SignedDuration::from_hours(14 * 24);
/// More wait only if blocks keep them apart.
const MOST_CONSIDERED: u32 = 60;

/// The games that need no moderator, as a new one of each is played.
static TEMPLATES: LazyLock<Vec<Template>> = LazyLock::new(|| {
    let templates = games::ALL.iter().filter_map(|kind| {
        let (scenario, rules) = read_scenario(kind, None, &Options::new()).ok()?;
        let scenario = scenario.as_str().into();
        Some(Template {
            rules,
            scenario,
            options: Options::new(),
            listed: true,
            chances: true,
        })
    });
    templates
        .filter(|it| it.rules.edition().is_none())
        .collect()
});

/// As typed.
#[derive(Clone, Serialize)]
pub struct NewWait {
    pub game: String,
    pub days: u32,
    pub name: String,
    /// Seats by name. They are granted as far as they can be.
    pub wishes: Vec<String>,
    pub routine: bool,
}

/// The lists of one kind of game.
pub struct WaitingLists {
    pub game: &'static str,
    pub name: &'static str,
    pub seats: &'static [SeatInfo],
    pub paces: [WaitingList; DAYS.len()],
}

pub struct WaitingList {
    pub days: u32,
    pub waiting: u32,
    /// When the caller's place lapses, if they have one.
    pub mine_until: Option<Time>,
}

impl Service {
    /// There are none where starting a game needs the host key.
    pub(crate) async fn waiting_lists(
        &self,
        player: Option<PlayerId>,
    ) -> Result<Vec<WaitingLists>> {
        let (mut tx, earliest) = (self.store.read(), self.now() + -LONGEST_WAIT);
        let counts = tx.waiting_counts(earliest).await?;
        let own = tx
            .waits_of(player.unwrap_or(PlayerId::PENDING), earliest)
            .await?;
        let lists = TEMPLATES
            .iter()
            .filter(|_| !self.needs_host_key())
            .map(|template| {
                let about = template.rules.about();
                let list = |days| WaitingList {
                    days,
                    // Those whom blocks keep apart are not a whole table.
                    waiting: counts
                        .iter()
                        .find(|it| (&*it.0, it.1) == (about.id, days))
                        .map_or(0, |it| it.2.min(template.rules.seats().len() as u32 - 1)),
                    mine_until: own
                        .iter()
                        .find(|it| (&*it.kind, it.days) == (about.id, days))
                        .map(|it| it.since + LONGEST_WAIT),
                };
                WaitingLists {
                    game: about.id,
                    name: about.name,
                    seats: template.rules.seats(),
                    paces: DAYS.map(list),
                }
            });
        Ok(lists.collect())
    }

    /// Their names.
    pub(crate) async fn games_waited_for(&self, player: PlayerId) -> Result<Vec<&'static str>> {
        let own = self
            .store
            .read()
            .waits_of(player, self.now() + -LONGEST_WAIT)
            .await?;
        let kinds = games::ALL
            .iter()
            .filter(|kind| own.iter().any(|it| it.kind == kind.about.id));
        Ok(kinds.map(|kind| kind.about.name).collect())
    }

    /// Gives the game, if the caller was the last that it needed.
    pub(crate) async fn wait_for_game(
        &self,
        caller: &Caller,
        new: &NewWait,
        idempotency_key: &IdempotencyKey,
    ) -> Result<Option<GameId>> {
        let (service, caller, new, key) = (
            self.clone(),
            caller.clone(),
            new.clone(),
            idempotency_key.clone(),
        );
        detached(Box::pin(async move {
            service.enlist(&caller, &new, &key).await
        }))
        .await
    }

    pub(crate) async fn stop_waiting(&self, player: PlayerId, game: &str, days: u32) -> Result<()> {
        let _lock = self.live.lock(lock_name(game, days)).await;
        let mut tx = self.store.write().await?;
        tx.remove_waiter((game, days), player).await?;
        Ok(tx.commit().await?)
    }

    async fn enlist(
        &self,
        caller: &Caller,
        new: &NewWait,
        idempotency_key: &IdempotencyKey,
    ) -> Result<Option<GameId>> {
        if self.needs_host_key() {
            return Err(Error::Closed(
                "On this server, games are started only by those who have its host key.",
            ));
        }
        let template = template_for(new)?;
        let (which, now) = ((template.rules.about().id, new.days), self.now());
        let (_lock, mut tx) = (
            self.live.lock(lock_name(which.0, which.1)).await,
            self.store.read(),
        );
        let player = caller.player_or_pending(&mut tx).await?;
        let keyed = |player| idempotency_key.for_request(player, &("wait", new));
        if let Some(earlier) = keyed(player)?.outcome(&mut tx).await? {
            return Ok((!earlier.is_empty()).then_some(GameId(earlier)));
        }
        let names = Lexicon::of_seats(template.rules.seats());
        let mut waiter = Waiter {
            kind: which.0.to_owned(),
            days: new.days,
            sitter: checked(&Sitter {
                player,
                name: new.name.clone(),
                words: String::new(),
                routine: new.routine,
            })?,
            wishes: new
                .wishes
                .iter()
                .map(|name| Ok(names.read(name)?))
                .collect::<Result<Seats>>()?,
            since: now,
        };
        self.admit(LimitedAction::Apply, caller.network())?;
        let others = tx
            .waiters(which, now + -LONGEST_WAIT, MOST_CONSIDERED)
            .await?;
        let is_copy = |it: &Waiter| {
            it.sitter.player != player && look_alike(&it.sitter.name, &waiter.sitter.name)
        };
        if others.iter().any(is_copy) {
            return Err(Error::refused(
                "Someone on this list has that name, or one that looks like it. Give another",
            ));
        }
        let players = Vec::from_iter(others.iter().chain([&waiter]).map(|it| it.sitter.player));
        let table = company_for(
            &waiter,
            others,
            &tx.blocks_among(&players).await?,
            template.rules.seats().len(),
        );
        let game = match &table {
            Some(table) => Some(self.seat_waiters(template, table).await?),
            None => None,
        };

        let mut tx = self.store.write().await?;
        waiter.sitter.player = caller.enrol(&mut tx, player, now).await?;
        tx.name_player(waiter.sitter.player, &waiter.sitter.name)
            .await?;
        tx.put_waiter(&waiter, now + -LONGEST_WAIT).await?;
        let id = game.as_ref().map(|game| game.id().clone());
        if let Some((mut game, table)) = game.zip(table) {
            for seated in table[1..].iter().chain([&waiter]) {
                // Someone may have been erased or barred meanwhile.
                StoreError::conflict_unless(tx.remove_waiter(which, seated.sitter.player).await?)?;
            }
            game.changes.assign_pending(waiter.sitter.player);
            game.store(&mut tx).await?;
        }
        self.confirm_room(&mut tx, DiskUse::Game).await?;
        let record =
            keyed(waiter.sitter.player)?.record(id.as_ref().map_or("", |id| &id.0), now)?;
        tx.add_idempotency_records(&Vec::from_iter(&record)).await?;
        tx.commit().await?;
        Ok(id)
    }

    /// It has no moderator, since none of its strangers should have power over the rest.
    async fn seat_waiters(&self, template: &Template, table: &[Waiter]) -> Result<Arranged> {
        let unmet = |seated: &[&Waiter]| {
            let is_unmet = |(seat, it): &(u8, &&Waiter)| {
                !it.wishes.is_empty() && !it.wishes.contains(Seat(*seat))
            };
            (0..).zip(seated).filter(is_unmet).count() as u32
        };
        let seated = draw(
            table.iter().collect(),
            table.len(),
            unmet,
            &mut new_secret().seed([]).stream("seats"),
        );
        let seconds = table[0].days * 24 * 3600;
        let arrangement = Arrangement {
            moderator: None,
            pace: Pace {
                schedule: Schedule::Period {
                    seconds,
                    short_seconds: None,
                },
                when_late: WhenLate::Extend,
            },
            joining: Joining::Open,
            places: seated
                .into_iter()
                .map(|it| Place::Taken(it.sitter.clone()))
                .collect(),
        };
        let title = format!(
            "The open table of {}",
            self.now().timestamp().strftime("%-d %B %Y")
        );
        self.arrange(template, &title, arrangement).await
    }
}

fn lock_name(game: &str, days: u32) -> String {
    format!("waiting for {game} {days}")
}

fn template_for(new: &NewWait) -> Result<&'static Template> {
    let id = kind_named(&new.game)?.about.id;
    if !DAYS.contains(&new.days) {
        return Err(Error::refused(format!(
            "The time to answer can be {}",
            list(DAYS.map(|days| count(days, "day")), "or")
        )));
    }
    let found = TEMPLATES.iter().find(|it| it.rules.about().id == id);
    found.ok_or_else(|| {
        Error::refused("That game needs a moderator, so it has no waiting list. Host it instead")
    })
}

/// The newcomer, and then those who have waited longest and can sit together. `None` if they are too few.
fn company_for(
    newcomer: &Waiter,
    others: Vec<Waiter>,
    blocks: &[(PlayerId, PlayerId)],
    seats: usize,
) -> Option<Vec<Waiter>> {
    let clash = |one: &Sitter, other: &Sitter| {
        one.player == other.player
            || blocks.contains(&(one.player, other.player))
            || blocks.contains(&(other.player, one.player))
    };
    let mut table = vec![newcomer.clone()];
    for other in others {
        if table.len() < seats && table.iter().all(|it| !clash(&it.sitter, &other.sitter)) {
            table.push(other);
        }
    }
    (table.len() == seats).then_some(table)
}
