//! Holy Roman Empire's side of the contract with the engine.

use std::sync::{Arc, LazyLock};

use strum::IntoEnumIterator;

use super::news::News;
use super::redeal::redeal;
use super::referee::Referee;
use super::scenario::SHIPPED;
use super::sequence::{self, Chapter};
use super::verb::Verb;
use super::{
    Power, Scenario, Situation, State, View, alliances, board, check, corrections, dispatch,
    moderation, order, scoring, stage, war,
};
use crate::engine::drawing::BaseMap;
use crate::engine::editor::Editor;
use crate::engine::{
    About, Arms, BadSetting, Context, FileError, FileText, Guide, HostOption, InForce, OfferRecord,
    Options, Progress, Prose, Refusal, Rules, Seat, SeatInfo, Setup, Tone, Value, Viewer, Words,
    list,
};

pub struct HolyRomanEmpire {
    scenario: Arc<Scenario>,
    seats: Vec<SeatInfo>,
}

impl Rules for HolyRomanEmpire {
    const ABOUT: &'static About = &About {
        id: "hre",
        name: "Holy Roman Empire",
        corrections: corrections::ALL,
        summary: "Six powers buy, bribe and fight their way through the Thirty Years War. Each turn they pay their \
                  armies, bid in secret for some sixty states, make alliances and march. For two to six players.",
        credit: "Holy Roman Empire was designed by Mark McLaughlin and published by 3W in 1984. This referee is \
                 unofficial; its map and the rules marked [R] are our own.",
        rulebook: include_str!("../../../docs/rules/hre.md"),
        scenario: Scenario::STANDARD,
        scenario_noun: "scenario",
    };

    type State = State;
    type Event = News;
    type View = View;

    fn shipped(options: &Options) -> Result<&'static str, FileError> {
        SHIPPED.chosen_in(options)
    }

    fn base_map() -> Option<&'static BaseMap> {
        Some(board::base_map())
    }

    fn editor() -> Option<&'static Editor> {
        static EDITOR: LazyLock<Editor> =
            LazyLock::new(|| Editor::built_in(include_str!("../../../data/editors/hre.toml")));
        Some(&EDITOR)
    }

    fn guide() -> &'static Guide {
        static GUIDE: LazyLock<Guide> =
            LazyLock::new(|| Guide::built_in(include_str!("../../../data/hre/guide.toml")));
        &GUIDE
    }

    fn load(scenario: &FileText, options: &Options) -> Result<Self, FileError> {
        let scenario = Scenario::load(scenario, options)?;
        let dominant = Power::ALL
            .into_iter()
            .filter(|&power| scenario.seating.is_dominant(power));
        Ok(Self {
            seats: dominant.map(|power| seat(&scenario, power)).collect(),
            scenario: Arc::new(scenario),
        })
    }

    fn options(&self) -> Vec<HostOption> {
        let choice = self.scenario.shipped.map(|name| SHIPPED.option(name));
        choice
            .into_iter()
            .chain(self.scenario.options.offered(self.scenario.calendar))
            .collect()
    }

    /// A scenario can leave these out, and then has others than the page's.
    fn passage(&self, name: &str) -> Option<String> {
        let points = self.scenario.card_points;
        let all = [
            ("income", points.income),
            ("controlled", points.controlled),
            ("influenced", points.influenced),
        ];
        let (_, figure) = all
            .into_iter()
            .find(|(key, _)| name.strip_prefix("card_points.") == Some(key))?;
        Some(figure.to_string())
    }

    fn seats(&self) -> &[SeatInfo] {
        &self.seats
    }

    fn start(&self, cx: &mut Context<State, News>) -> State {
        let mut state = State::new(&self.scenario);
        let mut referee = Referee::new(&self.scenario, &mut state, cx);
        sequence::play_from(&mut referee, Chapter::Events);
        state
    }

    fn stage(&self, setup: &Setup, cx: &mut Context<State, News>) -> Result<State, BadSetting> {
        let mut state = State::new(&self.scenario);
        stage::stage(&mut Referee::new(&self.scenario, &mut state, cx), setup)?;
        Ok(state)
    }

    fn apply(
        &self,
        state: &mut State,
        seat: Seat,
        line: Words,
        cx: &mut Context<State, News>,
    ) -> Result<(), Refusal> {
        dispatch::carry_out(&mut Referee::new(&self.scenario, state, cx), seat, line)
            .map_err(|error| error.refusal(&self.scenario))
    }

    fn verbs(&self) -> Vec<&'static str> {
        Verb::iter().map(Verb::word).collect()
    }

    fn proofread(&self, line: Words) -> Result<(), Refusal> {
        order::proofread(&self.scenario, line)
    }

    fn vacate(&self, state: &mut State, seat: Seat, cx: &mut Context<State, News>) {
        moderation::vacate(&mut Referee::new(&self.scenario, state, cx), seat);
    }

    fn correct(
        &self,
        state: &mut State,
        key: &str,
        value: &Value,
        cx: &mut Context<State, News>,
    ) -> Result<(), Refusal> {
        moderation::correct(&mut Referee::new(&self.scenario, state, cx), key, value)
            .map_err(|error| error.refusal(&self.scenario))
    }

    fn reopen(&self, state: &mut State, _: usize, cx: &mut Context<State, News>) {
        moderation::reopen(&mut Referee::new(&self.scenario, state, cx));
    }

    fn mend(&self, state: &mut State, _: InForce, cx: &mut Context<State, News>) {
        sequence::mend(&mut Referee::new(&self.scenario, state, cx));
    }

    fn redeal(
        &self,
        state: &State,
        reader: Option<Seat>,
        _: &mut Context<State, News>,
    ) -> Result<State, Refusal> {
        Ok(redeal(&self.view(state, reader.into())))
    }

    fn abandon(&self, state: &mut State, cx: &mut Context<State, News>) {
        moderation::abandon(&mut Referee::new(&self.scenario, state, cx));
    }

    fn progress(&self, State { realm, .. }: &State) -> Progress {
        let seating = &self.scenario.seating;
        let winners = realm.results.winners.map(|winners| seating.seats(winners));
        Progress::new(realm.question, seating.seats(realm.awaiting()), winners)
    }

    fn check(&self, state: &State) -> Result<(), String> {
        check::all(Situation::new(&self.scenario, &state.realm))
    }

    fn view(&self, state: &State, viewer: Viewer) -> View {
        View::new(&self.scenario, state, viewer)
    }

    fn offer_in(&self, news: &News) -> Option<OfferRecord> {
        match news {
            News::Alliances(news) => news.offer(&self.scenario),
            _ => None,
        }
    }

    fn counted_as(news: &News) -> Option<&'static str> {
        match news {
            News::Combat(war::CombatNews::Battle { field, .. }) => {
                Some(if field.storm { "storms" } else { "battles" })
            }
            News::Tactical(news) if news.ends_a_battle() => Some("tactical battles"),
            News::Conquest(war::ConquestNews::Besieged { .. }) => Some("sieges"),
            News::Conquest(war::ConquestNews::Conquered { .. }) => Some("conquests"),
            News::Movement(war::MovementNews::Roamed { .. }) => Some("marauders"),
            News::Alliances(alliances::News::Crowned(_)) => Some("emperors"),
            News::Alliances(alliances::News::Struck(..)) => Some("deals"),
            _ => None,
        }
    }

    fn narrate(&self, news: &News) -> (Tone, Prose) {
        news.narrate(&self.scenario)
    }
}

/// A seat has the id of its dominant power, and the arms of each.
fn seat(scenario: &Scenario, dominant: Power) -> SeatInfo {
    let seat = scenario.seating.seat(dominant);
    let powers = scenario.seating.powers(seat);
    let name = list(powers.iter().map(|power| power.name()), "and");
    SeatInfo {
        seat,
        id: dominant.id().to_owned(),
        in_sentence: match powers {
            [_] => dominant.in_sentence().to_owned(),
            [_, others @ ..] => format!(
                "{} with {}",
                dominant.in_sentence(),
                list(others.iter().map(|power| power.name()), "and")
            ),
            [] => name.clone(),
        },
        name,
        colour: board::colour(dominant),
        device: board::device(dominant),
        aim: scoring::aim(scenario, powers),
        powers: powers
            .iter()
            .filter(|_| powers.len() > 1)
            .map(|&power| Arms {
                name: power.name(),
                colour: board::colour(power),
                device: board::device(power),
            })
            .collect(),
    }
}
