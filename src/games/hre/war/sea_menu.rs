//! The answers that the moving power is offered at sea.

use super::menu::Menu;
use super::{Head, Voyage, army, fleets, order};
use crate::engine::{Answer, Choice, FieldKind, count, list};
use crate::games::hre::{Leaders, Place, Troops};

impl Menu<'_> {
    /// The fleets of a place sail together: empty, to attack, or with each leader and all that fit.
    pub fn voyages(&self, from: Place) -> Vec<Answer> {
        let (now, power, scenario) = (self.ground.now, self.ground.power, self.ground.now.scenario);
        let fleets = fleets::able_fleets(now, power, from);
        if fleets.is_empty() {
            return Vec::new();
        }
        let (routes, number) = (self.ground.sea_routes(&fleets, from), fleets.len() as u32);
        let voyage = |leaders, troops, attack| Voyage {
            fleets: number,
            from,
            route: Vec::new(),
            leaders,
            troops,
            attack,
        };
        let port = &scenario[from].name;
        let mut kinds = vec![
            (
                format!("Sail from {port}"),
                voyage(Leaders::NONE, Troops::default(), false),
            ),
            (
                format!("Sail from {port} and attack"),
                voyage(Leaders::NONE, Troops::default(), true),
            ),
        ];
        for leader in (now.realm.leaders_in(from) & army::leaders_of(now, power)).iter() {
            let mut units = fleets::passengers(now, power, from, Leaders::one(leader));
            units.truncate((number * scenario.war.fleet_room) as usize);
            units.truncate(scenario.command(Leaders::one(leader)));
            kinds.push((
                format!("Ship {}", scenario[leader].name),
                voyage(Leaders::one(leader), self.troops(&units), false),
            ));
        }
        kinds
            .into_iter()
            .filter_map(|(label, voyage)| self.voyage(label, voyage, &routes))
            .collect()
    }

    fn voyage(&self, label: String, mut voyage: Voyage, routes: &[Vec<Place>]) -> Option<Answer> {
        let (now, scenario) = (self.ground.now, self.ground.now.scenario);
        let mut choices = Vec::new();
        for route in routes {
            let to = *route.last()?;
            let enemy =
                fleets::hostile_fleets(now, self.ground.power, to).filter(|_| voyage.attack);
            voyage.route.clone_from(route);
            if let Some(Ok((_, army))) =
                (!voyage.attack || enemy.is_some()).then(|| self.ground.plan_voyage(&voyage))
            {
                let prospect = || match enemy {
                    Some(enemy) => {
                        Some(format!("attacks the fleets of {}", scenario.mention(enemy)))
                    }
                    None => self
                        .prospect(&army, voyage.from, to, true)
                        .filter(|_| !army.units.is_empty()),
                };
                let note = self.note(|| {
                    [format!("costs {}", self.ground.voyage_cost(&voyage))]
                        .into_iter()
                        .chain(prospect())
                        .collect::<Vec<_>>()
                        .join("; ")
                });
                choices.push(Choice {
                    value: order::route_text(scenario, route),
                    label: scenario[to].name.clone(),
                    note,
                    place: Some(scenario[to].id.clone()),
                });
            }
        }
        let aboard = [
            order::head_text(scenario, Head::Leaders(voyage.leaders)),
            voyage.troops.text(),
        ];
        let with = if voyage.leaders.is_empty() {
            String::new()
        } else {
            format!(" with {}", aboard.join(" ").trim_end())
        };
        let attack = if voyage.attack { " attack" } else { "" };
        let mut answer = Answer::new(
            label,
            format!(
                "sail {} from {} to {{route}}{with}{attack}",
                voyage.fleets, scenario[voyage.from].id
            ),
        );
        let cargo = (!voyage.leaders.is_empty()).then(|| voyage.troops.to_string());
        answer.note = self.note(|| {
            list(
                [count(voyage.fleets, "fleet")].into_iter().chain(cargo),
                "with",
            ) + "."
        });
        (!choices.is_empty()).then(|| {
            answer.place(&scenario[voyage.from].id).field(
                "route",
                "To",
                FieldKind::Choice { choices },
            )
        })
    }
}
