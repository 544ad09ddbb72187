//! The terms that could follow a draft. Every way of filling one in is legal.

use std::collections::BTreeMap;

use super::{Draft, Good, Term, draft};
use crate::engine::offers::{MAX_PROMISE_CHARS, MAX_TERMS, has_room};
use crate::engine::{Answer, Choice, Deals, FieldKind, Seat, count, list};
use crate::games::hre::{Alliance, Power, Powers, Status, View, Whereabouts};

pub struct Menu<'a> {
    draft: Draft<'a>,
    /// The powers of the seat that gives and of the seat that takes, the dominant one first.
    givers: &'a [Power],
    takers: &'a [Power],
    /// What must follow a term that may not name the taker, if there is room for it.
    witness: Option<String>,
}

impl<'a> Menu<'a> {
    pub fn new(view: &'a View, text: &str, giver: Seat, taker: Seat) -> Option<Self> {
        view.open().ok()?;
        let (terms, draft) = view.draft(text).ok()?;
        let seating = &view.scenario.seating;
        let (givers, takers) = (seating.powers(giver), seating.powers(taker));
        let parties = seating.seats(draft.parties).with(view.seat?);
        let witness = if parties.contains(taker) {
            Some(String::new())
        } else {
            let with = format!("; with {}", takers.first()?.id());
            (terms.len() + 2 <= MAX_TERMS).then_some(with)
        };
        has_room(text, terms.len()).then(|| Self {
            draft,
            givers,
            takers,
            witness: witness.filter(|_| giver != taker),
        })
    }

    pub fn gifts(&self) -> Vec<Answer> {
        let mut answers = Vec::new();
        for &from in self.givers {
            for &to in self.takers {
                let goods = (self.crowns(from, to).into_iter())
                    .chain(self.cards(from, to))
                    .chain(self.units(from, to));
                answers.extend(goods.map(|answer| self.between(answer, from, to)));
            }
        }
        answers.extend(self.releases());
        answers.extend(self.promise());
        answers
    }

    pub fn pacts(&self) -> Vec<Answer> {
        let mut answers = self.alliances();
        if self.givers != self.takers && !self.draft.realm.congress.peace {
            let note = "All six powers must accept. The game ends after this turn.";
            answers.push(Answer::new("General peace", "peace").note(note));
        }
        answers
    }

    /// Ends a transfer's text, and says whose it is where a seat has several powers.
    fn between(&self, mut answer: Answer, from: Power, to: Power) -> Answer {
        answer.pattern += &format!(" {} to {}", from.id(), to.id());
        if self.givers.len() + self.takers.len() > 2 {
            answer.label += &format!(", from {} to {}", from.in_sentence(), to.in_sentence());
        }
        answer
    }

    fn crowns(&self, from: Power, to: Power) -> Option<Answer> {
        let held = self.draft.realm.crowns[from];
        (held > 0 && self.draft.may_pass(Good::Crowns(1), from, to).is_ok()).then(|| {
            Answer::new("Crowns", "crowns {crowns}").field(
                "crowns",
                "Crowns",
                FieldKind::number(1, held),
            )
        })
    }

    fn cards(&self, from: Power, to: Power) -> Option<Answer> {
        let (draft, now) = (&self.draft, self.draft.situation());
        let theirs = now
            .realm
            .cards
            .keys()
            .filter(|it| now.patron_of(it) == Some(from));
        let first = theirs.iter().next()?;
        draft.may_pass(Good::Card(first), from, to).ok()?;
        let choices = theirs.iter().filter_map(|card| {
            let status = match draft.passed(card, from, to).ok()? {
                Status::Conquered(_) => "Conquered",
                Status::Influenced(_) => "Influenced",
                _ => "Controlled",
            };
            let info = &now.scenario[card];
            let vote = if info.elector {
                "; this turn its vote stays with the giver"
            } else {
                ""
            };
            let note = format!("{status}, value {}{vote}", info.value);
            Some(Choice::new(&info.id, &info.name).note(note))
        });
        let choices: Vec<_> = choices.collect();
        let answer = (!choices.is_empty()).then(|| Answer::new("A card", "card {card}"))?;
        Some(answer.field("card", "Card", FieldKind::Choice { choices }))
    }

    fn units(&self, from: Power, to: Power) -> Vec<Answer> {
        let mut stacks = BTreeMap::new();
        let units = self.draft.realm.units.iter();
        for unit in units
            .filter(|unit| unit.owner == from.into() && !self.draft.scenario[unit.place].is_sea)
        {
            *stacks.entry((unit.place, unit.arm)).or_insert(0) += 1;
        }
        let answers = stacks.into_iter().filter_map(|((place, arm), held)| {
            (self.draft.may_pass(Good::Units(held, arm, place), from, to)).ok()?;
            let place = &self.draft.scenario[place];
            let label = format!("Units in {}: {}", place.name, arm.noun(2));
            let pattern = format!("units {{units}} {} in {}", arm.id(), place.id);
            Some(Answer::new(label, pattern).field("units", "Units", FieldKind::number(1, held)))
        });
        answers.collect()
    }

    fn releases(&self) -> Vec<Answer> {
        let now = self.draft.situation();
        let answers = now
            .realm
            .leaders
            .iter()
            .filter_map(|(leader, &whereabouts)| {
                let Whereabouts::Captive(captor) = whereabouts else {
                    return None;
                };
                self.givers.contains(&captor).then_some(())?;
                let witness = match draft::homeward(now, leader).filter(|&home| home != captor) {
                    Some(home) => self.takers.contains(&home).then_some("")?,
                    None => self.witness.as_deref()?,
                };
                let label = format!("Release {}", now.scenario[leader].name);
                let pattern = Term::Release(leader).text(now.scenario) + witness;
                Some(
                    Answer::new(label, pattern).note("The deal can then carry crowns as a ransom."),
                )
            });
        answers.collect()
    }

    fn promise(&self) -> Option<Answer> {
        let (giver, witness) = (self.givers.first()?.id(), self.witness.as_ref()?);
        let words = FieldKind::Text {
            max_chars: MAX_PROMISE_CHARS,
        };
        let answer = Answer::new("A promise", format!("promise {giver} {{words}}{witness}"));
        Some((answer.field("words", "Words", words)).note("It is recorded, but not enforced."))
    }

    /// One power from each seat, or else all their powers together.
    fn alliances(&self) -> Vec<Answer> {
        let pairs = (self.givers.iter())
            .flat_map(|&one| (self.takers.iter()).map(move |&other| Powers::one(one).with(other)));
        let all = self.givers.iter().chain(self.takers).copied().collect();
        let mut circles: Vec<Powers> = Vec::new();
        for circle in std::iter::once(all).chain(pairs) {
            if circle.len() > 1 && !circles.contains(&circle) {
                circles.push(circle);
            }
        }
        (circles
            .into_iter()
            .filter_map(|circle| self.alliance(circle)))
        .collect()
    }

    /// The alliance that some of `circle` are in, or else any that is vacant.
    fn alliance(&self, circle: Powers) -> Option<Answer> {
        let now = self.draft.situation();
        let joiners = circle.filter(|power| now.realm.alliance[power].is_none());
        let fits = |&alliance: &Alliance| {
            let members = now.realm.members(alliance);
            !joiners.is_empty()
                && members & circle == circle - joiners
                && (joiners != circle || members.is_empty())
        };
        let choices = Alliance::ALL.into_iter().filter(fits).map(|alliance| {
            let choice = Choice::new(alliance.id(), alliance.name());
            match (now.realm.members(alliance) - circle).len() as u32 {
                0 => choice,
                others => choice.note(format!("{} must accept", count(others, "other member"))),
            }
        });
        let choices: Vec<_> = choices.collect();
        let names = list(circle.iter().map(Power::in_sentence), "and");
        let ids: Vec<_> = circle.iter().map(Power::id).collect();
        let pattern = format!("alliance {{alliance}} {}", ids.join(" "));
        let answer = Answer::new(format!("Ally {names}"), pattern)
            .note("Allies share their provinces, and can pass crowns, cards and units.");
        (!choices.is_empty())
            .then(|| answer.field("alliance", "Alliance", FieldKind::Choice { choices }))
    }
}
