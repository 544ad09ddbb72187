//! Errors on pages: shown at the form if the user can correct it, or else as an error page.

use askama::Template;
use axum::extract::Request;
use axum::http::StatusCode;
use axum::middleware::Next;
use axum::response::{Html, IntoResponse, Redirect, Response};

use super::parts::FormFields;
use crate::engine::Refusal;
use crate::service::Error;
use crate::web::error::{Problem, Retry};

pub type PageResult = Result<Response, Problem>;

pub fn show(page: &impl Template) -> PageResult {
    show_as(StatusCode::OK, page)
}

pub fn show_as(status: StatusCode, page: &impl Template) -> PageResult {
    Ok((status, Html(page.render()?)).into_response())
}

/// Why a form was not taken, and the status to send with it when it is shown again.
pub struct FormError {
    pub status: StatusCode,
    pub refusal: Refusal,
}

impl TryFrom<Error> for FormError {
    type Error = Problem;

    fn try_from(error: Error) -> Result<Self, Problem> {
        let refusal = match &error {
            Error::Refused(refusal) => refusal.clone(),
            Error::Unreadable(_)
            | Error::Stale(_)
            | Error::TooLarge(_)
            | Error::NoRoom(_)
            | Error::TooOften { .. }
            | Error::Closed(_)
            | Error::Store(_) => Refusal::new(error.to_string().trim_end_matches('.')),
            _ => return Err(error.into()),
        };
        let status = Problem::from(error).status;
        Ok(Self { status, refusal })
    }
}

#[derive(Template)]
#[template(path = "failure.html")]
struct FailurePage {
    status: StatusCode,
    sentence: String,
}

impl FailurePage {
    fn heading(&self) -> &'static str {
        match self.status {
            StatusCode::NOT_FOUND => "Not in our archives",
            StatusCode::UNAUTHORIZED | StatusCode::FORBIDDEN => "That door is closed to you",
            StatusCode::CONFLICT => "Overtaken by events",
            StatusCode::TOO_MANY_REQUESTS => "The clerks need a moment",
            status if status.is_server_error() => "The fault is ours",
            _ => "That could not be done",
        }
    }
}

/// Turns every [`Problem`] into a page.
pub async fn show_problems(request: Request, next: Next) -> PageResult {
    match Problem::behind(next.run(request).await).await {
        Ok(Problem {
            status,
            sentence,
            retry,
            ..
        }) => Ok(retry.mark(show_as(status, &FailurePage { status, sentence })?)),
        Err(response) => Ok(response),
    }
}

/// A form as its page is to show it: blank, or as it was sent and turned down.
#[derive(Default)]
pub struct ShownForm {
    pub typed: FormFields,
    pub refusal: Option<String>,
    status: StatusCode,
    retry: Retry,
}

impl ShownForm {
    pub fn filled(fields: &[(&str, &str)]) -> Self {
        let fields = fields
            .iter()
            .map(|&(name, value)| (name.to_owned(), value.to_owned()));
        Self {
            typed: FormFields(fields.collect()),
            ..Self::default()
        }
    }

    pub fn refused(typed: FormFields, error: Error) -> Result<Self, Problem> {
        let retry = Retry::after(&error);
        let FormError { status, refusal } = error.try_into()?;
        Ok(Self {
            typed,
            refusal: Some(refusal.to_string()),
            status,
            retry,
        })
    }

    /// The refusal, if it is that of the form whose button sends this `act`.
    pub fn refusal_of(&self, act: &str) -> Option<&String> {
        self.refusal.as_ref().filter(|_| self.typed.has("act", act))
    }

    pub fn show(&self, page: &impl Template) -> PageResult {
        Ok(self.retry.mark(show_as(self.status, page)?))
    }
}

pub fn go_to(address: &str) -> PageResult {
    Ok(Redirect::to(address).into_response())
}
