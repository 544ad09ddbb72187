//! The formula language, against a second reading of its rules and on seeded random input.

use chancery::games::table::formula::{EvalError, Formula, MAX_NUMBER, Name, Scope};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

/// Every name is 7. The dice fall 1, 2, 3 and so on, starting again past a die's last face.
#[derive(Default)]
struct Counting(u32);

impl Scope for Counting {
    fn value(&self, _: &Name) -> Result<i64, EvalError> {
        Ok(7)
    }

    fn roll(&mut self, sides: u32) -> Result<u32, EvalError> {
        self.0 += 1;
        Ok((self.0 - 1) % sides + 1)
    }
}

fn value(text: &str) -> Result<i64, EvalError> {
    let formula: Formula = text.parse().unwrap_or_else(|flaw| panic!("{text}: {flaw}"));
    formula
        .evaluate(&mut Counting::default())
        .map(|it| it.value)
}

#[test]
fn operators_bind_and_round_as_the_reference_says() {
    for (text, expected) in [
        ("2 + 3 * -4", -10),
        ("10 - 3 - 2", 5),
        ("not 1 == 2", 1),
        ("1 or 0 and 0", 1),
        ("not 0 and 0", 0),
        ("5 and 3", 1),
        ("floor(100 * 22 / 15)", 146),
        ("floor(-7 / 2)", -4),
        ("ceil(-7 / 2)", -3),
        ("round(5 / 2)", 3),
        ("round(-5 / 2)", -2),
        ("round(5 / -2)", -2),
        ("mod(-1, 3)", 2),
        ("d6 - d6", -1),
        ("2d6 * 10", 30),
        ("d66", 12),
        ("if(0, 5d6, d6)", 1),
        ("pick(2, d6, 2d6) + d6", 6),
        ("0 and floor(1 / 0)", 0),
        ("\u{a0}MIN( Notes , 9 )−order", 0),
    ] {
        assert_eq!(value(text), Ok(expected), "{text}");
    }
}

#[test]
fn overflow_zero_divisors_and_bad_lookups_are_faults() {
    assert_eq!(value("1000000000 + 1 - 1"), Err(EvalError::Overflow));
    assert_eq!(value("-1000000000 * 1000000000"), Err(EvalError::Overflow));
    assert_eq!(value("ceil(1 / (x - 7))"), Err(EvalError::ZeroDivisor));
    assert_eq!(value("mod(1, 0)"), Err(EvalError::ZeroDivisor));
    let (index, entries) = (0, 2);
    assert_eq!(
        value("pick(0, 1, 2)"),
        Err(EvalError::BadLookup { index, entries })
    );
}

#[test]
fn what_is_no_formula_is_refused_with_its_cause() {
    let nested = |depth| format!("{}1{}", "(".repeat(depth), ")".repeat(depth));
    let long = |chars: usize| format!("{}1", "-".repeat(chars - 1));
    assert_eq!((value(&nested(16)), value(&long(500))), (Ok(1), Ok(-1)));
    assert_eq!(value(&format!("1{}", "+1".repeat(249))), Ok(250));
    for (text, cause) in [
        ("7 / 2", "must be written floor"),
        ("floor(7 / 2 + 1)", "floor is written floor(a/b)"),
        ("floor(8 / 2 / 2)", "must be written floor"),
        ("if(1, 2)", "if is written"),
        ("sqrt(4)", "no function “sqrt”"),
        ("1 +", "stops short"),
        ("(1", "stops short"),
        ("1 = 1", "from “= 1”"),
        ("1.5", "from “.5”"),
        ("1000000001", "at most 1000000000"),
        ("d1", "2 to 1000 sides"),
        ("d1001", "2 to 1000 sides"),
        ("0d6", "1 to 100 dice"),
        ("60d6 + 41d6", "1 to 100 dice"),
        (&nested(17), "at most 16 deep"),
        (&long(501), "at most 500 characters"),
    ] {
        let flaw = text.parse::<Formula>().unwrap_err().to_string();
        assert!(flaw.contains(cause), "{text}: {flaw}");
    }
}

#[test]
fn the_working_shows_values_dice_and_only_the_branch_that_ran() {
    let working = |text: &str| {
        let worked = text
            .parse::<Formula>()
            .unwrap()
            .evaluate(&mut Counting::default());
        worked.unwrap().working.to_string()
    };
    assert_eq!(working("x - if(x, 2d6, 99)"), "7 − (1 + 2)");
    assert_eq!(
        working("floor(100 * x / (x + 1))"),
        "(100 × 7 ÷ (7 + 1), rounded down)"
    );
    assert_eq!(working("if(d6 > 3, 1, -x)"), "(1 > 3 fails, so −7)");
}

/// A formula with as few brackets as it needs, how tightly it binds, and its value if it has one.
#[derive(Clone, Debug)]
struct Model {
    text: String,
    level: u8,
    value: Option<i64>,
}

const ATOM: u8 = 7;

impl Model {
    fn new(text: String, level: u8, value: Option<i64>) -> Self {
        let value = value.filter(|value| value.abs() <= MAX_NUMBER);
        Self { text, level, value }
    }

    fn at(&self, level: u8) -> String {
        if self.level < level {
            format!("({})", self.text)
        } else {
            self.text.clone()
        }
    }

    fn with(&self, form: usize, b: &Self, c: &Self) -> Self {
        let both = |f: fn(i64, i64) -> i64| Some(f(self.value?, b.value?));
        let infix = |sign, level, value| {
            Self::new(
                format!("{} {sign} {}", self.at(level), b.at(level + 1)),
                level,
                value,
            )
        };
        let call =
            |name, value| Self::new(format!("{name}({}, {})", self.text, b.text), ATOM, value);
        // A double holds these quotients closely enough to round them.
        let exact = || Some(self.value? as f64 / b.value.filter(|&b| b != 0)? as f64);
        let divide = |name, f: fn(f64) -> f64| {
            let text = format!("{name}({} / {})", self.at(5), b.at(6));
            Self::new(text, ATOM, exact().map(|it| f(it) as i64))
        };
        let truth = |it: &Self| it.value.map(|value| i64::from(value != 0));
        let three = |name, value| {
            Self::new(
                format!("{name}({},{},{})", self.text, b.text, c.text),
                ATOM,
                value,
            )
        };
        match form {
            0 => infix(
                "or",
                0,
                self.value
                    .and_then(|a| if a != 0 { Some(1) } else { truth(b) }),
            ),
            1 => infix(
                "and",
                1,
                self.value
                    .and_then(|a| if a == 0 { Some(0) } else { truth(b) }),
            ),
            2 => Self::new(
                format!("not {}", self.at(2)),
                2,
                truth(self).map(|it| 1 - it),
            ),
            3 => infix("==", 3, both(|a, b| (a == b).into())),
            4 => infix("!=", 3, both(|a, b| (a != b).into())),
            5 => infix("<", 3, both(|a, b| (a < b).into())),
            6 => infix("<=", 3, both(|a, b| (a <= b).into())),
            7 => infix(">", 3, both(|a, b| (a > b).into())),
            8 => infix(">=", 3, both(|a, b| (a >= b).into())),
            9 => infix("+", 4, both(|a, b| a + b)),
            10 => infix("-", 4, both(|a, b| a - b)),
            11 => infix("*", 5, both(|a, b| a * b)),
            12 => Self::new(format!("-{}", self.at(6)), 6, self.value.map(|a| -a)),
            13 => divide("floor", f64::floor),
            14 => divide("ceil", f64::ceil),
            15 => divide("round", |it| (it + 0.5).floor()),
            16 => call("min", both(i64::min)),
            17 => call("max", both(i64::max)),
            18 => call("mod", exact().and_then(|_| both(|a, b| (a % b + b) % b))),
            19 => three(
                "if",
                self.value
                    .and_then(|a| if a != 0 { b.value } else { c.value }),
            ),
            _ => three(
                "pick",
                self.value
                    .and_then(|a| [(1, b), (2, c)].iter().find(|it| it.0 == a)?.1.value),
            ),
        }
    }
}

fn models() -> impl Strategy<Value = Model> {
    let number = prop_oneof![8 => 0..10_i64, 1 => 0..100_000_i64, 1 => Just(MAX_NUMBER)];
    let number = number.prop_map(|it| Model::new(it.to_string(), ATOM, Some(it)));
    let leaf = prop_oneof![5 => number, 1 => Just(Model::new("x@y[z]".into(), ATOM, Some(7)))];
    let tree = leaf.prop_recursive(4, 24, 2, |inner| {
        (0..21_usize, inner.clone(), inner.clone(), inner)
            .prop_map(|(form, a, b, c)| a.with(form, &b, &c))
    });
    tree.prop_filter("within the limit", |model| model.text.len() <= 500)
}

const TOKENS: &[&str] = &[
    "d6",
    "3d4",
    "d66",
    "1",
    "0",
    "999999999",
    "x",
    "(",
    ")",
    ")",
    ",",
    "+",
    "-",
    "*",
    "/",
    "<",
    "not",
    "and",
    "if(",
    "pick(",
    "floor(",
    "min(",
    "on(",
    "@",
    "[",
    "]",
    "é",
    "\u{0}",
];

fn with_dice() -> impl Strategy<Value = String> {
    (models(), any::<u64>()).prop_map(|(model, bits)| {
        let words = model.text.split_inclusive([' ', ',', '(']).enumerate();
        let rolled = words.map(|(at, word)| match word.trim_end_matches([' ', ',']) {
            figure if figure.parse::<u8>().is_ok() && bits >> (at % 64) & 1 == 1 => {
                word.replace(figure, TOKENS[at % 3])
            }
            _ => word.to_owned(),
        });
        rolled.collect()
    })
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 2000,
        rng_seed: RngSeed::Fixed(1812),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_formula_has_the_value_that_its_tree_gives(model in models()) {
        prop_assert_eq!(value(&model.text).ok(), model.value, "{}", model.text);
    }

    #[test]
    fn every_die_is_in_the_working_in_order_and_within_the_stated_most(text in with_dice()) {
        let mut scope = Counting::default();
        if let Ok(formula) = text.parse::<Formula>() && let Ok(worked) = formula.evaluate(&mut scope) {
            prop_assert_eq!(worked.dice().len() as u32, scope.0, "{}", text);
            prop_assert!(scope.0 <= formula.dice());
            let mut faces = (0..).zip(worked.dice());
            prop_assert!(faces.all(|(at, face)| [at % 6 + 1, at % 4 + 1].contains(&face)));
        }
    }

    #[test]
    fn any_text_is_refused_with_a_cause_or_stays_within_the_limits(
        tokens in prop::collection::vec(prop::sample::select(TOKENS), 0..9),
    ) {
        match tokens.join(" ").parse::<Formula>() {
            Err(flaw) => prop_assert!(!flaw.to_string().is_empty()),
            Ok(formula) => {
                let worked = formula.evaluate(&mut Counting::default());
                prop_assert!(worked.map_or(true, |it| it.value.abs() <= MAX_NUMBER));
            }
        }
    }
}
