//! The text of a file that someone brings: a scenario, a pack or a case.

use std::borrow::Cow;
use std::ops::Range;

use serde::Deserialize;
use serde::de::DeserializeOwned;
use toml_parser::Source;
use toml_parser::lexer::TokenKind;

use super::FileError;

/// The largest scenario or case file.
pub const MAX_FILE_BYTES: usize = 256 * 1024;

/// Reads UTF-8, or UTF-16 with a byte-order mark, as a shell on Windows saves it.
pub fn decode(bytes: &[u8]) -> Result<Cow<'_, str>, FileError> {
    let (text, _, malformed) = encoding_rs::UTF_8.decode(bytes);
    match text.find(char::REPLACEMENT_CHARACTER).filter(|_| malformed) {
        None => Ok(text),
        Some(bad) => Err(FileError::at(
            &text,
            bad,
            "a character here is not UTF-8: type it again, and save the file as UTF-8",
        )),
    }
}

/// The text of a TOML file, within the size limit.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct FileText {
    text: String,
    is_new: bool,
}

impl FileText {
    pub fn decode(bytes: &[u8]) -> Result<Self, FileError> {
        if bytes.len() > MAX_FILE_BYTES {
            let limit = MAX_FILE_BYTES / 1024;
            return Err(FileError::new(format!(
                "the file is larger than {limit} KiB"
            )));
        }
        Ok(Self {
            text: tidy(&decode(bytes)?),
            is_new: true,
        })
    }

    /// A game's own copy, exactly as it was stored.
    pub fn stored(text: &str) -> Result<Self, FileError> {
        // An export could hold any text. One from Windows-1252 grew up to threefold as it was read.
        if text.len() > 3 * MAX_FILE_BYTES {
            return Err(FileError::new(
                "its scenario is larger than any that a server takes",
            ));
        }
        Ok(Self {
            text: text.to_owned(),
            is_new: false,
        })
    }

    /// A check that an earlier release lacked is only for new files, so that its games go on.
    pub fn is_new(&self) -> bool {
        self.is_new
    }

    pub fn as_str(&self) -> &str {
        &self.text
    }

    /// Use [`toml::Spanned`] in `T` for values that [`FileText::error_at`] may have to point at.
    pub fn parse<T: DeserializeOwned>(&self) -> Result<T, FileError> {
        toml::from_str(&self.text).map_err(|error| {
            self.error_at(
                error.span().unwrap_or_default(),
                in_plain_words(error.message()),
            )
        })
    }

    /// An error on the line where `span` begins.
    pub fn error_at(&self, span: Range<usize>, cause: impl Into<String>) -> FileError {
        FileError::at(&self.text, span.start, cause)
    }

    /// The game that the file says it is for.
    pub fn game(&self) -> Result<toml::Spanned<String>, FileError> {
        #[derive(Deserialize)]
        struct Header {
            game: Option<toml::Spanned<String>>,
        }
        let cause =
            "the file names no game, as a scenario or a case does, and no format, as a pack does";
        let Header { game } = self.parse()?;
        game.ok_or_else(|| self.error_at(0..0, cause))
    }
}

/// Takes out what a forum post adds to a file: no-break spaces, and the fences round it. Line ends
/// become plain. Strings are left exactly as they are.
fn tidy(text: &str) -> String {
    // Two spaces are as long as the one that they replace, so a token has one span in both texts.
    let spaced = text.replace('\u{a0}', "  ");
    let mut tidy = String::with_capacity(text.len());
    let mut in_fence = false;
    for token in Source::new(&spaced).lex() {
        let (kind, written) = (
            token.kind(),
            &text[token.span().start()..token.span().end()],
        );
        let opens_line = tidy.is_empty() || tidy.ends_with('\n');
        in_fence =
            kind != TokenKind::Newline && (in_fence || (opens_line && written.starts_with("```")));
        match kind {
            _ if in_fence => {}
            TokenKind::Newline => tidy.push('\n'),
            TokenKind::Whitespace => tidy.push_str(&written.replace('\u{a0}', " ")),
            _ => tidy.push_str(written),
        }
    }
    tidy
}

/// The TOML reader speaks of Rust's types, which a file's author has never met.
fn in_plain_words(cause: &str) -> String {
    let plain = match cause.rsplit_once(", expected ") {
        Some(("invalid type: map", "a sequence")) => {
            "this must be a list: a heading takes double brackets, as in [[deck]]"
        }
        Some((_, "a sequence")) => {
            "this must be a list in square brackets, even if it has one item"
        }
        Some((found, "i8" | "i32" | "i64" | "u8" | "u16" | "u32" | "u64" | "usize")) => {
            if found.starts_with("invalid value") {
                "this number is out of range"
            } else {
                "this must be a whole number, with no quotes and no point"
            }
        }
        Some((_, "a boolean")) => "this must be true or false, with no quotes",
        Some((_, "a string")) => "this must be text in quotes",
        _ => cause,
    };
    plain.replacen("unknown variant", "unknown value", 1)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_reads_the_same_however_an_editor_saved_it() {
        let plain = FileText::decode("a = \"Ö\"\nb = 1\n".as_bytes()).unwrap();
        let utf16: Vec<u8> = ("\u{feff}a = \"Ö\"\r\nb = 1\r\n".encode_utf16())
            .flat_map(u16::to_le_bytes)
            .collect();
        for bytes in [
            "\u{feff}a = \"Ö\"\r\nb = 1\r\n".as_bytes(),
            "a = \"Ö\"\rb = 1\r".as_bytes(),
            &utf16,
            "a\u{a0}=\u{a0}\"Ö\"\nb = 1\n``` end".as_bytes(),
        ] {
            assert_eq!(FileText::decode(bytes).unwrap(), plain);
        }
    }

    #[test]
    fn a_byte_that_is_not_utf_8_is_refused_with_its_line_and_the_cure() {
        let file = ["a = \"Münster\"\r\n\r\nb = \"".as_bytes(), b"\xd6\"\n"].concat();
        let error = FileText::decode(&file).unwrap_err().to_string();
        assert!(error.starts_with("line 3: ") && error.contains("save the file as UTF-8"));
    }

    #[test]
    fn nothing_inside_a_string_is_rewritten() {
        let file = "a = \"O\u{308}\u{a0}!\"\nb = '''\n```\n\u{a0}x\n```\n'''\n";
        assert_eq!(FileText::decode(file.as_bytes()).unwrap().as_str(), file);
    }

    #[test]
    fn a_fault_names_its_line() {
        let text = FileText::decode(b"# note\n\ngame = 7\n").unwrap();
        assert_eq!(text.game().unwrap_err().line, Some(3));
    }

    #[test]
    fn deep_nesting_is_a_fault() {
        let text = FileText::decode(format!("game = {}", "[".repeat(100_000)).as_bytes()).unwrap();
        assert_eq!(text.game().unwrap_err().line, Some(1));
    }
}
