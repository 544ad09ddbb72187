//! A scenario's units, counters and leaders.

use super::file::Word;
use super::reader::{Ids, Reader};
use super::states;
use crate::engine::{FileError, Id, MAX_IDS, Per, Set};
use crate::games::hre::{Arm, ArmInfo, Card, CardInfo, Leader, LeaderInfo, Notables, Owner, Power};

pub fn arms(reader: &Reader) -> Result<Per<Arm, ArmInfo>, FileError> {
    let units = &reader.file.units;
    let arms = Arm::ALL
        .into_iter()
        .map(|arm| match units.get_ref().get(&arm) {
            None => reader.error_at(units.span(), format!("{} is missing", arm.id())),
            Some(entry) => Ok(ArmInfo {
                cost: entry.cost,
                value: entry.value,
                march: entry.march.into(),
                strength: entry.strength,
                double_for: entry.double_for,
            }),
        });
    arms.collect()
}

pub fn mix(
    reader: &Reader,
    cards: &Per<Card, CardInfo>,
) -> Result<Vec<(Owner, Arm, u32)>, FileError> {
    let mut mix = Vec::new();
    for (nation, counts) in reader.file.mix.get_ref() {
        let owner = owner_named(reader, cards, nation)?;
        mix.extend(counts.iter().map(|(&arm, count)| (owner, arm, count.0)));
    }
    Ok(mix)
}

pub fn mercenaries(reader: &Reader) -> Result<Vec<(Set<Arm>, u32)>, FileError> {
    let mut used = Set::one(Arm::Fleet);
    let counters = reader.file.mercenaries.counters.iter().map(|counters| {
        let sides: Set<Arm> = counters.get_ref().sides.iter().copied().collect();
        if !(sides & used).is_empty() {
            return reader.error_at(
                counters.span(),
                "a type can be on one kind of counter only, and a fleet on none",
            );
        }
        used = used | sides;
        Ok((sides, counters.get_ref().count.0))
    });
    counters.collect()
}

/// 1.9: each counter's names, and after them an unrated leader.
pub fn leaders(
    reader: &Reader,
    ids: &Ids,
    cards: &Per<Card, CardInfo>,
) -> Result<Per<Leader, LeaderInfo>, FileError> {
    let mut leaders: Vec<LeaderInfo> = Vec::new();
    for (nation, counters) in reader.file.leaders.get_ref() {
        let nation = (nation.get_ref() != "mercenaries")
            .then(|| owner_named(reader, cards, nation))
            .transpose()?;
        for names in counters {
            let (first, end) = (leaders.len(), leaders.len() + names.get_ref().len() + 1);
            let (Some(eldest), true) = (names.get_ref().first(), end <= MAX_IDS) else {
                return reader.error_at(
                    names.span(),
                    format!("a counter needs a name, and all can have {MAX_IDS} leaders"),
                );
            };
            let counter = (first..end).map(Leader::from_index).collect();
            let unrated = (
                format!("heir-of-{}", reader.slug(&eldest.name)?),
                format!("Heir of {}", reader.name(&eldest.name)?),
                0,
                &[][..],
            );
            let named = names.get_ref().iter().map(|entry| {
                Ok((
                    reader.slug(&entry.name)?,
                    reader.name(&entry.name)?,
                    entry.rating,
                    entry.pro.as_slice(),
                ))
            });
            for entry in named.chain([Ok::<_, FileError>(unrated)]) {
                let (id, name, rating, pro) = entry?;
                if leaders.iter().any(|other| other.id == id) {
                    return reader
                        .error_at(names.span(), format!("there are two leaders called {name}"));
                }
                leaders.push(LeaderInfo {
                    id,
                    name,
                    rating,
                    nation,
                    pro: pro
                        .iter()
                        .map(|word| states::party(reader, ids, word))
                        .collect::<Result<_, _>>()?,
                    counter,
                });
            }
        }
    }
    Ok(leaders.into_iter().collect())
}

pub fn notables(reader: &Reader, leaders: &Per<Leader, LeaderInfo>) -> Result<Notables, FileError> {
    let find = |id: &str| match leaders.select(|leader| leader.id == id).iter().next() {
        Some(leader) => Ok(leader),
        None => reader.error_at(
            reader.file.leaders.span(),
            format!("the rules need a leader called {id}"),
        ),
    };
    Ok(Notables {
        gustavus: find("gustavus")?,
        mansfeld: find("mansfeld")?,
        saxe_weimar: find("saxe-weimar")?,
        wallenstein: find("wallenstein")?,
    })
}

fn owner_named(
    reader: &Reader,
    cards: &Per<Card, CardInfo>,
    word: &Word,
) -> Result<Owner, FileError> {
    let power = Power::ALL
        .into_iter()
        .find(|power| power.id() == word.get_ref())
        .map(Owner::Power);
    let minor = cards
        .select(|card| card.army.as_ref() == Some(word.get_ref()))
        .iter()
        .next();
    let found = power.or(minor.map(Owner::Minor));
    found.map_or_else(
        || {
            reader.error_at(
                word.span(),
                format!("“{word}” is not a power, nor the `army` of a card"),
            )
        },
        Ok,
    )
}
