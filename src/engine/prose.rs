//! Sentences that every channel can print in its own markup.

use std::borrow::Cow;
use std::fmt::{self, Write};

use serde::de::value::MapAccessDeserializer;
use serde::de::{MapAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::Seat;
use super::drawing::diagram::Diagram;

const USUAL_LIST_BYTES: usize = 64;

/// A run of text with seats and dice marked in it. No part of it is ever markup.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Prose(pub Vec<Span>);

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(remote = "Self", rename_all = "snake_case")]
pub enum Span {
    /// A seat, and the words that name it in this sentence.
    Seat(Seat, String),
    /// A seat's mark alone, with its name for those who cannot see it.
    Mark(Seat, String),
    /// A die as it fell.
    Die(u32),
    Strong(String),
    /// Something that goes well for its subject, such as a condition met.
    Good(String),
    Bad(String),
    /// It has no plain text. An event shows its diagrams after its words.
    Diagram(Box<Diagram>),
    #[serde(untagged)]
    Text(String),
}

impl Span {
    fn text(&self) -> Cow<'_, str> {
        match self {
            Self::Die(face) => face.to_string().into(),
            Self::Diagram(_) => "".into(),
            Self::Seat(_, text)
            | Self::Mark(_, text)
            | Self::Strong(text)
            | Self::Good(text)
            | Self::Bad(text)
            | Self::Text(text) => text.into(),
        }
    }
}

impl Serialize for Span {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Self::serialize(self, serializer)
    }
}

/// As derived, but plain text is not first tried as every other variant, which is slow.
impl<'de> Deserialize<'de> for Span {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(SpanVisitor)
    }
}

struct SpanVisitor;

impl<'de> Visitor<'de> for SpanVisitor {
    type Value = Span;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("text, or a marked span")
    }

    fn visit_str<E>(self, text: &str) -> Result<Span, E> {
        Ok(Span::Text(text.to_owned()))
    }

    fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<Span, A::Error> {
        Span::deserialize(MapAccessDeserializer::new(map))
    }
}

/// Joins strings, numbers, [`Span`]s and other [`Prose`] into one [`Prose`].
#[macro_export]
macro_rules! prose {
    ($($part:expr),* $(,)?) => {
        $crate::engine::Prose::default()$(.then($part))*
    };
}

impl Prose {
    #[must_use]
    pub fn then(mut self, more: impl Part) -> Self {
        self.push(more);
        self
    }

    pub fn push(&mut self, more: impl Part) {
        more.add_to(self);
    }

    /// "a, b and c", with `last` before the last item.
    pub fn list<T: Part>(items: impl IntoIterator<Item = T>, last: &str) -> Self {
        let mut prose = Self::default();
        for (separator, item) in separated(items, last) {
            for text in separator.into_iter().filter(|it| !it.is_empty()) {
                prose.push(text);
            }
            prose.push(item);
        }
        prose
    }

    /// With a capital, for a sentence that opens with a name such as "the North".
    #[must_use]
    pub fn capitalised(mut self) -> Self {
        if let Some(Span::Seat(_, text) | Span::Text(text)) = self.0.first_mut()
            && let Some(first) = text.chars().next()
        {
            text.replace_range(..first.len_utf8(), &first.to_uppercase().to_string());
        }
        self
    }

    /// The length of its plain text.
    pub fn bytes(&self) -> usize {
        self.0.iter().map(|span| span.text().len()).sum()
    }

    pub fn diagrams(&self) -> Vec<&Diagram> {
        let diagrams = self.0.iter().filter_map(|span| match span {
            Span::Diagram(diagram) => Some(&**diagram),
            _ => None,
        });
        diagrams.collect()
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

/// "1 unit", "2 units".
pub fn count(number: u32, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// "a, b or c" as plain text, with `last` before the last item.
pub fn list<T: fmt::Display>(items: impl IntoIterator<Item = T>, last: &str) -> String {
    let mut text = String::with_capacity(USUAL_LIST_BYTES);
    for (separator, item) in separated(items, last) {
        text.extend(separator);
        write!(text, "{item}").expect("a string takes any text");
    }
    text
}

/// Each item of a list, with the pieces of text that go before it.
fn separated<T>(
    items: impl IntoIterator<Item = T>,
    last: &str,
) -> impl Iterator<Item = ([&str; 3], T)> {
    let mut items = items.into_iter().enumerate().peekable();
    std::iter::from_fn(move || {
        let (index, item) = items.next()?;
        let separator = match (index, items.peek()) {
            (0, _) => [""; 3],
            (_, Some(_)) => [", ", "", ""],
            (_, None) => [" ", last, " "],
        };
        Some((separator, item))
    })
}

/// What can be added to [`Prose`]. Text runs on in any text before it.
pub trait Part {
    fn add_to(self, prose: &mut Prose);
}

impl Part for Span {
    fn add_to(self, prose: &mut Prose) {
        match (prose.0.last_mut(), self) {
            (Some(Self::Text(text)), Self::Text(more)) => text.push_str(&more),
            (_, span) => prose.0.push(span),
        }
    }
}

impl Part for Prose {
    fn add_to(self, prose: &mut Prose) {
        if prose.is_empty() && self.0.len() == 1 {
            *prose = self;
        } else {
            self.0.into_iter().for_each(|span| span.add_to(prose));
        }
    }
}

impl Part for String {
    fn add_to(self, prose: &mut Prose) {
        Span::Text(self).add_to(prose);
    }
}

macro_rules! text_parts {
    ($($source:ty),*) => {$(
        impl Part for $source {
            fn add_to(self, prose: &mut Prose) {
                match prose.0.last_mut() {
                    Some(Span::Text(text)) => write!(text, "{self}").expect("a string takes any text"),
                    _ => prose.0.push(Span::Text(self.to_string())),
                }
            }
        }

        impl From<$source> for Prose {
            fn from(text: $source) -> Self {
                text.to_string().into()
            }
        }
    )*};
}
text_parts!(&str, &String, u8, u32, u64, usize, i32, i64);

impl From<Span> for Prose {
    fn from(span: Span) -> Self {
        Self(vec![span])
    }
}

impl From<String> for Prose {
    fn from(text: String) -> Self {
        Span::Text(text).into()
    }
}

/// The plain text.
impl fmt::Display for Prose {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.iter().try_for_each(|span| f.write_str(&span.text()))
    }
}
