//! Sanitises a file's name.

use unicode_normalization::UnicodeNormalization;

use crate::service::FileKind;

/// In UTF-8 this many stay within the 255 bytes that file systems allow.
const MOST_CHARS: usize = 60;

/// The sender's name for it, with no folder, no markup, and the extension of what it really is.
pub fn safe(sent_as: &str, kind: FileKind) -> String {
    let name = sent_as.rsplit(['/', '\\']).next().unwrap_or_default();
    let is_extension = |end: &str| end.starts_with(|c: char| c.is_ascii_alphabetic());
    let stem = match name.rsplit_once('.') {
        Some((stem, end)) if is_extension(end) => stem,
        _ => name,
    };
    let stem: String = stem.nfc().take(MOST_CHARS).collect();
    let words = stem.split(|c: char| !c.is_alphanumeric() && !"-_.()".contains(c));
    let stem = Vec::from_iter(words.filter(|word| !word.is_empty())).join(" ");
    let stem = match stem.trim_matches(['.', '-', ' ']) {
        "" => kind.noun(),
        stem => stem,
    };
    format!("{stem}.{}", kind.extension())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_keeps_its_words_and_nothing_else() {
        for (sent, kept) in [
            ("Turn 3.2 (final).PNG", "Turn 3.2 (final).png"),
            ("Turn 3.2", "Turn 3.2.png"),
            ("Lu\u{308}tzen.jpeg", "Lützen.png"),
            (r"C:\Users\me\board.html", "board.png"),
            ("../../.profile.exe", "profile.png"),
            ("a\"; x=<b>\r\n\u{202e}c.png", "a x b c.png"),
            ("", "picture.png"),
            ("...", "picture.png"),
        ] {
            assert_eq!(safe(sent, FileKind::Png), kept);
        }
        assert!(safe(&"𝔸".repeat(300), FileKind::Webp).len() <= 255);
    }
}
