//! A mail's HTML as text.

use html2text::{Handle, config};

use crate::engine::Refusal;

const MAX_TAGS: usize = 20_000;
const MAX_DEPTH: usize = 100;
/// Wider than any order or letter, so that no line is broken.
const WIDTH: usize = 20_000;

/// A `<blockquote>` becomes lines that begin with `>`, so one reader serves both kinds of mail.
pub fn to_text(markup: &str) -> Result<String, Refusal> {
    to_text_with(markup, |_, _| None)
}

/// `replace` is given each tag's name and attributes, and may give markup to stand in its place.
pub fn to_text_with(
    markup: &str,
    replace: impl FnMut(&str, &str) -> Option<String>,
) -> Result<String, Refusal> {
    let too_intricate = || {
        Refusal::new("Your mail's HTML is too intricate to read")
            .hint("Send it as plain text, or delete what it quotes.")
    };
    if markup.matches('<').count() > MAX_TAGS {
        return Err(too_intricate());
    }
    let config = config::plain_no_decorate().raw_mode(true);
    let config = config.link_footnotes(false).allow_width_overflow();
    let page = config.parse_html(without_attributes(markup, replace).as_bytes());
    let page = page.ok().filter(|page| is_shallow(&page.document));
    let tree = config.dom_to_render_tree(&page.ok_or_else(too_intricate)?);
    tree.and_then(|tree| config.render_to_string(tree, WIDTH))
        .map_err(|_| too_intricate())
}

/// Words need no attribute, and a sender can abuse them: the parser's time grows with the square of
/// their number, and the renderer adds up `colspan` and `start` unchecked.
fn without_attributes(
    mut markup: &str,
    mut replace: impl FnMut(&str, &str) -> Option<String>,
) -> String {
    let (mut kept, mut strokes) = (String::new(), Strikethrough::default());
    while let Some((text, tag)) = markup.split_once('<') {
        kept.extend([text, "<"]);
        let name = tag.strip_prefix('/').unwrap_or(tag);
        markup = if let Some(comment) = tag.strip_prefix("!--") {
            kept.push_str("!---->");
            comment.split_once("-->").unwrap_or_default().1
        } else if name.starts_with(|c: char| c.is_ascii_alphabetic()) {
            let rest = name.trim_start_matches(|c| !" \t\n\x0c\r/>".contains(c));
            let (end, after) = end_of_tag(rest);
            let name = &tag[..tag.len() - rest.len()];
            let attributes = &rest[..rest.len() - after.len()];
            kept.pop();
            kept +=
                &replace(name, attributes).unwrap_or_else(|| strokes.tag(name, attributes, end));
            after
        } else {
            tag
        };
    }
    kept + markup
}

/// The renderer knows text that is struck out only by `<s>` and `<del>`.
#[derive(Default)]
struct Strikethrough {
    /// The element whose style strikes out, and how many of its name are open.
    open: Option<(String, usize)>,
}

impl Strikethrough {
    /// The tag without its attributes, and with any `<s>` or `</s>` that they stand for.
    fn tag(&mut self, name: &str, attributes: &str, end: &str) -> String {
        let name = name.to_ascii_lowercase().replace("strike", "s");
        let tag = format!("<{name}{end}");
        match &mut self.open {
            None if attributes.to_ascii_lowercase().contains("line-through") => {
                self.open = Some((name, 1));
                return tag + "<s>";
            }
            Some((struck, depth)) if *struck == name => *depth += 1,
            Some((struck, depth)) if name.strip_prefix('/') == Some(struck) => *depth -= 1,
            _ => {}
        }
        match self.open.take_if(|(_, depth)| *depth == 0) {
            Some(_) => format!("</s>{tag}"),
            None => tag,
        }
    }
}

/// How the tag that has these attributes is closed, and what follows it.
fn end_of_tag(mut attributes: &str) -> (&'static str, &str) {
    while let Some(at) = attributes.find(['=', '>']) {
        let (before, rest) = (&attributes[..at], &attributes[at + 1..]);
        if attributes[at..].starts_with('>') {
            return (if before.ends_with('/') { "/>" } else { ">" }, rest);
        }
        let value = rest.trim_ascii_start();
        attributes = match value.chars().next() {
            Some(quote @ ('"' | '\'')) => value[1..].split_once(quote).unwrap_or_default().1,
            _ => value,
        };
    }
    (">", "")
}

fn is_shallow(document: &Handle) -> bool {
    let mut level = vec![document.clone()];
    for _ in 0..MAX_DEPTH {
        let children = level.iter().flat_map(|node| node.children.borrow().clone());
        level = children.collect();
    }
    level.is_empty()
}
