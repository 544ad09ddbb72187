//! Checks a scenario's areas against the drawing and against each other (rules 1.3 and 1.4).

use std::collections::BTreeMap;
use std::sync::LazyLock;

use super::Scenario;
use super::file::{AreaEntry, File};
use crate::engine::{FileError, FileText, Lexicon, plain_name};
use crate::games::westphalia::{
    Area, AreaInfo, Areas, Army, Claims, PerArea, PerPower, Power, Theatre,
};

pub const MAX_NAME_CHARS: usize = 24;

/// The map is drawn with the areas of the standard scenario, each in its theatre.
static DRAWN: LazyLock<BTreeMap<String, AreaEntry>> = LazyLock::new(|| {
    let file: File = toml::from_str(Scenario::STANDARD).expect("the standard scenario is tested");
    file.area
});

pub fn entries(file: &File) -> impl Iterator<Item = (Area, &String, &AreaEntry)> {
    (0..)
        .zip(&file.area)
        .map(|(index, (id, entry))| (Area(index), id, entry))
}

pub fn areas(text: &FileText, file: &File) -> Result<Vec<AreaInfo>, FileError> {
    if !file.has_own_areas() {
        check_all_drawn(text, file)?;
    }
    let info = |(id, entry): (&String, &AreaEntry)| {
        check_kind(text, id, entry)?;
        Ok(AreaInfo {
            id: id.clone(),
            name: name(text, entry)?,
            theatres: Theatre::ALL
                .into_iter()
                .filter(|&it| entry.is_in(it))
                .collect(),
            faith: entry.faith.as_ref().map(|faith| *faith.get_ref()),
            territories: entry
                .claims
                .as_ref()
                .map_or(0, |claims| claims.get_ref().len() as u32),
            home: entry.home.as_ref().map(|home| *home.get_ref()),
            adjacent: adjacent(text, file, id, entry)?,
        })
    };
    file.area.iter().map(info).collect()
}

pub fn theatre(areas: &[AreaInfo], theatre: Theatre) -> Areas {
    let within = (0..)
        .zip(areas)
        .filter(|(_, info)| info.theatres.contains(&theatre));
    within.map(|(index, _)| Area(index)).collect()
}

impl AreaEntry {
    fn is_in(&self, theatre: Theatre) -> bool {
        self.theatres.get_ref().contains(&theatre)
    }
}

fn check_all_drawn(text: &FileText, file: &File) -> Result<(), FileError> {
    for (id, entry) in &file.area {
        check_drawn(text, id, entry)?;
    }
    if let Some(id) = DRAWN.keys().find(|id| !file.area.contains_key(*id)) {
        let cause = format!("the map is drawn with {id}, but there is no [area.{id}]");
        return Err(text.error_at(file.game.span(), cause));
    }
    Ok(())
}

fn check_drawn(text: &FileText, id: &str, entry: &AreaEntry) -> Result<(), FileError> {
    let Some(drawn) = DRAWN.get(id) else {
        let shown: String = id.chars().take(MAX_NAME_CHARS).collect();
        return Err(text.error_at(
            entry.name.span(),
            format!(
                "our map has no area “{shown}”: for a map of your own, give every area its `at`"
            ),
        ));
    };
    if Theatre::ALL
        .iter()
        .any(|&theatre| drawn.is_in(theatre) != entry.is_in(theatre))
    {
        let theatres: Vec<_> = drawn
            .theatres
            .get_ref()
            .iter()
            .map(|theatre| theatre.id())
            .collect();
        return Err(text.error_at(
            entry.theatres.span(),
            format!("{id} is drawn in {theatres:?}"),
        ));
    }
    Ok(())
}

/// A home has no claims and no faith. Any other area has claims, and in the Empire a faith.
fn check_kind(text: &FileText, id: &str, entry: &AreaEntry) -> Result<(), FileError> {
    let home = entry.home.is_some();
    let wants_faith = !home && entry.is_in(Theatre::Empire);
    let (span, cause) = match (&entry.claims, &entry.faith) {
        (Some(claims), _) if home => (claims.span(), "is a home, so it can have no claims"),
        (None, _) if !home => (
            entry.name.span(),
            "needs either its `claims`, or to be a `home`",
        ),
        _ if !home && Theatre::ALL.iter().all(|&theatre| entry.is_in(theatre)) => (
            entry.theatres.span(),
            "is in both theatres, so it must be France's home",
        ),
        (_, None) if wants_faith => (entry.name.span(), "is in the Empire, so it needs a `faith`"),
        (_, Some(faith)) if !wants_faith => (
            faith.span(),
            "is a home or in the Netherlands, so it has no faith",
        ),
        _ => return Ok(()),
    };
    Err(text.error_at(span, format!("{id} {cause}")))
}

fn name(text: &FileText, entry: &AreaEntry) -> Result<String, FileError> {
    let name = plain_name(entry.name.get_ref());
    let plain = |c: char| c.is_alphabetic() || " -'’.".contains(c);
    if name.chars().count() > MAX_NAME_CHARS
        || !name.starts_with(char::is_alphabetic)
        || !name.chars().all(plain)
    {
        let cause = format!(
            "a name must have from 1 to {MAX_NAME_CHARS} letters, spaces, hyphens and apostrophes"
        );
        return Err(text.error_at(entry.name.span(), cause));
    }
    Ok(name)
}

fn adjacent(text: &FileText, file: &File, id: &str, entry: &AreaEntry) -> Result<Areas, FileError> {
    let neighbours = entry.adjacent.iter().map(|written| {
        let error = |cause| Err(text.error_at(written.span(), cause));
        let Some((area, other_id, other)) =
            entries(file).find(|(_, id, _)| *id == written.get_ref())
        else {
            let shown: String = written.get_ref().chars().take(MAX_NAME_CHARS).collect();
            return error(format!("{id} borders “{shown}”, which is not an area"));
        };
        if other_id == id {
            error(format!("{id} cannot border itself"))
        } else if !Theatre::ALL
            .iter()
            .any(|&theatre| entry.is_in(theatre) && other.is_in(theatre))
        {
            error(format!("{id} and {other_id} are in different theatres"))
        } else if !other.adjacent.iter().any(|back| back.get_ref() == id) {
            error(format!(
                "{id} borders {other_id}, but {other_id} does not border {id}"
            ))
        } else {
            Ok(area)
        }
    });
    neighbours.collect()
}

pub fn claims(text: &FileText, file: &File) -> Result<PerArea<Claims>, FileError> {
    let mut all = PerArea::<Claims>::default();
    for (area, id, entry) in entries(file) {
        let Some(written) = &entry.claims else {
            continue;
        };
        let error = |cause| text.error_at(written.span(), cause);
        let claims = Claims::new(written.get_ref()).filter(|claims| !claims.holders().is_empty());
        all[area] = claims
            .ok_or_else(|| error(format!("{id} must have from 1 to {} claims", Claims::MAX)))?;
        for theatre in entry.theatres.get_ref() {
            if let Some(power) = all[area].iter().find(|&power| !theatre.admits(power)) {
                return Err(error(format!(
                    "{} cannot hold a claim in the {}",
                    power.id(),
                    theatre.name()
                )));
            }
        }
    }
    Ok(all)
}

pub fn homes(text: &FileText, file: &File) -> Result<PerPower<Area>, FileError> {
    let mut homes = PerPower::<Option<Area>>::default();
    for (area, id, entry) in entries(file) {
        let Some(written) = &entry.home else { continue };
        let power = *written.get_ref();
        if Theatre::ALL
            .iter()
            .any(|&theatre| entry.is_in(theatre) != Army::of(power, theatre).is_some())
        {
            let cause = format!(
                "{id} cannot be the home of {}, whose armies fight elsewhere",
                power.id()
            );
            return Err(text.error_at(written.span(), cause));
        }
        if homes[power].replace(area).is_some() {
            return Err(text.error_at(written.span(), format!("{} has two homes", power.id())));
        }
    }
    let mut found = PerPower::from_fn(|_| Area(0));
    for power in Power::ALL {
        // On a host's own board, no line is at fault.
        let span = if file.has_own_areas() {
            file.game.span()
        } else {
            file.powers.span()
        };
        let homeless = || text.error_at(span, format!("no area is the home of {}", power.id()));
        found[power] = homes[power].ok_or_else(homeless)?;
    }
    Ok(found)
}

/// Forms write orders with ids, so a changed name must not capture one, or the word after one.
pub fn check_names(text: &FileText, file: &File) -> Result<(), FileError> {
    let ids = || {
        file.area
            .keys()
            .map(String::as_str)
            .chain(Power::ALL.map(Power::id))
    };
    for (id, entry) in file
        .area
        .iter()
        .filter(|(id, entry)| !file.has_own_areas() && entry.name != DRAWN[*id].name)
    {
        let mut name = Lexicon::new("this name");
        name.add((), entry.name.get_ref(), &[]);
        let captures = |first: &&str| {
            let runs_on = |second: &str| name.read(&format!("{first} {second}")).is_ok();
            let overlaps = |second: &str| second.split('-').next().is_some_and(runs_on);
            (first != id && name.read(first).is_ok()) || ids().any(overlaps)
        };
        if let Some(other) = ids().find(captures) {
            let cause = format!("in an order, this name could be mistaken for {other}");
            return Err(text.error_at(entry.name.span(), cause));
        }
    }
    Ok(())
}
