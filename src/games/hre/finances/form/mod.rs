//! Every line that one power could add to its sealed order now. Those that buy are in `purchases`.
//! It reads a view and its `Account`, and asks `market`, `land` and `upkeep` what is legal.

mod purchases;
#[cfg(test)]
mod tests;

use std::collections::BTreeSet;

use super::line::{MAX_ENTRIES, Stage};
use super::news::{UNPAID, crowns, whereabouts};
use super::{Account, Batch, Line, account, huguenots, land, market, upkeep};
use crate::engine::{Answer, Choice};
use crate::games::hre::prompts::common::Detail;
use crate::games::hre::{Arm, Card, Cards, Owner, Place, Places, Power, Situation, Status, View};

/// One power's part of the prompt.
pub struct Form<'a> {
    now: Situation<'a>,
    /// With the order so far carried out.
    after: Situation<'a>,
    account: &'a Account,
    power: Power,
    prefix: String,
    detail: Detail,
}

impl<'a> Form<'a> {
    pub fn new(view: &'a View, account: &'a Account, detail: Detail) -> Self {
        Self {
            now: view.situation(),
            after: Situation::new(&view.scenario, &account.after),
            account,
            power: account.power,
            prefix: view.scenario.seating.prefix(account.power),
            detail,
        }
    }

    pub fn answers(&self) -> Vec<Answer> {
        let mut answers = Vec::new();
        if self.has_room(1) {
            answers.extend(self.yield_unit().into_iter().chain(self.cede()));
            answers.extend(self.upgrade().into_iter().chain(self.convert()));
            answers.extend(self.buy().chain(self.appoint()).chain(self.rebuild()));
            answers.extend(self.hire().chain(self.withhold()));
        }
        answers.extend(self.cancel());
        answers
    }

    /// What the order comes to if it ends here.
    pub fn summary(&self) -> String {
        let quitters = land::owed_land(self.after, self.power).iter();
        let quitters =
            quitters.map(|leader| format!(" {} will quit.", self.now.scenario[leader].name));
        format!(
            "{} keeps {}.{}",
            self.power.as_subject(),
            crowns(self.account.balance()),
            quitters.collect::<String>()
        )
    }

    fn has_room(&self, lines: usize) -> bool {
        self.account.entries.len() + lines <= MAX_ENTRIES
    }

    fn lines(&self) -> impl Iterator<Item = Line> {
        self.account.entries.iter().map(|entry| entry.line)
    }

    /// Where the order already places something.
    fn sites(&self) -> Places {
        self.lines().filter_map(Line::site).collect()
    }

    /// The cards that can be ceded without undoing a line.
    fn spare_cards(&self) -> Cards {
        let sites = self.sites();
        // A state's army goes with its card, and may be under repair far from home.
        let is_at_a_site = |card| {
            let mut units = self.now.realm.units.iter();
            units.any(|unit| unit.owner == Owner::Minor(card) && sites.contains(unit.place))
        };
        land::cedable(self.now, self.power).filter(|card| {
            self.now.realm.cards[card] == self.after.realm.cards[card]
                && !is_at_a_site(card)
                && (self.now.scenario.lands(card) & sites).is_empty()
                && self.lines().all(|line| line != Line::Convert(card))
        })
    }

    pub fn cessions(&self) -> String {
        let (mut text, mut cards) = (String::new(), self.spare_cards());
        for (index, leader) in land::owed_land(self.after, self.power).iter().enumerate() {
            if let Some(card) = self
                .now
                .scenario
                .cheapest(cards)
                .filter(|_| self.has_room(index + 1))
            {
                cards.remove(card);
                text += &format!(
                    "{}{}\n",
                    self.prefix,
                    Line::Cede(card, leader).text(self.now.scenario)
                );
            }
        }
        text
    }

    /// Event 12: one strength point at a time, and none whose loss would undo a line.
    fn yield_unit(&self) -> Option<Answer> {
        let (now, scenario) = (self.now, self.now.scenario);
        self.account.yielded.first()?;
        let exposed = now
            .realm
            .units
            .iter()
            .filter(|unit| huguenots::is_exposed(now, unit));
        let kinds = BTreeSet::from_iter(exposed.map(|unit| (unit.place, unit.arm)));
        let choices = kinds.into_iter().filter_map(|(place, arm)| {
            let batch = Batch {
                count: 1,
                arm,
                place,
            };
            let lines = Vec::from_iter(self.lines().chain([Line::Yield(batch)]));
            let is_sound =
                account::draw_up(now, self.power, &lines, &self.account.losses).is_sound();
            is_sound.then(|| {
                Choice::new(
                    format!("{} in {}", arm.id(), scenario[place].id),
                    batch.label(scenario),
                )
            })
        });
        let answer = self.answer("The Huguenots", "Choose a loss", "yield 1 {unit}", || {
            format!(
                "Otherwise you lose {}.",
                whereabouts(scenario, &self.account.yielded)
            )
        });
        answer.choosing("unit", "Unit", choices)
    }

    fn cede(&self) -> impl Iterator<Item = Answer> {
        land::owed_land(self.after, self.power).iter().filter_map(|leader| {
            let info = &self.now.scenario[leader];
            let cards = self.spare_cards().iter().map(|card| {
                self.card(card, || format!("value {}", self.now.scenario[card].value))
            });
            let answer = self.answer("Land for leaders", format!("Cede a card to {}", info.name), &format!("cede {{card}} to {}", info.id), || {
                "Without one he quits. The state stays friendly, but gives you no income, vote or points.".into()
            });
            answer.choosing( "card", "Card", cards)
        })
    }

    fn upgrade(&self) -> Option<Answer> {
        let cards = self.now.realm.cards.keys().iter().filter_map(|card| {
            let (status, cost) = market::upgrade(self.now, self.power, card)?;
            let step = if status == Status::Controlled(self.power) {
                "controlled"
            } else {
                "influenced"
            };
            let open =
                self.now.realm.cards[card] == self.after.realm.cards[card] && self.affords(cost);
            open.then(|| self.card(card, || format!("to {step}, for {}", crowns(cost))))
        });
        let answer = self.answer("States", "Upgrade a card", "upgrade {card}", || {
            "A conquered card pays nothing, an influenced one half, and a controlled one in full.".into()
        });
        answer.choosing("card", "Card", cards)
    }

    fn convert(&self) -> Option<Answer> {
        let cost = |card| market::conversion_cost(self.after.scenario, card);
        let cards = market::convertible(self.after, self.power)
            .iter()
            .filter(|&card| self.affords(cost(card)));
        let answer = self.answer("States", "Convert a card", "convert {card}", || {
            "This turn only. Bids for it by powers of another religion will count half.".into()
        });
        answer.choosing(
            "card",
            "Card",
            cards.map(|card| self.card(card, || crowns(cost(card)))),
        )
    }

    /// One unit at a time, and none whose going could undo a line.
    fn withhold(&self) -> Option<Answer> {
        let (scenario, sites) = (self.now.scenario, self.sites());
        let spends = self.lines().any(|line| line.stage() > Stage::Land);
        if spends && !self.account.short.is_empty() {
            return None;
        }
        let paid =
            self.now.realm.units.iter().filter(|unit| {
                upkeep::pays(self.now, self.power, unit) && !sites.contains(unit.place)
            });
        let mut units: Vec<_> = paid.map(|unit| (unit.place, unit.arm)).collect();
        units.sort_unstable();
        let choices = units
            .chunk_by(|one, other| one == other)
            .filter_map(|alike| {
                let &(place, arm) = alike.first()?;
                let left = (alike.len() as u32).checked_sub(self.withheld(place, arm))?;
                let label = || {
                    Batch {
                        count: 1,
                        arm,
                        place,
                    }
                    .label(scenario)
                };
                (left > 0).then(|| {
                    Choice::new(format!("{} in {}", arm.id(), scenario[place].id), label())
                })
            });
        let answer = self.answer("Savings", "Withhold pay", "unpaid 1 {unit}", || {
            UNPAID.into()
        });
        answer.choosing("unit", "Unit", choices)
    }

    fn withheld(&self, place: Place, arm: Arm) -> u32 {
        let counts = self.lines().map(|line| match line {
            Line::Yield(batch) | Line::Unpaid(batch)
                if (batch.place, batch.arm) == (place, arm) =>
            {
                batch.count
            }
            _ => 0,
        });
        counts.sum()
    }

    fn cancel(&self) -> Option<Answer> {
        let lines = self.lines().zip(1..).map(|(line, number): (_, u32)| {
            Choice::new(
                number.to_string(),
                format!("{number}. {}", line.label(self.now.scenario)),
            )
        });
        let all = (self.account.entries.len() > 1).then(|| Choice::new("all", "Every line"));
        let answer = self.answer("Second thoughts", "Cancel a line", "cancel {line}", || {
            "Any line that depends on it is cancelled too.".into()
        });
        answer
            .by_position()
            .choosing("line", "Line", lines.chain(all))
    }

    fn affords(&self, cost: u32) -> bool {
        cost <= self.account.balance()
    }

    fn answer(
        &self,
        heading: &str,
        label: impl Into<String>,
        pattern: &str,
        note: impl FnOnce() -> String,
    ) -> Answer {
        let label = self.now.scenario.seating.label(self.power, label);
        let answer = Answer::new(label, format!("{}{pattern}", self.prefix));
        match (self.detail, self.prefix.is_empty()) {
            (Detail::Bare, _) => answer,
            (Detail::Full, true) => answer.note(note()).group(heading),
            (Detail::Full, false) => answer.note(note()).group(format!(
                "{}: {}",
                self.power.name(),
                heading.to_lowercase()
            )),
        }
    }

    fn card(&self, card: Card, note: impl FnOnce() -> String) -> Choice {
        let info = &self.now.scenario[card];
        Choice {
            note: (self.detail == Detail::Full).then(note),
            ..Choice::new(&info.id, &info.name)
        }
    }
}
