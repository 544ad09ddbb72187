//! BBCode, in the few tags that forums agree on: `b`, `i`, `u`, `url`, `img` and `code`.
//!
//! Sizes, lists and tables differ from one forum to the next, so none is used.

use super::gazette::{self, Markup};
use super::{Sheet, plain};
use crate::engine::Table;

pub fn report(sheet: &Sheet) -> String {
    gazette::report::<BbCode>(sheet)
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

    fn table(table: &Table) -> String {
        format!("[code]\n{}\n[/code]", Self::escape(&plain::table(table)))
    }
}
