//! The answers that the moving power is offered at sea.

mod loads;

use std::collections::BTreeSet;

use super::force;
use super::menu::Menu;
use super::{Army, Field, Head, Voyage, army, fleets, forts, order};
use crate::engine::{Answer, Choice, FieldKind, count, list};
use crate::games::hre::{Leaders, Place, Troops};

impl Menu<'_> {
    /// Fleets that have sailed already would hold back the others, which are offered apart too.
    pub fn voyages(&self, from: Place) -> Vec<Answer> {
        let now = self.ground.now;
        let able = fleets::able_fleets(now, self.ground.power, from);
        let spent = |&index: &usize| now.realm.units[index].effort.spent;
        let (mut answers, mut fleets) = (Vec::new(), &able[..]);
        while let Some(weariest) = fleets.last().map(spent) {
            let which = match fleets.len() < able.len() {
                true => format!(", taking the freshest {}", fleets.len()),
                false => String::new(),
            };
            for mut answer in self.voyages_of(fleets, from) {
                answer.label += &which;
                answers.push(answer);
            }
            fleets = &fleets[..fleets.partition_point(|it| spent(it) < weariest)];
        }
        answers
    }

    /// Empty, to attack, or with each leader and with all of them.
    fn voyages_of(&self, fleets: &[usize], from: Place) -> Vec<Answer> {
        let now = self.ground.now;
        let (routes, port) = (
            self.ground.sea_routes(fleets, from),
            &now.scenario[from].name,
        );
        let empty = Voyage {
            fleets: fleets.len() as u32,
            from,
            route: Vec::new(),
            leaders: Leaders::NONE,
            troops: Troops::default(),
            attack: false,
        };
        let mut answers =
            Vec::from_iter(self.in_part(format!("Sail from {port}"), &empty, 1, &routes));
        // The odds are those of a number of fleets, so each number is an answer.
        for number in (1..=empty.fleets).rev() {
            let label = match empty.fleets {
                1 => format!("Sail from {port} and attack"),
                _ => format!("Sail {} from {port} and attack", count(number, "fleet")),
            };
            let raid = Voyage {
                fleets: number,
                attack: true,
                ..empty.clone()
            };
            answers.extend(self.whole(label, &raid, &routes));
        }
        let present = now.realm.leaders_in(from) & army::leaders_of(now, self.ground.power);
        let together = (present.len() > 1).then_some(present);
        for leaders in present.iter().map(Leaders::one).chain(together) {
            answers.extend(self.shipments(
                &Voyage {
                    leaders,
                    ..empty.clone()
                },
                &routes,
            ));
        }
        answers
    }

    /// With all the units that fit, and then with a choice of them for each amount of room.
    fn shipments(&self, voyage: &Voyage, routes: &[Vec<Place>]) -> Vec<Answer> {
        let (now, leaders) = (self.ground.now, voyage.leaders);
        let waiting = fleets::passengers(now, self.ground.power, voyage.from, leaders);
        let room = |fleets| self.room(fleets, leaders).min(waiting.len());
        let laden = |fleets| Voyage {
            fleets,
            troops: self.troops(&waiting[..room(fleets)]),
            ..voyage.clone()
        };
        let name = Head::Leaders(leaders).title(now.scenario);
        let mut answers =
            Vec::from_iter(self.whole(format!("Ship {name}"), &laden(voyage.fleets), routes));
        if voyage.fleets == 1 && waiting.is_empty() {
            return answers;
        }
        let numbers = Vec::from_iter((1..=voyage.fleets).rev());
        for alike in numbers.chunk_by(|&one, &other| room(one) == room(other)) {
            let (most, fewest) = (alike[0], alike[alike.len() - 1]);
            let label = match room(most) {
                room if room == waiting.len() => format!("Ship {name} with only these"),
                room => format!("Ship {name} with up to {}", count(room as u32, "unit")),
            };
            answers.extend(self.in_part(label, &laden(most), fewest, routes));
        }
        answers
    }

    fn room(&self, fleets: u32, leaders: Leaders) -> usize {
        let scenario = self.ground.now.scenario;
        scenario
            .command(leaders)
            .min((fleets * scenario.war.fleet_room) as usize)
    }

    /// The voyage as it is, with the odds of each battle.
    fn whole(&self, label: String, voyage: &Voyage, routes: &[Vec<Place>]) -> Option<Answer> {
        let pattern = self.pattern(voyage, &voyage.fleets.to_string(), &voyage.troops.text());
        let mut answer = Answer::new(label, pattern);
        let cargo = (!voyage.leaders.is_empty()).then(|| voyage.troops.to_string());
        answer.note = self.note(|| {
            list(
                [count(voyage.fleets, "fleet")].into_iter().chain(cargo),
                "with",
            ) + "."
        });
        self.with_ends(answer, voyage, routes, |army, to| {
            self.prospect(army, voyage.from, to, true)
        })
    }

    /// With fields for its units, and for its fleets down to `fewest`. They begin as the voyage has them.
    fn in_part(
        &self,
        label: String,
        voyage: &Voyage,
        fewest: u32,
        routes: &[Vec<Place>],
    ) -> Option<Answer> {
        let (now, power) = (self.ground.now, self.ground.power);
        let waiting = fleets::passengers(now, power, voyage.from, voyage.leaders);
        let (mut answer, mut fleets) = (Answer::new(label, ""), voyage.fleets.to_string());
        if fewest < voyage.fleets {
            answer = answer
                .field("fleets", "Fleets", FieldKind::number(fewest, voyage.fleets))
                .current("fleets", &fleets);
            fleets = "{fleets}".into();
        } else {
            answer.note = self.note(|| count(fewest, "fleet") + ".");
        }
        let (mut answer, troops) = loads::with_loads(answer, self.troops(&waiting), voyage.troops);
        answer.pattern = self.pattern(voyage, &fleets, &troops);
        // Whoever is chosen must be allowed to land, be it nobody or anybody.
        let armies =
            [Vec::new(), waiting].map(|units| Army::new(now, voyage.from, voyage.leaders, units));
        let is_open = |&to: &Place| {
            voyage.leaders.is_empty()
                || armies
                    .iter()
                    .all(|army| self.ground.barrier(army, to).is_none())
        };
        let routes = Vec::from_iter(
            routes
                .iter()
                .filter(|it| it.last().is_some_and(is_open))
                .cloned(),
        );
        self.with_ends(answer, voyage, &routes, |_, to| {
            let defender = force::defender(now, to, power.into())?;
            Some(format!("attacks {}", now.scenario.mention(defender)))
        })
    }

    fn pattern(&self, voyage: &Voyage, fleets: &str, troops: &str) -> String {
        let scenario = self.ground.now.scenario;
        let leaders = order::head_text(scenario, Head::Leaders(voyage.leaders));
        let with = if leaders.is_empty() {
            leaders
        } else {
            format!(" with {leaders} {troops}")
        };
        let attack = if voyage.attack { " attack" } else { "" };
        format!(
            "sail {fleets} from {} to {{route}}{}{attack}",
            scenario[voyage.from].id,
            with.trim_end()
        )
    }

    /// Adds the choice of where to go. `landing` says what would await the units there.
    fn with_ends(
        &self,
        answer: Answer,
        voyage: &Voyage,
        routes: &[Vec<Place>],
        landing: impl Fn(&Army, Place) -> Option<String>,
    ) -> Option<Answer> {
        let (now, scenario) = (self.ground.now, self.ground.now.scenario);
        let choices = routes.iter().filter_map(|route| {
            let to = *route.last()?;
            if voyage.attack {
                fleets::hostile_fleets(now, self.ground.power, to)?;
            }
            let voyage = Voyage {
                route: route.clone(),
                ..voyage.clone()
            };
            let (fleets, army) = self.ground.plan_voyage(&voyage).ok()?;
            let note = self.note(|| {
                let mut parts = vec![format!("costs {}", self.ground.voyage_cost(&voyage))];
                parts.extend(self.encounters(&voyage, fleets));
                parts.extend(
                    (!army.units.is_empty())
                        .then(|| landing(&army, to))
                        .flatten(),
                );
                parts.join("; ")
            });
            Some(Choice {
                value: order::route_text(scenario, route),
                label: scenario[to].name.clone(),
                note,
                place: Some(scenario[to].id.clone()),
            })
        });
        answer
            .place(&scenario[voyage.from].id)
            .choosing("route", "To", choices)
    }

    /// The hostile fleets on the way, in order: those that it would attack, or that could intercept it.
    fn encounters(&self, voyage: &Voyage, ours: Vec<usize>) -> Vec<String> {
        let (now, power) = (self.ground.now, self.ground.power);
        let whose = |theirs: &[usize], place: Place| {
            let units = theirs.iter().map(|&index| &now.realm.units[index]);
            let owners = BTreeSet::from_iter(units.clone().map(|unit| unit.owner));
            let owners = list(owners.into_iter().map(|it| now.scenario.mention(it)), "and");
            format!(
                "{} of {owners} (strength {}) in {}",
                count(theirs.len() as u32, "fleet"),
                forts::strength(units),
                now.scenario[place].name
            )
        };
        let met = voyage
            .route
            .iter()
            .filter_map(|&place| Some((place, fleets::hostile_fleets(now, power, place)?)));
        if !voyage.attack {
            let passed = met.map(|(place, _)| {
                let all = now
                    .realm
                    .pick_units(|unit| fleets::met(now, power, place).any(|it| it == unit));
                format!("may be intercepted by {}", whose(&all, place))
            });
            return passed.collect();
        }
        let fought: Vec<_> = met
            .map(|(place, defender)| (place, fleets::beside(now, power, defender, place)))
            .collect();
        let force = |units| force::draw_up(now, fleets::muster(units));
        let theirs: Vec<_> = fought
            .iter()
            .map(|(_, units)| force(units.clone()))
            .collect();
        let odds = Field::default().odds_in_turn(&now.scenario.war, &force(ours), &theirs);
        let battles =
            fought.iter().zip(odds).enumerate().map(
                |(index, ((place, units), odds))| match index {
                    0 => format!("attacks {}, about {odds}% to win", whose(units, *place)),
                    _ => format!(
                        "then {}, about {odds}% to get that far and win",
                        whose(units, *place)
                    ),
                },
            );
        battles.collect()
    }
}
