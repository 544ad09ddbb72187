//! One power's position and book, as its standing orders read them.

use super::error::StandingError;
use super::{Plan, Policy, Subject, plan};
use crate::engine::standing::{Book, Instruction};
use crate::engine::{Refusal, Words};
use crate::games::westphalia::{Army, Power, Situation, Step, View};

/// One power's position, as its standing orders read it.
#[derive(Clone, Copy)]
pub struct PowerView<'a> {
    pub now: Situation<'a>,
    pub me: Power,
}

impl<'a> PowerView<'a> {
    pub fn of(view: &'a View) -> Option<Self> {
        let now = view.situation();
        view.me.map(|me| Self { now, me })
    }

    pub fn required(view: &'a View) -> Result<Self, Refusal> {
        Self::of(view).ok_or_else(|| StandingError::NotAPower.refusal(&view.scenario))
    }

    /// The place on the track of this round's military phase. The next diplomacy phase follows it.
    pub fn military_phase(self) -> usize {
        2 * self.now.europe.round as usize - 1
    }

    /// Whether the power could yet be asked about `subject`.
    pub fn concerns(self, subject: Subject) -> bool {
        let (me, now) = (self.me, self.now);
        match subject {
            Subject::Ready => plan::has_military_phase(now.europe),
            Subject::First => me == Power::France && plan::france_is_to_choose(now),
            Subject::Ships => me == Power::Dutch,
            Subject::Italy => matches!(me, Power::Spain | Power::France),
            Subject::Unrest => matches!(me, Power::Sweden | Power::France),
            Subject::Pay(_) => matches!(me, Power::Sweden | Power::France | Power::Austria),
            Subject::Intercept
            | Subject::Fight
            | Subject::Avoid
            | Subject::Retreat
            | Subject::Spoils => now.europe.step != Step::Over,
        }
    }

    pub fn policy(self, book: &Book, subject: Subject) -> Option<Policy> {
        let mut words = Words::new(&book.get(subject.key())?.text).ok()?;
        Policy::parse(&mut words, self.now.scenario).ok()
    }

    pub fn plan(self, book: &Book, army: Army) -> Plan {
        let text = book.get(Plan::key(army)).map(|it| it.text.as_str());
        text.and_then(|text| Plan::read(text, self.now.scenario))
            .unwrap_or_default()
    }

    pub fn keep_plan(self, book: &mut Book, army: Army, plan: &Plan) -> Result<(), Refusal> {
        let (text, phase) = (plan.text(self.now.scenario), Some(self.military_phase()));
        plan.file(book, Plan::key(army), Instruction { text, phase })
    }
}
