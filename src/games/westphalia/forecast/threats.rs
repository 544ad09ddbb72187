//! What the next military phase may bring. It puts a price on truces, peace, promises and arming an enemy.

use crate::games::westphalia::deals::Pledge;
use crate::games::westphalia::{Army, PerPower, Power, Powers, Situation, Theatre};

/// What a unit that is free to claim brings its owner, and costs its victims.
const THREAT: f64 = 0.3;
/// The same in debt at the end: about one unit in ten takes a territory, which is worth 1½.
const CLAIMS: f64 = 0.15;
/// How many more claims an army makes if no enemy may intercept it.
const UNOPPOSED: f64 = 1.0;
/// The cost of a promise whose effect is not worked out.
const FETTER: f64 = 1.5;

#[derive(Clone, Copy, Debug, Default)]
pub struct Threats {
    /// What each power stands to take, less what it stands to lose, with no truce or promise.
    pub leverage: PerPower<f64>,
    /// The debt that truces and promises are likely to save each power. They can also cost it.
    pub pledged: PerPower<f64>,
}

impl Threats {
    pub fn of(now: Situation) -> Self {
        let mut threats = Self::default();
        let held = Theatre::ALL.map(|theatre| {
            PerPower::from_fn(|power| now.territories_in(power, now.scenario.theatre(theatre)))
        });
        for army in Army::ALL {
            threats.add(now, army, &held[army.theatre() as usize]);
        }
        for promise in &now.europe.promises {
            if !matches!(
                promise.pledge,
                Pledge::NoClaimFrom(_) | Pledge::NoIntercept(_)
            ) {
                threats.leverage[promise.by] -= FETTER;
            }
        }
        threats
    }

    /// `held` counts the territories in the army's theatre.
    fn add(&mut self, now: Situation, army: Army, held: &PerPower<u32>) {
        let (europe, power) = (now.europe, army.power());
        let lands =
            |powers: Powers| f64::from(powers.iter().map(|it| held[it]).sum::<u32>().max(1));
        let other_camp = Power::EVERY.filter(|it| it.camp() != power.camp());
        let has_truce = |foe| europe.truces.contains(&Powers::pair(power, foe));
        let foes = other_camp.filter(|foe| europe.hostile(power, foe) || has_truce(foe));
        let victims = foes.filter(|foe| {
            !has_truce(foe) && !europe.has_promised(power, &Pledge::NoClaimFrom(foe))
        });
        let opponents = foes.filter(|foe| {
            !has_truce(foe) && !europe.has_promised(foe, &Pledge::NoIntercept(power))
        });

        let strength = |powers: Powers| {
            let armies = powers.iter().filter_map(|it| Army::of(it, army.theatre()));
            f64::from(armies.map(|it| now.size(it)).sum::<u32>())
        };
        let unopposed = strength(foes - opponents) / strength(foes).max(1.0);
        // An army that must spare one enemy turns part of its force on the others.
        let zeal = (1.0 + UNOPPOSED * unopposed) * (lands(foes) / lands(victims)).sqrt();

        let free_units = now
            .size(army)
            .min(now.scenario.figures.pieces.army)
            .saturating_sub(1);
        for foe in foes.iter() {
            let usual = f64::from(free_units) * f64::from(held[foe]) / lands(other_camp);
            let extra = usual * (if victims.contains(foe) { zeal } else { 0.0 } - 1.0);
            for (side, sign) in [(power, 1.0), (foe, -1.0)] {
                self.leverage[side] += sign * THREAT * usual;
                self.pledged[side] += sign * CLAIMS * extra;
            }
        }
    }
}
