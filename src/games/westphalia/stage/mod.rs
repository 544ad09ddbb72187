//! Sets up the position of a case file (section 8).
//!
//! It writes to the state directly, and calls `check` to see that the position is possible.

mod error;

use super::deals::Term;
use super::referee::Referee;
use super::sequence::{self, Part};
use super::{
    Army, Claims, Faith, Goal, Goals, Power, Powers, ROUNDS, Step, Theatre, Track, TradedCard,
    UnrestCard, check, ending,
};
use crate::engine::{BadSetting, Lexicon, Setup, Value, Words};

pub use error::SettingError;

/// Far above any figure of a real game.
const MAX_FIGURE: u32 = 9999;
const MAX_ITEMS: usize = 99;
/// Austria's goal, unless the case sets another.
const USUAL_GOAL: &str = "balance";

type Read<T> = Result<T, SettingError>;

fn bad(key: &str, cause: impl Into<String>) -> BadSetting {
    BadSetting {
        key: key.to_owned(),
        cause: cause.into(),
    }
}

pub fn stage(referee: &mut Referee, setup: &Setup) -> Result<(), BadSetting> {
    let (step, first) = match setup.start.as_str() {
        "opening" => (Step::Opening, Some(Part::OpeningTalks)),
        "initiative" => (Step::Opening, Some(Part::Initiative)),
        "closing" => (Step::Closing, Some(Part::ClosingTalks)),
        "military" => (Step::Activate, Some(Part::Military)),
        "resolution" => (Step::Over, None),
        _ => {
            return Err(bad(
                "start",
                "must be opening, initiative, closing, military or resolution",
            ));
        }
    };
    let last = ROUNDS - u32::from(step.is_military());
    if !(1..=last).contains(&setup.round) {
        return Err(bad("round", format!("must be from 1 to {last}")));
    }
    (referee.europe.round, referee.europe.step) = (setup.round, step);
    keep(
        referee,
        referee
            .scenario
            .names
            .goals
            .read(USUAL_GOAL)
            .unwrap_or(Goal(0)),
    );
    for (key, value) in &setup.set {
        set(referee, key, value).map_err(|error| bad(key, error.to_string()))?;
    }
    settle_armies(referee, setup)?;
    check_whole(referee, setup)?;
    match first {
        Some(part) => sequence::play_from(referee, part),
        None => ending::resolve_debts(referee),
    }
    Ok(())
}

fn keep(referee: &mut Referee, goal: Goal) {
    referee.secrets.goals = Goals {
        drawn: vec![goal],
        kept: Some(goal),
    };
    referee.europe.goal_chosen = true;
}

pub fn set(referee: &mut Referee, key: &str, value: &Value) -> Read<()> {
    let (scenario, names) = (referee.scenario, &referee.scenario.names);
    let (europe, decks) = (&mut *referee.europe, &mut referee.secrets.decks);
    let (head, tail) = key.split_once('.').unwrap_or((key, ""));
    match (head, tail) {
        ("tolerance", "") => europe.tolerance = number(value, scenario.figures.tracks.top)?,
        ("liberties", "") => europe.liberties = number(value, scenario.figures.tracks.top)?,
        ("peace", "") => match value {
            Value::Flag(peace) => europe.peace = *peace,
            _ => return Err(SettingError::NotAFlag),
        },
        ("recatholicized", "") => {
            europe.recatholicized = items(value, |item| name(item, &names.areas))?
                .into_iter()
                .collect();
            if europe
                .recatholicized
                .iter()
                .any(|area| scenario[area].faith != Some(Faith::Protestant))
            {
                return Err(SettingError::NotProtestant);
            }
        }
        ("truces", "") => europe.truces = items(value, |item| truce(item, &names.powers))?,
        ("turn-order", "") => {
            let order = items(value, |item| name(item, &names.powers))?;
            let complete = order.iter().copied().collect::<Powers>() == Power::EVERY;
            europe.turn_order = order
                .try_into()
                .ok()
                .filter(|_| complete)
                .ok_or(SettingError::NotEachPowerOnce)?;
        }
        ("deck", "commerce") => {
            decks.commerce = items(value, |item| number(item, MAX_FIGURE))?;
            europe.commerce_left = decks.commerce.len() as u32;
        }
        ("deck", "unrest") => {
            decks.unrest = items(value, unrest_card)?;
            europe.unrest_left = decks.unrest.len() as u32;
        }
        ("at", id) => {
            let army = Army::ALL
                .into_iter()
                .find(|army| army.id() == id)
                .ok_or(SettingError::NoSuchArmy)?;
            europe.at[army] = (!text(value)?.is_empty())
                .then(|| name(value, &names.areas))
                .transpose()?;
        }
        ("claims", id) => {
            let area = scenario.area(id).ok_or(SettingError::NoSuchArea)?;
            let holders = items(value, |item| name(item, &names.powers))?;
            europe.claims[area] = Claims::new(&holders).ok_or(SettingError::TooManyClaims)?;
            check::claims(referee.now()).map_err(SettingError::Impossible)?;
        }
        _ => {
            return set_power(
                referee,
                Power::ALL.into_iter().find(|power| power.id() == head),
                tail,
                value,
            );
        }
    }
    Ok(())
}

fn set_power(referee: &mut Referee, power: Option<Power>, key: &str, value: &Value) -> Read<()> {
    let (pieces, split) = (
        referee.scenario.figures.pieces,
        referee.now().french_split(),
    );
    let europe = &mut *referee.europe;
    match (power, key) {
        (Some(power), "debt") => europe.debt[power] = number(value, MAX_FIGURE)?,
        (Some(power), "prestige") => europe.prestige[power] = number(value, pieces.prestige)?,
        (Some(power), "units") => europe.units[power] = number(value, pieces.units)?,
        (Some(Power::Dutch), "ships") => europe.ships = number(value, pieces.fleet)?,
        (Some(Power::Dutch), "cards") => {
            referee.secrets.hand = items(value, |item| number(item, MAX_FIGURE))?;
            referee.secrets.hand.sort_unstable();
            europe.hand_size = referee.secrets.hand.len() as u32;
        }
        (Some(holder), "cards") => {
            let values = items(value, |item| number(item, MAX_FIGURE))?;
            europe
                .traded
                .extend(values.into_iter().map(|value| TradedCard { holder, value }));
            europe.traded.sort_unstable();
        }
        (Some(Power::France), "empire" | "netherlands") => {
            let theatre = if key == "empire" {
                Theatre::Empire
            } else {
                Theatre::Netherlands
            };
            europe.french_armies.get_or_insert(split)[theatre as usize] =
                number(value, pieces.army)?;
        }
        (Some(Power::Austria), "goal") => {
            keep(referee, name(value, &referee.scenario.names.goals)?)
        }
        _ => return Err(SettingError::UnknownKey),
    }
    Ok(())
}

/// France's armies give its total; and in the field, an army with no units is off the map.
fn settle_armies(referee: &mut Referee, setup: &Setup) -> Result<(), BadSetting> {
    let step = referee.europe.step;
    if let Some([empire, netherlands]) = referee.europe.french_armies {
        let (units, total) = (
            &mut referee.europe.units[Power::France],
            empire + netherlands,
        );
        if setup.set.contains_key("france.units") && *units != total {
            return Err(bad(
                "france.units",
                format!("must be {total}, the sum of France's two armies"),
            ));
        }
        *units = total;
    }
    if step == Step::Opening {
        referee.europe.french_armies = None;
    } else if step.is_military() {
        referee.europe.units[Power::France] = referee.now().french_total();
        referee.europe.french_armies = Some(referee.now().french_split());
    }
    for army in Army::ALL {
        if !step.is_diplomacy() && referee.now().size(army) == 0 {
            referee.europe.at[army] = None;
        }
    }
    Ok(())
}

/// An error of several keys together is laid at one of them.
fn check_whole(referee: &Referee, setup: &Setup) -> Result<(), BadSetting> {
    let now = referee.now();
    let checks: [(_, &[&str]); 3] = [
        (
            check::units(now),
            &[".units", ".ships", ".empire", ".netherlands"],
        ),
        (check::prestige(now), &[".prestige"]),
        (check::camps_apart(now), &["at."]),
    ];
    checks.into_iter().try_for_each(|(checked, marks)| {
        let key = setup
            .set
            .keys()
            .find(|key| marks.iter().any(|mark| key.contains(mark)));
        checked.map_err(|cause| bad(key.map_or("set", String::as_str), cause))
    })
}

fn number(value: &Value, most: u32) -> Read<u32> {
    match value {
        Value::Number(number) if (0..=most.into()).contains(number) => Ok(*number as u32),
        _ => Err(SettingError::NotANumber { most }),
    }
}

fn text(value: &Value) -> Read<&str> {
    match value {
        Value::Text(text) => Ok(text.trim()),
        _ => Err(SettingError::NotText),
    }
}

fn name<T: Clone + PartialEq>(value: &Value, lexicon: &Lexicon<T>) -> Read<T> {
    Ok(lexicon.read(text(value)?)?)
}

fn items<T>(value: &Value, read: impl Fn(&Value) -> Read<T>) -> Read<Vec<T>> {
    match value {
        Value::List(items) if items.len() <= MAX_ITEMS => items.iter().map(read).collect(),
        _ => Err(SettingError::NotAList { most: MAX_ITEMS }),
    }
}

fn truce(value: &Value, powers: &Lexicon<Power>) -> Read<Powers> {
    let pair = Words::new(text(value)?).ok().and_then(|mut words| {
        let (one, other) = (words.name(powers).ok()?, words.name(powers).ok()?);
        (words.is_empty() && one.camp() != other.camp()).then(|| Powers::pair(one, other))
    });
    pair.filter(|&pair| pair != Term::Peace.parties())
        .ok_or(SettingError::NotATruce)
}

fn unrest_card(value: &Value) -> Read<UnrestCard> {
    let card = Words::new(text(value)?).ok().and_then(|mut words| {
        let track = Track::ALL
            .into_iter()
            .find(|track| words.skip(track.id()))?;
        let debt = words
            .number("a debt")
            .ok()
            .filter(|&debt| debt <= MAX_FIGURE)?;
        words.is_empty().then_some(UnrestCard { track, debt })
    });
    card.ok_or(SettingError::NotAnUnrestCard)
}
