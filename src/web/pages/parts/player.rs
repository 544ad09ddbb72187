//! A person's name with their record, as lists show it.

use askama::Template;
use askama::filters::HtmlSafe;

use crate::engine::count;
use crate::paths;
use crate::service::{PlayerCard, Record, reliability};

#[derive(Template)]
#[template(path = "parts/player.html")]
pub struct PlayerLine<'a> {
    pub card: &'a PlayerCard,
}

impl HtmlSafe for PlayerLine<'_> {}

pub fn player(card: &PlayerCard) -> PlayerLine<'_> {
    PlayerLine { card }
}

impl PlayerLine<'_> {
    /// Such as "4 games, 96% on time, rated 1620".
    fn summary(&self) -> Option<String> {
        let record = self.card.record?;
        let rating = self.card.rating.as_ref().map(|it| {
            let about = if it.provisional { "about " } else { "" };
            format!("rated {about}{}", it.rating)
        });
        let facts = [
            (record.finished > 0).then(|| count(record.finished, "game")),
            reliability(record).map(|share| format!("{share}% on time")),
            (record.resigned > 0).then(|| format!("{} resigned", record.resigned)),
            rating,
        ];
        let facts = Vec::from_iter(facts.into_iter().flatten());
        Some(if facts.is_empty() {
            "new here".to_owned()
        } else {
            facts.join(", ")
        })
    }
}

pub fn deadlines_kept(record: &Record) -> String {
    let (kept, all) = (record.kept, record.kept.saturating_add(record.missed));
    match reliability(*record) {
        Some(share) => format!("{share}% ({kept} of {all})"),
        None if all == 0 => "None yet".to_owned(),
        None => format!("{kept} of {all}"),
    }
}
