//! Our own rules pages and manuals, with an anchor for every numbered rule.
//!
//! The source is trusted: its HTML passes through. Players' words go to [`letter`](super::letter).

use pulldown_cmark::{Event, HeadingLevel, Options, Parser, Tag, TagEnd, TextMergeStream};

use crate::engine::count;

const RULING: &str = r#"<abbr class="ruling" title="Our own ruling, not the published game’s">"#;
/// A wide table scrolls by itself on a phone, by keyboard too.
const TABLE_FRAME: &str = r#"<div class="scroll" tabindex="0">"#;

pub struct Rulebook {
    pub html: String,
    /// The anchor and the title of each section.
    pub contents: Vec<(String, String)>,
}

/// `## 4. Title` becomes `#rule-4`, and item 2 of its numbered list `#rule-4.2`.
/// `address` says where the site serves a file that a link names, if it does.
pub fn html(markdown: &str, address: fn(&str) -> Option<String>) -> Rulebook {
    let mut page = RulebookRenderer::default();
    let parser = Parser::new_ext(markdown, Options::ENABLE_TABLES);
    TextMergeStream::new(parser).for_each(|event| page.take(relinked(event, address)));
    let mut html = String::new();
    pulldown_cmark::html::push_html(&mut html, page.events.into_iter());
    Rulebook {
        // Columns are aligned by inline styles, which the content security policy forbids.
        html: html.replace(r#" style="text-align: "#, r#" class="align-"#),
        contents: page.contents,
    }
}

/// Puts a scenario's own figures into a rules page, in the place of each `<data value="KEY">…</data>`.
///
/// A word after the key is the noun that the figure counts, or `halves` for one that is kept in those.
pub fn with_figures(markdown: &str, figure: impl Fn(&str) -> Option<String>) -> String {
    let (mut text, mut rest) = (String::new(), markdown);
    while let Some((before, marked)) = rest.split_once("<data value=\"")
        && let Some((name, marked)) = marked.split_once("\">")
        && let Some((usual, after)) = marked.split_once("</data>")
    {
        let (key, noun) = name.split_once(' ').unwrap_or((name, ""));
        let own = figure(key).map(|own| match (noun, own.parse::<u32>()) {
            ("halves", Ok(halves)) => (f64::from(halves) / 2.0).to_string(),
            ("", _) | (_, Err(_)) => own,
            (noun, Ok(number)) => count(number, noun),
        });
        text = text + before + own.as_deref().unwrap_or(usual);
        rest = after;
    }
    text + rest
}

#[derive(Default)]
struct RulebookRenderer<'a> {
    events: Vec<Event<'a>>,
    contents: Vec<(String, String)>,
    /// The number of the section that is being read, if it has one.
    section: Option<u32>,
    /// The next number of each open list; `None` for bullets.
    lists: Vec<Option<u64>>,
    /// Where the open heading starts in `events`, and its words so far.
    heading: Option<(usize, String)>,
    /// Whether the open link leads to a file of the source code, which the site does not serve.
    in_dead_link: bool,
}

impl<'a> RulebookRenderer<'a> {
    fn take(&mut self, event: Event<'a>) {
        if let (Some((_, title)), Event::Text(text) | Event::Code(text)) =
            (&mut self.heading, &event)
        {
            title.push_str(text);
        }
        match &event {
            Event::Start(Tag::Heading { .. }) => {
                self.heading = Some((self.events.len(), String::new()));
            }
            Event::End(TagEnd::Heading(level)) => self.anchor_heading(*level),
            Event::Start(Tag::List(first)) => self.lists.push(*first),
            Event::End(TagEnd::List(_)) => drop(self.lists.pop()),
            Event::Start(Tag::Item) => {
                if let (Some(section), [Some(number)]) = (self.section, &mut self.lists[..]) {
                    let item = format!(r#"<li id="rule-{section}.{number}">"#);
                    *number += 1;
                    return self.events.push(Event::Html(item.into()));
                }
            }
            Event::Start(Tag::Table(_)) => self.events.push(Event::Html(TABLE_FRAME.into())),
            Event::End(TagEnd::Table) => {
                return self.events.extend([event, Event::Html("</div>".into())]);
            }
            Event::Start(Tag::Link { dest_url, .. }) if is_relative(dest_url) => {
                self.in_dead_link = true;
                return;
            }
            Event::End(TagEnd::Link) if std::mem::take(&mut self.in_dead_link) => return,
            Event::Text(text) => return self.mark_rulings(text),
            _ => {}
        }
        self.events.push(event);
    }

    fn anchor_heading(&mut self, level: HeadingLevel) {
        let Some((start, title)) = self.heading.take() else {
            return;
        };
        let mut anchor = slug(&title);
        if level == HeadingLevel::H2 {
            self.section = title.split_once(". ").and_then(|(n, _)| n.parse().ok());
            anchor = self.section.map_or(anchor, |n| format!("rule-{n}"));
            self.contents.push((anchor.clone(), title));
        }
        if let Some(Event::Start(Tag::Heading { id, .. })) = self.events.get_mut(start) {
            *id = Some(anchor.into());
        }
    }

    /// Marks `[R]`, and `[R: a remark]`.
    fn mark_rulings(&mut self, text: &str) {
        let owned = |text: &str| Event::Text(text.to_owned().into());
        for piece in text.split_inclusive(']') {
            let start = piece.rfind("[R]").or_else(|| piece.rfind("[R:"));
            match start.map(|start| piece.split_at(start)) {
                Some((before, mark)) => self.events.extend([
                    owned(before),
                    Event::InlineHtml(RULING.into()),
                    owned(mark),
                    Event::InlineHtml("</abbr>".into()),
                ]),
                None => self.events.push(owned(piece)),
            }
        }
    }
}

/// A link between files becomes one between pages. `#4-war` becomes `#rule-4`.
fn relinked(mut event: Event, address: fn(&str) -> Option<String>) -> Event {
    if let Event::Start(Tag::Link { dest_url, .. }) = &mut event {
        let (file, anchor) = dest_url.split_once('#').unwrap_or((dest_url, ""));
        let page = if file.is_empty() {
            Some(String::new())
        } else {
            address(file).filter(|_| is_relative(file))
        };
        let section = anchor
            .split_once('-')
            .and_then(|(number, _)| number.parse::<u32>().ok());
        let anchor = match section {
            Some(number) => format!("#rule-{number}"),
            None if anchor.is_empty() => String::new(),
            None => format!("#{anchor}"),
        };
        if let Some(page) = page {
            *dest_url = (page + &anchor).into();
        }
    }
    event
}

fn is_relative(url: &str) -> bool {
    !url.starts_with(['#', '/']) && !url.contains(':')
}

fn slug(title: &str) -> String {
    let title = title.replace(['\'', '’'], "");
    let words = title.split(|c: char| !c.is_alphanumeric());
    let words = Vec::from_iter(words.filter(|word| !word.is_empty()));
    words.join("-").to_lowercase()
}
