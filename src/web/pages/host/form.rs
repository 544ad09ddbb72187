//! Parses the host's form into a new game.

use std::sync::Arc;

use axum::extract::Multipart;
use axum::extract::multipart::MultipartError;
use axum::http::StatusCode;

use crate::engine::bot::Style;
use crate::engine::{Kind, MAX_FILE_BYTES, Options, Ruleset, SeatInfo};
use crate::games;
use crate::service::{Entrance, Error, HostSeat, NewGame, Result, read_scenario};
use crate::web::pages::parts::{FormFields, options, typed_pace};
use crate::web::pages::rules::kind_named;
use crate::web::pages::shipped_scenarios;

/// Values of the `seat` field that are no seat's id.
pub const BY_LOT: &str = "*";
pub const NO_SEAT: &str = "-";
/// Before the name of an option that is out of sight, and is carried in case it comes back.
pub const ASIDE: &str = "aside.";

#[derive(Default)]
pub struct HostForm {
    pub typed: FormFields,
    /// The host's own file: one just chosen, or else the one that the form carried.
    pub scenario: Option<Vec<u8>>,
}

impl HostForm {
    /// On a failure, it holds as much as could be read.
    pub async fn read(&mut self, body: Multipart) -> Result<()> {
        let Err(error) = self.read_parts(body).await else {
            return Ok(());
        };
        Err(if error.status() == StatusCode::PAYLOAD_TOO_LARGE {
            let (noun, most) = (self.kind()?.about.scenario_noun, MAX_FILE_BYTES / 1024);
            Error::TooLarge(format!("A {noun} can be at most {most} KiB."))
        } else {
            Error::Unreadable("The form did not arrive whole. Send it again.".to_owned())
        })
    }

    async fn read_parts(&mut self, mut body: Multipart) -> std::result::Result<(), MultipartError> {
        while let Some(field) = body.next_field().await? {
            match field.name().unwrap_or_default() {
                "scenario" if field.file_name() == Some("") => {}
                "scenario" => {
                    let scenario = self.scenario.insert(Vec::new());
                    scenario.extend(field.bytes().await?);
                }
                "kept" => {
                    // A browser lengthens each line's end, which could pass the limit.
                    let text = field.text().await?.replace("\r\n", "\n");
                    self.scenario.get_or_insert(text.into_bytes());
                }
                name => self.typed.0.push((name.to_owned(), field.text().await?)),
            }
        }
        Ok(())
    }

    /// Carries out a button that redraws the form with one field changed, if such a one sent it.
    pub fn choose(&mut self) -> bool {
        let Some((name, value)) = self.typed.text("choose").split_once('=') else {
            return false;
        };
        let (name, value) = (name.to_owned(), value.to_owned());
        let other_game = name == "game" && value != self.typed.text("game");
        if other_game || name == "kept" {
            self.scenario = None;
        }
        let fields = &mut self.typed.0;
        for (field, _) in fields.iter_mut() {
            *field = field.trim_start_matches(ASIDE).to_owned();
        }
        // Another game's options and seats are its own, even where the names are alike.
        let of_one_game = |field: &str, text: &str| {
            options::is_field(field)
                || field == "bot"
                || field == "routine"
                || (field == "seat" && text != NO_SEAT)
        };
        fields.retain(|(field, text)| *field != name && !(other_game && of_one_game(field, text)));
        fields.push((name, value));
        true
    }

    pub fn kind(&self) -> Result<&'static Kind> {
        let first = games::ALL.first().map_or("", |kind| kind.about.id);
        kind_named(self.typed.get("game").unwrap_or(first))
    }

    /// The options, without a choice of edition if the host has brought their own.
    fn options(&self, kind: &Kind) -> Options {
        let mut options = options::typed(&self.typed);
        if let (Some(_), Some(shipped)) =
            (&self.scenario, shipped_scenarios::of(kind.about.id).first())
        {
            options.retain(|name, _| !shipped.options.contains_key(name));
        }
        options
    }

    pub fn rules(&self) -> Result<Arc<dyn Ruleset>> {
        let kind = self.kind()?;
        let (_, rules) = read_scenario(kind, self.scenario.as_deref(), &self.options(kind))?;
        Ok(rules)
    }

    /// The file or the options may have changed the seats since the form listed them.
    pub fn check_seats(&self, seats: &[SeatInfo]) -> Result<()> {
        let own = self.typed.get("seat").into_iter();
        let own = own.filter(|seat| ![BY_LOT, NO_SEAT, ""].contains(seat));
        let known = |id| seats.iter().any(|info| info.id == id);
        if !own.chain(self.typed.all("bot")).all(known) {
            return Err(Error::refused(
                "This game’s seats are not those that you chose from. They are listed now: choose \
                 yours and any for bots again",
            ));
        }
        Ok(())
    }

    pub fn new_game(&self) -> Result<NewGame> {
        let typed = &self.typed;
        let bots = typed.all("bot").map(|id| (id.to_owned(), Style::Sensible));
        Ok(NewGame {
            game: typed.text("game").to_owned(),
            title: typed.text("title").to_owned(),
            host_name: typed.text("name").to_owned(),
            host_email: typed.text("email").to_owned(),
            host_seat: match typed.text("seat") {
                BY_LOT => HostSeat::ByLot,
                NO_SEAT | "" => HostSeat::None,
                seat => HostSeat::Named(seat.to_owned()),
            },
            bots: bots.collect(),
            routine: typed.has("routine", "true"),
            random_seats: typed.has("seating", "random"),
            listed: typed.has("listing", "public"),
            hides_chances: typed.has("chances", "hidden"),
            entrance: Entrance {
                joining: typed.joining(),
                reliability: match typed.text("reliability") {
                    "" => 0,
                    _ => typed.number("reliability")?,
                },
                anonymous: typed.has("anonymous", "true"),
            },
            scenario: self.scenario.clone(),
            options: self.options(self.kind()?),
            pace: typed_pace(typed)?,
            host_key: typed.text("host_key").to_owned(),
            ..NewGame::default()
        })
    }
}
