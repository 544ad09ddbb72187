//! Loading a game from its export. It is played again first, so nothing is taken on trust that
//! can be checked.

use super::export::{Export, ExportedPost, ExportedReport, Opened};
use crate::engine::{Audience, Ending, Entry, Event, Seat, is_printable};
use crate::service::context::Service;
use crate::service::error::{Error, Result};
use crate::service::game::command::Command;
use crate::service::game::decision::Decision;
use crate::service::game::replay::Replay;
use crate::service::keys::{ID_CHARS, Key, first_revision, is_code};
use crate::service::limits;
use crate::service::storage::DiskUse;
use crate::service::writer::save;
use crate::store::{
    GameId, GameRecord, Message, ModeratorRecord, RowChange, SeatRecord, Status, Time, Tx,
};

/// An export has nobody's key, so everyone comes in anew.
pub struct Imported {
    pub game: GameId,
    /// The key of a personal link.
    pub moderator: Key,
    /// If the game goes on: each seat that people played, by its id, with its invitation.
    pub invitations: Vec<(String, Key)>,
}

pub async fn import(service: &Service, mut export: Export) -> Result<Imported> {
    let (opened, replay) = export.replay().map_err(unusable)?;
    let (id, now, key) = (export.id.clone(), service.now(), Key::random());
    let mut tx = service.store.write().await?;
    if tx.game(&id).await?.is_some() {
        return Err(Error::refused(format!("Game {id} is here already")));
    }
    export.add_game(&mut tx, &opened, &replay, now).await?;
    let seats = export.add_seats(&mut tx, &opened, now).await?;
    export.add_reports(&mut tx, replay, now).await?;
    for post in &export.thread {
        post.add(&mut tx, &id, &seats).await?;
    }
    service.confirm_room(&mut tx, DiskUse::Game).await?;
    let (player, name) = (tx.add_player(now).await?, String::new());
    tx.add_key(player, key.hash(), true).await?;
    tx.add_moderator(&id, &ModeratorRecord { player, name })
        .await?;

    let (loaded, abandoned) = (
        service.load(&mut tx, &id).await?,
        opened
            .journal
            .iter()
            .any(|link| link.entry == Entry::Abandon),
    );
    let Decision { changes, .. } = service
        .decide(&mut tx, &loaded, &Command::Imported { abandoned })
        .await?;
    let invitations = changes
        .writes
        .iter()
        .filter_map(|write| match write {
            RowChange::Invitation(it) => Some((
                seats[it.seat?.index()].slug.clone(),
                service.hmac_key.invitation_code(&it.nonce),
            )),
            _ => None,
        })
        .collect();
    save(&mut tx, &[changes]).await?;
    tx.commit().await?;
    Ok(Imported {
        game: id,
        moderator: key,
        invitations,
    })
}

fn unusable(cause: impl std::fmt::Display) -> Error {
    let cause = cause.to_string();
    let cause = cause.trim_end_matches('.');
    Error::refused(format!("The export cannot be loaded: {cause}"))
}

impl Export {
    async fn add_game(
        &self,
        tx: &mut Tx,
        opened: &Opened,
        replay: &Replay,
        now: Time,
    ) -> Result<()> {
        if !is_code(&self.id.0, ID_CHARS) {
            return Err(unusable("its id is not one that Chancery gives"));
        }
        // Not `required_line`: a game may have a title that a new one could not take.
        let title = limits::TITLE.line(&self.title)?;
        if title.is_empty() {
            return Err(unusable("it has no title"));
        }
        let record = GameRecord {
            title,
            status: match self.status {
                Status::Finished => Status::Finished,
                _ => Status::Playing,
            },
            chances: !self.hides_chances,
            anonymous: self.anonymous,
            created_at: self.created_at,
            entries: opened.journal.len() as u32,
            head: opened.journal.last().map(|link| link.hash),

            revision: first_revision(),
            ..GameRecord::new(
                self.id.clone(),
                &self.game,
                self.rules_version,
                tx.keep_scenario(&self.scenario).await?,
                self.options.clone(),
                opened.secret.clone(),
                now,
            )
        };
        tx.add_game(&record, Some(&replay.game.snapshot())).await?;
        let links = Vec::from_iter(
            (1..)
                .zip(&opened.journal)
                .map(|(seq, link)| (&self.id, seq, link, self.created_at)),
        );
        Ok(tx.append_links(&links).await?)
    }

    /// A finished game keeps its players' names. In any other their seats are left empty.
    async fn add_seats(&self, tx: &mut Tx, opened: &Opened, now: Time) -> Result<Vec<SeatRecord>> {
        let mut seats = Vec::new();
        for ((index, seat), words) in (0..).zip(&self.seats).zip(&opened.words) {
            let name = seat.player.as_ref();
            let name = name.filter(|_| self.status == Status::Finished);
            let record = SeatRecord {
                player: match name {
                    Some(_) => Some(tx.add_player(now).await?),
                    None => None,
                },
                name: limits::NAME.line(name.map_or("", String::as_str))?,
                bot: seat.bot,
                words: words.clone(),
                ..SeatRecord::empty(Seat(index), &seat.id)
            };
            tx.put_seats(&[(&self.id, &record)]).await?;
            seats.push(record);
        }
        Ok(seats)
    }

    async fn add_reports(&self, tx: &mut Tx, replay: Replay, now: Time) -> Result<()> {
        let numbers = self.reports.iter().map(|report| report.number);
        if !numbers.eq(1..=replay.game.report()) {
            return Err(unusable("its reports are not those of its journal"));
        }
        let mut endings = replay.endings.into_iter();
        for report in &self.reports {
            let at = report.ended_at.unwrap_or(now);
            let events = report.with_secrets(&replay.events)?.into_iter();
            tx.add_events(&Vec::from_iter(
                events.map(|event| (&self.id, event, at, None)),
            ))
            .await?;
            if let Some(ending) = endings.next() {
                let title = limits::RULING.line(&report.title)?;
                tx.fix_reports(&[(&self.id, &Ending { title, ..ending }, at)])
                    .await?;
            }
        }
        Ok(())
    }
}

impl ExportedReport {
    /// Its events as they were told, with the private ones of the replay in their places.
    fn with_secrets<'a>(&'a self, replayed: &'a [Event]) -> Result<Vec<&'a Event>> {
        let fits = |event: &Event| {
            (event.report, event.audience) == (self.number, Audience::Public)
                && event.prose.to_string().chars().all(is_printable)
                && event.prose.diagrams().iter().all(|it| it.is_sound())
        };
        if !self.events.iter().all(fits) {
            let number = self.number;
            return Err(unusable(format!(
                "report {number} has a line that cannot be its own"
            )));
        }
        let (mut told, mut merged) = (self.events.as_slice(), Vec::new());
        for event in replayed.iter().filter(|event| event.report == self.number) {
            if event.audience != Audience::Public {
                merged.push(event);
            } else if let Some(place) = told.iter().position(|it| it == event) {
                merged.extend(told.split_off(..=place).unwrap_or_default());
            }
        }
        merged.extend(told);
        Ok(merged)
    }
}

impl ExportedPost {
    async fn add(&self, tx: &mut Tx, game: &GameId, seats: &[SeatRecord]) -> Result<()> {
        if !is_code(&self.id, ID_CHARS) || tx.has_message(&self.id).await? {
            return Err(unusable("a post's id is malformed, or is another's"));
        }
        let seat = seats
            .iter()
            .find(|seat| Some(&seat.slug) == self.from.as_ref());
        let mut body = limits::MESSAGE.text(&self.body)?;
        if self.file.is_some() {
            body = format!("{body}\n\n*Its file was left behind when the game was moved.*");
        }
        let message = Message {
            id: self.id.clone(),
            audience: Audience::Public,
            seat: seat.map(|seat| seat.seat),
            author: limits::NAME.line(&self.author)?,
            body: body.trim_start_matches('\n').to_owned(),
            attachment: None,
            offer: None,
            sent_at: self.sent_at,
            hidden: self.hidden,
        };
        let writer = seat.filter(|seat| seat.name == message.author);
        tx.add_messages(&[(game, writer.and_then(|seat| seat.player), &message)])
            .await?;
        if self.hidden {
            tx.hide_message(&self.id).await?;
        }
        Ok(())
    }
}
