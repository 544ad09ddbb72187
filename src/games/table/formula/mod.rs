//! The packs' formula language: whole numbers, dice and names. It knows nothing of a table.
//!
//! A formula has no loop and no call to another, so it ends in time proportional to its length.

mod evaluate;
mod parse;

pub use evaluate::{EvalError, Scope, Worked, figure};
pub use parse::{ParseError, is_name};

/// No number is further from 0 than this.
pub const MAX_NUMBER: i64 = 1_000_000_000;
pub const MAX_CHARS: usize = 500;
/// The deepest nesting of brackets.
pub const MAX_NESTING: usize = 16;
/// The most dice in a formula, and in one run of an action.
pub const MAX_DICE: u32 = 100;
pub const SIDES: std::ops::RangeInclusive<u32> = 2..=1000;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Formula {
    expr: Expr,
    /// Of its text.
    length: usize,
}

/// Whatever a formula asks of its [`Scope`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Name {
    Value(Address),
    /// `on(option)`
    On(String),
    /// `is(seat)`
    Is(String),
}

/// `grain`, `grain@south` or `dry[place]`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Address {
    pub id: String,
    pub seat: Option<String>,
    /// The input that holds the label.
    pub key: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
enum Expr {
    Number(i64),
    Dice(u32, Die),
    Name(Name),
    Brackets(Box<Expr>),
    Negate(Box<Expr>),
    Not(Box<Expr>),
    Binary(Operator, Box<[Expr; 2]>),
    Quotient(Rounding, Box<[Expr; 2]>),
    Mod(Box<[Expr; 2]>),
    Min(Vec<Expr>),
    Max(Vec<Expr>),
    /// The condition, then what follows if it holds, and if not.
    If(Box<[Expr; 3]>),
    Pick(Box<Expr>, Vec<Expr>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Die {
    Sides(u32),
    /// `d66`: one die for the tens, then one for the units.
    TensAndUnits,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Operator {
    Times,
    /// Only while parsing: it becomes a [`Expr::Quotient`], or the formula is refused.
    Over,
    Plus,
    Minus,
    Equal,
    Unequal,
    Less,
    AtMost,
    More,
    AtLeast,
    And,
    Or,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Rounding {
    Floor,
    Ceil,
    /// Halves go upward.
    Round,
}

impl Formula {
    /// Every name in it, whether or not its branch would run.
    pub fn names(&self) -> impl Iterator<Item = &Name> {
        self.expr.parts().filter_map(|part| match part {
            Expr::Name(name) => Some(name),
            _ => None,
        })
    }

    /// What it takes to work it out.
    pub fn cost(&self) -> usize {
        self.length
    }

    /// The most dice that it can roll.
    pub fn dice(&self) -> u32 {
        self.expr.dice()
    }

    /// The address that is the whole of it, if one is.
    pub fn as_address(&self) -> Option<&Address> {
        match &self.expr {
            Expr::Name(Name::Value(address)) => Some(address),
            _ => None,
        }
    }
}

impl Address {
    /// Whether it has neither a seat nor a key.
    pub fn is_bare(&self) -> bool {
        self.seat.is_none() && self.key.is_none()
    }
}

impl Expr {
    fn children(&self) -> Vec<&Self> {
        match self {
            Self::Number(_) | Self::Dice(..) | Self::Name(_) => Vec::new(),
            Self::Brackets(inner) | Self::Negate(inner) | Self::Not(inner) => vec![inner],
            Self::Binary(_, pair) | Self::Quotient(_, pair) | Self::Mod(pair) => {
                pair.iter().collect()
            }
            Self::Min(items) | Self::Max(items) => items.iter().collect(),
            Self::If(parts) => parts.iter().collect(),
            Self::Pick(index, items) => std::iter::once(&**index).chain(items).collect(),
        }
    }

    /// Itself and everything within it, from left to right.
    fn parts(&self) -> impl Iterator<Item = &Self> {
        let mut stack = vec![self];
        std::iter::from_fn(move || {
            let part = stack.pop()?;
            stack.extend(part.children().into_iter().rev());
            Some(part)
        })
    }

    fn dice(&self) -> u32 {
        let each: Vec<u32> = self.children().into_iter().map(Self::dice).collect();
        match (self, &each[..]) {
            (Self::Dice(count, Die::Sides(_)), _) => *count,
            (Self::Dice(count, Die::TensAndUnits), _) => count * 2,
            (Self::If(_) | Self::Pick(..), [choice, branches @ ..]) => {
                choice + branches.iter().max().unwrap_or(&0)
            }
            _ => each.iter().sum(),
        }
    }
}
