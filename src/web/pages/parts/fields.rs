//! A form as it was sent, for forms whose fields come from a game and not from a struct.

use serde::Deserialize;

use crate::engine::{Answer, Field, FieldKind};
use crate::service::{self, Error, IdempotencyKey, Joining};

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(transparent)]
pub struct FormFields(pub Vec<(String, String)>);

impl FormFields {
    pub fn get(&self, name: &str) -> Option<&str> {
        let found = self.0.iter().find(|(key, _)| key == name);
        found.map(|(_, value)| value.as_str())
    }

    /// A field's value, which is empty if it was not sent.
    pub fn text(&self, name: &str) -> &str {
        self.get(name).unwrap_or_default()
    }

    pub fn all<'a>(&'a self, name: &'a str) -> impl Iterator<Item = &'a str> {
        let named = self.0.iter().filter(move |(key, _)| key == name);
        named.map(|(_, value)| value.as_str())
    }

    pub fn has(&self, name: &str, value: &str) -> bool {
        self.all(name).any(|sent| sent == value)
    }

    /// A number that the form itself offered.
    pub fn number(&self, name: &str) -> service::Result<u32> {
        let number = self.text(name).trim().parse();
        number.map_err(|_| Error::Unreadable(format!("The form’s “{name}” is not a whole number.")))
    }

    pub fn no_act() -> Error {
        Error::Unreadable("The form names no act.".to_owned())
    }

    pub fn joining(&self) -> Joining {
        match self.text("joining") {
            "ask" => Joining::Ask,
            "open" => Joining::Open,
            _ => Joining::Invitation,
        }
    }

    pub fn idempotency_key(&self) -> IdempotencyKey {
        IdempotencyKey::Form(self.text("key").to_owned())
    }

    /// The same for a form that may say what it showed, which must be among the things that hold `now`.
    pub fn idempotency_key_among(&self, now: impl IntoIterator<Item = String>) -> IdempotencyKey {
        match self.get("seen") {
            Some(seen) if now.into_iter().all(|it| it != seen) => {
                IdempotencyKey::OutdatedForm(self.text("key").to_owned())
            }
            _ => self.idempotency_key(),
        }
    }

    /// The order text that an [`AnswerForm`](super::AnswerForm) stands for.
    ///
    /// The form carries its own pattern, so it can still be read once its question has passed.
    pub fn filled_pattern(&self) -> String {
        let order = self.fill(self.text("pattern"));
        match self.get("habit") {
            Some(standing) => format!("{order}\n{}", self.fill(standing)),
            None => order,
        }
    }

    fn fill(&self, mut rest: &str) -> String {
        let mut text = String::new();
        while let Some((before, hole)) = rest.split_once('{')
            && let Some((name, after)) = hole.split_once('}')
        {
            text = text + before + &self.filling(name);
            rest = after;
        }
        text + rest
    }

    /// One field as order text. The engine knows how each kind is written.
    fn filling(&self, name: &str) -> String {
        let sent = |prefix| self.get(&format!("{prefix}.{name}"));
        let (max_chars, given) = (0, String::new());
        let (value, kind) = match (sent("words"), sent("lines")) {
            (Some(words), _) => (words, FieldKind::Text { max_chars }),
            (_, Some(lines)) => (lines, FieldKind::Lines { max_chars, given }),
            (None, None) => (
                sent("value").unwrap_or_default(),
                FieldKind::Choice { choices: vec![] },
            ),
        };
        let alone = Answer::new("", "{it}").field("it", "", kind);
        alone.fill(|_| value.to_owned())
    }
}

/// The name under which a form sends one of an answer's fields.
pub(super) fn name_of(field: &Field) -> String {
    let prefix = match field.kind {
        FieldKind::Text { .. } | FieldKind::Remark { .. } => "words",
        FieldKind::Lines { .. } => "lines",
        FieldKind::Choice { .. } | FieldKind::Number { .. } | FieldKind::Flag { .. } => "value",
    };
    format!("{prefix}.{}", field.name)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn sent(query: &str) -> FormFields {
        serde_urlencoded::from_str(query).unwrap()
    }

    #[test]
    fn a_form_fills_in_its_own_pattern() {
        let form = sent("pattern=give+{count}+to+{power}&value.power=north&value.count=2");
        assert_eq!(form.filled_pattern(), "give 2 to north");
    }

    #[test]
    fn free_words_stay_in_their_quotes_and_fill_no_other_field() {
        let form = sent("pattern=say+{words}+{power}&words.words=a%22%0A{power}&value.power=north");
        assert_eq!(form.filled_pattern(), "say \"a' {power}\" north");
    }
}
