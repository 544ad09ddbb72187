//! The answers that an army is offered where it stands.

use super::Head;
use super::menu::Menu;
use crate::engine::{Answer, count};
use crate::games::hre::{Place, Troops};

impl Menu<'_> {
    pub fn assaults(&self, head: Head, place: Place) -> Vec<Answer> {
        let (now, power, scenario) = (self.ground.now, self.ground.power, self.ground.now.scenario);
        let (text, province) = (scenario.head_text(head), &scenario[place]);
        let mut answers = Vec::new();
        let mut offer = |label: String, pattern: String, note: &dyn Fn() -> String| {
            let mut answer = Answer::new(label, pattern).place(&province.id);
            answer.note = self.note(note);
            answers.push(answer);
        };
        if self.ground.friendly.contains(place)
            && !self.ground.defended.contains(place)
            && now.taken[place].is_none()
            && province.hanse.is_empty()
            && !now.masks(power, place)
        {
            return answers;
        }
        if let Ok((army, clash)) = now.may_attack(power, head) {
            offer(
                format!("Attack in {}", province.name),
                format!("attack {text}"),
                &|| format!("About {}% to win.", now.odds(&clash, army.units.clone())),
            );
        }
        for fort in now.hostile_forts(power, place) {
            let city = scenario.fort_name(fort);
            let at = if province.hanse.is_empty() {
                String::new()
            } else {
                format!(" at {}", city.split([' ', '-']).next().unwrap_or(city))
            };
            if let Ok((_, roll)) = now.may_besiege(power, head, |other| other == fort) {
                offer(
                    format!("Besiege {city}"),
                    format!("siege {text}{at}"),
                    &|| {
                        format!(
                            "{}% that it falls this turn{}.",
                            now.scenario.siege_odds(roll),
                            roll.reasons()
                        )
                    },
                );
            }
            if let Ok(assault) = now.may_storm(power, head, |other| other == fort) {
                offer(
                    format!("Storm {city}"),
                    format!("storm {text}{at}"),
                    &|| {
                        format!(
                            "About {}% to win, against {} defenders.",
                            now.storm_odds(&assault),
                            now.defence(fort)
                        )
                    },
                );
            }
        }
        if let Some(troops) = self
            .cheapest_mask(head, place)
            .filter(|&troops| !now.masks(power, place) && now.may_mask(power, head, troops).is_ok())
        {
            offer(
                format!("Mask the walls in {}", province.name),
                format!("mask {text} {}", troops.text()),
                &|| format!("Leaves {troops}, and makes the province friendly to you."),
            );
        }
        if now.may_loot(power, head).is_ok() {
            offer(
                format!("Loot {}", province.name),
                format!("loot {text}"),
                &|| {
                    format!(
                        "Brings {}. Its card then pays nothing next turn.",
                        count(scenario.share(place), "crown")
                    )
                },
            );
        }
        answers
    }

    fn cheapest_mask(&self, head: Head, place: Place) -> Option<Troops> {
        let now = self.ground.now;
        let mut units = now.host(self.ground.power, head).ok()?.units;
        units.sort_by_cached_key(|&index| now.scenario.loss_order(&now.units[index], &[]));
        let mut needed = now.to_mask(self.ground.power, place);
        let enough = units.iter().position(|&index| {
            needed = needed.saturating_sub(now.units[index].strength);
            needed == 0
        });
        Some(self.troops(&units[..=enough?]))
    }
}
