//! The deal builder's pick-lists: the terms that could follow a draft.

use super::{Draft, Term};
use crate::engine::offers::MAX_PROMISE_CHARS;
use crate::engine::{Answer, Choice, FieldKind};
use crate::games::westphalia::prompts::common::area_choice;
use crate::games::westphalia::{Areas, Army, Power, Powers, Step, Theatre, Track};

pub struct Menu<'a> {
    pub draft: Draft<'a>,
    /// The parties so far.
    pub parties: Powers,
    /// How many more terms the offer can take.
    pub room: usize,
    /// The giver, in a gift.
    pub one: Power,
    pub other: Power,
}

impl Menu<'_> {
    pub fn gifts(&self) -> Vec<Answer> {
        let (giver, taker, europe) = (self.one, self.other, &self.draft.europe);
        let amount = |label: &str, word: &str, from: Power, to: Power, most: u32| {
            let answer = Answer::new(
                label,
                format!("{word} {{amount}} {} to {}", from.id(), to.id()),
            );
            (most > 0).then(|| answer.field("amount", "Amount", FieldKind::number(1, most)))
        };
        let relief = format!("Take over debt from {}", taker.in_sentence());
        let fleet = if giver == Power::Dutch {
            europe.ships
        } else {
            0
        };
        let as_units =
            |answer: Answer| answer.note(format!("They become {} units.", taker.adjective()));
        let goods = [
            amount("Units", "units", giver, taker, europe.units[giver]),
            amount("Ships", "ships", giver, taker, fleet).map(as_units),
            amount("Prestige", "prestige", giver, taker, europe.prestige[giver]),
            amount(&relief, "debt", taker, giver, europe.debt[taker]),
            self.territory(),
            self.card(),
        ];
        goods.into_iter().flatten().chain(self.promises()).collect()
    }

    fn territory(&self) -> Option<Answer> {
        let held = self
            .lands_open_to(self.other)
            .filter(|area| self.draft.europe.claims[area].count(self.one) > 0);
        let pattern = format!("claim {{area}} {} to {}", self.one.id(), self.other.id());
        self.with_area(Answer::new("A territory", pattern), held)
    }

    /// Whoever cannot see the Dutch hand may ask for any printed value.
    fn card(&self) -> Option<Answer> {
        let now = self.draft.situation();
        let mut values: Vec<u32> = now.europe.cards(self.one).collect();
        let mut answer = Answer::new(
            "A commerce card",
            format!("card {{value}} {} to {}", self.one.id(), self.other.id()),
        );
        if self.one == Power::Dutch && now.europe.hand_size > 0 {
            values.extend(self.draft.hand.as_ref().unwrap_or(&now.scenario.commerce));
            if self.draft.hand.is_none() {
                answer = answer
                    .note("Their hand is secret: they can accept only if they hold the card.");
            }
        }
        values.sort_unstable();
        values.dedup();
        let cards = values
            .iter()
            .map(|value| Choice::new(value.to_string(), format!("Worth {value}")));
        (!values.is_empty()).then(|| answer.field("value", "Card", FieldKind::choices(cards)))
    }

    /// A promise does not make the other power a party, so `with` is added where it is none yet.
    fn promises(&self) -> Vec<Answer> {
        let (giver, taker, now) = (self.one, self.other, self.draft.situation());
        let joins = !self.parties.contains(taker);
        if joins && self.room < 2 {
            return Vec::new();
        }
        let with = if joins {
            format!("; with {}", taker.id())
        } else {
            String::new()
        };
        let promise = |label: &str, pledge: &str| {
            Answer::new(label, format!("promise {} {pledge}{with}", giver.id()))
        };
        let theatres = Army::all_of(giver).map(|army| now.scenario.theatre(army.theatre()));
        let reach =
            theatres.fold(Areas::NONE, |all, areas| all | areas) - now.homes(giver.camp().other());
        let mut answers = Vec::new();
        answers.extend(self.with_area(
            promise("Promise not to enter an area", "no-enter {area}"),
            reach,
        ));
        answers.extend(self.with_area(
            promise("Promise not to claim in an area", "no-claim {area}"),
            self.lands_open_to(giver),
        ));
        if giver.camp() != taker.camp() {
            for (act, word) in [
                ("claim from", "no-claim"),
                ("attack", "no-attack"),
                ("intercept", "no-intercept"),
            ] {
                let label = format!("Promise not to {act} {}", taker.in_sentence());
                answers.push(promise(&label, &format!("{word} {}", taker.id())));
            }
        }
        let words = FieldKind::Text {
            max_chars: MAX_PROMISE_CHARS,
        };
        let free = promise("Promise in your own words", "{words}").field("words", "Promise", words);
        answers.push(free.note("Recorded and shown, but not enforced."));
        answers
    }

    pub fn pacts(&self) -> Vec<Answer> {
        let (one, other, now) = (self.one, self.other, self.draft.situation());
        let pair = Powers::pair(one, other);
        let fixed = |label: &str, term: Term, note: &str| {
            Answer::new(label, term.text(now.scenario)).note(note)
        };
        let mut answers = Vec::new();
        if now.europe.hostile(one, other) {
            answers.push(if pair == Term::Peace.parties() {
                fixed("Peace", Term::Peace, "For good. Spanish gold then always arrives, and Dutch commerce draws more cards.")
            } else {
                fixed("A truce", Term::Truce(one, other), "No attacks or claims between the two in the next military phase.")
            });
        }
        answers.extend(Track::ALL.into_iter().filter_map(|track| self.shift(track)));
        if now.europe.step != Step::Opening {
            answers.push(fixed(
                "Swap places in the turn order",
                Term::Swap(one, other),
                "Until the next initiative.",
            ));
        }
        for power in (pair - self.parties).iter() {
            let label = format!("Make {} a party", power.in_sentence());
            answers.push(fixed(
                &label,
                Term::With(power),
                "It gives nothing, but must accept.",
            ));
        }
        answers
    }

    fn shift(&self, track: Track) -> Option<Answer> {
        let pair = Powers::pair(self.one, self.other);
        let with = track
            .partners()
            .into_iter()
            .find(|&with| pair == Powers::pair(Power::Austria, with))?;
        let now = self.draft.situation();
        let at = now.europe.track(track);
        let steps = (0..=now.scenario.figures.tracks.top)
            .filter(|&to| to != at)
            .map(|to| {
                let by = format!("{:+}", to as i32 - at as i32);
                Choice::new(&by, format!("{by}, to {to}"))
            });
        let answer = Answer::new(
            format!("Move {}", track.name()),
            format!("{} {{step}} with {}", track.id(), with.id()),
        );
        Some(answer.field("step", "By", FieldKind::choices(steps)))
    }

    fn lands_open_to(&self, power: Power) -> Areas {
        let theatres = Theatre::ALL
            .into_iter()
            .filter(|theatre| theatre.admits(power));
        theatres.fold(Areas::NONE, |all, theatre| {
            all | self.draft.situation().scenario.lands(theatre)
        })
    }

    fn with_area(&self, answer: Answer, areas: Areas) -> Option<Answer> {
        let scenario = self.draft.situation().scenario;
        let list = areas.iter().map(|area| area_choice(scenario, area));
        answer.choosing("area", "Area", list)
    }
}
