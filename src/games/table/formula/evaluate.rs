//! Works a formula out, and keeps the working for the report.

use std::fmt;

use super::{Die, Expr, Formula, MAX_NUMBER, Name, Operator, Rounding};
use crate::engine::{Prose, Span};
use crate::prose;

/// Where a formula gets its values and its dice.
pub trait Scope {
    fn value(&self, name: &Name) -> Result<i64, EvalError>;

    /// From 1 to `sides`.
    fn roll(&mut self, sides: u32) -> Result<u32, EvalError>;
}

/// Why a formula has no value.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum EvalError {
    Overflow,
    ZeroDivisor,
    BadLookup {
        index: i64,
        entries: usize,
    },
    /// The scope has no answer, for this reason.
    Scope(String),
}

/// A value, and how it came about.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Worked {
    pub value: i64,
    /// The formula with its dice and values filled in, less the branches that did not run.
    pub working: Prose,
    binding: Binding,
}

/// How tightly some working holds together, from the loosest up. It decides on brackets.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Binding {
    Or,
    And,
    Not,
    Comparison,
    Sum,
    Product,
    Call,
    Figure,
}

impl Formula {
    pub fn evaluate(&self, scope: &mut impl Scope) -> Result<Worked, EvalError> {
        self.expr.evaluate(scope)
    }

    /// Its value, if that needs no name and no die.
    pub fn constant(&self) -> Option<i64> {
        self.evaluate(&mut Nothing).ok().map(|worked| worked.value)
    }
}

/// A scope with no names and no dice.
struct Nothing;

impl Scope for Nothing {
    fn value(&self, _: &Name) -> Result<i64, EvalError> {
        Err(EvalError::Scope("it names something".to_owned()))
    }

    fn roll(&mut self, _: u32) -> Result<u32, EvalError> {
        Err(EvalError::Scope("it rolls a die".to_owned()))
    }
}

impl Worked {
    /// Whether the working is only the value again: one number, or one die.
    pub fn is_plain(&self) -> bool {
        self.binding == Binding::Figure
    }

    /// Whether the value stands for yes or no.
    pub fn is_truth(&self) -> bool {
        self.binding <= Binding::Comparison
    }

    pub fn dice(&self) -> Vec<u32> {
        let faces = self.working.0.iter().filter_map(|span| match span {
            Span::Die(face) => Some(*face),
            _ => None,
        });
        faces.collect()
    }

    fn new(value: i64, working: Prose, binding: Binding) -> Result<Self, EvalError> {
        let worked = Self {
            value,
            working,
            binding,
        };
        let within = (-MAX_NUMBER..=MAX_NUMBER).contains(&value);
        within.then_some(worked).ok_or(EvalError::Overflow)
    }

    fn figure(value: i64) -> Result<Self, EvalError> {
        Self::new(value, figure(value).into(), Binding::Figure)
    }

    /// The working as an operand, in brackets if it is looser than `least`.
    fn within(self, least: Binding) -> Prose {
        if self.binding < least {
            prose!["(", self.working, ")"]
        } else {
            self.working
        }
    }

    /// A branch shows what chose it only if dice did, since every die must be seen.
    fn chosen_by(self, choice: Self, verdict: &str) -> Self {
        if choice.dice().is_empty() {
            return self;
        }
        Self {
            value: self.value,
            working: prose!["(", choice.working, verdict, self.working, ")"],
            binding: Binding::Call,
        }
    }
}

impl Expr {
    fn evaluate(&self, scope: &mut dyn Scope) -> Result<Worked, EvalError> {
        match self {
            Self::Number(number) => Worked::figure(*number),
            Self::Name(name) => Worked::figure(scope.value(name)?),
            Self::Dice(count, die) => roll(*count, *die, scope),
            Self::Brackets(inner) => inner.evaluate(scope),
            Self::Negate(inner) => inner.evaluate(scope).and_then(negate),
            Self::Not(inner) => inner.evaluate(scope).and_then(deny),
            Self::Binary(operator, pair) => {
                let left = pair[0].evaluate(scope)?;
                operator.apply(left, &pair[1], scope)
            }
            Self::Quotient(rounding, pair) => rounding.divide(pair, scope),
            Self::Mod(pair) => remainder(pair, scope),
            Self::Min(items) => extreme("min", i64::min, items, scope),
            Self::Max(items) => extreme("max", i64::max, items, scope),
            Self::If(parts) => branch(parts, scope),
            Self::Pick(index, entries) => pick(index, entries, scope),
        }
    }
}

/// A number as it is printed, with a true minus sign.
pub fn figure(value: i64) -> String {
    value.to_string().replace('-', "−")
}

fn negate(inner: Worked) -> Result<Worked, EvalError> {
    if inner.is_plain() && inner.dice().is_empty() {
        return Worked::figure(-inner.value);
    }
    let value = -inner.value;
    Worked::new(
        value,
        prose!["−", inner.within(Binding::Call)],
        Binding::Call,
    )
}

fn deny(inner: Worked) -> Result<Worked, EvalError> {
    let value = (inner.value == 0).into();
    Worked::new(
        value,
        prose!["not ", inner.within(Binding::Call)],
        Binding::Not,
    )
}

fn roll(count: u32, die: Die, scope: &mut dyn Scope) -> Result<Worked, EvalError> {
    let (mut total, mut working) = (0, Prose::default());
    for index in 0..count {
        if index > 0 {
            working.push(" + ");
        }
        let places: &[(u32, u32)] = match die {
            Die::Sides(sides) => &[(sides, 1)],
            Die::TensAndUnits => &[(6, 10), (6, 1)],
        };
        for &(sides, worth) in places {
            let face = scope.roll(sides)?;
            total += i64::from(face * worth);
            working.push(Span::Die(face));
        }
    }
    let binding = if count == 1 {
        Binding::Figure
    } else {
        Binding::Sum
    };
    Worked::new(total, working, binding)
}

impl Operator {
    fn apply(self, left: Worked, right: &Expr, scope: &mut dyn Scope) -> Result<Worked, EvalError> {
        let (sign, binding) = self.sign();
        let a = left.value;
        if (self == Self::And && a == 0) || (self == Self::Or && a != 0) {
            return Worked::new((a != 0).into(), left.within(binding), binding);
        }
        let right = right.evaluate(scope)?;
        let b = right.value;
        let value = match self {
            Self::Times => a * b,
            Self::Over => Rounding::Floor.of(a, b)?,
            Self::Plus => a + b,
            Self::Minus => a - b,
            Self::Equal => (a == b).into(),
            Self::Unequal => (a != b).into(),
            Self::Less => (a < b).into(),
            Self::AtMost => (a <= b).into(),
            Self::More => (a > b).into(),
            Self::AtLeast => (a >= b).into(),
            Self::And | Self::Or => (b != 0).into(),
        };
        let right = match (self, binding) {
            (Self::Minus, _) => right.within(Binding::Product),
            (_, Binding::Comparison) => right.within(Binding::Sum),
            _ => right.within(binding),
        };
        Worked::new(value, prose![left.within(binding), sign, right], binding)
    }

    fn sign(self) -> (&'static str, Binding) {
        match self {
            Self::Times => (" × ", Binding::Product),
            Self::Over => (" ÷ ", Binding::Product),
            Self::Plus => (" + ", Binding::Sum),
            Self::Minus => (" − ", Binding::Sum),
            Self::Equal => (" is ", Binding::Comparison),
            Self::Unequal => (" ≠ ", Binding::Comparison),
            Self::Less => (" < ", Binding::Comparison),
            Self::AtMost => (" ≤ ", Binding::Comparison),
            Self::More => (" > ", Binding::Comparison),
            Self::AtLeast => (" ≥ ", Binding::Comparison),
            Self::And => (" and ", Binding::And),
            Self::Or => (" or ", Binding::Or),
        }
    }
}

impl Rounding {
    fn divide(self, [a, b]: &[Expr; 2], scope: &mut dyn Scope) -> Result<Worked, EvalError> {
        let (a, b) = (a.evaluate(scope)?, b.evaluate(scope)?);
        let value = self.of(a.value, b.value)?;
        let manner = match self {
            Self::Floor => ", rounded down)",
            Self::Ceil => ", rounded up)",
            Self::Round => ", rounded)",
        };
        let (a, b) = (a.within(Binding::Product), b.within(Binding::Call));
        Worked::new(value, prose!["(", a, " ÷ ", b, manner], Binding::Call)
    }

    fn of(self, a: i64, b: i64) -> Result<i64, EvalError> {
        let (a, b) = match b {
            0 => return Err(EvalError::ZeroDivisor),
            ..0 => (-a, -b),
            _ => (a, b),
        };
        Ok(match self {
            Self::Floor => a.div_euclid(b),
            Self::Ceil => -(-a).div_euclid(b),
            Self::Round => (2 * a + b).div_euclid(2 * b),
        })
    }
}

/// What `floor(a/b)` leaves over, so it has the sign of `b`.
fn remainder([a, b]: &[Expr; 2], scope: &mut dyn Scope) -> Result<Worked, EvalError> {
    let (a, b) = (a.evaluate(scope)?, b.evaluate(scope)?);
    let value = a.value - b.value * Rounding::Floor.of(a.value, b.value)?;
    let working = prose!["mod(", a.working, ", ", b.working, ")"];
    Worked::new(value, working, Binding::Call)
}

fn extreme(
    function: &str,
    better: fn(i64, i64) -> i64,
    items: &[Expr],
    scope: &mut dyn Scope,
) -> Result<Worked, EvalError> {
    let (mut best, mut working) = (None, prose![function, "("]);
    for item in items {
        let item = item.evaluate(scope)?;
        working.push(prose![best.map_or("", |_| ", "), item.working]);
        best = Some(best.map_or(item.value, |best| better(best, item.value)));
    }
    Worked::new(best.unwrap_or(0), working.then(")"), Binding::Call)
}

fn branch([test, yes, no]: &[Expr; 3], scope: &mut dyn Scope) -> Result<Worked, EvalError> {
    let test = test.evaluate(scope)?;
    let (chosen, verdict) = match test.value {
        0 => (no, " fails, so "),
        _ => (yes, " holds, so "),
    };
    Ok(chosen.evaluate(scope)?.chosen_by(test, verdict))
}

fn pick(index: &Expr, entries: &[Expr], scope: &mut dyn Scope) -> Result<Worked, EvalError> {
    let index = index.evaluate(scope)?;
    let entry = usize::try_from(index.value - 1)
        .ok()
        .and_then(|at| entries.get(at));
    let entry = entry.ok_or(EvalError::BadLookup {
        index: index.value,
        entries: entries.len(),
    })?;
    Ok(entry.evaluate(scope)?.chosen_by(index, " picks "))
}

impl fmt::Display for EvalError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Overflow => write!(f, "a number passes ±{MAX_NUMBER}"),
            Self::ZeroDivisor => f.write_str("it divides by zero"),
            Self::BadLookup { index, entries } => {
                write!(f, "it looks up entry {index} in a list of {entries}")
            }
            Self::Scope(cause) => f.write_str(cause),
        }
    }
}
