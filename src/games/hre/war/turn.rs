//! Who moves next, and which order answers which question (rule 6.1).

use super::{Campaign, ConquestNews, Effort, MovementNews, Order, Question, Stage, WarError};
use crate::engine::{Dice, Rule};
use crate::games::hre::error::OrderError;
use crate::games::hre::news::common::Common;
use crate::games::hre::order::Sender;
use crate::games::hre::referee::Referee;
use crate::games::hre::sequence::{Chapter, go_on_after};
use crate::games::hre::{Arm, Owner, Place, Places, Power, Powers, Situation, Unit};

impl Situation<'_> {
    /// The power whose move it is.
    pub fn mover(self) -> Option<Power> {
        match self.campaign.stage {
            Stage::Poles => self.cards[self.scenario.landmarks.poland].controller(),
            Stage::Power(index) => self.move_order.get(index).copied(),
            _ => None,
        }
    }

    pub fn hostile_unit(self, unit: &Unit, power: Power) -> bool {
        self.hostile(unit.owner, power.into())
    }
}

/// Whether land units that are hostile to `owner`, and not its own, stand in any of `places`.
fn invaded(now: Situation, places: Places, owner: Owner) -> bool {
    !(now.occupied_against(owner) & places).is_empty()
}

fn can_move(now: Situation, power: Power) -> bool {
    let has_fleet = now
        .units
        .iter()
        .any(|unit| unit.arm == Arm::Fleet && now.commander(unit.owner) == Some(power));
    !now.heads(power).is_empty() || (has_fleet && now.campaign.stage != Stage::Poles)
}

impl Referee<'_, '_> {
    pub fn begin_movement(&mut self) {
        self.announce(Common::Heading("Movement and combat"));
        let mut order = std::mem::take(&mut self.realm.move_order);
        self.dice("move order").shuffle(&mut order);
        self.realm.move_order = order.clone();
        self.announce(MovementNews::MoveOrder(order));
        self.realm.campaign.paths.clear();
        note_invasions(self);
        let bands = self
            .realm
            .units
            .iter()
            .filter(|unit| unit.owner == Owner::Marauders);
        self.realm.campaign.stage = Stage::Marauders(bands.map(|unit| unit.place).collect());
        self.proceed();
    }

    pub fn war_order(
        &mut self,
        Sender { power, .. }: Sender,
        order: Order,
    ) -> Result<(), OrderError> {
        self.check_asked(power, Rule("6.1"))?;
        match (self.realm.campaign.question, order) {
            (Question::Move, Order::March(march)) => self.march(power, &march)?,
            (Question::Move, Order::Sail(voyage)) => self.sail(power, &voyage)?,
            (Question::Move, Order::Attack(head)) => self.attack(power, head)?,
            (Question::Move, Order::Storm(head, city)) => {
                self.storm(power, head, city.as_deref())?
            }
            (Question::Move, Order::Siege(head, city)) => {
                self.besiege(power, head, city.as_deref())?
            }
            (Question::Move, Order::Mask(head, troops)) => self.mask(power, head, troops)?,
            (Question::Move, Order::Loot(head)) => self.loot(power, head)?,
            (Question::Move, Order::Halt) => halt(self, power),
            (Question::Meet(clash), Order::Fight) => self.battle(clash),
            (Question::Meet(clash), Order::Withdraw) => self.withdraw(clash),
            (Question::Retreat(clash), Order::Retreat(to)) => self.choose_retreat(clash, to)?,
            (question, _) => return Err(WarError::WrongAnswer(question).into()),
        }
        Ok(())
    }

    /// Goes on to the next who moves, and asks for orders if that is a power.
    pub(super) fn proceed(&mut self) {
        let (now, poland) = (self.now(), self.scenario.landmarks.poland);
        match now.campaign.stage {
            Stage::Idle => {}
            Stage::Marauders(bands) => match bands.iter().next() {
                Some(band) => {
                    self.realm.campaign.stage = Stage::Marauders(bands.without(band));
                    self.maraud(band);
                }
                None => {
                    let minors = self.scenario.cards.select(|card| card.army.is_some());
                    self.realm.campaign.stage =
                        Stage::Minors(minors.filter(|card| now.cards[card].controller().is_none()));
                    self.proceed();
                }
            },
            Stage::Minors(minors) => match minors.iter().next() {
                Some(card) => {
                    self.realm.campaign.stage = Stage::Minors(minors.without(card));
                    self.defend_homeland(card);
                }
                None if invaded(now, self.scenario[poland].provinces, Owner::Minor(poland)) => {
                    begin_move(self, Stage::Poles)
                }
                None => begin_move(self, Stage::Power(0)),
            },
            Stage::Poles | Stage::Power(_) => self.next_order(),
        }
    }

    pub(super) fn next_order(&mut self) {
        let mover = self.now().mover();
        match mover {
            Some(power) => self.ask_in_war(Question::Move, Powers::one(power)),
            // The Poles have lost their controller.
            None => end_move(self),
        }
    }

    /// Tidies up after whatever `actor` has done in `place`, and goes on.
    pub(super) fn conclude(&mut self, actor: Owner, place: Place) {
        if actor == Owner::Marauders {
            self.pillage(place);
        }
        self.realm
            .units
            .iter_mut()
            .for_each(|unit| unit.effort.engaged = None);
        self.open_gates();
        self.overrun(actor, place);
        if let Some(power) = self.now().commander(actor) {
            self.take_if_clear(power, place);
        }
        note_invasions(self);
        self.proceed();
    }

    /// Units stay inside a city only while enemies stand before it.
    pub fn open_gates(&mut self) {
        let now = self.now();
        let shut = |place| {
            now.land_units_in(place)
                .any(|unit| now.inside(unit).is_some() && now.defender(place, unit.owner).is_some())
        };
        self.realm.in_city = now.in_city.filter(shut);
    }

    /// Section 8: what an attack sets off, besides the battle.
    pub(super) fn note_attack(&mut self, attacker: Owner, victim: Owner, place: Place) {
        let (now, landmarks) = (self.now(), self.scenario.landmarks);
        let foreign = |unit: &Unit| {
            unit.effort.engaged.is_some()
                && now.hostile_unit(unit, Power::Sweden)
                && unit.owner != Owner::Minor(landmarks.poland)
        };
        let sweden = now.patron(victim) == Some(Power::Sweden) && now.units.iter().any(foreign);
        let on_nurnberg = self.scenario[place].card == Some(landmarks.nurnberg)
            && !now.is_held_against(place.into(), victim);
        if let Some(power) = now
            .commander(attacker)
            .filter(|&power| on_nurnberg && !now.campaign.attacked_nurnberg.contains(power))
        {
            self.realm.campaign.attacked_nurnberg.insert(power);
            self.announce(ConquestNews::SanctuaryBroken(power));
        }
        free_sweden(self, sweden);
    }

    /// The dice for something that may happen more than once in a turn.
    pub(super) fn war_dice(&mut self, name: String) -> Dice<'_> {
        let rolled = &mut self.realm.campaign.rolled;
        let earlier = rolled.iter().filter(|other| **other == name).count();
        rolled.push(name.clone());
        self.dice(if earlier == 0 {
            name
        } else {
            format!("{name} ({})", earlier + 1)
        })
    }
}

/// A power with nothing to move is not asked.
fn begin_move(referee: &mut Referee, stage: Stage) {
    referee.realm.campaign.stage = stage;
    match (referee.now().mover(), stage) {
        (None, Stage::Power(_)) => end_movement(referee),
        (Some(power), _) if can_move(referee.now(), power) => {
            referee.announce(MovementNews::Moves {
                power,
                poles: stage == Stage::Poles,
            });
            referee.next_order();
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
        referee.take_if_clear(power, place);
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

/// Section 8: what frees France on turn 1, and Sweden from its Polish war.
fn note_invasions(referee: &mut Referee) {
    let (now, landmarks) = (referee.now(), referee.scenario.landmarks);
    let france = invaded(
        now,
        referee.scenario[landmarks.france].provinces,
        Power::France.into(),
    );
    let provokes = |unit: &Unit| {
        let there = now.master(unit.place) == Some(Power::Sweden)
            || referee.scenario[unit.place].card == Some(landmarks.poland);
        there
            && unit.arm.is_land()
            && unit.owner != Owner::Minor(landmarks.poland)
            && now.hostile_unit(unit, Power::Sweden)
    };
    let sweden = !now.sweden_is_bound() || now.units.iter().any(provokes);
    referee.realm.campaign.france_was_invaded |= france;
    free_sweden(referee, sweden);
}

fn free_sweden(referee: &mut Referee, free: bool) {
    if free && !referee.realm.campaign.sweden_is_free {
        referee.realm.campaign.sweden_is_free = true;
        referee.announce(ConquestNews::SwedenFreed);
    }
}

/// Everyone rests. A garrison is whole again unless it is besieged (1.8).
fn end_movement(referee: &mut Referee) {
    referee.open_gates();
    let (now, mut kept) = (referee.now(), referee.realm.campaign.clone());
    kept.sieges
        .retain(|siege| siege.latest == now.turn && now.presence(siege.by, siege.fort.place) > 0);
    kept.fallen
        .retain(|(fort, _)| kept.sieges.iter().any(|siege| siege.fort == *fort));
    kept.masks
        .retain(|&(place, power)| now.masks(power, place) && now.to_mask(power, place) > 0);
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
    go_on_after(referee, Chapter::Movement);
}
