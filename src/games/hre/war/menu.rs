//! The answers that the moving power is offered, and those for its marches.

use super::{
    Army, Clash, Ground, Head, RULE, Reach, Stage, army, force, forts, limits, order, points,
};
use crate::engine::{Answer, Choice, FieldKind, Need, Prompt, list};
use crate::games::hre::prompts::common::Detail;
use crate::games::hre::referee::SIDES;
use crate::games::hre::{Arm, Leaders, Place, Places, Troops};

/// Everything that the moving power can do.
pub struct Menu<'a> {
    pub ground: Ground<'a>,
    pub detail: Detail,
}

impl Menu<'_> {
    pub fn prompt(&self) -> Prompt {
        let (now, power) = (self.ground.now, self.ground.power);
        let mut answers = Vec::new();
        let mut seen = Places::NONE;
        for head in army::heads(now, power) {
            let Ok((place, _)) = army::locate(now, power, head) else {
                continue;
            };
            answers.extend(self.marches(head, true));
            if !seen.contains(place) {
                seen.insert(place);
                let together = now.realm.leaders_in(place) & army::leaders_of(now, power);
                if together.len() > 1 && matches!(head, Head::Leaders(_)) {
                    answers.extend(self.marches(Head::Leaders(together), false));
                }
                answers.extend(self.assaults(head, place));
            }
        }
        let ports: Places = now
            .realm
            .units
            .iter()
            .filter(|unit| unit.arm == Arm::Fleet)
            .map(|unit| unit.place)
            .collect();
        answers.extend(ports.iter().flat_map(|place| self.voyages(place)));
        if self.detail == Detail::Full {
            for answer in &mut answers {
                answer.group = self.heading(answer);
            }
            let pressing = self
                .arrivals()
                .map(|place| &now.scenario[place].id)
                .collect::<Vec<_>>();
            answers.sort_by_key(|answer| {
                !answer
                    .place
                    .as_ref()
                    .is_some_and(|it| pressing.contains(&it))
            });
        }
        answers.push(Answer::new("Halt", "halt").note("Ends your move for this turn."));
        let whose = if now.realm.campaign.stage == Stage::Poles {
            "Poland is invaded. What will the Poles do?".into()
        } else {
            format!(
                "It is the move of {}. {}What will it do?",
                power.in_sentence(),
                limits::notice(now, power)
            )
        };
        Prompt {
            key: "move",
            need: Need::Owed,
            text: whose,
            help: "Give as many orders as you like, then halt. Friendly land is quick to cross. To take a province, beat its garrison: storm or besiege a city, or attack where there is none.".into(),
            rule: RULE,
            default: "halt".into(),
            answers,
        }
    }

    /// Where an army has come this turn and can still attack, storm, besiege or loot.
    fn arrivals(&self) -> impl Iterator<Item = Place> {
        let now = self.ground.now;
        let bare = Menu {
            ground: self.ground,
            detail: Detail::Bare,
        };
        army::leaders_of(now, self.ground.power)
            .iter()
            .filter_map(move |leader| {
                now.realm.campaign.effort(leader).origin?;
                let place = now.realm.leaders[leader].place()?;
                (!bare
                    .assaults(Head::Leaders(Leaders::one(leader)), place)
                    .is_empty())
                .then_some(place)
            })
    }

    /// Answers stand together by where they begin.
    fn heading(&self, answer: &Answer) -> Option<String> {
        let now = self.ground.now;
        let mut places = now.scenario.places.keys().iter();
        let place = places.find(|&it| Some(&now.scenario[it].id) == answer.place.as_ref())?;
        let leaders = now.realm.leaders_in(place) & army::leaders_of(now, self.ground.power);
        let names = list(leaders.iter().map(|it| &now.scenario[it].name), "and");
        let province = &now.scenario[place].name;
        Some(if names.is_empty() {
            province.clone()
        } else {
            format!("{province} · {names}")
        })
    }

    pub fn note(&self, note: impl FnOnce() -> String) -> Option<String> {
        (self.detail == Detail::Full).then(note)
    }

    pub fn troops(&self, units: &[usize]) -> Troops {
        units
            .iter()
            .map(|&index| &self.ground.now.realm.units[index])
            .collect()
    }

    fn marches(&self, head: Head, in_part_too: bool) -> Vec<Answer> {
        let (now, scenario) = (self.ground.now, self.ground.now.scenario);
        let Some((army, reach)) = self
            .ground
            .marches(head)
            .filter(|(_, reach)| !reach.destinations().is_empty())
        else {
            return Vec::new();
        };
        let (name, text, troops) = (
            head.title(now.scenario),
            order::head_text(scenario, head),
            self.troops(&army.units),
        );
        let choices = |places: Places| FieldKind::Choice {
            choices: places
                .iter()
                .map(|to| self.destination(&army, &reach, to))
                .collect(),
        };
        let mut whole = Answer::new(
            format!("March {name}"),
            format!("march {text} to {{route}}"),
        )
        .field("route", "To", choices(reach.destinations()));
        let left = points(scenario.war.march_halves.saturating_sub(army.spent));
        whole.note = self.note(|| {
            format!(
                "In {} with {troops}, and {left} points left.",
                scenario[army.place].name
            )
        });
        whole.place = Some(scenario[army.place].id.clone());

        // A part of the army may be no units at all, so it goes only where that would be legal.
        let turkey = scenario[scenario.landmarks.turkey].provinces;
        let quiet = (reach.destinations() - self.ground.defended)
            .filter(|to| reach.route(to).iter().all(|&step| !turkey.contains(step)));
        let tired = army::followers(now, self.ground.power, army.place, army.leaders)
            .iter()
            .any(|&index| now.realm.units[index].effort.spent > army.spent);
        if !in_part_too || troops.is_empty() || quiet.is_empty() || tired {
            return vec![whole];
        }
        let counts: Vec<_> = troops
            .iter()
            .map(|(arm, _)| format!("{{{0}}} {0}", arm.id()))
            .collect();
        let part = Answer::new(
            format!("March {name} with only these"),
            format!("march {text} with {} to {{route}}", counts.join(", ")),
        );
        let part = troops
            .iter()
            .enumerate()
            .fold(part, |answer, (index, (arm, most))| {
                let min = u32::from(index == 0 && army.leaders.is_empty());
                answer.field(arm.id(), arm.noun(2), FieldKind::number(min, most))
            });
        let part = part.place(&scenario[army.place].id);
        vec![whole, part.field("route", "To", choices(quiet))]
    }

    fn destination(&self, army: &Army, reach: &Reach, to: Place) -> Choice {
        let (now, scenario) = (self.ground.now, self.ground.now.scenario);
        let (route, cost) = (reach.route(to), reach.cost(to).unwrap_or(0));
        let over = (army.spent + cost).saturating_sub(scenario.war.march_halves);
        let value = order::route_text(scenario, &route) + if over > 0 { " forced" } else { "" };
        let note = self.note(|| {
            let mut parts = vec![format!("costs {}", points(cost))];
            if over > 0 {
                let succeeds = |die: &u32| {
                    *die as i32 + army::forced_modifier(now, army, over)
                        <= scenario.war.forced_succeeds_up_to as i32
                };
                parts.push(format!(
                    "forced, {}% to arrive",
                    (1..=SIDES).filter(succeeds).count() as u32 * 100 / SIDES
                ));
            }
            let from = route.iter().rev().nth(1).copied().unwrap_or(army.place);
            parts.extend(self.prospect(army, from, to, false));
            parts.join("; ")
        });
        Choice {
            value,
            label: scenario[to].name.clone(),
            note,
            place: Some(scenario[to].id.clone()),
        }
    }

    /// What awaits an army that enters a province.
    pub fn prospect(&self, army: &Army, from: Place, place: Place, by_sea: bool) -> Option<String> {
        let (now, attacker) = (self.ground.now, self.ground.power.into());
        if let Some(defender) = force::defender(now, place, attacker) {
            let clash = Clash {
                place,
                attacker,
                leaders: army.leaders,
                defender,
                from: Some(from),
                by_sea,
            };
            return Some(format!(
                "attacks {}, about {}% to win",
                now.scenario.mention(defender),
                force::odds(now, &clash, army.units.clone())
            ));
        }
        let defence = forts::defence(now, place.into());
        let walls = if now.scenario[place].cities.is_empty() {
            ""
        } else {
            " behind walls"
        };
        (forts::is_held_against(now, place.into(), attacker) && defence > 0)
            .then(|| format!("{defence} defend it{walls}"))
    }
}
