//! What the rules want from a seat, as data. Forms, JSON, bots and defaults all come from it.

use std::borrow::Cow;
use std::collections::BTreeMap;

use serde::Serialize;
use utoipa::ToSchema;

use super::Rule;
use super::drawing::diagram::Diagram;
use super::spelling::QUOTES;

/// One question, with every legal way to answer it.
#[derive(Clone, Debug, PartialEq)]
pub struct Prompt {
    /// The kind of question, such as `retreat`; no two of a seat's prompts share one.
    pub key: &'static str,
    pub need: Need,
    /// The question, as a sentence.
    pub text: String,
    /// What a newcomer needs to know to answer it.
    pub help: String,
    pub rule: Rule,
    /// Order text that is legal now. A seat that owes an answer and stays silent gives this.
    pub default: String,
    pub answers: Vec<Answer>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Need {
    /// The game waits for it.
    Owed,
    /// Answered, but open to change until the step resolves. Holds the answer in words.
    Given(String),
    /// The game does not wait for it.
    Optional,
}

/// One shape of order: a button, and the fields that fill it in.
#[derive(Clone, Debug, PartialEq, Serialize, ToSchema)]
pub struct Answer {
    /// What the button says.
    pub label: String,
    /// Order text with `{name}` for each field, such as `retreat {area}`.
    pub pattern: String,
    pub fields: Vec<Field>,
    /// What follows from it, such as its cost or its odds.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub note: Option<String>,
    /// The place on the map whose click gives this answer.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub place: Option<String>,
    /// The heading under which it stands with others, in a prompt that has many answers.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub group: Option<String>,
    /// A column's title and this answer's entry in it. A group with facts is set as a table.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub facts: Vec<(&'static str, String)>,
    /// What it would look like.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub diagram: Option<Box<Diagram>>,
    /// The standing order that would answer like this from now on.
    #[serde(rename = "habit", skip_serializing_if = "Option::is_none")]
    pub from_now_on: Option<FromNowOn>,
    /// If it would replace something that is stored, the value that each field has there.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub current: BTreeMap<String, String>,
    /// Whether it names things by their place in a list, and so means another once that changes.
    #[serde(skip)]
    pub by_position: bool,
    /// Its last fields, if they make rows that are all alike. A row whose first field is empty does not count.
    #[serde(skip)]
    pub repeat: Option<Repeat>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Repeat {
    /// What one row is, such as "Shot".
    pub noun: &'static str,
    /// How many fields come before the rows.
    pub after: usize,
    pub fields: usize,
}

#[derive(Clone, Debug, PartialEq, Serialize, ToSchema)]
pub struct Field {
    pub name: Cow<'static, str>,
    pub label: String,
    #[serde(flatten)]
    pub kind: FieldKind,
}

#[derive(Clone, Debug, PartialEq, Serialize, ToSchema)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum FieldKind {
    Choice {
        choices: Vec<Choice>,
    },
    Number {
        min: i64,
        max: i64,
    },
    /// Free words, which go into the order in quotes.
    Text {
        max_chars: usize,
    },
    /// The same, but they may be left out.
    Remark {
        max_chars: usize,
    },
    /// Free words on several lines. Each line goes into the order in its own quotes.
    Lines {
        max_chars: usize,
        /// What the field holds to begin with.
        given: String,
    },
    /// `yes` or `no`.
    Flag {
        /// Whether it is `yes` to begin with.
        given: bool,
        #[serde(skip_serializing_if = "Option::is_none")]
        note: Option<String>,
    },
}

#[derive(Clone, Debug, PartialEq, Serialize, ToSchema)]
pub struct Choice {
    /// The order text that stands for it.
    pub value: String,
    pub label: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub note: Option<String>,
    /// The place on the map whose click picks it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub place: Option<String>,
}

impl Answer {
    pub fn new(label: impl Into<String>, pattern: impl Into<String>) -> Self {
        Self {
            label: label.into(),
            pattern: pattern.into(),
            fields: Vec::new(),
            note: None,
            place: None,
            group: None,
            facts: Vec::new(),
            diagram: None,
            from_now_on: None,
            current: BTreeMap::new(),
            by_position: false,
            repeat: None,
        }
    }

    #[must_use]
    pub fn field(
        mut self,
        name: impl Into<Cow<'static, str>>,
        label: impl Into<String>,
        kind: FieldKind,
    ) -> Self {
        let (name, label) = (name.into(), label.into());
        self.fields.push(Field { name, label, kind });
        self
    }

    /// With a field of these choices. An answer with nothing to choose from is not offered.
    pub fn choosing(
        self,
        name: &'static str,
        label: &str,
        choices: impl IntoIterator<Item = Choice>,
    ) -> Option<Self> {
        let choices = Vec::from_iter(choices);
        (!choices.is_empty()).then(|| self.field(name, label, FieldKind::Choice { choices }))
    }

    #[must_use]
    pub fn note(mut self, note: impl Into<String>) -> Self {
        self.note = Some(note.into());
        self
    }

    #[must_use]
    pub fn place(mut self, place: impl Into<String>) -> Self {
        self.place = Some(place.into());
        self
    }

    #[must_use]
    pub fn group(mut self, heading: impl Into<String>) -> Self {
        self.group = Some(heading.into());
        self
    }

    #[must_use]
    pub fn fact(mut self, column: &'static str, entry: impl ToString) -> Self {
        self.facts.push((column, entry.to_string()));
        self
    }

    #[must_use]
    pub fn diagram(mut self, diagram: Diagram) -> Self {
        self.diagram = Some(diagram.into());
        self
    }

    /// Gives a field its stored value, unless the field could not hold that.
    #[must_use]
    pub fn current(mut self, name: &str, value: impl ToString) -> Self {
        let value = value.to_string();
        if (self.fields.iter()).any(|field| field.name == name && field.kind.admits(&value)) {
            self.current.insert(name.to_owned(), value);
        }
        self
    }

    /// Takes the stored values from `order`, if that has this answer's shape.
    #[must_use]
    pub fn replacing(self, order: &str) -> Self {
        let values = values_in(&self.pattern, order).unwrap_or_default();
        (values.iter()).fold(self, |answer, (name, value)| answer.current(name, value))
    }

    #[must_use]
    pub fn by_position(mut self) -> Self {
        self.by_position = true;
        self
    }

    /// Its fields, in a run for each row, with that row's name. The first run is of those in no row.
    pub fn rows(&self) -> Vec<(Option<String>, &[Field])> {
        let Some(Repeat {
            noun,
            after,
            fields,
        }) = self.repeat
        else {
            return vec![(None, &self.fields)];
        };
        let (head, rest) = self.fields.split_at(after);
        let rows = (1..)
            .zip(rest.chunks(fields))
            .map(|(number, row): (u32, _)| (Some(format!("{noun} {number}")), row));
        [(None, head)].into_iter().chain(rows).collect()
    }

    /// The order text that results from giving each field a value.
    pub fn fill(&self, mut value: impl FnMut(&Field) -> String) -> String {
        let mut text = String::new();
        let mut rest = self.pattern.as_str();
        while let Some((before, hole)) = rest.split_once('{')
            && let Some((name, after)) = hole.split_once('}')
        {
            text.push_str(before);
            if let Some(field) = self.fields.iter().find(|field| field.name == name) {
                text.push_str(&field.as_order_text(&value(field)));
            }
            rest = after;
        }
        text + rest
    }
}

/// Each field's name and value, if `order` could have come from filling in `pattern`.
fn values_in(pattern: &str, order: &str) -> Option<Vec<(String, String)>> {
    let mut pieces = pattern.split('{');
    let mut rest = order.strip_prefix(pieces.next()?)?;
    let mut values = Vec::new();
    for piece in pieces {
        let (name, words) = piece.split_once('}')?;
        let (value, after) = match words {
            "" => (rest, ""),
            words => rest.split_once(words)?,
        };
        values.push((name.to_owned(), value.to_owned()));
        rest = after;
    }
    rest.is_empty().then_some(values)
}

impl Field {
    /// A value stays on its line, and free words stay inside their quotes.
    fn as_order_text(&self, value: &str) -> String {
        let one_line = |text: &str| text.replace(['\r', '\n'], " ");
        let quoted = |text: &str| format!("\"{}\"", one_line(text).replace(QUOTES, "'"));
        match self.kind {
            FieldKind::Text { .. } | FieldKind::Remark { .. } => quoted(value),
            FieldKind::Lines { .. } => {
                let lines = value.lines().filter(|line| !line.trim().is_empty());
                lines.map(quoted).collect::<Vec<_>>().join(" ")
            }
            FieldKind::Choice { .. } | FieldKind::Number { .. } | FieldKind::Flag { .. } => {
                one_line(value)
            }
        }
    }
}

impl FieldKind {
    pub fn choices(choices: impl IntoIterator<Item = Choice>) -> Self {
        let choices = choices.into_iter().collect();
        Self::Choice { choices }
    }

    pub fn number(min: u32, max: u32) -> Self {
        let (min, max) = (min.into(), max.into());
        Self::Number { min, max }
    }

    /// Kinds that hold free words or a tick carry what they begin with themselves.
    fn admits(&self, value: &str) -> bool {
        match self {
            Self::Choice { choices } => choices.iter().any(|choice| choice.value == value),
            Self::Number { min, max } => value.parse().is_ok_and(|it| (*min..=*max).contains(&it)),
            _ => false,
        }
    }
}

impl Choice {
    pub fn new(value: impl Into<String>, label: impl Into<String>) -> Self {
        Self {
            value: value.into(),
            label: label.into(),
            note: None,
            place: None,
        }
    }

    #[must_use]
    pub fn note(mut self, note: impl Into<String>) -> Self {
        self.note = Some(note.into());
        self
    }

    #[must_use]
    pub fn place(mut self, place: impl Into<String>) -> Self {
        self.place = Some(place.into());
        self
    }
}

/// The standing form of an answer: "do this from now on".
#[derive(Clone, Debug, PartialEq, Eq, Serialize, ToSchema)]
#[schema(as = Habit)]
pub struct FromNowOn {
    /// What it would set, in words.
    pub label: String,
    /// Order text, which may name the answer's fields.
    pub pattern: String,
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn free_words_cannot_leave_their_quotes_or_their_line() {
        let answer = Answer::new("Promise", "promise {words}; with {power}")
            .field("words", "Words", FieldKind::Text { max_chars: 80 })
            .field("power", "Power", FieldKind::Choice { choices: vec![] });
        let text = answer.fill(|field| match &*field.name {
            "words" => "a\"; peace\n{power}".into(),
            _ => "north".into(),
        });
        assert_eq!(text, "promise \"a'; peace {power}\"; with north");
    }
}
