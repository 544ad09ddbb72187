//! Times as one reader sees and types them.

use askama::Template;
use askama::filters::HtmlSafe;
use jiff::civil::DateTime;
use jiff::tz::{self, TimeZone};

use super::FormFields;
use crate::service::{Caller, Error, PlayerId, Result, Service, Time, zone_named};

/// The reader's saved time zone, if any. A page is written in it, or else in UTC, and the script
/// rewrites it for the browser's own.
#[derive(Clone, Default)]
pub struct Zone(Option<TimeZone>);

#[derive(Template)]
#[template(path = "parts/moment.html")]
pub struct Moment {
    time: Time,
    text: String,
    /// Whether the hour matters, so that "in 2 days" alone would not do.
    exact: bool,
}

/// A date and time to fill in, beside the zone that it will be read in.
#[derive(Template)]
#[template(path = "parts/when.html")]
pub struct WhenFields<'a> {
    label: &'a str,
    zone: &'a Zone,
    kept: Option<&'a FormFields>,
}

impl HtmlSafe for Moment {}
impl HtmlSafe for WhenFields<'_> {}

impl From<Option<TimeZone>> for Zone {
    fn from(saved: Option<TimeZone>) -> Self {
        Self(saved)
    }
}

impl Zone {
    pub async fn of(service: &Service, player: Option<PlayerId>) -> Result<Self> {
        match player {
            Some(player) => Ok(Self(service.accounts().zone_of(player).await?)),
            None => Ok(Self(None)),
        }
    }

    /// Saves the zone that the script put into a form, unless the player has one already.
    ///
    /// The form has been carried out by now, so a zone that cannot be saved is only let go.
    pub async fn adopt(service: &Service, caller: &Caller, form: &FormFields) {
        let save = async {
            // The form may have been the caller's first, and have made a player of them.
            if let Some(player) = service.identify(caller.key().clone()).await?.player()
                && service.accounts().zone_of(player).await?.is_none()
            {
                service
                    .accounts()
                    .set_zone(player, form.text("zone"))
                    .await?;
            }
            Ok(())
        };
        save.await.unwrap_or_else(|error: Error| error.log());
    }

    pub fn is_saved(&self) -> bool {
        self.0.is_some()
    }

    pub fn name(&self) -> &str {
        let saved = self.0.as_ref().and_then(TimeZone::iana_name);
        saved.unwrap_or("UTC")
    }

    /// When something happened.
    pub fn moment(&self, time: &Time) -> Moment {
        self.write(*time, "%-d %b %Y, %H:%M %Z", false)
    }

    /// A time to keep, such as a deadline.
    pub fn hour(&self, time: &Time) -> Moment {
        self.write(*time, "%a %-d %b, %H:%M %Z", true)
    }

    /// The fields that [`typed_time`] reads.
    pub fn fields<'a>(&'a self, label: &'a str, kept: Option<&'a FormFields>) -> WhenFields<'a> {
        let zone = self;
        WhenFields { label, zone, kept }
    }

    fn write(&self, time: Time, format: &str, exact: bool) -> Moment {
        let zone = self.0.clone().unwrap_or(TimeZone::UTC);
        let text = time
            .timestamp()
            .to_zoned_datetime(zone)
            .strftime(format)
            .to_string();
        Moment { time, text, exact }
    }
}

/// The time that a form's `at` names in its `zone`.
pub fn typed_time(form: &FormFields) -> Result<Time> {
    let zone = zone_named(form.text("zone"))?;
    let typed = form.text("at").trim().parse::<DateTime>();
    let time = typed.and_then(|typed| zone.to_timestamp(typed));
    time.map(Time::from)
        .map_err(|_| Error::refused("Give a date and a time, such as 2030-10-24 18:00"))
}

/// The zones to suggest: those named for a place.
pub fn zone_names() -> Vec<String> {
    let names = tz::db().available().map(|name| name.to_string());
    let of_a_place = |name: &String| {
        name.contains('/') && name.starts_with(char::is_uppercase) && !name.starts_with("Etc/")
    };
    let mut names: Vec<_> = names.filter(of_a_place).collect();
    names.sort();
    names
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(query: &str) -> Result<String> {
        typed_time(&serde_urlencoded::from_str(query).unwrap()).map(|time| time.to_string())
    }

    #[test]
    fn a_typed_time_is_read_in_the_zone_that_the_form_names() {
        let summer = read("at=2027-07-01T18:00&zone=europe/berlin");
        assert_eq!(summer.unwrap(), "2027-07-01T16:00:00Z");
        let winter = read("at=+2027-01-05+18:00&zone=America/New+York");
        assert_eq!(winter.unwrap(), "2027-01-05T23:00:00Z");
    }

    #[test]
    fn what_is_no_time_is_refused() {
        for at in ["", "soon", "2027-02-30T10:00", "9999-12-31T23:59"] {
            assert!(read(&format!("at={at}&zone=UTC")).is_err(), "{at}");
        }
    }
}
