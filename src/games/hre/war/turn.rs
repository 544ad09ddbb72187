//! Who moves next, and which order answers which question (rule 6.1).

use super::invasions::{self, invaded};
use super::tactical::PlanError;
use super::{
    Campaign, Effort, MovementNews, Order, Question, Stage, WarError, army, cities, clash,
    conquest, forts, hostilities, marauders, march, planning, voyage,
};
use crate::engine::Rule;
use crate::games::hre::error::OrderError;
use crate::games::hre::news::common::Common;
use crate::games::hre::order::Sender;
use crate::games::hre::referee::Referee;
use crate::games::hre::{Arm, Owner, Places, Power, Powers, Situation};

/// The power whose move it is.
pub fn mover(now: Situation) -> Option<Power> {
    match now.realm.campaign.stage {
        Stage::Poles => now.realm.cards[now.scenario.landmarks.poland].controller(),
        Stage::Power(index) => now.realm.move_order.get(index).copied(),
        _ => None,
    }
}

fn can_move(now: Situation, power: Power) -> bool {
    let has_fleet = now
        .realm
        .units
        .iter()
        .any(|unit| unit.arm == Arm::Fleet && now.commander(unit.owner) == Some(power));
    !army::heads(now, power).is_empty() || (has_fleet && now.realm.campaign.stage != Stage::Poles)
}

pub fn begin(referee: &mut Referee) {
    referee.announce(Common::Heading("Movement and combat"));
    let mut order = std::mem::take(&mut referee.realm.move_order);
    referee.dice("move order").shuffle(&mut order);
    referee.realm.move_order = order.clone();
    referee.announce(MovementNews::MoveOrder(order));
    referee.realm.campaign.paths.clear();
    invasions::note_position(referee);
    let bands = referee
        .realm
        .units
        .iter()
        .filter(|unit| unit.owner == Owner::Marauders);
    referee.realm.campaign.stage = Stage::Marauders(bands.map(|unit| unit.place).collect());
    play_on(referee);
}

pub fn carry_out(
    referee: &mut Referee,
    Sender { power, .. }: Sender,
    order: Order,
) -> Result<(), OrderError> {
    referee.check_asked(power, Rule("6.1"))?;
    if let Question::Plan(engagement) = referee.realm.campaign.question {
        planning::answer(referee, engagement, power, order)?;
        play_on(referee);
        return Ok(());
    }
    referee.realm.asked = Powers::NONE;
    match (referee.realm.campaign.question, order) {
        (Question::Move, Order::March(march)) => march::carry_out(referee, power, &march)?,
        (Question::Move, Order::Sail(voyage)) => voyage::sail(referee, power, &voyage)?,
        (Question::Move, Order::Attack(head)) => cities::attack(referee, power, head)?,
        (Question::Move, Order::Storm(head, city)) => {
            cities::storm(referee, power, head, city.as_deref())?
        }
        (Question::Move, Order::Siege(head, city)) => {
            cities::besiege(referee, power, head, city.as_deref())?
        }
        (Question::Move, Order::Mask(head, troops)) => cities::mask(referee, power, head, troops)?,
        (Question::Move, Order::Loot(head)) => cities::loot(referee, power, head)?,
        (Question::Move, Order::Halt) => halt(referee, power),
        (Question::Meet(clash), Order::Fight) => clash::battle(referee, clash),
        (Question::Meet(_), Order::FightBy(_)) => {
            return Err(WarError::Plan(PlanError::NotOnTheField).into());
        }
        (Question::Meet(clash), Order::Withdraw) => clash::withdraw(referee, clash),
        (Question::Retreat(clash), Order::Retreat(to)) => {
            clash::choose_retreat(referee, clash, to)?
        }
        (question, _) => return Err(WarError::WrongAnswer(question).into()),
    }
    play_on(referee);
    Ok(())
}

/// A retreat that was being asked may have been left with one answer, or none.
pub fn mend(referee: &mut Referee) {
    if let Question::Retreat(clash) = referee.realm.campaign.question
        && clash::refuges(referee.now(), &clash).len() < 2
    {
        referee.realm.asked = Powers::NONE;
        clash::rout(referee, clash);
        play_on(referee);
    }
}

/// Goes on to the next who moves, and asks for orders if that is a power.
fn proceed(referee: &mut Referee) {
    let (now, poland) = (referee.now(), referee.scenario.landmarks.poland);
    match now.realm.campaign.stage {
        Stage::Idle => {}
        Stage::Marauders(bands) => match bands.iter().next() {
            Some(band) => {
                referee.realm.campaign.stage = Stage::Marauders(bands.without(band));
                marauders::maraud(referee, band);
            }
            None => {
                let minors = referee.scenario.cards.select(|card| card.army.is_some());
                referee.realm.campaign.stage = Stage::Minors(
                    minors.filter(|card| now.realm.cards[card].controller().is_none()),
                );
            }
        },
        Stage::Minors(minors) => match minors.iter().next() {
            Some(card) => {
                referee.realm.campaign.stage = Stage::Minors(minors.without(card));
                marauders::defend_homeland(referee, card);
            }
            None if invaded(
                now,
                referee.scenario[poland].provinces,
                Owner::Minor(poland),
            ) =>
            {
                begin_move(referee, Stage::Poles)
            }
            None => begin_move(referee, Stage::Power(0)),
        },
        Stage::Poles | Stage::Power(_) => next_order(referee),
    }
}

fn next_order(referee: &mut Referee) {
    let mover = mover(referee.now());
    match mover {
        Some(power) => clash::ask(referee, Question::Move, Powers::one(power)),
        // The Poles have lost their controller.
        None => end_move(referee),
    }
}

/// Plays on until someone is asked, or everyone has moved.
fn play_on(referee: &mut Referee) {
    while referee.realm.campaign.stage != Stage::Idle && referee.realm.awaiting().is_empty() {
        proceed(referee);
    }
}

/// A power with nothing to move is not asked.
fn begin_move(referee: &mut Referee, stage: Stage) {
    referee.realm.campaign.stage = stage;
    match (mover(referee.now()), stage) {
        (None, Stage::Power(_)) => end_movement(referee),
        (Some(power), _) if can_move(referee.now(), power) => {
            referee.announce(MovementNews::Moves {
                power,
                poles: stage == Stage::Poles,
            });
            next_order(referee);
        }
        _ => end_move(referee),
    }
}

fn halt(referee: &mut Referee, power: Power) {
    let standing = referee
        .realm
        .units
        .iter()
        .filter(|unit| unit.owner == power.into() && unit.arm.is_land());
    for place in standing.map(|unit| unit.place).collect::<Places>().iter() {
        conquest::take_if_clear(referee, power, place);
    }
    referee.announce(MovementNews::Halted(power));
    end_move(referee);
}

fn end_move(referee: &mut Referee) {
    begin_move(
        referee,
        match referee.realm.campaign.stage {
            Stage::Power(index) => Stage::Power(index + 1),
            _ => Stage::Power(0),
        },
    );
}

/// Everyone rests. A garrison is whole again unless it is besieged (1.8).
fn end_movement(referee: &mut Referee) {
    hostilities::open_gates(referee);
    let (now, mut kept) = (referee.now(), referee.realm.campaign.clone());
    kept.sieges.retain(|siege| {
        siege.latest == now.realm.turn && forts::presence(now, siege.by, siege.fort.place) > 0
    });
    kept.fallen
        .retain(|(fort, _)| kept.sieges.iter().any(|siege| siege.fort == *fort));
    kept.masks.retain(|&(place, power)| {
        forts::masks(now, power, place) && forts::to_mask(now, power, place) > 0
    });
    referee.realm.campaign = Campaign {
        stage: Stage::Idle,
        question: Question::Move,
        efforts: Vec::new(),
        assailed: Vec::new(),
        willing: Vec::new(),
        rolled: Vec::new(),
        ..kept
    };
    referee
        .realm
        .units
        .iter_mut()
        .for_each(|unit| unit.effort = Effort::default());
}
