//! A power's turn, as far as a clash (rules 4.1 to 4.4 and 4.9).

use super::News;
use crate::games::westphalia::error::OrderError;
use crate::games::westphalia::news::common::Common;
use crate::games::westphalia::referee::Referee;
use crate::games::westphalia::{
    Area, Army, Clash, Faith, PerArmy, Power, Powers, Sealed, Step, Theatre, Track,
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
            return self.ask_for_march(army);
        }
        match self.europe.turn_order.get(self.europe.turns_begun) {
            Some(&power) => self.begin_turn(power),
            None => self.end_military(),
        }
    }

    fn begin_turn(&mut self, power: Power) {
        self.europe.turns_begun += 1;
        self.announce(Common::Heading(power.name()));
        if power == Power::Bavaria {
            self.recatholicize();
        }
        let armies: Vec<Army> = Army::all_of(power)
            .filter(|&army| self.europe.at[army].is_some())
            .collect();
        match armies[..] {
            [] => {
                self.announce(News::NoArmy(power));
                self.next_activation();
            }
            [army] => self.ask_for_march(army),
            _ => self.ask(Step::Activate),
        }
    }

    fn end_military(&mut self) {
        if !(self.europe.truces.is_empty() && self.europe.promises.is_empty()) {
            self.announce(News::PledgesEnded);
        }
        self.europe.truces.clear();
        self.europe.promises.clear();
        // The report's map shows no army as active.
        self.europe.step = Step::Activate;
        self.end_phase();
        self.europe.round += 1;
        self.begin_diplomacy();
    }

    /// 4.1
    fn recatholicize(&mut self) {
        let step = self.scenario.figures.military.recatholicization_step as i32;
        for area in self.scenario.all_areas().iter() {
            if self.now().faith(area) == Some(Faith::Protestant)
                && self.europe.claims[area].wholly(Power::Bavaria)
            {
                self.europe.recatholicized.insert(area);
                let shift = self.force(Track::Tolerance, -step);
                self.announce(News::Recatholicized(area, shift));
            }
        }
    }

    pub fn activate(&mut self, theatre: Theatre) {
        let (first, second) = match theatre {
            Theatre::Empire => (Army::FranceEmpire, Army::FranceNetherlands),
            Theatre::Netherlands => (Army::FranceNetherlands, Army::FranceEmpire),
        };
        self.europe.next_army = Some(second);
        self.ask_for_march(first);
    }

    /// An army that can neither move nor claim halts unasked.
    fn ask_for_march(&mut self, army: Army) {
        let (now, area) = (self.now(), self.now().station(army));
        if now.steps(army, area).is_empty() && now.victims(army, area).is_empty() {
            self.halt(army);
        } else {
            self.ask(Step::March { army });
        }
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
            self.check_step(army, from, to).map(|()| to)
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
            None => self.ask_for_march(army),
        }
        Ok(())
    }

    fn check_step(&self, army: Army, from: Area, to: Area) -> Result<(), OrderError> {
        let now = self.now();
        if let Some(defender) = now.defender(army, from) {
            return Err(OrderError::PastAnArmy {
                area: from,
                defender,
            });
        }
        let barrier = now.barrier(army, to);
        if barrier.is_none() && self.scenario[from].adjacent.contains(to) {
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

    /// 4.3
    pub fn announce_claim(&mut self, army: Army, victim: Power) -> Result<(), OrderError> {
        let area = self.check_claim(army, victim)?;
        let asked: Powers = self
            .now()
            .interceptors(army, area)
            .into_iter()
            .map(Army::power)
            .collect();
        if asked.is_empty() {
            self.claim(army, victim);
            self.ask_for_march(army);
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
        self.check_claim(army, victim)?;
        self.claim(army, victim);
        self.next_activation();
        Ok(())
    }

    fn check_claim(&self, army: Army, victim: Power) -> Result<Area, OrderError> {
        let (now, area) = (self.now(), self.now().station(army));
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

    fn claim(&mut self, army: Army, victim: Power) {
        let area = self.now().station(army);
        let cost = self
            .europe
            .lose(army, self.scenario.figures.military.claim_cost);
        self.europe.claims[area].transfer(victim, army.power());
        self.announce(News::Claimed {
            army,
            area,
            victim,
            cost,
            left: self.now().size(army),
        });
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
            self.claim(claimer, victim);
            return self.ask_for_march(claimer);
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
