//! "Do this from now on": the standing form of an answer.

use super::answer::would_move;
use super::{Policy, Scope, plan};
use crate::engine::FromNowOn;
use crate::games::westphalia::military::{self, Side};
use crate::games::westphalia::{Army, Power, Situation, Step};

/// For the answer with this `pattern` to the open question.
pub fn from_now_on(now: Situation, me: Power, pattern: &str) -> Option<FromNowOn> {
    let (label, pattern) = match (now.europe.step, pattern) {
        (Step::Opening | Step::Closing, "ready" | "ready firm")
            if plan::has_military_phase(now.europe) =>
        {
            ("Be ready at the next opening talks too", "standing ready")
        }
        (Step::Ships, _) => (
            "From now on, bring the fleet up to this number, even with my last units",
            "standing ships {total}",
        ),
        (Step::Avoid { .. }, "avoid {area}") => (
            "From now on, always avoid battle: to this area, or else toward home",
            "standing fight never\nstanding avoid {area}",
        ),
        (Step::Retreat { .. }, _) => (
            "From now on, retreat to this area, or else toward home",
            "standing retreat {area}",
        ),
        _ => return policy(now, me, pattern).map(|policy| setting(now, &policy)),
    };
    Some(FromNowOn {
        label: label.to_owned(),
        pattern: pattern.to_owned(),
    })
}

fn setting(now: Situation, policy: &Policy) -> FromNowOn {
    let words = policy.words(now.scenario);
    let mut letters = words.chars();
    let first = letters.next().unwrap_or_default().to_lowercase();
    FromNowOn {
        label: format!("From now on, {first}{}", letters.as_str()),
        pattern: format!("standing {}", policy.text(now.scenario)),
    }
}

/// The policy that gives this answer whenever things are no worse than now.
fn policy(now: Situation, me: Power, pattern: &str) -> Option<Policy> {
    let declines = pattern == "pass";
    Some(match now.europe.step {
        Step::Italy { amount } => Policy::Italy {
            keep: (pattern == "italy units").then(|| now.europe.units[me].saturating_sub(amount)),
        },
        Step::Unrest { .. } => Policy::Unrest(pattern.strip_prefix("unrest ")?.parse().ok()?),
        Step::Agitation { card, .. } | Step::Suppression { card, .. }
            if declines || would_move(now, me, card) =>
        {
            Policy::Pay {
                track: card.track,
                most: if declines { 0 } else { card.debt },
            }
        }
        Step::Intercept { army, victim, .. } => {
            let odds = military::odds(now, Army::of(me, army.theatre())?, army);
            let scope = if victim == me {
                Scope::Own
            } else {
                Scope::Camp
            };
            Policy::Intercept((!declines).then_some((odds.percent(Side::Attacker), scope)))
        }
        Step::Avoid { clash } => {
            let odds = military::odds(now, clash.attacker, clash.defender);
            Policy::Fight(Some(odds.percent(Side::Defender)))
        }
        Step::Spoils { army } => {
            let left = now
                .size(army)
                .saturating_sub(now.scenario.figures.military.claim_cost);
            Policy::Spoils {
                keep: (!declines).then_some(left),
            }
        }
        _ => return None,
    })
}
