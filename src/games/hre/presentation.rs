//! `engine::View`: gathers what the chapters, the board and the bot make of a view.

use super::forecast::{self, Estimate};
use super::holdings::holdings;
use super::prompts::common::Detail;
use super::{
    Step, View, alliances, bidding, board, bot, finances, moderation, position, prompts, standing,
    war, wording,
};
use crate::engine::board::Pictures;
use crate::engine::drawing::Map;
use crate::engine::standing::Standing;
use crate::engine::{
    self, Awaited, Chance, Deals, Forecast, Holdings, Panel, Phase, Position, Prompt, Prose,
    Refusal, Seat, TablePage, Words,
};

impl engine::View for View {
    fn phase(&self) -> Phase {
        let (now, calendar) = (self.situation(), self.scenario.calendar);
        let (step, single_question) = match now.realm.step {
            Step::Finances => ("Finances".into(), false),
            Step::Bidding => bidding::title(now),
            Step::Alliances => alliances::title(now),
            Step::Movement => war::title(now),
            Step::Over => ("The game is over".into(), false),
        };
        let track: Vec<_> = (calendar.first_turn..=calendar.turns)
            .map(|turn| calendar.year(turn).to_string())
            .collect();
        Phase {
            title: format!("Turn {}, {}", now.realm.turn, calendar.year(now.realm.turn)),
            step,
            index: if now.realm.step == Step::Over {
                track.len()
            } else {
                now.realm.turn.saturating_sub(calendar.first_turn) as usize
            },
            track,
            single_question,
        }
    }

    fn awaited(&self) -> Vec<Awaited> {
        let now = self.situation();
        let what = match now.realm.step {
            Step::Finances => "to settle the turn's finances",
            Step::Bidding => "to bid",
            Step::Alliances => alliances::task(now),
            Step::Movement => war::task(now),
            Step::Over => "",
        };
        let seats = self.scenario.seating.seats(now.realm.awaiting()).iter();
        seats
            .map(|seat| Awaited {
                seat,
                what: what.to_owned(),
            })
            .collect()
    }

    fn position(&self) -> Position {
        position::keys(self.situation())
    }

    fn holdings(&self, seat: Seat) -> Option<Holdings> {
        Some(holdings(self.situation(), seat))
    }

    fn figures(&self) -> Position {
        let mut keys = self.position();
        keys.retain(|key, _| moderation::is_figure(key));
        keys
    }

    fn figure_label(&self, key: &str) -> String {
        board::figure_label(&self.scenario, key).unwrap_or_else(|| key.to_owned())
    }

    fn prompts(&self) -> Vec<Prompt> {
        let mut prompts = prompts::all(self, Detail::Full);
        for answer in prompts.iter_mut().flat_map(|prompt| &mut prompt.answers) {
            answer.from_now_on = standing::from_now_on(self.situation(), &answer.pattern);
        }
        prompts
    }

    fn bare_prompts(&self) -> Vec<Prompt> {
        prompts::all(self, Detail::Bare)
    }

    fn allows(&self, order: &str) -> bool {
        prompts::allows(self, order)
    }

    fn describe(&self, line: Words) -> Option<String> {
        wording::describe(&self.scenario, line)
    }

    fn map_with(&self, _: &Pictures) -> Option<Map> {
        Some(board::map(self))
    }

    fn layers(&self) -> &'static [(&'static str, &'static str)] {
        board::LAYERS
    }

    fn map_layer(&self, layer: &str) -> Option<Map> {
        board::map_layer(self, layer)
    }

    fn briefing(&self) -> Vec<Prose> {
        match self.realm.step {
            Step::Finances => finances::briefing(self),
            Step::Bidding => bidding::briefing(self),
            _ => board::briefing(self),
        }
    }

    fn worksheets(&self) -> Vec<Panel> {
        match self.realm.step {
            Step::Finances => finances::worksheets(self),
            Step::Bidding => bidding::worksheets(self),
            _ => Vec::new(),
        }
    }

    fn table_pages(&self) -> &'static [(&'static str, &'static str)] {
        board::TABLE_PAGES
    }

    fn table_page(&self, id: &str) -> Option<TablePage> {
        board::table_page(self, id)
    }

    fn panels(&self) -> Vec<Panel> {
        board::panels(self)
    }

    fn forecast(&self) -> Option<Forecast> {
        Some(forecast::forecast(self, &Estimate::of(self.situation())))
    }

    fn forecast_working(&self) -> Vec<Panel> {
        Vec::from_iter(board::forecast_working(self))
    }

    fn hide_chances(&mut self) {
        self.shows_chances = false;
    }

    /// 5.1: letters are open all game.
    fn letters(&self) -> Result<(), Refusal> {
        Ok(())
    }

    fn deals(&self) -> Option<&dyn Deals> {
        Some(self)
    }

    fn standing(&self) -> Option<&dyn Standing> {
        self.seat.map(|_| self as &dyn Standing)
    }

    fn advice(&self, chance: &mut Chance) -> Option<String> {
        bot::advice(self, chance)
    }
}
