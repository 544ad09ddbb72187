//! A quick guess at a fight. The rules' own odds take hundreds of trial battles, and a bot weighs
//! dozens of fights for every order.

use crate::games::hre::{Arm, Leaders, Place, Power, Situation, Unit, war};

/// What a city's walls, or a river, forest or mountain, are worth to the defender.
const WALLS: f64 = 2.6;
const ROUGH_GROUND: f64 = 1.15;

/// One side: the sum of its dice's values, and its strength points.
#[derive(Clone, Copy, Debug, Default)]
pub struct Might {
    fire: u32,
    pub strength: u32,
    pub rating: u32,
}

impl Might {
    pub fn of<'a>(
        now: Situation,
        units: impl IntoIterator<Item = &'a Unit>,
        garrison: u32,
        leaders: Leaders,
    ) -> Self {
        let rating = now.scenario.best_rating(leaders);
        let fire = |arm: Arm| match now.scenario.arms[arm].value {
            0 => 1,
            value => value + rating,
        };
        let walls = Self {
            fire: garrison * fire(Arm::Infantry),
            strength: garrison,
            rating,
        };
        units.into_iter().fold(walls, |sum, unit| Self {
            fire: sum.fire + fire(unit.arm),
            strength: sum.strength + unit.strength,
            rating,
        })
    }

    /// The chance of beating a defender whose ground multiplies his might.
    pub fn against(self, defender: Self, ground: f64) -> f64 {
        let weight = |side: Self| f64::from(side.fire * side.strength);
        // The attacker must break the defender in three rounds, and loses a draw.
        let (ours, theirs) = (weight(self), 1.5 * ground * weight(defender));
        if theirs == 0.0 {
            1.0
        } else {
            ours * ours / (ours * ours + theirs * theirs)
        }
    }

    /// The chance of beating the hostile units in the field.
    pub fn in_the_field(
        self,
        now: Situation,
        power: Power,
        place: Place,
        from: Option<Place>,
    ) -> f64 {
        let Some(enemy) = war::defender(now, place, power.into()) else {
            return 1.0;
        };
        let units = now
            .realm
            .units_in(place)
            .filter(|unit| war::bars(now, unit, power.into()));
        let garrison = if war::is_held_against(now, place.into(), power.into()) {
            war::open_garrison(now, place)
        } else {
            0
        };
        let info = &now.scenario[place];
        let rough =
            info.forest || from.is_some_and(|from| (info.rivers | info.mountains).contains(from));
        let defender = Self::of(now, units, garrison, war::leaders_with(now, enemy, place));
        self.against(defender, if rough { ROUGH_GROUND } else { 1.0 })
    }

    /// The chance of overcoming a province's garrison, and those inside its city, by force.
    pub fn by_assault(self, now: Situation, place: Place) -> f64 {
        let inside = now
            .realm
            .units_in(place)
            .filter(|unit| war::inside(now, unit) == Some(place.into()));
        let defender = Self::of(now, inside, war::garrison(now, place.into()), Leaders::NONE);
        self.against(
            defender,
            if now.scenario[place].cities.is_empty() {
                1.0
            } else {
                WALLS
            },
        )
    }
}
