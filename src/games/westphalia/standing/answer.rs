//! What a power's standing orders say to the question that it owes.

use std::cmp::Reverse;

use super::power_view::PowerView;
use super::{Plan, Policy, Scope, Subject, routine};
use crate::engine::standing::{Book, DueOrder, IfRefused};
use crate::games::westphalia::military::{self, Side};
use crate::games::westphalia::{Area, Areas, Army, Power, Situation, Step, UnrestCard};

pub(super) fn consult(view: PowerView, book: &mut Book) -> Option<DueOrder> {
    let subject = match view.now.europe.step {
        Step::March { army } => return next_leg(view, book, army),
        Step::Opening => Subject::Ready,
        Step::Activate => Subject::First,
        Step::Ships => Subject::Ships,
        Step::Italy { .. } => Subject::Italy,
        Step::Unrest { .. } => Subject::Unrest,
        Step::Agitation { card, .. } | Step::Suppression { card, .. } => Subject::Pay(card.track),
        Step::Intercept { .. } => Subject::Intercept,
        Step::Avoid { .. } => Subject::Fight,
        Step::Retreat { .. } => Subject::Retreat,
        Step::Spoils { .. } => Subject::Spoils,
        Step::Closing | Step::Over => return None,
    };
    let key = subject.key();
    // "The next opening talks" are never those in which it was said.
    let own = book
        .get(key)
        .filter(|it| it.phase <= Some(view.military_phase()));
    let is_used_once = own.is_some_and(|it| it.phase.is_some());
    let policy = match own {
        Some(_) => view.policy(book, subject)?,
        None if book.has_routine() && !view.now.europe.is_first_talks() => {
            routine::policy(view, subject)?
        }
        None => return None,
    };
    let order = order(view, book, policy)?;
    if is_used_once {
        book.clear(key);
    }
    Some(DueOrder {
        key,
        noun: "standing order",
        order,
        refusal: None,
        if_refused: IfRefused::Stop,
    })
}

fn next_leg(view: PowerView, book: &mut Book, army: Army) -> Option<DueOrder> {
    let plan = view.plan(book, army);
    let (leg, rest) = plan.0.split_first()?;
    view.keep_plan(book, army, &Plan::from(rest.to_vec()))
        .ok()?;
    Some(DueOrder {
        key: Plan::key(army),
        noun: "plan",
        order: leg.order(view.now.scenario),
        refusal: leg.refusal(view.now, army),
        if_refused: IfRefused::Stop,
    })
}

/// The table of section 7.
fn order(view: PowerView, book: &Book, policy: Policy) -> Option<String> {
    let (now, units) = (view.now, view.now.europe.units[view.me]);
    let either = |yes: bool, this: &str, that: &str| if yes { this } else { that }.to_owned();
    Some(match (policy, now.europe.step) {
        (Policy::Ready, _) => "ready".to_owned(),
        (Policy::First(theatre), _) => format!("activate {}", theatre.id()),
        (Policy::Ships { fleet, keep }, _) => {
            let affordable = now.europe.ships + units.saturating_sub(keep);
            format!("ships {}", fleet.min(affordable).max(now.europe.ships))
        }
        (Policy::Italy { keep }, Step::Italy { amount }) => {
            let spare = keep.is_some_and(|keep| units >= keep + amount);
            either(spare, "italy units", "italy debt")
        }
        (Policy::Unrest(cards), _) => format!("unrest {}", cards.min(now.most_unrest())),
        (
            Policy::Pay { most, .. },
            Step::Agitation { card, .. } | Step::Suppression { card, .. },
        ) => either(
            most > 0 && card.debt <= most && would_move(now, view.me, card),
            "pay",
            "pass",
        ),
        (Policy::Intercept(terms), Step::Intercept { army, victim, .. }) => {
            let chance = military::odds(now, Army::of(view.me, army.theatre())?, army)
                .percent(Side::Attacker);
            let goes =
                |(least, scope)| chance >= least && (scope == Scope::Camp || victim == view.me);
            either(terms.is_some_and(goes), "intercept", "pass")
        }
        (Policy::Fight(least), Step::Avoid { clash }) => {
            let chance =
                military::odds(now, clash.attacker, clash.defender).percent(Side::Defender);
            if least.is_some_and(|least| chance >= least) {
                return Some("fight".to_owned());
            }
            let open = military::refuges(now, clash.defender, clash.area);
            format!(
                "avoid {}",
                refuge(
                    view.now,
                    &ranking(view, book, Subject::Avoid),
                    clash.defender,
                    open
                )?
            )
        }
        (Policy::Retreat(ranked), Step::Retreat { clash, army }) => {
            let open = military::retreats_of(now, army, clash.area)?.areas;
            format!("retreat {}", refuge(view.now, &ranked, army, open)?)
        }
        (Policy::Spoils { keep }, Step::Spoils { army }) => match spoils(view.now, army, keep) {
            Some(victim) => format!("claim {}", victim.id()),
            None => "pass".to_owned(),
        },
        _ => return None,
    })
}

pub(super) fn ranking(view: PowerView, book: &Book, subject: Subject) -> Vec<Area> {
    match view.policy(book, subject) {
        Some(Policy::Avoid(areas) | Policy::Retreat(areas)) => areas,
        _ => Vec::new(),
    }
}

/// Nobody pays to push a track past its end.
pub fn would_move(now: Situation, me: Power, card: UnrestCard) -> bool {
    let end = match me {
        Power::Austria => 0,
        _ => now.scenario.figures.tracks.top,
    };
    now.europe.track(card.track) != end
}

/// The first of the ranked areas that is open, or else the nearest home.
fn refuge(now: Situation, ranked: &[Area], army: Army, open: Areas) -> Option<String> {
    let first = ranked.iter().copied().find(|&area| open.contains(area));
    let area = first.or_else(|| military::nearest_home(now.scenario, army, open))?;
    Some(now.scenario[area].id.clone())
}

/// From the power with most territories there, then the earliest in turn order.
fn spoils(now: Situation, army: Army, keep: Option<u32>) -> Option<Power> {
    let area = now.station(army);
    let spare = now.size(army) >= keep? + now.scenario.figures.military.claim_cost;
    let victims = military::victims(now, army, area).iter().filter(|_| spare);
    victims.max_by_key(|&victim| {
        (
            now.europe.claims[area].count(victim),
            Reverse(now.europe.place(victim)),
        )
    })
}
