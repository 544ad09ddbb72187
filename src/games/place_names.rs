//! The German and English names of places. They are no part of a scenario, so games in play have them.

use std::collections::HashMap;
use std::sync::LazyLock;

use crate::engine::words_of;

static OTHERS: LazyLock<HashMap<Vec<String>, Vec<&str>>> = LazyLock::new(|| {
    let mut others = HashMap::<_, Vec<_>>::new();
    let lines = include_str!("../../data/place-names.txt").lines();
    for line in lines.filter(|line| !line.starts_with('#')) {
        for name in line.split(", ") {
            others
                .entry(words_of(name))
                .or_default()
                .extend(line.split(", "));
        }
    }
    others
});

/// Every name of the place whose name has these folded words.
pub fn other_names(words: &[String]) -> &'static [&'static str] {
    OTHERS.get(words).map_or(&[], Vec::as_slice)
}
