//! Ids and text that are safe to put in a feed's XML.

use crate::engine::Digest;

/// A version 8 UUID (RFC 9562) that follows from `id` alone, and so from no title or address.
pub fn urn(id: &str) -> String {
    let hex = Digest::of(format!("feed {id}")).to_string();
    let part = |from, to| &hex[from..to];
    format!(
        "urn:uuid:{}-{}-8{}-8{}-{}",
        part(0, 8),
        part(8, 12),
        part(12, 15),
        part(15, 18),
        part(18, 30)
    )
}

/// XML cannot carry these even escaped. Markdown can spell them, as in `&#1;`.
pub fn fit_for_xml(text: &str) -> String {
    let unfit = |c: char| {
        (c.is_control() && !matches!(c, '\n' | '\t')) || matches!(c, '\u{fffe}' | '\u{ffff}')
    };
    text.replace(unfit, "")
}
