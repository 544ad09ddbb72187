//! A mail as plain text.

use super::blocks::{Block, MailBody, MailLink, OrderExample};
use crate::render::plain::{self, underlined};

pub fn render(body: &MailBody) -> String {
    let head = format!("{}\n{}", underlined(&body.headline, "="), body.kicker);
    let mut parts = vec![head];
    parts.extend(body.blocks.iter().map(block));
    if !body.footer.is_empty() {
        let footer = Vec::from_iter(body.footer.iter().map(block));
        parts.push(format!("-- \n{}", footer.join("\n")));
    }
    parts.retain(|part| !part.is_empty());
    parts.join("\n\n") + "\n"
}

fn block(block: &Block) -> String {
    match block {
        Block::Heading(text) => underlined(text, "-"),
        Block::Lead(text) | Block::Quiet(text) | Block::Verbatim(text) => text.clone(),
        Block::Paragraph(prose) => plain::prose(prose),
        Block::List(items) => lines(items.iter().map(|it| format!("  - {}", plain::prose(it)))),
        Block::Orders(orders) => lines(orders.iter().map(order)),
        // The bar keeps a player's words from passing for ours.
        Block::Message { byline, body } => {
            let breaks = ['\n', '\u{2028}', '\u{2029}'];
            let body = lines(body.split(breaks).map(|line| format!("| {line}")));
            format!("{}:\n{body}", plain::prose(byline))
        }
        Block::Events(events) => plain::events(events),
        Block::Diagrams(diagrams) => plain::diagrams(&Vec::from_iter(diagrams)),
        Block::Panel(panel) => plain::panel(panel),
        Block::Map { url, .. } => format!("The map: {url}"),
        Block::Button(MailLink { label, url }) | Block::Link(MailLink { label, url }) => {
            format!("{label}: {url}")
        }
    }
}

fn order(order: &OrderExample) -> String {
    let notes = order.notes.iter().map(|note| format!("        ({note})"));
    lines([format!("    {}", order.text)].into_iter().chain(notes))
}

fn lines(lines: impl Iterator<Item = String>) -> String {
    Vec::from_iter(lines).join("\n")
}
