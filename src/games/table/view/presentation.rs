//! `engine::View`: gathers the prompts, the panels and the position.

use super::{View, map, panels, position, prompts, rulebook};
use crate::engine::board::Pictures;
use crate::engine::drawing::Map;
use crate::engine::{
    self, Article, Awaited, Chance, Deals, Need, Panel, Phase, Position, Prompt, Refusal, Words,
};
use crate::games::table::news::slot_title;
use crate::games::table::order::Order;
use crate::games::table::referee::{rehearse, rehearse_sealed};
use crate::games::table::run::holds;
use crate::games::table::state::Slot;

impl engine::View for View {
    fn phase(&self) -> Phase {
        let (pack, open) = (&*self.pack, &self.state.open);
        let played = pack.phases.iter().enumerate().filter(|(place, phase)| {
            open.phase == Some(*place) || holds(pack, &self.state, &phase.when, None)
        });
        let mut waits = Vec::from_iter(played);
        waits.dedup_by(|(_, next), (_, first)| {
            first.gather.is_some() && first.gather == next.gather
        });
        let mut track = Vec::from_iter(waits.iter().map(|(_, it)| it.wait_title().to_owned()));
        let (title, step) = match open.phase {
            Some(place) => (pack.phase_title(open.turn, place), ""),
            None => {
                track = vec!["Options".to_owned(), "Play".to_owned()];
                ("Before play".to_owned(), "Vote on the options")
            }
        };
        let step = match &open.rounds[..] {
            _ if self.is_over() => "The game is over",
            [] => step,
            _ => "Sealed orders",
        };
        let index = waits
            .iter()
            .rposition(|(place, _)| open.phase >= Some(*place));
        Phase {
            title,
            step: step.to_owned(),
            index: if self.is_over() {
                track.len()
            } else {
                index.unwrap_or(0)
            },
            track,
            single_question: false,
        }
    }

    fn awaited(&self) -> Vec<Awaited> {
        let what = match self.state.phase(&self.pack) {
            _ if !self.state.open.rounds.is_empty() => "to file sealed orders".to_owned(),
            Some(_) if self.pack.phases.len() == 1 => "to finish the turn".to_owned(),
            Some(phase) => format!("to finish “{}”", phase.wait_title()),
            None => "to vote on the options".to_owned(),
        };
        let seats = self.state.awaiting().iter();
        seats
            .map(|seat| Awaited {
                seat,
                what: match self
                    .state
                    .handovers_to(seat)
                    .next()
                    .filter(|_| self.state.open.rounds.is_empty())
                {
                    Some(handover) => {
                        format!("to answer {}", self.pack.info(handover.from).in_sentence)
                    }
                    None => what.clone(),
                },
            })
            .collect()
    }

    fn position(&self) -> Position {
        position::keys(self)
    }

    fn figures(&self) -> Position {
        let global =
            position::slots(self).filter(|slot| slot.seat.is_none() && position::shows(self, slot));
        global.map(|slot| position::entry(self, &slot)).collect()
    }

    fn figure_label(&self, key: &str) -> String {
        let slot = Slot::of_key(&self.pack, key);
        slot.map_or_else(|| key.to_owned(), |slot| slot_title(&self.pack, &slot))
    }

    fn prompts(&self) -> Vec<Prompt> {
        let me = self.me.filter(|_| !self.is_over());
        me.map(|me| prompts::prompts_for(self, me))
            .unwrap_or_default()
    }

    fn allows(&self, order: &str) -> bool {
        let order = Words::new(order).and_then(|words| self.vocabulary.order(words));
        match (order, self.me) {
            (Ok(Order::Do(action, arguments)), Some(me)) => {
                rehearse(&self.pack, &self.state, me, action, [arguments])
            }
            (Ok(Order::Volley(volley)), Some(me)) => rehearse(
                &self.pack,
                &self.state,
                me,
                volley.action,
                volley.shots.into_iter().map(|it| it.arguments),
            ),
            (Ok(Order::Move(order)), Some(me)) => {
                !self.state.moves_are_sealed(&self.pack, me)
                    && self.state.clone().make(&self.pack, me, &order).is_ok()
            }
            (Ok(Order::File(_, lines)), Some(me)) => {
                rehearse_sealed(&self.pack, &self.state, me, &lines).is_ok()
            }
            (Ok(Order::Seal(seats, _)), _) => !seats.is_empty(),
            (order, _) => order.is_ok(),
        }
    }

    fn host_prompts(&self) -> Vec<Prompt> {
        if self.is_over() {
            Vec::new()
        } else {
            prompts::prompts_for_host(self)
        }
    }

    fn articles(&self) -> Vec<Article> {
        rulebook::articles(&self.pack, Some(&self.state))
    }

    fn map_with(&self, pictures: &Pictures) -> Option<Map> {
        map::map(self, pictures)
    }

    fn panels(&self) -> Vec<Panel> {
        panels::all(self)
    }

    fn letters(&self) -> Result<(), Refusal> {
        Ok(())
    }

    fn deals(&self) -> Option<&dyn Deals> {
        None
    }

    /// A bot knows no game's rules. It passes, and agrees to end when anyone else would.
    fn advice(&self, _: &mut Chance) -> Option<String> {
        let (me, ending) = (self.me?, self.state.open.ending);
        if !ending.is_empty() && !ending.contains(me) {
            return Some("end".to_owned());
        }
        let awaited = self.state.awaiting().contains(me);
        let owed = awaited
            .then(|| prompts::all(self, me))
            .into_iter()
            .flatten();
        owed.into_iter()
            .find(|it| it.need == Need::Owed)
            .map(|it| it.default)
    }
}
