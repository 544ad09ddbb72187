//! Why an order is against section 6, and how a player is told.

use super::limits::Barrier;
use super::tactical::{self, PlanError};
use super::{Fort, Head, Question, Refuge, forts, points};
use crate::engine::{Refusal, Rule, count, list};
use crate::games::hre::{Arm, Leader, Place, Places, Scenario, Troops};

pub const RULE: Rule = Rule("6.2");

const BATTLE: Rule = Rule("6.5");
pub const CITIES: Rule = Rule("6.8");
pub const FLEETS: Rule = Rule("6.10");

/// Where a variant has `open`, that is what would have been legal.
#[derive(Clone, Debug)]
pub enum WarError {
    WrongAnswer(Question),
    Plan(PlanError),

    NoPoles,
    SeveralPoles,
    NotYourLeader {
        leader: Leader,
        open: Vec<Head>,
    },
    LeadersApart,
    NoArmyAble,
    SeveralAble(Vec<Head>),
    NoUnits(Head),
    TooFewUnits {
        count: u32,
        arm: Arm,
        open: Troops,
        rule: Rule,
    },

    Halted,
    InsideCity,
    Unwilling,
    OverCommand {
        head: Head,
        most: usize,
        units: usize,
    },
    NoPoleCanMarch,
    /// In half points.
    TooFar {
        cost: u32,
        left: u32,
        may_force: bool,
    },
    NotAdjacent {
        from: Place,
        to: Place,
    },
    PastAnArmy(Place),
    PastThePass(Place),
    Closed(Place, Barrier),

    NobodyToAttack(Place),
    AlreadyFought,
    Retreat {
        open: Vec<Refuge>,
    },

    NoCity(Place),
    FieldFirst(Place),
    NoSuchFort {
        open: Vec<Fort>,
    },
    AlreadyAssailed,
    TooWeakToBesiege {
        fort: Fort,
        ours: u32,
        theirs: u32,
    },
    TooWeakToMask {
        ours: u32,
        theirs: u32,
    },
    NotTaken(Place),
    AlreadyLooted(Place),

    TooFewFleets {
        able: u32,
        from: Place,
    },
    VoyageTooLong {
        cost: u32,
        left: u32,
    },
    NoSeaLane {
        from: Place,
        to: Place,
    },
    LeaderNotInPort,
    NoLeaderAboard,
    Overloaded {
        room: u32,
        units: usize,
    },
    NoLanding,
    PassengerHalted,
}

impl WarError {
    pub fn refusal(&self, scenario: &Scenario) -> Refusal {
        let name = |place: Place| scenario[place].name.as_str();
        let names = |places: Places, last| list(places.iter().map(name), last);
        let titles =
            |heads: &[Head], last| list(heads.iter().map(|head| head.title(scenario)), last);
        match *self {
            Self::WrongAnswer(question) => wrong_answer(question),
            Self::Plan(error) => error.refusal(),

            Self::NoPoles => RULE.refusal("You have no Polish units there to give orders to"),
            Self::SeveralPoles => RULE
                .refusal("The Poles stand in several provinces")
                .hint("Say which: “poles from PROVINCE”."),
            Self::NotYourLeader { leader, ref open } => RULE
                .refusal(format!(
                    "{} is not yours to move now",
                    scenario[leader].name
                ))
                .hint(format!("You have {}.", titles(open, "and"))),
            Self::LeadersApart => {
                RULE.refusal("Leaders who act together must stand in one province")
            }
            Self::NoArmyAble => CITIES.refusal("None of your armies can do that now"),
            Self::SeveralAble(ref heads) => CITIES
                .refusal(format!("That could mean {}", titles(heads, "or")))
                .hint("Name the leader after the verb."),
            Self::NoUnits(head) => CITIES.refusal(format!("{} has no units", head.title(scenario))),
            Self::TooFewUnits {
                count,
                arm,
                open,
                rule,
            } => {
                let units = arm.noun(count);
                let reason = format!("There are not {count} {units} there that can do that");
                rule.refusal(reason)
                    .hint(format!("You can choose from {open}."))
            }

            Self::Halted => BATTLE.refusal("That army has ended its marching for this turn"),
            Self::InsideCity => {
                BATTLE.refusal("An army inside a city must attack before it leaves")
            }
            Self::Unwilling => Rule("8").refusal("That army will not march this turn"),
            Self::OverCommand { head, most, units } => {
                let who = head.title(scenario);
                RULE.refusal(format!("{who} can command {most} units, and not {units}"))
            }
            Self::NoPoleCanMarch => RULE.refusal("No Polish unit there can march"),
            Self::TooFar {
                cost,
                left,
                may_force,
            } => {
                let (cost, left) = (points(cost), points(left));
                let reason =
                    format!("That march costs {cost} points, and the army has {left} left");
                Rule("6.3").refusal(reason).hint(if may_force {
                    "Add “forced” to risk a forced march."
                } else {
                    "Take a shorter way."
                })
            }
            Self::NotAdjacent { from, to } => {
                let (here, open) = (name(from), names(scenario[from].adjacent, "and"));
                let hint = if open.is_empty() {
                    "It can be left only by sea.".into()
                } else {
                    format!("{here} borders {open}.")
                };
                RULE.refusal(format!("{} does not border {here}", name(to)))
                    .hint(hint)
            }
            Self::PastAnArmy(place) => Rule("6.3").refusal(format!(
                "The march must end in {}, since hostile units stand there",
                name(place)
            )),
            Self::PastThePass(place) => Rule("8").refusal(format!(
                "The march must end in {}, since you do not control it",
                name(place)
            )),
            Self::Closed(place, barrier) => barrier.refusal(scenario, place),

            Self::NobodyToAttack(place) => BATTLE.refusal(format!(
                "There is nobody to attack in the field in {}",
                name(place)
            )),
            Self::AlreadyFought => BATTLE.refusal("That army has fought its battle for this turn"),
            Self::Retreat { ref open } => {
                let open = open.iter().map(|&refuge| match refuge {
                    Refuge::City => "the city",
                    Refuge::Province(place) => name(place),
                });
                let reason = "A beaten army goes into its own city, or to a neighbouring province with no hostile units, and to a friendly one if it can";
                Rule("6.7")
                    .refusal(reason)
                    .hint(format!("You can retreat to {}.", list(open, "or")))
            }

            Self::NoCity(place) => CITIES
                .refusal(format!("There is no hostile city in {}", name(place)))
                .hint("A garrison with no city is fought with “attack”."),
            Self::FieldFirst(place) => CITIES.refusal(format!(
                "The hostile units in the field in {} must be attacked first",
                name(place)
            )),
            Self::NoSuchFort { ref open } => {
                let open = list(
                    open.iter().map(|&fort| forts::fort_name(scenario, fort)),
                    "and",
                );
                CITIES.refusal(format!("The hostile fortresses there are {open}"))
            }
            Self::AlreadyAssailed => {
                CITIES.refusal("That army has stormed or besieged a city already this turn")
            }
            Self::TooWeakToBesiege { fort, ours, theirs } => CITIES.refusal(format!(
                "A siege of {} needs {theirs} strength points, and the army has {ours}",
                forts::fort_name(scenario, fort)
            )),
            Self::TooWeakToMask { ours, theirs } => CITIES.refusal(format!(
                "A mask there needs {theirs} strength points, and those units have {ours}"
            )),
            Self::NotTaken(place) => Rule("6.9").refusal(format!(
                "Only a province that your side has taken can be looted, and {} is not one",
                name(place)
            )),
            Self::AlreadyLooted(place) => {
                Rule("6.9").refusal(format!("{} is looted already", name(place)))
            }

            Self::TooFewFleets { able, from } => {
                let (fleets, from) = (count(able, "fleet"), name(from));
                FLEETS.refusal(format!("You have {fleets} that can sail from {from}"))
            }
            Self::VoyageTooLong { cost, left } => FLEETS.refusal(format!(
                "That voyage costs {cost} points, and those fleets have {left} left"
            )),
            Self::NoSeaLane { from, to } => {
                let open = names(scenario[from].by_sea, "or");
                let reason = format!("A fleet cannot go from {} to {}", name(from), name(to));
                FLEETS
                    .refusal(reason)
                    .hint(format!("From there it can reach {open}."))
            }
            Self::LeaderNotInPort => FLEETS.refusal("A leader must be in the port to go on board"),
            Self::NoLeaderAboard => FLEETS
                .refusal("Land units are shipped only with a leader")
                .hint("Name one, as in “with gustavus, 4 elite-infantry”."),
            Self::Overloaded { room, units } => {
                FLEETS.refusal(format!("Those fleets carry {room} units, and not {units}"))
            }
            Self::NoLanding => FLEETS.refusal("Those on board must land in the same order"),
            Self::PassengerHalted => {
                FLEETS.refusal("A leader who has ended his marching cannot go on board")
            }
        }
    }
}

impl Barrier {
    fn refusal(self, scenario: &Scenario, place: Place) -> Refusal {
        let (why, rule) = match self {
            Self::Swiss => ("only Swiss units enter it".into(), Rule("8")),
            Self::PolesStay => ("Polish units never leave Poland".into(), Rule("8")),
            Self::DutchStay => ("the Dutch keep to their provinces, the Spanish Netherlands and their neighbours".into(), Rule("8")),
            Self::FrenchStay => ("on turn 1 French national units and leaders stay in France".into(), Rule("8")),
            Self::SwedenBound => ("until it is free of the Polish war, Sweden enters only its own states, Poland and the Baltic, and attacks only Poland".into(), Rule("8")),
            Self::Turkey => (format!("only a leader with {} units or more enters Turkey", scenario.war.turkey_units), Rule("8")),
            Self::Ban => ("the Diet has banned French, Spanish and Swedish national units from the Empire".into(), Rule("5.2")),
            Self::Truce => ("the Diet has forbidden any attack in the Empire this turn".into(), Rule("5.2")),
            Self::Treaty => ("Denmark and the United Provinces cannot be attacked on turn 1".into(), Rule("8")),
            Self::NoUnits => ("there are hostile units there, and a leader cannot attack alone".into(), RULE),
        };
        Refusal::new(format!(
            "{} is closed to that army: {why}",
            scenario[place].name
        ))
        .rule(rule)
    }
}

fn wrong_answer(question: Question) -> Refusal {
    let (rule, hint) = match question {
        Question::Move => (
            RULE,
            "It is your move: march, sail, attack, storm, siege, mask, loot or halt.",
        ),
        Question::Meet(_) => (
            Rule("6.5"),
            "You are attacked: answer “fight” or “withdraw”.",
        ),
        Question::Plan(_) => (
            tactical::RULE,
            "A battle is being planned: answer with a formation, as in “fight line”.",
        ),
        Question::Retreat(_) => (
            Rule("6.7"),
            "You are beaten: answer “retreat PROVINCE” or “retreat city”.",
        ),
    };
    Refusal::new("That does not answer the question that you are asked")
        .rule(rule)
        .hint(hint)
}
