//! The lines that buy, hire and rebuild (rule 3.6).

use super::Form;
use crate::engine::{Answer, Choice, FieldKind};
use crate::games::hre::finances::news::crowns;
use crate::games::hre::finances::{levies, market};
use crate::games::hre::prompts::common::Detail;
use crate::games::hre::{Arm, Owner, Places};

impl Form<'_> {
    pub(super) fn buy(&self) -> impl Iterator<Item = Answer> {
        market::catalogue(self.after, self.power).filter_map(|(owner, arm)| {
            let spare = self.after.spare(owner, arm);
            let most = self.most(arm, spare)?;
            let places = market::buying_places(self.after, owner, arm);
            let (label, free) = match owner {
                Owner::Minor(card) => (
                    format!("Raise {} for {}", arm.noun(2), self.now.scenario[card].name),
                    levies::free_returns(self.after, card) > 0,
                ),
                _ => (format!("Raise {}", arm.noun(2)), false),
            };
            let answer = self.answer(
                "National forces",
                label,
                &format!("buy {{count}} {} in {{province}}", arm.id()),
                || {
                    let free = if free {
                        " This state also regains lost units free, after purchases."
                    } else {
                        ""
                    };
                    format!("{}; {spare} left to raise.{free}", self.terms(arm))
                },
            );
            self.at(how_many(answer, most), places)
        })
    }

    pub(super) fn hire(&self) -> impl Iterator<Item = Answer> {
        let places = market::hiring_places(self.after, self.power);
        Arm::ALL.into_iter().filter_map(move |arm| {
            let pool = self.after.pool(arm);
            let most = self.most(arm, pool)?;
            let answer = self.answer(
                "Mercenaries",
                format!("Hire {}", arm.noun(2)),
                &format!("hire {{count}} {} in {{province}}", arm.id()),
                || {
                    format!(
                        "{}; {pool} in the pool, which all powers share.",
                        self.terms(arm)
                    )
                },
            );
            self.at(how_many(answer, most), places)
        })
    }

    pub(super) fn appoint(&self) -> impl Iterator<Item = Answer> {
        let cost = self.now.scenario.finances.leader;
        let leaders = market::leaders_for_sale(self.after, self.power).iter();
        leaders
            .filter(move |_| self.affords(cost))
            .filter_map(move |leader| {
                let info = &self.now.scenario[leader];
                let answer = self.answer(
                    "Leaders",
                    format!("Appoint {}", info.name),
                    &format!("leader {} in {{province}}", info.id),
                    || {
                        format!(
                            "{}; rating {}. Land units move only with a leader.",
                            crowns(cost),
                            info.rating
                        )
                    },
                );
                self.at(answer, market::posts(self.after, self.power, leader))
            })
    }

    pub(super) fn rebuild(&self) -> Option<Answer> {
        let cost = self.now.scenario.finances.rebuild;
        let wounded =
            self.after.realm.units.iter().filter(|unit| {
                self.affords(cost) && market::can_rebuild(self.after, self.power, unit)
            });
        let answer = self.answer(
            "Repairs",
            "Rebuild a wounded unit",
            "rebuild {province}",
            || format!("{} for one strength point.", crowns(cost)),
        );
        self.at(answer, wounded.map(|unit| unit.place).collect())
    }

    /// How many of the `available` units the balance covers, if any.
    fn most(&self, arm: Arm, available: u32) -> Option<u32> {
        let affordable = self
            .account
            .balance()
            .checked_div(self.now.scenario.arms[arm].cost);
        Some(available.min(affordable.unwrap_or(available))).filter(|&most| most > 0)
    }

    fn terms(&self, arm: Arm) -> String {
        let info = self.now.scenario.arms[arm];
        match info.value {
            0 => format!("{} each; helps infantry to hit", crowns(info.cost)),
            value => format!("{} each; hits on {value} or less", crowns(info.cost)),
        }
    }

    fn at(&self, answer: Answer, places: Places) -> Option<Answer> {
        let choices = places.iter().map(|place| {
            let info = &self.now.scenario[place];
            Choice {
                place: (self.detail == Detail::Full).then(|| info.id.clone()),
                ..Choice::new(&info.id, &info.name)
            }
        });
        answer.choosing("province", "Where", choices)
    }
}

fn how_many(answer: Answer, most: u32) -> Answer {
    answer.field("count", "How many", FieldKind::number(1, most))
}
