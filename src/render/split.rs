//! Cutting a long text into posts.

/// Markdown posts of at most `most` UTF-16 units, the stricter way to count characters. If there are
/// several, each ends by saying which part of `subject` it is.
pub fn posts(text: &str, subject: &str, most: usize) -> Vec<String> {
    let text = text.trim();
    if length(text) <= most {
        return vec![text.to_owned()];
    }
    let footer = |part, parts| format!("\n\n*{subject}, part {part} of {parts}.*");
    let room = most.saturating_sub(length(&footer(text.len(), text.len())));
    let (mut parts, mut rest) = (Vec::new(), text);
    while !rest.is_empty() {
        let (part, after) = rest.split_at(cut(rest, room, &["\n\n#", "\n\n", "\n", " "]));
        parts.push(part.trim_end());
        rest = after.trim_start();
    }
    let numbered = parts.iter().zip(1..);
    numbered
        .map(|(part, number)| format!("{part}{}", footer(number, parts.len())))
        .collect()
}

pub fn length(text: &str) -> usize {
    text.encode_utf16().count()
}

/// Where the first part ends: at the first kind of break that leaves it at least half full.
pub(super) fn cut(text: &str, room: usize, breaks: &[&str]) -> usize {
    let mut used = 0;
    let overflow = text.char_indices().find(|&(index, c)| {
        used += c.len_utf16();
        used > room && index > 0
    });
    let Some((end, _)) = overflow else {
        return text.len();
    };
    let fits = &text[..end];
    let late = |at: &usize| *at > end / 2;
    (breaks.iter())
        .find_map(|mark| fits.rfind(mark).filter(late))
        // A backslash stays with what it escapes.
        .or(Some(fits.trim_end_matches('\\').len()).filter(late))
        .unwrap_or(end)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_post_is_too_long_and_nothing_is_lost() {
        let unspaced = |text: &str| text.split_whitespace().collect::<String>();
        for unit in ["word ", "🎲", "\\*", "\\\\", "line\n", "é\n\n# Heading\n\n"] {
            let text = unit.repeat(300);
            let posts = posts(&text, "Report 1", 100);
            assert!(posts.iter().all(|post| length(post) <= 100), "{unit}");
            let bodies = posts
                .iter()
                .map(|post| post.rsplit_once("\n\n*Report 1").unwrap().0);
            assert_eq!(unspaced(&bodies.collect::<String>()), unspaced(&text));
        }
    }

    #[test]
    fn a_text_that_just_fits_is_left_whole() {
        assert_eq!(posts(&"x".repeat(100), "Report 1", 100), ["x".repeat(100)]);
    }
}
