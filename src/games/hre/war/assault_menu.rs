//! The answers that an army is offered where it stands.

use super::menu::Menu;
use super::{Head, assault, force, forts, order, siege};
use crate::engine::{Answer, count};
use crate::games::hre::{Place, Troops};

impl Menu<'_> {
    pub fn assaults(&self, head: Head, place: Place) -> Vec<Answer> {
        let (now, power, scenario) = (self.ground.now, self.ground.power, self.ground.now.scenario);
        let (text, province) = (order::head_text(scenario, head), &scenario[place]);
        let mut answers = Vec::new();
        let mut offer = |label: String, pattern: String, note: &dyn Fn() -> String| {
            let mut answer = Answer::new(label, pattern).place(&province.id);
            answer.note = self.note(note);
            answers.push(answer);
        };
        if self.ground.friendly.contains(place)
            && !self.ground.defended.contains(place)
            && now.realm.taken[place].is_none()
            && province.hanse.is_empty()
            && !forts::masks(now, power, place)
        {
            return answers;
        }
        if let Ok((army, clash)) = assault::may_attack(now, power, head) {
            offer(
                format!("Attack in {}", province.name),
                format!("attack {text}"),
                &|| {
                    format!(
                        "About {}% to win.",
                        force::odds(now, &clash, army.units.clone())
                    )
                },
            );
        }
        for fort in assault::hostile_forts(now, power, place) {
            let city = forts::fort_name(scenario, fort);
            let at = if province.hanse.is_empty() {
                String::new()
            } else {
                format!(" at {}", city.split([' ', '-']).next().unwrap_or(city))
            };
            if let Ok((_, roll)) = siege::may_besiege(now, power, head, |other| other == fort) {
                offer(
                    format!("Besiege {city}"),
                    format!("siege {text}{at}"),
                    &|| {
                        format!(
                            "{}% that it falls this turn{}.",
                            siege::siege_odds(now.scenario, roll),
                            roll.reasons()
                        )
                    },
                );
            }
            if let Ok(assault) = assault::may_storm(now, power, head, |other| other == fort) {
                offer(
                    format!("Storm {city}"),
                    format!("storm {text}{at}"),
                    &|| {
                        format!(
                            "About {}% to win, against {} defenders.",
                            assault::storm_odds(now, power, &assault),
                            forts::defence(now, fort)
                        )
                    },
                );
            }
        }
        if let Some(troops) = self.cheapest_mask(head, place).filter(|&troops| {
            !forts::masks(now, power, place) && assault::may_mask(now, power, head, troops).is_ok()
        }) {
            offer(
                format!("Mask the walls in {}", province.name),
                format!("mask {text} {}", troops.text()),
                &|| format!("Leaves {troops}, and makes the province friendly to you."),
            );
        }
        if assault::may_loot(now, power, head).is_ok() {
            offer(
                format!("Loot {}", province.name),
                format!("loot {text}"),
                &|| {
                    format!(
                        "Brings {}. The province then pays nothing next turn.",
                        count(now.share(place), "crown")
                    )
                },
            );
        }
        answers
    }

    fn cheapest_mask(&self, head: Head, place: Place) -> Option<Troops> {
        let now = self.ground.now;
        let mut units = assault::host(now, self.ground.power, head).ok()?.units;
        units.sort_by_cached_key(|&index| now.scenario.loss_order(&now.realm.units[index], &[]));
        let mut needed = forts::to_mask(now, self.ground.power, place);
        let enough = units.iter().position(|&index| {
            needed = needed.saturating_sub(now.realm.units[index].strength);
            needed == 0
        });
        Some(self.troops(&units[..=enough?]))
    }
}
