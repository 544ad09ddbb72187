//! What every chapter builds its prompts from.

use crate::engine::{Prose, Span, count};
use crate::games::hre::{Power, Situation};
use crate::prose;

/// Whether a prompt needs its notes. Odds are slow to work out, and a random bot reads none.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Detail {
    Full,
    Bare,
}

/// Each of a seat's powers with its treasury, and the crowns that are `left` for a `purpose`.
pub fn treasuries(
    now: Situation,
    purpose: &str,
    left: impl Iterator<Item = (Power, u32)>,
) -> Option<Prose> {
    let strong = |crowns: u32| Span::Strong(crowns.to_string());
    let crowns = &now.realm.crowns;
    match left.collect::<Vec<_>>()[..] {
        [] => None,
        [(power, left)] => Some(prose![
            "Your treasury has ",
            count(crowns[power], "crown"),
            ", with ",
            strong(left),
            " left ",
            purpose,
            "."
        ]),
        ref several => {
            let each = several.iter().map(|&(power, left)| {
                prose![
                    now.scenario.mention(power),
                    " ",
                    strong(left),
                    " of ",
                    crowns[power]
                ]
            });
            Some(prose![
                "Crowns left ",
                purpose,
                ": ",
                Prose::list(each, "and"),
                "."
            ])
        }
    }
}
