//! Players' Markdown as HTML that is safe to put in a page.
//!
//! The event stream is rewritten so that nothing a player typed is lost or obeyed; the sanitiser
//! afterwards is a second wall.

use std::sync::LazyLock;

use linkify::{LinkFinder, LinkKind};
use pulldown_cmark::{
    CowStr, Event, HeadingLevel, LinkType, Options, Parser, Tag, TagEnd, TextMergeStream,
};
use url::Url;

use super::markdown::Markdown;
use super::printable::{Markup, lines};

/// Markup nested deeper than this is dropped, and its text kept.
const MAX_DEPTH: usize = 12;
const SCHEMES: [&str; 3] = ["http", "https", "mailto"];
const TAGS: &str = "a blockquote br code del em h4 h5 h6 hr li ol p pre strong \
                    table tbody td th thead tr ul";

static SANITISER: LazyLock<ammonia::Builder> = LazyLock::new(|| {
    let mut sanitiser = ammonia::Builder::default();
    sanitiser
        .tags(TAGS.split(' ').collect())
        .url_schemes(SCHEMES.into())
        .link_rel(Some("nofollow noopener noreferrer"));
    sanitiser
});

pub fn html(markdown: &str) -> String {
    let options = Options::ENABLE_TABLES | Options::ENABLE_STRIKETHROUGH;
    let parser = Parser::new_ext(markdown, options);
    let mut letter = LetterRenderer::default();
    TextMergeStream::new(parser).for_each(|event| letter.take(event));
    let mut html = String::new();
    pulldown_cmark::html::push_html(&mut html, letter.events.into_iter());
    SANITISER.clean(&html).to_string()
}

/// The Markdown that starts a reply.
pub fn quote(author: &str, markdown: &str) -> String {
    let opening = format!("**{}** wrote:", Markdown::text(author.trim()));
    let body = markdown.trim_end().replace("\r\n", "\n");
    let quoted = [&opening, ""].into_iter().chain(body.split(['\n', '\r']));
    lines(quoted.map(|line| format!("> {line}").trim_end().to_owned())) + "\n\n"
}

#[derive(Default)]
struct LetterRenderer<'a> {
    events: Vec<Event<'a>>,
    /// How to close each open tag, or `None` where it was dropped.
    open: Vec<Option<TagEnd>>,
}

impl<'a> LetterRenderer<'a> {
    fn take(&mut self, event: Event<'a>) {
        match event {
            Event::Start(tag) => {
                let tag = self.allowed(tag);
                self.open.push(tag.as_ref().map(Tag::to_end));
                self.events.extend(tag.map(Event::Start));
            }
            Event::End(_) => self.close(),
            Event::Text(text) if !self.within(TagEnd::Link) && !self.within(TagEnd::CodeBlock) => {
                self.link_addresses(&text);
            }
            Event::Html(line) => {
                let text = Event::Text(line.trim_end().to_owned().into());
                self.events.extend([text, Event::HardBreak]);
            }
            Event::InlineHtml(text) => self.events.push(Event::Text(text)),
            Event::SoftBreak => self.events.push(Event::HardBreak),
            event => self.events.push(event),
        }
    }

    fn allowed(&self, tag: Tag<'a>) -> Option<Tag<'a>> {
        match tag {
            _ if self.open.len() >= MAX_DEPTH => None,
            Tag::Link { .. } | Tag::Image { .. } if self.within(TagEnd::Link) => None,
            Tag::Link {
                link_type: LinkType::Email,
                dest_url,
                ..
            } => link(format!("mailto:{dest_url}").into()),
            // An image would tell its host who read the letter, and when.
            Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. } => link(dest_url),
            Tag::Heading { level, .. } => Some(demoted(level)),
            Tag::HtmlBlock => Some(Tag::Paragraph),
            tag => Some(tag),
        }
    }

    fn close(&mut self) {
        let Some(end) = self.open.pop().flatten() else {
            return;
        };
        match self.events.last() {
            // A link with no words would be invisible.
            Some(Event::Start(Tag::Link { dest_url, .. })) => {
                self.events.push(Event::Text(dest_url.clone()));
            }
            Some(Event::HardBreak) => drop(self.events.pop()),
            _ => {}
        }
        self.events.push(Event::End(end));
    }

    fn within(&self, tag: TagEnd) -> bool {
        self.open
            .iter()
            .take(MAX_DEPTH)
            .any(|&end| end == Some(tag))
    }

    fn link_addresses(&mut self, text: &str) {
        for span in LinkFinder::new().kinds(&[LinkKind::Url]).spans(text) {
            let words = CowStr::from(span.as_str().to_owned());
            match span.kind().and_then(|_| link(words.clone())) {
                Some(tag) => self.events.extend([
                    Event::Start(tag),
                    Event::Text(words),
                    Event::End(TagEnd::Link),
                ]),
                None => self.events.push(Event::Text(words)),
            }
        }
    }
}

fn link(dest_url: CowStr) -> Option<Tag> {
    let same_site = dest_url.starts_with(['/', '#']) && !dest_url.starts_with("//");
    let known = Url::parse(&dest_url).is_ok_and(|url| SCHEMES.contains(&url.scheme()));
    (same_site || known).then_some(Tag::Link {
        link_type: LinkType::Inline,
        dest_url,
        title: "".into(),
        id: "".into(),
    })
}

/// A letter's headings rank below those of the page around it.
fn demoted(level: HeadingLevel) -> Tag<'static> {
    Tag::Heading {
        level: HeadingLevel::try_from(level as usize + 3).unwrap_or(HeadingLevel::H6),
        id: None,
        classes: Vec::new(),
        attrs: Vec::new(),
    }
}
