//! Discharge and assassination (rule 4.2).

use super::{Bids, Dismissal, News};
use crate::games::hre::referee::{Referee, SIDES};
use crate::games::hre::{Leader, Power, Status, Unit, Whereabouts};

impl Referee<'_, '_> {
    /// Every discharge and then every assassination, each in the order of precedence.
    pub(super) fn carry_out_dismissals(&mut self, orders: &[(Power, Bids)]) {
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
                    self.realm
                        .units
                        .extract_if(.., hired)
                        .take(count as usize)
                        .for_each(drop);
                    self.announce(News::PaidOff {
                        power,
                        count,
                        arm,
                        place,
                    });
                }
                Dismissal::Discharge(leader) => {
                    let lands = self.realm.ceded_to(leader);
                    self.remove_leader(leader, Whereabouts::Waiting);
                    self.announce(News::Discharged {
                        power,
                        leader,
                        lands,
                    });
                }
                Dismissal::Assassinate(leader) => assassinate(self, power, leader),
            }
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
        referee.remove_leader(leader, Whereabouts::Dead);
    } else {
        referee.realm.auction.grudges.push((leader, power));
        referee.quit(leader);
    }
}
