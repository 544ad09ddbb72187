//! Creating a game.

use std::sync::Arc;

use serde::Serialize;

use super::docket::Docket;
use super::keys::{ID_CHARS, new_secret};
use super::storage::Need;
use super::{Caller, Deed, Error, GameId, Office, Once, PlayerId, Result, Status, Time};
use super::{Moderator, Pace, Visitor, limits, random_code, seating};
use crate::engine::bot::Style;
use crate::engine::{Fault, FileText, Kind, MAX_FILE_BYTES, Options, Ruleset};
use crate::games;
use crate::store::{GameRecord, ModeratorRecord, SeatRecord, Tx};

/// What a host asks for, as typed.
#[derive(Clone, Debug, Default, Serialize)]
pub struct NewGame {
    /// The game's id in the registry.
    pub game: String,
    pub title: String,
    /// Needed only if the host takes a seat.
    pub host_name: String,
    /// It may be empty.
    pub host_email: String,
    pub host_seat: HostSeat,
    /// Seats by name, each with the bot that is to play it.
    pub bots: Vec<(String, Style)>,
    /// Bots take every seat that is left.
    pub fill_with_bots: bool,
    /// Each invitation leads to a seat drawn by lot.
    pub random_seats: bool,
    pub listed: bool,
    /// An uploaded scenario, in place of the standard one.
    pub scenario: Option<Vec<u8>>,
    pub options: Options,
    pub pace: Pace,
    /// The operator's password, if the server has one. No receipt keeps it.
    #[serde(skip)]
    pub host_key: String,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub enum HostSeat {
    /// The host only moderates.
    #[default]
    None,
    ByLot,
    Named(String),
}

impl Office {
    /// Creates a game with the caller as its moderator. It starts at once if no seat is left.
    pub async fn host(&self, caller: &Caller, new: &NewGame, once: &Once) -> Result<Moderator> {
        let kind = games::find(&new.game)
            .map_err(|fault| refusal("That game is not played here", &fault))?;
        let title = limits::TITLE.required_line(&new.title)?;
        let name = match new.host_seat {
            HostSeat::None => limits::NAME.optional_line(&new.host_name)?,
            _ => limits::NAME.required_line(&new.host_name)?,
        };
        let pace = new.pace.clone().checked()?;
        let (scenario, rules) = read_scenario(kind, new.scenario.as_deref(), &new.options)?;

        let now = self.now();
        let mut tx = self.store.write().await?;
        let player = caller.enrol(&mut tx, now)?;
        let receipt = once.receipt(player, &("host", new))?;
        if let Some(id) = receipt.outcome(&mut tx)? {
            let host = Visitor::find(&mut tx, &GameId(id), Some(player), None)?;
            tx.commit().await?;
            return host.moderator();
        }
        // In this order, so that each guess at the key is counted.
        self.admit(Deed::Host, caller.network())?;
        self.confirm_host_key(&new.host_key)?;
        let id = add_empty_game(&mut tx, rules.as_ref(), &scenario, &new.options, now)?;
        self.confirm_room(&mut tx, Need::Game)?;
        receipt.file(&mut tx, &id.0, now)?;
        tx.add_moderator(
            &id,
            &ModeratorRecord {
                player,
                name: name.clone(),
            },
        )?;

        let who = (player, caller.network());
        self.take_address(&mut tx, who, &id, &new.host_email, None)?;

        let mut docket = self.docket_in(tx, &id)?;
        docket.record.title = title;
        docket.record.listed = new.listed;
        docket.timer.pace = pace;
        docket.timer.since = now;
        docket.fill_seats(new, player, &name)?;
        let free: Vec<_> = docket.free_seats().collect();
        for seat in free {
            self.invite(&mut docket, Some(seat).filter(|_| !new.random_seats))?;
        }
        docket.start_if_full();
        docket.commit().await?;
        self.visit(&id, Some(player), None).await?.moderator()
    }
}

impl Docket {
    fn fill_seats(&mut self, new: &NewGame, host: PlayerId, name: &str) -> Result<()> {
        for (seat, style) in &new.bots {
            let seat = self.seat_named(seat)?;
            self.seats[seat.index()].bot = Some(*style);
        }
        let seat = match &new.host_seat {
            HostSeat::None => None,
            HostSeat::ByLot => Some(seating::by_lot(self.free_seats())?),
            HostSeat::Named(seat) => Some(self.seat_named(seat)?),
        };
        if let Some(seat) = seat {
            if !self.seats[seat.index()].is_free() {
                let name = &self.rules.seats()[seat.index()].name;
                return Err(Error::refused(format!(
                    "{name} cannot be both your seat and a bot's"
                )));
            }
            self.seat_player(seat, host, name)?;
        }
        if new.fill_with_bots {
            for seat in self.seats.iter_mut().filter(|seat| seat.is_free()) {
                seat.bot = Some(Style::Sensible);
            }
        }
        self.confirm_room_for_a_person()
    }
}

fn unusable(kind: &Kind, fault: &Fault) -> Error {
    let noun = kind.about.scenario_noun;
    refusal(&format!("The {noun} and options cannot be used"), fault)
}

fn refusal(lead: &str, fault: &Fault) -> Error {
    Error::refused(format!(
        "{lead}: {}",
        fault.to_string().trim_end_matches('.')
    ))
}

/// A host's own file or else the one that ships, and the rules that it makes with these options.
pub fn read_scenario(
    kind: &Kind,
    upload: Option<&[u8]>,
    options: &Options,
) -> Result<(FileText, Arc<dyn Ruleset>)> {
    let read = match upload {
        Some(bytes) if bytes.len() > MAX_FILE_BYTES => {
            let (noun, most) = (kind.about.scenario_noun, MAX_FILE_BYTES / 1024);
            return Err(Error::TooLarge(format!(
                "A {noun} can be at most {most} KiB."
            )));
        }
        Some(bytes) => FileText::decode(bytes),
        None => kind.standard_scenario(options),
    };
    let scenario = read.map_err(|fault| unusable(kind, &fault))?;
    let rules = (kind.load(&scenario, options)).map_err(|fault| unusable(kind, &fault))?;
    Ok((scenario, rules))
}

fn add_empty_game(
    tx: &mut Tx,
    rules: &dyn Ruleset,
    scenario: &FileText,
    options: &Options,
    now: Time,
) -> Result<GameId> {
    let record = GameRecord {
        id: GameId(random_code(ID_CHARS)),
        kind: rules.about().id.to_owned(),
        rules_version: rules.about().version(),
        scenario: tx.keep_scenario(scenario.as_str())?,
        options: options.clone(),
        secret: new_secret(),
        title: String::new(),
        listed: false,
        status: Status::Seating,
        created_at: now,
        version: 1,
        updated_at: now,
        entries: 0,
        head: None,
        snapshot: None,
        timer: "{}".to_owned(),
        wake_at: None,
    };
    tx.add_game(&record)?;
    for info in rules.seats() {
        tx.put_seat(&record.id, &SeatRecord::empty(info.seat, &info.id))?;
    }
    Ok(record.id)
}
