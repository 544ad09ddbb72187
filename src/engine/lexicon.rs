//! The names that an order may use for one kind of thing.

use strum::IntoEnumIterator;

use super::refusal::shown;
use super::spelling::{without_umlauts, words_of};
use super::{Refusal, Seat, SeatInfo, list};

/// With this many names or fewer, a refusal lists them all.
const FEW: usize = 12;
/// How alike, by Jaro and Winkler's measure, a name must be to be suggested.
const ALIKE: f64 = 0.84;
/// They open many a place's name, so `west march` is not short for Westland and then March.
const QUALIFIERS: [&str; 14] = [
    "upper", "lower", "low", "north", "south", "east", "west", "ober", "unter", "nieder", "nord",
    "sud", "ost", "rhein",
];

/// Build one when a scenario is loaded, and read from it with [`Words::name`](super::Words::name).
#[derive(Clone, Debug)]
pub struct Lexicon<T> {
    noun: &'static str,
    names: Vec<Name<T>>,
    of_places: bool,
}

#[derive(Clone, Debug)]
struct Name<T> {
    value: T,
    label: String,
    words: Vec<String>,
    /// Given by the scenario, and not a translation or another spelling of that.
    own: bool,
}

/// What the first words of a line name.
pub(super) struct Found<T> {
    pub value: T,
    /// How many words it took.
    pub length: usize,
    /// Whether they could as well open the name of some place that the lexicon lacks.
    pub open_ended: bool,
}

/// How well a name fits the start of a line. More words fit better, then a whole name, and then the
/// scenario's own, so that a translation never makes a short form ambiguous.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Fit {
    words: usize,
    whole: bool,
    own: bool,
}

impl<T: Clone + PartialEq> Lexicon<T> {
    /// `noun` has its article: "an area".
    pub fn new(noun: &'static str) -> Self {
        Self {
            noun,
            names: Vec::new(),
            of_places: false,
        }
    }

    /// With one name for each value.
    pub fn of<'a>(noun: &'static str, names: impl IntoIterator<Item = (T, &'a str)>) -> Self {
        let mut lexicon = Self::new(noun);
        for (value, name) in names {
            lexicon.add(value, name, &[]);
        }
        lexicon
    }

    /// The variants of an enum, each by its own name.
    pub fn of_variants(noun: &'static str) -> Self
    where
        T: IntoEnumIterator + Into<&'static str>,
    {
        Self::of(noun, T::iter().map(|value| (value.clone(), value.into())))
    }

    /// For names that follow each other in a route, where one must not be read as two.
    pub fn of_places(noun: &'static str) -> Self {
        Self {
            of_places: true,
            ..Self::new(noun)
        }
    }

    /// Lets `label`, and each of `aliases`, stand for `value`. Refusals use the label.
    pub fn add(&mut self, value: T, label: &str, aliases: &[&str]) {
        for spelling in [label].iter().chain(aliases) {
            self.insert(value.clone(), label, spelling, true);
        }
    }

    /// Lets whatever has a name answer to the `others` of that name's folded words too.
    pub fn translate(&mut self, others: fn(&[String]) -> &'static [&'static str]) {
        let translated = self.names.iter().filter(|it| !others(&it.words).is_empty());
        for name in Vec::from_iter(translated.cloned()) {
            for spelling in others(&name.words) {
                self.insert(name.value.clone(), &name.label, spelling, false);
            }
        }
    }

    fn insert(&mut self, value: T, label: &str, spelling: &str, own: bool) {
        let plain = (!spelling.is_ascii()).then(|| (words_of(&without_umlauts(spelling)), false));
        for (words, own) in [(words_of(spelling), own)].into_iter().chain(plain) {
            let known =
                |name: &Name<T>| name.value == value && name.words == words && (name.own || !own);
            if !self.names.iter().any(known) {
                self.names.push(Name {
                    value: value.clone(),
                    label: label.to_owned(),
                    words,
                    own,
                });
            }
        }
    }

    pub(super) fn noun(&self) -> &'static str {
        self.noun
    }

    /// Before [`Correction::PLACE_NAMES`](super::Correction::PLACE_NAMES) nothing was `translated`.
    pub(super) fn find(&self, words: &[&str], translated: bool) -> Result<Found<T>, Refusal> {
        let names = self.names.iter().filter(|name| name.own || translated);
        let fits = names.filter_map(|name| Some((name.fit(words)?, name)));
        let Some((best, chosen)) = fits.clone().max_by_key(|(fit, _)| *fit) else {
            return Err(self.unknown(words.first().unwrap_or(&"")));
        };
        let equals = fits.filter(|(fit, _)| *fit == best).map(|(_, name)| name);
        if equals.clone().all(|name| name.value == chosen.value) {
            let cut = equals.clone().all(|name| name.words.len() > best.words);
            let qualifies = !best.whole && QUALIFIERS.contains(&words[best.words - 1]);
            return Ok(Found {
                value: chosen.value.clone(),
                length: best.words,
                open_ended: self.of_places && (cut || qualifies),
            });
        }
        let typed = shown(&words[..best.words].join(" "));
        let reason = format!("{typed} could mean {}", list(labels(equals), "or"));
        Err(Refusal::new(reason).hint("Write more of the name."))
    }

    /// Refuses words that could be two names, or one that is not known.
    pub(super) fn one_or_two(&self, typed: &[&str], values: [&T; 2]) -> Refusal {
        let label = |value: &T| {
            let name = self.names.iter().find(|name| name.value == *value);
            name.map_or("", |name| &name.label)
        };
        let [first, second] = values.map(label);
        Refusal::new(format!("{} is not {}", shown(&typed.join(" ")), self.noun)).hint(format!(
            "Did you mean {second}? For {first} and then {second}, write both names in full."
        ))
    }

    pub(super) fn unknown(&self, word: &str) -> Refusal {
        let refusal = Refusal::new(format!("{} is not {}", shown(word), self.noun));
        let nearest = nearest(
            word,
            self.names.iter().map(|name| (name.words.join(" "), name)),
        );
        let all = labels(self.names.iter());
        match nearest {
            Some(name) => refusal.hint(format!("Did you mean {}?", name.label)),
            None if (1..=FEW).contains(&all.len()) => {
                refusal.hint(format!("It can be {}.", list(all, "or")))
            }
            None => refusal,
        }
    }
}

impl Lexicon<Seat> {
    pub fn of_seats(seats: &[SeatInfo]) -> Self {
        let mut lexicon = Self::new("a seat of this game");
        for info in seats {
            lexicon.add(info.seat, &info.name, &[&info.id]);
        }
        lexicon
    }
}

impl<T> Name<T> {
    fn fit(&self, typed: &[&str]) -> Option<Fit> {
        // Nearly every name differs in its first letter, which is quicker to compare than a word.
        let initial = |word: &str| word.bytes().next();
        if initial(typed.first()?)
            .is_some_and(|it| Some(it) != self.words.first().and_then(|word| initial(word)))
        {
            return None;
        }
        let pairs = self.words.iter().zip(typed);
        let words = pairs
            .take_while(|(word, typed)| word.starts_with(**typed))
            .count();
        (words > 0).then(|| Fit {
            words,
            whole: self.words == typed[..words],
            own: self.own,
        })
    }
}

/// Whichever of some things, each with its spelling, is most like `word`, if any is like it.
pub fn nearest<S: AsRef<str>, T>(word: &str, known: impl Iterator<Item = (S, T)>) -> Option<T> {
    let rated = known.map(|(spelling, it)| (strsim::jaro_winkler(word, spelling.as_ref()), it));
    let alike = rated.filter(|(likeness, _)| *likeness >= ALIKE);
    alike.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, it)| it)
}

fn labels<'a, T: 'a>(names: impl Iterator<Item = &'a Name<T>>) -> Vec<&'a str> {
    let mut labels: Vec<_> = names.map(|name| name.label.as_str()).collect();
    labels.sort_unstable();
    labels.dedup();
    labels
}
