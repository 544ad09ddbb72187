//! Sets the keys of section 11: for a scenario's opening, a case file or a moderator's correction.
//!
//! It writes to the state directly, and calls `check` to see that the position is possible.

mod error;

use strum::IntoEnumIterator;

use super::error::ensure;
use super::referee::Referee;
use super::sequence::{self, Chapter};
use super::{Owner, Place, Power, Powers, Realm, Scenario, Status, Unit, Whereabouts, check};
use crate::engine::{BadSetting, Lexicon, Setup, Value, Words, list};

pub use error::SettingError;

/// Far above any figure of a real game.
const MAX_CROWNS: i64 = 9999;
const MAX_UNITS: u32 = 99;

type Read<T> = Result<T, SettingError>;

pub fn stage(referee: &mut Referee, setup: &Setup) -> Result<(), BadSetting> {
    let bad = |key: &str, cause: String| BadSetting {
        key: key.to_owned(),
        cause,
    };
    let Some(first) = Chapter::iter().find(|chapter| chapter.id() == setup.start) else {
        let ids = list(Chapter::iter().map(Chapter::id), "or");
        return Err(bad("start", format!("must be {ids}")));
    };
    let last = referee.scenario.calendar.turns;
    if !(1..=last).contains(&setup.round) {
        return Err(bad("round", format!("must be from 1 to {last}")));
    }
    referee.realm.turn = setup.round;
    for (key, value) in &setup.set {
        match key.as_str() {
            "options" => check_options(referee.scenario, value),
            _ => set(referee.scenario, referee.realm, key, value),
        }
        .map_err(|why| bad(key, why.refusal(referee.scenario).to_string()))?;
    }
    let units = setup.set.keys().find(|key| key.starts_with("units."));
    check::mercenaries(referee.now())
        .map_err(|cause| bad(units.map_or("set", String::as_str), cause))?;
    sequence::play_from(referee, first);
    Ok(())
}

/// The options that a case lists are a host's, so its scenario has been loaded with them.
fn check_options(scenario: &Scenario, listed: &Value) -> Read<()> {
    let is_on =
        |name: &Value| scenario.options.tactical_battles && *name == "tactical-battles".into();
    ensure(
        items(listed)?.iter().all(is_on),
        SettingError::UnknownOption,
    )
}

pub fn set(scenario: &Scenario, realm: &mut Realm, key: &str, value: &Value) -> Read<()> {
    let names = &scenario.names;
    let provinces = || {
        items(value)?
            .iter()
            .map(|item| province(scenario, &mut words(item)?))
            .collect::<Read<Vec<_>>>()
    };
    match key.split_once('.').unwrap_or((key, "")) {
        ("card", id) => {
            let card = names.cards.read(id)?;
            realm.cards[card] = whole(value, |words| status(scenario, words))?;
            if scenario.opening.cards.keys().contains(card)
                && realm.cards[card] != scenario.opening.cards[card]
            {
                realm.interrupted.insert(card);
            }
        }
        ("units", id) => {
            let place = names.places.read(id)?;
            realm.units.retain(|unit| unit.place != place);
            for item in items(value)? {
                realm
                    .units
                    .extend(whole(item, |words| units(scenario, place, words))?);
            }
        }
        ("leader", id) => {
            realm.leaders[names.leaders.read(id)?] =
                whole(value, |words| whereabouts(scenario, words))?
        }
        ("taken", id) => {
            realm.taken[province(scenario, &mut Words::new(id)?)?] = optional(value, &names.powers)?
        }
        ("looted", "") => {
            realm.looted = provinces()?
                .into_iter()
                .map(|place| (place, realm.turn))
                .collect()
        }
        ("in-city", "") => realm.in_city = provinces()?.into_iter().collect(),
        ("move-order", "") => realm.move_order = move_order(scenario, value)?,
        (power, "alliance") => {
            realm.alliance[names.powers.read(power)?] = optional(value, &names.alliances)?
        }
        (power, "crowns") => match value {
            Value::Number(crowns @ 0..=MAX_CROWNS) => {
                realm.crowns[names.powers.read(power)?] = *crowns as u32
            }
            _ => return Err(SettingError::NotCrowns { most: MAX_CROWNS }),
        },
        _ => return Err(SettingError::UnknownKey),
    }
    Ok(())
}

fn words(value: &Value) -> Read<Words> {
    match value {
        Value::Text(text) => Ok(Words::new(text)?),
        _ => Err(SettingError::NotText),
    }
}

fn items(value: &Value) -> Read<&[Value]> {
    match value {
        Value::List(items) if items.len() <= MAX_UNITS as usize => Ok(items),
        _ => Err(SettingError::NotAList { most: MAX_UNITS }),
    }
}

/// Reads a text to its end.
fn whole<T>(value: &Value, read: impl FnOnce(&mut Words) -> Read<T>) -> Read<T> {
    let mut words = words(value)?;
    let found = read(&mut words)?;
    if words.is_empty() {
        Ok(found)
    } else {
        Err(words.expected("nothing more").into())
    }
}

fn optional<T: Clone + PartialEq>(value: &Value, lexicon: &Lexicon<T>) -> Read<Option<T>> {
    whole(value, |words| {
        Ok((!words.is_empty())
            .then(|| words.name(lexicon))
            .transpose()?)
    })
}

fn province(scenario: &Scenario, words: &mut Words) -> Read<Place> {
    Ok(words.name(&scenario.names.provinces)?)
}

fn status(scenario: &Scenario, words: &mut Words) -> Read<Status> {
    type Of = fn(Power) -> Status;
    let of_a_power: [(&str, Of); 3] = [
        ("conquered", Status::Conquered),
        ("influenced", Status::Influenced),
        ("controlled", Status::Controlled),
    ];
    if let Some((_, status)) = of_a_power.into_iter().find(|(word, _)| words.skip(word)) {
        Ok(status(words.name(&scenario.names.powers)?))
    } else if words.skip("ceded") {
        Ok(Status::Ceded(words.name(&scenario.names.leaders)?))
    } else if words.skip("removed") {
        Ok(Status::Removed)
    } else if words.skip("independent") {
        Ok(Status::Independent)
    } else {
        let statuses = "independent, conquered, influenced, controlled, ceded or removed";
        Err(words.expected(statuses).into())
    }
}

fn whereabouts(scenario: &Scenario, words: &mut Words) -> Read<Whereabouts> {
    if words.is_empty() {
        Ok(Whereabouts::Waiting)
    } else if words.skip("dead") {
        Ok(Whereabouts::Dead)
    } else if words.skip("captive") {
        Ok(Whereabouts::Captive(words.name(&scenario.names.powers)?))
    } else {
        match words.name(&scenario.names.owners)? {
            Owner::Marauders => Err(SettingError::MaraudersHaveNoLeaders),
            owner => Ok(Whereabouts::Serving(owner, province(scenario, words)?)),
        }
    }
}

fn units(scenario: &Scenario, place: Place, words: &mut Words) -> Read<Vec<Unit>> {
    let owner = words.name(&scenario.names.owners)?;
    let count = words.number("a number of units")?;
    let arm = words.name(&scenario.names.arms)?;
    let mercenary = words.skip("mercenary") || owner == Owner::Marauders;
    let mut unit = scenario.unit(owner, arm, mercenary, place);
    if let (Owner::Power(owner), false) = (owner, mercenary)
        && words.skip("of")
    {
        unit = scenario.unit(
            words.name(&scenario.names.powers)?.into(),
            arm,
            false,
            place,
        );
        unit.pass_to(owner);
    }
    unit.strength -= u32::from(words.skip("wounded"));
    let info = &scenario[place];
    let misplaced = if arm.is_land() {
        info.is_sea
    } else {
        info.by_sea.is_empty()
    };
    if count > MAX_UNITS {
        Err(SettingError::TooManyUnits { most: MAX_UNITS })
    } else if unit.strength == 0 {
        Err(SettingError::CannotBeWounded)
    } else if misplaced {
        Err(SettingError::CannotHold(place, arm))
    } else {
        Ok(vec![unit; count as usize])
    }
}

fn move_order(scenario: &Scenario, value: &Value) -> Read<Vec<Power>> {
    let order = items(value)?
        .iter()
        .map(|item| whole(item, |words| Ok(words.name(&scenario.names.powers)?)));
    let order = order.collect::<Read<Vec<_>>>()?;
    let complete = order.len() == Power::ALL.len()
        && order.iter().copied().collect::<Powers>() == Power::EVERY;
    complete
        .then_some(order)
        .ok_or(SettingError::NotEachPowerOnce)
}
