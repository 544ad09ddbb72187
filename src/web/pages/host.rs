//! The form that creates a game.

use askama::Template;
use axum::Router;
use axum::extract::multipart::MultipartError;
use axum::extract::{DefaultBodyLimit, Multipart, Query, State};
use axum::http::StatusCode;
use axum::response::{IntoResponse, Redirect};
use axum::routing::get;

use super::failure::{Page, Setback, show, show_as};
use super::my_games::{known_address, known_name};
use super::parts::{Cast, Fields, PaceFields, Zone, options, typed_pace};
use super::rules::kind_named;
use crate::engine::bot::Style;
use crate::engine::{About, HostOption, MAX_FILE_BYTES, Options, SeatInfo};
use crate::games;
use crate::office::{Caller, Error, HostSeat, NewGame, Office, limits};
use crate::web::error::Problem;
use crate::web::{App, MAX_UPLOAD_BYTES, paths};

/// Values of the `seat` field that are no seat's id.
const BY_LOT: &str = "*";
const NO_SEAT: &str = "-";

pub fn routes() -> Router<App> {
    let room_for_a_scenario = DefaultBodyLimit::max(MAX_UPLOAD_BYTES);
    Router::new().route("/host", get(form).post(create).layer(room_for_a_scenario))
}

#[derive(Template)]
#[template(path = "host.html")]
struct HostPage {
    about: &'static About,
    seats: Vec<SeatInfo>,
    options: Vec<HostOption>,
    typed: Fields,
    zone: Zone,
    had_file: bool,
    refusal: Option<String>,
}

impl HostPage {
    fn new(typed: Fields, zone: Zone) -> Result<Self, Problem> {
        let first = games::ALL.first().map_or("", |kind| kind.about.id);
        let kind = kind_named(typed.get("game").unwrap_or(first))?;
        let load = |options: &Options| {
            kind.standard(options)
                .map_err(|fault| Error::refused(fault.to_string()))
        };
        // The other options stay as the scenario has them, which is what an empty field stands for.
        let mut seating = options::typed(&typed);
        let standard = load(&Options::new())?;
        let fixed = |name: &str| {
            standard
                .options()
                .iter()
                .any(|it| it.field.name == name && !it.shapes_seats)
        };
        seating.retain(|name, _| !fixed(name));
        let rules = load(&seating).unwrap_or(standard);
        Ok(Self {
            about: kind.about,
            seats: rules.seats().to_vec(),
            options: rules.options(),
            typed,
            zone,
            had_file: false,
            refusal: None,
        })
    }

    fn cast(&self) -> Cast<'_> {
        Cast {
            about: self.about,
            seats: &self.seats,
            game: None,
        }
    }

    /// This form, with another value for an option that the seats depend on.
    fn address_with(&self, changed: &HostOption, value: &str) -> String {
        let shaping = self.options.iter().filter(|it| it.shapes_seats);
        let settings = shaping.map(|it| {
            let value = if it == changed { value } else { &it.value };
            format!("&{}={value}", options::field_name(it))
        });
        format!(
            "/host?game={}{}",
            self.about.id,
            settings.collect::<String>()
        )
    }

    fn pace(&self) -> PaceFields {
        PaceFields::new(&PaceFields::suggested(), Some(&self.typed), &self.zone)
    }
}

async fn form(
    State(office): State<Office>,
    caller: Caller,
    Query(mut typed): Query<Fields>,
) -> Page {
    let name = known_name(&office, &caller).await?;
    typed.0.push(("name".to_owned(), name));
    let email = known_address(&office, &caller).await?;
    typed.0.retain(|(name, _)| name != "email");
    typed.0.push(("email".to_owned(), email));
    let zone = Zone::of(&office, caller.player()).await?;
    show(&HostPage::new(typed, zone)?)
}

async fn create(State(office): State<Office>, caller: Caller, body: Multipart) -> Page {
    let mut upload = Upload::default();
    let read = upload.read(body).await.map_err(|error| unreadable(&error));
    let created = match read.and_then(|()| upload.new_game()) {
        Ok(new) => office.host(&caller, &new, &upload.typed.once()).await,
        Err(error) => Err(error),
    };
    let Setback { status, refusal } = match created {
        Ok(host) => {
            Zone::adopt(&office, &caller, &upload.typed).await;
            return Ok(Redirect::to(&paths::game(host.game())).into_response());
        }
        Err(error) => error.try_into()?,
    };
    let page = HostPage {
        had_file: upload.scenario.is_some(),
        refusal: Some(refusal.to_string()),
        ..HostPage::new(upload.typed, Zone::of(&office, caller.player()).await?)?
    };
    show_as(status, &page)
}

/// The form, as far as it could be read.
#[derive(Default)]
struct Upload {
    typed: Fields,
    scenario: Option<Vec<u8>>,
}

impl Upload {
    async fn read(&mut self, mut body: Multipart) -> Result<(), MultipartError> {
        while let Some(field) = body.next_field().await? {
            let name = field.name().unwrap_or_default().to_owned();
            if name != "scenario" {
                self.typed.0.push((name, field.text().await?));
            } else if field.file_name() != Some("") {
                let scenario = self.scenario.insert(Vec::new());
                scenario.extend(field.bytes().await?);
            }
        }
        Ok(())
    }

    fn new_game(&self) -> Result<NewGame, Error> {
        let typed = &self.typed;
        let bots: Vec<_> = typed.all("bot").map(str::to_owned).collect();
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
            bots: bots.into_iter().map(|id| (id, Style::Sensible)).collect(),
            random_seats: typed.has("seating", "random"),
            listed: typed.has("listing", "public"),
            scenario: self.scenario.clone(),
            options: options::typed(typed),
            pace: typed_pace(typed)?,
            ..NewGame::default()
        })
    }
}

fn unreadable(error: &MultipartError) -> Error {
    if error.status() == StatusCode::PAYLOAD_TOO_LARGE {
        let most = MAX_FILE_BYTES / 1024;
        Error::TooLarge(format!("A scenario can be at most {most} KiB."))
    } else {
        Error::Unreadable("The form did not arrive whole. Send it again.".to_owned())
    }
}
