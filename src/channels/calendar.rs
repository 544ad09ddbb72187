//! A player's deadlines as an iCalendar feed (RFC 5545). Pure.

use icalendar::{Calendar, Component, Event};

use super::feeds::urn;
use crate::paths::{self, PublicUrl};
use crate::service::{Deadline, Time};

pub const CONTENT_TYPE: &str = "text/calendar; charset=utf-8";

pub fn calendar(deadlines: &[Deadline], site: &PublicUrl) -> String {
    let mut calendar = Calendar::from_iter(deadlines.iter().map(|deadline| event(deadline, site)));
    calendar
        .name("My deadlines on Chancery")
        .append_property(("X-PUBLISHED-TTL", "PT1H"));
    calendar.to_string()
}

/// With no end, it takes no time, and so keeps nobody from booking that hour.
fn event(deadline: &Deadline, site: &PublicUrl) -> Event {
    let link = site.join(&format!(
        "{}?as={}",
        paths::game(&deadline.game),
        deadline.seat
    ));
    let stamp = |time: Time| time.timestamp().strftime("%Y%m%dT%H%M%SZ").to_string();
    Event::with_uid(&urn(&deadline.id))
        .summary(&format!("Deadline: {}", deadline.game_title))
        .description(&format!("{}\n{link}", deadline.summary))
        .url(&link)
        .add_property("DTSTART", stamp(deadline.due))
        .add_property("DTSTAMP", stamp(deadline.set_at))
        .done()
}
