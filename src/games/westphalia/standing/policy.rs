//! The standing orders of section 7, and their order text.

use super::error::StandingError;
use crate::engine::{Lexicon, Refusal, Words};
use crate::games::westphalia::{Area, Scenario, Theatre, Track};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Policy {
    /// At the next opening talks, and that one only.
    Ready,
    /// Which French army starts in the coming turn.
    First(Theatre),
    Ships {
        fleet: u32,
        keep: u32,
    },
    /// Units while so many would remain. `None` is always debt.
    Italy {
        keep: Option<u32>,
    },
    Unrest(u32),
    Pay {
        track: Track,
        most: u32,
    },
    /// With at least this chance in a hundred. `None` is never.
    Intercept(Option<(u32, Scope)>),
    /// With at least this chance in a hundred. `None` is never.
    Fight(Option<u32>),
    Avoid(Vec<Area>),
    Retreat(Vec<Area>),
    /// While so many units would remain. `None` is never.
    Spoils {
        keep: Option<u32>,
    },
}

/// Whose claims an army intercepts for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scope {
    Own,
    Camp,
}

/// What a policy is about. A power has at most one for each.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Subject {
    Ready,
    First,
    Ships,
    Italy,
    Unrest,
    Pay(Track),
    Intercept,
    Fight,
    Avoid,
    Retreat,
    Spoils,
}

impl Subject {
    pub const ALL: [Self; 12] = [
        Self::First,
        Self::Ready,
        Self::Ships,
        Self::Italy,
        Self::Unrest,
        Self::Pay(Track::Tolerance),
        Self::Pay(Track::Liberties),
        Self::Intercept,
        Self::Spoils,
        Self::Fight,
        Self::Avoid,
        Self::Retreat,
    ];

    /// Its key in the book, and its name in order text.
    pub fn key(self) -> &'static str {
        match self {
            Self::Ready => "ready",
            Self::First => "first",
            Self::Ships => "ships",
            Self::Italy => "italy",
            Self::Unrest => "unrest",
            Self::Pay(Track::Tolerance) => "pay-tolerance",
            Self::Pay(Track::Liberties) => "pay-liberties",
            Self::Intercept => "intercept",
            Self::Fight => "fight",
            Self::Avoid => "avoid",
            Self::Retreat => "retreat",
            Self::Spoils => "spoils",
        }
    }

    pub fn parse(words: &mut Words) -> Result<Self, Refusal> {
        let mut subjects = Lexicon::new("a kind of standing order");
        for subject in Self::ALL {
            subjects.add(subject, &subject.key().replace('-', " "), &[]);
        }
        words.name(&subjects)
    }
}

impl Policy {
    pub fn subject(&self) -> Subject {
        match self {
            Self::Ready => Subject::Ready,
            Self::First(_) => Subject::First,
            Self::Ships { .. } => Subject::Ships,
            Self::Italy { .. } => Subject::Italy,
            Self::Unrest(_) => Subject::Unrest,
            Self::Pay { track, .. } => Subject::Pay(*track),
            Self::Intercept(_) => Subject::Intercept,
            Self::Fight(_) => Subject::Fight,
            Self::Avoid(_) => Subject::Avoid,
            Self::Retreat(_) => Subject::Retreat,
            Self::Spoils { .. } => Subject::Spoils,
        }
    }

    /// Reads what follows `standing`.
    pub fn parse(words: &mut Words, scenario: &Scenario) -> Result<Self, Refusal> {
        let figures = scenario.figures;
        let policy = match Subject::parse(words)? {
            Subject::Ready => Self::Ready,
            Subject::First => Self::First(words.name(&scenario.names.theatres)?),
            Subject::Ships => Self::Ships {
                fleet: at_most(words, scenario, "a number of ships", figures.pieces.fleet)?,
                keep: if words.at_break() {
                    0
                } else {
                    keep(words, scenario)?
                },
            },
            Subject::Italy => Self::Italy {
                keep: unless(words, "debt", |words| keep(words, scenario))?,
            },
            Subject::Unrest => Self::Unrest(at_most(
                words,
                scenario,
                "a number of cards",
                figures.diplomacy.unrest_cards,
            )?),
            Subject::Pay(track) => Self::Pay {
                track,
                most: words.number("an amount of debt")?,
            },
            Subject::Intercept => Self::Intercept(unless(words, "never", |words| {
                Ok((chance(words, scenario)?, scope(words)))
            })?),
            Subject::Fight => Self::Fight(unless(words, "never", |words| chance(words, scenario))?),
            Subject::Avoid => Self::Avoid(ranking(words, scenario)?),
            Subject::Retreat => Self::Retreat(ranking(words, scenario)?),
            Subject::Spoils => Self::Spoils {
                keep: unless(words, "never", |words| keep(words, scenario))?,
            },
        };
        words.end()?;
        Ok(policy)
    }

    /// What follows `standing`.
    pub fn text(&self, scenario: &Scenario) -> String {
        let terms = match self {
            Self::Ready => String::new(),
            Self::First(theatre) => theatre.id().to_owned(),
            Self::Ships { fleet, keep } => format!("{fleet} keep {keep}"),
            Self::Italy { keep: None } => "debt".to_owned(),
            Self::Italy { keep: Some(keep) } | Self::Spoils { keep: Some(keep) } => {
                format!("keep {keep}")
            }
            Self::Unrest(number) | Self::Pay { most: number, .. } | Self::Fight(Some(number)) => {
                number.to_string()
            }
            Self::Intercept(Some((chance, Scope::Own))) => format!("{chance} own"),
            Self::Intercept(Some((chance, Scope::Camp))) => format!("{chance} camp"),
            Self::Intercept(None) | Self::Fight(None) | Self::Spoils { keep: None } => {
                "never".to_owned()
            }
            Self::Avoid(areas) | Self::Retreat(areas) => ids(areas, scenario),
        };
        format!("{} {terms}", self.subject().key())
            .trim_end()
            .to_owned()
    }
}

pub fn ids(areas: &[Area], scenario: &Scenario) -> String {
    let ids: Vec<_> = areas
        .iter()
        .map(|&area| scenario[area].id.as_str())
        .collect();
    ids.join(" ")
}

fn unless<T>(
    words: &mut Words,
    word: &str,
    read: impl FnOnce(&mut Words) -> Result<T, Refusal>,
) -> Result<Option<T>, Refusal> {
    (!words.skip(word)).then(|| read(words)).transpose()
}

fn at_most(
    words: &mut Words,
    scenario: &Scenario,
    noun: &'static str,
    most: u32,
) -> Result<u32, Refusal> {
    within(words.total(noun)?, noun, most).map_err(|error| error.refusal(scenario))
}

fn within(number: u32, noun: &'static str, most: u32) -> Result<u32, StandingError> {
    if number > most {
        return Err(StandingError::TooLarge { number, noun, most });
    }
    Ok(number)
}

fn keep(words: &mut Words, scenario: &Scenario) -> Result<u32, Refusal> {
    words.keyword("keep")?;
    at_most(
        words,
        scenario,
        "a number of units",
        scenario.figures.pieces.units,
    )
}

fn chance(words: &mut Words, scenario: &Scenario) -> Result<u32, Refusal> {
    let noun = "a chance in per cent";
    within(words.percentage(noun)?, noun, 100).map_err(|error| error.refusal(scenario))
}

fn scope(words: &mut Words) -> Scope {
    if words.skip("camp") {
        return Scope::Camp;
    }
    words.skip("own");
    Scope::Own
}

/// An area that is named twice keeps its first place.
fn ranking(words: &mut Words, scenario: &Scenario) -> Result<Vec<Area>, Refusal> {
    let mut areas = Vec::new();
    words.skip("to");
    while !words.at_break() {
        let area = words.name(&scenario.names.areas)?;
        if !areas.contains(&area) {
            areas.push(area);
        }
    }
    Ok(areas)
}
