//! The text of a mail that has only HTML.

use html2text::{Handle, config};

use crate::engine::Refusal;

const MAX_TAGS: usize = 20_000;
const MAX_DEPTH: usize = 100;
/// Wider than any order or letter, so that no line is broken.
const WIDTH: usize = 20_000;

/// A `<blockquote>` becomes lines that begin with `>`, so one reader serves both kinds of mail.
pub fn to_text(markup: &str) -> Result<String, Refusal> {
    let too_intricate = || {
        Refusal::new("Your mail's HTML is too intricate to read")
            .hint("Send it as plain text, or delete what it quotes.")
    };
    if markup.matches('<').count() > MAX_TAGS {
        return Err(too_intricate());
    }
    let config = config::plain_no_decorate().raw_mode(true);
    let config = config.link_footnotes(false).allow_width_overflow();
    let page = config.parse_html(markup.as_bytes());
    let page = page.ok().filter(|page| is_shallow(&page.document));
    let tree = config.dom_to_render_tree(&page.ok_or_else(too_intricate)?);
    tree.and_then(|tree| config.render_to_string(tree, WIDTH))
        .map_err(|_| too_intricate())
}

fn is_shallow(document: &Handle) -> bool {
    let mut level = vec![document.clone()];
    for _ in 0..MAX_DEPTH {
        let children = level.iter().flat_map(|node| node.children.borrow().clone());
        level = children.collect();
    }
    level.is_empty()
}
