//! The orders of section 6, as they are written.

use super::Refuge;
use super::tactical::BattlePlan;
use crate::engine::{Refusal, Words};
use crate::games::hre::verb::Verb;
use crate::games::hre::{Leaders, Place, Scenario, Troops};

pub const VERBS: &[Verb] = &[
    Verb::March,
    Verb::Sail,
    Verb::Attack,
    Verb::Storm,
    Verb::Siege,
    Verb::Mask,
    Verb::Loot,
    Verb::Halt,
    Verb::Fight,
    Verb::Withdraw,
    Verb::Retreat,
];

/// No army has the points for a longer one.
const MAX_ROUTE: usize = 40;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Order {
    March(March),
    Sail(Voyage),
    Attack(Option<Head>),
    /// With the name of a city, if the province has several fortresses.
    Storm(Option<Head>, Option<String>),
    Siege(Option<Head>, Option<String>),
    Mask(Option<Head>, Troops),
    Loot(Option<Head>),
    Halt,
    Fight,
    /// 13.3
    FightBy(BattlePlan),
    Withdraw,
    Retreat(Refuge),
}

/// How an order names an army.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Head {
    Leaders(Leaders),
    /// They need no leader, and so are named by where they stand.
    Poles(Option<Place>),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct March {
    pub head: Head,
    pub with: Option<Troops>,
    pub route: Vec<Place>,
    pub forced: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Voyage {
    pub fleets: u32,
    pub from: Place,
    pub route: Vec<Place>,
    pub leaders: Leaders,
    pub troops: Troops,
    pub attack: bool,
}

type Read<T> = Result<T, Refusal>;

pub fn parse(verb: Verb, words: &mut Words, scenario: &Scenario) -> Read<Order> {
    let mut reader = Reader { words, scenario };
    let order = match verb {
        Verb::March => Order::March(reader.march()?),
        Verb::Sail => Order::Sail(reader.voyage()?),
        Verb::Attack => Order::Attack(reader.any_head()?),
        Verb::Storm => Order::Storm(reader.any_head()?, reader.city()),
        Verb::Siege => Order::Siege(reader.any_head()?, reader.city()),
        Verb::Mask => Order::Mask(reader.any_head()?, {
            reader.words.skip("with");
            reader.troops()?
        }),
        Verb::Loot => Order::Loot(reader.any_head()?),
        Verb::Fight if reader.words.at_break() => Order::Fight,
        Verb::Fight => Order::FightBy(BattlePlan::parse(reader.words, scenario)?),
        Verb::Withdraw => Order::Withdraw,
        Verb::Retreat => Order::Retreat(reader.refuge()?),
        _ => Order::Halt,
    };
    words.end().map(|()| order)
}

struct Reader<'a> {
    words: &'a mut Words,
    scenario: &'a Scenario,
}

impl Reader<'_> {
    fn march(&mut self) -> Read<March> {
        let head = self.head()?;
        let with = self.words.skip("with").then(|| self.troops()).transpose()?;
        self.words.keyword("to")?;
        let route = self.route(&["forced"])?;
        Ok(March {
            head,
            with,
            route,
            forced: self.words.skip("forced"),
        })
    }

    fn voyage(&mut self) -> Read<Voyage> {
        let fleets = self.words.number("a number of fleets")?;
        _ = self.words.skip("fleet") || self.words.skip("fleets");
        self.words.keyword("from")?;
        let from = self.words.name(&self.scenario.names.places)?;
        self.words.keyword("to")?;
        let route = self.route(&["with", "attack"])?;
        let (mut leaders, mut troops) = Default::default();
        if self.words.skip("with") {
            while !self.at_number() && !self.at_any(&["attack"]) {
                leaders = leaders | Leaders::one(self.words.name(&self.scenario.names.leaders)?);
                self.words.skip("and");
            }
            if self.at_number() {
                troops = self.troops()?;
            }
        }
        Ok(Voyage {
            fleets,
            from,
            route,
            leaders,
            troops,
            attack: self.words.skip("attack"),
        })
    }

    fn head(&mut self) -> Read<Head> {
        if self.words.skip("poles") || self.words.skip("poland") {
            let placed = self.words.skip("from") || self.words.skip("in");
            return Ok(Head::Poles(
                placed
                    .then(|| self.words.name(&self.scenario.names.provinces))
                    .transpose()?,
            ));
        }
        let mut leaders = Leaders::one(self.words.name(&self.scenario.names.leaders)?);
        while self.words.skip("and") {
            leaders.insert(self.words.name(&self.scenario.names.leaders)?);
        }
        Ok(Head::Leaders(leaders))
    }

    /// 6.8: the leader may be left out, if only one army could be meant.
    fn any_head(&mut self) -> Read<Option<Head>> {
        (!self.at_any(&["at", "with"]) && !self.at_number())
            .then(|| self.head())
            .transpose()
    }

    /// `at stralsund`
    fn city(&mut self) -> Option<String> {
        let city = self
            .words
            .skip("at")
            .then(|| self.words.peek().map(str::to_owned))??;
        self.words.skip(&city);
        Some(city)
    }

    fn refuge(&mut self) -> Read<Refuge> {
        _ = (self.words.skip("to"), self.words.skip("the"));
        if self.words.skip("city") {
            return Ok(Refuge::City);
        }
        self.words
            .name(&self.scenario.names.provinces)
            .map(Refuge::Province)
    }

    /// `2 infantry, 1 reiter`
    fn troops(&mut self) -> Read<Troops> {
        let mut troops = Troops::default();
        loop {
            let count = self.words.number("a number of units")?;
            troops.add(self.words.name(&self.scenario.names.arms)?, count);
            self.words.skip("and");
            if !self.at_number() {
                return Ok(troops);
            }
        }
    }

    fn route(&mut self, ends: &[&str]) -> Read<Vec<Place>> {
        let mut route = vec![self.words.name(&self.scenario.names.places)?];
        while !self.at_any(ends) && route.len() < MAX_ROUTE {
            route.push(self.words.name(&self.scenario.names.places)?);
        }
        Ok(route)
    }

    /// Whether the line is over, or one of `words` comes next.
    fn at_any(&self, words: &[&str]) -> bool {
        self.words.peek().is_none_or(|next| words.contains(&next))
    }

    fn at_number(&self) -> bool {
        self.words
            .peek()
            .is_some_and(|next| !next.starts_with(char::is_alphabetic))
    }
}

/// An army's name in an order.
pub fn head_text(scenario: &Scenario, head: Head) -> String {
    match head {
        Head::Leaders(leaders) => leaders
            .iter()
            .map(|leader| scenario[leader].id.as_str())
            .collect::<Vec<_>>()
            .join(" and "),
        Head::Poles(Some(place)) => format!("poles from {}", scenario[place].id),
        Head::Poles(None) => "poles".into(),
    }
}

pub fn route_text(scenario: &Scenario, route: &[Place]) -> String {
    route
        .iter()
        .map(|&place| scenario[place].id.as_str())
        .collect::<Vec<_>>()
        .join(" ")
}

impl Troops {
    /// As in an order: "2 infantry, 1 reiter".
    pub fn text(&self) -> String {
        self.iter()
            .map(|(arm, count)| format!("{count} {}", arm.id()))
            .collect::<Vec<_>>()
            .join(", ")
    }
}
