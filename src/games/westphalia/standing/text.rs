//! The lines that set and clear standing orders and plans (`docs/orders.md`).

use super::{Leg, Policy, PowerView, RULE, Subject};
use crate::engine::standing::{Book, Instruction};
use crate::engine::{Refusal, Words};
use crate::games::westphalia::{Army, Theatre};

impl PowerView<'_> {
    pub(super) fn adopt(self, book: &mut Book, policy: &Policy) -> Result<(), Refusal> {
        let subject = policy.subject();
        if !self.concerns(subject) {
            let reason = match subject {
                Subject::Ready => "There is no opening pause to come",
                Subject::First => "You have no choice to come of which army starts",
                _ => "Your power is never asked that",
            };
            return Err(Refusal::new(reason).rule(RULE));
        }
        if let Policy::Avoid(areas) | Policy::Retreat(areas) = policy
            && let Some(&area) = areas.iter().find(|&&area| !self.ground().contains(area))
        {
            let name = &self.now.scenario[area].name;
            return Err(Refusal::new(format!("No army of yours can ever enter {name}")).rule(RULE));
        }
        let phase = match subject {
            Subject::First => Some(self.military_phase()),
            Subject::Ready => Some(self.military_phase() + 1),
            _ => None,
        };
        let text = policy.text(self.now.scenario);
        book.set(subject.key(), Instruction { text, phase })
    }

    /// Steps are added to the end of the plan.
    pub(super) fn amend_plan(self, book: &mut Book, mut line: Words) -> Result<(), Refusal> {
        let army = self.planned_army(&mut line)?;
        let mut plan = self.plan(book, army);
        if !plan.shorten(&mut line) {
            self.check_turn_to_come(army)?;
            loop {
                let here = plan.end(self.now, army);
                let leg = Leg::parse(&mut line, self.now.scenario, Some(here))?;
                plan.add(self.now, army, leg)?;
                if !line.semicolon() || line.at_break() {
                    break;
                }
            }
        }
        line.end()?;
        self.keep_plan(book, army, &plan)
    }

    /// Only France has to name a theatre.
    fn planned_army(self, line: &mut Words) -> Result<Army, Refusal> {
        let named = Theatre::ALL.into_iter().find(|it| line.skip(it.id()));
        let armies =
            Army::all_of(self.me).filter(|army| named.is_none_or(|it| it == army.theatre()));
        match armies.collect::<Vec<_>>()[..] {
            [army] => Ok(army),
            [] => Err(Refusal::new("You have no army in that theatre")),
            _ => Err(Refusal::new("France has two armies")
                .hint("Begin with “plan empire” or “plan netherlands”.")),
        }
    }

    fn check_turn_to_come(self, army: Army) -> Result<(), Refusal> {
        if self.now.is_to_march(army) {
            return Ok(());
        }
        let refusal = Refusal::new(format!(
            "The {} has no turn to come in this round",
            army.name()
        ));
        let hint = "A plan is written in its military phase, or in the diplomacy phase before.";
        Err(refusal.rule(RULE).hint(hint))
    }
}
