//! The links in mails. Scanners fetch them, so opening one only shows a button.

use askama::Template;
use axum::extract::{Path, State};
use axum::response::{IntoResponse, Redirect};
use axum::routing::get;
use axum::{Extension, Router};

use super::failure::{PageResult, show};
use super::my_games::SignInPage;
use crate::service::mail::{Confirmation, MailToken};
use crate::service::{Caller, Error, Result, Service};
use crate::web::App;
use crate::web::middleware::identity::SignIn;

pub fn routes() -> Router<App> {
    Router::new()
        .route("/mail/confirm/{token}", get(offer_to_confirm).post(confirm))
        .route("/mail/sign-in/{token}", get(offer_sign_in).post(sign_in))
}

/// A webmail's own page may send this POST (RFC 8058), so it takes no cookie and any origin.
pub fn one_click() -> Router<App> {
    let unsubscribe = get(offer_to_unsubscribe).post(unsubscribe);
    Router::new().route("/mail/unsubscribe/{token}", unsubscribe)
}

#[derive(Template)]
#[template(path = "mail/confirm.html")]
struct ConfirmAddressPage {
    sends_mail: bool,
    link: Confirmation,
}

#[derive(Template)]
#[template(path = "mail/unsubscribe.html")]
struct UnsubscribePage {
    link: Confirmation,
}

async fn offer_to_confirm(State(service): State<Service>, Path(text): Path<String>) -> PageResult {
    let link = service.mailboxes().confirmation(&token(&text)?).await?;
    let sends_mail = service.sends_mail();
    show(&ConfirmAddressPage { sends_mail, link })
}

async fn confirm(State(service): State<Service>, Path(text): Path<String>) -> PageResult {
    if !service.mailboxes().confirm_address(&token(&text)?).await? {
        let sentence = "That player has since given up this address, so it was not confirmed.";
        return Err(Error::Stale(sentence.to_owned()).into());
    }
    offer_to_confirm(State(service), Path(text)).await
}

async fn offer_to_unsubscribe(
    State(service): State<Service>,
    Path(text): Path<String>,
) -> PageResult {
    let link = service.mailboxes().subscription(&token(&text)?).await?;
    show(&UnsubscribePage { link })
}

/// RFC 8058 forbids a redirect here.
async fn unsubscribe(State(service): State<Service>, Path(text): Path<String>) -> PageResult {
    service.mailboxes().unsubscribe(&token(&text)?).await?;
    offer_to_unsubscribe(State(service), Path(text)).await
}

async fn offer_sign_in(
    State(service): State<Service>,
    caller: Caller,
    Path(text): Path<String>,
) -> PageResult {
    let player = service.accounts().mailed_link_owner(&token(&text)?).await?;
    show(&SignInPage {
        name: service.accounts().name_of(player).await?,
        replaces: caller.player().is_some_and(|known| known != player),
    })
}

async fn sign_in(
    State(service): State<Service>,
    caller: Caller,
    Path(text): Path<String>,
) -> PageResult {
    let key = service
        .accounts()
        .sign_in_by_mail(&caller, &token(&text)?)
        .await?;
    Ok((Extension(SignIn(key)), Redirect::to("/me")).into_response())
}

fn token(text: &str) -> Result<MailToken> {
    MailToken::parse(text).ok_or(Error::NotFound("link"))
}
