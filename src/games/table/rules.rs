//! The refereed table's side of the contract with the engine.

use std::ops::RangeInclusive;
use std::sync::Arc;

use super::error::OrderError;
use super::news::{Act, News};
use super::order::{Order, Verb, Vocabulary};
use super::pack::{Pack, editor, shipped};
use super::referee::{self, Referee};
use super::state::{Slot, State};
use super::view::{View, rulebook};
use super::{settings, work};
use crate::engine::editor::Editor;
use crate::engine::{
    About, Article, BadSetting, Context, Correction, Edition, FileError, FileText, HostOption,
    Options, Progress, Prose, Refusal, Rules, SealedText, Seat, SeatInfo, Seats, Setup, TableRules,
    Tone, Value, Viewer, Words,
};

const RULINGS_STAND: Correction = Correction {
    name: "rulings-stand",
    sentence: "The moderator’s rulings stay in the rulebook when the game is taken back.",
};

pub struct RefereedTable {
    pack: Arc<Pack>,
    vocabulary: Arc<Vocabulary>,
    turns: RangeInclusive<u32>,
    cost_of_a_view: usize,
}

impl RefereedTable {
    fn referee<'a, 'c>(
        &'a self,
        state: &'a mut State,
        cx: &'a mut Context<'c, State, News>,
    ) -> Referee<'a, 'c> {
        Referee {
            pack: &self.pack,
            turns: &self.turns,
            state,
            cx,
        }
    }
}

impl Rules for RefereedTable {
    const ABOUT: &'static About = &About {
        id: super::ID,
        name: "A refereed table",
        corrections: &[
            (2, Correction::SIGNS),
            (2, RULINGS_STAND),
            (2, work::BOUNDED),
        ],
        summary: "For a boxed game that you own: your board and counters, dice that can be checked, sealed \
                  orders, cards, sums and your house rules. The table judges no moves. Start from a plain \
                  table, a ready-made pack or your own.",
        credit: "Chancery is unofficial. Each pack credits its game’s designer and publisher, and you need the \
                 boxed game to play.",
        rulebook: include_str!("../../../docs/rules/table.md"),
        scenario: shipped::PLAIN,
        scenario_noun: "pack",
    };

    type State = State;
    type Event = News;
    type View = View;

    fn editor() -> Option<&'static Editor> {
        Some(editor())
    }

    fn shipped(options: &Options) -> Result<&'static str, FileError> {
        settings::pack(options)
    }

    fn load(pack: &FileText, options: &Options) -> Result<Self, FileError> {
        let pack = Arc::new(Pack::load(pack, settings::seats(options)?.as_deref())?);
        Ok(Self {
            turns: settings::turns(&pack, options)?,
            vocabulary: Arc::new(Vocabulary::new(&pack)),
            cost_of_a_view: pack.cost_of_a_view(),
            pack,
        })
    }

    fn options(&self) -> Vec<HostOption> {
        settings::offered(&self.pack, &self.turns)
    }

    fn table(&self) -> Option<&dyn TableRules<State, News>> {
        Some(self)
    }

    fn seats(&self) -> &[SeatInfo] {
        &self.pack.seats
    }

    fn start(&self, cx: &mut Context<State, News>) -> State {
        let mut state = State::new(&self.pack, *self.turns.start());
        referee::open_table(&mut self.referee(&mut state, cx));
        state
    }

    fn stage(&self, setup: &Setup, cx: &mut Context<State, News>) -> Result<State, BadSetting> {
        let mut state = State::new(&self.pack, setup.round);
        referee::stage(&mut self.referee(&mut state, cx), setup)?;
        Ok(state)
    }

    fn apply(
        &self,
        state: &mut State,
        seat: Seat,
        line: Words,
        cx: &mut Context<State, News>,
    ) -> Result<(), Refusal> {
        if state.open.winners.is_some() {
            return Err(OrderError::Over.refusal(&self.pack));
        }
        let order = self.vocabulary.order(line)?;
        if cx.work() == 0 {
            cx.spend(self.cost_of_a_view);
        } else if cx.in_force(work::BOUNDED) && cx.work() > work::MAX_ORDER {
            return Err(OrderError::TooMuchWork.refusal(&self.pack));
        }
        cx.spend(work::LINE);
        referee::carry_out(&mut self.referee(state, cx), seat, order)
            .map_err(|error| error.refusal(&self.pack))
    }

    fn reopen(&self, state: &mut State, _: usize, cx: &mut Context<State, News>) {
        referee::reopen(&mut self.referee(state, cx));
    }

    fn verbs(&self) -> Vec<&'static str> {
        Verb::all_of(&self.pack).map(Into::into).collect()
    }

    fn proofread(&self, line: Words) -> Result<(), Refusal> {
        self.vocabulary.order(line).map(drop)
    }

    fn vacate(&self, state: &mut State, seat: Seat, cx: &mut Context<State, News>) {
        referee::vacate(self.referee(state, cx).state, seat);
    }

    fn correct(
        &self,
        state: &mut State,
        key: &str,
        value: &Value,
        _: &mut Context<State, News>,
    ) -> Result<(), Refusal> {
        let global = Slot::of_key(&self.pack, key).filter(|slot| slot.seat.is_none());
        let slot = global.ok_or_else(|| OrderError::NotATableTracker.refusal(&self.pack))?;
        referee::correct(state, &self.pack, slot, value).map_err(|error| error.refusal(&self.pack))
    }

    fn abandon(&self, state: &mut State, cx: &mut Context<State, News>) {
        referee::close_table(&mut self.referee(state, cx), Seats::NONE);
    }

    fn progress(&self, state: &State) -> Progress {
        Progress {
            question: state.open.question,
            // Each phase has a report of its own. In it only a vote that cannot stand, or a handover, is a new step.
            step: u32::from(state.open.deadlock.is_some()) + state.open.exchanges,
            awaiting: state.awaiting(),
            deferred: match state.open.rounds[..] {
                [] => Seats::NONE,
                _ => state.in_play(),
            },
            turn: Some((state.open.turn, state.open.phase.unwrap_or(0))),
            winners: state.open.winners,
        }
    }

    fn check(&self, state: &State) -> Result<(), String> {
        state.check(&self.pack)
    }

    fn view(&self, state: &State, viewer: Viewer) -> View {
        View::new(&self.pack, &self.vocabulary, state, viewer)
    }

    fn narrate(&self, news: &News) -> (Tone, Prose) {
        news.narrate(&self.pack)
    }

    fn counted_as(news: &News) -> Option<&'static str> {
        match news {
            News::Did(_, Act::Action(..) | Act::Shot(..)) => Some("actions"),
            News::Did(_, Act::Roll(..)) => Some("rolls"),
            News::RoundRevealed(_) => Some("sealed rounds"),
            _ => None,
        }
    }
}

impl TableRules<State, News> for RefereedTable {
    fn edition(&self) -> &Edition {
        &self.pack.edition
    }

    fn articles(&self) -> Vec<Article> {
        rulebook::articles(&self.pack, None)
    }

    fn apply_host_order(
        &self,
        state: &mut State,
        line: Words,
        cx: &mut Context<State, News>,
    ) -> Result<(), Refusal> {
        let order = self.vocabulary.host_order(line)?;
        referee::carry_out_for_host(&mut self.referee(state, cx), order)
            .map_err(|error| error.refusal(&self.pack))
    }

    fn keep_ruling(&self, state: &mut State, text: &str) -> Result<(), Refusal> {
        referee::keep_ruling(state, text).map_err(|error| error.refusal(&self.pack))
    }

    fn carry_back(&self, earlier: &mut State, later: &State, cx: &Context<State, News>) {
        if cx.in_force(RULINGS_STAND) {
            earlier.open.rulings.clone_from(&later.open.rulings);
        }
    }

    fn sealed_text(&self, line: Words) -> Option<SealedText> {
        let Ok(Order::File(round, lines)) = self.vocabulary.order(line) else {
            return None;
        };
        let blank = match round {
            Some(round) => format!("file {round} \"(withdrawn)\""),
            None => "file \"(withdrawn)\"".to_owned(),
        };
        Some(SealedText { lines, blank })
    }
}
