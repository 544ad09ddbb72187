//! Section 5, debt resolution: what each power takes off its debt at the end.

use crate::games::westphalia::{Areas, Europe, Faith, Power, Situation, Theatre, Track};

/// A reason for a deduction, in the order of section 5.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Relief {
    Commerce,
    Agreements,
    EmpireTaxes,
    NetherlandsTaxes,
    Forces,
    Prestige,
    Track(Track),
    Recatholicized,
}

impl Relief {
    pub const ALL: [Self; 9] = [
        Self::Commerce,
        Self::Agreements,
        Self::EmpireTaxes,
        Self::NetherlandsTaxes,
        Self::Forces,
        Self::Prestige,
        Self::Track(Track::Tolerance),
        Self::Track(Track::Liberties),
        Self::Recatholicized,
    ];

    /// As it reads inside a sentence.
    pub fn name(self) -> &'static str {
        match self {
            Self::Commerce => "commerce cards",
            Self::Agreements => "trade agreements",
            Self::EmpireTaxes => "Empire taxes",
            Self::NetherlandsTaxes => "Netherlands taxes",
            Self::Forces => "forces",
            Self::Prestige => "prestige",
            Self::Track(track) => track.name(),
            Self::Recatholicized => "recatholicized areas",
        }
    }
}

/// One power's debt resolution, after the fluctuation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Account {
    pub before: u32,
    /// Every kind of relief, most of them 0.
    pub reliefs: [(Relief, u32); Relief::ALL.len()],
}

impl Account {
    pub fn relief(&self) -> u32 {
        self.reliefs.iter().map(|(_, amount)| amount).sum()
    }

    pub fn after(&self) -> u32 {
        self.before.saturating_sub(self.relief())
    }
}

/// 5.2 to 5.6 as if the game ended now, with no fluctuation; once it is over, as they were.
pub fn account(now: Situation, power: Power) -> Account {
    Account {
        before: now
            .europe
            .verdict
            .as_ref()
            .map_or(now.europe.debt[power], |verdict| verdict.debt_before[power]),
        reliefs: Relief::ALL.map(|relief| (relief, amount(now, power, relief))),
    }
}

/// 5.2: the sum of each other power's lowest card.
pub fn agreements(europe: &Europe) -> u32 {
    let others = Power::EVERY.without(Power::Dutch).iter();
    others.filter_map(|power| europe.cards(power).min()).sum()
}

fn amount(now: Situation, power: Power, relief: Relief) -> u32 {
    match (relief, power) {
        (Relief::Commerce, Power::Dutch) => 0,
        (Relief::Commerce, _) => now.europe.cards(power).sum(),
        (Relief::Agreements, Power::Dutch) => agreements(now.europe),
        (Relief::EmpireTaxes, _) => empire_taxes(now, power),
        (Relief::NetherlandsTaxes, _) => netherlands_taxes(now, power),
        (Relief::Forces, _) => forces(now, power),
        (Relief::Prestige, _) => now.europe.prestige[power],
        (Relief::Track(track), _) if track.partners().contains(&power) => now.europe.track(track),
        (Relief::Recatholicized, Power::Bavaria) => now.europe.recatholicized.len() as u32,
        _ => 0,
    }
}

/// 5.3
fn empire_taxes(now: Situation, power: Power) -> u32 {
    let empire = now.scenario.lands(Theatre::Empire);
    let austrian = || empire.filter(|area| now.europe.claims[area].wholly(Power::Austria));
    match power {
        Power::Sweden | Power::Bavaria => princely_taxes(now, power, power.faith(), empire),
        Power::Austria => austrian().len() as u32,
        Power::France => (empire - austrian()).len() as u32,
        Power::Spain | Power::Dutch => 0,
    }
}

fn princely_taxes(now: Situation, power: Power, faith: Faith, empire: Areas) -> u32 {
    let figures = now.scenario.figures.resolution;
    let faithful = empire.filter(|area| now.faith(area) == Some(faith));
    let whole = empire.filter(|area| {
        now.scenario[area].territories >= figures.whole_area_size
            && now.europe.claims[area].wholly(power)
    });
    now.territories_in(power, faithful) + whole.len() as u32 * figures.whole_area_bonus
}

/// 5.4
fn netherlands_taxes(now: Situation, power: Power) -> u32 {
    let held = |power| now.territories_in(power, now.scenario.theatre(Theatre::Netherlands));
    let spain_leads = || held(Power::Spain) > held(Power::France) + held(Power::Dutch);
    let majority = now.scenario.figures.resolution.netherlands_majority;
    match power {
        Power::Dutch => held(power),
        Power::Spain if spain_leads() => majority,
        Power::France if !spain_leads() => majority,
        _ => 0,
    }
}

/// 5.5. Units that 2.9 will return to the pool first do not count.
fn forces(now: Situation, power: Power) -> u32 {
    let limit = if now.europe.step.is_diplomacy() {
        now.muster_limit(power)
    } else {
        u32::MAX
    };
    let ships = if power == Power::Dutch {
        now.europe.ships
    } else {
        0
    };
    let forces = now.europe.units[power].min(limit) + ships;
    forces.div_ceil(now.scenario.figures.resolution.units_per_debt)
}
