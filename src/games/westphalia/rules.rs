//! Westphalia's side of the contract with the engine.

use std::sync::{Arc, LazyLock};

use strum::IntoEnumIterator;

use super::error::OrderError;
use super::news::News;
use super::order::Order;
use super::redeal::redeal;
use super::referee::Referee;
use super::scenario::{self, SHIPPED};
use super::verb::Verb;
use super::{
    Power, Scenario, Situation, State, Step, View, board, check, deals, diplomacy, dispatch,
    ending, military, moderation, stage,
};
use crate::engine::drawing::BaseMap;
use crate::engine::editor::Editor;
use crate::engine::offers::OfferNews;
use crate::engine::{
    About, BadSetting, Context, Correction, FileError, FileText, Guide, HostOption, OfferRecord,
    Options, Progress, Prose, Refusal, Rules, Seat, SeatInfo, Seats, Setup, Tone, Value, Viewer,
    Words,
};

pub struct Westphalia {
    scenario: Arc<Scenario>,
    seats: [SeatInfo; 6],
}

impl Rules for Westphalia {
    const ABOUT: &'static About = &About {
        id: "westphalia",
        name: "Westphalia",
        corrections: &[(2, Correction::SIGNS), (2, Correction::PLACE_NAMES)],
        summary: "Six exhausted powers bargain and fight over the end of the Thirty Years War. Land, troops, debt and \
                  promises can all be traded. Each power has its own condition for victory, so several can win together.",
        credit: "Westphalia was designed by Amabel Holland and is published by Hollandspiele. This referee is \
                 unofficial; its map and the figures marked [R] are our own.",
        rulebook: include_str!("../../../docs/rules/westphalia.md"),
        scenario: Scenario::STANDARD,
        scenario_noun: "scenario",
    };

    type State = State;
    type Event = News;
    type View = View;

    fn shipped(options: &Options) -> Result<&'static str, FileError> {
        scenario::chosen_in(options)
    }

    fn base_map() -> Option<&'static BaseMap> {
        Some(board::base_map())
    }

    fn editor() -> Option<&'static Editor> {
        Some(scenario::editor())
    }

    fn guide() -> &'static Guide {
        static GUIDE: LazyLock<Guide> =
            LazyLock::new(|| Guide::built_in(include_str!("../../../data/westphalia/guide.toml")));
        &GUIDE
    }

    fn load(scenario: &FileText, options: &Options) -> Result<Self, FileError> {
        // The file decides, but a mistaken option is still refused.
        scenario::chosen_in(options)?;
        let scenario = Scenario::load(scenario)?;
        let seats = Power::ALL.map(|power| SeatInfo {
            seat: power.seat(),
            id: power.id().to_owned(),
            name: power.name().to_owned(),
            in_sentence: power.agree(power.name(), "the Dutch Republic").to_owned(),
            colour: board::colour(power),
            device: board::device(power),
            aim: aim(&scenario, power),
            powers: Vec::new(),
        });
        Ok(Self {
            scenario: Arc::new(scenario),
            seats,
        })
    }

    fn options(&self) -> Vec<HostOption> {
        Vec::from_iter(self.scenario.shipped.map(|name| SHIPPED.option(name)))
    }

    fn passage(&self, name: &str) -> Option<String> {
        self.scenario.passage(name)
    }

    fn seats(&self) -> &[SeatInfo] {
        &self.seats
    }

    fn start(&self, cx: &mut Context<State, News>) -> State {
        let mut state = State::new(&self.scenario);
        diplomacy::set_up(&mut Referee::new(&self.scenario, &mut state, cx));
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
        let power =
            Power::of(seat).ok_or_else(|| OrderError::NoSuchSeat.refusal(&self.scenario))?;
        let order = Order::parse(line, &self.scenario.names)?;
        dispatch::carry_out(&mut Referee::new(&self.scenario, state, cx), power, order)
            .map_err(|error| error.refusal(&self.scenario))
    }

    fn verbs(&self) -> Vec<&'static str> {
        Verb::iter().map(Verb::word).collect()
    }

    fn proofread(&self, line: Words) -> Result<(), Refusal> {
        Order::parse(line, &self.scenario.names).map(drop)
    }

    fn vacate(&self, state: &mut State, seat: Seat, cx: &mut Context<State, News>) {
        if let Some(power) = Power::of(seat) {
            moderation::vacate(&mut Referee::new(&self.scenario, state, cx), power);
        }
    }

    fn correct(
        &self,
        state: &mut State,
        key: &str,
        value: &Value,
        cx: &mut Context<State, News>,
    ) -> Result<(), Refusal> {
        moderation::correct(&mut Referee::new(&self.scenario, state, cx), key, value)
            .map_err(|error| error.refusal())
    }

    fn reopen(&self, state: &mut State, number: usize, cx: &mut Context<State, News>) {
        moderation::reopen(&mut Referee::new(&self.scenario, state, cx), number);
    }

    fn redeal(
        &self,
        state: &State,
        reader: Option<Seat>,
        cx: &mut Context<State, News>,
    ) -> Result<State, Refusal> {
        Ok(redeal(
            &self.view(state, reader.into()),
            &state.secrets.decks.unrest,
            cx,
        ))
    }

    fn abandon(&self, state: &mut State, cx: &mut Context<State, News>) {
        moderation::abandon(&mut Referee::new(&self.scenario, state, cx));
    }

    fn progress(&self, state: &State) -> Progress {
        let now = Situation::new(&self.scenario, &state.europe);
        let winners = (now.europe.step == Step::Over).then(|| {
            let verdict = now.europe.verdict.as_ref();
            verdict.map_or(Seats::NONE, |verdict| verdict.winners.seats())
        });
        Progress::new(now.europe.question, now.awaiting().seats(), winners)
    }

    fn check(&self, state: &State) -> Result<(), String> {
        check::all(
            Situation::new(&self.scenario, &state.europe),
            &state.secrets,
        )
    }

    fn view(&self, state: &State, viewer: Viewer) -> View {
        View::new(&self.scenario, state, viewer)
    }

    fn narrate(&self, news: &News) -> (Tone, Prose) {
        news.narrate(&self.scenario)
    }

    fn offer_in(&self, news: &News) -> Option<OfferRecord> {
        match news {
            News::Deals(news) => news.offer(&self.scenario),
            _ => None,
        }
    }

    fn counted_as(news: &News) -> Option<&'static str> {
        match news {
            News::Military(military::News::Battle { .. }) => Some("battles"),
            News::Military(military::News::Claimed { .. }) => Some("claims"),
            News::Military(military::News::Intercepted { .. }) => Some("interceptions"),
            News::Deals(deals::News::Offer(OfferNews::Made(_))) => Some("offers"),
            News::Deals(deals::News::Struck(_)) => Some("deals"),
            News::Deals(deals::News::Term(deals::Term::Truce(..))) => Some("truces"),
            News::Deals(deals::News::Term(deals::Term::Promise(_))) => Some("promises"),
            News::Ending(ending::News::AllQualified) => Some("all six qualified"),
            _ => None,
        }
    }
}

/// Section 6, in a sentence.
fn aim(scenario: &Scenario, power: Power) -> String {
    let victory = scenario.figures.victory;
    match power {
        Power::Austria => "See that Bavaria and Spain both win, and keep within the limits of your secret goal.".into(),
        Power::Bavaria => "End with less debt than your territories plus Liberties.".into(),
        Power::Spain => format!("End with a debt below {}.", victory.spain_debt),
        Power::France => format!("See that Sweden and the Dutch both win, and end with a debt below {}.", victory.france_debt),
        Power::Sweden => "End with less debt than your territories plus Tolerance.".into(),
        Power::Dutch => "Trade commerce cards to other powers, until those agreements are worth more than your debt.".into(),
    }
}
