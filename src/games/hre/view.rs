//! What one viewer may know: the public position and its own powers' secrets.

use std::sync::Arc;

use super::{
    Power, Powers, Realm, Scenario, Secrets, Situation, State, Step, alliances, bidding, board,
    bot, finances, moderation, position, standing, war,
};
use crate::engine::standing::Standing;
use crate::engine::{
    self, Annex, Awaited, Chance, Deals, Panel, Phase, Position, Prompt, Refusal, Seat, Viewer,
};

#[derive(Clone, Debug, PartialEq)]
pub struct View {
    pub scenario: Arc<Scenario>,
    pub realm: Arc<Realm>,
    /// `None` for a stranger or the moderator.
    pub seat: Option<Seat>,
    /// The seat's powers.
    pub mine: Powers,
    secrets: Vec<(Power, Secrets)>,
    /// Those that the viewer may see.
    pub offers: alliances::Offers,
}

/// Whether a prompt needs its notes. Odds are slow to work out, and a random bot reads none.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Detail {
    Full,
    Bare,
}

impl View {
    /// The one place where a secret is copied out of the state.
    pub(super) fn new(scenario: &Arc<Scenario>, state: &State, viewer: Viewer) -> Self {
        let seat = match viewer {
            Viewer::Seat(seat) => Some(seat),
            Viewer::Public | Viewer::Referee => None,
        };
        let mine = seat.map_or(&[][..], |seat| scenario.seating.powers(seat));
        Self {
            scenario: Arc::clone(scenario),
            realm: Arc::clone(&state.realm),
            seat,
            mine: mine.iter().copied().collect(),
            secrets: mine
                .iter()
                .map(|&power| (power, state.secrets[power].clone()))
                .collect(),
            offers: state.offers.seen_by(seat),
        }
    }

    pub fn situation(&self) -> Situation<'_> {
        Situation::new(&self.scenario, &self.realm)
    }

    /// The viewer's powers with their secrets, the dominant one first.
    pub fn own(&self) -> impl Iterator<Item = (Power, &Secrets)> + Clone {
        self.secrets
            .iter()
            .map(|(power, secrets)| (*power, secrets))
    }

    fn questions(&self, detail: Detail) -> Vec<Prompt> {
        match self.realm.step {
            _ if (self.mine & self.realm.asked).is_empty() => Vec::new(),
            Step::Finances => finances::prompts(self, detail),
            Step::Bidding => bidding::prompts(self, detail),
            Step::Alliances => alliances::prompts(self, detail),
            Step::Movement => war::prompts(self, detail),
            Step::Over => Vec::new(),
        }
    }
}

impl engine::View for View {
    fn phase(&self) -> Phase {
        let (now, calendar) = (self.situation(), self.scenario.calendar);
        let (step, single_question) = match now.step {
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
            title: format!("Turn {}, {}", now.turn, calendar.year(now.turn)),
            step,
            index: if now.step == Step::Over {
                track.len()
            } else {
                now.turn.saturating_sub(calendar.first_turn) as usize
            },
            track,
            single_question,
        }
    }

    fn awaited(&self) -> Vec<Awaited> {
        let now = self.situation();
        let what = match now.step {
            Step::Finances => "to settle the turn's finances",
            Step::Bidding => "to bid",
            Step::Alliances => alliances::task(now),
            Step::Movement => war::task(now),
            Step::Over => "",
        };
        let seats = self.scenario.seating.seats(now.awaiting()).iter();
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

    fn figures(&self) -> Position {
        let mut keys = self.position();
        keys.retain(|key, _| moderation::is_figure(key));
        keys
    }

    fn figure_label(&self, key: &str) -> String {
        board::figure_label(&self.scenario, key).unwrap_or_else(|| key.to_owned())
    }

    fn prompts(&self) -> Vec<Prompt> {
        let mut prompts = self.questions(Detail::Full);
        for answer in prompts.iter_mut().flat_map(|prompt| &mut prompt.answers) {
            answer.habit = standing::habit(self.situation(), &answer.pattern);
        }
        prompts
    }

    fn bare_prompts(&self) -> Vec<Prompt> {
        self.questions(Detail::Bare)
    }

    fn map(&self) -> Option<String> {
        Some(board::map(self))
    }

    fn layers(&self) -> &'static [(&'static str, &'static str)] {
        board::LAYERS
    }

    fn map_layer(&self, layer: &str) -> Option<String> {
        board::map_layer(self, layer)
    }

    fn worksheets(&self) -> Vec<Panel> {
        match self.realm.step {
            Step::Finances => finances::worksheets(self),
            Step::Bidding => bidding::worksheets(self),
            _ => Vec::new(),
        }
    }

    fn annexes(&self) -> &'static [(&'static str, &'static str)] {
        board::ANNEXES
    }

    fn annex(&self, id: &str) -> Option<Annex> {
        board::annex(self, id)
    }

    fn panels(&self) -> Vec<Panel> {
        board::panels(self)
    }

    /// 5.1: letters are open all game.
    fn letters(&self) -> Result<(), Refusal> {
        Ok(())
    }

    fn deals(&self) -> Option<&dyn Deals> {
        alliances::deals(self)
    }

    fn standing(&self) -> Option<&dyn Standing> {
        self.seat.map(|_| self as &dyn Standing)
    }

    fn advice(&self, chance: &mut Chance) -> Option<String> {
        bot::advice(self, chance)
    }
}
