//! Reads `roll [secret] DICE ["why"]`.

use super::remark::{fit, remark};
use super::{REMARK_CHARS, Read, Throw};
use crate::engine::{Refusal, Words, fold};
use crate::games::table::formula::Formula;
use crate::games::table::{section, text};

pub(super) fn throw(line: &mut Words) -> Read<Throw> {
    // A formula needs its signs and brackets, which words leave out.
    let typed = line.unquoted().to_owned();
    let mut parts = typed.split_whitespace().skip(1).peekable();
    let secret = parts.next_if(|word| ["secret", "secretly"].contains(&fold(word).as_str()));
    let dice = parts
        .by_ref()
        .take_while(|word| !word.eq_ignore_ascii_case("for"));
    let dice = fold(&dice.collect::<Vec<_>>().join(" ")).replace("+ -", "- ");
    let dice = dice
        .trim_end_matches(['.', ',', ':'])
        .trim_end_matches(" + 0");
    let purpose = parts.collect::<Vec<_>>().join(" ");
    while line.word().is_some() {}

    let refuse = |reason: String| {
        Refusal::new(reason)
            .rule(section::DICE)
            .hint("Write it like “roll 2d6 + 1”.")
    };
    let formula = match dice.parse::<Formula>() {
        _ if dice.is_empty() => Err(refuse("The order names no dice".to_owned())),
        Err(error) => Err(refuse(text::capital(&error.to_string()))),
        Ok(formula) if formula.dice() == 0 || formula.names().next().is_some() => {
            Err(refuse("A roll is made of dice and numbers".to_owned()))
        }
        Ok(formula) => Ok(formula),
    }?;
    let purpose = (!purpose.is_empty()).then(|| fit(&purpose, "a remark", REMARK_CHARS));
    Ok(Throw {
        formula,
        text: dice.to_owned(),
        secret: secret.is_some(),
        why: remark(line)?.or(purpose.transpose()?),
    })
}
