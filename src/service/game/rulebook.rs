//! Searching the rulebook that belongs to one game.

use super::overview::Overview;
use crate::engine::{Article, fold};
use crate::service::error::Result;
use crate::service::limits;

pub struct RulebookMatch {
    /// Those that hold every word of the search, in the order of their kinds.
    pub articles: Vec<Article>,
    /// How many the whole rulebook has.
    pub total: usize,
}

impl Overview {
    /// Case and accents do not matter, and an empty search finds everything.
    pub fn search_rulebook(&self, typed: &str) -> Result<RulebookMatch> {
        let sought = comparable(&limits::SEARCH.line(typed)?);
        let mut articles = match &self.play {
            Some(play) => play.view.articles(),
            None => self.rules().articles(),
        };
        let total = articles.len();
        articles.retain(|it| {
            let text = comparable(&format!("{} {} {}", it.title, it.text, it.reference));
            sought.split_whitespace().all(|word| text.contains(word))
        });
        articles.sort_by_key(|article| article.kind);
        Ok(RulebookMatch { articles, total })
    }
}

/// A phone curls its apostrophes, and people put a phrase in quotes.
fn comparable(text: &str) -> String {
    fold(text)
        .replace(['‘', '’'], "'")
        .replace(['"', '“', '”'], " ")
}
