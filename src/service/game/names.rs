//! Telling when one person's name could pass for another's.

use unicode_security::skeleton;

use crate::engine::fold;

/// The same for names that differ only in case, accents, spacing, punctuation or letters that look
/// alike (Unicode's UTS 39).
pub fn likeness(name: &str) -> String {
    // A capital can look like one letter, and its small form like another.
    let shapes = String::from_iter(skeleton(&fold(&String::from_iter(skeleton(name)))));
    let letters = shapes
        .replace('i', "l")
        .replace(|c: char| !c.is_alphanumeric(), "");
    if letters.is_empty() { shapes } else { letters }
}

pub fn look_alike(one: &str, other: &str) -> bool {
    likeness(one) == likeness(other)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_copy_is_known_however_it_is_disguised() {
        for copy in [
            "ann MILLER",
            "Ann  Miller.",
            "Änn Miller",
            "Аnn Мiller",
            "Ann MiIler",
            "Ann Mi1ler",
            "Ann\u{200d}Miller",
        ] {
            assert!(look_alike("Ann Miller", copy), "{copy}");
        }
    }

    #[test]
    fn other_names_are_not_copies() {
        for (one, other) in [
            ("Ann", "Anna"),
            ("Player 2", "Player 3"),
            ("♔", "♕"),
            ("李", "王"),
        ] {
            assert!(!look_alike(one, other), "{one}");
        }
    }
}
