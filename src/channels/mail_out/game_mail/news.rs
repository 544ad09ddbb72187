//! The part of a mail with announcements, letters, reports and posts.

use super::Composer;
use crate::channels::mail_out::blocks::Block;
use crate::channels::mail_out::prompts;
use crate::channels::notice::file_link;
use crate::engine::{Audience, Prose, Report, Seat};
use crate::paths;
use crate::prose;
use crate::service::Message;
use crate::service::mail::{Recap, ReplyKind};

/// A longer post is cut short. A letter never is.
const MOST_POST_CHARS: usize = 1500;

impl Composer<'_> {
    pub(super) fn announcements(&self) -> Vec<Block> {
        let it = self.game_mail;
        let answer = it.answer.clone().map(Block::Verbatim);
        let verdict = it.verdict.clone().map(Block::Lead);
        let announcements = it.announcements.iter().map(Block::paragraph);
        answer
            .into_iter()
            .chain(verdict)
            .chain(announcements)
            .collect()
    }

    /// The summary that the game's page opens with.
    pub(super) fn catch_up(&self) -> Vec<Block> {
        let recap = self.game_mail.recap.as_ref();
        let lines = recap.map(|it| it.catch_up.lines()).unwrap_or_default();
        if lines.is_empty() {
            return Vec::new();
        }
        vec![
            Block::Heading("Since your last order".into()),
            Block::List(lines),
        ]
    }

    pub(super) fn letters(&self) -> Vec<Block> {
        let letters = self.game_mail.letters.iter();
        let mut blocks = Vec::from_iter(letters.flat_map(|it| self.message(it, it.body.clone())));
        if let Some(ReplyKind::Letter { audience }) = self.game_mail.subject {
            let parties = self.parties(audience, self.game_mail.game.seat);
            let link = self.site.join(&paths::letters(&self.game_mail.game.id));
            blocks.extend([
                Block::Paragraph(prose![
                    "Your reply to this mail goes as a letter to ",
                    parties,
                    "."
                ]),
                Block::button("Open your letters", link),
            ]);
        }
        blocks
    }

    /// Only the last has its map and tables: the others' are out of date.
    pub(super) fn reports(&self) -> Vec<Block> {
        let (id, reports) = (&self.game_mail.game.id, &self.game_mail.reports);
        let mut blocks = Vec::new();
        if let [first, ..] = self.game_mail.ended_reports[..]
            && self.game_mail.ended_reports.len() > reports.len()
        {
            let label = format!("The earlier reports are on the site, from report {first}");
            blocks.push(Block::link(
                &label,
                self.site.join(&paths::report(id, first)),
            ));
        }
        for (index, report) in reports.iter().enumerate() {
            blocks.push(Block::Heading(format!(
                "Report {}: {}",
                report.number, report.title
            )));
            blocks.push(Block::Events(report.events.clone()));
            if report.pages > 1 {
                let rest = format!(
                    "This is page 1 of {}. The rest is on the site.",
                    report.pages
                );
                blocks.push(Block::Quiet(rest));
            }
            if index + 1 == reports.len() {
                blocks.extend(self.position(report));
            }
            let link = self.site.join(&paths::report(id, report.number));
            blocks.push(Block::link("This report on the site", link));
        }
        blocks
    }

    fn position(&self, report: &Report) -> impl Iterator<Item = Block> {
        let url = self
            .site
            .join(&paths::report_png(&self.game_mail.game.id, report.number));
        let map = report.view.map().map(|map| Block::Map {
            svg: map.standalone(),
            url,
        });
        map.into_iter()
            .chain(report.panels().into_iter().map(Block::Panel))
    }

    pub(super) fn recap(&self, recap: &Recap) -> Vec<Block> {
        let mut blocks = Vec::new();
        if !recap.news.is_empty() {
            blocks.push(Block::Heading("The latest news".into()));
            blocks.push(Block::Events(recap.news.clone()));
        }
        if !recap.posts.is_empty() {
            blocks.push(Block::Heading("In the public thread".into()));
        }
        if recap.has_more_posts {
            blocks.push(Block::Quiet("Earlier posts are on the game’s page.".into()));
        }
        blocks.extend(
            (recap.posts.iter()).flat_map(|post| self.message(post, cut_short(&post.body))),
        );
        blocks
    }

    fn message(&self, message: &Message, body: String) -> Vec<Block> {
        let mut byline = prose!["From ", self.writer_of(message)];
        if !message.author.is_empty() {
            byline.push(format!(" ({})", message.author));
        }
        if message.audience != Audience::Public {
            byline.push(prose![" to ", self.parties(message.audience, message.seat)]);
        }
        let game = &self.game_mail.game;
        let reader = game.seat.and_then(|seat| game.seats().get(seat.index()));
        let file = file_link(&game.id, message, reader, self.site);
        let words = match body.is_empty() {
            true => Block::Paragraph(prose![byline, ":"]),
            false => Block::Message { byline, body },
        };
        let file = file.map(|(label, url)| Block::link(label, url));
        let subject = message
            .offer
            .iter()
            .flat_map(|it| prompts::subject_of(it, self.writer_of(message)));
        subject.chain([words]).chain(file).collect()
    }

    fn parties(&self, audience: Audience, except: Option<Seat>) -> Prose {
        let seats = self.game_mail.game.seats().iter().map(|info| info.seat);
        let parties = seats.filter(|&seat| audience.includes(Some(seat)) && Some(seat) != except);
        Prose::list(parties.map(|seat| self.name(seat)), "and")
    }
}

fn cut_short(body: &str) -> String {
    match body.char_indices().nth(MOST_POST_CHARS) {
        Some((end, _)) => format!("{}… (The rest is on the game’s page.)", &body[..end]),
        None => body.to_owned(),
    }
}
