//! The order text that changes a seat's standing orders.

use super::{Book, Standing};
use crate::engine::{InForce, Refusal, View, Words, orders};

/// The words that open a line about standing orders, in every game.
pub const VERBS: [&str; 2] = ["standing", "plan"];

/// The lines of a text that are ordinary orders.
#[derive(Debug)]
pub struct Remainder {
    /// `None` if every line was about standing orders.
    pub text: Option<String>,
    /// Where each line stood, if any was taken out.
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
        let (mut book, mut numbers, total) = (self.clone(), Vec::new(), lines.len());
        for (number, words) in lines {
            let Some(words) = words.ok().filter(is_standing) else {
                numbers.push(number);
                continue;
            };
            let none = || Refusal::new("This game has no standing orders");
            let game = view.standing().ok_or_else(none)?;
            book.carry_out(game, words).map_err(|refusal| Refusal {
                line: several.then_some(number),
                ..refusal
            })?;
        }
        *self = book;
        if numbers.len() == total {
            return Ok(Remainder {
                text: Some(text.to_owned()),
                numbers: Vec::new(),
            });
        }
        let rest = orders::numbered(text).filter(|(number, _)| numbers.contains(number));
        let rest: Vec<_> = rest.map(|(_, line)| line).collect();
        Ok(Remainder {
            text: (!rest.is_empty()).then(|| rest.join("\n")),
            numbers,
        })
    }

    fn carry_out(&mut self, game: &dyn Standing, mut line: Words) -> Result<(), Refusal> {
        if line.skip("plan") {
            return game.amend_plan(self, line);
        }
        line.keyword("standing")?;
        if !line.skip("clear") {
            return game.adopt(self, line);
        }
        if line.skip("all") {
            *self = Self::default();
        } else {
            self.clear(game.key(&mut line)?);
        }
        line.end()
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
