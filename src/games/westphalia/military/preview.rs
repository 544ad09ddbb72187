//! What each claim on offer would do to its maker's forecast.

use std::cell::LazyCell;

use super::movement;
use crate::engine::Prompt;
use crate::games::westphalia::forecast::{self, Estimate};
use crate::games::westphalia::{Situation, Step, View};

pub fn weigh_claims(view: &View, prompt: &mut Prompt) {
    let (now, Step::March { army } | Step::Spoils { army }) = (view.situation(), view.europe.step)
    else {
        return;
    };
    let (area, before) = (now.station(army), LazyCell::new(|| Estimate::of(view, now)));
    for victim in movement::victims(now, army, area).iter() {
        let order = format!("claim {}", victim.id());
        let answer = prompt.answers.iter_mut().find(|it| it.pattern == order);
        if let Some(note) = answer.and_then(|it| it.note.as_mut()) {
            let mut europe = now.europe.clone();
            europe.lose(army, now.scenario.figures.military.claim_cost);
            europe.claims[area].transfer(victim, army.power());
            let after = Estimate::of(view, Situation::new(now.scenario, &europe));
            *note += &format!(
                " {}",
                forecast::outlook_after(view, army.power(), [&before, &after])
            );
        }
    }
}
