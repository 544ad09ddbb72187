//! A position as named values, for case files and the API.

use std::collections::BTreeMap;
use std::fmt;

use derive_more::From;
use serde::{Deserialize, Serialize};

use super::Refusal;

/// Each game's rules page lists its keys.
pub type Position = BTreeMap<String, Value>;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, From)]
#[serde(
    untagged,
    expecting = "a whole number, true or false, text in quotes, or a list of those"
)]
pub enum Value {
    #[from]
    Flag(bool),
    #[from(u8, u32, i32, i64)]
    Number(i64),
    #[from(&str, String)]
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
