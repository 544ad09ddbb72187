//! One line of order text, read word by word. Case, spacing, accents and commas do not matter.

use super::marks::Sign;
use super::refusal::shown;
use super::spelling::{Line, QUOTES, Token};
use super::{Correction, InForce, Lexicon, Refusal};

/// The longest line.
pub const MAX_LINE_CHARS: usize = 2000;

/// The largest number that an order can hold.
const MAX_NUMBER: i64 = 1_000_000;
/// They follow a name without being part of one, though a name may begin as they do.
const LINKS: [&str; 4] = ["to", "and", "at", "in"];

/// A cursor over a line. A method that fails leaves it where it was.
#[derive(Clone, Debug)]
pub struct Words {
    typed: String,
    line: Line,
    next: usize,
    in_force: InForce,
}

impl Words {
    pub fn new(text: &str) -> Result<Self, Refusal> {
        if text.chars().nth(MAX_LINE_CHARS).is_some() {
            return Err(Refusal::new(format!(
                "A line can have at most {MAX_LINE_CHARS} characters"
            )));
        }
        if text.matches(QUOTES).count() % 2 == 1 {
            return Err(Refusal::new("A quotation mark is not closed"));
        }
        let mut line = Line::new();
        for (index, part) in text.split(QUOTES).enumerate() {
            if index % 2 == 0 {
                line.push_text(part);
            } else {
                let words: Vec<_> = (part.split(|c: char| c.is_whitespace() || c.is_control()))
                    .filter(|word| !word.is_empty())
                    .collect();
                line.push(Token::Quoted(words.join(" ")));
            }
        }
        Ok(Self {
            typed: text.to_owned(),
            line,
            next: 0,
            in_force: InForce::default(),
        })
    }

    /// A line that is to be carried out, as a game with these corrections reads it.
    pub(super) fn order(text: &str, in_force: InForce) -> Result<Self, Refusal> {
        let words = Self {
            in_force,
            ..Self::new(text)?
        };
        if words.in_force(Correction::SIGNS) && !words.is_empty() {
            let mut marks = words.line.marks.iter().enumerate();
            marks.try_for_each(|(index, marks)| marks.check(index == 0))?;
        }
        Ok(words)
    }

    /// Whether the line is read with this correction.
    pub fn in_force(&self, correction: Correction) -> bool {
        self.in_force.has(correction)
    }

    /// The whole line up to any free words, with its signs, which words leave out.
    pub fn unquoted(&self) -> &str {
        self.typed.split(QUOTES).next().unwrap_or_default()
    }

    /// Whether nothing is left.
    pub fn is_empty(&self) -> bool {
        self.rest().is_empty()
    }

    /// Whether nothing is left before the next `;`.
    pub fn at_break(&self) -> bool {
        matches!(self.rest().first(), None | Some(Token::Semicolon))
    }

    /// The next word, without taking it.
    pub fn peek(&self) -> Option<&str> {
        match self.rest().first() {
            Some(Token::Word(word)) => Some(word),
            _ => None,
        }
    }

    /// Takes the next word, whatever it is.
    pub fn word(&mut self) -> Option<String> {
        let word = self.peek()?.to_owned();
        self.next += 1;
        Some(word)
    }

    /// Takes `word` if it comes next.
    pub fn skip(&mut self, word: &str) -> bool {
        self.advance_if(self.peek() == Some(word))
    }

    /// Takes a `;` if it comes next.
    pub fn semicolon(&mut self) -> bool {
        self.advance_if(self.rest().first() == Some(&Token::Semicolon))
    }

    /// Takes all up to the next `;`, and that too, as a line of its own.
    #[must_use]
    pub fn clause(&mut self) -> Self {
        let rest = self.rest().iter();
        let end = self.next + rest.take_while(|it| **it != Token::Semicolon).count();
        let line = Line {
            tokens: self.line.tokens[self.next..end].to_vec(),
            marks: self.line.marks[self.next..=end].to_vec(),
        };
        self.next = end;
        self.semicolon();
        Self {
            typed: self.typed.clone(),
            line,
            next: 0,
            in_force: self.in_force,
        }
    }

    /// Takes free words in quotes if they come next.
    pub fn quoted(&mut self) -> Option<String> {
        let Some(Token::Quoted(text)) = self.rest().first().cloned() else {
            return None;
        };
        self.next += 1;
        Some(text)
    }

    /// Takes `word`, which must come next.
    pub fn keyword(&mut self, word: &str) -> Result<(), Refusal> {
        if self.skip(word) {
            Ok(())
        } else {
            Err(self.expected(&format!("“{word}”")))
        }
    }

    /// Takes a name, or enough of it to be unambiguous.
    pub fn name<T: Clone + PartialEq>(&mut self, lexicon: &Lexicon<T>) -> Result<T, Refusal> {
        let article = usize::from(self.peek() == Some("the") && self.rest().len() > 1);
        let words: Vec<&str> = (self.rest().iter().skip(article))
            .map_while(|token| match token {
                Token::Word(word) => Some(word.as_str()),
                _ => None,
            })
            .collect();
        if words.is_empty() {
            return Err(self.expected(lexicon.noun()));
        }
        let marks = &self.line.marks[self.next + article..];
        if self.in_force(Correction::SIGNS) && self.next > 0 && marks[0].negates() {
            let reason = format!(
                "The sign before {} leaves its meaning in doubt",
                shown(words[0])
            );
            return Err(Refusal::new(reason).hint("Leave out the sign, or the name."));
        }
        let corrected = self.in_force(Correction::PLACE_NAMES);
        let found = lexicon.find(&words, corrected)?;
        let rest = &words[found.length..];
        if corrected
            && found.open_ended
            && marks[found.length].could_join()
            && rest.first().is_some_and(|word| !LINKS.contains(word))
            && let Ok(next) = lexicon.find(rest, corrected)
        {
            let typed = &words[..found.length + next.length];
            return Err(lexicon.one_or_two(typed, [&found.value, &next.value]));
        }
        self.next += article + found.length;
        Ok(found.value)
    }

    /// Whether a comma comes next.
    pub fn at_comma(&self) -> bool {
        self.line.marks[self.next].has_comma()
    }

    /// Whether `=` or an arrow comes next.
    pub fn assigns(&self) -> bool {
        self.line.marks[self.next].assigns()
    }

    /// Takes a whole number if one comes next, and says how it was signed.
    pub fn signed(&mut self) -> Result<Option<(i64, Sign)>, Refusal> {
        let Some((word, number)) = self
            .peek()
            .and_then(|it| Some((it, it.parse::<i64>().ok()?)))
        else {
            return Ok(None);
        };
        let mut found = (number, Sign::None);
        if self.in_force(Correction::SIGNS) {
            let marks = &self.line.marks[self.next..];
            let word_follows = matches!(
                self.rest().get(1),
                Some(Token::Word(next)) if next.starts_with(char::is_alphabetic)
            );
            marks[1].check_after(word, word_follows)?;
            found = match marks[0].sign_of(word)? {
                sign @ (Sign::Minus | Sign::SpacedMinus) if number > 0 => (-number, sign),
                sign => (number, sign),
            };
        }
        self.next += 1;
        Ok(Some(found))
    }

    /// Takes a whole number, which may have a sign. `noun` is such as "a number of units".
    pub fn integer(&mut self, noun: &str) -> Result<i32, Refusal> {
        self.bounded(noun).map(|(number, _)| number)
    }

    /// Takes a whole number that is not below 0.
    pub fn number(&mut self, noun: &str) -> Result<u32, Refusal> {
        self.unsigned(noun).map(|(number, _)| number)
    }

    /// Takes a [number](Self::number) that replaces another, so that `+2` could mean two more.
    pub fn total(&mut self, noun: &str) -> Result<u32, Refusal> {
        let (number, sign) = self.unsigned(noun)?;
        if sign == Sign::Plus {
            self.next -= 1;
            let reason = format!("“+{number}” could mean {number}, or {number} more");
            return Err(Refusal::new(reason).hint("Write the new total, with no sign."));
        }
        Ok(number)
    }

    /// Takes a [number](Self::number), which may have `%` after it.
    pub fn percentage(&mut self, noun: &str) -> Result<u32, Refusal> {
        if let Some(marks) = self.line.marks.get_mut(self.next + 1) {
            marks.drop_percent();
        }
        self.number(noun)
    }

    fn unsigned(&mut self, noun: &str) -> Result<(u32, Sign), Refusal> {
        let (number, sign) = self.bounded(noun)?;
        let unsigned = u32::try_from(number).map(|number| (number, sign));
        unsigned.map_err(|_| {
            self.next -= 1;
            Refusal {
                hint: (sign == Sign::SpacedMinus).then(|| "Leave out the dash.".to_owned()),
                ..Refusal::new(format!("{number} is below 0, and cannot be {noun}"))
            }
        })
    }

    fn bounded(&mut self, noun: &str) -> Result<(i32, Sign), Refusal> {
        let Some(word) = self.peek().filter(|word| is_integer(word)) else {
            return Err(self.expected(noun));
        };
        if !word
            .parse()
            .is_ok_and(|it| (-MAX_NUMBER..=MAX_NUMBER).contains(&it))
        {
            let reason = format!("{} is too large for {noun}", shown(word));
            return Err(Refusal::new(reason));
        }
        let (number, sign) = self.signed()?.ok_or_else(|| self.expected(noun))?;
        Ok((number as i32, sign))
    }

    /// Checks that the line is over.
    pub fn end(&mut self) -> Result<(), Refusal> {
        let refusal = match self.rest() {
            rest if rest.iter().all(|token| *token == Token::Semicolon) => return Ok(()),
            [Token::Semicolon, ..] => Refusal::new("A semicolon cannot join two orders"),
            _ => self.expected("the end of the order"),
        };
        Err(refusal.hint("Write one order on each line."))
    }

    /// A refusal that says what should have come next, and what came.
    pub fn expected(&self, noun: &str) -> Refusal {
        Refusal::new(match self.rest().first() {
            None | Some(Token::Semicolon) => format!("The order stops where it needs {noun}"),
            Some(Token::Word(text) | Token::Quoted(text)) => {
                format!("Expected {noun}, but found {}", shown(text))
            }
        })
    }

    fn rest(&self) -> &[Token] {
        &self.line.tokens[self.next..]
    }

    fn advance_if(&mut self, found: bool) -> bool {
        self.next += usize::from(found);
        found
    }
}

fn is_integer(word: &str) -> bool {
    let digits = word.strip_prefix(['+', '-']).unwrap_or(word);
    !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit())
}

impl<T: Clone + PartialEq> Lexicon<T> {
    /// What `text`, taken as a whole, names.
    pub fn read(&self, text: &str) -> Result<T, Refusal> {
        let mut words = Words::new(text)?;
        let value = words.name(self)?;
        if words.is_empty() {
            Ok(value)
        } else {
            Err(self.unknown(text))
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn places() -> Lexicon<u8> {
        let mut places = Lexicon::new("a place");
        places.add(0, "Lower Town", &["lower-town"]);
        places.add(1, "Lower Field", &[]);
        places.add(2, "Nürnberg", &["nuremberg"]);
        places.add(3, "Town", &[]);
        places.add(4, "Townsend", &[]);
        places
    }

    fn read(line: &str) -> Result<Vec<u8>, String> {
        let mut words = Words::new(line).unwrap();
        let mut found = Vec::new();
        while !words.is_empty() {
            found.push(words.name(&places()).map_err(|why| why.to_string())?);
        }
        Ok(found)
    }

    #[test]
    fn case_spacing_accents_and_punctuation_do_not_matter() {
        let line = "\u{feff}  LOWER\u{a0}Town,  nurnberg -> lower_field, the NÜRNBERG.";
        assert_eq!(read(line), Ok(vec![0, 2, 1, 2]));
    }

    #[test]
    fn a_prefix_will_do_and_a_whole_name_beats_it() {
        assert_eq!(read("low f nur town towns"), Ok(vec![1, 2, 3, 4]));
    }

    #[test]
    fn an_ambiguous_prefix_names_what_it_could_mean() {
        assert_eq!(
            read("lower").unwrap_err(),
            "“lower” could mean Lower Field or Lower Town. Write more of the name."
        );
    }

    #[test]
    fn a_misspelling_is_refused_with_a_suggestion() {
        assert_eq!(
            read("nurnburg").unwrap_err(),
            "“nurnburg” is not a place. Did you mean Nürnberg?"
        );
    }

    #[test]
    fn numbers_keep_their_sign_and_are_never_misread() {
        let integer = |line| Words::new(line).unwrap().integer("a step").ok();
        assert_eq!(["+2", "−1", "3."].map(integer), [2, -1, 3].map(Some));
        assert_eq!(
            ["1.5", ".5", "1/2", "9999999999999", "2x"].map(integer),
            [None; 5]
        );
        assert!(Words::new("-1").unwrap().number("a count").is_err());
    }

    #[test]
    fn free_words_are_kept_as_typed() {
        let mut words = Words::new("say “Ünd;  So\u{7} on”; next").unwrap();
        assert!(words.skip("say"));
        assert_eq!(words.quoted().as_deref(), Some("Ünd; So on"));
        assert!(words.semicolon());
        assert_eq!(words.peek(), Some("next"));
    }
}
