//! What a power's standing orders say to the question that it owes.

use std::cmp::Reverse;

use super::{Plan, Policy, PowerView, Scope, Subject};
use crate::engine::standing::{Book, Reply};
use crate::games::westphalia::military::Side;
use crate::games::westphalia::{Area, Areas, Army, Power, Step, UnrestCard};

impl PowerView<'_> {
    pub(super) fn consult(self, book: &mut Book) -> Option<Reply> {
        let subject = match self.now.step {
            Step::March { army } => return self.next_leg(book, army),
            Step::Opening => Subject::Ready,
            Step::Activate => Subject::First,
            Step::Ships => Subject::Ships,
            Step::Italy { .. } => Subject::Italy,
            Step::Unrest { .. } => Subject::Unrest,
            Step::Agitation { card, .. } | Step::Suppression { card, .. } => {
                Subject::Pay(card.track)
            }
            Step::Intercept { .. } => Subject::Intercept,
            Step::Avoid { .. } => Subject::Fight,
            Step::Retreat { .. } => Subject::Retreat,
            Step::Spoils { .. } => Subject::Spoils,
            Step::Closing | Step::Over => return None,
        };
        let (key, phase) = (subject.key(), book.get(subject.key())?.phase);
        // "The next opening pause" is never the one in which it was said.
        if phase > Some(self.military_phase()) {
            return None;
        }
        let order = self.order(book, self.policy(book, subject)?)?;
        if phase.is_some() {
            book.clear(key);
        }
        Some(Reply {
            key,
            noun: "standing order",
            order,
            objection: None,
        })
    }

    fn next_leg(self, book: &mut Book, army: Army) -> Option<Reply> {
        let plan = self.plan(book, army);
        let (leg, rest) = plan.0.split_first()?;
        self.keep_plan(book, army, &Plan::from(rest.to_vec()))
            .ok()?;
        Some(Reply {
            key: Plan::key(army),
            noun: "plan",
            order: leg.order(self.now.scenario),
            objection: leg.surprise(self.now, army),
        })
    }

    /// The table of section 7.
    fn order(self, book: &Book, policy: Policy) -> Option<String> {
        let (now, units) = (self.now, self.now.units[self.me]);
        let either = |yes: bool, this: &str, that: &str| if yes { this } else { that }.to_owned();
        Some(match (policy, now.step) {
            (Policy::Ready, _) => "ready".to_owned(),
            (Policy::First(theatre), _) => format!("activate {}", theatre.id()),
            (Policy::Ships { fleet, keep }, _) => {
                let affordable = now.ships + units.saturating_sub(keep);
                format!("ships {}", fleet.min(affordable).max(now.ships))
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
                most > 0 && card.debt <= most && self.would_move(card),
                "pay",
                "pass",
            ),
            (Policy::Intercept(terms), Step::Intercept { army, victim, .. }) => {
                let chance = now
                    .odds(Army::of(self.me, army.theatre())?, army)
                    .percent(Side::Attacker);
                let goes =
                    |(least, scope)| chance >= least && (scope == Scope::Camp || victim == self.me);
                either(terms.is_some_and(goes), "intercept", "pass")
            }
            (Policy::Fight(least), Step::Avoid { clash }) => {
                let chance = now
                    .odds(clash.attacker, clash.defender)
                    .percent(Side::Defender);
                if least.is_some_and(|least| chance >= least) {
                    return Some("fight".to_owned());
                }
                let open = now.refuges(clash.defender, clash.area);
                format!(
                    "avoid {}",
                    self.refuge(&self.ranking(book, Subject::Avoid), clash.defender, open)?
                )
            }
            (Policy::Retreat(ranked), Step::Retreat { clash, army }) => {
                let open = now.retreats(army, clash.area)?.areas;
                format!("retreat {}", self.refuge(&ranked, army, open)?)
            }
            (Policy::Spoils { keep }, Step::Spoils { army }) => match self.spoils(army, keep) {
                Some(victim) => format!("claim {}", victim.id()),
                None => "pass".to_owned(),
            },
            _ => return None,
        })
    }

    pub(super) fn ranking(self, book: &Book, subject: Subject) -> Vec<Area> {
        match self.policy(book, subject) {
            Some(Policy::Avoid(areas) | Policy::Retreat(areas)) => areas,
            _ => Vec::new(),
        }
    }

    /// Nobody pays to push a track past its end.
    fn would_move(self, card: UnrestCard) -> bool {
        let end = match self.me {
            Power::Austria => 0,
            _ => self.now.scenario.figures.tracks.top,
        };
        self.now.track(card.track) != end
    }

    /// The first of the ranked areas that is open, or else the nearest home.
    fn refuge(self, ranked: &[Area], army: Army, open: Areas) -> Option<String> {
        let first = ranked.iter().copied().find(|&area| open.contains(area));
        let area = first.or_else(|| self.now.nearest_home(army, open))?;
        Some(self.now.scenario[area].id.clone())
    }

    /// From the power with most territories there, then the earliest in turn order.
    fn spoils(self, army: Army, keep: Option<u32>) -> Option<Power> {
        let (now, area) = (self.now, self.now.station(army));
        let spare = now.size(army) >= keep? + now.scenario.figures.military.claim_cost;
        let victims = now.victims(army, area).iter().filter(|_| spare);
        victims.max_by_key(|&victim| (now.claims[area].count(victim), Reverse(now.place(victim))))
    }
}
