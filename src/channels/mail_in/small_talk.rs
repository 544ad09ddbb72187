//! Classifies a line that is no order: a polite phrase, a name, contact details or an afterthought.

use linkify::LinkFinder;

use super::phrases::*;
use crate::engine::{SeatInfo, fold};

const MOST_NAME_WORDS: usize = 3;
const MOST_LABEL_WORDS: usize = 10;
const MOST_COURTESY_WORDS: usize = 20;
const FEWEST_PHONE_DIGITS: usize = 7;

/// What the writer is known to be called.
pub struct SenderNames(Vec<String>);

impl SenderNames {
    /// A seat's name is left out, since it can also be part of an order.
    pub fn new<'a>(names: impl IntoIterator<Item = &'a str>, seats: &[SeatInfo]) -> Self {
        let seats = Vec::from_iter(seats.iter().flat_map(|info| words(&info.name)));
        let words = names.into_iter().flat_map(words);
        Self(words.filter(|word| !seats.contains(word)).collect())
    }

    /// Whether `line` is the writer's name, or a part of it.
    pub fn are_all_of(&self, line: &str) -> bool {
        let words = words(line);
        !words.is_empty() && words.iter().all(|word| self.0.contains(word))
    }

    pub fn are_in(&self, line: &str) -> bool {
        words(line).iter().any(|word| self.0.contains(word))
    }

    fn others(&self, line: &str) -> Vec<String> {
        // "(she/her)" is part of a name.
        let gender = line
            .strip_suffix(')')
            .and_then(|it| it.rsplit_once('('))
            .filter(|(_, inner)| inner.contains('/') && has_any(PRONOUNS, &words(inner)));
        let mut words = words(gender.map_or(line, |(name, _)| name));
        words.retain(|word| !self.0.contains(word));
        words
    }

    /// Whether anything in `line` denies, puts off or takes back.
    pub fn is_doubtful(&self, line: &str) -> bool {
        let line = without_links(line);
        has_any(DOUBTS, &self.others(&line)) || line.contains("n't") || line.contains("n’t")
    }

    /// Such as "I have changed my mind", which is no motto.
    pub fn is_own_doubt(&self, line: &str) -> bool {
        has_any("i my me ich je", &words(line)) && self.is_doubtful(line)
    }

    /// Such as "Thanks again, Ann" or "Good luck, everyone".
    pub fn is_courtesy(&self, line: &str) -> bool {
        let words = without_phrases(line);
        let is_listed = |word: &String| {
            [COURTESIES, ASSENTS, FILLERS]
                .iter()
                .any(|list| has(list, word))
                || self.0.contains(word)
        };
        if words.len() > MOST_COURTESY_WORDS
            || !(has_any(COURTESIES, &words) || has_any(ASSENTS, &words))
        {
            return false;
        }
        let names = Vec::from_iter(words.iter().filter(|word| !is_listed(word)));
        let capitals = capitalised(line);
        let is_name = |word: &&String| {
            capitals.contains(word)
                && (!has(DOUBTS, word) || has(FIRST_NAMES, word))
                && **word != words[0]
        };
        // "Sorry, Bohemia" may mend the order above it.
        let takes_names = !has_any("sorry apologies please", &words) && !has_any(ASSENTS, &words);
        names.is_empty()
            || (takes_names && names.len() <= MOST_NAME_WORDS && names.iter().all(is_name))
    }

    /// A few words with capitals, as a name has.
    pub fn is_like_a_name(&self, line: &str) -> bool {
        let words = self.others(line);
        let capitals = capitalised(line);
        let is_name =
            |word: &String| capitals.contains(word) || has("de van von der la di of the", word);
        (self.are_all_of(line) || !capitals.is_empty())
            && words.len() <= MOST_NAME_WORDS
            && words.iter().all(is_name)
            && !line.ends_with(['!', '?', ':'])
            && !is_postscript(line)
            && !self.is_doubtful(line)
    }

    /// A line of a signature, such as a post, a firm or a street.
    pub fn is_label(&self, line: &str) -> bool {
        let words = self.others(line);
        let last = line.split_whitespace().next_back().unwrap_or_default();
        let is_sentence = line.ends_with(['!', '?'])
            || (line.ends_with('.') && last.starts_with(char::is_lowercase));
        let first = line.chars().find(|c| c.is_alphanumeric());
        words.len() <= MOST_LABEL_WORDS
            && !first.is_some_and(char::is_lowercase)
            && !is_sentence
            && !is_postscript(line)
            && !has_any(PRONOUNS, &words)
            && !self.is_doubtful(line)
    }

    /// An address, a link or a telephone number, with a label at most.
    pub fn is_contact(&self, line: &str) -> bool {
        let rest = without_links(line);
        let digits = rest.chars().filter(char::is_ascii_digit).count();
        let is_terse = words(&rest)
            .iter()
            .filter(|word| word.contains(char::is_alphabetic))
            .count()
            <= 1;
        (rest != line || digits >= FEWEST_PHONE_DIGITS)
            && (self.is_label(rest.trim()) || (is_terse && !self.is_doubtful(&rest)))
    }

    /// What a phone or an app adds, such as "Sent from my iPhone".
    pub fn is_footer(&self, line: &str) -> bool {
        let with_links = words(line);
        // Yahoo signs with a slogan.
        if line.trim_start().starts_with("Yahoo Mail:") && with_links.len() <= MOST_LABEL_WORDS {
            return true;
        }
        let line = without_links(line);
        let (words, capitals) = (self.others(&line), capitalised(&line));
        let is_listed = |word: &String| {
            [SENDING, PROGRAMS, FOOTER_FILLERS]
                .iter()
                .any(|list| has(list, word))
        };
        let is_name = |word: &String| {
            let is_model = word.contains(|c: char| c.is_ascii_digit());
            (capitals.contains(word) || is_model) && !has(DOUBTS, word) && !has(PRONOUNS, word)
        };
        words.len() <= MOST_COURTESY_WORDS
            && has_any(SENDING, &words)
            && has_any(PROGRAMS, &with_links)
            && words.iter().all(|word| is_listed(word) || is_name(word))
    }

    /// A whole sentence of English with no doubt in it, such as "I am home from Rome."
    pub fn is_plain_statement(&self, line: &str) -> bool {
        has_any(TALK, &words(line)) && !line.ends_with([':', ',', '?']) && !self.is_doubtful(line)
    }
}

/// Whether `line` opens as "PS" or "Edit:" does.
pub fn is_postscript(line: &str) -> bool {
    let first = words(&line.replacen(['.'], "", 2)).into_iter().next();
    first.is_some_and(|word| has(POSTSCRIPTS, &word))
}

/// The same, or as "but only if" does.
pub fn is_afterthought(line: &str) -> bool {
    is_postscript(line) || words(line).first().is_some_and(|word| has(LIMITS, word))
}

/// Whether a paragraph is a disclaimer, or a mail server's warning.
pub fn is_small_print(paragraph: &str) -> bool {
    let mut words = words(&without_links(paragraph));
    words.sort_unstable();
    words.dedup();
    words.iter().filter(|word| has(SMALL_PRINT, word)).count() >= 3 && !has_any("i my me", &words)
}

/// In lower case, without accents.
pub fn words(line: &str) -> Vec<String> {
    let line = fold(line);
    let words = line.split(|c: char| !c.is_alphanumeric());
    words
        .filter(|word| !word.is_empty())
        .map(str::to_owned)
        .collect()
}

/// The words of `line`, with each courteous phrase as "thanks".
pub fn without_phrases(line: &str) -> Vec<String> {
    let mut text = format!(" {} ", words(line).join(" "));
    for day in WEEKDAYS.split(' ') {
        for farewell in [format!(" see you {day} "), format!(" see you on {day} ")] {
            text = text.replace(&farewell, " thanks ");
        }
    }
    for phrase in PHRASES {
        text = text.replace(&format!(" {phrase} "), " thanks ");
    }
    text.split_whitespace().map(str::to_owned).collect()
}

/// The words that begin with a capital and are not shouted.
fn capitalised(line: &str) -> Vec<String> {
    let is_capitalised = |word: &&str| {
        word.starts_with(char::is_uppercase)
            && (word.chars().count() <= 3 || word.contains(|c: char| !c.is_uppercase()))
    };
    line.split(|c: char| !c.is_alphanumeric())
        .filter(is_capitalised)
        .map(fold)
        .collect()
}

fn without_links(line: &str) -> String {
    let mut finder = LinkFinder::new();
    let spans = finder.url_must_have_scheme(false).spans(line);
    // Without its scheme, "yet.sorry" would pass for a link too.
    let is_link =
        |text: &str| text.contains(['@', '/']) || text.contains("www.") || text == line.trim();
    let kept = spans.filter(|span| span.kind().is_none() || !is_link(span.as_str()));
    kept.map(|span| span.as_str())
        .collect::<String>()
        .replace("mailto:", "")
}
