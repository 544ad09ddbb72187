//! Links and wording for notices, shared by feeds, forums and mail.

use crate::engine::{Audience, Report, SeatInfo};
use crate::paths::{self, PublicUrl};
use crate::render::png::PngRenderer;
use crate::render::{Links, PrintableReport};
use crate::service::{GameId, Message, NoticeContent, ResolvedNotice, Time};

/// The page that a notice leads to.
pub fn link(notice: &ResolvedNotice, site: &PublicUrl) -> String {
    let game = paths::game(&notice.game);
    let seat = notice.seat.and_then(|seat| notice.seats.get(seat.index()));
    let seat = seat.map_or(String::new(), |seat| format!("?as={}", seat.id));
    site.join(&match &notice.content {
        NoticeContent::Report(report) => paths::report(&notice.game, report.number),
        NoticeContent::Message(message) => format!("{game}/letters/{0}{seat}#m-{0}", message.id),
        NoticeContent::Offer { code } => format!("{game}{seat}#offer-{code}"),
        // Some feed readers, and Discourse, take two items that look alike for one.
        NoticeContent::Turn { .. }
        | NoticeContent::Reminder { .. }
        | NoticeContent::Deal
        | NoticeContent::News => {
            format!("{game}{seat}#notice-{}", notice.id)
        }
    })
}

/// The words and the address of a link to a message's file. A letter's names its reader's seat,
/// since a player can hold several.
pub fn file_link(
    game: &GameId,
    message: &Message,
    reader: Option<&SeatInfo>,
    site: &PublicUrl,
) -> Option<(String, String)> {
    let file = message.attachment.as_ref()?;
    let mut url = site.join(&paths::attachment(game, &message.id));
    if let (Audience::Only(_), Some(seat)) = (message.audience, reader) {
        url += &format!("?as={}", seat.id);
    }
    Some((format!("{} ({})", file.name, file.description()), url))
}

pub fn printable<'a>(
    notice: &'a ResolvedNotice,
    report: &'a Report,
    site: &PublicUrl,
) -> PrintableReport<'a> {
    PrintableReport {
        game_title: &notice.game_title,
        edition: notice.edition.as_ref(),
        seats: &notice.seats,
        report,
        links: Some(Links {
            page: link(notice, site),
            map_png: site.join(&paths::report_png(&notice.game, report.number)),
        }),
    }
}

/// A report is worth sending even if its map cannot be drawn.
pub async fn draw_map(renderer: &PngRenderer, svg: Option<String>) -> Option<Vec<u8>> {
    let (svg, renderer) = (svg?, renderer.clone());
    let drawn = tokio::task::spawn_blocking(move || renderer.png(&svg)).await;
    (drawn.ok()?)
        .inspect_err(|error| tracing::error!(%error, "a map could not be drawn"))
        .ok()
}

/// The summary, and for a turn its deadline. `escape` and `time` are the channel's own.
pub fn sentences(
    notice: &ResolvedNotice,
    escape: fn(&str) -> String,
    time: fn(Time) -> String,
) -> String {
    let summary = escape(&notice.summary);
    match notice.content {
        NoticeContent::Turn { due } | NoticeContent::Reminder { due } => match due {
            Some(due) => format!("{summary} The deadline is {}.", time(due)),
            None => format!("{summary} There is no deadline."),
        },
        _ => summary,
    }
}

/// Such as "Friday 3 May 2030, 18:00 UTC".
pub fn in_utc(time: Time) -> String {
    let format = "%A %-d %B %Y, %H:%M UTC";
    time.timestamp().strftime(format).to_string()
}
