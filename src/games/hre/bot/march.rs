//! A power's move, one order at a time. Every order uses something up, so the move ends.

use super::odds::Might;
use super::{Bot, best};
use crate::games::hre::war::{Army, Ground, Head, March, Order, Reach};
use crate::games::hre::{Leaders, Owner, Place, Status, Troops};

/// The least chance at which it attacks, and at which it storms a city that it could besiege.
const GOOD_ODDS: f64 = 0.65;
const SURE_ODDS: f64 = 0.9;
/// How many turns' marching it looks ahead.
const HORIZON: u32 = 3;
/// What it is worth to stand in a threatened capital, and to destroy a strength point.
const CAPITAL: f64 = 8.0;
const KILL: f64 = 0.5;

impl Bot<'_> {
    pub(super) fn next_move(&self) -> Order {
        let ground = self.now.ground(self.me);
        let heads = self.armies();
        let by_land = |&head: &Head| {
            self.loot(head)
                .or_else(|| self.march(&ground, head))
                .or_else(|| self.assault(head))
        };
        heads
            .iter()
            .find_map(by_land)
            .or_else(|| self.ferry(&ground))
            .unwrap_or(Order::Halt)
    }

    /// The Poles first, since they may have to move early. One owner's leaders in a province go together.
    fn armies(&self) -> Vec<Head> {
        let (now, mut heads) = (self.now, Vec::new());
        for head in now.heads(self.me).into_iter().rev() {
            let head = match head {
                Head::Poles(_) => head,
                Head::Leaders(one) => {
                    let post = |leader| {
                        (
                            now.leaders[leader],
                            now.campaign.effort(leader).origin.is_some(),
                        )
                    };
                    Head::Leaders(
                        now.leaders
                            .keys()
                            .filter(|other| one.iter().any(|it| post(it) == post(other))),
                    )
                }
            };
            if !heads.contains(&head) {
                heads.push(head);
            }
        }
        heads
    }

    pub(super) fn might(&self, army: &Army) -> Might {
        Might::of(
            self.now,
            army.units.iter().map(|&index| &self.now.units[index]),
            0,
            army.leaders,
        )
    }

    /// A new conquest pays nothing next turn, looted or not.
    fn loot(&self, head: Head) -> Option<Order> {
        let place = self.now.may_loot(self.me, head).ok()?;
        let holder = self.now.cards[self.now.scenario[place].card?].holder();
        (!holder.is_some_and(|holder| self.now.allied(holder, self.me)))
            .then_some(Order::Loot(Some(head)))
    }

    fn assault(&self, head: Head) -> Option<Order> {
        let (now, me) = (self.now, self.me);
        let army = now.host(me, head).ok()?;
        let (place, might) = (army.place, self.might(&army));
        if now.defender(place, me.into()).is_some() {
            let wins = might.in_the_field(now, me, place, None) >= GOOD_ODDS;
            return (wins && now.may_attack(me, head).is_ok()).then_some(Order::Attack(Some(head)));
        }
        if self.prize(place) == 0.0 {
            return None;
        }
        let chance = might.by_assault(now, place);
        let own = |fort| fort == place.into();
        if now.may_attack(me, head).is_ok() {
            (chance >= GOOD_ODDS).then_some(Order::Attack(Some(head)))
        } else if chance >= SURE_ODDS && now.may_storm(me, head, own).is_ok() {
            Some(Order::Storm(Some(head), None))
        } else {
            now.may_besiege(me, head, own)
                .ok()
                .map(|_| Order::Siege(Some(head), None))
        }
    }

    /// An army sets out once a turn, for the best objective within a few turns' march.
    fn march(&self, ground: &Ground, head: Head) -> Option<Order> {
        let now = self.now;
        let (place, leaders) = now.locate(self.me, head).ok()?;
        now.may_set_out(self.me, place, leaders).ok()?;
        if leaders
            .iter()
            .any(|leader| now.campaign.effort(leader).origin.is_some())
        {
            return None;
        }
        let army = self.column(place, leaders)?;
        let allowance = now.allowance(leaders, false);
        let reach = ground.reach(&army, HORIZON * allowance);
        let objectives = reach.destinations().iter().filter_map(|to| {
            let (route, cost) = (reach.route(to), reach.cost(to)?);
            let from = route.iter().rev().nth(1).copied().unwrap_or(place);
            let turns = f64::from(cost.div_ceil(allowance)) + f64::from(cost) / 100.0;
            Some((
                to,
                self.objective_worth(&army, to, Some(from)) / (turns * turns),
            ))
        });
        let (to, _) = best(objectives)
            .filter(|&(_, worth)| worth > self.objective_worth(&army, place, None))?;
        let troops: Troops = army.units.iter().map(|&index| &now.units[index]).collect();
        let march = March {
            head,
            with: Some(troops),
            route: this_turn(&reach, to, allowance),
            forced: false,
        };
        (!march.route.is_empty() && ground.plan(&march).is_ok()).then_some(Order::March(march))
    }

    /// The fresh units that would march, less one to hold a province whose card is not yet won.
    fn column(&self, place: Place, leaders: Leaders) -> Option<Army> {
        let now = self.now;
        let mut units = now.followers(self.me, place, leaders);
        units.retain(|&index| now.units[index].effort.spent == 0);
        let unsettled = now.scenario[place].card.is_some_and(|card| {
            now.cards[card].holder() != Some(self.me) && !now.scenario[card].is_reserve()
        });
        if now.taken[place] == Some(self.me) && unsettled {
            units.pop();
        }
        units.truncate(now.scenario.command(leaders));
        (!units.is_empty() || !leaders.is_empty()).then(|| now.army(place, leaders, units))
    }

    /// What it is worth for an army to be in a province.
    pub(super) fn objective_worth(&self, army: &Army, place: Place, from: Option<Place>) -> f64 {
        let (now, me, might) = (self.now, self.me, self.might(army));
        let chance = might.in_the_field(now, me, place, from);
        let fellow = now
            .defender(place, me.into())
            .and_then(|owner| now.patron(owner));
        if chance < GOOD_ODDS || fellow.is_some_and(|power| self.is_fellow(power)) {
            return 0.0;
        }
        let enemies: u32 = now
            .units_in(place)
            .filter(|unit| now.bars(unit, me.into()))
            .map(|unit| unit.strength)
            .sum();
        let relief = if now.master(place) == Some(me) && enemies > 0 {
            1.0 + self.stake(place)
        } else {
            0.0
        };
        let fight =
            KILL * f64::from(enemies) + relief + self.prize(place) * self.capture(might, place);
        let station = if might.strength > 0 {
            self.station(place) / 2.0
        } else {
            0.0
        };
        chance * (fight + station)
            + self.guard(might, place)
            + self.muster(army, place, from.is_none())
    }

    /// The chance of taking a province soon, once the field is clear.
    fn capture(&self, might: Might, place: Place) -> f64 {
        let chance = might.by_assault(self.now, place);
        let besieges = !self.now.scenario[place].cities.is_empty()
            && might.strength > self.now.defence(place.into());
        match (might.strength, besieges) {
            (0, _) => 0.0,
            (_, true) if self.now.is_besieged(place) => 1.0,
            (_, true) if chance < SURE_ODDS => 0.6,
            _ if chance >= GOOD_ODDS => chance,
            _ => 0.0,
        }
    }

    /// What the loss of a province would cost its master.
    fn stake(&self, place: Place) -> f64 {
        self.now.scenario[place]
            .card
            .map_or(0.0, |card| f64::from(self.now.scenario[card].value))
    }

    /// What taking a province gains, in crowns and in harm to a rival.
    pub(super) fn prize(&self, place: Place) -> f64 {
        let (now, me) = (self.now, self.me);
        let Some((card, keeper)) = now.scenario[place].card.zip(now.keeper(place.into())) else {
            return 0.0;
        };
        let spared = card == now.scenario.landmarks.nurnberg || now.cards[card] == Status::Removed;
        if spared
            || !now.hostile(keeper, me.into())
            || now.restraint(me, keeper, place, Some(card)).is_some()
        {
            return 0.0;
        }
        let info = &now.scenario[card];
        if now
            .patron_of(card)
            .is_some_and(|patron| now.allied(patron, me))
        {
            return 1.0 + self.stake(place);
        }
        let left = info
            .provinces
            .filter(|other| now.taken[other] != Some(me))
            .len()
            .max(1);
        let gain = if info.is_reserve() {
            0.0
        } else {
            self.points(card, me) / left as f64
        };
        // One looted province stops its whole card's income.
        let pays = !info.provinces.iter().any(|other| now.is_looted(other));
        let harm = match keeper {
            Owner::Power(rival) if self.is_fellow(rival) => return 0.0,
            Owner::Power(rival) if pays => self.enmity(rival) * self.points(card, rival),
            _ => 0.0,
        };
        0.5 + gain + harm
    }

    /// It stands in its capital when an army that could take it is near.
    fn guard(&self, might: Might, place: Place) -> f64 {
        let now = self.now;
        if place != now.scenario.powers[self.me].capital
            || now.master(place) != Some(self.me)
            || might.strength == 0
        {
            return 0.0;
        }
        let led = |&near: &Place| {
            now.leaders_in(near)
                .iter()
                .any(|it| now.employer(it).is_some())
        };
        let near = now.scenario[place].adjacent.with(place).iter().filter(led);
        let hostile = |near| {
            now.land_units_in(near)
                .filter(|unit| now.hostile_unit(unit, self.me))
                .count() as u32
        };
        if near
            .map(hostile)
            .any(|units| units > now.garrison(place.into()) + 1)
        {
            CAPITAL
        } else {
            0.0
        }
    }

    /// A weak army goes where leaderless units wait, or else where it can recruit.
    fn muster(&self, army: &Army, place: Place, stays: bool) -> f64 {
        let (now, me) = (self.now, self.me);
        let ours = army
            .leaders
            .iter()
            .any(|leader| now.employer(leader) == Some(me));
        if !ours || army.units.len() > 2 || now.master(place) != Some(me) {
            return 0.0;
        }
        let waiting = now
            .land_units_in(place)
            .filter(|unit| unit.owner == me.into())
            .count();
        let unled = (now.leaders_in(place) & now.leaders_of(me)).is_empty();
        let recruits = now.scenario[place]
            .card
            .is_some_and(|card| now.cards[card].controller() == Some(me));
        let joining = if stays || !(unled || army.units.is_empty()) {
            0
        } else {
            waiting
        };
        joining as f64 + if recruits { 0.3 } else { 0.0 }
    }
}

/// As much of the way as one turn's points allow.
fn this_turn(reach: &Reach, to: Place, halves: u32) -> Vec<Place> {
    let mut route = reach.route(to);
    route.retain(|&step| reach.cost(step).is_some_and(|cost| cost <= halves));
    route
}
