//! Text that is probably not a legal order.

use chancery::engine::Chance;

/// Words that have tripped parsers.
const AWKWARD: &[&str] = &[
    "0",
    "-1",
    "+0",
    "255",
    "256",
    "2147483647",
    "-2147483648",
    "4294967295",
    "99999999999999999999",
    ";",
    "\"",
    "\"\"",
    "{area}",
    "<script>",
    "to",
    "İ",
    "\u{0}",
    "\u{202e}",
    "🏰",
];

/// No game has this order.
pub const NONSENSE: &str = "defenestrate";

/// A few characters of any kind.
pub fn noise(chance: &mut Chance) -> String {
    let character = |_| {
        let bound = *chance.pick(&[0x80, 0x80, 0x800, 0x11_0000]).unwrap();
        char::from_u32(chance.below(bound))
    };
    (0..12).filter_map(character).collect()
}

/// `text` with one word dropped, doubled, cut short or replaced, perhaps by a word of `other`.
pub fn mutated(text: &str, other: &str, chance: &mut Chance) -> String {
    let mut words: Vec<&str> = text.split(' ').collect();
    let others: Vec<&str> = other.split(' ').collect();
    let at = chance.below(words.len() as u32) as usize;
    match chance.below(6) {
        0 => words[at] = "",
        1 => words.insert(at, words[at]),
        2 => words[at] = &words[at][..words[at].floor_char_boundary(1)],
        3 => words[at] = chance.pick(&others).unwrap(),
        _ => {
            let number = words.iter().position(|word| word.parse::<i64>().is_ok());
            words[number.unwrap_or(at)] = chance.pick(AWKWARD).unwrap();
        }
    }
    words.join(" ")
}
