//! Reads `volley ACTION "PLACE" SHARED; "FIRER" at "TARGET" INPUTS; ...`.

use super::arguments::argument;
use super::remark::fit;
use super::{MAX_SHOTS, Read, Shot, Vocabulary, Volley};
use crate::engine::{Refusal, Words};
use crate::games::table::pack::Action;
use crate::games::table::section;
use crate::games::table::text::{self, NAME_CHARS};

impl Vocabulary {
    pub(super) fn volley(&self, line: &mut Words) -> Read<Volley> {
        let index = self.actions.read(line)?;
        let action = &self.pack.actions[index];
        let no_volley =
            || section::ACTIONS.refusal(format!("“{}” is not fired in volleys", action.title));
        let shared = action.volley.as_ref().ok_or_else(no_volley)?;
        read(line, index, action, shared).map_err(|refusal| refusal.rule(section::ACTIONS))
    }
}

fn read(line: &mut Words, index: usize, action: &Action, shared: &[bool]) -> Read<Volley> {
    let inputs = || action.inputs.iter().zip(shared);
    let with_usage = |refusal: Refusal| refusal.hint(usage(action, shared));
    let mut head = line.clause();
    head.skip("at");
    let place = head.quoted().map(|it| name(&it)).transpose()?.flatten();
    let common = inputs().map(|(input, shared)| {
        shared
            .then(|| argument(&mut head, action, input))
            .transpose()
    });
    let common = common.collect::<Read<Vec<_>>>().map_err(with_usage)?;
    head.end().map_err(with_usage)?;
    let mut shots = Vec::new();
    while !line.is_empty() {
        let mut clause = line.clause();
        let firer = unit(&mut clause)?;
        clause.skip("at");
        let (firer, target) = match (firer, unit(&mut clause)?) {
            // A form sends its empty rows too.
            (None, None) => continue,
            (Some(firer), Some(target)) => (firer, target),
            _ => {
                return Err(Refusal::new(format!(
                    "Shot {} must say who fires, and at whom",
                    shots.len() + 1
                )));
            }
        };
        let arguments = inputs().zip(&common).map(|((input, _), common)| {
            common
                .clone()
                .map_or_else(|| argument(&mut clause, action, input), Ok)
        });
        let in_shot = |refusal: Refusal| Refusal {
            reason: format!("Shot {}: {}", shots.len() + 1, refusal.reason),
            ..refusal
        };
        let arguments = arguments.collect::<Read<_>>().map_err(in_shot)?;
        shots.push(Shot {
            firer,
            target,
            arguments,
        });
        clause.end().map_err(with_usage)?;
    }
    if !(1..=MAX_SHOTS).contains(&shots.len()) {
        return Err(Refusal::new(format!("A volley has 1 to {MAX_SHOTS} shots")));
    }
    Ok(Volley {
        action: index,
        place,
        shots,
    })
}

/// One word, or any words in quotes.
fn unit(line: &mut Words) -> Read<Option<String>> {
    name(
        &line
            .quoted()
            .or_else(|| line.word().map(|word| text::capital(&word)))
            .unwrap_or_default(),
    )
}

fn name(typed: &str) -> Read<Option<String>> {
    (!typed.is_empty())
        .then(|| fit(typed, "a name", NAME_CHARS))
        .transpose()
}

fn usage(action: &Action, shared: &[bool]) -> String {
    let names = |wanted: bool| -> String {
        let inputs = action
            .inputs
            .iter()
            .zip(shared)
            .filter(|(_, shared)| **shared == wanted);
        inputs
            .map(|(input, _)| format!(" {}", input.name.to_uppercase()))
            .collect()
    };
    format!(
        "Names go in quotes. It is written: volley {} \"PLACE\"{}; \"FIRER\" at \"TARGET\"{}; and so on.",
        action.id,
        names(true),
        names(false)
    )
}
