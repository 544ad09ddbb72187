//! A formula's grammar. Each function is one level of precedence, from the loosest down.

use std::fmt;
use std::str::FromStr;

use winnow::ascii::{digit0, digit1, multispace0};
use winnow::combinator::{alt, cut_err, delimited, eof, opt, preceded, repeat, separated};
use winnow::error::{ErrMode, ParserError};
use winnow::prelude::*;
use winnow::token::take_while;

use super::{Address, Die, Expr, Formula, Name, Operator, Rounding};
use super::{MAX_CHARS, MAX_DICE, MAX_NESTING, MAX_NUMBER, SIDES};
use crate::engine::fold;

const KEYWORDS: [&str; 3] = ["and", "or", "not"];

/// Signs that people bring from other notations, and what is written here.
const FOREIGN_SIGNS: [(&str, &str); 6] = [
    ("=", "compare with =="),
    ("&", "join conditions with “and”"),
    ("|", "join conditions with “or”"),
    ("x ", "multiply with *"),
    ("%", "a remainder is mod(a, b)"),
    (
        ".",
        "numbers are whole, so half of a is floor(a/2) or ceil(a/2)",
    ),
];

/// Why some text is not a formula. It reads as a sentence without its capital and full stop.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ParseError(String);

type Parsed<T> = ModalResult<T, ParseError>;

impl FromStr for Formula {
    type Err = ParseError;

    fn from_str(typed: &str) -> Result<Self, ParseError> {
        if typed.chars().nth(MAX_CHARS).is_some() {
            return Err(ParseError(format!(
                "a formula can have at most {MAX_CHARS} characters"
            )));
        }
        let text = fold(typed);
        check_nesting(&text)?;
        let mut whole = (any_of, multispace0, eof);
        let (expr, ..) = (whole.parse(text.as_str())).map_err(|error| error.into_inner())?;
        let divides = |part: &Expr| matches!(part, Expr::Binary(Operator::Over, _));
        if expr.parts().any(divides) {
            let cause = "a division must be written floor(a/b), ceil(a/b) or round(a/b)";
            return Err(ParseError(cause.to_owned()));
        }
        if expr.dice() > MAX_DICE {
            return Err(too_many_dice());
        }
        let length = text.len();
        Ok(Self { expr, length })
    }
}

/// Whether a formula would read `text` as the name of a value.
pub fn is_name(text: &str) -> bool {
    let named = |it: &Address| it.is_bare() && it.id == text;
    (text.parse::<Formula>()).is_ok_and(|formula| formula.as_address().is_some_and(named))
}

/// This comes first, and so bounds the parser's own depth.
fn check_nesting(text: &str) -> Result<(), ParseError> {
    let mut depth = 0_usize;
    for c in text.chars() {
        match c {
            '(' => depth += 1,
            ')' => depth = depth.saturating_sub(1),
            _ => {}
        }
        if depth > MAX_NESTING {
            return Err(ParseError(format!(
                "brackets can be nested at most {MAX_NESTING} deep"
            )));
        }
    }
    Ok(())
}

fn any_of(input: &mut &str) -> Parsed<Expr> {
    chain(input, all_of, keyword("or").value(Operator::Or))
}

fn all_of(input: &mut &str) -> Parsed<Expr> {
    chain(input, denial, keyword("and").value(Operator::And))
}

fn denial(input: &mut &str) -> Parsed<Expr> {
    let nots: usize = repeat(0.., keyword("not")).parse_next(input)?;
    Ok((0..nots).fold(comparison(input)?, |expr, _| Expr::Not(expr.into())))
}

fn comparison(input: &mut &str) -> Parsed<Expr> {
    let operator = alt((
        sign("==").value(Operator::Equal),
        sign("!=").value(Operator::Unequal),
        sign("<=").value(Operator::AtMost),
        sign(">=").value(Operator::AtLeast),
        sign("<").value(Operator::Less),
        sign(">").value(Operator::More),
    ));
    chain(input, sum, operator)
}

fn sum(input: &mut &str) -> Parsed<Expr> {
    let plus = sign("+").value(Operator::Plus);
    chain(
        input,
        product,
        alt((plus, sign("-").value(Operator::Minus))),
    )
}

fn product(input: &mut &str) -> Parsed<Expr> {
    let times = alt((sign("*"), sign("×"))).value(Operator::Times);
    let over = sign("/").value(Operator::Over);
    chain(input, negation, alt((times, over)))
}

fn negation(input: &mut &str) -> Parsed<Expr> {
    let signs: usize = repeat(0.., sign("-")).parse_next(input)?;
    Ok((0..signs).fold(atom(input)?, |expr, _| Expr::Negate(expr.into())))
}

fn atom(input: &mut &str) -> Parsed<Expr> {
    if opt(sign("(")).parse_next(input)?.is_some() {
        let (inner, _) = (any_of, sign(")")).parse_next(input)?;
        return Ok(Expr::Brackets(inner.into()));
    }
    let word = (word.verify(|word: &str| !KEYWORDS.contains(&word))).parse_next(input)?;
    if let Some(literal) = literal(word) {
        return literal.map_err(ErrMode::Cut);
    }
    if opt(sign("(")).parse_next(input)?.is_none() {
        return address(word, input).map(|address| Expr::Name(Name::Value(address)));
    }
    let call = match word {
        "on" => Expr::Name(Name::On(id(input)?)),
        "is" => Expr::Name(Name::Is(id(input)?)),
        _ => {
            let arguments = separated(1.., cut_err(any_of), sign(",")).parse_next(input)?;
            sign(")").parse_next(input)?;
            return call(word, arguments).map_err(ErrMode::Cut);
        }
    };
    sign(")").value(call).parse_next(input)
}

fn address(id: &str, input: &mut &str) -> Parsed<Address> {
    let seat = || opt(preceded(sign("@"), cut_err(word)));
    let key = opt(delimited(sign("["), cut_err(word), cut_err(sign("]"))));
    let (before, key, after) = (seat(), key, seat()).parse_next(input)?;
    if before.is_some() && after.is_some() {
        return Err(ErrMode::Cut(ParseError(format!("“{id}” has two seats"))));
    }
    Ok(Address {
        id: id.to_owned(),
        seat: before.or(after).map(str::to_owned),
        key: key.map(str::to_owned),
    })
}

/// A number or some dice, unless `word` is a name.
fn literal(word: &str) -> Option<Result<Expr, ParseError>> {
    if word.bytes().all(|byte| byte.is_ascii_digit()) {
        let number = word.parse().ok().filter(|&number| number <= MAX_NUMBER);
        let too_large = || ParseError(format!("a number can be at most {MAX_NUMBER}"));
        return Some(number.map(Expr::Number).ok_or_else(too_large));
    }
    match (digit0::<_, ParseError>, 'd', digit1).parse(word) {
        Ok((count, _, sides)) => Some(dice(if count.is_empty() { "1" } else { count }, sides)),
        Err(_) => (word.starts_with(|c: char| c.is_ascii_digit()))
            .then(|| Err(ParseError(format!("“{word}” is neither a number nor dice")))),
    }
}

fn dice(count: &str, sides: &str) -> Result<Expr, ParseError> {
    let die = match sides.parse() {
        Ok(66) => Die::TensAndUnits,
        Ok(sides) if SIDES.contains(&sides) => Die::Sides(sides),
        _ => {
            let (least, most) = SIDES.into_inner();
            return Err(ParseError(format!("a die has {least} to {most} sides")));
        }
    };
    match count.parse() {
        Ok(count @ 1..=MAX_DICE) => Ok(Expr::Dice(count, die)),
        _ => Err(too_many_dice()),
    }
}

fn too_many_dice() -> ParseError {
    ParseError(format!("a formula can roll 1 to {MAX_DICE} dice"))
}

fn call(function: &str, mut arguments: Vec<Expr>) -> Result<Expr, ParseError> {
    let misused = |form: &str| ParseError(format!("{function} is written {function}({form})"));
    let quotient = |rounding, arguments: Vec<Expr>| match <[Expr; 1]>::try_from(arguments) {
        Ok([Expr::Binary(Operator::Over, pair)]) => Ok(Expr::Quotient(rounding, pair)),
        _ => Err(misused("a/b")),
    };
    match function {
        "floor" => quotient(Rounding::Floor, arguments),
        "ceil" => quotient(Rounding::Ceil, arguments),
        "round" => quotient(Rounding::Round, arguments),
        "mod" => (arguments.try_into().map(Expr::Mod)).map_err(|_| misused("a, b")),
        "if" => (arguments.try_into().map(Expr::If)).map_err(|_| misused("condition, a, b")),
        "min" | "max" if arguments.len() < 2 => Err(misused("a, b, …")),
        "min" => Ok(Expr::Min(arguments)),
        "max" => Ok(Expr::Max(arguments)),
        "pick" if arguments.len() < 2 => Err(misused("number, a, b, …")),
        "pick" => Ok(Expr::Pick(arguments.remove(0).into(), arguments)),
        _ => Err(ParseError(format!(
            "there is no function “{function}”, only floor, ceil, round, min, max, mod, if, pick, on and is"
        ))),
    }
}

/// Operands with operators between them, grouped from the left.
fn chain<'a>(
    input: &mut &'a str,
    operand: fn(&mut &str) -> Parsed<Expr>,
    mut operator: impl ModalParser<&'a str, Operator, ParseError>,
) -> Parsed<Expr> {
    let mut left = operand(input)?;
    while let Some(operator) = opt(operator.by_ref()).parse_next(input)? {
        left = Expr::Binary(operator, Box::new([left, operand(input)?]));
    }
    Ok(left)
}

fn sign<'a>(sign: &'static str) -> impl ModalParser<&'a str, &'a str, ParseError> {
    preceded(multispace0, sign)
}

fn keyword<'a>(keyword: &'static str) -> impl ModalParser<&'a str, (), ParseError> {
    word.verify(move |word: &str| word == keyword).void()
}

fn word<'a>(input: &mut &'a str) -> Parsed<&'a str> {
    let letters = take_while(1.., |c: char| c.is_alphanumeric() || c == '_');
    preceded(multispace0, letters).parse_next(input)
}

/// An option's or a seat's id, which unlike a name may have hyphens.
fn id(input: &mut &str) -> Parsed<String> {
    let id = take_while(1.., |c: char| c.is_alphanumeric() || "_-".contains(c));
    preceded(multispace0, id.map(str::to_owned)).parse_next(input)
}

impl ParserError<&str> for ParseError {
    type Inner = Self;

    fn from_input(rest: &&str) -> Self {
        Self(match rest.trim() {
            "" => "the formula stops short: a value or a closing bracket is missing".to_owned(),
            rest => {
                let foreign = FOREIGN_SIGNS
                    .iter()
                    .find(|(sign, _)| rest.starts_with(sign));
                let hint = foreign.map(|(_, hint)| format!(": {hint}"));
                format!(
                    "the formula cannot be read from “{rest:.20}”{}",
                    hint.unwrap_or_default()
                )
            }
        })
    }

    fn into_inner(self) -> Result<Self, Self> {
        Ok(self)
    }
}

impl fmt::Display for ParseError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0)
    }
}
