//! Case files: a position, some dice, some orders and what must follow (`docs/cases.md`).

use std::collections::BTreeMap;

use serde::Deserialize;
use toml::Spanned;

use super::context::Logged;
use super::dice::Source;
use super::{
    About, Audience, BadSetting, Context, Event, FileError, FileText, InForce, Lexicon, Position,
    Report, Rules, Seat, Setup, Value, View, Viewer, orders,
};

/// The key under which a game is given the `options` of a case.
const OPTIONS: &str = "options";

type Keys = BTreeMap<String, Spanned<Value>>;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Fields {
    #[serde(rename = "game")]
    _game: String,
    #[serde(default)]
    title: String,
    pack: Option<Spanned<String>>,
    options: Option<Spanned<Value>>,
    start: Spanned<String>,
    round: Option<Spanned<u32>>,
    rules_version: Option<Spanned<u32>>,
    #[serde(default)]
    dice: Vec<Spanned<u32>>,
    #[serde(default)]
    orders: Vec<Spanned<String>>,
    #[serde(default)]
    set: Keys,
    #[serde(default)]
    expect: Keys,
}

pub struct Case {
    text: FileText,
    fields: Fields,
}

/// Where a case ended, and how that differs from what its file says.
pub struct Outcome {
    /// With every secret.
    pub position: Position,
    /// Everything public that happened, under the case's title.
    pub report: Report,
    pub failures: Vec<FileError>,
}

/// One line of a case's `orders`.
struct Order<'a> {
    line: &'a Spanned<String>,
    seat: Seat,
    text: &'a str,
    must_be_refused: bool,
}

impl Case {
    pub fn parse(text: FileText) -> Result<Self, FileError> {
        let mut fields: Fields = text.parse()?;
        let options = fields.options.take();
        (fields.set).extend(options.map(|options| (OPTIONS.to_owned(), options)));
        Ok(Self { text, fields })
    }

    /// The name or the file of the pack that it is played with, if it names one.
    pub fn pack(&self) -> Option<&str> {
        Some(self.fields.pack.as_ref()?.get_ref().trim())
    }

    /// Whether its `options` turn this one on.
    pub(super) fn lists_option(&self, name: &str) -> bool {
        let listed = self.fields.set.get(OPTIONS).map(Spanned::get_ref);
        matches!(listed, Some(Value::List(names)) if names.contains(&name.into()))
    }

    /// Places an error of its pack on the line that names the pack.
    pub fn blame_pack(&self, error: FileError) -> FileError {
        match &self.fields.pack {
            Some(pack) => (self.text).error_at(pack.span(), format!("{}: {error}", pack.get_ref())),
            None => error,
        }
    }

    /// Fails if the file cannot be used. What it gets wrong about the rules is in the outcome.
    pub(super) fn play<R: Rules>(&self, rules: &R) -> Result<Outcome, FileError> {
        let (orders, in_force) = (self.orders(rules)?, self.corrections(R::ABOUT)?);
        let mut source = Source::Scripted {
            dice: self.fields.dice.iter().map(|die| *die.get_ref()).collect(),
            short: None,
        };
        let mut cx = Context::under(in_force, &mut source);
        let mut state = (rules.stage(&self.setup(), &mut cx)).map_err(|bad| self.locate(bad))?;
        let mut log = cx.log;

        let mut failure = shortage(&source);
        for order in &orders {
            if failure.is_some() {
                break;
            }
            let mut cx = Context::under(in_force, &mut source);
            let given = orders::give(rules, &state, order.seat, order.text, &mut cx);
            let wrong = match (given, order.must_be_refused) {
                (Ok(next), false) => {
                    state = next;
                    log.append(&mut cx.log);
                    shortage(&source).map(|error| format!("could not be settled: {error}"))
                }
                (Err(_), true) => None,
                (Ok(_), true) => Some("was accepted, but must be refused".to_owned()),
                (Err(refusal), false) => Some(format!("was refused: {refusal}")),
            };
            failure = wrong.map(|wrong| {
                let cause = format!("“{}” {wrong}", order.line.get_ref());
                self.text.error_at(order.line.span(), cause)
            });
        }

        let position = rules.view(&state, Viewer::Referee).position();
        let failures = match failure {
            Some(failure) => vec![failure],
            None => self.unmet(&position).chain(self.surplus(&source)).collect(),
        };
        Ok(Outcome {
            position,
            report: self.report(rules, &state, log),
            failures,
        })
    }

    /// The latest, unless the case asks how an earlier version of the rules judged it.
    fn corrections(&self, about: &About) -> Result<InForce, FileError> {
        let latest = about.version();
        match &self.fields.rules_version {
            None => Ok(InForce::default()),
            Some(version) if (1..=latest).contains(version.get_ref()) => {
                Ok(about.in_force(*version.get_ref()))
            }
            Some(version) => Err(self.text.error_at(
                version.span(),
                format!("rules_version: must be from 1 to {latest}"),
            )),
        }
    }

    fn setup(&self) -> Setup {
        let set = self.fields.set.iter();
        Setup {
            start: self.fields.start.get_ref().trim().to_lowercase(),
            round: self
                .fields
                .round
                .as_ref()
                .map_or(1, |round| *round.get_ref()),
            set: set
                .map(|(key, value)| (key.clone(), value.get_ref().clone()))
                .collect(),
        }
    }

    fn locate(&self, BadSetting { key, cause }: BadSetting) -> FileError {
        let span = match (self.fields.set.get(&key), &self.fields.round) {
            (Some(value), _) => value.span(),
            (None, Some(round)) if key == "round" => round.span(),
            (None, _) => self.fields.start.span(),
        };
        self.text.error_at(span, format!("{key}: {cause}"))
    }

    fn orders<R: Rules>(&self, rules: &R) -> Result<Vec<Order<'_>>, FileError> {
        let seats = Lexicon::of_seats(rules.seats());
        let orders = self.fields.orders.iter().map(|line| {
            let error = |cause: String| self.text.error_at(line.span(), cause);
            let written = line.get_ref().trim();
            let (name, text) = (written.trim_start_matches('!').split_once(':'))
                .ok_or_else(|| error(format!("“{written}” must have the form “SEAT: ORDER”")))?;
            Ok(Order {
                line,
                seat: seats
                    .read(name)
                    .map_err(|refusal| error(refusal.to_string()))?,
                text,
                must_be_refused: written.starts_with('!'),
            })
        });
        orders.collect()
    }

    fn unmet<'a>(&'a self, position: &'a Position) -> impl Iterator<Item = FileError> + 'a {
        self.fields.expect.iter().filter_map(|(key, expected)| {
            let cause = match position.get(key) {
                Some(found) if found == expected.get_ref() => return None,
                Some(found) => format!("\"{key}\" is {found}, not {}", expected.get_ref()),
                None => format!("\"{key}\" is not in the position"),
            };
            Some(self.text.error_at(expected.span(), cause))
        })
    }

    fn surplus(&self, source: &Source) -> Option<FileError> {
        let Source::Scripted { dice, .. } = source else {
            return None;
        };
        let first = self.fields.dice.get(self.fields.dice.len() - dice.len())?;
        Some(
            self.text
                .error_at(first.span(), format!("dice are left over: {dice:?}")),
        )
    }

    fn report<R: Rules>(
        &self,
        rules: &R,
        state: &R::State,
        log: Vec<Logged<R::State, R::Event>>,
    ) -> Report {
        let events = log.into_iter().filter_map(|logged| match logged {
            Logged::Event(Audience::Public, event) => {
                let (tone, prose) = rules.narrate(&event);
                Some(Event {
                    report: 1,
                    audience: Audience::Public,
                    tone,
                    prose,
                })
            }
            Logged::Event(..) | Logged::Position(_) | Logged::PhaseEnded(_) => None,
        });
        Report {
            number: 1,
            title: self.fields.title.clone(),
            fixed: true,
            page: 1,
            pages: 1,
            events: events.collect(),
            view: Box::new(rules.view(state, Viewer::Public)),
        }
    }
}

fn shortage(source: &Source) -> Option<FileError> {
    let Source::Scripted {
        short: Some(wanted),
        ..
    } = source
    else {
        return None;
    };
    Some(FileError::new(format!(
        "the dice run short: the file lacks {wanted}"
    )))
}
