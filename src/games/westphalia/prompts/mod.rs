//! Each question as a prompt, with every legal answer and the default of section 7.
//!
//! It reads a view, and calls each chapter's `prompts`, which build on `common`.

pub mod common;

use self::common::given;
use super::diplomacy::prompts as diplomacy;
use super::military::prompts as military;
use super::{Power, Step, View, standing};
use crate::engine::{Need, Prompt};

pub fn all(view: &View) -> Vec<Prompt> {
    let Some(me) = view.me.filter(|&me| view.situation().asked().contains(me)) else {
        return Vec::new();
    };
    let mut prompts = Vec::new();
    prompts.extend(diplomacy::goal(view));
    prompts.extend(question(view, me));
    prompts.extend(diplomacy::armies(view, me));
    prompts.sort_by_key(|prompt| prompt.need != Need::Owed);
    prompts
}

fn question(view: &View, me: Power) -> Option<Prompt> {
    let now = view.situation();
    let mut prompt = match now.europe.step {
        Step::Opening | Step::Closing => diplomacy::ready(now, me),
        Step::Ships => diplomacy::ships(now),
        Step::Italy { amount } => diplomacy::italy(now, me, amount),
        Step::Unrest { sweden, france } if me == Power::Sweden => {
            diplomacy::unrest(now, sweden, (Power::France, france))
        }
        Step::Unrest { sweden, france } => diplomacy::unrest(now, france, (Power::Sweden, sweden)),
        Step::Agitation { card, .. } | Step::Suppression { card, .. } => {
            diplomacy::pay(now, me, card)
        }
        // A report's position: the phase is over.
        Step::Activate if now.europe.answered.contains(me) => return None,
        Step::Activate => military::activate(now),
        Step::March { army } => military::march(now, army),
        Step::Intercept { army, victim, .. } => military::intercept(now, me, army, victim)?,
        Step::Avoid { clash } => military::avoid(now, clash),
        Step::Retreat { clash, army } => military::retreat(now, clash, army)?,
        Step::Spoils { army } => military::spoils(now, army),
        Step::Over => return None,
    };
    for answer in &mut prompt.answers {
        answer.from_now_on = standing::from_now_on(now, me, &answer.pattern);
    }
    Some(match view.sealed {
        Some(sealed) if now.europe.answered.contains(me) => given(prompt, sealed.order()),
        // 9.5: it is asked again after a restore.
        Some(sealed) => Prompt {
            default: sealed.order().to_owned(),
            ..prompt
        },
        None => prompt,
    })
}
