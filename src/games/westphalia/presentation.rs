//! `engine::View`: gathers what the chapters, the board and the bot make of a view.

use super::deals::DealError;
use super::holdings::holdings;
use super::order::Order;
use super::{
    Power, ROUNDS, Step, View, board, bot, forecast, military, moderation, position, prompts,
};
use crate::engine::board::Pictures;
use crate::engine::drawing::Map;
use crate::engine::standing::Standing;
use crate::engine::{
    self, Awaited, Chance, Deals, Forecast, Holdings, Panel, Phase, Position, Prompt, Refusal,
    Seat, Words,
};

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

    fn holdings(&self, seat: Seat) -> Option<Holdings> {
        Some(holdings(self.situation(), Power::of(seat)?))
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
        let mut prompts = prompts::all(self);
        for prompt in &mut prompts {
            military::weigh_claims(self, prompt);
        }
        prompts
    }

    fn bare_prompts(&self) -> Vec<Prompt> {
        prompts::all(self)
    }

    fn describe(&self, line: Words) -> Option<String> {
        let order = Order::parse(line, &self.scenario.names).ok()?;
        Some(order.words(&self.scenario))
    }

    fn map_with(&self, pictures: &Pictures) -> Option<Map> {
        Some(board::map(self, pictures))
    }

    fn panels(&self) -> Vec<Panel> {
        board::panels(self)
    }

    fn forecast(&self) -> Option<Forecast> {
        Some(forecast::forecast(
            self,
            &forecast::Heading::of(self.situation()),
        ))
    }

    fn forecast_working(&self) -> Vec<Panel> {
        board::forecast_working(self)
    }

    fn hide_chances(&mut self) {
        self.shows_chances = false;
    }

    fn letters(&self) -> Result<(), Refusal> {
        if self.europe.step.is_military() {
            let refusal = DealError::NoNegotiation.refusal(&self.scenario);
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
