//! A game's options, as a host's form sends them: each in a field named `option.NAME`.

use super::FormFields;
use super::answer::few_numbers;
use crate::engine::{Choice, FieldKind, HostOption, Options};

const PREFIX: &str = "option.";

pub fn field_name(option: &HostOption) -> String {
    format!("{PREFIX}{}", option.field.name)
}

pub fn is_field(name: &str) -> bool {
    name.starts_with(PREFIX)
}

/// The options that were chosen. An empty field leaves the choice to the scenario.
pub fn typed(form: &FormFields) -> Options {
    let option = |(name, text): &(String, String)| {
        let name = name.strip_prefix(PREFIX).filter(|_| !text.is_empty())?;
        let value = serde_json::from_str(text).unwrap_or_else(|_| text.as_str().into());
        Some((name.to_owned(), value))
    };
    form.0.iter().filter_map(option).collect()
}

/// Empty for an option whose value is typed.
pub fn choices(option: &HostOption) -> Vec<Choice> {
    match &option.field.kind {
        FieldKind::Choice { choices } => choices.clone(),
        FieldKind::Number { min, max } if few_numbers(min, max) => (*min..=*max)
            .map(|number| Choice::new(number.to_string(), number.to_string()))
            .collect(),
        _ => Vec::new(),
    }
}

/// The choice that is in force, in words.
pub fn chosen(option: &HostOption) -> String {
    let found = choices(option)
        .into_iter()
        .find(|it| it.value == option.value);
    found.map_or_else(|| option.value.clone(), |choice| choice.label)
}
