//! One notice as a feed item: a title and some HTML.

use pulldown_cmark::{Event, LinkType, Options, Parser, Tag, TagEnd};

use super::xml::{fit_for_xml, urn};
use crate::channels::notice::{file_link, in_utc, link, printable, sentences};
use crate::engine::{self, Audience, Tone};
use crate::paths::{self, PublicUrl};
use crate::prose;
use crate::render::{letter, markdown};
use crate::service::{Message, NoticeContent, OpenGame, ResolvedNotice, Time};

const MOST_TITLE_CHARS: usize = 200;
const MOST_REPORT_EVENTS: usize = 300;

pub struct FeedItem {
    pub id: String,
    /// Plain text.
    pub title: String,
    pub link: String,
    pub html: String,
    pub at: Time,
}

impl FeedItem {
    pub fn of_open_game(open: &OpenGame, site: &PublicUrl) -> Self {
        let game = &open.game;
        let seats = game
            .open_seats
            .iter()
            .map(|seat| &game.seats()[seat.index()].in_sentence);
        let wanted = if game.play.is_some() {
            "A substitute is"
        } else {
            "Players are"
        };
        let host = open
            .company
            .host
            .iter()
            .filter(|it| !it.name.is_empty())
            .map(|it| format!(" Its host is {}.", it.name));
        let text = format!(
            "{wanted} wanted for {}. {}{}",
            engine::list(seats, "and"),
            game.timer.pace,
            String::from_iter(host)
        );
        Self {
            id: urn(&format!("{} {}", game.id, open.since)),
            title: fit_for_xml(&format!("{}: {}", game.name(), game.title)),
            link: site.join(&paths::game(&game.id)),
            html: fit_for_xml(&format!("<p>{}</p>", escape(&text))),
            at: open.since,
        }
    }

    /// In a `private` feed, which covers many games, the title names the game.
    pub fn new(mut notice: ResolvedNotice, private: bool, site: &PublicUrl) -> Self {
        shorten(&mut notice);
        Self {
            id: urn(&notice.id),
            title: fit_for_xml(&title(&notice, private)),
            link: link(&notice, site),
            html: fit_for_xml(html(&notice, site).trim_end()),
            at: notice.at,
        }
    }
}

fn shorten(notice: &mut ResolvedNotice) {
    if let NoticeContent::Report(report) = &mut notice.content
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

fn title(notice: &ResolvedNotice, private: bool) -> String {
    let opening = match notice.content {
        NoticeContent::Turn { .. } if private => "Your turn. ",
        NoticeContent::Reminder { .. } => "A reminder. ",
        _ => "",
    };
    let mut title = format!("{opening}{}", notice.summary.trim_end_matches('.'));
    if let Some((end, _)) = title.char_indices().nth(MOST_TITLE_CHARS) {
        title.replace_range(end.., "…");
    }
    if private {
        title = format!("{} · {title}", notice.game_title);
    }
    title
}

fn html(notice: &ResolvedNotice, site: &PublicUrl) -> String {
    match &notice.content {
        NoticeContent::Report(report) => {
            let markdown = markdown::report(&printable(notice, report, site));
            render(Parser::new_ext(&markdown, Options::ENABLE_TABLES))
        }
        NoticeContent::Message(message) => {
            let reader = (notice.seat).and_then(|seat| notice.seats.get(seat.index()));
            let file = file_link(&notice.game, message, reader, site);
            correspondence(message) + &file.map(link_paragraph).unwrap_or_default()
        }
        _ => format!("<p>{}</p>", sentences(notice, escape, in_utc)),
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
