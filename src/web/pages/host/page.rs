//! The form, with the seats and options that follow from what has been chosen so far.

use std::sync::Arc;

use askama::Template;

use super::form::{ASIDE, BY_LOT, HostForm, NO_SEAT};
use crate::engine::{About, FieldKind, FileText, HostOption, Options, Ruleset, Shipped};
use crate::games;
use crate::service::mail::MailSettings;
use crate::service::{Error, ItemRecord, Result, Service, limits};
use crate::web::pages::parts::{FormFields, PaceFields, Roster, Zone, options};
use crate::web::pages::shipped_scenarios;

#[derive(Template)]
#[template(path = "host.html")]
pub struct HostPage {
    about: &'static About,
    rules: Arc<dyn Ruleset>,
    options: Vec<HostOption>,
    typed: FormFields,
    zone: Zone,
    mail: MailSettings,
    /// A sound file of the host's own. The form carries it, since a browser would not.
    kept: Option<FileText>,
    /// Whether a file was sent that cannot be used.
    lost_file: bool,
    needs_host_key: bool,
    /// The host's own items for this game.
    library: Vec<ItemRecord>,
    pub refusal: Option<String>,
}

impl HostPage {
    pub fn new(
        service: &Service,
        form: HostForm,
        zone: Zone,
        mail: MailSettings,
        mut library: Vec<ItemRecord>,
    ) -> Result<Self> {
        let kind = form.kind()?;
        library.retain(|item| item.kind == kind.about.id);
        let kept = form.scenario.as_deref().and_then(|bytes| {
            let file = FileText::decode(bytes).ok()?;
            kind.load(&file, &Options::new()).is_ok().then_some(file)
        });
        let load = |options: &Options| match &kept {
            Some(file) => kind.load(file, options),
            None => kind.standard(options),
        };
        // The other options stay as the scenario has them, which is what an empty field stands for.
        let mut rules = load(&Options::new()).map_err(|it| Error::refused(it.to_string()))?;
        let mut seating = options::typed(&form.typed);
        let (offered, chooser) = (rules.options(), shipped_scenarios::chooser(rules.as_ref()));
        let chooses = |name: &str| chooser.as_ref().is_some_and(|it| it.field.name == name);
        let fixed =
            |name: &str| (offered.iter()).any(|it| it.field.name == name && !it.shapes_seats);
        seating.retain(|name, _| !(fixed(name) || kept.is_some() && chooses(name)));
        // A fault in another option must not lose the edition.
        let mut edition = seating.clone();
        edition.retain(|name, _| chooses(name));
        rules = load(&seating).or_else(|_| load(&edition)).unwrap_or(rules);

        let mut options = rules.options();
        options.retain(|it| {
            !(kept.is_some() && (chooses(&it.field.name) || it.field.name == Shipped::OPTION))
        });
        Ok(Self {
            about: kind.about,
            lost_file: form.scenario.is_some() && kept.is_none(),
            typed: form.typed,
            rules,
            options,
            zone,
            mail,
            kept,
            needs_host_key: service.needs_host_key(),
            library,
            refusal: None,
        })
    }

    fn roster(&self) -> Roster<'_> {
        Roster {
            about: self.about,
            guide: self.rules.guide(),
            seats: self.rules.seats(),
            game: None,
            boxed: self.rules.edition().is_some(),
        }
    }

    /// What was typed for options that the form does not show as it now stands.
    fn aside(&self) -> Vec<(String, &str)> {
        let shown = |name: &str| {
            self.options
                .iter()
                .any(|it| options::field_name(it) == name)
        };
        let fields = self.typed.0.iter();
        let fields = fields.map(|(name, text)| (name.trim_start_matches(ASIDE), text.as_str()));
        fields
            .filter(|(name, text)| options::is_field(name) && !shown(name) && !text.is_empty())
            .map(|(name, text)| (format!("{ASIDE}{name}"), text))
            .collect()
    }

    fn pace(&self) -> PaceFields {
        PaceFields::new(&PaceFields::suggested(), Some(&self.typed), &self.zone)
    }
}
