//! A power's turn, as far as a clash (rules 4.1 to 4.4 and 4.9).

use super::{MilitaryError, News, clash, interception, movement};
use crate::games::westphalia::news::common::Common;
use crate::games::westphalia::referee::Referee;
use crate::games::westphalia::{
    Area, Army, Clash, Faith, PerArmy, Power, Powers, Sealed, Situation, Step, Theatre, Track,
};

pub fn begin(referee: &mut Referee) {
    referee.europe.paths = PerArmy::default();
    referee.europe.turns_begun = 0;
    referee.announce(News::Opened {
        round: referee.europe.round,
        order: referee.europe.turn_order,
    });
    play_on(referee);
}

/// Activates army after army, until someone is asked or the phase is over.
pub fn play_on(referee: &mut Referee) {
    while referee.now().awaiting().is_empty() {
        let second = referee.europe.next_army.take();
        if let Some(army) = second.filter(|&army| referee.europe.at[army].is_some()) {
            ask_for_march(referee, army);
        } else if let Some(&power) = referee.europe.turn_order.get(referee.europe.turns_begun) {
            begin_turn(referee, power);
        } else {
            return end_military(referee);
        }
    }
}

pub fn activate(referee: &mut Referee, theatre: Theatre) {
    let (first, second) = match theatre {
        Theatre::Empire => (Army::FranceEmpire, Army::FranceNetherlands),
        Theatre::Netherlands => (Army::FranceNetherlands, Army::FranceEmpire),
    };
    referee.europe.next_army = Some(second);
    ask_for_march(referee, first);
}

pub fn halt(referee: &mut Referee, army: Army) {
    let (area, units) = (referee.now().station(army), referee.now().size(army));
    referee.announce(News::Halted { army, area, units });
    referee.close_question();
}

/// 4.2
pub fn march(referee: &mut Referee, army: Army, route: &[Area]) -> Result<(), MilitaryError> {
    let from = referee.now().station(army);
    let area = route.iter().try_fold(from, |from, &to| {
        check_step(referee.now(), army, from, to).map(|()| to)
    })?;
    referee.europe.walk(army, route);
    referee.announce(News::Marched {
        army,
        from,
        route: route.to_vec(),
    });
    match movement::defender(referee.now(), army, area) {
        Some(defender) => clash::engage(
            referee,
            Clash {
                area,
                attacker: army,
                defender,
                intercepted: false,
            },
        ),
        None => ask_for_march(referee, army),
    }
    Ok(())
}

/// 4.3
pub fn announce_claim(
    referee: &mut Referee,
    army: Army,
    victim: Power,
) -> Result<(), MilitaryError> {
    let area = check_claim(referee.now(), army, victim)?;
    let asked: Powers = interception::interceptors(referee.now(), army, area)
        .into_iter()
        .map(Army::power)
        .collect();
    if asked.is_empty() {
        claim(referee, army, victim);
        ask_for_march(referee, army);
    } else {
        referee.announce(News::ClaimAnnounced { army, area, victim });
        referee.ask(Step::Intercept {
            army,
            victim,
            asked,
        });
    }
    Ok(())
}

/// 4.9
pub fn take_spoils(referee: &mut Referee, army: Army, victim: Power) -> Result<(), MilitaryError> {
    check_claim(referee.now(), army, victim)?;
    claim(referee, army, victim);
    referee.close_question();
    Ok(())
}

/// 4.4: of those willing, the owner of the claim goes, else the earliest in turn order.
pub fn settle_interception(referee: &mut Referee, claimer: Army, victim: Power, asked: Powers) {
    let willing = referee.unseal(Sealed::Intercept);
    let chosen = if willing.contains(victim) {
        Some(victim)
    } else {
        referee.europe.earliest(willing)
    };
    let Some(army) = chosen.and_then(|power| Army::of(power, claimer.theatre())) else {
        referee.announce(News::NotIntercepted(asked));
        claim(referee, claimer, victim);
        return ask_for_march(referee, claimer);
    };
    let (from, area) = (referee.now().station(army), referee.now().station(claimer));
    let route =
        interception::chain(referee.now(), army, claimer, area).unwrap_or_else(|| vec![area]);
    referee.europe.walk(army, &route);
    referee.announce(News::Intercepted {
        army,
        from,
        also_willing: willing.without(army.power()),
    });
    clash::engage(
        referee,
        Clash {
            area,
            attacker: army,
            defender: claimer,
            intercepted: true,
        },
    );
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
        [] => referee.announce(News::NoArmy(power)),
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
    if movement::steps(now, army, area).is_empty() && movement::victims(now, army, area).is_empty()
    {
        halt(referee, army);
    } else {
        referee.ask(Step::March { army });
    }
}

fn check_step(now: Situation, army: Army, from: Area, to: Area) -> Result<(), MilitaryError> {
    if let Some(defender) = movement::defender(now, army, from) {
        return Err(MilitaryError::PastAnArmy {
            area: from,
            defender,
        });
    }
    let barrier = movement::barrier(now, army, to);
    if barrier.is_none() && now.scenario[from].adjacent.contains(to) {
        return Ok(());
    }
    Err(MilitaryError::Step {
        army,
        from,
        to,
        barrier,
        open: movement::steps(now, army, from),
    })
}

fn check_claim(now: Situation, army: Army, victim: Power) -> Result<Area, MilitaryError> {
    let (now, area) = (now, now.station(army));
    let refused = |why| MilitaryError::Claim {
        army,
        area,
        victim,
        why,
        open: movement::victims(now, army, area),
    };
    movement::may_claim(now, army, area, victim).map_err(refused)?;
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
