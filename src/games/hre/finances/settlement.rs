//! The sealed orders: writing them, and carrying them out when the last is done (rule 3.2).

use std::mem::take;

use super::executor::Executor;
use super::line::{MAX_ENTRIES, Stage};
use super::{Account, Batch, Entry, FinanceError, Line, News, Order, account, land, levies};
use crate::engine::Set;
use crate::games::hre::error::OrderError;
use crate::games::hre::news::common::Common;
use crate::games::hre::order::Sender;
use crate::games::hre::referee::Referee;
use crate::games::hre::{Arm, PerPower, Power, bidding, war};

type Orders = PerPower<Vec<Line>>;

/// One `hire`, and how the dealing has gone for it.
struct Request {
    power: Power,
    asked: Batch,
    received: u32,
    refused: Option<FinanceError>,
}

pub fn carry_out(
    referee: &mut Referee,
    Sender { power, all }: Sender,
    order: Order,
) -> Result<(), OrderError> {
    match order {
        Order::Add(line) => add_line(referee, power, line)?,
        Order::Cancel(number) => cancel_line(referee, power, number)?,
        Order::CancelAll => all
            .iter()
            .for_each(|power| referee.secrets[power].budget.lines.clear()),
        Order::Done => referee.realm.answered = referee.realm.answered | all,
    }
    if referee.realm.awaiting().is_empty() {
        settle(referee);
    }
    Ok(())
}

fn executor<'a>(referee: &'a mut Referee, power: Power) -> Executor<'a> {
    Executor::new(
        referee.cx.corrections(),
        referee.scenario,
        referee.realm,
        power,
    )
}

fn draft(referee: &Referee, power: Power, lines: &[Line]) -> Account {
    account::draw_up(
        referee.now(),
        power,
        lines,
        &referee.secrets[power].preferences.losses,
    )
}

fn add_line(referee: &mut Referee, power: Power, line: Line) -> Result<(), OrderError> {
    // A correction, or a new `losses`, may have overtaken lines that were sound when written.
    let mut lines = draft(referee, power, &referee.secrets[power].budget.lines).sound_lines();
    if lines.len() >= MAX_ENTRIES {
        return Err(FinanceError::TooManyLines.into());
    }
    lines.push(line);
    let mut account = draft(referee, power, &lines);
    let cost = account.entries.pop().map_or(Ok(0), |entry| entry.cost)?;
    for (number, Entry { line, cost }) in (1..).zip(take(&mut account.entries)) {
        if let Err(why) = cost {
            let why = Box::new(why);
            return Err(FinanceError::Undoes { number, line, why }.into());
        }
    }
    let (number, balance) = (lines.len(), account.balance());
    referee.secrets[power].budget.lines = lines;
    referee.tell(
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
fn cancel_line(referee: &mut Referee, power: Power, number: usize) -> Result<(), OrderError> {
    let mut lines = referee.secrets[power].budget.lines.clone();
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
    let account = draft(referee, power, &lines);
    let dependent = account.entries.iter().filter(|entry| entry.cost.is_err());
    struck.extend(dependent.map(|entry| entry.line));
    referee.secrets[power].budget.lines = account.sound_lines();
    referee.tell(power, News::Struck(struck));
    Ok(())
}

fn settle(referee: &mut Referee) {
    referee.cx.reveal();
    referee.announce(Common::Heading("Finances"));
    let precedence = bidding::precedence(referee);
    let orders = Power::each(|power| take(&mut referee.secrets[power].budget.lines));
    pay_armies(referee, &orders);
    enact_lines(referee, &orders, &[Stage::Land]);
    land::close_grants(referee);
    enact_lines(
        referee,
        &orders,
        &[Stage::Upgrades, Stage::Conversions, Stage::Purchases],
    );
    for &(sides, _) in &referee.scenario.mercenaries {
        deal(referee, sides, &orders, precedence);
    }
    levies::raise_levies(referee);
    war::open_gates(referee);
    referee.announce(News::Treasuries(referee.realm.crowns.clone()));
}

/// 3.3
fn pay_armies(referee: &mut Referee, orders: &Orders) {
    enact_lines(referee, orders, &[Stage::Maintenance]);
    for power in Power::ALL {
        let losses = referee.secrets[power].preferences.losses.clone();
        let mut executor = executor(referee, power);
        let (yielded, (paid, short)) =
            (executor.yield_the_rest(&losses), executor.maintain(&losses));
        if !yielded.is_empty() {
            referee.announce(News::Yielded(yielded));
        }
        referee.announce(News::Maintained { power, paid, short });
    }
}

fn enact_lines(referee: &mut Referee, orders: &Orders, stages: &[Stage]) {
    for (power, lines) in orders.iter() {
        let mut executor = executor(referee, power);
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
            referee.announce(News::Enacted { power, entry });
        }
    }
}

/// 3.6: one kind of counter goes round the table, a unit at a time, until it runs out.
fn deal(referee: &mut Referee, sides: Set<Arm>, orders: &Orders, precedence: [Power; 6]) {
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
            own.any(|request| serve(referee, request));
        }
    }
    for Request {
        power,
        asked,
        received,
        refused,
    } in requests
    {
        referee.announce(News::Hired {
            power,
            asked,
            received,
            refused,
        });
    }
}

/// Says whether the request got a unit. If not, it is closed.
fn serve(referee: &mut Referee, request: &mut Request) -> bool {
    let one = Batch {
        count: 1,
        ..request.asked
    };
    request.refused = match referee.now().pool(one.arm) {
        0 => Some(FinanceError::PoolEmpty),
        _ => executor(referee, request.power)
            .enact(Line::Hire(one))
            .err(),
    };
    request.received += u32::from(request.refused.is_none());
    request.refused.is_none()
}

impl Request {
    fn is_open(&self) -> bool {
        self.refused.is_none() && self.received < self.asked.count
    }
}
