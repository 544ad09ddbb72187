//! The forms about mail: a player's settings, asking for a link to sign in, and mailing an
//! invitation.

use askama::Template;
use axum::extract::{Query, State};
use axum::http::StatusCode;
use axum::response::{IntoResponse, Redirect};
use axum::routing::get;
use axum::{Form, Router};

use super::failure::{FormError, PageResult, show, show_as};
use super::parts::FormFields;
use crate::paths;
use crate::service::mail::{ConfirmationMail, MailSettings, Preference, SIGN_IN_MINUTES};
use crate::service::{Caller, Error, LimitedAction, Moderator, Network, Result, Service, limits};
use crate::web::App;
use crate::web::error::{Problem, Retry};

/// Each with its value in the form, and its label.
const PREFERENCES: [(Preference, &str, &str); 3] = [
    (Preference::AtOnce, "at_once", "At once"),
    (Preference::Digest, "digest", "In a daily digest"),
    (Preference::Off, "off", "Never"),
];

pub fn routes() -> Router<App> {
    Router::new()
        .route(paths::MAIL_SETTINGS, get(settings).post(save_settings))
        .route("/sign-in", get(sign_in_form).post(ask_for_link))
        .route("/games/{id}/invite", get(invite_form).post(invite))
}

#[derive(Template)]
#[template(path = "mail/settings.html")]
struct SettingsPage {
    saved: MailSettings,
    /// What the form holds.
    shown: (String, Preference),
    state: FormState,
}

#[derive(Template)]
#[template(path = "mail/ask_link.html")]
struct AskLinkPage {
    sends_mail: bool,
    state: FormState,
}

#[derive(Template)]
#[template(path = "mail/invite.html")]
struct InvitePage {
    sends_mail: bool,
    game: String,
    /// Each open invitation's code, and what it is to.
    invitations: Vec<(String, String)>,
    state: FormState,
}

/// A form before it is sent, after it is taken, or as it was refused.
#[derive(Default)]
struct FormState {
    typed: FormFields,
    /// What was done, if the form does more than one thing.
    done: Option<String>,
    status: StatusCode,
    retry: Retry,
    refusal: Option<String>,
}

impl FormState {
    fn fresh(query: &FormFields) -> Self {
        Self {
            done: query.get("done").map(str::to_owned),
            ..Self::default()
        }
    }

    fn refused(typed: FormFields, error: Error) -> std::result::Result<Self, Problem> {
        let retry = Retry::after(&error);
        let FormError { status, refusal } = error.try_into()?;
        Ok(Self {
            typed,
            done: None,
            status,
            retry,
            refusal: Some(refusal.to_string()),
        })
    }

    fn did(&self, what: &str) -> bool {
        self.done.as_deref() == Some(what)
    }

    fn show(&self, page: &impl Template) -> PageResult {
        Ok(self.retry.mark(show_as(self.status, page)?))
    }
}

fn done(path: &str, what: &str) -> PageResult {
    Ok(Redirect::to(&format!("{path}?done={what}")).into_response())
}

async fn settings(
    State(service): State<Service>,
    caller: Caller,
    Query(query): Query<FormFields>,
) -> PageResult {
    if caller.player().is_none() {
        return Ok(Redirect::to("/sign-in").into_response());
    }
    let saved = service.mailboxes().settings(caller.player()).await?;
    show(&SettingsPage {
        shown: (saved.address.clone(), saved.preference),
        saved,
        state: FormState::fresh(&query),
    })
}

async fn save_settings(
    State(service): State<Service>,
    caller: Caller,
    Form(form): Form<FormFields>,
) -> PageResult {
    let (outcome, what, typed) = match form.text("act") {
        "again" => (
            service.mailboxes().confirm_again(&caller).await,
            "again",
            None,
        ),
        "keep" => (
            service.mailboxes().keep_address(&caller).await,
            "saved",
            None,
        ),
        _ => {
            let mut chosen = PREFERENCES.iter();
            let chosen = chosen.find(|(_, value, _)| form.has("preference", value));
            let unchosen = || Error::Unreadable("Choose when to be mailed.".to_owned());
            let (address, preference) = (form.text("email"), chosen.ok_or_else(unchosen)?.0);
            let outcome = service.mailboxes().set(&caller, address, preference).await;
            (outcome, "saved", Some((address.to_owned(), preference)))
        }
    };
    let state = match outcome {
        Ok(()) => return done(paths::MAIL_SETTINGS, what),
        Err(error) => FormState::refused(form, error)?,
    };
    let saved = service.mailboxes().settings(caller.player()).await?;
    let shown = typed.unwrap_or_else(|| (saved.address.clone(), saved.preference));
    let page = SettingsPage {
        saved,
        shown,
        state,
    };
    page.state.show(&page)
}

async fn sign_in_form(
    State(service): State<Service>,
    Query(query): Query<FormFields>,
) -> PageResult {
    let (sends_mail, state) = (service.sends_mail(), FormState::fresh(&query));
    show(&AskLinkPage { sends_mail, state })
}

async fn ask_for_link(
    State(service): State<Service>,
    network: Network,
    Form(form): Form<FormFields>,
) -> PageResult {
    let asked = async {
        service.admit(LimitedAction::AskToSignIn, network)?;
        service.accounts().mail_sign_in(form.text("email")).await
    };
    let state = match asked.await {
        Ok(()) => return done("/sign-in", "asked"),
        Err(error) => FormState::refused(form, error)?,
    };
    let sends_mail = service.sends_mail();
    let page = AskLinkPage { sends_mail, state };
    page.state.show(&page)
}

async fn invite_form(
    State(service): State<Service>,
    moderator: Moderator,
    Query(query): Query<FormFields>,
) -> PageResult {
    show(&InvitePage::load(&service, &moderator, FormState::fresh(&query)).await?)
}

async fn invite(
    State(service): State<Service>,
    moderator: Moderator,
    network: Network,
    Form(form): Form<FormFields>,
) -> PageResult {
    let (code, address) = (form.text("invitation"), form.text("email"));
    let state = match service
        .mailboxes()
        .mail_invitation(&moderator, network, code, address)
        .await
    {
        Ok(is_new) => {
            let path = paths::game(moderator.game()) + "/invite";
            return done(&path, if is_new { "queued" } else { "before" });
        }
        Err(error) => FormState::refused(form, error)?,
    };
    let page = InvitePage::load(&service, &moderator, state).await?;
    page.state.show(&page)
}

impl InvitePage {
    async fn load(service: &Service, moderator: &Moderator, state: FormState) -> Result<Self> {
        let game = service.overview(moderator.visitor()).await?;
        let open = service.invitations(moderator).await?.into_iter().zip(1..);
        let invitations = open.map(|(invitation, number)| {
            let label = match invitation.seat {
                Some(seat) => game.seats()[seat.index()].name.clone(),
                None => format!("Invitation {number}, to a seat drawn by lot"),
            };
            (invitation.code.expose().to_owned(), label)
        });
        Ok(Self {
            sends_mail: service.sends_mail(),
            game: paths::game(&game.id),
            invitations: invitations.collect(),
            state,
        })
    }
}
