//! What one viewer may know: the public position and its own secrets.

use std::sync::Arc;

use super::deals::Offers;
use super::error::OrderError;
use super::{
    Decks, Europe, Goal, Goals, Power, ROUNDS, Scenario, Sealed, Situation, State, Step, board,
    bot, moderation, position, prompts,
};
use crate::engine::standing::Standing;
use crate::engine::{
    self, Awaited, Chance, Deals, Panel, Phase, Position, Prompt, Refusal, Viewer,
};

#[derive(Clone, Debug, PartialEq)]
pub struct View {
    pub scenario: Arc<Scenario>,
    pub europe: Arc<Europe>,
    /// `None` for a stranger, the moderator or the referee of a case.
    pub me: Option<Power>,
    /// For Austria, and for everyone once the game is over.
    pub goals: Option<Goals>,
    /// For the Dutch: their secret cards, ascending.
    pub hand: Option<Vec<u32>>,
    /// The viewer's own answer to this question.
    pub sealed: Option<Sealed>,
    /// The open offers that the viewer may see, and every one that it has made in this phase.
    pub offers: Offers,
    /// Only for the referee of a case.
    pub decks: Option<Decks>,
}

impl View {
    /// The one place where a secret is copied out of the state.
    pub(super) fn new(scenario: &Arc<Scenario>, state: &State, viewer: Viewer) -> Self {
        let secrets = &state.secrets;
        let me = match viewer {
            Viewer::Seat(seat) => Power::of(seat),
            Viewer::Public | Viewer::Referee => None,
        };
        let referee = viewer == Viewer::Referee;
        let over = state.europe.step == Step::Over;
        Self {
            scenario: Arc::clone(scenario),
            europe: Arc::clone(&state.europe),
            me,
            goals: (referee || over || me == Some(Power::Austria)).then(|| secrets.goals.clone()),
            hand: (referee || me == Some(Power::Dutch)).then(|| secrets.hand.clone()),
            sealed: me.and_then(|me| secrets.sealed[me]),
            offers: if referee {
                secrets.offers.clone()
            } else {
                secrets.offers.seen_by(me.map(Power::seat))
            },
            decks: referee.then(|| secrets.decks.clone()),
        }
    }

    pub fn situation(&self) -> Situation<'_> {
        Situation::new(&self.scenario, &self.europe)
    }

    /// Austria's goal, if it is chosen and the viewer may know it.
    pub fn goal(&self) -> Option<Goal> {
        self.goals.as_ref()?.kept
    }
}

impl engine::View for View {
    fn phase(&self) -> Phase {
        let (round, step) = (self.europe.round, self.europe.step);
        let title = |index: u32| {
            format!(
                "{} {}",
                ["Diplomacy", "Military"][index as usize % 2],
                index / 2 + 1
            )
        };
        let phases = 2 * ROUNDS - 1;
        let (index, title_now) = if step == Step::Over {
            match self.europe.verdict {
                Some(_) => (phases, format!("{} and the verdict", title(phases - 1))),
                None => (phases, "The game is abandoned".to_owned()),
            }
        } else {
            let index = 2 * (round - 1) + u32::from(step.is_military());
            (index, title(index))
        };
        Phase {
            title: title_now,
            step: step.title().to_owned(),
            track: (0..phases).map(title).collect(),
            index: index as usize,
            single_question: !matches!(step, Step::Opening | Step::Closing | Step::March { .. }),
        }
    }

    fn awaited(&self) -> Vec<Awaited> {
        let awaited = self.situation().awaiting().iter().map(|power| {
            let owes_goal = power == Power::Austria && !self.europe.goal_chosen;
            let what = if owes_goal {
                "to choose a goal"
            } else {
                self.europe.step.task()
            };
            Awaited {
                seat: power.seat(),
                what: what.to_owned(),
            }
        });
        awaited.collect()
    }

    fn position(&self) -> Position {
        position::keys(self)
    }

    fn figures(&self) -> Position {
        let mut keys = self.position();
        keys.retain(|key, _| moderation::is_figure(key));
        keys
    }

    fn figure_label(&self, key: &str) -> String {
        moderation::label(&self.scenario, key).unwrap_or_else(|| key.to_owned())
    }

    fn prompts(&self) -> Vec<Prompt> {
        prompts::all(self)
    }

    fn map(&self) -> Option<String> {
        Some(board::map(self))
    }

    fn panels(&self) -> Vec<Panel> {
        board::panels(self)
    }

    fn letters(&self) -> Result<(), Refusal> {
        if self.europe.step.is_military() {
            let refusal = OrderError::NoNegotiation.refusal(&self.scenario);
            return Err(refusal.hint("Private letters open again when the military phase ends."));
        }
        Ok(())
    }

    fn deals(&self) -> Option<&dyn Deals> {
        Some(self)
    }

    fn standing(&self) -> Option<&dyn Standing> {
        self.me.map(|_| self as _)
    }

    fn advice(&self, chance: &mut Chance) -> Option<String> {
        bot::advice(self, chance)
    }
}
