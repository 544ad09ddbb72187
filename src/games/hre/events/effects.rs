//! Rolling the turn's event, and what each one does.

use super::news::Lapse;
use super::{Event, Fortune, News};
use crate::games::hre::news::common::Common;
use crate::games::hre::referee::{Referee, SIDES, at_random};
use crate::games::hre::sequence::{Chapter, go_on_after};
use crate::games::hre::{
    Arm, Card, Owner, Place, Places, Power, Situation, Status, Unit, Whereabouts,
};

impl Situation<'_> {
    /// Why an event is ignored now, if it is.
    fn lapse(self, event: Event) -> Option<Lapse> {
        let denmark = self.cards[self.scenario.landmarks.denmark];
        match event {
            Event::Pirates | Event::Huguenots if self.turn > self.scenario.events.english_until => {
                Some(Lapse::TooLate)
            }
            Event::BalticWar if self.fortune.baltic_war || denmark == Status::Removed => {
                Some(Lapse::OnceOnly)
            }
            Event::BalticWar if denmark.holder() == Some(Power::Sweden) => {
                Some(Lapse::SwedenHoldsDenmark)
            }
            _ => None,
        }
    }
}

impl Referee<'_, '_> {
    pub fn begin_events(&mut self) {
        self.realm.fortune = Fortune {
            baltic_war: self.realm.fortune.baltic_war,
            ..Fortune::default()
        };
        if self.realm.turn >= self.scenario.events.first_turn {
            self.roll_event();
        }
        go_on_after(self, Chapter::Events);
    }

    fn roll_event(&mut self) {
        self.announce(Common::Heading("Random event"));
        let mut dice = self.dice("event");
        let dice = [dice.roll(SIDES), dice.roll(SIDES)];
        let event = Event::rolled(dice[0], dice[1]);
        let lapse = event.and_then(|event| self.now().lapse(event));
        self.announce(News::Rolled { dice, event, lapse });
        if let (Some(event), None) = (event, lapse) {
            self.befall(event);
        }
    }

    fn befall(&mut self, event: Event) {
        let (figures, anywhere) = (self.scenario.events, self.scenario.provinces);
        match event {
            Event::Pirates => {
                self.rob(Power::Spain, figures.pirates_crowns);
                self.lose_at_sea(Power::Spain.into());
            }
            Event::Huguenots => {
                let france = self.scenario[self.scenario.landmarks.france].provinces;
                self.lose_at_sea(Power::France.into());
                self.lose_on_land(Power::France, figures.huguenots_loss, france);
            }
            Event::TurkishRaids => {
                let power = self.draw_among(&[Power::Austria, Power::Spain]);
                self.rob(power, figures.raids_crowns);
            }
            Event::RussianWar => {
                self.lose_at_sea(Power::Sweden.into());
                self.lose_on_land(Power::Sweden, figures.russian_loss, anywhere);
                self.rob(Power::Sweden, figures.russian_crowns);
            }
            Event::ItalianUprising => self.italian_uprising(),
            Event::BalticWar => self.baltic_war(),
            Event::Famine | Event::Plague => self.starve(event),
            Event::Riot => {
                let power = self.draw_nation();
                self.realm.fortune.riot = Some(power);
                self.announce(News::Riot(power));
            }
            Event::Revolt | Event::Heresy => self.revolt(event),
            Event::Death => self.leader_dies(),
            Event::Conversion => {
                let power = self.draw_nation();
                self.realm.fortune.conversion = Some(power);
                self.announce(News::Conversion(power));
            }
            Event::Boom => self.boom(),
        }
    }

    fn draw_nation(&mut self) -> Power {
        self.draw_among(&Power::BY_ID)
    }

    fn draw_among(&mut self, powers: &[Power]) -> Power {
        let (index, dice) = at_random(&mut self.dice("event/nation"), powers.len());
        let power = powers[index];
        self.announce(News::Drawn { power, dice });
        power
    }

    fn rob(&mut self, power: Power, crowns: u32) {
        let crowns = self.charge(power, crowns);
        self.announce(News::Robbed { power, crowns });
    }

    fn lose_at_sea(&mut self, owner: Owner) {
        let points = self.scenario.events.naval_loss;
        self.lose_from_largest(owner, points, |unit| unit.arm == Arm::Fleet);
    }

    fn lose_on_land(&mut self, power: Power, points: u32, within: Places) {
        self.lose_from_largest(power.into(), points, |unit| {
            unit.arm.is_land() && within.contains(unit.place)
        });
    }

    /// 1.7: each point falls on what is then the largest stack.
    fn lose_from_largest(&mut self, owner: Owner, points: u32, among: impl Fn(&Unit) -> bool) {
        let among = |unit: &Unit| unit.owner == owner && among(unit);
        for _ in 0..points {
            if let Some(place) = self.now().largest_stack(among) {
                self.lose_in(owner, place, 1, among);
            }
        }
    }

    /// Says whether anything was lost.
    pub(super) fn lose_in(
        &mut self,
        owner: Owner,
        place: Place,
        points: u32,
        among: impl Fn(&Unit) -> bool,
    ) -> bool {
        let lost = self.suffer(points, |unit| {
            (unit.owner, unit.place) == (owner, place) && among(unit)
        });
        if !lost.is_empty() {
            self.announce(News::Lost { owner, place, lost });
        }
        !lost.is_empty()
    }

    fn italian_uprising(&mut self) {
        let (scenario, landmarks) = (self.scenario, self.scenario.landmarks);
        let mut risen = false;
        for card in [landmarks.milan, landmarks.venice, landmarks.savoy] {
            let provinces = scenario[card].provinces;
            let [spanish, austrian] =
                [Power::Spain, Power::Austria].map(|power| self.kill_unit(power, provinces));
            risen |= spanish || austrian;
            let deserted = provinces
                .iter()
                .all(|place| self.realm.land_units_in(place).next().is_none());
            if (spanish || austrian) && deserted {
                self.liberate(card);
            }
        }
        if !risen {
            self.announce(News::Harmless);
        }
    }

    /// A whole unit dies, whatever its strength. Says whether there was one.
    fn kill_unit(&mut self, power: Power, within: Places) -> bool {
        let victim = self.first_to_suffer(|unit| {
            unit.owner == power.into() && unit.arm.is_land() && within.contains(unit.place)
        });
        if let Some(index) = victim {
            self.announce(News::Killed(self.realm.units[index]));
            self.destroy(index);
        }
        victim.is_some()
    }

    fn liberate(&mut self, card: Card) {
        for place in self.scenario[card].provinces.iter() {
            self.realm.taken[place] = None;
        }
        if self.realm.cards[card] != Status::Independent && !self.scenario[card].is_reserve() {
            self.set_card(card, Status::Independent);
            self.announce(News::Independent(card));
        }
    }

    fn baltic_war(&mut self) {
        let (scenario, landmarks) = (self.scenario, self.scenario.landmarks);
        self.realm.fortune.baltic_war = true;
        self.lose_at_sea(Power::Sweden.into());
        self.lose_at_sea(Owner::Minor(landmarks.hansa));
        self.lose_on_land(
            Power::Sweden,
            scenario.events.baltic_loss,
            scenario.provinces,
        );
        self.disband_minor(landmarks.denmark);
        self.set_card(landmarks.denmark, Status::Removed);
        self.announce(News::Removed(landmarks.denmark));
    }

    /// Events 42 and 43.
    fn revolt(&mut self, event: Event) {
        let power = self.draw_nation();
        let (now, scenario) = (self.now(), self.scenario);
        let conquests = now
            .cards
            .select(|status| *status == Status::Conquered(power));
        let restless =
            conquests.filter(|card| event == Event::Revolt || now.is_of_another_faith(card, power));
        let mut harmed = false;
        for place in restless.iter().flat_map(|card| scenario.lands(card).iter()) {
            // A controlled minor's units hold a conquest too, and suffer if the power has none there.
            let now = self.now();
            let owners = now.land_units_in(place).map(|unit| unit.owner);
            if let Some(owner) = owners
                .filter(|&owner| now.commander(owner) == Some(power))
                .min()
            {
                harmed |= self.lose_in(owner, place, scenario.events.revolt_loss, |unit| {
                    unit.arm.is_land()
                });
            }
        }
        if !harmed {
            self.announce(News::Harmless);
        }
        self.lapse_conquests();
    }

    fn leader_dies(&mut self) {
        let (power, scenario) = (self.draw_nation(), self.scenario);
        let serving = self
            .realm
            .leaders
            .select(|at| at.owner() == Some(power.into()));
        let mut leaders: Vec<_> = serving.iter().collect();
        leaders.sort_by_key(|&leader| &scenario[leader].id);
        let (index, dice) = at_random(&mut self.dice("event/leader"), leaders.len());
        let Some(&leader) = leaders.get(index) else {
            return self.announce(News::Harmless);
        };
        let freed = self
            .realm
            .cards
            .select(|status| *status == Status::Ceded(leader));
        self.remove_leader(leader, Whereabouts::Dead);
        self.realm.fortune.death = Some((power, leader));
        let successor = self.now().next_in_line(leader);
        self.announce(News::Died {
            leader,
            dice,
            successor,
        });
        freed
            .iter()
            .for_each(|card| self.announce(News::Independent(card)));
    }

    fn boom(&mut self) {
        let (power, count) = (self.draw_nation(), self.scenario.events.boom_dice);
        let mut stream = self.dice("event/boom");
        let dice: Vec<_> = (0..count).map(|_| stream.roll(SIDES)).collect();
        self.realm.crowns[power] += dice.iter().sum::<u32>();
        self.announce(News::Boom { power, dice });
    }
}
