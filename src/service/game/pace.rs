//! How long players have to answer, and what happens when they do not.

use std::fmt;

use jiff::civil::{Date, Weekday};
use jiff::tz::TimeZone;
use jiff::{SignedDuration, Timestamp, civil};
use serde::{Deserialize, Serialize};
use strum::{Display, VariantArray};
use utoipa::ToSchema;

use crate::engine::list;
use crate::service::durations::in_words;
use crate::service::error::{Error, Result};
use crate::service::limits;
use crate::store::Time;

/// The longest period, extension or absence.
pub const LONGEST: SignedDuration = SignedDuration::from_hours(60 * 24);
/// A daily deadline leaves at least this much, not counting days off.
const FAIR: SignedDuration = SignedDuration::from_hours(12);
/// A shorter break is not worth a whole day more.
const SHORT_BREAK: SignedDuration = SignedDuration::from_hours(1);

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Pace {
    pub schedule: Schedule,
    pub when_late: WhenLate,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(tag = "kind", rename_all = "snake_case", deny_unknown_fields)]
pub enum Schedule {
    #[default]
    None,
    Period {
        seconds: u32,
        /// For a single question, such as whether to intercept.
        short_seconds: Option<u32>,
    },
    Daily {
        #[schema(value_type = String, example = "18:00")]
        time: civil::Time,
        /// A name from the IANA database, such as `Europe/Berlin`.
        zone: String,
        #[serde(default)]
        days_off: Vec<Day>,
    },
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum WhenLate {
    /// Those who are late give their default.
    #[default]
    Default,
    /// They get one more period, and then the default.
    Extend,
    /// The game waits, and the moderator is told.
    Wait,
}

#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Serialize,
    Deserialize,
    ToSchema,
    Display,
    VariantArray,
)]
#[serde(rename_all = "snake_case")]
pub enum Day {
    Monday,
    Tuesday,
    Wednesday,
    Thursday,
    Friday,
    Saturday,
    Sunday,
}

impl Day {
    fn of(weekday: Weekday) -> Self {
        Self::VARIANTS[weekday.to_monday_zero_offset() as usize]
    }
}

/// A zone by its name, in any case, and with spaces for underscores.
pub fn zone_named(name: &str) -> Result<TimeZone> {
    let name = limits::ZONE.required_line(name)?;
    TimeZone::get(&name.replace(' ', "_"))
        .ok()
        .filter(|zone| zone.iana_name().is_some())
        .ok_or_else(|| {
            Error::refused(format!(
                "“{name}” is not a time zone. Name one such as Europe/Berlin or America/New_York"
            ))
        })
}

impl Pace {
    /// The pace in its one spelling, if it can be kept.
    pub(in crate::service) fn checked(mut self) -> Result<Self> {
        match &mut self.schedule {
            Schedule::None => {}
            Schedule::Period {
                seconds,
                short_seconds,
            } => {
                period(*seconds)?;
                if short_seconds.map(period).transpose()? > Some(period(*seconds)?) {
                    return Err(Error::refused(
                        "The period for single questions cannot be the longer one",
                    ));
                }
            }
            Schedule::Daily { zone, days_off, .. } => {
                *zone = zone_named(zone)?.iana_name().unwrap_or_default().to_owned();
                days_off.sort();
                days_off.dedup();
                if days_off.len() == Day::VARIANTS.len() {
                    return Err(Error::refused(
                        "At least one day of the week must have a deadline",
                    ));
                }
            }
        }
        Ok(self)
    }
}

pub fn period(seconds: u32) -> Result<SignedDuration> {
    let period = SignedDuration::from_secs(seconds.into());
    if period.is_zero() || period > LONGEST {
        return Err(Error::refused(format!(
            "A period must be from 1 second to {}",
            in_words(LONGEST)
        )));
    }
    Ok(period)
}

impl Schedule {
    /// The deadline of a question that is asked at `asked`.
    pub(in crate::service) fn deadline(&self, asked: Time, single_question: bool) -> Option<Time> {
        match self {
            Self::None => None,
            Self::Period {
                seconds,
                short_seconds,
            } => {
                let seconds = short_seconds
                    .filter(|_| single_question)
                    .unwrap_or(*seconds);
                Some(asked + SignedDuration::from_secs(seconds.into()))
            }
            Self::Daily { .. } => self.daily(asked, FAIR),
        }
    }

    /// Where a deadline falls after a break that has lasted `lost`, until `now`. A daily one stays
    /// if it still leaves a fair time, or every break would add a day.
    pub(in crate::service) fn after_break(
        &self,
        due: Time,
        lost: SignedDuration,
        now: Time,
    ) -> Time {
        let later = due + lost;
        match self.daily(now, FAIR) {
            Some(fair) if lost < FAIR && fair <= due => due,
            Some(_) if lost >= SHORT_BREAK => {
                self.daily(later, SignedDuration::ZERO).unwrap_or(later)
            }
            _ => later,
        }
    }

    /// The first daily deadline that leaves `least` of working days after `from`.
    fn daily(&self, from: Time, least: SignedDuration) -> Option<Time> {
        let Self::Daily {
            time,
            zone,
            days_off,
        } = self
        else {
            return None;
        };
        let (zone, from) = (TimeZone::get(zone).ok()?, from.timestamp());
        // A time that the clocks skip falls just after the change; one that they repeat, the first time.
        let at = |day: Date, time| zone.to_timestamp(day.to_datetime(time)).ok();
        let mut day = zone.to_datetime(from).date();
        let mut worked = SignedDuration::ZERO;
        for _ in 0..=2 * Day::VARIANTS.len() {
            let tomorrow = day.tomorrow().ok()?;
            if !days_off.contains(&Day::of(day.weekday())) {
                let begins: Timestamp = at(day, civil::Time::midnight())?.max(from);
                let due = at(day, *time)?;
                if due >= from && worked + due.duration_since(begins) >= least {
                    return Some(due.into());
                }
                worked += at(tomorrow, civil::Time::midnight())?.duration_since(begins);
            }
            day = tomorrow;
        }
        None
    }
}

/// In sentences.
impl fmt::Display for Pace {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let words = |seconds: u32| in_words(SignedDuration::from_secs(seconds.into()));
        match &self.schedule {
            Schedule::None => return f.write_str("There are no deadlines."),
            Schedule::Period {
                seconds,
                short_seconds,
            } => {
                write!(f, "Players have {} to answer", words(*seconds))?;
                if let Some(short) = short_seconds {
                    write!(f, ", or {} for a single question", words(*short))?;
                }
            }
            Schedule::Daily {
                time,
                zone,
                days_off,
            } => {
                write!(
                    f,
                    "Answers are due daily at {} {zone}",
                    time.strftime("%H:%M")
                )?;
                if !days_off.is_empty() {
                    write!(
                        f,
                        ", except on {}",
                        list(days_off.iter().map(|day| format!("{day:?}")), "and")
                    )?;
                }
            }
        }
        f.write_str(match self.when_late {
            WhenLate::Default => ". Whoever is late gives the default answer.",
            WhenLate::Extend => {
                ". Whoever is late gets one extension, and then gives the default answer."
            }
            WhenLate::Wait => ". If anyone is late, the game waits for the moderator.",
        })
    }
}
