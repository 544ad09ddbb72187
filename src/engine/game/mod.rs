//! A game in play, whatever its rules: entries go in, events and views come out.
//!
//! It calls the rules through their traits. `intervention` has a moderator's entries, and
//! `retelling` replays an entry for history.

mod intervention;
mod retelling;

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::context::{Finality, Logged};
use super::dice::Source;
use super::history::History;
use super::standing_answers::StandingAnswers;
use super::undo::{Undo, too_late};
use super::{
    Audience, Author, Context, Digest, Entry, Event, OfferRecord, Progress, Prose, Refusal, Roll,
    Rules, Seat, Seats, Secret, Seed, Span, Tone, View, Viewer, Words, orders,
};
use crate::prose;

/// A game's state, which can be read only through a view. `reader` is a seat, or `None` for the public.
pub trait Game: Send + Sync {
    /// Carries out one entry of the journal. A refused entry changes nothing.
    fn apply(&mut self, entry: &Entry) -> Result<Applied, Refusal>;

    /// The same, for history: it gives each event with the position in which it happened.
    fn retell(&mut self, entry: &Entry) -> Result<Vec<Moment>, Refusal>;

    fn view(&self, reader: Option<Seat>) -> Box<dyn View>;

    /// Its `question` never repeats, even when orders are taken back.
    fn progress(&self) -> Progress;

    /// The number of the report now being written.
    fn report(&self) -> u32;

    /// The version of the rules that its latest entry was judged by.
    fn rules_version(&self) -> u32;

    /// What its dice now follow from.
    fn seed(&self) -> Seed;

    /// The commitment of each secret that a restore has brought, oldest first.
    fn later_commitments(&self) -> Vec<Digest>;

    /// The orders that `seat` could take back now.
    fn undoable(&self, seat: Seat) -> Option<&str>;

    /// The whole game as JSON, for the store and for [`Ruleset::restore`](super::Ruleset::restore).
    fn snapshot(&self) -> String;

    /// A copy to play on. Like a game restored from its snapshot, it has no history to rewind.
    fn fork(&self) -> Box<dyn Game>;

    /// A new game from this position, with other dice. All that `reader` cannot see is dealt afresh.
    fn redeal(&self, reader: Option<Seat>, seed: Seed) -> Result<Box<dyn Game>, Refusal>;
}

/// What an entry brought about.
#[derive(Debug, Default)]
pub struct Applied {
    pub events: Vec<Event>,
    pub rolls: Vec<Roll>,
    pub endings: Vec<Ending>,
    /// Each offer that was made, answered or closed.
    pub offers: Vec<OfferRecord>,
    /// Those who can tell that anything happened.
    pub noticed: Option<Audience>,
    /// What the rules [spent](Context::spend) on it.
    pub work: usize,
}

/// An event, with what the public could see as it happened.
pub struct Moment {
    pub event: Event,
    pub view: Box<dyn View>,
}

/// A report that is now fixed.
#[derive(Debug)]
pub struct Ending {
    pub report: u32,
    pub title: String,
    /// The game as the phase ended.
    pub snapshot: String,
}

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Snapshot<S> {
    state: S,
    question: u32,
    report: u32,
    #[serde(rename = "slips")]
    undo: Option<Undo<S>>,
    #[serde(
        rename = "proxies",
        default,
        skip_serializing_if = "StandingAnswers::is_empty"
    )]
    standing_answers: StandingAnswers,
    #[serde(default = "first_version")]
    rules_version: u32,
    /// One for each restore.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    later_secrets: Vec<Secret>,
    /// How many numbers the next question skips, since lost play may have used them.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    lost_questions: Option<u32>,
}

impl<S> Snapshot<S> {
    fn first(state: S, rules_version: u32) -> Self {
        Self {
            state,
            question: 1,
            report: 1,
            standing_answers: StandingAnswers::default(),
            undo: None,
            rules_version,
            later_secrets: Vec::new(),
            lost_questions: None,
        }
    }
}

fn first_version() -> u32 {
    1
}

type Told<S> = Vec<(Event, Option<S>)>;

/// The one implementation of [`Game`], for any rules.
pub(super) struct TypedGame<R: Rules> {
    pub rules: Arc<R>,
    pub first_seed: Seed,
    pub now: Snapshot<R::State>,
    pub history: Option<History<R::State>>,
    /// While an entry is retold: its public events so far, each with its position if the rules noted one.
    pub told: Option<Told<R::State>>,
}

impl<R: Rules> TypedGame<R> {
    pub fn start(rules: Arc<R>, rules_version: u32, seed: Seed) -> (Self, Applied) {
        let mut source = Source::Seeded(seed);
        let mut cx = Context::under(R::ABOUT.in_force(rules_version), &mut source);
        let now = Snapshot::first(rules.start(&mut cx), rules_version);
        let mut history = History::new();
        history.note(1, rules_version, &now.state, &[]);
        let mut game = Self {
            rules,
            first_seed: seed,
            now,
            history: Some(history),
            told: None,
        };
        let mut applied = game.publish(cx);
        applied.noticed = Some(Audience::Public);
        (game, applied)
    }

    fn context<'a>(&self, source: &'a mut Source) -> Context<'a, R::State, R::Event> {
        let mut cx = Context::under(R::ABOUT.in_force(self.now.rules_version), source);
        cx.keeps_positions = self.told.is_some();
        cx
    }

    fn give(&mut self, seat: Seat, by: Author, text: &str) -> Result<Applied, Refusal> {
        let mut source = Source::Seeded(self.seed());
        let mut cx = self.context(&mut source);
        let state = orders::give(&*self.rules, &self.now.state, seat, text, &mut cx)?;
        let open = cx.finality == Finality::Open && by == Author::Player;
        let asides = match by {
            Author::Player | Author::Bot => Vec::new(),
            Author::Standing => self.note_standing_answer(seat, text),
            Author::Default => self.note_default(seat, text),
        };
        let before = self.replace_state(state);
        let mut applied = self.publish(cx);
        applied.events.splice(..0, asides);
        applied.noticed = self.noticed(&before, &applied.events);

        let seen_by = |reader| applied.noticed.is_some_and(|who| who.includes(reader));
        self.now.undo = match self.now.undo.take() {
            Some(undo) if undo.seat != seat && !seen_by(Some(undo.seat)) => undo.then(seat, text),
            Some(undo) if undo.seat == seat && open => undo.then(seat, text),
            _ if open && seen_by(None) => Some(Undo::begin(seat, before, text)),
            _ => None,
        };
        Ok(applied)
    }

    /// Its owner is told of each answer by standing order, and the public of a report's first.
    fn note_standing_answer(&mut self, seat: Seat, text: &str) -> Vec<Event> {
        let first = self.now.standing_answers.is_empty().then(|| {
            let news = " answered by standing order. The report ends with a list of such answers.";
            self.aside(seat, news)
        });
        let step = self.view(None).phase().step;
        self.now.standing_answers.note(seat, step);
        let own = self.on_behalf(seat, "Your standing orders", text);
        first.into_iter().chain(own).collect()
    }

    fn note_default(&self, seat: Seat, text: &str) -> Vec<Event> {
        let public = self.aside(seat, " gave no answer, so the default was used.");
        let own = self.on_behalf(seat, "The default", text);
        [public].into_iter().chain(own).collect()
    }

    fn on_behalf(&self, seat: Seat, author: &str, text: &str) -> Option<Event> {
        let view = self.view(None);
        let answer = Span::Strong(orders::in_words(&*view, text)?);
        let step = view.phase().step;
        let news = prose![author, " answered for you: ", answer, " (", step, ")."];
        Some(self.event(Audience::seat(seat), Tone::OnBehalf, news))
    }

    /// The last line of a report in which standing orders answered.
    fn list_standing_answers(&mut self) -> Option<Event> {
        let summary = std::mem::take(&mut self.now.standing_answers).summary(self.rules.seats())?;
        Some(self.event(Audience::Public, Tone::Aside, summary))
    }

    fn take_back(&mut self, seat: Seat) -> Result<Applied, Refusal> {
        let undo = self.now.undo.as_ref().filter(|undo| undo.seat == seat);
        let undo = undo.ok_or_else(too_late)?;
        let (state, rest) = undo.take_back(&*self.rules, self.now.rules_version, self.seed())?;
        let before = self.replace_state(state);
        self.now.undo = rest;
        // A secret order is taken back in secret.
        let audience = self.noticed(&before, &[]).unwrap_or(Audience::seat(seat));
        let aside = self.aside(seat, Event::TOOK_BACK);
        Ok(Applied {
            events: vec![Event { audience, ..aside }],
            noticed: Some(audience),
            ..Applied::default()
        })
    }

    fn replace_state(&mut self, state: R::State) -> R::State {
        let question = |state| self.rules.progress(state).question;
        if question(&state) != question(&self.now.state) {
            self.next_question();
        }
        std::mem::replace(&mut self.now.state, state)
    }

    fn next_question(&mut self) {
        let step = 1 + self.now.lost_questions.take().unwrap_or(0);
        self.now.question = self.now.question.wrapping_add(step);
    }

    /// Puts the log into words, and fixes the report of each phase that ended.
    fn publish(&mut self, cx: Context<R::State, R::Event>) -> Applied {
        let mut applied = Applied {
            work: cx.work(),
            rolls: cx.rolls,
            ..Applied::default()
        };
        let mut position = None;
        for logged in cx.log {
            match logged {
                Logged::Event(audience, event) => {
                    applied.offers.extend(self.rules.offer_in(&event));
                    let (tone, prose) = self.rules.narrate(&event);
                    let event = self.event(audience, tone, prose);
                    if let (Some(told), Audience::Public) = (&mut self.told, audience) {
                        told.push((event.clone(), position.take()));
                    }
                    applied.events.push(event);
                }
                Logged::Position(state) => position = Some(state),
                Logged::PhaseEnded(state) => {
                    if let Some((_, last)) = self.told.iter_mut().flatten().last() {
                        *last = Some(state.clone());
                    }
                    applied.events.extend(self.list_standing_answers());
                    applied.endings.push(self.ending(state));
                    self.now.report += 1;
                }
            }
        }
        if self.progress().winners.is_some() {
            applied.events.extend(self.list_standing_answers());
            applied.endings.push(self.ending(self.now.state.clone()));
        }
        applied
    }

    fn ending(&self, state: R::State) -> Ending {
        Ending {
            report: self.now.report,
            title: self.rules.view(&state, Viewer::Public).phase().title,
            snapshot: json(&Snapshot {
                state,
                undo: None,
                standing_answers: StandingAnswers::default(),
                later_secrets: Vec::new(),
                ..self.now
            }),
        }
    }

    fn noticed(&self, before: &R::State, events: &[Event]) -> Option<Audience> {
        let notices = |reader: Option<Seat>| {
            let view = |state| self.rules.view(state, reader.into());
            events.iter().any(|event| event.audience.includes(reader))
                || view(before) != view(&self.now.state)
        };
        if notices(None) {
            return Some(Audience::Public);
        }
        let seats = self.rules.seats().iter().map(|info| info.seat);
        let seats: Seats = seats.filter(|&seat| notices(Some(seat))).collect();
        (!seats.is_empty()).then_some(Audience::Only(seats))
    }

    fn aside(&self, seat: Seat, predicate: &str) -> Event {
        let name = self.rules.seats()[seat.index()].mention();
        let prose = prose![name, predicate].capitalised();
        self.event(Audience::Public, Tone::Aside, prose)
    }

    fn event(&self, audience: Audience, tone: Tone, prose: Prose) -> Event {
        Event {
            report: self.now.report,
            audience,
            tone,
            prose,
        }
    }
}

impl<R: Rules> Game for TypedGame<R> {
    fn apply(&mut self, entry: &Entry) -> Result<Applied, Refusal> {
        if self.progress().winners.is_some() {
            return Err(Refusal::new("The game is over"));
        }
        let applied = match entry {
            Entry::Start => Err(Refusal::new("The game has already started")),
            Entry::Orders { seat, by, text } => self.give(*seat, *by, text),
            Entry::TakeBack { seat } => self.take_back(*seat),
            Entry::Vacate { seat } => self.intervene(|rules, state, cx| {
                orders::check_seat(rules, *seat)?;
                rules.vacate(state, *seat, cx);
                Ok(())
            }),
            Entry::Host { text } => self.intervene(|rules, state, cx| {
                let line = Words::order(text, cx.in_force)?;
                match rules.table() {
                    Some(table) => table.apply_host_order(state, line, cx),
                    None => Err(Refusal::new("This game takes no orders from its moderator")),
                }
            }),
            Entry::Ruling { text } => self.intervene(|rules, state, _| {
                (rules.table()).map_or(Ok(()), |table| table.keep_ruling(state, text))
            }),
            Entry::Correct { key, value } => {
                self.intervene(|rules, state, cx| rules.correct(state, key, value, cx))
            }
            Entry::Rewind { report } => self.rewind(*report),
            Entry::Abandon => self.intervene(|rules, state, cx| {
                rules.abandon(state, cx);
                Ok(())
            }),
            Entry::Upgrade { rules_version } => self.upgrade(*rules_version),
            Entry::Restore { secret } => self.restore(secret),
        }?;
        if let Some(history) = &mut self.history {
            let now = &self.now;
            history.note(now.report, now.rules_version, &now.state, &applied.rolls);
        }
        Ok(applied)
    }

    fn retell(&mut self, entry: &Entry) -> Result<Vec<Moment>, Refusal> {
        self.apply_in_moments(entry)
    }

    fn view(&self, reader: Option<Seat>) -> Box<dyn View> {
        Box::new(self.rules.view(&self.now.state, reader.into()))
    }

    fn progress(&self) -> Progress {
        Progress {
            question: self.now.question,
            ..self.rules.progress(&self.now.state)
        }
    }

    fn report(&self) -> u32 {
        self.now.report
    }

    fn rules_version(&self) -> u32 {
        self.now.rules_version
    }

    fn seed(&self) -> Seed {
        (self.now.later_secrets.iter()).fold(self.first_seed, Seed::renewed)
    }

    fn later_commitments(&self) -> Vec<Digest> {
        self.now
            .later_secrets
            .iter()
            .map(Secret::commitment)
            .collect()
    }

    fn undoable(&self, seat: Seat) -> Option<&str> {
        let undo = self.now.undo.as_ref().filter(|undo| undo.seat == seat)?;
        undo.latest().filter(|_| self.progress().winners.is_none())
    }

    fn snapshot(&self) -> String {
        json(&self.now)
    }

    fn fork(&self) -> Box<dyn Game> {
        Box::new(Self {
            rules: Arc::clone(&self.rules),
            first_seed: self.first_seed,
            now: self.now.clone(),
            history: None,
            told: None,
        })
    }

    fn redeal(&self, reader: Option<Seat>, seed: Seed) -> Result<Box<dyn Game>, Refusal> {
        let mut source = Source::Seeded(seed);
        let mut cx = self.context(&mut source);
        let state = self.rules.redeal(&self.now.state, reader, &mut cx)?;
        Ok(Box::new(Self {
            rules: Arc::clone(&self.rules),
            first_seed: seed,
            now: Snapshot::first(state, self.now.rules_version),
            history: None,
            told: None,
        }))
    }
}

fn json<S: Serialize>(snapshot: &Snapshot<S>) -> String {
    serde_json::to_string(snapshot).expect("a game's state is plain data")
}
