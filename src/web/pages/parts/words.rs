//! How pages put a few of the office's values.

use askama::Template;
use askama::filters::HtmlSafe;

use crate::office::{Chair, Occupant, Time, random_code};

/// 100 bits.
const KEY_CHARS: usize = 20;

/// A time in UTC, which the script rewrites for the reader.
#[derive(Template)]
#[template(path = "parts/moment.html")]
pub struct Moment {
    time: Time,
}

impl HtmlSafe for Moment {}

pub fn moment(time: Time) -> Moment {
    Moment { time }
}

pub fn occupant(chair: &Chair) -> &str {
    match &chair.occupant {
        Some(Occupant::Player { name }) => name,
        Some(Occupant::Bot(_)) => "A bot",
        None => "Nobody",
    }
}

/// An idempotency key for one form.
pub fn fresh_key() -> String {
    random_code(KEY_CHARS)
}
