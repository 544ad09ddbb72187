//! The sealed orders: writing them, and carrying them out when the last is done (rule 3.2).

use std::mem::take;

use super::executor::Executor;
use super::order::{MAX_ENTRIES, Stage};
use super::{Account, Batch, Entry, FinanceError, Line, News, Order};
use crate::engine::Set;
use crate::games::hre::error::OrderError;
use crate::games::hre::news::common::Common;
use crate::games::hre::order::Sender;
use crate::games::hre::referee::Referee;
use crate::games::hre::sequence::{Chapter, go_on_after};
use crate::games::hre::{Arm, PerPower, Power};

type Orders = PerPower<Vec<Line>>;

/// One `hire`, and how the dealing has gone for it.
struct Request {
    power: Power,
    asked: Batch,
    received: u32,
    refused: Option<FinanceError>,
}

impl Referee<'_, '_> {
    pub fn finance_order(
        &mut self,
        Sender { power, all }: Sender,
        order: Order,
    ) -> Result<(), OrderError> {
        match order {
            Order::Add(line) => self.add_line(power, line)?,
            Order::Cancel(number) => self.cancel_line(power, number)?,
            Order::CancelAll => all
                .iter()
                .for_each(|power| self.secrets[power].budget.lines.clear()),
            Order::Done => self.realm.answered = self.realm.answered | all,
        }
        if self.realm.awaiting().is_empty() {
            self.settle();
        }
        Ok(())
    }

    fn draft(&self, power: Power, lines: &[Line]) -> Account {
        self.now()
            .account(power, lines, &self.secrets[power].habits.losses)
    }

    fn add_line(&mut self, power: Power, line: Line) -> Result<(), OrderError> {
        // A correction, or a new `losses`, may have overtaken lines that were sound when written.
        let mut lines = self
            .draft(power, &self.secrets[power].budget.lines)
            .sound_lines();
        if lines.len() >= MAX_ENTRIES {
            return Err(FinanceError::TooManyLines.into());
        }
        lines.push(line);
        let mut account = self.draft(power, &lines);
        let cost = account.entries.pop().map_or(Ok(0), |entry| entry.cost)?;
        for (number, Entry { line, cost }) in (1..).zip(take(&mut account.entries)) {
            if let Err(why) = cost {
                let why = Box::new(why);
                return Err(FinanceError::Undoes { number, line, why }.into());
            }
        }
        let (number, balance) = (lines.len(), account.balance());
        self.secrets[power].budget.lines = lines;
        self.tell(
            power,
            News::Noted {
                power,
                number,
                line,
                cost,
                balance,
            },
        );
        Ok(())
    }

    /// The lines that depended on it go too.
    fn cancel_line(&mut self, power: Power, number: usize) -> Result<(), OrderError> {
        let mut lines = self.secrets[power].budget.lines.clone();
        if !(1..=lines.len()).contains(&number) {
            let lines = lines.len() as u32;
            return Err(FinanceError::NoSuchLine {
                power,
                number,
                lines,
            }
            .into());
        }
        let mut struck = vec![lines.remove(number - 1)];
        let account = self.draft(power, &lines);
        let dependent = account.entries.iter().filter(|entry| entry.cost.is_err());
        struck.extend(dependent.map(|entry| entry.line));
        self.secrets[power].budget.lines = account.sound_lines();
        self.tell(power, News::Struck(struck));
        Ok(())
    }

    fn settle(&mut self) {
        self.cx.reveal();
        self.announce(Common::Heading("Finances"));
        let precedence = self.precedence();
        let orders = Power::each(|power| take(&mut self.secrets[power].budget.lines));
        self.pay_armies(&orders);
        self.enact_lines(&orders, &[Stage::Land]);
        self.close_grants();
        self.enact_lines(
            &orders,
            &[Stage::Upgrades, Stage::Conversions, Stage::Purchases],
        );
        for &(sides, _) in &self.scenario.mercenaries {
            self.deal(sides, &orders, precedence);
        }
        self.raise_levies();
        self.open_gates();
        self.announce(News::Treasuries(self.realm.crowns.clone()));
        go_on_after(self, Chapter::Finances);
    }

    /// 3.3
    fn pay_armies(&mut self, orders: &Orders) {
        self.enact_lines(orders, &[Stage::Maintenance]);
        for power in Power::ALL {
            let losses = &self.secrets[power].habits.losses;
            let (paid, short) = Executor::new(self.scenario, self.realm, power).maintain(losses);
            self.announce(News::Maintained { power, paid, short });
        }
    }

    fn enact_lines(&mut self, orders: &Orders, stages: &[Stage]) {
        for (power, lines) in orders.iter() {
            let mut executor = Executor::new(self.scenario, self.realm, power);
            let due = stages
                .iter()
                .flat_map(|&stage| lines.iter().filter(move |line| line.stage() == stage));
            let entries: Vec<_> = due
                .map(|&line| Entry {
                    line,
                    cost: executor.enact(line),
                })
                .collect();
            for entry in entries {
                self.announce(News::Enacted { power, entry });
            }
        }
    }

    /// 3.6: one kind of counter goes round the table, a unit at a time, until it runs out.
    fn deal(&mut self, sides: Set<Arm>, orders: &Orders, precedence: [Power; 6]) {
        let mut requests = Vec::new();
        for power in precedence {
            requests.extend(orders[power].iter().filter_map(|&line| match line {
                Line::Hire(asked) if sides.contains(asked.arm) => Some(Request {
                    power,
                    asked,
                    received: 0,
                    refused: None,
                }),
                _ => None,
            }));
        }
        while requests.iter().any(Request::is_open) {
            for power in precedence {
                let mut own = requests
                    .iter_mut()
                    .filter(|request| request.power == power && request.is_open());
                own.any(|request| self.serve(request));
            }
        }
        for Request {
            power,
            asked,
            received,
            refused,
        } in requests
        {
            self.announce(News::Hired {
                power,
                asked,
                received,
                refused,
            });
        }
    }

    /// Says whether the request got a unit. If not, it is closed.
    fn serve(&mut self, request: &mut Request) -> bool {
        let one = Batch {
            count: 1,
            ..request.asked
        };
        request.refused = match self.now().pool(one.arm) {
            0 => Some(FinanceError::PoolEmpty),
            _ => Executor::new(self.scenario, self.realm, request.power)
                .enact(Line::Hire(one))
                .err(),
        };
        request.received += u32::from(request.refused.is_none());
        request.refused.is_none()
    }
}

impl Request {
    fn is_open(&self) -> bool {
        self.refused.is_none() && self.received < self.asked.count
    }
}
