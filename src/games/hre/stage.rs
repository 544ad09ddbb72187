//! Sets the keys of section 11: for a scenario's opening, a case file or a moderator's correction.

use strum::IntoEnumIterator;

use super::referee::Referee;
use super::sequence::{self, Chapter};
use super::{Owner, Place, Power, Powers, Realm, Scenario, Status, Unit, Whereabouts, check};
use crate::engine::{BadSetting, Lexicon, Refusal, Setup, Value, Words, list};

/// Far above any figure of a real game.
const MAX_CROWNS: i64 = 9999;
const MAX_UNITS: u32 = 99;

type Read<T> = Result<T, Refusal>;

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
        set(referee.scenario, referee.realm, key, value)
            .map_err(|why| bad(key, why.to_string()))?;
    }
    let units = setup.set.keys().find(|key| key.starts_with("units."));
    check::mercenaries(referee.now())
        .map_err(|cause| bad(units.map_or("set", String::as_str), cause))?;
    sequence::play_from(referee, first);
    Ok(())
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
            _ => {
                return Err(Refusal::new(format!(
                    "It must be a whole number from 0 to {MAX_CROWNS}"
                )));
            }
        },
        _ => {
            return Err(Refusal::new(
                "That is not a key that can be set (see section 11 of the rules)",
            ));
        }
    }
    Ok(())
}

fn words(value: &Value) -> Read<Words> {
    match value {
        Value::Text(text) => Words::new(text),
        _ => Err(Refusal::new("It must be text in quotes")),
    }
}

fn items(value: &Value) -> Read<&[Value]> {
    match value {
        Value::List(items) if items.len() <= MAX_UNITS as usize => Ok(items),
        _ => Err(Refusal::new(format!(
            "It must be a list of at most {MAX_UNITS} items"
        ))),
    }
}

/// Reads a text to its end.
fn whole<T>(value: &Value, read: impl FnOnce(&mut Words) -> Read<T>) -> Read<T> {
    let mut words = words(value)?;
    let found = read(&mut words)?;
    if words.is_empty() {
        Ok(found)
    } else {
        Err(words.expected("nothing more"))
    }
}

fn optional<T: Clone + PartialEq>(value: &Value, lexicon: &Lexicon<T>) -> Read<Option<T>> {
    whole(value, |words| {
        (!words.is_empty()).then(|| words.name(lexicon)).transpose()
    })
}

fn province(scenario: &Scenario, words: &mut Words) -> Read<Place> {
    words.name(&scenario.names.provinces)
}

fn status(scenario: &Scenario, words: &mut Words) -> Read<Status> {
    type Of = fn(Power) -> Status;
    let of_a_power: [(&str, Of); 3] = [
        ("conquered", Status::Conquered),
        ("influenced", Status::Influenced),
        ("controlled", Status::Controlled),
    ];
    if let Some((_, status)) = of_a_power.into_iter().find(|(word, _)| words.skip(word)) {
        words.name(&scenario.names.powers).map(status)
    } else if words.skip("ceded") {
        words.name(&scenario.names.leaders).map(Status::Ceded)
    } else if words.skip("removed") {
        Ok(Status::Removed)
    } else if words.skip("independent") {
        Ok(Status::Independent)
    } else {
        Err(words.expected("independent, conquered, influenced, controlled, ceded or removed"))
    }
}

fn whereabouts(scenario: &Scenario, words: &mut Words) -> Read<Whereabouts> {
    if words.is_empty() {
        Ok(Whereabouts::Waiting)
    } else if words.skip("dead") {
        Ok(Whereabouts::Dead)
    } else if words.skip("captive") {
        words.name(&scenario.names.powers).map(Whereabouts::Captive)
    } else {
        match words.name(&scenario.names.owners)? {
            Owner::Marauders => Err(Refusal::new("Marauders have no leaders")),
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
    unit.strength -= u32::from(words.skip("wounded"));
    let info = &scenario[place];
    let fault = if count > MAX_UNITS {
        format!("A place can be given at most {MAX_UNITS} units of a type")
    } else if unit.strength == 0 {
        "Only a unit of two strength points can be wounded".into()
    } else if if arm.is_land() {
        info.is_sea
    } else {
        info.by_sea.is_empty()
    } {
        format!("{} cannot hold {}", info.name, arm.noun(2))
    } else {
        return Ok(vec![unit; count as usize]);
    };
    Err(Refusal::new(fault))
}

fn move_order(scenario: &Scenario, value: &Value) -> Read<Vec<Power>> {
    let order = items(value)?
        .iter()
        .map(|item| whole(item, |words| words.name(&scenario.names.powers)));
    let order = order.collect::<Read<Vec<_>>>()?;
    let complete = order.len() == Power::ALL.len()
        && order.iter().copied().collect::<Powers>() == Power::EVERY;
    complete
        .then_some(order)
        .ok_or_else(|| Refusal::new("It must name each power once"))
}
