//! One bulletin as a title and some HTML.

use pulldown_cmark::{Event, LinkType, Options, Parser, Tag, TagEnd};

use super::{fit_for_xml, urn};
use crate::channels::bulletin::{file_link, in_utc, link, sentences, sheet};
use crate::engine::{self, Audience, Tone};
use crate::paths::PublicUrl;
use crate::prose;
use crate::render::{letter, markdown};
use crate::service::{Bulletin, Matter, Message, Time};

const MOST_TITLE_CHARS: usize = 200;
const MOST_REPORT_EVENTS: usize = 300;

pub struct Item {
    pub id: String,
    /// Plain text.
    pub title: String,
    pub link: String,
    pub html: String,
    pub at: Time,
}

impl Item {
    /// In a `private` feed, which covers many games, the title names the game.
    pub fn new(mut bulletin: Bulletin, private: bool, site: &PublicUrl) -> Self {
        shorten(&mut bulletin);
        Self {
            id: urn(&bulletin.id),
            title: fit_for_xml(&title(&bulletin, private)),
            link: link(&bulletin, site),
            html: fit_for_xml(html(&bulletin, site).trim_end()),
            at: bulletin.at,
        }
    }
}

fn shorten(bulletin: &mut Bulletin) {
    if let Matter::Report(report) = &mut bulletin.matter
        && report.events.len() > MOST_REPORT_EVENTS
    {
        report.events.truncate(MOST_REPORT_EVENTS);
        report.events.push(engine::Event {
            report: report.number,
            audience: Audience::Public,
            tone: Tone::Aside,
            prose: prose!["The report goes on at its own page."],
        });
    }
}

fn title(bulletin: &Bulletin, private: bool) -> String {
    let opening = match bulletin.matter {
        Matter::Turn { .. } if private => "Your turn. ",
        Matter::Reminder { .. } => "A reminder. ",
        _ => "",
    };
    let mut title = format!("{opening}{}", bulletin.summary.trim_end_matches('.'));
    if let Some((end, _)) = title.char_indices().nth(MOST_TITLE_CHARS) {
        title.replace_range(end.., "…");
    }
    if private {
        title = format!("{} · {title}", bulletin.game_title);
    }
    title
}

fn html(bulletin: &Bulletin, site: &PublicUrl) -> String {
    match &bulletin.matter {
        Matter::Report(report) => {
            let markdown = markdown::report(&sheet(bulletin, report, site));
            render(Parser::new_ext(&markdown, Options::ENABLE_TABLES))
        }
        Matter::Message(message) => {
            let reader = (bulletin.seat).and_then(|seat| bulletin.seats.get(seat.index()));
            let file = file_link(&bulletin.game, message, reader, site);
            correspondence(message) + &file.map(link_paragraph).unwrap_or_default()
        }
        _ => format!("<p>{}</p>", sentences(bulletin, escape, in_utc)),
    }
}

fn correspondence(message: &Message) -> String {
    if message.hidden {
        return "<p>The moderator has hidden this post.</p>".to_owned();
    }
    let body = letter::html(&message.body);
    match message.author.as_str() {
        "" => body,
        author => format!("<p><strong>{}</strong> writes:</p>{body}", escape(author)),
    }
}

fn link_paragraph((label, url): (String, String)) -> String {
    let link = Tag::Link {
        link_type: LinkType::Inline,
        dest_url: url.into(),
        title: "".into(),
        id: "".into(),
    };
    let link = render([
        Event::Start(link),
        Event::Text(label.into()),
        Event::End(TagEnd::Link),
    ]);
    format!("<p>{link}</p>")
}

fn escape(text: &str) -> String {
    render([Event::Text(text.into())])
}

fn render<'a>(events: impl IntoIterator<Item = Event<'a>>) -> String {
    let mut html = String::new();
    pulldown_cmark::html::push_html(&mut html, events.into_iter());
    html
}
