//! Replies in the shapes that mail programs give them. The shapes are written from knowledge of those
//! programs, and were not captured from them.

use chancery::service::random_code;
use lettre::message::Body;
use lettre::message::header::ContentTransferEncoding::{self, Base64, QuotedPrintable};
use scraper::{ElementRef, Html, Node};

use crate::harness::ReceivedMail;

/// A reply's `Content-Type`, and all that follows that header.
type Shape = fn(&ReceivedMail, &str) -> String;

#[derive(Clone, Copy)]
pub struct Program {
    pub name: &'static str,
    shape: Shape,
}

const fn program(name: &'static str, shape: Shape) -> Program {
    Program { name, shape }
}

const US: &str = "Chancery <games@chancery.example>";

pub const PROGRAMS: [Program; 19] = [
    program("Gmail on the web", |mail, words| {
        let line = format!("On Sat, 26 Dec 2026 at 10:02, {US} wrote:");
        gmail(mail, words, &line)
    }),
    program("Gmail on the web, in Japanese", |mail, words| {
        gmail(mail, words, &format!("2026年12月26日(土) 10:02 {US}:"))
    }),
    program("Gmail's app, in German", |mail, words| {
        let line = format!(
            "{} schrieb am Sa., 26. Dez. 2026, 10:02:",
            mail.header("Reply-To")
        );
        gmail(mail, words, &line)
    }),
    program("Outlook for Windows", |mail, words| {
        let head = headers(
            mail,
            ["From", "Sent", "To", "Subject"],
            "Saturday, December 26, 2026 10:02 AM",
        );
        let quote = page_text(&mail.html(), Links::Appended);
        let text = format!("{words}\n\n{head}\n{quote}").replace('\n', "\n\n");
        alternative(
            &text,
            &format!("{}<hr>{}{}", divs(words), divs(&head), mail.html()),
        )
    }),
    program(
        "Outlook for Windows, as plain text, in Dutch",
        |mail, words| {
            let head = headers(
                mail,
                ["Van", "Verzonden", "Aan", "Onderwerp"],
                "zaterdag 26 december 2026 10:02",
            );
            let text = format!(
                "{words}\n\n-----Oorspronkelijk bericht-----\n{head}\n{}",
                mail.text()
            );
            plain(&wrapped(&text, 76))
        },
    ),
    program("Outlook on the web, in French, at a firm", |mail, words| {
        let head = headers(
            mail,
            ["De\u{a0}", "Envoyé\u{a0}", "À\u{a0}", "Objet\u{a0}"],
            "samedi 26 décembre 2026 10:02",
        );
        let warning = "CAUTION: This email originated from outside the organisation. Do not click links unless you know the sender.";
        let disclaimer =
            "This email is confidential. If you are not the intended recipient, please delete it.";
        let quote = page_text(&mail.html(), Links::Appended);
        plain(&format!(
            "{words}\n{}\n{head}\n{warning}\n\n{quote}\n\n{disclaimer}",
            "_".repeat(32)
        ))
    }),
    program("Outlook's app, as HTML alone", |mail, words| {
        let head = headers(
            mail,
            ["From", "Sent", "To", "Subject"],
            "Saturday, December 26, 2026 10:02:00 AM",
        );
        let footer = "<div id=\"ms-outlook-mobile-signature\">Get <a href=\"https://aka.example/o0\">Outlook for iOS</a></div>";
        html(&format!(
            "{}<br>{footer}<hr><div id=\"divRplyFwdMsg\">{}</div>{}",
            divs(words),
            divs(&head),
            mail.html()
        ))
    }),
    program("Apple Mail", |mail, words| {
        let line = format!("On 26 Dec 2026, at 10:02, {US} wrote:");
        let quote = marked(&format!(
            "{line}\n\n{}",
            page_text(&mail.html(), Links::Bracketed)
        ));
        alternative(&format!("{words}\n\n{quote}"), &cited(mail, words, &line))
    }),
    program("iPhone, in Spanish, as HTML alone", |mail, words| {
        let line = format!("El 26 dic 2026, a las 10:02, {US} escribió:");
        html(&cited(
            mail,
            &format!("{words}\n\nEnviado desde mi iPhone"),
            &line,
        ))
    }),
    program(
        "Thunderbird, under the quotation, in German",
        |mail, words| {
            let quote = wrapped(&mail.text(), 70)
                .lines()
                .map(|line| format!("> {}\n", line.trim_end()))
                .collect::<String>();
            let words = Vec::from_iter(
                words
                    .lines()
                    .map(|line| wrapped(line, 72).replace('\n', " \n")),
            );
            let text = format!(
                "Am 26.12.26 um 10:02 schrieb Chancery:\n{quote}\n{}\n\n-- \nAnn Lee\nann@example.org",
                words.join("\n")
            );
            encoded("text/plain; charset=UTF-8; format=flowed", &text, Base64)
        },
    ),
    program("Yahoo", |mail, words| {
        let line =
            format!("    On Saturday, December 26, 2026 at 10:02:00 AM GMT+1, {US} wrote:  ");
        plain(&format!(
            " {words}\n\nSent from Yahoo Mail for iPhone\n\n{line}\n \n {}",
            page_text(&mail.html(), Links::Dropped)
                .replace("\n\n", "\n")
                .replace('\t', " | ")
        ))
    }),
    program("Yahoo's app", |mail, words| {
        let line = format!(
            "  On Wed, Dec 30, 2026 at 4:07 AM, {US} wrote:   {}",
            mail.text()
        );
        plain(&format!(
            " {words}\n\nYahoo Mail: Search, Organize, Conquer \n \n{line}"
        ))
    }),
    program("Zoho", |mail, words| {
        let line = format!("---- On Sat, 26 Dec 2026 10:02:00 +0100 {US} wrote ----");
        plain(&format!(
            "{words}\n\n\n\n{line}\n\n\n{}",
            page_text(&mail.html(), Links::Dropped)
        ))
    }),
    program("GMX, as HTML alone", |mail, words| {
        let (to, subject) = (&mail.to, mail.parsed().subject().unwrap().to_owned());
        let head = format!(
            "Gesendet: Samstag, 26. Dezember 2026 um 10:02 Uhr\nVon: \"Chancery\" <games@chancery.example>\nAn: {to}\nBetreff: {subject}"
        );
        html(&format!(
            "{}<div name=\"quote\">{}<div name=\"quoted-content\">{}</div></div>",
            divs(words),
            divs(&head),
            mail.html()
        ))
    }),
    program("Proton", |mail, words| {
        let line = format!("On Saturday, December 26th, 2026 at 10:02 AM, {US} wrote:");
        let text = format!(
            "{words}\n\nSent with Proton Mail secure email.\n\n------- Original Message -------\n{line}\n\n{}",
            marked(&page_text(&mail.html(), Links::Markdown))
        );
        encoded("text/plain; charset=utf-8", &text, Base64)
    }),
    program("mutt, between trimmed lines", |mail, words| {
        let text = mail.text();
        let lines = Vec::from_iter(text.lines());
        let (upper, lower) = lines[..lines.len().min(12)].split_at(5);
        let (upper, lower) = (marked(&upper.join("\n")), marked(&lower.join("\n")));
        plain(&format!(
            "* {US} [2026-12-26 10:02]:\n{upper}\n{}\n\n{lower}",
            wrapped(words, 72)
        ))
    }),
    program("Roundcube, in Polish", |mail, words| {
        let quote = html2text::from_read(mail.html().as_bytes(), 72).unwrap();
        plain(&format!(
            "{words}\n\nW dniu 2026-12-26 10:02, Chancery napisał(a):\n\n{}",
            marked(&quote)
        ))
    }),
    program("Samsung's app", |mail, words| {
        let subject = mail.parsed().subject().unwrap().to_owned();
        let head = format!(
            "-------- Original message --------From: {US} Date: 26/12/2026  10:02  (GMT+01:00) To: {} Subject: {subject} ",
            mail.to
        );
        plain(&format!(
            "{words}\nSent from my Galaxy\n{head}\n{}",
            page_text(&mail.html(), Links::Dropped)
        ))
    }),
    program("Yandex, in Russian", |mail, words| {
        let quote = mail_parser::decoders::html::html_to_text(&mail.html());
        plain(&format!(
            "{words}\n\n26.12.2026, 10:02, \"Chancery\" <games@chancery.example>:\n{quote}"
        ))
    }),
];

impl Program {
    pub fn reply(&self, mail: &ReceivedMail, words: &str) -> String {
        addressed(mail, &(self.shape)(mail, words))
    }
}

/// A reply to `mail`. `content` begins with its `Content-Type`.
pub fn addressed(mail: &ReceivedMail, content: &str) -> String {
    let (to, id) = (mail.header("Reply-To"), mail.header("Message-ID"));
    let headers = [
        format!("From: Ann Lee <{}>", mail.to),
        format!("To: {to}"),
        format!("Subject: Re: {}", mail.header("Subject")),
        format!("Message-ID: <{}@players.example>", random_code(12)),
        format!("In-Reply-To: {id}"),
        format!("References: {} {id}", mail.header("References")),
        "MIME-Version: 1.0".to_owned(),
    ];
    format!("{}\r\n{content}", headers.join("\r\n"))
}

fn encoded(kind: &str, text: &str, encoding: ContentTransferEncoding) -> String {
    let body = Body::new_with_encoding(text.to_owned(), encoding).unwrap();
    let body = String::from_utf8(body.into_vec()).unwrap();
    format!("Content-Type: {kind}\r\nContent-Transfer-Encoding: {encoding}\r\n\r\n{body}\r\n")
}

pub fn plain(text: &str) -> String {
    encoded("text/plain; charset=utf-8", text, QuotedPrintable)
}

pub fn html(markup: &str) -> String {
    encoded("text/html; charset=utf-8", markup, QuotedPrintable)
}

pub fn multipart(subtype: &str, parts: &[String]) -> String {
    let boundary = random_code(12);
    let parts = String::from_iter(parts.iter().map(|part| format!("--{boundary}\r\n{part}")));
    format!(
        "Content-Type: multipart/{subtype}; boundary={boundary}\r\n\r\n{parts}--{boundary}--\r\n"
    )
}

fn alternative(text: &str, markup: &str) -> String {
    multipart("alternative", &[plain(text), html(markup)])
}

fn gmail(mail: &ReceivedMail, words: &str, line: &str) -> String {
    let quote = marked(&wrapped(&page_text(&mail.html(), Links::Bracketed), 74));
    let text = format!("{}\n\n{}\n\n{quote}", wrapped(words, 76), wrapped(line, 76));
    let markup = format!(
        "{}<br><div class=\"gmail_quote\">{}<blockquote>{}</blockquote></div>",
        divs(words),
        divs(line),
        mail.html()
    );
    alternative(&text, &markup)
}

fn cited(mail: &ReceivedMail, words: &str, line: &str) -> String {
    let cite = |markup: String| format!("<blockquote type=\"cite\">{markup}</blockquote>");
    format!(
        "<body dir=\"auto\">{}{}{}</body>",
        divs(words),
        cite(divs(line)),
        cite(mail.html())
    )
}

fn headers(mail: &ReceivedMail, names: [&str; 4], date: &str) -> String {
    let parsed = mail.parsed();
    let values = [US, date, &mail.to, parsed.subject().unwrap()];
    String::from_iter(
        names
            .iter()
            .zip(values)
            .map(|(name, value)| format!("{name}: {value}\n")),
    )
}

fn divs(text: &str) -> String {
    let text = text.replace('&', "&amp;").replace('<', "&lt;");
    String::from_iter(text.lines().map(|line| format!("<div>{line}<br></div>")))
}

pub fn marked(text: &str) -> String {
    String::from_iter(text.lines().map(|line| format!("> {line}\n")))
}

pub fn wrapped(text: &str, width: usize) -> String {
    let mut lines = Vec::new();
    for line in text.lines() {
        let mut words = line.split(' ');
        let mut filled = words.next().unwrap_or_default().to_owned();
        for word in words {
            if filled.chars().count() + 1 + word.chars().count() > width {
                lines.push(std::mem::replace(&mut filled, word.to_owned()));
            } else {
                filled = format!("{filled} {word}");
            }
        }
        lines.push(filled);
    }
    lines.join("\n")
}

/// What becomes of a link's address when a page is turned into text.
#[derive(Clone, Copy, PartialEq)]
pub enum Links {
    Dropped,
    Appended,
    Bracketed,
    Markdown,
}

/// A page as webmail turns it into text, by other means than the server's.
pub fn page_text(markup: &str, links: Links) -> String {
    let text = inner_text(Html::parse_document(markup).root_element(), links);
    let mut lines = Vec::from_iter(text.lines().map(str::trim));
    lines.dedup_by(|a, b| a.is_empty() && b.is_empty());
    lines.join("\n").trim().to_owned()
}

fn inner_text(element: ElementRef, links: Links) -> String {
    let text = String::from_iter(element.children().map(|child| match child.value() {
        Node::Text(text) => text.to_string(),
        _ => ElementRef::wrap(child).map_or(String::new(), |it| inner_text(it, links)),
    }));
    let url = element.attr("href").unwrap_or_default();
    match (element.value().name(), links) {
        ("head", _) => String::new(),
        ("a", Links::Appended) => format!("{text}<{url}>"),
        ("a", Links::Bracketed) => format!("{text} <{url}>"),
        ("a", Links::Markdown) => format!("[{text}]({url})"),
        ("b", Links::Bracketed | Links::Markdown) => format!("*{text}*"),
        ("img", Links::Appended) => "[The map]".to_owned(),
        ("img", Links::Bracketed) => "[image: The map]".to_owned(),
        ("br" | "tr", _) => format!("{text}\n"),
        ("td" | "th", _) => format!("{text}\t"),
        ("li", _) => format!("  * {text}\n"),
        ("h2", _) => format!("\n{}\n", text.to_uppercase()),
        ("p" | "div" | "pre" | "h1" | "h3", _) => format!("\n{text}\n"),
        _ => text,
    }
}
