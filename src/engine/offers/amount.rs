//! The number in a term. In every game's order text it is the second word, as in `debt 3 spain to france`.

pub fn amount_in(term: &str) -> Option<i32> {
    term.split(' ').nth(1)?.parse().ok()
}

/// A term with no number stays as it is.
pub fn with_amount(term: &str, amount: i32) -> String {
    let amount = amount.to_string();
    let mut words = Vec::from_iter(term.split(' '));
    if amount_in(term).is_some() {
        words[1] = &amount;
    }
    words.join(" ")
}
