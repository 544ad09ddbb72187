//! A power's whole move, written ahead.

use super::error::RULE;
use super::{Leg, Rehearsal, rehearsal};
use crate::engine::standing::{self, Book, DueOrder, IfRefused, Instruction};
use crate::engine::{Refusal, Words};
use crate::games::hre::war::{Head, Order, Stage};
use crate::games::hre::{Power, Realm, Scenario, Situation, Step};

pub type Plan = standing::Plan<Leg>;

impl standing::Leg for Leg {
    fn is_halt(&self) -> bool {
        self.order == Order::Halt
    }
}

impl Plan {
    pub fn key(power: Power) -> &'static str {
        [
            "plan-austria",
            "plan-spain",
            "plan-bavaria",
            "plan-france",
            "plan-sweden",
            "plan-palatine",
        ][power as usize]
    }

    pub fn of(book: &Book, power: Power, scenario: &Scenario) -> Self {
        Self::read(
            book.get(Self::key(power)).map_or("", |it| &it.text),
            scenario,
        )
    }

    /// Reads what [`Plan::text`] wrote.
    pub fn read(text: &str, scenario: &Scenario) -> Self {
        let leg = |text| Leg::parse(Words::new(text).ok()?, scenario).ok();
        Self(text.split(';').map_while(leg).collect())
    }

    pub fn text(&self, scenario: &Scenario) -> String {
        let legs: Vec<_> = self.0.iter().map(|leg| leg.text(scenario)).collect();
        legs.join("; ")
    }

    pub(super) fn keep(
        &self,
        book: &mut Book,
        now: Situation,
        power: Power,
    ) -> Result<(), Refusal> {
        let written = for_this_turn(now, self.text(now.scenario));
        self.file(book, Self::key(power), written)
    }

    pub fn rehearse<'a>(&self, now: Situation<'a>, power: Power) -> Rehearsal<'a> {
        let mut rehearsal = Rehearsal::new(now, power);
        self.0.iter().for_each(|leg| rehearsal.play(&leg.order));
        rehearsal
    }

    /// A step that is illegal now is taken all the same: armies may yet be bought, or move away.
    pub fn add(&mut self, now: Situation, power: Power, mut leg: Leg) -> Result<(), Refusal> {
        let may_grow = self.check_unfinished().and(self.check_room());
        may_grow.map_err(|refusal| refusal.rule(RULE))?;
        if leg.place.is_none() && !matches!(leg.order, Order::March(_) | Order::Sail(_)) {
            let checked =
                rehearsal::check_order(self.rehearse(now, power).now(), power, &leg.order);
            leg.place = checked.ok().flatten().map(|checked| checked.army.place);
        }
        self.0.push(leg);
        Ok(())
    }

    /// Uses up the next step. When the Poles move early (6.1), it gives the
    /// Polish steps that open the plan, and then halts them.
    pub(super) fn consult(book: &mut Book, now: Situation, power: Power) -> Option<DueOrder> {
        let mut plan = Self::of(book, power, now.scenario);
        let next = plan.0.first()?;
        let waits = now.realm.campaign.stage == Stage::Poles && !is_polish(&next.order);
        let leg = if waits {
            Order::Halt.into()
        } else {
            plan.0.remove(0)
        };
        plan.keep(book, now, power).ok()?;
        Some(DueOrder {
            key: Self::key(power),
            noun: "plan",
            order: leg.order.text(now.scenario),
            refusal: leg.refusal(now, power),
            if_refused: if leg.optional {
                IfRefused::Skip
            } else {
                IfRefused::Stop
            },
        })
    }
}

fn is_polish(order: &Order) -> bool {
    let head = match order {
        Order::March(march) => Some(march.head),
        Order::Attack(head)
        | Order::Storm(head, _)
        | Order::Siege(head, _)
        | Order::Mask(head, _)
        | Order::Loot(head) => *head,
        _ => None,
    };
    matches!(head, Some(Head::Poles(_)))
}

/// Whether a power has yet to halt in this turn.
pub fn is_to_move(realm: &Realm, power: Power) -> bool {
    match realm.campaign.stage {
        _ if realm.step == Step::Over => false,
        Stage::Power(index) => realm
            .move_order
            .iter()
            .skip(index)
            .any(|&other| other == power),
        _ => true,
    }
}

/// An instruction that lapses when the turn ends.
pub fn for_this_turn(now: Situation, text: String) -> Instruction {
    let phase = now
        .realm
        .turn
        .saturating_sub(now.scenario.calendar.first_turn);
    Instruction {
        text,
        phase: Some(phase as usize),
    }
}
