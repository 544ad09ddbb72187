//! A power's whole move, written ahead.

use super::{Leg, RULE, Rehearsal};
use crate::engine::standing::{Book, Reply};
use crate::engine::{Refusal, Words};
use crate::games::hre::war::{Head, Order, Stage};
use crate::games::hre::{Power, Scenario, Situation, Step};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Plan(pub Vec<Leg>);

impl Plan {
    pub const MAX_LEGS: usize = 30;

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
        let text = book.get(Self::key(power)).map_or("", |it| &it.text);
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
        if self.0.is_empty() {
            book.clear(Self::key(power));
            return Ok(());
        }
        book.set(Self::key(power), now.for_this_turn(self.text(now.scenario)))
    }

    pub fn halts(&self) -> bool {
        self.0.last().is_some_and(|leg| leg.order == Order::Halt)
    }

    pub fn rehearse<'a>(&self, now: Situation<'a>, power: Power) -> Rehearsal<'a> {
        let mut rehearsal = Rehearsal::new(now, power);
        self.0.iter().for_each(|leg| rehearsal.play(&leg.order));
        rehearsal
    }

    /// A step that is illegal now is taken all the same: armies may yet be bought, or move away.
    pub fn add(&mut self, now: Situation, power: Power, mut leg: Leg) -> Result<(), Refusal> {
        if self.halts() {
            let refusal = Refusal::new("The plan already ends with a halt").rule(RULE);
            return Err(refusal.hint("Clear it, or undo its last step, to write another."));
        }
        if self.0.len() >= Self::MAX_LEGS {
            return Err(
                Refusal::new(format!("A plan can have at most {} steps", Self::MAX_LEGS))
                    .rule(RULE),
            );
        }
        if leg.place.is_none() && !matches!(leg.order, Order::March(_) | Order::Sail(_)) {
            let deed = self.rehearse(now, power).now().rehearse(power, &leg.order);
            leg.place = deed.ok().flatten().map(|deed| deed.army.place);
        }
        self.0.push(leg);
        Ok(())
    }

    /// Uses up the next step that is to be given. When the Poles move early (6.1), it gives the
    /// Polish steps that open the plan, and then halts them.
    pub(super) fn consult(book: &mut Book, now: Situation, power: Power) -> Option<Reply> {
        let mut plan = Self::of(book, power, now.scenario);
        let mut next = None;
        while next.is_none() && !plan.0.is_empty() {
            let waits = now.campaign.stage == Stage::Poles && !is_polish(&plan.0[0].order);
            let leg = if waits {
                Order::Halt.into()
            } else {
                plan.0.remove(0)
            };
            let objection = leg.objection(now, power);
            next = (!leg.optional || objection.is_none()).then(|| Reply {
                key: Self::key(power),
                noun: "plan",
                order: leg.order.text(now.scenario),
                objection,
            });
        }
        plan.keep(book, now, power).ok()?;
        next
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

impl Situation<'_> {
    /// Whether a power has yet to halt in this turn.
    pub fn is_to_move(self, power: Power) -> bool {
        match self.campaign.stage {
            _ if self.step == Step::Over => false,
            Stage::Power(index) => self
                .move_order
                .iter()
                .skip(index)
                .any(|&other| other == power),
            _ => true,
        }
    }
}
