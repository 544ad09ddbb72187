//! BBCode, in the few tags that forums agree on: `b`, `i`, `u`, `url`, `img` and `code`.
//!
//! Sizes, lists and tables differ from one forum to the next, so none is used.

use super::printable::{self, Markup};
use super::{PrintableReport, plain, split};
use crate::engine::{Panel, Table};

/// What many forums allow in a post.
const MOST_CHARS: usize = 10_000;
/// For a part's last line, and the tags that are closed at a cut and opened after it.
const RESERVED_CHARS: usize = 100;

pub(crate) fn report(printable: &PrintableReport) -> String {
    printable::report::<BbCode>(printable)
}

/// The text of [`report`] as posts that each fit a forum, and each close every tag that they open.
pub fn parts(text: &str, number: u32) -> Vec<String> {
    // A browser sends a line's end as two characters.
    let text = text.trim().replace('\n', "\r\n");
    if split::length(&text) < MOST_CHARS - RESERVED_CHARS {
        return vec![text.replace('\r', "") + "\n"];
    }
    let breaks = ["\r\n\r\n[b][u]", "\r\n\r\n", "\r\n", " ", "["];
    let (mut parts, mut rest, mut open) = (Vec::new(), text.as_str(), Vec::new());
    while !rest.is_empty() {
        let (part, after) = rest.split_at(split::cut(rest, MOST_CHARS - RESERVED_CHARS, &breaks));
        let reopened = String::from_iter(open.iter().map(|tag| format!("[{tag}]")));
        follow_tags(part, &mut open);
        let closed = String::from_iter(open.iter().rev().map(|tag| format!("[/{tag}]")));
        parts.push(format!("{reopened}{}{closed}", part.replace('\r', "")));
        rest = after.trim_start_matches(['\r', '\n']);
    }
    let numbered = parts.iter().zip(1..).map(|(part, place)| {
        let which = format!("Report {number}, part {place} of {}.", parts.len());
        format!("{part}\n\n{}\n", BbCode::aside(&which))
    });
    numbered.collect()
}

pub(crate) fn panel(panel: &Panel) -> String {
    printable::panel::<BbCode>(panel)
}

/// Every `[` begins a tag of ours. A link or a picture is a short paragraph, and is never cut.
fn follow_tags<'a>(text: &'a str, open: &mut Vec<&'a str>) {
    for (tag, _) in text
        .split('[')
        .skip(1)
        .filter_map(|rest| rest.split_once(']'))
    {
        if tag.starts_with('/') {
            open.pop();
        } else {
            open.push(tag);
        }
    }
}

struct BbCode;

impl Markup for BbCode {
    const BULLET: &str = "• ";

    /// BBCode has no portable escape, and a forum may strip an invisible character before it parses.
    /// So whatever could open a tag or mention a member becomes its full-width twin.
    fn escape(text: &str) -> String {
        let twin = |c| match c {
            '[' => '［',
            ']' => '］',
            '@' => '＠',
            _ => c,
        };
        text.chars().map(twin).collect()
    }

    fn strong(text: &str) -> String {
        format!("[b]{text}[/b]")
    }

    fn aside(text: &str) -> String {
        format!("[i]{text}[/i]")
    }

    fn title(text: &str) -> String {
        Self::strong(text)
    }

    fn heading(text: &str) -> String {
        format!("[b][u]{text}[/u][/b]")
    }

    fn image(_label: &str, url: &str) -> String {
        format!("[img]{url}[/img]")
    }

    fn link(label: &str, url: &str) -> String {
        format!("[url={url}]{label}[/url]")
    }

    fn verbatim(lines: &str) -> String {
        format!("[code]\n{}\n[/code]", Self::escape(lines))
    }

    fn table(table: &Table) -> String {
        Self::verbatim(&plain::table(table))
    }
}
