//! How a reader has arranged a page: the map's layer, the open section, the form last sent, each
//! table's order and filter. It is stored nowhere: it travels in the address, and in the forms that
//! lead back.

use serde::Deserialize;

use super::FormFields;

const MOST_SETTINGS: usize = 24;
/// Of a setting's name or value. Longer ones are cut.
pub const MOST_CHARS: usize = 60;

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(from = "FormFields")]
pub struct PageQuery(FormFields);

impl From<FormFields> for PageQuery {
    fn from(FormFields(sent): FormFields) -> Self {
        let known = |name: &str| {
            matches!(name, "layer" | "open" | "sent")
                || name.starts_with("sort.")
                || name.starts_with("find.")
        };
        let cut = |text: &str| text.chars().take(MOST_CHARS).collect();
        let kept = sent
            .iter()
            .filter(|(name, value)| known(name) && !value.is_empty());
        let kept = kept.map(|(name, value)| (cut(name), cut(value)));
        Self(FormFields(kept.take(MOST_SETTINGS).collect()))
    }
}

impl PageQuery {
    /// That of the page from which a form was sent.
    pub fn behind(form: &FormFields) -> Self {
        serde_urlencoded::from_str(form.text("page_query")).unwrap_or_default()
    }

    /// A setting's value, which is empty if there is none.
    pub fn get(&self, name: &str) -> &str {
        self.0.text(name)
    }

    pub fn settings(&self) -> &[(String, String)] {
        &self.0.0
    }

    /// The same with one setting changed, or with no value, dropped.
    pub fn with(&self, name: &str, value: &str) -> Self {
        let others = self.settings().iter().filter(|(other, _)| other != name);
        let changed = (name.to_owned(), value.to_owned());
        FormFields([changed].into_iter().chain(others.cloned()).collect()).into()
    }

    pub fn query(&self) -> String {
        serde_urlencoded::to_string(self.settings()).unwrap_or_default()
    }

    /// The address of a page that is arranged so, scrolled to the element with the id `at`.
    pub fn address(&self, page: &str, at: &str) -> String {
        let part = |mark: &str, text: &str| match text {
            "" => String::new(),
            text => format!("{mark}{text}"),
        };
        let at: String = at
            .chars()
            .filter(|&c| c.is_ascii_alphanumeric() || c == '-')
            .take(MOST_CHARS)
            .collect();
        format!("{page}{}{}", part("?", &self.query()), part("#", &at))
    }
}
