//! Lengths of time, in words.

use jiff::SignedDuration;

use crate::engine::list;

/// Such as "2 days and 6 hours": the two largest units.
pub fn in_words(duration: SignedDuration) -> String {
    let mut left = duration.as_secs().max(0);
    let units = [
        (86_400, "day"),
        (3600, "hour"),
        (60, "minute"),
        (1, "second"),
    ];
    let counts = units.map(|(size, unit)| {
        let count = left / size;
        left %= size;
        (count, unit)
    });
    let largest = counts
        .into_iter()
        .skip_while(|(count, unit)| *count == 0 && *unit != "second")
        .take(2);
    let parts = largest
        .enumerate()
        .filter(|(index, (count, _))| *index == 0 || *count > 0);
    list(
        parts.map(|(_, (count, unit))| {
            format!("{count} {unit}{}", if count == 1 { "" } else { "s" })
        }),
        "and",
    )
}
