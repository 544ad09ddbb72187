//! Text that shows nothing.

use icu_properties::props::{DefaultIgnorableCodePoint, GeneralCategory};
use icu_properties::{CodePointMapData, CodePointSetData};

/// Drawn as nothing, though Unicode has no property that says so: the Braille blank, the
/// placeholder for an object, the Egyptian blanks, the Khitan filler and the null notehead.
const BLANKS: &str = "\u{2800}\u{fffc}\u{13441}\u{13442}\u{16fe4}\u{1d159}";

/// Whether a reader would see nothing. Joiners and selectors are needed beside other characters,
/// as in emoji and in Persian, so they are never taken out: they only do not count.
pub fn is_blank(text: &str) -> bool {
    use GeneralCategory::{Control, Format};
    let ignorable = CodePointSetData::new::<DefaultIgnorableCodePoint>();
    let category = CodePointMapData::<GeneralCategory>::new();
    text.chars().all(|c| {
        c.is_whitespace()
            || matches!(category.get(c), Control | Format)
            || ignorable.contains(c)
            || BLANKS.contains(c)
    })
}
