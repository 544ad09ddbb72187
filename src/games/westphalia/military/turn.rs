//! A power's turn, as far as a clash (rules 4.1 to 4.4 and 4.9).

use super::News;
use crate::games::westphalia::error::OrderError;
use crate::games::westphalia::news::common::Common;
use crate::games::westphalia::referee::Referee;
use crate::games::westphalia::{
    Area, Army, Clash, Faith, PerArmy, Power, Powers, Sealed, Situation, Step, Theatre, Track,
};

impl Referee<'_, '_> {
    pub fn begin_military(&mut self) {
        self.europe.paths = PerArmy::default();
        self.europe.turns_begun = 0;
        self.announce(News::Opened {
            round: self.europe.round,
            order: self.europe.turn_order,
        });
        self.next_activation();
    }

    pub fn next_activation(&mut self) {
        if let Some(army) = self
            .europe
            .next_army
            .take()
            .filter(|&army| self.europe.at[army].is_some())
        {
            return ask_for_march(self, army);
        }
        match self.europe.turn_order.get(self.europe.turns_begun) {
            Some(&power) => begin_turn(self, power),
            None => end_military(self),
        }
    }

    pub fn activate(&mut self, theatre: Theatre) {
        let (first, second) = match theatre {
            Theatre::Empire => (Army::FranceEmpire, Army::FranceNetherlands),
            Theatre::Netherlands => (Army::FranceNetherlands, Army::FranceEmpire),
        };
        self.europe.next_army = Some(second);
        ask_for_march(self, first);
    }

    pub fn halt(&mut self, army: Army) {
        let (area, units) = (self.now().station(army), self.now().size(army));
        self.announce(News::Halted { army, area, units });
        self.next_activation();
    }

    /// 4.2
    pub fn march(&mut self, army: Army, route: &[Area]) -> Result<(), OrderError> {
        let from = self.now().station(army);
        let area = route.iter().try_fold(from, |from, &to| {
            check_step(self.now(), army, from, to).map(|()| to)
        })?;
        self.europe.walk(army, route);
        self.announce(News::Marched {
            army,
            from,
            route: route.to_vec(),
        });
        match self.now().defender(army, area) {
            Some(defender) => self.engage(Clash {
                area,
                attacker: army,
                defender,
                intercepted: false,
            }),
            None => ask_for_march(self, army),
        }
        Ok(())
    }

    /// 4.3
    pub fn announce_claim(&mut self, army: Army, victim: Power) -> Result<(), OrderError> {
        let area = check_claim(self.now(), army, victim)?;
        let asked: Powers = self
            .now()
            .interceptors(army, area)
            .into_iter()
            .map(Army::power)
            .collect();
        if asked.is_empty() {
            claim(self, army, victim);
            ask_for_march(self, army);
        } else {
            self.announce(News::ClaimAnnounced { army, area, victim });
            self.ask(Step::Intercept {
                army,
                victim,
                asked,
            });
        }
        Ok(())
    }

    /// 4.9
    pub fn take_spoils(&mut self, army: Army, victim: Power) -> Result<(), OrderError> {
        check_claim(self.now(), army, victim)?;
        claim(self, army, victim);
        self.next_activation();
        Ok(())
    }

    /// 4.4: of those willing, the owner of the claim goes, else the earliest in turn order.
    pub fn settle_interception(&mut self, claimer: Army, victim: Power, asked: Powers) {
        let willing = self.unseal(Sealed::Intercept);
        let chosen = if willing.contains(victim) {
            Some(victim)
        } else {
            self.europe.earliest(willing)
        };
        let Some(army) = chosen.and_then(|power| Army::of(power, claimer.theatre())) else {
            self.announce(News::NotIntercepted(asked));
            claim(self, claimer, victim);
            return ask_for_march(self, claimer);
        };
        let (from, area) = (self.now().station(army), self.now().station(claimer));
        let route = self
            .now()
            .chain(army, claimer, area)
            .unwrap_or_else(|| vec![area]);
        self.europe.walk(army, &route);
        self.announce(News::Intercepted {
            army,
            from,
            also_willing: willing.without(army.power()),
        });
        self.engage(Clash {
            area,
            attacker: army,
            defender: claimer,
            intercepted: true,
        });
    }
}

fn begin_turn(referee: &mut Referee, power: Power) {
    referee.europe.turns_begun += 1;
    referee.announce(Common::Heading(power.name()));
    if power == Power::Bavaria {
        recatholicize(referee);
    }
    let armies: Vec<Army> = Army::all_of(power)
        .filter(|&army| referee.europe.at[army].is_some())
        .collect();
    match armies[..] {
        [] => {
            referee.announce(News::NoArmy(power));
            referee.next_activation();
        }
        [army] => ask_for_march(referee, army),
        _ => referee.ask(Step::Activate),
    }
}

fn end_military(referee: &mut Referee) {
    if !(referee.europe.truces.is_empty() && referee.europe.promises.is_empty()) {
        referee.announce(News::PledgesEnded);
    }
    referee.europe.truces.clear();
    referee.europe.promises.clear();
    // The report's map shows no army as active.
    referee.europe.step = Step::Activate;
    referee.end_phase();
    referee.europe.round += 1;
    referee.begin_diplomacy();
}

/// 4.1
fn recatholicize(referee: &mut Referee) {
    let step = referee.scenario.figures.military.recatholicization_step as i32;
    for area in referee.scenario.all_areas().iter() {
        if referee.now().faith(area) == Some(Faith::Protestant)
            && referee.europe.claims[area].wholly(Power::Bavaria)
        {
            referee.europe.recatholicized.insert(area);
            let shift = referee.force(Track::Tolerance, -step);
            referee.announce(News::Recatholicized(area, shift));
        }
    }
}

/// An army that can neither move nor claim halts unasked.
fn ask_for_march(referee: &mut Referee, army: Army) {
    let (now, area) = (referee.now(), referee.now().station(army));
    if now.steps(army, area).is_empty() && now.victims(army, area).is_empty() {
        referee.halt(army);
    } else {
        referee.ask(Step::March { army });
    }
}

fn check_step(now: Situation, army: Army, from: Area, to: Area) -> Result<(), OrderError> {
    if let Some(defender) = now.defender(army, from) {
        return Err(OrderError::PastAnArmy {
            area: from,
            defender,
        });
    }
    let barrier = now.barrier(army, to);
    if barrier.is_none() && now.scenario[from].adjacent.contains(to) {
        return Ok(());
    }
    Err(OrderError::Step {
        army,
        from,
        to,
        barrier,
        open: now.steps(army, from),
    })
}

fn check_claim(now: Situation, army: Army, victim: Power) -> Result<Area, OrderError> {
    let (now, area) = (now, now.station(army));
    let objection = |why| OrderError::Claim {
        army,
        area,
        victim,
        why,
        open: now.victims(army, area),
    };
    now.may_claim(army, area, victim).map_err(objection)?;
    Ok(area)
}

fn claim(referee: &mut Referee, army: Army, victim: Power) {
    let area = referee.now().station(army);
    let cost = referee
        .europe
        .lose(army, referee.scenario.figures.military.claim_cost);
    referee.europe.claims[area].transfer(victim, army.power());
    referee.announce(News::Claimed {
        army,
        area,
        victim,
        cost,
        left: referee.now().size(army),
    });
}
