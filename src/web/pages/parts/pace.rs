//! A game's pace as the fields of a form, and back.

use askama::Template;
use askama::filters::HtmlSafe;
use jiff::SignedDuration;
use strum::VariantArray;

use super::{FormFields, Zone};
use crate::service::{Day, Error, Pace, Result, Schedule, WhenLate, in_words};

const HOUR: u32 = 3600;
const DAY: u32 = 24 * HOUR;
/// The periods that a form offers, in seconds.
pub const PERIODS: [u32; 9] = [
    HOUR,
    4 * HOUR,
    12 * HOUR,
    DAY,
    2 * DAY,
    3 * DAY,
    5 * DAY,
    7 * DAY,
    14 * DAY,
];
const USUAL_PERIOD: u32 = 2 * DAY;
const USUAL_HOUR: &str = "18:00";

/// Each choice with its value, its label and what it means.
const WHEN_LATE: [(WhenLate, &str, &str, &str); 3] = [
    (
        WhenLate::Extend,
        "extend",
        "Extend once",
        "They get one more period, and then give the default answer.",
    ),
    (
        WhenLate::Default,
        "default",
        "Move on",
        "They give the default answer at once.",
    ),
    (
        WhenLate::Wait,
        "wait",
        "Wait",
        "It shows on the desk, and the moderator decides.",
    ),
];

#[derive(Template)]
#[template(path = "parts/pace.html")]
pub struct PaceFields {
    typed: FormFields,
    zone: Zone,
}

impl HtmlSafe for PaceFields {}

impl PaceFields {
    /// The form as it was sent, or if it was not, as it would be for `pace`.
    pub fn new(pace: &Pace, sent: Option<&FormFields>, zone: &Zone) -> Self {
        let sent = sent.filter(|form| form.get("schedule").is_some());
        Self {
            typed: sent.cloned().unwrap_or_else(|| fields_of(pace)),
            zone: zone.clone(),
        }
    }

    /// What the host's form opens with: slow enough for people with jobs, and one lapse is forgiven.
    pub fn suggested() -> Pace {
        Pace {
            schedule: Schedule::Period {
                seconds: USUAL_PERIOD,
                short_seconds: Some(DAY),
            },
            when_late: WhenLate::Extend,
        }
    }

    /// The periods to choose from, and which is chosen. One that was set through the API is kept.
    fn periods(&self, field: &str, usual: Option<u32>) -> Vec<(u32, String, bool)> {
        let chosen = self.typed.text(field).parse().ok().or(usual);
        let mut periods: Vec<_> = PERIODS.into_iter().chain(chosen).collect();
        periods.sort_unstable();
        periods.dedup();
        let option = |seconds| (seconds, period_words(&seconds), Some(seconds) == chosen);
        periods.into_iter().map(option).collect()
    }
}

pub fn period_words(seconds: &u32) -> String {
    in_words(SignedDuration::from_secs((*seconds).into()))
}

fn fields_of(pace: &Pace) -> FormFields {
    let mut fields = Vec::new();
    let mut set = |name: &str, value: &dyn ToString| fields.push((name.into(), value.to_string()));
    match &pace.schedule {
        Schedule::None => set("schedule", &"none"),
        Schedule::Period {
            seconds,
            short_seconds,
        } => {
            set("schedule", &"period");
            set("period", seconds);
            short_seconds.iter().for_each(|short| set("short", short));
        }
        Schedule::Daily {
            time,
            zone,
            days_off,
        } => {
            set("schedule", &"daily");
            set("hour", &time.strftime("%H:%M"));
            set("hour_zone", zone);
            days_off
                .iter()
                .for_each(|it| set("day_off", &it.to_string()));
        }
    }
    let late = WHEN_LATE.iter().filter(|it| it.0 == pace.when_late);
    late.for_each(|(_, value, ..)| set("when_late", value));
    FormFields(fields)
}

/// The pace that a form asks for. The service says whether it can be kept.
pub fn typed_pace(form: &FormFields) -> Result<Pace> {
    let schedule = match form.text("schedule") {
        "none" | "" => Schedule::None,
        "period" => Schedule::Period {
            seconds: form.number("period")?,
            short_seconds: match form.text("short") {
                "" => None,
                _ => Some(form.number("short")?),
            },
        },
        "daily" => Schedule::Daily {
            time: (form.text("hour").trim().parse())
                .map_err(|_| Error::refused("Give the time of day, such as 18:00"))?,
            zone: form.text("hour_zone").to_owned(),
            days_off: (Day::VARIANTS.iter().copied())
                .filter(|day| form.has("day_off", &day.to_string()))
                .collect(),
        },
        _ => return Err(Error::refused("Choose one of the kinds of deadline")),
    };
    let late = WHEN_LATE.iter().find(|it| form.has("when_late", it.1));
    Ok(Pace {
        schedule,
        when_late: late.map(|it| it.0).unwrap_or_default(),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_form_that_is_left_alone_gives_back_its_pace() {
        let daily = Pace {
            schedule: Schedule::Daily {
                time: jiff::civil::time(7, 30, 0, 0),
                zone: "Asia/Tokyo".into(),
                days_off: vec![Day::Monday, Day::Sunday],
            },
            when_late: WhenLate::Wait,
        };
        for pace in [Pace::default(), PaceFields::suggested(), daily] {
            assert_eq!(typed_pace(&fields_of(&pace)).unwrap(), pace);
        }
    }
}
