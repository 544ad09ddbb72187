//! The names that orders may use, built once for a scenario.

use strum::{EnumIter, IntoStaticStr};

use crate::engine::Lexicon;
use crate::games::place_names::other_names;
use crate::games::westphalia::verb::Verb;
use crate::games::westphalia::{Area, AreaInfo, Goal, GoalCard, Power, Sealed, Theatre};

/// The word that opens a term.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumIter, IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum TermWord {
    Units,
    Ships,
    Prestige,
    Debt,
    Card,
    Claim,
    Swap,
    Tolerance,
    Liberties,
    Truce,
    Peace,
    Promise,
    With,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumIter, IntoStaticStr)]
#[strum(serialize_all = "lowercase", prefix = "no-")]
pub enum PledgeWord {
    Enter,
    Claim,
    Attack,
    Intercept,
}

/// What `no-claim` protects.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Spared {
    Power(Power),
    Area(Area),
}

#[derive(Clone, Debug)]
pub struct Names {
    pub verbs: Lexicon<Verb>,
    pub terms: Lexicon<TermWord>,
    pub pledges: Lexicon<PledgeWord>,
    pub payments: Lexicon<Sealed>,
    pub theatres: Lexicon<Theatre>,
    pub powers: Lexicon<Power>,
    pub areas: Lexicon<Area>,
    pub spared: Lexicon<Spared>,
    pub goals: Lexicon<Goal>,
}

/// The names follow from the rest of a scenario, so they never tell two apart.
impl PartialEq for Names {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Eq for Names {}

impl Names {
    pub fn new(areas: &[AreaInfo], goals: &[GoalCard]) -> Self {
        let mut names = Self {
            verbs: Lexicon::of_variants("an order"),
            terms: term_words(),
            pledges: Lexicon::of_variants("a kind of promise"),
            payments: Lexicon::of(
                "a way to pay",
                [(Sealed::Units, "units"), (Sealed::Debt, "debt")],
            ),
            theatres: Lexicon::of(
                "a theatre",
                Theatre::ALL.map(|theatre| (theatre, theatre.name())),
            ),
            powers: Lexicon::new("a power"),
            areas: Lexicon::of_places("an area"),
            spared: Lexicon::new("a power or an area with territories"),
            goals: Lexicon::of(
                "a goal",
                (0..)
                    .map(Goal)
                    .zip(goals.iter().map(|goal| goal.name.as_str())),
            ),
        };
        for power in Power::ALL {
            let aliases = [
                power.id(),
                power.adjective(),
                power.agree(power.id(), "united provinces"),
            ];
            names.powers.add(power, power.name(), &aliases);
            names
                .spared
                .add(Spared::Power(power), power.name(), &aliases);
        }
        for (area, info) in (0..).map(Area).zip(areas) {
            names.areas.add(area, &info.name, &[&info.id]);
            if Power::ALL.iter().all(|power| power.id() != info.id) && info.home.is_none() {
                names
                    .spared
                    .add(Spared::Area(area), &info.name, &[&info.id]);
            }
        }
        names.theatres.translate(other_names);
        names.powers.translate(other_names);
        names.areas.translate(other_names);
        names.spared.translate(other_names);
        names
    }
}

/// Journals may hold `s` for `swap`, though `ships` begins with it too.
fn term_words() -> Lexicon<TermWord> {
    let mut words = Lexicon::of_variants("a term of a deal");
    words.add(TermWord::Swap, "swap", &["s"]);
    words
}
