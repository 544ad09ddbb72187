//! A post's Markdown as plain lines, for a report.

use pulldown_cmark::{Event, LinkType, Parser, Tag, TagEnd};

/// Any more run on in the last.
const MOST_LINES: usize = 50;

pub fn of(markdown: &str) -> Vec<String> {
    let (mut text, mut links) = (String::new(), Vec::new());
    for event in Parser::new(markdown) {
        match event {
            Event::Text(words)
            | Event::Code(words)
            | Event::Html(words)
            | Event::InlineHtml(words) => text += &words,
            Event::Start(
                Tag::Link {
                    link_type,
                    dest_url,
                    ..
                }
                | Tag::Image {
                    link_type,
                    dest_url,
                    ..
                },
            ) => {
                links.push(
                    Some(dest_url)
                        .filter(|_| !matches!(link_type, LinkType::Autolink | LinkType::Email)),
                );
            }
            Event::End(TagEnd::Link | TagEnd::Image) => {
                text.extend(links.pop().flatten().map(|url| format!(" ({url})")))
            }
            Event::Start(Tag::BlockQuote(_)) => text += "\n“",
            Event::End(TagEnd::BlockQuote(_)) => text = format!("{}”\n", text.trim_end()),
            Event::SoftBreak
            | Event::HardBreak
            | Event::Start(Tag::Item)
            | Event::End(TagEnd::Paragraph | TagEnd::Heading(_) | TagEnd::Item) => text.push('\n'),
            _ => {}
        }
    }
    let lines = text.lines().map(str::trim).filter(|it| !it.is_empty());
    let mut lines = Vec::from_iter(lines.map(str::to_owned));
    if lines.len() > MOST_LINES {
        let rest = lines.split_off(MOST_LINES - 1).join(" / ");
        lines.push(rest);
    }
    lines
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_marks_go_and_the_words_stay() {
        let post = "# Turn 3\n> Hold\n> fast\n\n**Lyon** to `R36` <b>\n1. See [my log](https://a.org/1)\n2. <https://a.org/2>";
        assert_eq!(
            of(post),
            [
                "Turn 3",
                "“Hold",
                "fast”",
                "Lyon to R36 <b>",
                "See my log (https://a.org/1)",
                "https://a.org/2"
            ]
        );
        assert_eq!(of(&"a\n".repeat(52))[49..], ["a / a / a"]);
    }
}
