//! The questions of section 6, with every legal answer.

use std::collections::VecDeque;

use super::clash::on;
use super::ground::points;
use super::news::reasons;
use super::{Army, Clash, Ground, Head, Question, RULE, Reach, Refuge, Side, Stage, Voyage};
use crate::engine::{Answer, Choice, FieldKind, Need, Prompt, Rule, count, list};
use crate::games::hre::gazette::Troops;
use crate::games::hre::referee::SIDES;
use crate::games::hre::view::Detail;
use crate::games::hre::{Arm, Leaders, Place, Places, Scenario, Situation, View};

/// Completes "Waiting for Spain …".
pub fn task(now: Situation) -> &'static str {
    match now.campaign.question {
        Question::Move if now.campaign.stage == Stage::Poles => "to move the Poles",
        Question::Move => "to move",
        Question::Meet(_) => "to fight or withdraw",
        Question::Retreat(_) => "to retreat",
    }
}

/// The step's title, and whether it is one quick question.
pub fn title(now: Situation) -> (String, bool) {
    match now.campaign.question {
        Question::Move => ("Movement".into(), false),
        Question::Meet(clash) => (
            format!("Attack in {}", now.scenario[clash.place].name),
            true,
        ),
        Question::Retreat(clash) => (
            format!("Retreat from {}", now.scenario[clash.place].name),
            true,
        ),
    }
}

pub fn prompts(view: &View, detail: Detail) -> Vec<Prompt> {
    let now = view.situation();
    let prompt = (now.awaiting() & view.mine)
        .iter()
        .map(|power| match now.campaign.question {
            Question::Move => Menu {
                ground: now.ground(power),
                detail,
            }
            .prompt(),
            Question::Meet(clash) => meet(now, &clash, detail),
            Question::Retreat(clash) => retreat(now, &clash),
        });
    prompt.collect()
}

fn meet(now: Situation, clash: &Clash, detail: Detail) -> Prompt {
    let [theirs, ours] = Side::BOTH.map(|side| now.engaged_strength(side));
    let mut fight = Answer::new("Fight", "fight");
    if detail == Detail::Full {
        fight = fight.note(format!(
            "About {}% to win.",
            100 - now.odds(clash, now.pick_units(on(Side::Attacker)))
        ));
    }
    let (enemy, place) = (
        now.scenario.mention(clash.attacker),
        &now.scenario[clash.place].name,
    );
    Prompt {
        key: "meet",
        need: Need::Owed,
        text: format!("Your {} in {place} are attacked by {theirs} of {enemy}. Will you fight?", count(ours, "strength point")),
        help: "Behind the walls you join the garrison, and the enemy must storm or besiege you. To leave again you must attack.".into(),
        rule: Rule("6.5"),
        default: if ours < theirs { "withdraw" } else { "fight" }.into(),
        answers: vec![fight, Answer::new("Withdraw into the city", "withdraw")],
    }
}

fn retreat(now: Situation, clash: &Clash) -> Prompt {
    let answers = now.refuges(clash).into_iter().map(|refuge| match refuge {
        Refuge::City => {
            Answer::new("Into the city", "retreat city").place(&now.scenario[clash.place].id)
        }
        Refuge::Province(place) => {
            let info = &now.scenario[place];
            Answer::new(format!("To {}", info.name), format!("retreat {}", info.id)).place(&info.id)
        }
    });
    let answers: Vec<_> = answers.collect();
    Prompt {
        key: "retreat",
        need: Need::Owed,
        text: format!("You have lost the battle in {}. Where will you retreat?", now.scenario[clash.place].name),
        help: "A beaten army goes into its own city, or to a neighbouring province with no hostile units.".into(),
        rule: Rule("6.7"),
        default: answers.first().map(|answer| answer.pattern.clone()).unwrap_or_default(),
        answers,
    }
}

impl Scenario {
    /// An army's name in an order.
    pub fn head_text(&self, head: Head) -> String {
        match head {
            Head::Leaders(leaders) => leaders
                .iter()
                .map(|leader| self[leader].id.as_str())
                .collect::<Vec<_>>()
                .join(" and "),
            Head::Poles(Some(place)) => format!("poles from {}", self[place].id),
            Head::Poles(None) => "poles".into(),
        }
    }

    pub fn route_text(&self, route: &[Place]) -> String {
        route
            .iter()
            .map(|&place| self[place].id.as_str())
            .collect::<Vec<_>>()
            .join(" ")
    }
}

impl Troops {
    /// As in an order: "2 infantry, 1 reiter".
    pub fn text(&self) -> String {
        self.iter()
            .map(|(arm, count)| format!("{count} {}", arm.id()))
            .collect::<Vec<_>>()
            .join(", ")
    }
}

impl Ground<'_> {
    /// The army that `head` marches with when no units are named, and where it can go, forced
    /// marches included. Units that are more tired than their leader are left out.
    pub fn marches(&self, head: Head) -> Option<(Army, Reach)> {
        let now = self.now;
        let (place, leaders) = now.locate(self.power, head).ok()?;
        now.may_set_out(self.power, place, leaders).ok()?;
        let mut units = now.followers(self.power, place, leaders);
        let everyone = now.army(place, leaders, units.clone());
        let least = units
            .iter()
            .map(|&index| now.units[index].effort.spent)
            .min();
        let spent = if leaders.is_empty() {
            least?
        } else {
            now.army(place, leaders, Vec::new()).spent
        };
        units.retain(|&index| now.units[index].effort.spent <= spent);
        units.truncate(now.command(leaders));
        // Whoever might come along must be allowed there too.
        let army = Army {
            units,
            spent,
            ..everyone
        };
        let reach = self.reach(&army, now.allowance(leaders, true).saturating_sub(spent));
        Some((army, reach))
    }

    /// A shortest way to each place that these fleets can reach.
    pub fn sea_routes(&self, fleets: &[usize], from: Place) -> Vec<Vec<Place>> {
        let spent = fleets
            .iter()
            .map(|&index| self.now.units[index].effort.spent)
            .max()
            .unwrap_or(0);
        let left = self.now.scenario.war.fleet_points.saturating_sub(spent) as usize;
        let (mut routes, mut seen, mut frontier) =
            (Vec::new(), Places::one(from), VecDeque::from([Vec::new()]));
        while let Some(route) = frontier.pop_front().filter(|route| route.len() < left) {
            for to in
                (self.now.scenario[route.last().copied().unwrap_or(from)].by_sea - seen).iter()
            {
                seen.insert(to);
                if self.sea_barrier(fleets, to).is_none() {
                    routes.push([&route[..], &[to]].concat());
                    frontier.extend(routes.last().cloned());
                }
            }
        }
        routes
    }
}

/// Everything that the moving power can do.
struct Menu<'a> {
    ground: Ground<'a>,
    detail: Detail,
}

impl Menu<'_> {
    fn prompt(&self) -> Prompt {
        let (now, power) = (self.ground.now, self.ground.power);
        let mut answers = Vec::new();
        let mut seen = Places::NONE;
        for head in now.heads(power) {
            let Ok((place, _)) = now.locate(power, head) else {
                continue;
            };
            answers.extend(self.marches(head, true));
            if !seen.contains(place) {
                seen.insert(place);
                let together = now.leaders_in(place) & now.leaders_of(power);
                if together.len() > 1 && matches!(head, Head::Leaders(_)) {
                    answers.extend(self.marches(Head::Leaders(together), false));
                }
                answers.extend(self.assaults(head, place));
            }
        }
        let ports: Places = now
            .units
            .iter()
            .filter(|unit| unit.arm == Arm::Fleet)
            .map(|unit| unit.place)
            .collect();
        answers.extend(ports.iter().flat_map(|place| self.voyages(place)));
        answers.push(Answer::new("Halt", "halt").note("Ends your move for this turn."));
        let whose = if now.campaign.stage == Stage::Poles {
            "Poland is invaded. What will the Poles do?".into()
        } else {
            format!(
                "It is the move of {}. What will it do?",
                power.in_sentence()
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

    fn note(&self, note: impl FnOnce() -> String) -> Option<String> {
        (self.detail == Detail::Full).then(note)
    }

    fn troops(&self, units: &[usize]) -> Troops {
        units
            .iter()
            .map(|&index| &self.ground.now.units[index])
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
            now.title(head),
            scenario.head_text(head),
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
        let tired = now
            .followers(self.ground.power, army.place, army.leaders)
            .iter()
            .any(|&index| now.units[index].effort.spent > army.spent);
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
                let min = i64::from(index == 0 && army.leaders.is_empty());
                answer.field(
                    arm.id(),
                    arm.noun(2),
                    FieldKind::Number {
                        min,
                        max: most.into(),
                    },
                )
            });
        vec![whole, part.field("route", "To", choices(quiet))]
    }

    fn destination(&self, army: &Army, reach: &Reach, to: Place) -> Choice {
        let (now, scenario) = (self.ground.now, self.ground.now.scenario);
        let (route, cost) = (reach.route(to), reach.cost(to).unwrap_or(0));
        let over = (army.spent + cost).saturating_sub(scenario.war.march_halves);
        let value = scenario.route_text(&route) + if over > 0 { " forced" } else { "" };
        let note = self.note(|| {
            let mut parts = vec![format!("costs {}", points(cost))];
            if over > 0 {
                let succeeds = |die: &u32| {
                    *die as i32 + now.forced_modifier(army, over)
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
    fn prospect(&self, army: &Army, from: Place, place: Place, by_sea: bool) -> Option<String> {
        let (now, attacker) = (self.ground.now, self.ground.power.into());
        if let Some(defender) = now.defender(place, attacker) {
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
                now.odds(&clash, army.units.clone())
            ));
        }
        let defence = now.defence(place.into());
        let walls = if now.scenario[place].cities.is_empty() {
            ""
        } else {
            " behind walls"
        };
        (now.is_held_against(place.into(), attacker) && defence > 0)
            .then(|| format!("{defence} defend it{walls}"))
    }

    fn assaults(&self, head: Head, place: Place) -> Vec<Answer> {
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
                            now.siege_odds(roll),
                            reasons(roll)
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
        units.sort_by_cached_key(|&index| now.loss_order(&now.units[index], &[]));
        let mut needed = now.to_mask(self.ground.power, place);
        let enough = units.iter().position(|&index| {
            needed = needed.saturating_sub(now.units[index].strength);
            needed == 0
        });
        Some(self.troops(&units[..=enough?]))
    }

    /// The fleets of a place sail together: empty, to attack, or with each leader and all that fit.
    fn voyages(&self, from: Place) -> Vec<Answer> {
        let (now, power, scenario) = (self.ground.now, self.ground.power, self.ground.now.scenario);
        let fleets = now.fleets(power, from);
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
        for leader in (now.leaders_in(from) & now.leaders_of(power)).iter() {
            let mut units = now.passengers(power, from, Leaders::one(leader));
            units.truncate((number * scenario.war.fleet_room) as usize);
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
            let enemy = now
                .hostile_fleets(self.ground.power, to)
                .filter(|_| voyage.attack);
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
                    [format!("costs {}", route.len())]
                        .into_iter()
                        .chain(prospect())
                        .collect::<Vec<_>>()
                        .join("; ")
                });
                choices.push(Choice {
                    value: scenario.route_text(route),
                    label: scenario[to].name.clone(),
                    note,
                    place: Some(scenario[to].id.clone()),
                });
            }
        }
        let aboard = [
            scenario.head_text(Head::Leaders(voyage.leaders)),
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
