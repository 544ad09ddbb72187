//! Discharge and assassination (rule 4.2).

use super::{Bids, Dismissal, News};
use crate::games::hre::referee::{Referee, SIDES};
use crate::games::hre::{Leader, Power, Status, Unit, Whereabouts, finances, forces};

/// Every discharge and then every assassination, each in the order of precedence.
pub(super) fn carry_out_dismissals(referee: &mut Referee, orders: &[(Power, Bids)]) {
    let lines = orders
        .iter()
        .flat_map(|(power, sealed)| sealed.dismissals.iter().map(|&line| (*power, line)));
    let mut lines: Vec<_> = lines.collect();
    lines.sort_by_key(|(_, line)| matches!(line, Dismissal::Assassinate(_)));
    for (power, line) in lines {
        match line {
            Dismissal::Units { count, arm, place } => {
                let hired = |unit: &mut Unit| {
                    unit.mercenary
                        && (unit.owner, unit.arm, unit.place) == (power.into(), arm, place)
                };
                referee
                    .realm
                    .units
                    .extract_if(.., hired)
                    .take(count as usize)
                    .for_each(drop);
                referee.announce(News::PaidOff {
                    power,
                    count,
                    arm,
                    place,
                });
            }
            Dismissal::Discharge(leader) => {
                let lands = referee.realm.ceded_to(leader);
                forces::remove_leader(referee, leader, Whereabouts::Waiting);
                referee.announce(News::Discharged {
                    power,
                    leader,
                    lands,
                });
            }
            Dismissal::Assassinate(leader) => assassinate(referee, power, leader),
        }
    }
}

fn assassinate(referee: &mut Referee, power: Power, leader: Leader) {
    let (scenario, lands) = (referee.scenario, referee.realm.ceded_to(leader));
    let die = referee
        .dice(format_args!("assassination of {}", scenario[leader].id))
        .roll(SIDES);
    let dies = die <= scenario.bidding.assassination_succeeds_up_to;
    referee.announce(News::Assassin {
        power,
        leader,
        die,
        dies,
        lands,
    });
    if dies {
        for card in lands.iter() {
            referee.set_card(card, Status::Influenced(power));
        }
        forces::remove_leader(referee, leader, Whereabouts::Dead);
    } else {
        referee.realm.auction.grudges.push((leader, power));
        finances::quit(referee, leader);
    }
}
