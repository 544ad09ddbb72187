//! Standing orders and plans (section 7). They read one seat's view and nothing else.
//!
//! A [`Policy`] lasts until it is changed, and a [`Plan`] is for one army's next activation.
//! `text` reads the lines that set them, `answer` consults them, and `forms` and `habit` offer them.

mod answer;
mod forms;
mod habit;
mod plan;
mod plan_forms;
mod policy;
#[cfg(test)]
mod tests;
mod text;
mod wording;

pub use habit::habit;
pub use plan::{Leg, Plan};
pub use policy::{Policy, Scope, Subject};

use super::{Army, Power, Situation, Step, View, bot};
use crate::engine::standing::{Book, Forms, Instruction, Reply, Standing, Topic};
use crate::engine::{Chance, Refusal, Rule, Words};

const RULE: Rule = Rule("7");

/// One power's position, as its standing orders read it.
#[derive(Clone, Copy)]
struct PowerView<'a> {
    now: Situation<'a>,
    me: Power,
}

impl<'a> PowerView<'a> {
    fn of(view: &'a View) -> Option<Self> {
        let now = view.situation();
        view.me.map(|me| Self { now, me })
    }

    fn required(view: &'a View) -> Result<Self, Refusal> {
        Self::of(view).ok_or_else(|| Refusal::new("Only a power has standing orders"))
    }

    /// The place on the track of this round's military phase. The next diplomacy phase follows it.
    fn military_phase(self) -> usize {
        2 * self.now.round as usize - 1
    }

    /// Whether the power could yet be asked about `subject`.
    fn concerns(self, subject: Subject) -> bool {
        let (me, now) = (self.me, self.now);
        match subject {
            Subject::Ready => now.has_military_phase(),
            Subject::First => me == Power::France && now.france_is_to_choose(),
            Subject::Ships => me == Power::Dutch,
            Subject::Italy => matches!(me, Power::Spain | Power::France),
            Subject::Unrest => matches!(me, Power::Sweden | Power::France),
            Subject::Pay(_) => matches!(me, Power::Sweden | Power::France | Power::Austria),
            Subject::Intercept
            | Subject::Fight
            | Subject::Avoid
            | Subject::Retreat
            | Subject::Spoils => now.step != Step::Over,
        }
    }

    fn policy(self, book: &Book, subject: Subject) -> Option<Policy> {
        let mut words = Words::new(&book.get(subject.key())?.text).ok()?;
        Policy::parse(&mut words, self.now.scenario).ok()
    }

    fn plan(self, book: &Book, army: Army) -> Plan {
        let text = book.get(Plan::key(army)).map(|it| it.text.as_str());
        text.and_then(|text| Plan::read(text, self.now.scenario))
            .unwrap_or_default()
    }

    fn keep_plan(self, book: &mut Book, army: Army, plan: &Plan) -> Result<(), Refusal> {
        let (text, phase) = (plan.text(self.now.scenario), Some(self.military_phase()));
        plan.file(book, Plan::key(army), Instruction { text, phase })
    }
}

impl Standing for View {
    fn amend_plan(&self, book: &mut Book, line: Words) -> Result<(), Refusal> {
        PowerView::required(self)?.amend_plan(book, line)
    }

    fn adopt(&self, book: &mut Book, mut line: Words) -> Result<(), Refusal> {
        PowerView::required(self)?.adopt(book, &Policy::parse(&mut line, &self.scenario)?)
    }

    fn key(&self, line: &mut Words) -> Result<&'static str, Refusal> {
        Ok(Subject::parse(line)?.key())
    }

    fn is_live(&self, key: &str) -> bool {
        PowerView::of(self).is_some_and(|power| {
            match Army::all_of(power.me).find(|&army| Plan::key(army) == key) {
                Some(army) => power.now.is_to_march(army),
                None => key != Subject::First.key() || power.concerns(Subject::First),
            }
        })
    }

    fn consult(&self, book: &mut Book) -> Option<Reply> {
        PowerView::of(self)?.consult(book)
    }

    fn topics(&self, book: &Book, wanted: Forms) -> Vec<Topic> {
        PowerView::of(self).map_or_else(Vec::new, |power| power.topics(book, wanted))
    }

    fn advice(&self, chance: &mut Chance) -> Option<String> {
        bot::advice_with_foresight(self, chance)
    }
}
