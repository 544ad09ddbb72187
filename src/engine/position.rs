//! A position as named values, for case files and the API.

use std::collections::BTreeMap;
use std::fmt;

use serde::{Deserialize, Serialize};

use super::Refusal;

/// Each game's rules page lists its keys.
pub type Position = BTreeMap<String, Value>;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(
    untagged,
    expecting = "a whole number, true or false, text in quotes, or a list of those"
)]
pub enum Value {
    Flag(bool),
    Number(i64),
    Text(String),
    List(Vec<Value>),
}

impl Value {
    /// Reads what a person typed as a value of the same kind as this one. A list has commas.
    pub fn read_like(&self, typed: &str) -> Result<Self, Refusal> {
        let plain = |text: &str| text.trim_matches([' ', '"', '[', ']']).to_lowercase();
        let typed = plain(typed);
        let not = |kind| Refusal::new(format!("“{typed}” is not {kind}"));
        match self {
            Self::Flag(_) => typed
                .parse()
                .map(Self::Flag)
                .map_err(|_| not("true or false")),
            Self::Number(_) => typed
                .parse()
                .map(Self::Number)
                .map_err(|_| not("a whole number")),
            Self::Text(_) => Ok(Self::Text(typed)),
            Self::List(_) => Ok(typed
                .split(',')
                .map(plain)
                .filter(|item| !item.is_empty())
                .collect()),
        }
    }
}

macro_rules! value_from {
    ($($source:ty => $variant:ident),*) => {$(
        impl From<$source> for Value {
            fn from(value: $source) -> Self {
                Self::$variant(value.into())
            }
        }
    )*};
}
value_from!(bool => Flag, &str => Text, String => Text);
value_from!(u8 => Number, u32 => Number, i32 => Number, i64 => Number);

impl<T: Into<Value>> FromIterator<T> for Value {
    fn from_iter<I: IntoIterator<Item = T>>(items: I) -> Self {
        Self::List(items.into_iter().map(Into::into).collect())
    }
}

/// As TOML, on one line.
impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Flag(flag) => flag.fmt(f),
            Self::Number(number) => number.fmt(f),
            // A JSON string is a TOML basic string.
            Self::Text(text) => serde_json::Value::from(text.as_str()).fmt(f),
            Self::List(items) => {
                let items: Vec<_> = items.iter().map(Self::to_string).collect();
                write!(f, "[{}]", items.join(", "))
            }
        }
    }
}
