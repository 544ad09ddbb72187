//! The order text that changes a seat's standing orders.

use super::{Book, Standing, routine};
use crate::engine::{InForce, Refusal, View, Words, orders};

/// The words that open a line about standing orders, in every game.
pub const VERBS: [&str; 2] = ["standing", "plan"];

/// The ordinary orders that a text comes to.
#[derive(Debug)]
pub struct Remainder {
    /// `None` if the text changed only the book.
    pub text: Option<String>,
    /// Whether any line was not about standing orders, and so answers a question.
    pub answers: bool,
    /// The line of the text that each order came from, unless they are the text as it was sent.
    numbers: Vec<usize>,
}

pub fn is_standing(line: &Words) -> bool {
    line.peek().is_some_and(|word| VERBS.contains(&word))
}

impl Book {
    /// Takes in the lines of `text` that are about standing orders, all or none.
    ///
    /// They are read before the other lines are carried out. Read after, a refusal could show
    /// what those had brought about, and cost nothing.
    pub fn amend(&mut self, view: &dyn View, text: &str) -> Result<Remainder, Refusal> {
        let lines = orders::lines(text, InForce::default())?;
        let several = lines.len() > 1;
        let (mut book, mut given, mut ordinary) = (self.clone(), Vec::new(), Vec::new());
        let mut is_changed = false;
        for (number, words) in lines {
            let words = match words {
                Ok(words) if is_standing(&words) => words,
                other => {
                    ordinary.push((number, other.ok()));
                    continue;
                }
            };
            let none = || Refusal::new("This game has no standing orders");
            let game = view.standing().ok_or_else(none)?;
            let implied = book.carry_out(game, words).map_err(|refusal| Refusal {
                line: several.then_some(number),
                ..refusal
            })?;
            given.extend(implied.into_iter().map(|order| (number, order)));
            is_changed = true;
        }
        let answers = !ordinary.is_empty();
        let sent: Vec<_> = orders::numbered(text).collect();
        for (number, words) in ordinary {
            let reworded = view
                .standing()
                .zip(words)
                .and_then(|(game, words)| game.reword(&book, words));
            is_changed |= reworded.is_some();
            given.push((
                number,
                reworded.unwrap_or_else(|| sent[number - 1].1.to_owned()),
            ));
        }
        *self = book;
        if !is_changed {
            return Ok(Remainder {
                text: Some(text.to_owned()),
                answers,
                numbers: Vec::new(),
            });
        }
        let (numbers, given): (Vec<_>, Vec<_>) = given.into_iter().unzip();
        Ok(Remainder {
            text: (!given.is_empty()).then(|| given.join("\n")),
            answers,
            numbers,
        })
    }

    /// Gives the ordinary orders that the line implies, for what the game's state holds.
    fn carry_out(&mut self, game: &dyn Standing, mut line: Words) -> Result<Vec<String>, Refusal> {
        if line.skip("plan") {
            return game.amend_plan(self, line).map(|()| Vec::new());
        }
        line.keyword("standing")?;
        if !line.skip("clear") {
            if line.skip(routine::KEY) {
                line.end()?;
                self.adopt_routine();
            } else {
                game.adopt(self, line)?;
            }
            // What has just been set may answer the question that was left to its owner.
            self.stop = None;
            return Ok(game.reinstate(self));
        }
        let mut settings = game.settings();
        if line.skip("all") {
            *self = Self::default();
        } else {
            settings.retain(|topic| line.peek() == Some(topic.key));
            match settings.first() {
                Some(topic) => line.keyword(topic.key)?,
                None if line.skip(routine::KEY) => self.clear(routine::KEY),
                None => self.clear(game.key(&mut line)?),
            }
        }
        line.end()?;
        settings.retain(|topic| !topic.set.is_empty());
        Ok(settings.into_iter().map(|topic| topic.clear).collect())
    }
}

impl Remainder {
    /// Makes a refusal of the remainder name its line as it was sent.
    pub fn locate(&self, refusal: Refusal) -> Refusal {
        let index = refusal.line.unwrap_or(1).saturating_sub(1);
        Refusal {
            line: self.numbers.get(index).copied().or(refusal.line),
            ..refusal
        }
    }
}
